"""Several measurements on one scale: the scores of folds, or estimates with their intervals."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from metricslib.locale import joined, tr, trc
from metricslib.metrics.helpers import as_floats
from metricslib.numerals import decimals, decimals_for, rate
from metricslib.plots import draw, dress, style
from metricslib.plots.inputs import as_named
from metricslib.plots.layout import either, one_panel
from metricslib.plots.parts import padded
from metricslib.plots.picture import Picture, responsive
from metricslib.plots.text import shortened, width

MOST_LANES, MOST_FOLD_LANES = 20, 8


def as_intervals(given: Any, name: str) -> dict[str, np.ndarray]:
    """Each name's estimate, low end and high end. A metric may be undefined in a small slice."""
    named = {key: np.asarray(v, float) for key, v in as_named(given, MOST_LANES, name=name).items()}
    if any(interval.shape != (3,) for interval in named.values()):
        raise ValueError(f"{name} must hold intervals; pass what bootstrap_interval returns")
    if not any(np.isfinite(interval[0]) for interval in named.values()):
        raise ValueError(f"{name} has only missing values; pass some that are defined")
    return named


def keep_room(ax: Axes, left: float, right: float) -> None:
    """Leave this many points beside `ax`, for words that change after the layout is fixed."""
    for edge, points in ((-0.01, -left), (1.01, right)):
        ax.plot(edge, 0.5, ",", alpha=0, clip_on=False, transform=draw.shifted(ax, "panel", points))


class Lanes:
    """A lane for each named interval, with its estimate written at the right."""

    def __init__(
        self, ax: Axes, every: Sequence[dict[str, np.ndarray]], name: str, overall: float | None
    ) -> None:
        values = np.ravel([interval for named in every for interval in named.values()])
        values = np.append(values, [] if overall is None else as_floats([overall], "overall"))
        self._limits = _scale(ax, values[np.isfinite(values)], name)
        rivals = [[interval[0] for interval in named.values()] for named in every]
        self._digits = _decimals(self._limits, *rivals)
        self._most = max(map(len, every))
        ax.set_ylim(self._most - 0.4, -0.6)
        if overall is not None:
            _reference(ax, overall, tr("all rows {value}", value=rate(overall, self._digits)))
        self._guides = draw.line(ax, style.WASH, lw=1.5)
        self._bars = draw.line(ax, style.tint(style.PURPLE, 0.45), lw=4)
        self._dots = draw.marked(ax, style.PURPLE, ms=8, mew=1)
        size = either(style.NORMAL, style.SMALL) if self._most <= 8 else style.SMALL
        look: dict[str, Any] = {"va": "center", "size": size, "transform": ax.get_yaxis_transform()}
        self._names = [ax.text(-0.01, 0, "", ha="right", **look) for _ in range(self._most)]
        self._values = [ax.text(1.01, 0, "", weight="bold", **look) for _ in range(self._most)]
        lanes = [lane for named in every for lane in named.items()]
        names = "\n".join(_lane_name(key) for key, _ in lanes)
        estimates = "\n".join(rate(interval[0], self._digits) for _, interval in lanes)
        keep_room(ax, 1.15 * width(names, size), width(estimates, size, bold=True))
        self.moving = [self._guides, self._bars, self._dots, self._names, self._values]

    def show(self, named: dict[str, np.ndarray]) -> str:
        estimates, lows, highs = np.transpose(list(named.values()))
        apart = min(self._most / len(named), 2.5)
        ys = (self._most - 1) / 2 + apart * (np.arange(len(named)) - (len(named) - 1) / 2)
        ends = np.column_stack([lows, highs, np.full(len(named), np.nan)]).clip(*self._limits)
        self._guides.set_data([*self._limits, np.nan] * len(ys), ys.repeat(3))
        self._bars.set_data(ends.ravel(), ys.repeat(3))
        self._dots.set_data(estimates, ys)
        for text in (*self._names, *self._values):
            text.set(text="", y=0)
        told = []
        for key, y, name, value in zip(named, ys, self._names, self._values, strict=False):
            estimate, low, high = (rate(end, self._digits) for end in named[key])
            name.set(text=_lane_name(key), y=y)
            value.set(text=estimate, y=y)
            written = {"estimate": estimate, "low": low, "high": high}
            told.append(tr("{name}: {estimate}, from {low} to {high}.", name=key, **written))
        return joined(told)


