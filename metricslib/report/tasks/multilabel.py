"""Any number of tags in each row. They are held sparsely, so memory follows the tags used."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from metricslib.locale import refusal, tr, trc
from metricslib.metrics.helpers import (
    Array,
    Counts,
    Sample,
    as_labels,
    as_probabilities,
    as_setting,
    count_tags,
)
from metricslib.numerals import exact, rate

from ..assessment import Assessment, Finding, Measured, Way
from ..classes import Classes, check_count, refuse_gaps, refuse_lookalikes
from ..inputs import Column, Inputs
from ..options import OptionNeeded, Options
from ..wording import in_rows, names, quoted
from .shared import bundle_for, check_width, each, rare, unmatched, unused_threshold

_MICRO = "f1_micro", "precision_micro", "recall_micro"


def assess(inputs: Inputs, options: Options, sample: Sample) -> Assessment:
    read = _from_matrices if inputs.truth.is_matrix else _from_cells
    tags, (y, *predicted), holds = read(inputs, options)
    bundle_for(len(tags), sample)
    weights = np.ones(y.shape[0]) if inputs.weights is None else inputs.weights
    counts: dict[str, Counts] = {}
    found = Assessment(
        _baseline(y, weights @ y, tags, sample), lambda f: f.f1_by_class(counts, tags), classes=tags
    )
    for model, marks, kind in zip(each(inputs), predicted, holds[1:], strict=True):
        counts[model.name] = count_tags(y, marks, inputs.weights)
        how = _ways(y, marks, sample.weights)
        found.models.append(own := Measured(model.name, kind, how, sample))
        if kind == holds[0]:
            found.findings += unused_threshold(model, options)
        found.findings += _averages(own, counts[model.name])
        found.findings += unmatched(model.name, counts[model.name], tags)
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
        guess = tr(
            "{guess} (for micro scores {tags}, the best for micro F1)",
            guess=guess,
            tags=names(tags[i] for i in best),
        )
    always = csr_array(np.isin(sizes - 1, usual)[None, :])[np.zeros(n, np.int32)]
    how = _ways(y, always, sample.weights, np.isin(sizes - 1, best))
    return Measured("baseline", guess, how, sample)


def _from_cells(inputs: Inputs, options: Options) -> tuple[list[Any], list[csr_array], list[str]]:
    seen = [_tags_of(column, options) for column in inputs.columns]
    tags = Classes((found for found, _ in seen), options.labels)
    check_count(len(tags), inputs.models[-1].name)
    if not len(tags):
        raise refusal("No row has a tag, in the truth or in the predictions.")
    matrices = []
    for column, (found, marks) in zip(inputs.columns, seen, strict=True):
        refuse_gaps(column, found, options.labels or seen[0][0])
        places = np.array([tags.find(tag) for tag in found], np.int32)[marks.indices]
        if (places < 0).any():
            entry = int(np.argmax(places < 0))
            where = column.where(int(np.searchsorted(marks.indptr, entry, "right")) - 1)
            raise refusal(
                "In {where}, {column} has the tag {tag}, which is not among the labels.",
                where=where,
                column=column,
                tag=quoted(found[marks.indices[entry]]),
            )
        matrix = csr_array((marks.data, places, marks.indptr), (marks.shape[0], len(tags)))
        matrix.sum_duplicates()
        matrices.append(matrix)
    return tags.labels, matrices, [trc("holds", "tags")] * len(matrices)


def _tags_of(column: Column, options: Options) -> tuple[list[Any], csr_array]:
    """The tags of one column as it spells them, and which rows have each."""
    rows = column.values
    if column.is_matrix and (not column.is_whole or np.isin(rows, (0, 1)).all()):
        raise refusal("{column} is a matrix, so the truth must be one too.", column=column)
    ends = np.append(0, np.fromiter(map(len, rows), np.int32, len(rows)).cumsum())
    entries, distinct = pd.factorize(np.fromiter(chain.from_iterable(rows), object, ends[-1]))
    check_count(len(found := distinct.tolist()), column.name)
    if options.labels is None:
        refuse_lookalikes(column, found)
        if odd := [tag for tag in found if re.match(r"0\.\d", str(tag))]:
            cause = tr(
                "{column} has {tag}, which does not look like a tag. Correct it, or list the "
                "tags if it is one.",
                column=column,
                tag=quoted(odd[0]),
            )
            raise OptionNeeded(cause, "labels")
    shape = len(rows), max(len(found), 1)
    return found, csr_array((np.ones(len(entries), bool), entries.astype(np.int32), ends), shape)


def _from_matrices(
    inputs: Inputs, options: Options
) -> tuple[list[Any], list[csr_array], list[str]]:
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
    matrices, holds = [csr_array(truth.values.astype(bool))], [trc("holds", "tags")]
    for model in inputs.models:
        if model.values.shape != truth.values.shape:
            raise refusal(
                "{model} must be a matrix of {columns} columns, as the truth is.",
                model=model,
                columns=k,
            )
        values = _in_order(model, truth.headings or tags)
        if model.is_whole:
            matrices.append(csr_array(as_labels(values, quoted(model.name))))
            holds.append(trc("holds", "tags"))
        else:
            p = as_probabilities(values.ravel(), quoted(model.name)).reshape(values.shape)
            threshold = 0.5 if (given := options.threshold_of(model.name)) is None else given
            threshold = as_setting(threshold, "The threshold", 0, 1)  # English
            matrices.append(csr_array(p >= threshold))
            holds.append(
                tr("probabilities, each a tag from {threshold}", threshold=exact(threshold))
            )
    return tags, matrices, holds


def _in_order(model: Column, tags: list[Any]) -> Array:
    """Columns go by their names if those are the tags, and otherwise by position."""
    headings = model.headings or tags
    if set(headings) == set(tags) and headings != tags:
        return model.values[:, [headings.index(tag) for tag in tags]]
    if any(a != b and a in tags for a, b in zip(headings, tags, strict=True)):
        raise refusal(
            "The columns of {model}, {headings}, do not match the tags, {tags}. Give them the "
            "same names.",
            model=model,
            headings=names(headings),
            tags=names(tags),
        )
    return model.values


def _f1(tp: Any, actual: Any, said: Any) -> Any:
    return 2 * tp / (actual + said)


def _ways(y: csr_array, marks: csr_array, weights: Any, always: Any = None) -> dict[str, Way]:
    """For the micro scores, every row is given the tags in `always`, which are too many to list."""
    whole = count_tags(y, marks, weights)

    def of_tags(true: csr_array, said: csr_array, key: str, sample_weight: Any = None) -> Any:
        is_whole = true is y and sample_weight is weights  # Counted already.
        tp, fp, fn, tn = whole if is_whole else count_tags(true, said, sample_weight)
        if key == "f1_macro":
            return np.nanmean(_f1(tp, tp + fn, tp + fp), axis=-1)
        if always is not None:
            tp, fp, fn = (tp + fn) * always, (fp + tn) * always, (tp + fn) * ~always
        tp, fp, fn = (count.sum(-1) for count in (tp, fp, fn))
        micro = _f1(tp, tp + fn, tp + fp), tp / (tp + fp), tp / (tp + fn)
        return micro[_MICRO.index(key)]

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
    occurs = counts.support > 0
    if not (micro - macro > 0.1 and occurs.any()):
        return
    # The gap can also come from tags that the truth lacks, or from one common tag overpredicted.
    f1, support = (
        _f1(counts.tp, counts.support, counts.tp + counts.fp)[occurs],
        counts.support[occurs],
    )
    if np.average(f1, weights=support) - f1.mean() > 0.05:
        title = tr("{model} does worse on rare tags", model=quoted(model.name))
        detail = tr(
            "Its macro F1, {macro}, is well under its micro F1, {micro}, which the "
            "common tags rule. A threshold for each tag often helps.",
            macro=rate(macro, 3),
            micro=rate(micro, 3),
        )
        yield Finding(title, detail, "multilabel_f1", False)
