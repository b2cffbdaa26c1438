"""Metrics of predicted labels: the confusion matrix and the fractions read from it."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._averages import count, count_each_class
from ._counts import count_table
from ._inputs import Array, as_floats, as_setting, as_switch, check_choice
from ._labels import encode_pair, label_rows, matches
from ._warnings import plain, ratio, settle
from ._weights import mean, total


def confusion_matrix(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    normalize: str | None = None,
    sample_weight: ArrayLike | None = None,
    zero_division: Any = "warn",
) -> Array:
    """Count each true class (rows) against each predicted class: [[TN, FP], [FN, TP]].

    `normalize` divides by the "true" rows, the "pred" columns or "all"; an empty one is undefined.

    >>> confusion_matrix([0, 0, 0, 1], [0, 1, 1, 1]).tolist()
    [[1, 2], [0, 1]]
    """
    check_choice(normalize, "normalize", ("true", "pred", "all", None))
    true, pred, weights = label_rows(y_true, y_pred, sample_weight)
    classes, true, pred = encode_pair(true, pred, labels)
    if labels is None and classes in ([0], [1]):
        classes, true, pred = [0, 1], true + int(classes[0]), pred + int(classes[0])
    table = count_table(true, pred, len(classes), weights)
    if normalize is None:
        return table
    totals = table.sum({"true": 1, "pred": 0, "all": None}[normalize], keepdims=True)
    cause = f"a class never occurs in y_{normalize}"
    return settle(ratio(table, totals), zero_division, "Part of the matrix", cause)


def accuracy_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    normalize: bool = True,
    sample_weight: ArrayLike | None = None,
) -> float:
    """The share of rows predicted wholly rightly, or their number if `normalize` is False.

    >>> accuracy_score([0, 0, 1, 1], [0, 1, 1, 1])
    0.75
    """
    y, y_hat, weights = label_rows(y_true, y_pred, sample_weight)
    right = matches(y, y_hat)
    return mean(right, weights) if as_switch(normalize, "normalize") else total(right, weights)


def precision_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    pos_label: Any = None,
    average: str | None = "binary",
    sample_weight: ArrayLike | None = None,
    zero_division: Any = "warn",
) -> Any:
    """TP / (TP + FP): how many positive predictions are right. Undefined if there are none.

    >>> precision_score([0, 0, 0, 1], [1, 1, 1, 1])
    0.25
    """
    counts = count(y_true, y_pred, labels, pos_label, average, sample_weight, zero_division)
    tp, fp = counts.tp, counts.fp
    return counts.averaged(tp, over=tp + fp, name="Precision", lacking="positive predictions")


def recall_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    pos_label: Any = None,
    average: str | None = "binary",
    sample_weight: ArrayLike | None = None,
    zero_division: Any = "warn",
) -> Any:
    """TP / (TP + FN): how many positives are found. Undefined if there are none.

    >>> recall_score([0, 0, 1, 1], [0, 0, 0, 1])
    0.5
    """
    counts = count(y_true, y_pred, labels, pos_label, average, sample_weight, zero_division)
    tp, fn = counts.tp, counts.fn
    return counts.averaged(tp, over=tp + fn, name="Recall", lacking="positives in y_true")


def specificity_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    pos_label: Any = None,
    average: str | None = "binary",
    sample_weight: ArrayLike | None = None,
    zero_division: Any = "warn",
) -> Any:
    """TN / (TN + FP): how many negatives are left alone. Undefined if there are none.

    >>> specificity_score([0, 0, 0, 0, 1], [0, 0, 0, 1, 1])
    0.75
    """
    counts = count(y_true, y_pred, labels, pos_label, average, sample_weight, zero_division)
    tn, fp = counts.tn, counts.fp
    return counts.averaged(tn, over=tn + fp, name="Specificity", lacking="negatives in y_true")


def f1_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    pos_label: Any = None,
    average: str | None = "binary",
    sample_weight: ArrayLike | None = None,
    zero_division: Any = "warn",
) -> Any:
    """2TP / (2TP + FP + FN), the harmonic mean of precision and recall. Undefined if all are TN.

    >>> f1_score([0, 0, 0, 1], [1, 1, 1, 1])
    0.4
    """
    counts = count(y_true, y_pred, labels, pos_label, average, sample_weight, zero_division)
    tp, fp, fn = counts.tp, counts.fp, counts.fn
    lacking = "positives in y_true or y_pred"
    return counts.averaged(2 * tp, over=2 * tp + fp + fn, name="The F-score", lacking=lacking)


def fbeta_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    beta: float,
    labels: ArrayLike | None = None,
    pos_label: Any = None,
    average: str | None = "binary",
    sample_weight: ArrayLike | None = None,
    zero_division: Any = "warn",
) -> Any:
    """F1 with a miss weighing β² false alarms. β = 0 is precision. Undefined if all are TN.

    >>> fbeta_score([0, 0, 0, 1], [1, 1, 1, 1], beta=2)
    0.625
    """
    b2 = as_setting(beta, "beta", 0, 1e100) ** 2
    counts = count(y_true, y_pred, labels, pos_label, average, sample_weight, zero_division)
    tp, fp, fn = counts.tp, counts.fp, counts.fn
    lacking = "positive predictions and, unless β is 0, no positives in y_true"
    return counts.averaged(
        (1 + b2) * tp, over=(1 + b2) * tp + fp + b2 * fn, name="The F-score", lacking=lacking
    )


def balanced_accuracy_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    adjusted: bool = False,
    sample_weight: ArrayLike | None = None,
    zero_division: Any = "warn",
) -> float:
    """The mean recall of y_true's classes; `adjusted` moves chance to 0. Undefined for one class.

    >>> balanced_accuracy_score([0, 1, 1, 1], [1, 1, 1, 1])
    0.5
    """
    tp, _, fn, _ = count_each_class(y_true, y_pred, sample_weight)
    recalls = ratio(tp, tp + fn)
    k = (tp + fn > 0).sum(-1)  # The classes that occur
    score = np.where(k > 1, np.nansum(recalls, -1) / k, np.nan)
    if as_switch(adjusted, "adjusted"):
        score = ratio(score - 1 / k, 1 - 1 / k)
    return settle(score, zero_division, "Balanced accuracy", "y_true has only one class")


def matthews_corrcoef(
    y_true: ArrayLike, y_pred: ArrayLike, *, sample_weight: ArrayLike | None = None
) -> float:
    """The correlation of truth and prediction, from −1 to 1. By custom 0 if either is constant.

    >>> matthews_corrcoef([0, 0, 1, 1], [1, 1, 0, 0])
    -1.0
    """
    tp, fp, fn, tn = count_each_class(y_true, y_pred, sample_weight)
    covariance = (tp * tn - fp * fn).sum(-1)  # Each sum is over the classes
    true_variance = ((tp + fn) * (tn + fp)).sum(-1)
    pred_variance = ((tp + fp) * (tn + fn)).sum(-1)
    spread = np.sqrt(true_variance * pred_variance)
    return plain(np.where(spread > 0, ratio(covariance, spread), 0))


def harmonic_mean(values: ArrayLike) -> float:
    """n / Σ(1/x), the mean of rates that share a numerator. It is 0 if any value is.

    >>> round(harmonic_mean([2, 5]), 2)
    2.86
    """
    x = as_floats(values, "values")
    if (least := x.min()) < 0:
        raise ValueError(f"values holds {least:g}; a harmonic mean needs values of 0 or more")
    return float(least * (len(x) / (least / x).sum())) if least else 0.0  # 1/x could overflow.
