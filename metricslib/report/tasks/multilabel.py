"""Any number of tags in each row. They are held sparsely, so memory follows the tags used."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from metricslib.locale import joined, later, now, refusal, tr, trc
from metricslib.metrics import helpers
from metricslib.metrics.helpers import Array, Counts, Sample, count_tags
from metricslib.numerals import exact, rate

from ..assessment import Assessment, Finding, Measured, Way
from ..classes import check_count, classes_of
from ..inputs import Column, Inputs
from ..options import OptionNeeded, Options
from ..wording import in_rows, names, quoted
from .shared import check_width, each, economise, rare, unmatched, unused_threshold

_MICRO = "f1_micro", "precision_micro", "recall_micro"


def assess(inputs: Inputs, options: Options, sample: Sample) -> Assessment:
    read = _from_matrices if inputs.truth.is_matrix else _from_cells
    tags, (y, *predicted) = read(inputs, options)
    economise(len(tags), sample)
    weights = np.ones(y.shape[0]) if inputs.weights is None else inputs.weights
    counts: dict[str, Counts] = {}
    found = Assessment(
        _baseline(y, weights @ y, tags, sample), lambda f: f.f1_by_class(counts, tags), classes=tags
    )
    for model, marks in zip(each(inputs), predicted, strict=True):
        counts[model.name], holds = count_tags(y, marks, inputs.weights), trc("holds", "tags")
        if model.is_matrix and not model.is_whole:
            threshold = exact(options.threshold_of(model.name, 0.5))
            holds = tr("probabilities, each a tag from {threshold}", threshold=threshold)
        else:
            found.findings += unused_threshold(model, options)
        how = _ways(y, marks, sample.weights)
        found.models.append(own := Measured(model.name, holds, how, sample))
        found.findings += _averages(own, counts[model.name])
        found.findings += unmatched(model, counts[model.name], tags)
    found.findings += rare(y.sum(axis=0), tags)
    if empty := np.count_nonzero(y.sum(axis=1) == 0):
        title = tr("The truth has no tag in {rows}", rows=in_rows(empty))
        detail = tr(
            "Where a model rightly predicts none, the row's F1 is 0/0. Samples F1 is shown both "
            "ways; scikit-learn counts such a row as 0. Say which one you quote."
        )
        found.findings.append(Finding(title, detail, "multilabel_f1", False))
    return found


def _baseline(y: csr_array, support: Array, tags: list[Any], sample: Sample) -> Measured:
    """The tags of most rows. They are often none, so the micro scores get a harder rival."""
    n, order = y.shape[0], np.argsort(-support, kind="stable")
    sizes = np.arange(1, len(tags) + 1)
    best = order[: 1 + _f1(support[order].cumsum(), support.sum(), n * sizes).argmax()]
    usual = np.flatnonzero(2 * support > n)
    guess = names(tags[i] for i in usual) or tr("no tag")
    if len(best) != len(usual):
        named = names(tags[i] for i in best)
        guess = tr("{guess} (for micro scores, the best: {tags})", guess=guess, tags=named)
    always = csr_array(np.isin(sizes - 1, usual)[None, :])[np.zeros(n, np.int32)]
    how = _ways(y, always, sample.weights, np.isin(sizes - 1, best))
    return Measured("baseline", guess, how, sample)


def _from_cells(inputs: Inputs, options: Options) -> tuple[list[Any], list[csr_array]]:
    flat = [*map(_one_tag_a_row, inputs.columns)]
    tags = classes_of([column for column, _ in flat], options.labels)
    if not len(tags):
        raise refusal("No row has a tag, in the truth or in the predictions.")
    matrices = []
    for column, ends in flat:
        fractions = [bool(re.match(r"0\.\d", str(tag))) for tag in column.distinct]
        if any(fractions) and not tags.declared:
            why = tr("That does not look like a tag. Correct it, or list the tags if it is one.")
            found = column.first(np.array(fractions)[column.coded[0]])
            raise OptionNeeded(joined([found, why]), "labels")
        marks = np.ones(ends[-1], bool), tags.encode(column), ends
        matrices.append(csr_array(marks, (len(ends) - 1, len(tags))))
        matrices[-1].sum_duplicates()
    return tags.labels, matrices


def _one_tag_a_row(column: Column) -> tuple[Column, Array]:
    """All of a column's tags in turn, and where each of its rows ends among them."""
    rows, where = column.values, column.where
    if column.is_matrix and (not column.is_whole or np.isin(rows, (0, 1)).all()):
        raise refusal("{column} is a matrix, so the truth must be one too.", column=column)
    ends = np.fromiter(chain([0], map(len, rows)), np.int32).cumsum(dtype=np.int32)
    tags = np.fromiter(chain.from_iterable(rows), object, ends[-1])
    return Column(column.name, tags, lambda i: where(int(ends.searchsorted(i, "right")) - 1)), ends


