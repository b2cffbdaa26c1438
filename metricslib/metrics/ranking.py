"""How well scores put positives above negatives. Positive means score ≥ threshold."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._inputs import Array, check_choice
from ._sweeps import averaged_area, scored_columns, sweep
from ._warnings import fill, ratio, settle
from ._weights import weighed


def roc_curve(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: Any = None,
    drop_intermediate: bool = False,
    sample_weight: ArrayLike | None = None,
    zero_division: Any = "warn",
) -> tuple[Array, Array, Array]:
    """FPR, TPR and threshold, at infinity and at every distinct score. Undefined for one class.

    >>> roc_curve([0, 1, 1], [0.2, 0.2, 0.9])
    (array([0., 0., 1.]), array([0. , 0.5, 1. ]), array([inf, 0.9, 0.2]))
    """
    check_choice(drop_intermediate, "drop_intermediate", (False,))
    thresholds, tp, fp = sweep(y_true, y_score, pos_label, sample_weight)
    fpr = settle(ratio(fp, fp[-1]), zero_division, "FPR", "there are no negatives in y_true")
    tpr = settle(ratio(tp, tp[-1]), zero_division, "TPR", "there are no positives in y_true")
    if thresholds.dtype.kind in "iu" and max(thresholds.item(0), -thresholds.item(-1)) > 2**53:
        thresholds = thresholds.astype(object)  # Joining infinity would round them to floats.
    return fpr, tpr, np.concatenate(([np.inf], thresholds))


def precision_recall_curve(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: Any = None,
    sample_weight: ArrayLike | None = None,
    zero_division: Any = "warn",
) -> tuple[Array, Array, Array]:
    """Precision, recall and threshold, lowest first. Recall is undefined with no positives.

    As in scikit-learn, a last point with precision 1 and recall 0 has no threshold.

    >>> precision_recall_curve([0, 1], [0.2, 0.9])
    (array([0.5, 1. , 1. ]), array([1., 1., 0.]), array([0.2, 0.9]))
    """
    thresholds, tp, fp = sweep(y_true, y_score, pos_label, sample_weight)
    precision = ratio(tp, tp + fp)
    precision[0] = 1
    recall = settle(ratio(tp, tp[-1]), zero_division, "Recall", "there are no positives in y_true")
    return precision[::-1], recall[::-1], thresholds[::-1]


def roc_auc_score(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    average: str | None = "macro",
    multi_class: str = "ovr",
    labels: ArrayLike | None = None,
    pos_label: Any = None,
    sample_weight: ArrayLike | None = None,
    zero_division: Any = "warn",
) -> Any:
    """The share of positive-negative pairs in the right order, a tie counting a half.

    This is the area under the ROC curve. Undefined for one class.

    >>> roc_auc_score([0, 0, 1, 1], [0.1, 0.4, 0.4, 0.8])
    0.875
    """

    def area(tp: Array, fp: Array) -> Any:  # At every threshold, from the highest down
        widths, two_heights = fp[..., 1:] - fp[..., :-1], tp[..., 1:] + tp[..., :-1]
        return np.vecdot(widths, two_heights) / (2 * tp[..., -1] * fp[..., -1])  # The trapezoids

    check_choice(multi_class, "multi_class", ("ovr",))
    columns = scored_columns(y_true, y_score, average, labels, pos_label, needs_probabilities=True)
    marks, scores, weights = weighed(sample_weight, (y_true, y_score), *columns)
    auc = averaged_area(area, marks, scores, weights, average, zero_division)
    cause = "y_true has only one class, or a class with no positives or no negatives"
    return settle(auc, zero_division, "AUC", cause)


def gini_score(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    average: str | None = "macro",
    multi_class: str = "ovr",
    labels: ArrayLike | None = None,
    pos_label: Any = None,
    sample_weight: ArrayLike | None = None,
    zero_division: Any = "warn",
) -> Any:
    """2·AUC − 1, so that chance is 0. Options and undefined cases are `roc_auc_score`'s.

    >>> gini_score([0, 0, 1, 1], [0.1, 0.4, 0.4, 0.8])
    0.75
    """
    if zero_division != "warn":
        zero_division = (float(fill(np.nan, zero_division)) + 1) / 2  # As an AUC
    auc = roc_auc_score(
        y_true,
        y_score,
        average=average,
        multi_class=multi_class,
        labels=labels,
        pos_label=pos_label,
        sample_weight=sample_weight,
        zero_division=zero_division,
    )
    return 2 * auc - 1


def average_precision_score(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    average: str | None = "macro",
    labels: ArrayLike | None = None,
    pos_label: Any = None,
    sample_weight: ArrayLike | None = None,
    zero_division: Any = "warn",
) -> Any:
    """The mean, over the positives, of the precision at each one's score. Undefined with none.

    >>> average_precision_score([1, 0, 0, 1], [0.1, 0.2, 0.3, 0.8])
    0.75
    """

    def area(tp: Array, fp: Array) -> Any:  # At every threshold, from the highest down
        found = tp[..., 1:] - tp[..., :-1]
        precision = tp[..., 1:] / (tp[..., 1:] + fp[..., 1:] + 1e-300)  # Some pass no row
        return np.vecdot(found, precision) / tp[..., -1]

    columns = scored_columns(y_true, y_score, average, labels, pos_label, needs_probabilities=False)
    marks, scores, weights = weighed(sample_weight, (y_true, y_score), *columns)
    ap = averaged_area(area, marks, scores, weights, average, zero_division)
    return settle(ap, zero_division, "Average precision", "y_true has no positives for a class")
