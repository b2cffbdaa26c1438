"""Explorers of slices: a metric in each, and how their mix makes the overall score."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from metricslib.explore import Choice, Drag, Explorer, Slider, responsive
from metricslib.locale import joined, later, tr, trc
from metricslib.metrics.helpers import as_floats, as_setting
from metricslib.numerals import numbers, rate, typed_percent
from metricslib.plots import draw, dress, style
from metricslib.plots.estimates import Lanes, as_intervals
from metricslib.plots.inputs import as_named, as_two_names
from metricslib.plots.layout import one_panel, side_by_side
from metricslib.plots.parts import through
from metricslib.plots.text import shortened

MOST_SLICINGS = 6
SLICES = later("hard", "slice"), later("easy", "slice")


@responsive
def explore_slices(
    slicings: Mapping[Any, Mapping[Any, Sequence[float]]], name: str, overall: float | None = None
) -> Explorer:
    """Choose among ways to slice the rows. Each way maps its slices' names to their intervals."""
    given = as_named(slicings, MOST_SLICINGS, least=2, name="slicings")
    ways = {way: as_intervals(slices, repr(way)) for way, slices in given.items()}
    figure, ax = one_panel(max(3.6, 1.2 + 0.22 * max(map(len, ways.values()))))
    lanes = Lanes(ax, list(ways.values()), name, overall)

    def update(way: str) -> str:
        opening = tr("Estimates of {name} by {way}, with their intervals.", name=name, way=way)
        return joined([opening, lanes.show(ways[way])])

    return Explorer(figure, lanes.moving, update, Choice(tr("slice by"), list(ways)))


class _Mix:
    """Two slices side by side, each as wide as its share of the rows and as high as its score."""

    def __init__(self, ax: Axes, model: str, scores: np.ndarray, names: Sequence[str]) -> None:
        self._model, self._scores = shortened(model, 12), scores
        ax.set(xlim=(0, 1), ylim=(0, 1.1), xlabel=tr("share of its test rows"))
        ax.set_xticks([0, 0.5, 1], ["0", "50%", "100%"])
        dress.rate_ticks(ax.yaxis)
        self._bars = [
            draw.box(ax, height=score, fc=style.tint(colour, 0.3), lw=0)
            for score, colour in zip(scores, (style.AMBER, style.BLUE), strict=True)
        ]
        first, second = numbers(scores)
        self._labels = [
            draw.bold(ax, 0.02, 0.05, f"{names[0]}\n{first}"),
            draw.bold(ax, 0.98, 0.05, f"{names[1]}\n{second}", ha="right"),
        ]
        self._level = draw.bar(ax, style.INK, [0, 1], [0, 0], lw=2)
        self._title = ax.set_title("title")
        self.moving = [self._bars, self._labels, self._level, self._title]

    def show(self, share: float) -> float:
        self._bars[0].set_width(share)
        self._bars[1].set(x=share, width=1 - share)
        for label, width in zip(self._labels, (share, 1 - share), strict=True):
            label.set_visible(width > 0.1)
        overall = float(self._scores @ [share, 1 - share])
        self._level.set_ydata([overall, overall])
        score = rate(overall, 3)
        self._title.set_text(tr("{model}: {score} overall", model=self._model, score=score))
        return overall


@responsive
def explore_mix(
    scores: Mapping[Any, Sequence[float]], share: float, names: Sequence[str] = SLICES
) -> Explorer:
    """Two models, each with a score from 0 to 1 in two slices, and a test set of its own.

    The first slice is `share` of the first model's test set. The slider sets the second model's.
    """
    models = {m: as_floats(two, repr(m)) for m, two in as_named(scores, 2, least=2).items()}
    if any(len(two) != 2 or two.min() < 0 or two.max() > 1 for two in models.values()):
        raise ValueError("each model needs two scores from 0 to 1, one for each slice")
    share, slices = as_setting(share, "share", 0, 1), as_two_names(names, 12)
    first, second = (shortened(model, 20) for model in models)

    figure, axes = side_by_side(2, 3.9, stacked=5.8)
    fixed, free = (_Mix(ax, m, models[m], slices) for ax, m in zip(axes, models, strict=True))
    to_beat = fixed.show(share)
    rival = axes[1].axhline(to_beat, **style.REFERENCE | {"color": style.INK}, zorder=3)
    handle = draw.handle(axes[1])

    def update(its_share: float) -> str:
        overall = free.show(its_share)
        handle.set_data([its_share], [0])
        written = numbers([to_beat, overall], 3)
        return tr(
            "With {share} of its rows in the slice {name}, {first} scores {to_beat}. "
            "With {its_share}, {second} scores {overall}.",
            share=typed_percent(share),
            name=slices[0],
            first=first,
            to_beat=written[0],
            its_share=typed_percent(its_share),
            second=second,
            overall=written[1],
        )

    shares = through(np.arange(21) / 20, share)
    name = trc("share of a slice", "{name} rows", name=slices[0])
    slider = Slider(name, shares, share, typed_percent)
    return Explorer(figure, [free, rival, handle], update, slider, drag=[Drag(axes[1], x=slider)])