def _from_matrices(inputs: Inputs, options: Options) -> tuple[list[Any], list[csr_array]]:
    truth, k = inputs.truth, inputs.truth.values.shape[1]
    check_count(k, truth.name)
    if not (truth.is_numbers and np.isin(truth.values, (0, 1)).all()):
        raise refusal(
            "{truth} has several numbers in a row, and not only 0 and 1. If they are tags, "
            "pass each row as a set; if quantities, report on one column at a time.",
            truth=truth,
        )
    tags = list(options.labels or truth.headings or range(k))
    if truth.headings and set(truth.headings) & set(tags):  # Labels may not rename named columns.
        tags = truth.headings
    check_width(truth, tags)
    marks = (_marks(model, truth.headings or tags, options) for model in inputs.models)
    return tags, [csr_array(truth.values.astype(bool)), *map(csr_array, marks)]


def _marks(model: Column, tags: list[Any], options: Options) -> Array:
    """Columns go by their names if those are the tags, and otherwise by position."""
    values, headings = model.values, model.headings or tags
    if set(headings) == set(tags) and headings != tags:
        values = values[:, [headings.index(tag) for tag in tags]]
    elif values.shape[1:] != (len(tags),) or any(
        a != b and a in tags for a, b in zip(headings, tags, strict=True)
    ):
        why = later("The columns of {model} do not match the tags, which are {tags}.")
        raise ValueError(now(why, model=model, tags=names(tags)))
    if model.is_whole:
        return helpers.as_labels(values, str(model))
    p = helpers.as_probabilities(values.ravel(), str(model)).reshape(values.shape)
    threshold = options.threshold_of(model.name, 0.5)
    return p >= helpers.as_setting(threshold, "The threshold", 0, 1)  # English


def _f1(tp: Any, actual: Any, said: Any) -> Any:
    return 2 * tp / (actual + said)


def _ways(y: csr_array, marks: csr_array, weights: Any, always: Any = None) -> dict[str, Way]:
    """For the micro scores, every row is given the tags in `always`, which are too many to list."""
    whole = count_tags(y, marks, weights)

    def of_tags(true: csr_array, said: csr_array, key: str, sample_weight: Any = None) -> Any:
        is_whole = true is y and sample_weight is weights  # Counted already.
        counts = whole if is_whole else count_tags(true, said, sample_weight)
        if key == "f1_macro":
            return np.nanmean(counts.f1, axis=-1)
        if always is not None:
            actual, absent = counts.support, counts.fp + counts.tn
            counts = Counts(actual * always, absent * always, actual * ~always, absent * ~always)
        return getattr(counts.pooled(), key.removesuffix("_micro"))

    tp, actual, said = (matrix.sum(axis=1) for matrix in (y.multiply(marks), y, marks))
    scores = _f1(tp, actual, said)
    empties = {"f1_samples": 0} if actual.all() else {f"f1_samples_empty_{e}": e for e in (0, 1)}
    return {
        **{key: Way(of_tags, y, marks, key=key) for key in (*_MICRO, "f1_macro")},
        **{key: Way(None, np.nan_to_num(scores, nan=empty)) for key, empty in empties.items()},
        "exact_match": Way(None, 2 * tp == actual + said),
    }


def _averages(model: Measured, counts: Counts) -> Iterator[Finding]:
    micro, macro = (model.intervals[key].estimate for key in ("f1_micro", "f1_macro"))
    # The gap can also come from tags that the truth lacks, or from one common tag overpredicted.
    f1 = counts.f1[counts.support > 0]
    by_support = f1 @ counts.support[counts.support > 0] / counts.support.sum()
    if micro - macro > 0.1 and by_support - f1.mean() > 0.05:
        title = tr("{model} does worse on rare tags", model=quoted(model.name))
        detail = tr(
            "Its macro F1, {macro}, is well under its micro F1, {micro}, which the "
            "common tags rule. A threshold for each tag often helps.",
            macro=rate(macro, 3),
            micro=rate(micro, 3),
        )
        yield Finding(title, detail, "multilabel_f1", False)
