"""The counts that `average` asks for, and the average of a fraction of them."""

from itertools import compress, repeat
from typing import Any, NamedTuple

import numpy as np

from ._counts import Counts, count_classes, count_marks, count_tags
from ._inputs import Array, check_choice
from ._labels import as_classes, brief, encode_pair, label_rows, positive_class, rows_of
from ._warnings import fill, has_nan, ratio, settle, warn
from ._weights import Weights, mean

_IN_A_SEARCH = (
    " A search such as GridSearchCV cannot rank nan, and picks its first candidate if all score "
    "it: give zero_division to make_scorer."
)


class Tally(NamedTuple):
    """The counts of the positive class, of all classes pooled, of each class, or of each row."""

    tp: Any
    fp: Any
    fn: Any
    tn: Any
    average: str | None
    zero_division: Any
    names: Any = ()
    weights: Weights = None
    occurs: Any = True  # Under some vectors of a stack, a class has no rows left.

    def averaged(self, part: Any, *, over: Any, name: str, lacking: str) -> Any:
        """The fraction `part / over`, which is 0/0 where there are no `lacking`."""
        value, cause = ratio(part, over), f"there are no {lacking}"
        if self.average == "binary":
            return settle(value, self.zero_division, name, cause)
        value = fill(value, self.zero_division)
        if self.average == "samples":
            value = mean(value, self.weights)
        elif self.average != "micro":
            value = mean_over_classes(value, self.tp + self.fn, self.average, self.occurs)
        if has_nan(value):
            empty = repeat(True) if self.average == "micro" else np.ravel(over == 0)
            which = [*compress(self.names, empty)]
            where = "rows" if self.average == "samples" else "classes"
            cause = f"{cause} for the {where} {brief(which)}" if which else "no positives in y_true"
        return settle(value, self.zero_division, name, cause, _IN_A_SEARCH)


def count(
    y_true: Any,
    y_pred: Any,
    labels: Any,
    pos_label: Any,
    average: str | None,
    sample_weight: Any,
    zero_division: Any,
) -> Tally:
    check_choice(average, "average", ("binary", "micro", "macro", "weighted", "samples", None))
    true, pred, weights = label_rows(y_true, y_pred, sample_weight)
    if average == "binary":
        true, pred = _positive_marks(true, pred, pos_label, labels)
        return Tally(*count_marks(true, pred, weights), average, zero_division)
    if pos_label not in (None, 1):
        warn(f"pos_label is ignored with average={average!r}; pick classes with labels instead")
    names, counts = class_counts(true, pred, labels, weights, average == "samples")
    occurs = counts.support + counts.fp > 0 if labels is None and true.ndim == 1 else True
    if average == "micro":
        counts = counts._replace(tn=counts.tn * occurs).pooled()
    return Tally(*counts, average, zero_division, names, weights, occurs)


def count_each_class(y_true: Any, y_pred: Any, sample_weight: Any) -> Counts:
    """As floats, since products of counts outgrow any integer."""
    true, pred, weights = label_rows(y_true, y_pred, sample_weight)
    classes, true, pred = encode_pair(true, pred)
    counts = count_classes(true, pred, len(classes), weights)
    return Counts(*(count.astype(np.float64, copy=False) for count in counts))


def mean_over_classes(
    values: Array, support: Array, average: str | None, occurs: Any = True
) -> Any:
    """Take the "weighted" mean, keep the values apart (None), or take their plain mean."""
    if average is None:
        return values
    share = support if average == "weighted" else np.ones(values.shape[-1]) * occurs
    return ratio(np.where(share > 0, values * share, 0).sum(-1), share.sum(-1))


def _positive_marks(true: Array, pred: Array, pos_label: Any, labels: Any) -> tuple[Array, Array]:
    """Mark the positive class in a two-class `label_pair`."""
    if true.ndim == 2:
        raise ValueError("y_true is multilabel; pass average='micro', 'macro', 'samples' or None")
    classes, true, pred = encode_pair(true, pred)
    if len(classes) > 2:
        raise ValueError(
            f"y_true and y_pred have the classes {brief(classes)}, but average='binary' needs "
            "two; pass average='micro', 'macro', 'weighted' or None"
        )
    positive = positive_class(classes, pos_label)
    if labels is not None and positive not in as_classes(labels):
        raise ValueError(f"labels leaves out the positive class {positive!r}; set pos_label")
    return rows_of(positive, classes, true), rows_of(positive, classes, pred)


def class_counts(
    true: Array, pred: Array, labels: Any, weights: Weights, by_row: bool = False
) -> tuple[Any, Counts]:
    """Return the classes of a `label_pair` that `labels` picks (or its rows), and their counts."""
    picked = None if labels is None else as_classes(labels)
    if true.ndim == 2:
        columns = range(true.shape[1])
        if picked is not None:
            if not all(label in columns for label in picked):
                raise ValueError(f"labels={brief(picked)} must be columns from 0 to {columns[-1]}")
            true, pred = (marks[:, np.array(picked, int)] for marks in (true, pred))
        if by_row:
            return range(len(true)), count_tags(true.T, pred.T)
        return picked or columns, count_tags(true, pred, weights)
    if by_row:
        raise ValueError("average='samples' needs multilabel matrices; pass 'micro' or 'macro'")
    classes, true, pred = encode_pair(true, pred)
    k = len(classes)
    if picked is None:
        return classes, count_classes(true, pred, k, weights)
    if isinstance(picked[0], str) != isinstance(classes[0], str):
        raise ValueError(f"labels={brief(picked)} and y_true mix text and numbers; convert one")
    position = {label: code for code, label in enumerate(classes)}
    places = [position.get(label, k) for label in picked]  # One more class stands for any absent.
    counts = count_classes(true, pred, k + (k in places), weights)
    return picked, Counts(*(count[..., places] for count in counts))
