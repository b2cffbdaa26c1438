"""Precision-recall curves."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from metricslib import precision_recall_curve
from metricslib.plots import style
from metricslib.plots.parts import legend, series, thinned, unit_square


def draw_precision_recall(
    ax: Axes, y: ArrayLike, models: Mapping[str, ArrayLike], pos_label: Any = None
) -> None:
    """One staircase for each model, whose area is its average precision, and the line of chance."""
    unit_square(ax, "recall", "precision")
    for i, (name, scores) in enumerate(models.items()):
        precision, recall, _ = precision_recall_curve(y, scores, pos_label=pos_label)
        kept = thinned(recall, precision)
        ax.step(recall[kept], precision[kept], where="post", label=name, **series(i))
    prevalence = precision[0]
    ax.plot([0, 1], np.full(2, prevalence), **style.REFERENCE)
    legend(ax, loc="lower left")
