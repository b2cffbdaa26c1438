"""Confusion matrices of any number of classes, with the truth in rows."""

import math
import textwrap
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import to_rgb
from matplotlib.text import Text
from matplotlib.ticker import FuncFormatter, Locator
from numpy.typing import ArrayLike

from metricslib.locale import columns, joined, tr, trc
from metricslib.metrics.helpers import count_table, encode_pair, label_pair
from metricslib.numerals import brief_count
from metricslib.plots import draw, dress, style
from metricslib.plots.layout import either, one_panel
from metricslib.plots.picture import Picture, responsive
from metricslib.plots.text import short_names, width

MOST_WITH_COUNTS = 16
MOST_WITH_NAMES = 30
MOST_CELLS_A_SIDE = 200
LONGEST_NAME = 16
_LINES = 15  # Of text, along one side of a matrix.


def matrix_axes(ax: Axes, labels: Sequence[Any]) -> None:
    """A square grid in which cell (row, column) is centred on (column, row).

    Where the names cannot all be read, every second, fifth or tenth is shown, and so on.
    """
    k, names = len(labels), _names(labels, either(LONGEST_NAME, 10 if len(labels) <= 8 else 8))
    dress.frameless(ax, xlim=(-0.5, k - 0.5), ylim=(k - 0.5, -0.5), aspect="equal")
    ax.set(xlabel=trc("a matrix's axis", "predicted"), ylabel=trc("a matrix's axis", "truth"))
    lines = "\n".join(names).split("\n")
    longest = max(map(columns, lines))
    turn = 0 if longest == 1 or k * longest <= 24 else 45 if len(lines) == k <= 8 else 90
    ax.tick_params(axis="x", labelrotation=turn)
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_locator(_LegibleTicks(ax, k))
        axis.set_major_formatter(FuncFormatter(lambda at, _: names[round(at) % k]))
    if turn == 45:
        ax.set_xticks(range(k), names, ha="right", rotation_mode="anchor")


