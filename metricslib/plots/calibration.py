"""Reliability diagrams."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from metricslib.plots import style
from metricslib.plots.parts import legend, series, unit_square
from metricslib.probability import calibration_bins


def reliability_axes(ax: Axes) -> None:
    unit_square(ax, "predicted probability", "share that were positive")
    ax.plot([0, 1], [0, 1], **style.REFERENCE)


def draw_reliability(
    ax: Axes, y: ArrayLike, models: Mapping[str, ArrayLike], pos_label: Any = None, n_bins: int = 10
) -> None:
    """One curve for each model's probabilities. A dot grows with the rows in its bin."""
    reliability_axes(ax)
    for i, (name, probabilities) in enumerate(models.items()):
        observed, said, rows = calibration_bins(
            y, probabilities, pos_label=pos_label, n_bins=n_bins
        )
        ax.plot(said, observed, label=name, lw=2, **series(i))
        sizes = 14 + 260 * np.sqrt(rows / rows.sum())
        ax.scatter(
            said, observed, sizes, series(i)["color"], ec=style.PAPER, zorder=3, clip_on=False
        )
    legend(ax, loc="upper left")
