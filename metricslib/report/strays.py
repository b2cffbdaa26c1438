"""Values and rows that are no examples: codes for "missing", impossible probabilities, totals."""

import re

import numpy as np

from metricslib.locale import joined, later, now, tr

from .classes import exact
from .inputs import FEW_CLASSES, Column, Inputs
from .options import OptionNeeded, Options
from .wording import names, quoted

_NINES = [99.9, 999.9, 9999.9, *(10**digits - 1 for digits in range(2, 10))]
_CODES = [-1, -9, -100, *_NINES, *(-nines for nines in _NINES)]
_SUMMARY = re.compile(
    r"(?i)(.*\btotals?|subtotals?|sum|.*summe|gesamt|somme|合計|総計|小計|計"
    r"|mean|average|avg|mittelwert|moyenne|平均)\W*"
)


def refuse_codes(inputs: Inputs, options: Options) -> None:
    """A usual code for "missing", if it is far from all else or its column's only negative."""
    declared = {exact(label) for label in [*(options.labels or ()), options.positive]}
    codes = [code for code in _CODES if exact(code) not in declared]
    columns = [c for c in inputs.columns if c.is_numbers and not (c.is_matrix and c.is_whole)]
    marks = [np.isin(column.values, codes) for column in columns]
    if not any(map(np.any, marks)) or all(map(np.all, marks)):
        return
    rests = [c.values[~marked].astype(float) for c, marked in zip(columns, marks, strict=True)]
    rest = np.concatenate(rests)
    low, high = rest.min(), rest.max()
    for column, marked, own in zip(columns, marks, rests, strict=True):
        prices = own.size and (own % 10 == 9).all()
        for code in np.unique(column.values[marked]).tolist():
            rows = column.values == code
            far = max(low - code, code - high) > max(high - low, abs(code) / 2)
            apart = (far or (own >= 0).all()) if code < 0 else far and not prices
            if apart and not (code == -1 and _is_on_the_scale(column, inputs, low)):
                why = tr("That is a usual code for a missing value, and lies apart from the rest.")
                raise _doubt(column.first(rows), why)


def _is_on_the_scale(column: Column, inputs: Inputs, lowest: float) -> bool:
    """Whether −1 stands beside 1 alone, or on a scale below 0 that another column shares."""
    if column.is_matrix or not column.is_whole:
        return False
    if set(column.distinct) == {-1, 1}:
        return True
    # The truth vouches for a model, and a model for the truth. Two systems may share one code.
    others = inputs.models if column is inputs.truth else [inputs.truth]
    rows, classes = column.values == -1, inputs.has_truth and column.values.max() <= 1
    return (classes or lowest < 0) and any(
        one.is_matrix or (one.values.min() < 0 and (classes or one.values[rows].mean() < 0.5))
        for one in others
        if one.is_numbers and one is not column
    )


def _doubt(*sentences: str) -> OptionNeeded:
    remedy = tr("Correct or delete each such row, unless it is real.")
    return OptionNeeded(joined([*sentences, remedy]), "as_is", True)


def refuse_improbable(model: Column) -> None:
    """A few values well beyond 0 and 1. Raw scores that pass those ends do so by degrees."""
    if model.is_matrix or not model.is_numbers or len(model.values) < 10:
        return
    beyond = np.abs(model.values - 0.5) - 0.5
    outside, counts = beyond > 1e-6, model.is_whole and np.sum(model.values == 2) > 1
    if 0 < outside.mean() <= 0.2 and beyond[outside].min() > 0.25 and not counts:
        why = tr("The rest of the column holds probabilities, from 0 to 1.")
        raise _doubt(model.first(outside), why)


def refuse_totals(inputs: Inputs) -> None:
    """A row of totals would be scored as one more example. It stands at an end, or is large."""
    columns, rows = inputs.columns, len(inputs.truth.values)
    table = [one.values.astype(float) for one in columns if one.is_numbers and not one.is_matrix]
    large = []
    if len(table) == len(columns) and rows > 5:
        sizes = np.abs(table[0])
        floor = max(2.5 * np.median(sizes[:1000]), 1)
        large = [row for row in np.argpartition(sizes, -3)[-3:] if sizes[row] > floor]
    for row in [*large, *range(max(rows - 3, 0), rows), 0]:
        for other in [one for one in inputs.others if not one.is_numbers][:2]:
            marked = _SUMMARY.fullmatch(word := str(other.values[row]).strip())
            if marked and (row in large or np.sum(other.values == other.values[row]) == 1):
                why = later("The mark {word} in {where} makes it look like a total or a mean.")
                raise _doubt(now(why, word=quoted(word), where=other.where(row)))
    for row in large:
        # In one column, or among few different values, some neighbours add up to it by chance.
        varied = len(table) > 1 and len(np.unique(table[0][:1000])) > FEW_CLASSES
        sums = [[np.delete(values, row).sum(keepdims=True) for values in table]]
        sums += [[v[row + 1 :][:100_000].cumsum()[2:] for v in table]] * varied
        sums += [[v[:row][::-1][:100_000].cumsum()[2:] for v in table]] * varied
        cells = [[values[row]] for values in table]
        matched = any(np.isclose(one, cells, 5e-4, 0).all(axis=0).any() for one in sums)
        if matched and np.count_nonzero(table[0]) > 5:
            why = later("In {where}, {columns} hold the sums of other rows, as totals do.")
            named = names(one.name for one in columns)
            raise _doubt(now(why, where=columns[0].where(row), columns=named))
