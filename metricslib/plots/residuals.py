"""Residuals against predictions."""

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from metricslib.locale import tr
from metricslib.plots import dress, style
from metricslib.plots.parts import some_rows

MOST_POINTS = 600
LARGEST_KEPT = 20


def draw_residuals(ax: Axes, y: ArrayLike, y_pred: ArrayLike, colour: str = style.PURPLE) -> None:
    """r = y − ŷ for each row. Of many rows it draws a seeded sample, and the worst few."""
    predicted = np.asarray(y_pred, float).ravel()
    residuals = np.asarray(y, float).ravel() - predicted
    rows = np.arange(len(residuals))
    if len(rows) > MOST_POINTS:
        worst = np.argpartition(np.abs(residuals), -LARGEST_KEPT)[-LARGEST_KEPT:]
        rows = np.union1d(worst, some_rows(len(rows), MOST_POINTS))
    ax.axhline(0, **style.REFERENCE)
    ax.plot(predicted[rows], residuals[rows], "o", color=colour, ms=5, mew=0, alpha=0.55)
    dress.scales(ax, tr("prediction ŷ"), tr("residual y − ŷ"))
