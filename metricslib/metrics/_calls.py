"""Calling any function under a stack of weights: all at once if it can, or else one at a time."""

import inspect
import warnings
from collections.abc import Callable
from contextlib import suppress
from numbers import Real
from typing import Any

import numpy as np

from ._grades import ordered_categories
from ._inputs import Array
from ._warnings import HardLabelsWarning
from ._weights import Stack


class Caller:
    """A metric, called with arrays dressed as the caller's own truth and predictions were."""

    def __init__(
        self, metric: Callable[..., Any], y: Any, pred: Any, weights: Array | None
    ) -> None:
        self.metric, self.given, self.is_weighted = metric, (y, pred), weights is not None
        with warnings.catch_warnings(record=True, action="always") as self.said:
            self.value = self._call(y, pred, weights)
        if not _is_one_number(self.value):
            raise ValueError("the metric must return one number; choose an average, or one class")
        self.harmless = {HardLabelsWarning, *(warning.category for warning in self.said)}
        self.takes_a_stack = True

    def _call(self, y: Any, pred: Any, weights: Any) -> Any:
        y, pred = map(_dressed, (y, pred), self.given)
        return self.metric(y, pred, **({} if weights is None else {"sample_weight": weights}))

    def once(self, y: Any, pred: Any, weights: Array | None = None) -> float:
        """The value on other rows than the caller's, or nan if it has none."""
        weights = np.ones(len(y)) if weights is None and self.is_weighted else weights
        with (
            warnings.catch_warnings(record=True, action="always") as said,
            suppress(ValueError, TypeError, LookupError, ZeroDivisionError),
        ):
            value = float(self._call(y, pred, weights))
            # Where it has no value, scikit-learn gives a stand-in, and only a warning tells.
            if all(warning.category in self.harmless for warning in said):
                return value
        return np.nan

    def under(self, stack: Stack, y: Any, pred: Any) -> Array:
        """The value under each vector of weights."""
        if self.takes_a_stack:
            # Another's function may fail in any way on weights that are not an array.
            with suppress(Exception), warnings.catch_warnings(action="ignore"):
                values = self._call(y, pred, stack)
                if np.ndim(values) == 1 and not np.isnan(values).all():
                    return values
            self.takes_a_stack = False
        takes_weights = self.is_weighted or _names_weights(self.metric)
        values = []
        for vector in stack.mix(np.eye(stack.n_units)):
            weights = vector[stack.unit] * (1 if stack.weight is None else stack.weight)
            if takes_weights:
                rows = np.flatnonzero(weights)
            else:  # A weight of 2 is the row twice. What rounding takes from one, the next gets.
                times = np.diff(np.rint(weights.cumsum()), prepend=0).astype(int)
                rows = np.arange(len(weights)).repeat(times)
            values.append(self.once(y[rows], pred[rows], weights[rows] if takes_weights else None))
        return np.array(values)


def _is_one_number(value: Any) -> bool:
    is_single = not isinstance(value, tuple) and np.ndim(value) == 0
    return is_single and isinstance(np.array(value).item(), Real)


def _names_weights(function: Callable[..., Any]) -> bool:
    with suppress(ValueError):  # A function written in C may have no signature.
        return "sample_weight" in inspect.signature(function, follow_wrapped=False).parameters
    return False


def _dressed(array: Any, given: Any) -> Any:
    """Column names and ordered categories carry meaning, so pandas objects stay such."""
    if array is given or not (hasattr(given, "iloc") or hasattr(given, "categories")):
        return array
    import pandas as pd

    if scale := ordered_categories(given):
        return pd.Series(pd.Categorical(array, scale, ordered=True))
    return pd.DataFrame(array, columns=given.columns) if array.ndim == 2 else pd.Series(array)