def _names(labels: Sequence[Any], most: int) -> list[str]:
    """A long name takes several lines if its row has room for them, and is otherwise cut."""
    names = []
    for label, short in zip(labels, short_names(labels, most), strict=True):
        lines = textwrap.wrap(str(label), most, break_long_words=False)
        fits = 1 < len(lines) <= min(3, _LINES // len(labels)) and max(map(columns, lines)) <= most
        names.append("\n".join(lines) if fits else short)
    return names


def draw_confusion(ax: Axes, matrix: np.ndarray, labels: Sequence[Any]) -> None:
    """Counts, shaded by their share of the row. With two labels, the second is the positive one."""
    k, matrix = len(labels), np.asarray(matrix)
    if matrix.shape != (k, k):
        raise ValueError(f"matrix has shape {matrix.shape}, but there are {k} labels")
    matrix_axes(ax, labels)
    if k > MOST_WITH_NAMES:
        ax.imshow(_fills(matrix), extent=(-0.5, k - 0.5, k - 0.5, -0.5), interpolation="nearest")
        return
    edges = np.arange(k + 1) - 0.5
    ax.pcolormesh(edges, edges, _fills(matrix), edgecolors=style.PAPER, linewidth=min(3, 14 / k))
    if k <= MOST_WITH_COUNTS:
        ax.add_artist(_Counts(ax, matrix))
    if k == 2:
        for (row, column), name in np.ndenumerate([["TN", "FP"], ["FN", "TP"]]):
            corner = column - 0.5, row - 0.5
            draw.bold(ax, *corner, name, right=5, down=5, va="top", size=style.SMALL)


@responsive
def plot_confusion(y: ArrayLike, y_pred: ArrayLike, *, labels: ArrayLike | None = None) -> Picture:
    """The confusion matrix of two or more classes, with its commonest mistake outlined."""
    classes, true, pred = encode_pair(*label_pair(y, y_pred), labels)
    if len(classes) < 2:
        raise ValueError(f"the only class is {classes[0]!r}; list the others too in labels")
    matrix = count_table(true, pred, len(classes))
    figure, ax = one_panel(4.6)
    draw_confusion(ax, matrix, classes)
    tally = {"right": matrix.trace(), "total": matrix.sum()}
    ax.set_title(tr("{right:,} of {total:,} are on the diagonal", **tally))
    told = tr(
        "A confusion matrix of {classes:,} classes: {right:,} of {total:,} are on the diagonal.",
        classes=len(classes),
        **tally,
    )
    np.fill_diagonal(mistakes := matrix.copy(), 0)
    if not mistakes.any():
        return Picture(figure, told)
    row, column = divmod(int(mistakes.argmax()), len(classes))
    ax.plot(*_outline(row, column), color=style.INK, lw=2, clip_on=False)
    commonest = tr(
        "The commonest mistake, {truth} predicted as {predicted}, has a count of {count:,}.",
        truth=classes[row],
        predicted=classes[column],
        count=mistakes.max(),
    )
    return Picture(figure, joined([told, commonest]))


def _outline(row: int, column: int) -> np.ndarray:
    return np.add([[column], [row]], np.array([[-1, 1, 1, -1, -1], [-1, -1, 1, 1, -1]]) / 2)


def _fills(matrix: np.ndarray) -> np.ndarray:
    """A colour for each cell or, where cells would be finer than pixels, for each block of them."""
    shares = matrix / np.maximum(matrix.sum(axis=1, keepdims=True), 1)
    if len(matrix) > MOST_CELLS_A_SIDE:
        starts = np.linspace(0, len(matrix), MOST_CELLS_A_SIDE, endpoint=False).astype(int)
        shares = np.maximum.reduceat(np.maximum.reduceat(shares, starts, axis=1), starts, axis=0)
    if len(matrix) == 2:
        hues = np.reshape([to_rgb(c) for c in (style.TN, style.FP, style.FN, style.TP)], (2, 2, 3))
    else:
        on_diagonal = np.eye(len(shares), dtype=bool)[..., None]
        hues = np.where(on_diagonal, to_rgb(style.BLUE), to_rgb(style.AMBER))
    # The root keeps a rare mistake visible beside a full diagonal.
    strength = np.sqrt(shares)[..., None] * 0.9 + 0.1
    strength *= 0.6 if len(matrix) <= MOST_WITH_COUNTS else 1
    return np.where(shares[..., None] > 0, 1 - strength * (1 - hues), to_rgb(style.WASH))


def _cell_points(ax: Axes, k: int) -> float:
    """The side of a cell, which is known only once the figure has been laid out."""
    return min(ax.bbox.size) * 72 / ax.figure.dpi / k


class _LegibleTicks(Locator):
    def __init__(self, ax: Axes, k: int) -> None:
        self._ax, self._k = ax, k

    def __call__(self) -> list[int]:
        room = style.SMALL * (0.95 if self._k <= MOST_WITH_NAMES else 2)
        least = room / max(_cell_points(self._ax, self._k), 1e-3)
        decade = 10 ** max(math.floor(math.log10(least)), 0)
        step = next(decade * n for n in (1, 2, 5, 10) if decade * n >= least)
        return list(range(0, self._k, step))


class _Counts(Artist):
    """The cells' counts: exact if they fit, else rounded, else the mistakes alone, else none."""

    def __init__(self, ax: Axes, matrix: np.ndarray) -> None:
        super().__init__()
        self.set(zorder=3, in_layout=False)
        self._ax, self._k = ax, len(matrix)
        cells = [(*cell, n) for cell, n in np.ndenumerate(matrix) if n or len(matrix) <= 5]
        mistakes = [(row, column, n) for row, column, n in cells if row != column]
        forms = "{:,}".format, partial(brief_count, digits=1), brief_count
        self._choices = [
            {(column, row): form(round(n)) for row, column, n in shown}
            for shown in (cells, mistakes)
            for form in forms
        ]

    def draw(self, renderer: RendererBase) -> None:
        cell = _cell_points(self._ax, self._k)
        for choice in self._choices:
            widths = np.zeros((self._k, self._k + 1))
            for (x, y), count in choice.items():
                widths[y, x] = width(count, 1)
            # A long count may reach over its cell's edge, into room that its neighbour leaves.
            ems, shared = widths.max() or 1, np.max(widths[:, 1:] + widths[:, :-1]) / 2 or 1
            if min(cell, (cell - 2) / shared, 1.15 * cell / ems) >= style.SMALL:
                size = np.clip(min(0.45 * cell, 0.8 * cell / ems), style.SMALL, style.LARGE)
                for (x, y), count in choice.items():
                    text = Text(x, y, count, size=size, **style.CENTRED)
                    text.set(figure=self._ax.figure, transform=self._ax.transData)
                    text.draw(renderer)
                return
