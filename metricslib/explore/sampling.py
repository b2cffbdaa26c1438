"""An explorer of a test set from which negatives were thrown away."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from metricslib.explore import Drag, Explorer, Slider, responsive
from metricslib.locale import tr
from metricslib.numerals import percent, rate
from metricslib.plots import draw, dress, style
from metricslib.plots.layout import side_by_side
from metricslib.plots.mosaic import Mosaic
from metricslib.plots.outcomes import count_outcomes
from metricslib.plots.parts import nearest, series, spread

SHARES = np.arange(20) / 20


@responsive
def explore_sampling(y: ArrayLike, y_pred: ArrayLike, *, pos_label: Any = None) -> Explorer:
    """Keep every positive and a random share of the negatives, and measure the same model again."""
    counts = count_outcomes(y, y_pred, pos_label)
    tp, positives, negatives = counts.tp, counts.tp + counts.fn, counts.fp + counts.tn
    if not (tp and negatives):
        raise ValueError("there is nothing to thin out or to find; pass some negatives and a TP")
    false_alarms = np.random.default_rng(0).permutation(np.arange(int(negatives)) < counts.fp)
    kept = np.ceil((1 - SHARES) * negatives - 1e-9).astype(int)
    fp = false_alarms.cumsum()[kept - 1]
    curves = {
        tr("precision"): tp / (tp + fp),
        tr("recall"): np.full(len(SHARES), tp / positives),
        tr("weighted\nprecision"): tp / (tp + fp * negatives / kept),
    }

    figure, (left, right) = side_by_side(2, 3.9, stacked=6.4, widths=(1, 1.1), heights=(1, 1.3))
    draw.box(left, 0, 0, 1, 1, fc="none", ec=style.RULE, hatch="//", lw=0)
    mosaic, title = Mosaic(left), left.set_title("title")
    left.set_xlabel(tr("positives, then negatives"))
    right.set(xlim=(-0.02, 1.36), ylim=(0, 1.04))
    right.set_xlabel(tr("negatives thrown away"), x=0.35)
    right.set_xticks([0, 0.5, 1], ["0", "50%", "100%"])
    dress.rate_ticks(right.yaxis)
    right.spines["bottom"].set_bounds(0, 1)
    places = spread(np.array([curve[-1] for curve in curves.values()]), 0.16, 0, 1)
    colours = style.TEAL, style.PURPLE, style.AMBER
    for index, (name, place, colour) in enumerate(zip(curves, places, colours, strict=True)):
        right.plot(SHARES, curves[name], **series(index, colour))
        draw.bold(right, 1, place, name, colour, va="center")
    verdict = right.set_title("title")
    now = draw.dot(right, ms=9, mew=1)

    def update(share: float) -> str:
        at = nearest(SHARES, share)
        widths = positives / (positives + negatives), kept[at] / (positives + negatives)
        mosaic.show(*widths, tp / positives, fp[at] / kept[at])
        title.set_text(tr("{rows:,.0f} test rows", rows=positives + kept[at]))
        precision, recall, weighted = (rate(curve[at]) for curve in curves.values())
        both = {"precision": precision, "weighted": weighted}
        verdict.set_text(tr("Precision {precision}, or {weighted} with weights", **both))
        now.set_data([share] * 3, [curve[at] for curve in curves.values()])
        return tr(
            "With {share} of the negatives thrown away, recall is {recall} and precision is "
            "{precision}. With weights, precision is {weighted}.",
            share=percent(share),
            recall=recall,
            **both,
        )

    slider = Slider(tr("negatives thrown away"), SHARES, start=0, shown_as=percent)
    moving = [mosaic, title, verdict, now]
    return Explorer(figure, moving, update, slider, drag=[Drag(right, x=slider)])
