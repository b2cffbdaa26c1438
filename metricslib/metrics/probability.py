"""How good predicted probabilities are. One probability per row is the positive class's."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ._inputs import Array, as_count, as_pair, as_probabilities, as_switch, check_choice, flat
from ._labels import as_labels, positives, true_columns
from ._weights import mean, total, weighed

EPSILON = np.finfo(np.float64).eps


def as_forecasts(y_true: Any, y_proba: Any, labels: Any, pos_label: Any) -> tuple[Array, Array]:
    """Return the positive rows and a vector, or each row's true column and a matrix."""
    true, p = as_pair(y_true, y_proba, ("y_true", "y_proba"), coded=1)
    p = as_probabilities(p, "y_proba")
    if p.ndim == 1:
        return positives(true, pos_label, labels), p
    if true.ndim == 1:
        return true_columns(true, p, y_proba, labels, "y_proba", pos_label)[1], p
    one_hot = as_labels(true, "y_true")
    if one_hot.shape != p.shape or (one_hot.sum(axis=1) != 1).any():
        raise ValueError("y_true is a matrix, so it needs y_proba's shape and a single 1 per row")
    return one_hot.argmax(axis=1), p


def given_to_the_truth(y_true: Any, y_proba: Any, labels: Any, pos_label: Any) -> Array:
    """The probability of each row's true class, kept just away from 0 and 1."""
    y, p = as_forecasts(y_true, y_proba, labels, pos_label)
    p = np.abs(p - ~y) if p.ndim == 1 else p[np.arange(len(p)), y]
    return p.clip(EPSILON, 1 - EPSILON, out=p)


def log_losses(
    y_true: ArrayLike, y_proba: ArrayLike, *, labels: ArrayLike | None = None, pos_label: Any = None
) -> Array:
    """Each example's −log p, where p was given to the true class. Clipping caps it near 36.

    >>> log_losses([1, 0], [0.9, 0.9]).round(3)
    array([0.105, 2.303])
    """
    p = given_to_the_truth(y_true, y_proba, labels, pos_label)
    return -np.log(p)


def log_loss(
    y_true: ArrayLike,
    y_proba: ArrayLike,
    *,
    normalize: bool = True,
    labels: ArrayLike | None = None,
    pos_label: Any = None,
    sample_weight: ArrayLike | None = None,
) -> float:
    """Cross-entropy: the mean of `log_losses`, or their sum if `normalize` is False.

    >>> round(log_loss(["cat", "dog"], [[0.5, 0.5], [0.5, 0.5]]), 3)
    0.693
    """
    p = given_to_the_truth(y_true, y_proba, labels, pos_label)
    p, weights = weighed(sample_weight, (y_true, y_proba), p)
    add_up = mean if as_switch(normalize, "normalize") else total
    return -add_up(np.log(p), weights)


def brier_losses(
    y_true: ArrayLike,
    y_proba: ArrayLike,
    *,
    pos_label: Any = None,
    labels: ArrayLike | None = None,
    scale_by_half: bool | str = "auto",
) -> Array:
    """Each example's (y − p)² summed over the classes, and by default halved if there are two.

    >>> brier_losses([1, 0], [0.5, 0.75])
    array([0.25  , 0.5625])
    """
    check_choice(scale_by_half, "scale_by_half", ("auto", True, False))
    y, p = as_forecasts(y_true, y_proba, labels, pos_label)
    if p.ndim == 1:  # The other class's error is the same, so this is half of the sum
        return (y - p) ** 2 if scale_by_half else 2 * (y - p) ** 2
    k = p.shape[1]
    errors = np.eye(k, dtype=bool).take(y, axis=0) - p
    halved = k == 2 if scale_by_half == "auto" else scale_by_half
    return np.einsum("ij,ij->i", errors, errors) / (2 if halved else 1)


def brier_score_loss(
    y_true: ArrayLike,
    y_proba: ArrayLike,
    *,
    pos_label: Any = None,
    labels: ArrayLike | None = None,
    scale_by_half: bool | str = "auto",
    sample_weight: ArrayLike | None = None,
) -> float:
    """The mean of `brier_losses`: the mean squared error of the probabilities.

    >>> brier_score_loss([1, 0], [0.5, 0.5])
    0.25
    """
    squares = brier_losses(  # (y − p)²
        y_true, y_proba, pos_label=pos_label, labels=labels, scale_by_half=scale_by_half
    )
    return mean(*weighed(sample_weight, (y_true, y_proba), squares))


class CalibrationBins(NamedTuple):
    """For each bin that is not empty: the share of positives, the mean probability, the rows."""

    prob_true: Array
    prob_pred: Array
    counts: Array


def calibration_bins(
    y_true: ArrayLike,
    y_prob: ArrayLike,
    *,
    pos_label: Any = None,
    n_bins: int = 5,
    strategy: str = "uniform",
) -> CalibrationBins:
    """Bin probabilities by equal width ("uniform") or count ("quantile"), upper edges included.

    >>> calibration_bins([0, 0, 1, 1], [0.1, 0.7, 0.8, 0.9], n_bins=2).counts
    array([1, 3])
    """
    check_choice(strategy, "strategy", ("uniform", "quantile"))
    steps = np.arange(1, as_count(n_bins, "n_bins", 1, 1_000_000)) * (1 / n_bins)
    true, p = as_pair(y_true, y_prob, ("y_true", "y_prob"), coded=1)
    flat(p, "y_prob", "pass the positive class's alone, as in predict_proba(X)[:, 1]")
    p = as_probabilities(p, "y_prob")
    p, p_of_positives = np.sort(p), np.sort(p.compress(positives(true, pos_label)))
    inner_edges = steps if strategy == "uniform" else np.percentile(p, 100 * steps)
    edges = np.concatenate(([-1], inner_edges, [1]))
    rows_below = p.searchsorted(edges, "right")
    hits_below = p_of_positives.searchsorted(edges, "right")
    rows, hits = rows_below[1:] - rows_below[:-1], hits_below[1:] - hits_below[:-1]
    used = rows.nonzero()
    rows, total = rows[used], np.add.reduceat(p, rows_below[used])
    return CalibrationBins(hits[used] / rows, total / rows, rows)


def calibration_curve(
    y_true: ArrayLike,
    y_prob: ArrayLike,
    *,
    pos_label: Any = None,
    n_bins: int = 5,
    strategy: str = "uniform",
) -> tuple[Array, Array]:
    """The share of positives and the mean probability in each of `calibration_bins`.

    >>> calibration_curve([0, 0, 1], [0.25, 0.75, 0.75], n_bins=2)
    (array([0. , 0.5]), array([0.25, 0.75]))
    """
    bins = calibration_bins(y_true, y_prob, pos_label=pos_label, n_bins=n_bins, strategy=strategy)
    return bins.prob_true, bins.prob_pred
