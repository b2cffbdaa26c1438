"""Precision-recall curves."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from metricslib import average_precision_score, precision_recall_curve
from metricslib.locale import listed, tr
from metricslib.numerals import rate
from metricslib.plots import draw, dress, style
from metricslib.plots.inputs import as_named
from metricslib.plots.layout import either, side_by_side
from metricslib.plots.parts import thinned
from metricslib.plots.picture import Picture, responsive
from metricslib.plots.text import shortened

MOST_POINTS_MARKED = 25


@responsive
def plot_average_precision(
    y: ArrayLike, models: Mapping[str, ArrayLike], *, pos_label: Any = None
) -> Picture:
    """One panel for each model: a point per threshold, and the rectangles that AP adds up."""
    models = as_named(models, 3)
    figure, panels = side_by_side(len(models), 4.2 if len(models) < 3 else 3.4, 4 * len(models))
    told = []
    for ax, (name, scores) in zip(panels, models.items(), strict=True):
        precision, recall, _ = precision_recall_curve(y, scores, pos_label=pos_label)
        kept = thinned(recall, precision)
        x, height = recall[kept], precision[kept]
        area = f"AP {rate(average_precision_score(y, scores, pos_label=pos_label), 3)}"
        told.append(listed([str(name), area]))
        dress.unit_square(ax, tr("recall"), tr("precision"))
        ax.fill_between(x, height, step="post", color=style.tint(style.PURPLE), lw=0)
        ax.step(x, height, where="post", color=style.PURPLE)
        ax.plot([0, 1], np.full(2, precision[0]), **style.REFERENCE)
        short = shortened(name, either(60 // len(models) - 10, 20))
        ax.set_title(tr("{model}: {area}", model=short, area=area))
        if len(kept) <= MOST_POINTS_MARKED:
            ax.vlines(x[1:], 0, height[:-1], color=style.PAPER, lw=1.5, zorder=1.5)
            draw.marked(ax, style.PURPLE, x[:-1], height[:-1], ms=8)
    return Picture(
        figure,
        tr("Precision against recall, with the area shaded: {areas}.", areas="; ".join(told)),
    )
