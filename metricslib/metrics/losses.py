"""Classification losses of labels and of raw scores. The margin is m = y·s, with y as −1 or +1."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._inputs import Array, as_array, as_pair, as_scores, as_switch, flat
from ._labels import label_rows, matches, positives, true_columns
from ._warnings import warn_if_hard_labels
from ._weights import mean, total, weighed

_NAME = "pred_decision"


def as_margins(y_true: Any, pred_decision: Any, labels: Any, pos_label: Any) -> Array:
    """Return y·s or, with a column for each class, the true class's lead over its best rival."""
    true, scores = as_pair(y_true, pred_decision, ("y_true", _NAME), coded=1)
    scores = as_scores(scores, _NAME).astype(np.float64, copy=False)
    if scores.ndim == 1:
        y = 2 * positives(true, pos_label, labels).view(np.int8) - 1
        if scores.item(0) in (0, 1) and scores.min() < scores.max():  # All 0: an untrained model.
            warn_if_hard_labels(scores, _NAME)
        return y * scores
    _, column = true_columns(true, scores, pred_decision, labels, _NAME, pos_label)
    own, rivals = (np.arange(len(true)), column), scores.copy(order="F")
    rivals[own] = -np.inf
    return scores[own] - rivals.max(axis=1)


def as_binary_margins(y_true: Any, pred_decision: Any, pos_label: Any) -> Array:
    fix = "pass one raw score per example, or use log_loss on probabilities"
    flat(as_array(pred_decision, _NAME), _NAME, fix)
    return as_margins(y_true, pred_decision, None, pos_label)


def zero_one_losses(y_true: ArrayLike, y_pred: ArrayLike) -> Array:
    """1 for each wrong row and 0 for each right one.

    >>> zero_one_losses([0, 1, 1], [0, 1, 0])
    array([0., 0., 1.])
    """
    y, y_hat, _ = label_rows(y_true, y_pred, None)
    return 1.0 - matches(y, y_hat)


def zero_one_loss(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    normalize: bool = True,
    sample_weight: ArrayLike | None = None,
) -> float:
    """The share of wrong rows, 1 − accuracy, or their number if `normalize` is False.

    >>> zero_one_loss([0, 0, 1, 1], [0, 1, 1, 1])
    0.25
    """
    y, y_hat, weights = label_rows(y_true, y_pred, sample_weight)
    wrong = ~matches(y, y_hat)
    return mean(wrong, weights) if as_switch(normalize, "normalize") else total(wrong, weights)


def hinge_losses(
    y_true: ArrayLike,
    pred_decision: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    pos_label: Any = None,
) -> Array:
    """Each example's max(0, 1 − m). With a column per class, m is the lead over the best rival.

    >>> hinge_losses([1, 1, -1], [2, 0.5, 0.5])
    array([0. , 0.5, 1.5])
    """
    m = as_margins(y_true, pred_decision, labels, pos_label)
    return np.maximum(0, 1 - m)


def hinge_loss(
    y_true: ArrayLike,
    pred_decision: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    pos_label: Any = None,
    sample_weight: ArrayLike | None = None,
) -> float:
    """The mean of `hinge_losses`: what a support vector machine minimises.

    >>> hinge_loss([1, -1], [2, 0.5])
    0.75
    """
    m = as_margins(y_true, pred_decision, labels, pos_label)
    m, weights = weighed(sample_weight, (y_true, pred_decision), m)
    return mean(np.maximum(0, 1 - m), weights)


def logistic_losses(y_true: ArrayLike, pred_decision: ArrayLike, *, pos_label: Any = None) -> Array:
    """Each example's log(1 + e^−m), for two classes.

    >>> logistic_losses([1, 1, -1], [0, 2, 2]).round(3)
    array([0.693, 0.127, 2.127])
    """
    m = as_binary_margins(y_true, pred_decision, pos_label)
    return np.log1p(np.exp(-abs(m))) - np.minimum(m, 0)  # log(1 + e^−m), which cannot overflow


def logistic_loss(
    y_true: ArrayLike,
    pred_decision: ArrayLike,
    *,
    pos_label: Any = None,
    sample_weight: ArrayLike | None = None,
) -> float:
    """The mean of `logistic_losses`, which is the log loss of sigmoid(score).

    >>> round(logistic_loss([1, -1], [2, 2]), 3)
    1.127
    """
    m = as_binary_margins(y_true, pred_decision, pos_label)
    m, weights = weighed(sample_weight, (y_true, pred_decision), m)
    return mean(np.log1p(np.exp(-abs(m))) - np.minimum(m, 0), weights)  # log(1 + e^−m)
