"""Errors of a numeric prediction, in terms of the residual r = y − ŷ.

`squared_error` and its like give each example's loss; the other functions give one number.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._inputs import Array, as_array, as_count, finite, flat, numeric
from ._means import Mean, each_number, from_numbers, from_shares, from_spread
from ._warnings import settle


@each_number
def squared_error(y: Array, y_hat: Array) -> Array:
    """Each example's r².

    >>> squared_error([3, 5], [1, 8])
    array([4., 9.])
    """
    return (y - y_hat) ** 2


@each_number
def absolute_error(y: Array, y_hat: Array) -> Array:
    """Each example's |r|.

    >>> absolute_error([3, 5], [1, 8])
    array([2., 3.])
    """
    return abs(y - y_hat)


@each_number
def huber_error(y: Array, y_hat: Array, *, delta: float = 1.0) -> Array:
    """Each example's Huber loss: r²/2 for |r| ≤ δ, and δ(|r| − δ/2) beyond.

    >>> huber_error([0.5, 10], [0, 0], delta=1)
    array([0.125, 9.5  ])
    """
    size = abs(y - y_hat)
    capped = np.minimum(size, delta)
    return capped * (size - capped / 2)  # r²/2 up to δ, and δ(|r| − δ/2) beyond


@each_number
def pinball_error(y: Array, y_hat: Array, *, alpha: float = 0.5) -> Array:
    """Each example's pinball loss: α per unit predicted too low, 1 − α per unit too high.

    >>> pinball_error([10, 10], [6, 14], alpha=0.75)
    array([3., 1.])
    """
    r = y - y_hat
    return np.maximum(alpha * r, (alpha - 1) * r)


@from_numbers
def mean_squared_error(y: Array, y_hat: Array, mean: Mean) -> Any:
    """The mean of r². The constant that minimises it is the mean.

    >>> mean_squared_error([3, 5], [1, 8])
    6.5
    """
    return mean((y - y_hat) ** 2)


@from_numbers
def root_mean_squared_error(y: Array, y_hat: Array, mean: Mean) -> Any:
    """The square root of the mean of r², which is in the units of y.

    >>> root_mean_squared_error([1, 7], [0, 0])
    5.0
    """
    return np.sqrt(mean((y - y_hat) ** 2))


@from_numbers
def mean_absolute_error(y: Array, y_hat: Array, mean: Mean) -> Any:
    """The mean of |r|. The constant that minimises it is the median.

    >>> mean_absolute_error([3, 5], [1, 8])
    2.5
    """
    return mean(abs(y - y_hat))


@from_numbers
def huber_loss(y: Array, y_hat: Array, mean: Mean, *, delta: float = 1.0) -> Any:
    """The mean of `huber_error`: squared for small residuals, linear for outliers.

    >>> huber_loss([1, 10], [0, 0], delta=1)
    5.0
    """
    size = abs(y - y_hat)
    capped = np.minimum(size, delta)
    return mean(capped * (size - capped / 2))  # r²/2 up to δ, and δ(|r| − δ/2) beyond


@from_numbers
def mean_pinball_loss(y: Array, y_hat: Array, mean: Mean, *, alpha: float = 0.5) -> Any:
    """The mean of `pinball_error`. The constant that minimises it is the α quantile.

    >>> mean_pinball_loss([10, 10], [6, 14], alpha=0.75)
    2.0
    """
    r = y - y_hat
    return mean(np.maximum(alpha * r, (alpha - 1) * r))


@from_shares
def mean_absolute_percentage_error(y: Array, y_hat: Array, mean: Mean) -> Any:
    """The mean of |r / y|, as a fraction: 0.25 is 25%. Undefined if any y is 0.

    >>> mean_absolute_percentage_error([100, 10], [100, 15])
    0.25
    """
    return mean(abs((y - y_hat) / y))


def mean_absolute_scaled_error(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    y_train: ArrayLike,
    season: int = 1,
    sample_weight: ArrayLike | None = None,
    zero_division: Any = "warn",
) -> float:
    """The MAE, over that of "the same as `season` steps ago" on the training series.

    >>> mean_absolute_scaled_error([7, 9], [8, 8], y_train=[1, 3, 5, 7])
    0.5
    """
    past = finite(numeric(flat(as_array(y_train, "y_train"), "y_train"), "y_train"), "y_train")
    if len(past) <= as_count(season, "season", 1, 2**31 - 1):
        raise ValueError(f"y_train has {len(past)} rows; pass more than one season of {season}")
    error = mean_absolute_error(y_true, y_pred, sample_weight=sample_weight)
    naive_error = mean_absolute_error(past[season:], past[:-season])
    cause = "y_train is constant, or repeats exactly every season"
    return settle(error / naive_error if naive_error else np.nan, zero_division, "MASE", cause)


@from_spread
def r2_score(y: Array, y_hat: Array, y_bar: float, mean: Mean) -> Any:
    """1 − MSE / variance of y: 0 for predicting the mean, less if worse. Undefined for constant y.

    >>> r2_score([1, 2, 3], [3, 2, 1])
    -3.0
    """
    return 1 - mean((y - y_hat) ** 2) / mean((y - y_bar) ** 2)
