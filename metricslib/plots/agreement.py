"""Tables of true against predicted grades, and the weights and chance counts of kappa."""

import warnings
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from numpy.typing import ArrayLike

import metricslib as ml
from metricslib.locale import later, listed, tr
from metricslib.metrics.helpers import (
    Classes,
    count_table,
    declared_scale,
    encode_pair,
    grade_weights,
    label_pair,
    recode,
)
from metricslib.numerals import brief_count, rate
from metricslib.plots import style
from metricslib.plots.confusion import matrix_axes
from metricslib.plots.inputs import as_named, as_two_names
from metricslib.plots.layout import either
from metricslib.plots.picture import Picture, responsive
from metricslib.plots.text import shortened

MOST_GRADES = 12
MOST_WITH_NUMBERS = 6
MOST_TABLES = 3
RATERS = later("truth", "a grader"), later("predicted", "a grader")


def graded(
    y: ArrayLike, y_pred: ArrayLike, labels: ArrayLike | None
) -> tuple[Classes, np.ndarray, np.ndarray]:
    """The whole scale, with any grade that never occurs, and each row's two places on it."""
    names = "y", "y_pred"
    declared = declared_scale(y, y_pred) if labels is None else labels
    found, true, pred = encode_pair(*label_pair(y, y_pred, names), declared, names)
    span = grade_weights([found[0], found[-1]], None, "linear")[0, 1] if declared is None else 0
    if not 2 <= (size := max(int(span) + 1, len(found))) <= MOST_GRADES:
        raise ValueError(
            f"the scale has {size:,} grade{'s' * (size > 1)}, but the picture needs 2 to "
            f"{MOST_GRADES}; pass grades, and their whole scale in order as labels"
        )
    scale = list(range(int(found[0]), int(found[-1]) + 1)) if declared is None else found
    return scale, recode(found, true, scale, "y"), recode(found, pred, scale, "y_pred")


def step_weights(grades: int, kind: str) -> np.ndarray:
    """The "quadratic", "linear" or "equal" weights of a scale with even steps.

    >>> step_weights(3, "quadratic")[0].tolist(), step_weights(3, "equal")[0].tolist()
    ([0.0, 1.0, 4.0], [0.0, 1.0, 1.0])
    """
    return 1 - np.eye(grades) if kind == "equal" else grade_weights(list(range(grades)), None, kind)


def of_table(metric: Callable[..., Any], table: np.ndarray) -> float:
    """A metric of the rows that a table counts: each cell is one row, weighted by its count."""
    true, pred = np.indices(table.shape).reshape(2, -1)
    with warnings.catch_warnings(action="ignore"):  # The figure itself writes "undefined".
        return float(metric(true, pred, sample_weight=table.ravel()))


class GradeTable:
    """A table with one colour for its diagonal, and another that `show` deepens on mistakes."""

    def __init__(
        self,
        ax: Axes,
        scale: Classes,
        size: float = style.NORMAL,
        colours: tuple[str, str] = (style.BLUE, style.AMBER),
    ) -> None:
        k, (self._right, self._wrong) = len(scale), colours
        matrix_axes(ax, scale)
        edges = np.arange(k + 1) - 0.5
        self._mesh = ax.pcolormesh(edges, edges, np.ones((k, k, 3)), ec=style.PAPER, lw=2)
        self._cells = list(np.ndindex(k, k)) if k <= MOST_WITH_NUMBERS else []
        size = size if k < 5 else min(size, style.SMALL + 2 * (size > style.NORMAL))
        self._texts = [ax.text(x, y, "", size=size, **style.CENTRED) for y, x in self._cells]
        self.moving = [self._mesh, self._texts]

    def show(self, values: np.ndarray, heat: np.ndarray, *, zeros: bool = False) -> None:
        """Write `values` if there is room, and shade each mistake by its `heat`, from 0 to 1."""
        strength = (0.1 + 0.6 * np.sqrt(heat.clip(0, 1)))[..., None]
        fills = 1 - strength * np.subtract(1, to_rgb(self._wrong))
        fills[values == 0] = to_rgb(style.WASH)
        fills[np.diag_indices(len(values))] = to_rgb(style.tint(self._right, 0.22))
        self._mesh.set_array(fills)
        self._mesh.stale = True  # `set_array` does not say that the mesh needs drawing again.
        for cell, text in zip(self._cells, self._texts, strict=True):
            written = brief_count(float(values[cell])) if zeros or values[cell] else ""
            if written != text.get_text():
                text.set_text(written)


@responsive
def plot_grades(
    ratings: Mapping[str, tuple[ArrayLike, ArrayLike]],
    *,
    labels: ArrayLike | None = None,
    raters: tuple[str, str] = RATERS,
    kappas: bool = True,
) -> Picture:
    """A table for each named pair of gradings, with its accuracy and, if wanted, its kappas."""
    ratings = as_named(ratings, MOST_TABLES, name="ratings")
    raters = as_two_names(raters, 24, "raters")
    figure = style.new_figure(either(4.3, 4.1 * len(ratings)))
    told = []
    panels = figure.subfigures(*either((1, len(ratings)), (len(ratings), 1)), squeeze=False).flat
    for panel, (name, (y, y_pred)) in zip(panels, ratings.items(), strict=True):
        scale, true, pred = graded(y, y_pred, labels)
        table, weights = count_table(true, pred, len(scale)), step_weights(len(scale), "quadratic")
        scores = [tr("accuracy {value}", value=rate(of_table(ml.accuracy_score, table)))]
        if kappas:
            scores += [tr("kappa {value}", value=rate(of_table(ml.cohen_kappa_score, table)))]
            scores += [f"QWK {rate(of_table(ml.quadratic_weighted_kappa, table))}"]
        ax = panel.subplots()
        size = style.NORMAL + 3 * (len(ratings) < MOST_TABLES)
        GradeTable(ax, scale, size).show(table, weights / weights.max())
        ax.set_title(shortened(name, either(54 // len(ratings), 28)))
        ax.set(ylabel=raters[0], xlabel=raters[1])
        between = " · " if either(len(ratings), 1) < MOST_TABLES else "\n"
        panel.supxlabel(between.join(scores), size=style.NORMAL, weight="bold")
        told.append(tr("{name} ({scores})", name=name, scores=listed(scores)))
    description = tr(
        "Tables of {rows} against {columns}. {tables}.",
        rows=raters[0],
        columns=raters[1],
        tables="; ".join(told),
    )
    return Picture(figure, description)
