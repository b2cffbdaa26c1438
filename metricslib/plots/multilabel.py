"""Multilabel predictions as a grid of outcomes: a row per example and a column per label."""

from collections.abc import Mapping, Sequence
from typing import Any
from unicodedata import east_asian_width

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from metricslib.locale import later, listed, now, tr, trc
from metricslib.metrics.helpers import Counts, label_pair
from metricslib.numerals import rate
from metricslib.plots import draw, dress, style
from metricslib.plots.inputs import as_named
from metricslib.plots.layout import either, side_by_side
from metricslib.plots.picture import Picture, responsive
from metricslib.plots.text import short_names, shortened, width

MOST_ROWS, MOST_COLUMNS, MOST_MODELS = 8, 6, 2
MOST_LABELS = 20
LONGEST_NAME = 14
ROW = later("row", "of a multilabel grid")
_AVERAGES = {
    "samples": later("samples", "an average"),
    "macro": later("macro", "an average"),
    "micro": later("micro", "an average"),
}

# Name, fill, edge and ink of each outcome. A cell is filled in where the prediction is 1.
_LOOKS = (
    ("TN", style.WASH, style.WASH, style.TN),
    ("FP", style.FP, style.FP, style.PAPER),
    ("FN", style.PAPER, style.FN, style.FN),
    ("TP", style.TP, style.TP, style.PAPER),
)


