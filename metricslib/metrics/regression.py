"""Errors of a numeric prediction, in terms of the residual r = y − ŷ."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._inputs import Array, as_count, as_floats, as_pair, as_positive, as_setting
from ._labels import NAMES
from ._warnings import fill, plain, ratio, settle
from ._weights import mean, variance, weighed


def as_numbers(y_true: Any, y_pred: Any, sample_weight: Any = None) -> tuple[Array, Array, Any]:
    """Return y and ŷ as finite floats, and the rows' weights."""
    y, y_hat, weights = weighed(sample_weight, (y_true, y_pred), *as_pair(y_true, y_pred, NAMES))
    return as_floats(y, "y_true"), as_floats(y_hat, "y_pred"), weights


def squared_error(y_true: ArrayLike, y_pred: ArrayLike) -> Array:
    """Each example's r².

    >>> squared_error([3, 5], [1, 8])
    array([4., 9.])
    """
    y, y_hat, _ = as_numbers(y_true, y_pred)
    return (y - y_hat) ** 2


def absolute_error(y_true: ArrayLike, y_pred: ArrayLike) -> Array:
    """Each example's |r|.

    >>> absolute_error([3, 5], [1, 8])
    array([2., 3.])
    """
    y, y_hat, _ = as_numbers(y_true, y_pred)
    return abs(y - y_hat)


def huber_error(y_true: ArrayLike, y_pred: ArrayLike, *, delta: float = 1.0) -> Array:
    """Each example's Huber loss: r²/2 for |r| ≤ δ, and δ(|r| − δ/2) beyond.

    >>> huber_error([0.5, 10], [0, 0], delta=1)
    array([0.125, 9.5  ])
    """
    y, y_hat, _ = as_numbers(y_true, y_pred)
    r, delta = abs(y - y_hat), as_positive(delta, "delta")
    return np.where(r <= delta, r**2 / 2, delta * (r - delta / 2))


def pinball_error(y_true: ArrayLike, y_pred: ArrayLike, *, alpha: float = 0.5) -> Array:
    """Each example's pinball loss: α per unit predicted too low, 1 − α per unit too high.

    >>> pinball_error([10, 10], [6, 14], alpha=0.75)
    array([3., 1.])
    """
    y, y_hat, _ = as_numbers(y_true, y_pred)
    r, alpha = y - y_hat, as_setting(alpha, "alpha", 0, 1)
    return np.maximum(alpha * r, (alpha - 1) * r)


def mean_squared_error(
    y_true: ArrayLike, y_pred: ArrayLike, *, sample_weight: ArrayLike | None = None
) -> float:
    """The mean of r². The constant that minimises it is the mean.

    >>> mean_squared_error([3, 5], [1, 8])
    6.5
    """
    y, y_hat, weights = as_numbers(y_true, y_pred, sample_weight)
    with np.errstate(over="ignore"):  # `mean` refuses what is too large
        return mean((y - y_hat) ** 2, weights)


def root_mean_squared_error(
    y_true: ArrayLike, y_pred: ArrayLike, *, sample_weight: ArrayLike | None = None
) -> float:
    """The square root of the mean of r², which is in the units of y.

    >>> root_mean_squared_error([1, 7], [0, 0])
    5.0
    """
    return plain(np.sqrt(mean_squared_error(y_true, y_pred, sample_weight=sample_weight)))


def mean_absolute_error(
    y_true: ArrayLike, y_pred: ArrayLike, *, sample_weight: ArrayLike | None = None
) -> float:
    """The mean of |r|. The constant that minimises it is the median.

    >>> mean_absolute_error([3, 5], [1, 8])
    2.5
    """
    y, y_hat, weights = as_numbers(y_true, y_pred, sample_weight)
    return mean(abs(y - y_hat), weights)


def huber_loss(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    delta: float = 1.0,
    sample_weight: ArrayLike | None = None,
) -> float:
    """The mean of `huber_error`: squared for small residuals, linear for outliers.

    >>> huber_loss([1, 10], [0, 0], delta=1)
    5.0
    """
    y, y_hat, weights = as_numbers(y_true, y_pred, sample_weight)
    r, delta = abs(y - y_hat), as_positive(delta, "delta")
    return mean(np.where(r <= delta, r**2 / 2, delta * (r - delta / 2)), weights)


def mean_pinball_loss(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    alpha: float = 0.5,
    sample_weight: ArrayLike | None = None,
) -> float:
    """The mean of `pinball_error`. The constant that minimises it is the α quantile.

    >>> mean_pinball_loss([10, 10], [6, 14], alpha=0.75)
    2.0
    """
    y, y_hat, weights = as_numbers(y_true, y_pred, sample_weight)
    r, alpha = y - y_hat, as_setting(alpha, "alpha", 0, 1)
    return mean(np.maximum(alpha * r, (alpha - 1) * r), weights)


def mean_absolute_percentage_error(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    sample_weight: ArrayLike | None = None,
    zero_division: Any = "warn",
) -> float:
    """The mean of |r / y|, as a fraction: 0.25 is 25%. Undefined if any y is 0.

    >>> mean_absolute_percentage_error([100, 10], [100, 15])
    0.25
    """
    y, y_hat, weights = as_numbers(y_true, y_pred, sample_weight)
    errors = abs(ratio(y - y_hat, y))
    errors[y == 0] = fill(np.nan, zero_division)
    return settle(mean(errors, weights), zero_division, "MAPE", "y_true holds a 0")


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
    y, y_hat, weights = as_numbers(y_true, y_pred, sample_weight)
    past = as_floats(y_train, "y_train")
    if len(past) <= as_count(season, "season", 1):
        raise ValueError(f"y_train has {len(past)} rows; pass more than one season of {season}")
    naive_error = mean(abs(past[season:] - past[:-season]))
    mase = mean(abs(y - y_hat), weights) / (naive_error or np.nan)
    return settle(mase, zero_division, "MASE", "y_train is constant, or repeats every season")


def r2_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    sample_weight: ArrayLike | None = None,
    zero_division: Any = "warn",
) -> float:
    """1 − MSE / variance of y: 0 for predicting the mean, less if worse. Undefined for constant y.

    >>> r2_score([1, 2, 3], [3, 2, 1])
    -3.0
    """
    y, y_hat, weights = as_numbers(y_true, y_pred, sample_weight)
    unit = np.ptp(y) or np.nan  # R² is the same in any unit, and in this one no square is lost
    r2 = 1 - ratio(mean(((y - y_hat) / unit) ** 2, weights), variance((y - y[0]) / unit, weights))
    return settle(r2, zero_division, "R²", "y_true is constant")
