"""Adding up rows: plainly, with a weight for each, or under a whole stack of weights at once.

A resample, a row left out and a threshold are each a vector of weights. Metrics add up only with
the functions here, so given a `Stack` as `sample_weight` they return a value for each vector.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ._inputs import Array, beside, extremes, finite, numeric

ALL = slice(None)


@dataclass(frozen=True)
class Stack:
    """Many vectors of weights. Rows are added into units, and `mix` weighs the units' totals."""

    unit: Array
    weight: Array | None
    n_units: int
    mix: Callable[[Array], Array]  # From a line of totals for each unit to one for each vector.
    counted: list[Any] = field(default_factory=list)  # Shared by the stacks of the same rows.

    def count(self, cells: Array, size: int, rows: Any = ALL) -> Array:
        """The weight that each unit has in each cell."""
        totals = count_cells(self.unit[rows] * size + cells, self.n_units * size, self.weight, rows)
        return totals.reshape(-1, size).astype(np.float64, copy=False)

    def count_once(self, count: Callable[..., Array], *data: Any) -> Array:
        """Mix the totals `count(self, *data)`, which are slow to make and the same next time."""
        for function, known, totals in self.counted:
            if function is count and all(map(_is_same, known, data)):
                return self.mix(totals)
        self.counted.append((count, data, totals := count(self, *data)))
        return self.mix(totals)


def _is_same(a: Any, b: Any) -> bool:
    return a is b or (isinstance(a, np.ndarray) and np.array_equal(a, b))


Weights = Array | Stack | None


def weighed(sample_weight: Any, sources: tuple[Any, ...], *columns: Array) -> tuple[Any, ...]:
    """Return the columns, less the rows of weight 0, and then the checked weights (or None)."""
    if sample_weight is None or isinstance(sample_weight, Stack):
        return *columns, sample_weight
    name = "sample_weight"
    weights = numeric(beside(sample_weight, name, len(columns[0]), sources), name)
    weights = weights.astype(np.float64, copy=False)
    least, most = extremes(weights)
    if not (least >= 0 and 1e-50 <= most <= 1e50):
        if finite(weights, name).min() < 0:
            raise ValueError(f"{name} is {least:g} at position {weights.argmin()}; pass 0 or more")
        if most == 0:
            raise ValueError(f"{name} is all zero; give at least one row a positive weight")
        raise ValueError(f"{name} reaches {most:g}; rescale it to between 1e-50 and 1e50")
    if least > 0:
        return *columns, weights
    kept = np.flatnonzero(weights > 0)
    return tuple(column.take(kept, axis=0) for column in (*columns, weights))


def count_cells(cells: Array, size: int, weights: Weights, rows: Any = ALL) -> Array:
    """The weight in each of `size` cells, along the last axis, given the cell of each of `rows`."""
    if isinstance(weights, Stack):
        return weights.mix(weights.count(cells, size, rows))
    if weights is None:  # NumPy's own integers have 32 bits in a browser.
        return np.bincount(cells, None, size).astype(np.int64, copy=False)
    return np.bincount(cells, weights[rows], size).astype(np.float64, copy=False)


def total(values: Array, weights: Weights) -> Any:
    """The sum of one value for each row."""
    if isinstance(weights, Stack):
        weighted = values if weights.weight is None else values * weights.weight
        return weights.mix(np.bincount(weights.unit, weighted, weights.n_units)[:, None])[:, 0]
    if weights is not None:
        return float(np.einsum("i,i", values, weights))
    return float(np.count_nonzero(values) if values.dtype == bool else np.einsum("i->", values))


def total_weight(weights: Weights, n: int) -> Any:
    if isinstance(weights, Stack):
        return weights.count_once(_mass)[:, 0]
    return n if weights is None else float(weights.sum())


def _mass(stack: Stack) -> Array:
    return count_cells(stack.unit, stack.n_units, stack.weight)[:, None]


def mean(values: Array, weights: Weights = None) -> Any:
    """The mean of one value for each row."""
    result = total(values, weights) / total_weight(weights, len(values))
    if isinstance(result, float) and math.isinf(result):
        raise ValueError("the errors are too large for float64; rescale y_true and y_pred")
    return result


def variance(values: Array, weights: Weights) -> Any:
    """The mean squared distance from the mean."""
    if isinstance(weights, Stack):  # Each vector has a mean of its own.
        values = values - values.mean()
        return mean(values**2, weights) - mean(values, weights) ** 2
    return mean((values - mean(values, weights)) ** 2, weights)