def tag_pair(y: ArrayLike, y_pred: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    """Two multilabel matrices of one shape, as booleans."""
    true, pred = label_pair(y, y_pred, ("y", "y_pred"))
    if true.ndim == 1:
        raise ValueError("y has one label per row; pass a 0/1 matrix with two or more columns")
    return true, pred


def small_tag_pair(y: ArrayLike, y_pred: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    """A `tag_pair` with few enough cells to draw each one."""
    true, pred = tag_pair(y, y_pred)
    if len(true) > MOST_ROWS or true.shape[1] > MOST_COLUMNS:
        raise ValueError(
            f"y has shape {true.shape}, but the grid holds at most {MOST_ROWS} rows and "
            f"{MOST_COLUMNS} columns; pass a part, such as y[:{MOST_ROWS}, :{MOST_COLUMNS}]"
        )
    return true, pred


def row_names(row: str, rows: int) -> list[str]:
    return [trc("of a multilabel grid", "{row} {n}", row=now(row), n=i + 1) for i in range(rows)]


def column_names(names: Sequence[str] | None, columns: int) -> list[str]:
    """One name for each column, cut short if it is long."""
    if names is None:
        names = [tr("label {n}", n=j) for j in range(columns)]
    given = list(map(str, names))
    if len(given) != columns:
        raise ValueError(f"names has {len(given)} entries, but y has {columns} columns")
    return short_names(given, LONGEST_NAME)


def names_of_few_labels(true: np.ndarray, names: Sequence[str] | None) -> list[str]:
    """The `column_names` of a matrix whose labels all occur, and are few enough for a band each."""
    if true.shape[1] > MOST_LABELS:
        raise ValueError(
            f"y has {true.shape[1]:,} columns, but the picture holds at most {MOST_LABELS}; "
            f"pass some of them, such as y[:, :{MOST_LABELS}]"
        )
    columns = column_names(names, true.shape[1])
    if not (occurs := true.any(axis=0)).all():
        raise ValueError(f"y has no 1 for {columns[occurs.argmin()]!r}; leave that column out")
    return columns


def f1_fraction(counts: Counts) -> str:
    """F1 before the division is done.

    >>> f1_fraction(Counts(tp=2, fp=0, fn=1, tn=9))
    '4/5'
    """
    return f"{2 * counts.tp}/{2 * counts.tp + counts.fp + counts.fn}"


def three_averages(true: np.ndarray, pred: np.ndarray) -> dict[str, str]:
    """F1 by row, by column and pooled, each ready to be shown."""
    return {
        way: rate(np.mean(Counts.of_marks(true, pred, axis).f1))
        for way, axis in (("samples", 1), ("macro", 0), ("micro", None))
    }


def grid_axes(ax: Axes, rows: Sequence[str], columns: Sequence[str], room: int) -> None:
    """Cell (row, column) is centred on (column, row). Names turn if wider than `room` points."""
    dress.frameless(ax, xlim=(-0.5, len(columns) - 0.5), ylim=(len(rows) - 0.5, -0.5))
    crowded = len(columns) * (width("\n".join(columns), style.SMALL) + 2) > room
    if crowded and all(east_asian_width(letter) == "W" for letter in "".join(columns)):
        # Such scripts are written downwards, not turned. Only the long-vowel bar turns.
        upright = ["\n".join(name.replace("ー", "|")) for name in columns]
        ax.set_xticks(range(len(columns)), upright, linespacing=1)
    else:
        ax.set_xticks(range(len(columns)), columns, rotation=90 * crowded)
    ax.set_yticks(range(len(rows)), rows)


class OutcomeGrid:
    """The cells of a truth matrix, which `show` marks TP, FP, FN or TN."""

    def __init__(
        self, ax: Axes, true: np.ndarray, width: float = 0.88, height: float = 0.84
    ) -> None:
        self._true = true
        cells = list(np.ndindex(true.shape))
        self.boxes = [
            draw.box(ax, x - width / 2, y - height / 2, width, height, lw=1.6) for y, x in cells
        ]
        self.texts = [ax.text(x, y, "", **style.CENTRED, size=style.SMALL) for y, x in cells]

    def show(self, pred: np.ndarray) -> None:
        for cell, flag in enumerate(pred.flat):
            self.show_cell(cell, flag)

    def show_cell(self, cell: int, flag: int) -> None:
        outcome = 2 * int(self._true.flat[cell]) + int(flag)
        name, fill, edge, ink = _LOOKS[outcome]
        self.boxes[cell].set(facecolor=fill, edgecolor=edge)
        self.texts[cell].set(text=name, color=ink, weight="bold" if outcome else "normal")


@responsive
def plot_tags(
    y: ArrayLike,
    models: Mapping[str, ArrayLike],
    *,
    names: Sequence[str] | None = None,
    row: str = ROW,
) -> Picture:
    """The true labels, beside the outcome of each of one or two models' predictions."""
    models = as_named(models, MOST_MODELS)
    pairs = [small_tag_pair(y, y_pred) for y_pred in models.values()]
    true = pairs[0][0]
    rows, columns = row_names(row, len(true)), column_names(names, true.shape[1])
    count, height = 1 + len(models), 3.7 if len(true) <= 5 else 4.6
    figure, panels = side_by_side(count, height, (1.3 + 0.33 * len(true)) * count, sharey=True)
    for ax, title in zip(panels, [tr("Truth"), *models], strict=True):
        grid_axes(ax, rows, columns, room=either(560 // len(panels) - 10, 280))
        ax.set_title(shortened(title, 20))

    truth = OutcomeGrid(panels[0], true)
    for box, text, on in zip(truth.boxes, truth.texts, true.flat, strict=True):
        box.set(color=style.tint(style.POSITIVE, 0.25) if on else style.WASH)
        text.set(text=f"{on:d}", size=style.NORMAL, color=style.INK if on else style.NEGATIVE)
        text.set(weight="bold" if on else "normal")
    told = []
    for ax, name, (_, pred) in zip(panels[1:], models, pairs, strict=True):
        OutcomeGrid(ax, true).show(pred)
        tp, fp, fn, _ = Counts.of_marks(true, pred)
        told.append(tr("{name} has TP {tp}, FP {fp}, FN {fn}", name=name, tp=tp, fp=fp, fn=fn))
    return Picture(
        figure,
        tr("The true labels beside each model's outcomes. {models}.", models="; ".join(told)),
    )


@responsive
def plot_averages(y: ArrayLike, y_pred: ArrayLike) -> Picture:
    """One grid of outcomes, grouped three ways: by row, by column and all together."""
    true, pred = small_tag_pair(y, y_pred)
    n, k = true.shape
    averages = {
        way: f"{now(_AVERAGES[way])} {f1}" for way, f1 in three_averages(true, pred).items()
    }
    figure, (by_row, by_column, pooled) = side_by_side(3, 4.1, 3.6 + 1.3 * n, widths=(1.2, 1.15, 1))
    figure.set_layout_engine("constrained", hspace=0.12)
    panels = (
        (by_row, tr("By row, then the mean"), "samples", (0.82, 0.56)),
        (by_column, tr("By column, then the mean"), "macro", (0.64, 0.8)),
        (pooled, tr("Pooled"), "micro", (0.8, 0.8)),
    )
    for ax, title, way, cell in panels:
        dress.bare(ax, xlim=(-0.65, k - 0.35), ylim=(1.16 * n - 0.4, -0.65))
        ax.set_title(title, loc="center", pad=either(12, 4))
        ax.set_xlabel(averages[way], size=style.LARGE, weight="bold", color=style.INK)
        OutcomeGrid(ax, true, *cell).show(pred)
    by_row.set_xlim(-0.65, 1.25 * (k + 0.3) - 0.65)

    def fraction(cells: Any) -> str:
        return f1_fraction(Counts.of_marks(true[cells], pred[cells]))

    for i in range(n):
        draw.frame(by_row, -0.54, i - 0.39, k + 0.08, 0.78, lw=1.6)
        by_row.text(k - 0.3, i, fraction(i), va="center_baseline")
    below: dict[str, Any] = {"ha": "center", "va": "top", "size": style.NORMAL - (k > 4) * 1.5}
    for j in range(k):
        draw.frame(by_column, j - 0.41, -0.52, 0.82, n + 0.04, lw=1.6)
        by_column.text(j, 1.03 * n - 0.45, fraction((..., j)), **below)
    draw.frame(pooled, -0.52, -0.52, k + 0.04, n + 0.04, lw=1.6)
    pooled.text((k - 1) / 2, 1.03 * n - 0.45, fraction(...), **below)
    description = tr(
        "One grid of outcomes, grouped by row, by column and pooled: {averages}.",
        averages=listed(averages.values()),
    )
    return Picture(figure, description)
