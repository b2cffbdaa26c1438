"""Confusion matrices, with the truth in rows."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb

from metricslib.plots import style

MOST_WITH_COUNTS = 12
MOST_WITH_NAMES = 30


def matrix_axes(ax: Axes, labels: Sequence[Any]) -> None:
    """A square grid in which cell (row, column) is centred on (column, row)."""
    k = len(labels)
    names = [str(label) for label in labels] if k <= MOST_WITH_NAMES else []
    ax.set(xlim=(-0.5, k - 0.5), ylim=(k - 0.5, -0.5), aspect="equal")
    ax.set(xlabel="predicted", ylabel="truth")
    crowded = k * max(map(len, names), default=0) > 26
    slant = {"rotation": 45, "ha": "right", "rotation_mode": "anchor"} if crowded else {}
    ax.set_xticks(range(len(names)), names, **slant)
    ax.set_yticks(range(len(names)), names)
    ax.tick_params(length=0, labelsize=min(style.SMALL, 190 / k))
    ax.spines[:].set_visible(False)


def draw_confusion(ax: Axes, matrix: np.ndarray, labels: Sequence[Any]) -> None:
    """Counts, shaded by their share of the row. With two labels, the second is the positive one."""
    k = len(labels)
    matrix_axes(ax, labels)
    if k == 2:
        hues = np.array(
            [[to_rgb(style.TN), to_rgb(style.FP)], [to_rgb(style.FN), to_rgb(style.TP)]]
        )
    else:
        hues = np.where(np.eye(k, dtype=bool)[..., None], to_rgb(style.BLUE), to_rgb(style.AMBER))
    # The root keeps a rare mistake visible beside a full diagonal.
    strength = 0.55 * np.sqrt(matrix / np.maximum(matrix.sum(axis=1, keepdims=True), 1))[..., None]
    fills = np.where(strength > 0, 1 - strength * (1 - hues), to_rgb(style.WASH))
    if k > MOST_WITH_NAMES:
        ax.imshow(fills)
        return
    edges = np.arange(k + 1) - 0.5
    ax.pcolormesh(edges, edges, fills, edgecolors=style.PAPER, linewidth=min(3, 14 / k))
    if k <= MOST_WITH_COUNTS:
        size = min(style.LARGE, 300 / k / max(len(f"{matrix.max():,}"), 2))
        for row, column in np.argwhere((matrix > 0) | (k <= 5)):
            ax.text(column, row, f"{matrix[row, column]:,}", ha="center", va="center", size=size)
    if k == 2:
        for (row, column), name in np.ndenumerate([["TN", "FP"], ["FN", "TP"]]):
            ax.text(column - 0.42, row - 0.42, name, va="top", size=style.SMALL, weight="bold")
