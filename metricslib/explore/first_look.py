"""The course's first explorer: two models, two metrics, two winners."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from metricslib import absolute_error, mean_absolute_error, root_mean_squared_error
from metricslib.explore import Drag, Explorer, Slider, responsive
from metricslib.locale import tr
from metricslib.numerals import amount, decimals, numbers, rounded, tick
from metricslib.plots import draw, dress, style
from metricslib.plots.inputs import as_named
from metricslib.plots.layout import Plan, arrange
from metricslib.plots.parts import round_steps, through
from metricslib.plots.text import short_names, width

MOST_STEMS = 24
METRICS = {"MAE": mean_absolute_error, "RMSE": root_mean_squared_error}


@responsive
def explore_two_winners(y: ArrayLike, models: Mapping[str, ArrayLike], unit: str = "") -> Explorer:
    """Change the size of the second model's worst miss, and see which model each metric prefers."""
    models = as_named(models, 2, least=2)
    names = short_names(models, 10)
    misses = [absolute_error(y, y_pred) for y_pred in models.values()]
    worst, perfect = misses[1].argmax(), np.zeros(len(misses[1]))
    start = misses[1][worst]
    sizes = through(round_steps(0, 1.85 * max(map(np.max, misses)) or 1, most=50), start)

    figure, (first, second, *sides) = arrange(
        Plan("abc;abd", 3.9, (1, 1, 1.45)), Plan("ab;cc;dd", 5.4, heights=(2.8, 1, 1))
    )
    shown = np.union1d(np.linspace(0, len(perfect) - 1, MOST_STEMS).astype(int), worst)
    place = int(np.searchsorted(shown, worst))
    heights = misses[0][shown], np.where(shown == worst, np.nan, misses[1][shown])
    caption = tr("one bar per prediction") if len(shown) == len(perfect) else tr("a sample of them")
    for i, ax in enumerate((first, second)):
        colour, height = style.SERIES[i], heights[i]
        ax.set(xlim=(-0.8, len(shown) - 0.2), ylim=(0, sizes[-1] * 1.03), xticks=[], xlabel=caption)
        ax.set_title(names[i], color=colour)
        ax.bar(np.flatnonzero(~np.isnan(height)), height[~np.isnan(height)], 0.7, color=colour)
        ax.locator_params(axis="y", nbins=5)
        ax.yaxis.set_major_formatter(tick)
        ax.grid(axis="y")
    label = tr("size of the miss, in {unit}", unit=unit) if unit else tr("size of the miss")
    first.set_ylabel(label)
    second.set_yticklabels([])
    (bar,) = second.bar(place, 0, 0.7, color=style.SERIES[1])
    handle = draw.dot(second)

    def scores(size: float) -> list[list[float]]:
        misses[1][worst] = size
        return [[metric(perfect, miss) for miss in misses] for metric in METRICS.values()]

    longest = np.max(scores(sizes[-1]))
    races = [_Race(ax, name, names, longest) for ax, name in zip(sides, METRICS, strict=True)]

    def update(size: float) -> str:
        bar.set_height(size)
        handle.set_data([place], [size])
        told = [race.show(values) for race, values in zip(races, scores(size), strict=True)]
        return tr(
            "The misses of two models. When the worst is {size}, {mae}; {rmse}.",
            size=rounded(size),
            mae=told[0],
            rmse=told[1],
        )

    size = Slider(tr("{name}'s worst miss", name=names[1]), sizes, start)
    return Explorer(figure, [bar, handle, races], update, size, drag=[Drag(second, y=size)])


class _Race:
    """One metric for both models, as two bars under a title that names the winner."""

    def __init__(self, ax: Axes, metric: str, names: list[str], longest: float) -> None:
        self._metric, self._names = metric, names
        reach = (1.15 + width(amount(longest)) / 110) * longest
        dress.frameless(ax, xlim=(0, reach), ylim=(2.1, -0.5), xticks=[])
        ax.set_yticks([0, 1], names, size=style.NORMAL)
        self._title = ax.set_title(metric)
        self._bars = ax.barh([0, 1], 0, 0.72, color=style.SERIES[:2])
        self._values = [draw.text(ax, 0, i, right=6, va="center") for i in range(2)]
        self.moving = [self._title, self._bars, self._values]

    def show(self, values: list[float]) -> str:
        is_draw = np.isclose(values[0], values[1], rtol=1e-9, atol=0)
        written = [amount(value) for value in values]
        if written[0] == written[1] and not is_draw:
            written = numbers(values, decimals(max(values)))
        winner = None if is_draw else int(np.argmin(values))
        verdict = (
            tr("{metric} calls it a draw", metric=self._metric)
            if winner is None
            else tr("{metric} prefers {name}", metric=self._metric, name=self._names[winner])
        )
        self._title.set_text(verdict)
        for i, (bar, text, value) in enumerate(zip(self._bars, self._values, values, strict=True)):
            bar.set(width=value, alpha=1 if winner in (i, None) else 0.35)
            weight = "bold" if i == winner else "normal"
            text.set(x=value, text=written[i], weight=weight)
        better, worse = written[::-1] if winner else written
        return tr(
            "{verdict} ({better} against {worse})", verdict=verdict, better=better, worse=worse
        )
