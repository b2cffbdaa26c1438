"""A hundred intervals that hit or miss, made in two ways."""

from functools import cache

import numpy as np

from metricslib import mean_interval
from metricslib.explore import Explorer, Slider, responsive
from metricslib.locale import tr, trc
from metricslib.numerals import rate
from metricslib.plots import draw
from metricslib.plots.intervals import Strokes, middle
from metricslib.plots.layout import either, side_by_side

TEST_SETS = 100
ACCURACIES = [0.8, 0.85, 0.9, 0.93, 0.95, 0.97, 0.98, 0.99]
SIZES = [20, 100, 400]


@cache
def _plain(right: int, n: int) -> tuple[float, float]:
    """The number right in a resample is binomial, so the rows need not be drawn one by one."""
    return middle(np.random.default_rng(0).binomial(n, right / n, 1000) / n)


@cache
def _with_imagined_row(right: int, n: int) -> tuple[float, float]:
    return mean_interval(np.arange(n) < right)[1:]


@responsive
def explore_coverage(*, seed: int = 0) -> Explorer:
    """Give one model a hundred test sets, and count the intervals that catch its true accuracy."""
    luck = np.random.default_rng(seed).random((TEST_SETS, max(SIZES)))
    figure, panels = side_by_side(2, 4.2, 6.2, sharey=True)
    methods = {tr("The plain bootstrap"): _plain, tr("With an imagined row"): _with_imagined_row}
    strokes = [Strokes(ax) for ax in panels]
    for ax, method in zip(panels, methods, strict=True):
        ax.set(xlim=(-2, TEST_SETS + 1), ylim=(0.3, 1.03), xticks=[], title=method)
        ax.set(xlabel=tr("100 test sets, from unlucky to lucky"), ylabel=either("", tr("accuracy")))
    panels[0].set_ylabel(tr("accuracy"))
    truth = draw.text(panels[-1], 1.02, 1, trc("a true value", "truth"), on="y", va="center")
    counts = [draw.bold(ax, 0.98, 0.04, on="panel", ha="right", size=15) for ax in panels]

    def update(accuracy: float, rows: int) -> str:
        right = np.sort((luck[:, :rows] < accuracy).sum(axis=1)).tolist()
        truth.set_y(accuracy)
        caught = []
        for interval, drawing, count in zip(methods.values(), strokes, counts, strict=True):
            low, high = np.transpose([interval(each, rows) for each in right])
            caught.append(drawing.show(low, high, accuracy))
            count.set_text(tr("{hits} of 100 catch the truth", hits=caught[-1]))
        return tr(
            "With a true accuracy of {accuracy} and {rows} rows, {plain} of 100 plain "
            "intervals catch the truth, and {imagined} of those with an imagined row.",
            accuracy=rate(accuracy),
            rows=rows,
            plain=caught[0],
            imagined=caught[1],
        )

    accuracy = Slider(tr("true accuracy"), ACCURACIES, start=0.95)
    rows = Slider(tr("rows in each test set"), SIZES, start=20)
    return Explorer(figure, [strokes, counts, truth], update, accuracy, rows)
