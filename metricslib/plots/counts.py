"""The four counts that a figure shows, and the fractions that it writes beside them."""

from typing import Any, NamedTuple

import numpy as np


class Counts(NamedTuple):
    """Four numbers, or four arrays of one shape. A fraction of 0/0 is a silent nan."""

    tp: Any
    fp: Any
    fn: Any
    tn: Any = 0

    @classmethod
    def of_marks(cls, true: np.ndarray, pred: np.ndarray, axis: int | None = None) -> "Counts":
        cells = true & pred, ~true & pred, true & ~pred, ~true & ~pred
        return cls(*(np.count_nonzero(cell, axis) for cell in cells))

    def among(self, *outcomes: str) -> Any:
        return sum(getattr(self, outcome.lower()) for outcome in outcomes)

    def pooled(self) -> "Counts":
        """Summed over the last axis, which holds the labels."""
        return Counts(*(np.sum(count, axis=-1) for count in self))

    @property
    def precision(self) -> Any:
        return share(self.tp, self.tp + self.fp)

    @property
    def recall(self) -> Any:
        return share(self.tp, self.tp + self.fn)

    @property
    def f1(self) -> Any:
        return share(2 * self.tp, 2 * self.tp + self.fp + self.fn)


@np.errstate(invalid="ignore")
def share(part: Any, whole: Any) -> Any:
    return np.divide(part, whole)
