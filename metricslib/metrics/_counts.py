"""From rows to counts: of each class against the rest, and of each pair of classes."""

from typing import Any, NamedTuple

import numpy as np

from ._inputs import Array
from ._warnings import ratio
from ._weights import Stack, Weights, count_cells, total_weight

MAX_CLASSES = 5_000


class Counts(NamedTuple):
    """Four arrays of one shape. Classes lie along the last axis, and a stack's vectors before."""

    tp: Any
    fp: Any
    fn: Any
    tn: Any

    @classmethod
    def from_three(cls, tp: Any, fp: Any, fn: Any, n: Any = None) -> "Counts":
        """Without `n`, each row has one true class."""
        actual = tp + fn
        n = actual.sum(-1, keepdims=True) if n is None else n
        tn = n - actual - fp
        return cls(tp, fp, fn, tn * (tn > 1e-14 * n))  # With weights, a 0 may be lost to rounding.

    @classmethod
    def of_marks(cls, true: Array, pred: Array, axis: int | None = None) -> "Counts":
        cells = true & pred, ~true & pred, true & ~pred, ~true & ~pred
        return cls(*(np.count_nonzero(cell, axis) for cell in cells))

    @property
    def support(self) -> Any:
        return self.tp + self.fn

    @property
    def precision(self) -> Any:
        return ratio(self.tp, self.tp + self.fp)

    @property
    def recall(self) -> Any:
        return ratio(self.tp, self.support)

    @property
    def f1(self) -> Any:
        return ratio(2 * self.tp, 2 * self.tp + self.fp + self.fn)

    def among(self, *outcomes: str) -> Any:
        return sum(getattr(self, outcome.lower()) for outcome in outcomes)

    def pooled(self) -> "Counts":
        return Counts(*(count.sum(-1) for count in self))


def count_marks(true: Array, pred: Array, weights: Weights) -> Counts:
    """Count two boolean vectors."""
    if weights is not None:
        return Counts(*count_cells(~true + ~pred * np.uint8(2), 4, weights).T)
    tp, actual, said = (int(np.count_nonzero(marks)) for marks in (true & pred, true, pred))
    return Counts(tp, said - tp, actual - tp, len(true) - actual - said + tp)


def count_tags(true: Any, pred: Any, weights: Weights = None) -> Counts:
    """Count each column of two boolean matrices, which may be SciPy's sparse arrays."""
    if isinstance(weights, Stack):
        tp, fp, fn = np.split(weights.count_once(_count_outcomes, true, pred), 3, axis=-1)
    else:
        tp, fp, fn = (
            (np.ones(true.shape[0]) if weights is None else weights) @ marks
            for marks in _outcomes(true, pred)
        )
    return Counts.from_three(tp, fp, fn, np.expand_dims(total_weight(weights, true.shape[0]), -1))


def _outcomes(true: Any, pred: Any) -> tuple[Any, ...]:
    return true * pred, pred > true, true > pred


def _count_outcomes(stack: Stack, true: Any, pred: Any) -> Array:
    places = (marks.nonzero() for marks in _outcomes(true, pred))
    return np.hstack([stack.count(tags, true.shape[1], rows) for rows, tags in places])


def count_table(true: Array, pred: Array, k: int, weights: Weights = None) -> Array:
    """Count each pair of codes from 0 to k − 1, with the truth in rows."""
    check_table_size(k)
    if k == 2 and weights is None:  # Several times as quick.
        tp, fp, fn, tn = count_marks(true.astype(bool), pred.astype(bool), None)
        return np.array([[tn, fp], [fn, tp]], np.int64)
    cells = np.multiply(true, k, dtype=np.intp)
    cells += pred
    table = count_cells(cells, k * k, weights)
    return table.reshape(*table.shape[:-1], k, k)


def check_table_size(k: int) -> None:
    if k > MAX_CLASSES:
        raise ValueError(
            f"there are {k:,} classes, and a table is limited to {MAX_CLASSES:,}; "
            "check that the arguments are class labels, not ids or measurements"
        )


def count_classes(true: Array, pred: Array, k: int, weights: Weights = None) -> Counts:
    """Count each class against the rest, in memory that is linear however many there are."""
    wrong = true != pred
    by_truth, rows = count_cells(true + wrong * k, 2 * k, weights), np.flatnonzero(wrong)
    fp = count_cells(pred[rows], k, weights, rows)
    return Counts.from_three(by_truth[..., :k], fp, by_truth[..., k:])