@responsive
def plot_estimates(
    intervals: Mapping[Any, Sequence[float]], name: str, overall: float | None = None
) -> Picture:
    """Each named interval in a lane of its own, beside the value on all rows if that is given."""
    named = as_intervals(intervals, "intervals")
    figure, ax = one_panel(1.2 + len(named) * (0.5 if len(named) <= 8 else 0.2))
    told = Lanes(ax, [named], name, overall).show(named)
    description = joined([tr("Estimates of {name}, with their intervals.", name=name), told])
    return Picture(figure, description)


@responsive
def plot_folds(
    scores: Mapping[Any, ArrayLike], name: str = "AUC", chance: float | None = None
) -> Picture:
    """The score of every fold, and their mean, for each of a few cross-validations."""
    given = as_named(scores, MOST_FOLD_LANES, name="scores")
    named = {key: as_floats(folds, repr(key)) for key, folds in given.items()}
    figure, ax = one_panel(1.3 + 0.6 * len(named))
    reference = np.empty(0) if chance is None else as_floats([chance], "chance")
    limits = _scale(ax, np.concatenate([*named.values(), reference]), name)
    digits = _decimals(limits, [folds.mean() for folds in named.values()])
    ax.set(ylim=(len(named) - 0.5, -0.5))
    size = either(style.NORMAL, style.SMALL)
    dress.lanes(ax, range(len(named)), map(_lane_name, named), size=size, color=style.INK)
    if chance is not None:
        _reference(ax, chance, trc("guessing", "chance"))
    draw.faint(ax, 1.01, 1.01, trc("of the folds", "mean"), on="panel", va="bottom")
    told = []
    for lane, (key, folds) in enumerate(named.items()):
        if lane % 2 == 0:
            ax.axhspan(lane - 0.5, lane + 0.5, color=style.WASH, lw=0, zorder=0)
        heights = lane + np.linspace(-0.36, 0.36, len(folds) + 2)[1:-1]
        draw.marked(ax, style.PURPLE, folds, heights, ms=8, mew=0.8)
        ax.plot([folds.mean()] * 2, [lane - 0.38, lane + 0.38], color=style.INK, lw=2, zorder=1)
        mean = rate(folds.mean(), digits)
        draw.big(ax, 1.01, lane, mean, on="y", va="center")
        told.append(f"{key} {mean}")
    description = tr(
        "A dot for the {name} of each fold. The means: {means}.", name=name, means="; ".join(told)
    )
    return Picture(figure, description)


def _lane_name(name: str) -> str:
    return shortened(name, either(26, 20))


def _scale(ax: Axes, values: np.ndarray, name: str) -> tuple[float, float]:
    limits = padded(values)
    dress.scales(ax, shortened(name, either(60, 36)), xlim=limits)
    dress.lanes(ax)
    return limits


def _reference(ax: Axes, value: float, label: str) -> None:
    ax.axvline(value, **style.REFERENCE)
    draw.faint(ax, value, 1.01, label, on="x", ha="center", va="bottom")


def _decimals(limits: tuple[float, float], *rivals: Sequence[float]) -> int:
    """Enough to tell each list of `rivals` apart, as far as their dots can be told apart."""
    size = max(map(abs, limits))
    least = 2 if 0.1 <= size < 10 else decimals(size)
    most = max(least + 1, decimals(limits[1] - limits[0]))
    return min(most, max(decimals_for(values, least) for values in rivals))
