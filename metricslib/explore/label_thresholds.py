"""An explorer of what one shared threshold costs, when each label has its own best one."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from metricslib import BestThreshold, best_threshold
from metricslib.explore import Drag, Explorer, Slider, responsive
from metricslib.locale import tr
from metricslib.metrics.helpers import Counts, as_pair, as_probabilities
from metricslib.numerals import exact, rate
from metricslib.plots import draw, dress, style
from metricslib.plots.layout import either, side_by_side
from metricslib.plots.multilabel import names_of_few_labels, tag_pair
from metricslib.plots.scores import count_reaching

RIDGE_HEIGHT = 0.78


@responsive
def explore_label_thresholds(
    y: ArrayLike, probabilities: ArrayLike, *, names: Sequence[str] | None = None
) -> Explorer:
    """Drag one threshold across every label's F1 curve, each with its own peak."""
    truth, p = as_pair(y, probabilities, ("y", "probabilities"))
    true, _ = tag_pair(truth, truth)
    if p.shape != true.shape:
        raise ValueError(f"y has shape {true.shape} but probabilities {p.shape}; they must match")
    columns = names_of_few_labels(true, names)
    as_probabilities(p.ravel(), "probabilities")
    k, steps = len(columns), np.arange(101) / 100
    # In float32 a probability of 0.7 is below float64's 0.7, yet the learner sees them as equal.
    cuts = steps.astype(p.dtype) if p.dtype.kind == "f" else steps
    tp, fp = (
        np.column_stack([count_reaching(np.sort(p[rows[:, j], j])[::-1], cuts) for j in range(k)])
        for rows in (true, ~true)
    )
    counts = Counts(tp, fp, tp[0] - tp, fp[0] - fp)
    f1, macro, micro = counts.f1, counts.f1.mean(axis=1), counts.pooled().f1
    peaks = [best_threshold(true[:, j], p[:, j]) for j in range(k)]

    ridges = 0.3 * max(k, 10)
    figure, (ax, side) = side_by_side(
        2, ridges + 1.6, ridges + 2.6, widths=(2.6, 1), heights=(ridges, 1.1)
    )
    floors = _draw_ridges(ax, columns, steps, f1, peaks)
    line = draw.bar(ax, lw=1.5)
    dots = draw.dot(ax, ms=9, mew=1)
    scores = [draw.bold(ax, 1.02, floor + 0.3, va="center") for floor in floors]
    ways = {tr("micro-F1"): style.INK, tr("macro-F1"): style.INK}
    ways[tr("macro-F1 with each label at its peak ▼")] = style.PURPLE
    *shared, at_peaks = draw.readouts(side, ways, room=125)
    at_peaks.set_text(rate(float(np.mean([peak.value for peak in peaks]))))

    def update(threshold: float) -> str:
        now = round(threshold * 100)
        line.set_data([threshold] * 2, [0, k])
        dots.set_data([threshold] * k, floors + RIDGE_HEIGHT * f1[now])
        for text, value in zip([*scores, *shared], [*f1[now], micro[now], macro[now]], strict=True):
            text.set_text(rate(value))
        return tr(
            "Each label's F1 against the threshold. At {threshold} for all, micro is {micro} "
            "and macro is {macro}; with each label at its own peak, macro is {at_peaks}.",
            threshold=exact(threshold),
            micro=rate(micro[now]),
            macro=rate(macro[now]),
            at_peaks=at_peaks.get_text(),
        )

    threshold = Slider(tr("threshold"), steps[::2], start=0.5)
    moving = [line, dots, scores, shared]
    return Explorer(figure, moving, update, threshold, drag=[Drag(ax, x=threshold)])


def _draw_ridges(
    ax: Axes, columns: list[str], steps: np.ndarray, f1: np.ndarray, peaks: list[BestThreshold]
) -> np.ndarray:
    """A hill of F1 for each label, the first at the top. Returns the height of each one's foot."""
    floors = np.arange(len(columns))[::-1]
    ax.set(xlim=(-0.01, either(1.12, 1.17)), ylim=(0, len(columns)), xlabel=tr("threshold"))
    ax.set(title=tr("Drag one threshold across each label's F1"), xticks=np.arange(6) / 5)
    dress.lanes(ax, floors + 0.3, columns)
    ax.spines["bottom"].set_visible(False)
    for floor, curve, peak in zip(floors, f1.T, peaks, strict=True):
        ridge = floor + RIDGE_HEIGHT * curve
        ax.fill_between(steps, floor, ridge, color=style.tint(style.SLATE, 0.22))
        ax.plot(steps, ridge, color=style.SLATE, lw=1.5, clip_on=False)
        top = floor + RIDGE_HEIGHT * peak.value
        ax.plot(peak.threshold, top, marker=7, color=style.PURPLE, ms=10, clip_on=False)
    return floors
