"""From scores to TP and FP at every threshold."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._averages import mean_over_classes
from ._inputs import Array, as_pair, as_probabilities, as_scores, check_choice, flat
from ._labels import as_labels, positive_class, positives, true_columns
from ._warnings import fill, warn_if_hard_labels
from ._weights import ALL, Stack, Weights, mean, weighed

_NAMES = "y_true", "y_score"
_STEPS = 40


def scored_rows(
    y_true: ArrayLike, y_score: ArrayLike, pos_label: Any, *, rest: bool = False
) -> tuple[Array, Array]:
    """Return which rows are positive, and one checked score for each."""
    true, scores = as_pair(y_true, y_score, _NAMES, coded=1)
    flat(scores, "y_score", "pass the positive class's alone, as in predict_proba(X)[:, 1]")
    positive, scores = positives(true, pos_label, rest=rest), as_scores(scores, "y_score")
    warn_if_hard_labels(scores, "y_score")
    return positive, scores


def sweep(y_true: Any, y_score: Any, pos_label: Any, sample_weight: Any) -> tuple[Array, ...]:
    """`count_scores` of one class against the rest."""
    rows = scored_rows(y_true, y_score, pos_label, rest=True)
    return count_scores(*weighed(sample_weight, (y_true, y_score), *rows))


def scored_columns(
    y_true: Any,
    y_score: Any,
    average: Any,
    labels: Any,
    pos_label: Any,
    *,
    needs_probabilities: bool,
) -> tuple[Array, Array]:
    """Return marks and scores of one shape: a vector, or a column for each class."""
    check_choice(average, "average", ("macro", "weighted", "micro", "samples", None))
    true, scores = as_pair(y_true, y_score, _NAMES, coded=1)
    scores = as_scores(scores, "y_score")
    if average == "samples" and true.ndim == 1:
        raise ValueError("average='samples' needs multilabel matrices; pass 'micro' or 'macro'")
    if scores.ndim == 1:
        marks = positives(true, pos_label, labels)
    elif true.ndim == 2:
        marks = as_labels(true, "y_true")
        if marks.shape != scores.shape or labels is not None or pos_label not in (None, 1):
            raise ValueError(
                f"y_true is a multilabel matrix of shape {marks.shape}; pass a y_score of that "
                "shape, and neither labels nor pos_label"
            )
    else:
        if needs_probabilities:
            as_probabilities(scores, "y_score")
        classes, column = true_columns(true, scores, y_score, labels, "y_score")
        marks = (column == np.arange(len(classes))[:, None]).T
        if pos_label is not None or (len(classes) == 2 and average == "macro"):
            chosen = classes.index(positive_class(classes, pos_label))
            marks, scores = marks[:, chosen], scores[:, chosen]
    warn_if_hard_labels(scores, "y_score")
    return marks, scores


@np.errstate(invalid="ignore")
def averaged_area(
    area: Callable[[Array, Array], Any],
    marks: Array,
    scores: Array,
    weights: Weights,
    average: str | None,
    zero_division: Any,
) -> Any:
    """Take the `area(tp, fp)` of each of `scored_columns`, and average."""
    if marks.ndim == 1:
        return area(*_tp_and_fp(marks, scores, weights))
    if average == "micro":
        rows = ALL if weights is None else np.arange(len(marks)).repeat(marks.shape[1])
        return area(*_tp_and_fp(marks.ravel(), scores.ravel(), weights, rows))
    if average == "samples":
        areas = [area(*_tp_and_fp(*row, None)) for row in zip(marks, scores, strict=True)]
        return mean(fill(np.array(areas), zero_division), weights)
    sweeps = (_tp_and_fp(*column, weights) for column in zip(marks.T, scores.T, strict=True))
    each, support = np.array([(area(tp, fp), tp[..., -1]) for tp, fp in sweeps]).swapaxes(0, 1)
    return mean_over_classes(fill(each.T, zero_division), support.T, average)


def _tp_and_fp(positive: Array, scores: Array, weights: Weights, rows: Any = ALL) -> Any:
    if not isinstance(weights, Stack):
        return count_scores(positive, scores, None if weights is None else weights[rows])[1:]
    counts = weights.count_once(_count_between, positive, scores, rows)
    return counts.reshape(len(counts), 2, -1).cumsum(-1).swapaxes(0, 1)


def _count_between(stack: Stack, positive: Array, scores: Array, rows: Any) -> Array:
    """Each unit's positives, and then its negatives, between one threshold and the next.

    An area changes only at a positive's score, so the thresholds are at and just above those. Of
    many positives only some are taken: evenly spread, and more towards the first and the last.
    """
    found, ordered = np.sort(scores.compress(positive)), np.sort(scores)
    if (n := len(found)) > 3 * _STEPS:
        from_an_end = np.geomspace(1, n, _STEPS).astype(int)
        found = found[np.r_[from_an_end - 1, n - from_an_end, 0 : n : n // _STEPS]]
    cuts = np.union1d(found, ordered.take(ordered.searchsorted(found, "right"), mode="clip"))
    size = len(cuts) + 2
    cells = size - 1 - cuts.searchsorted(scores, "right") + size * ~positive
    return stack.count(cells, 2 * size, rows)


def count_scores(
    positive: Array, scores: Array, weights: Array | None = None
) -> tuple[Array, Array, Array]:
    """Return the distinct scores, highest first, and TP and FP when positive means ≥ each.

    The counts are one longer than the scores: they start at 0, with nothing predicted positive.
    """
    if weights is None:  # Sorting each class and merging the runs is much quicker than argsort.
        n_positive = np.count_nonzero(positive)
        scores = np.concatenate((scores.compress(positive), scores.compress(~positive)))
        scores[:n_positive].sort()
        scores[n_positive:].sort()
        order = scores.argsort(kind="stable")
        scores, added = scores.take(order)[::-1], [(order < n_positive)[::-1]]
    else:
        order = scores.argsort()
        scores, weights = scores.take(order)[::-1], weights.take(order)[::-1]
        hits = weights * positive.take(order)[::-1]
        added = [hits, weights - hits]
    del order
    totals = np.zeros((len(added), len(scores) + 1), np.int64 if weights is None else np.float64)
    for total, steps in zip(totals, added, strict=True):
        np.add.accumulate(steps, out=total[1:], dtype=total.dtype)
    new_score = np.ones(len(scores) + 1, bool)
    np.not_equal(scores[1:], scores[:-1], out=new_score[1:-1])
    predicted = new_score.nonzero()[0]
    if len(predicted) < len(new_score):  # A threshold cannot part rows that tie.
        scores, totals = scores[predicted[:-1]], totals.take(predicted, axis=1)
    return scores, totals[0], predicted - totals[0] if weights is None else totals[1]
