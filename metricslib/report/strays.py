"""What a column of numbers holds, judged by its bulk, and the values that do not fit."""

from collections.abc import Iterable

import numpy as np

from metricslib.locale import tr
from metricslib.metrics.helpers import Array
from metricslib.numerals import rounded

from .inputs import FEW_CLASSES, Column, Inputs
from .options import OptionNeeded, Options
from .wording import names

_BULK = 0.95
_MOST_CODES = 3  # More different odd values than this are a tail, and no codes for "missing".
_CODES = [sign * (10**digits - 1) for sign in (1, -1) for digits in range(2, 10)]


def refuse_strays(column: Column, options: Options, *, on_a_scale: bool = True) -> None:
    """A far-off 999 or, in a column that is `on_a_scale` of a few whole numbers, a value off it."""
    if options.as_is or column.is_matrix or not column.is_numbers or column.values.dtype == bool:
        return
    levels, counts = np.unique(column.values, return_counts=True)
    rest = levels[~np.isin(levels, _CODES)]
    # Counts thin out into a tail, in which a large one is at home. A scale has an end.
    thins = len(levels) > 6 and (counts[-2:] < len(column.values) / 25).all()
    odd = np.zeros(len(levels), bool)
    if len(rest) > 6:
        odd = np.abs(levels - levels.clip(rest[0], rest[-1])) > 2 * np.ptp(rest)
    if on_a_scale and len(levels) <= FEW_CLASSES + _MOST_CODES:
        off = _off_scale(levels.astype(np.float64), counts, options.task == "scores")
        odd |= off & (
            (levels < 0) | np.isin(levels, _CODES) | (options.task == "ordinal" or not thins)
        )
    if 0 < odd.sum() <= _MOST_CODES:
        _refuse(column, np.isin(column.values, levels[odd]))


def _off_scale(levels: Array, counts: Array, fractions_fit: bool) -> Array:
    rows = counts.sum()
    common = counts >= max(2, min(rows / 50, np.sort(counts)[-2:][0]))
    if common.sum() < 2 or counts[common].sum() < 0.9 * rows or (levels[common] % 1).any():
        return np.zeros(len(levels), bool)
    step = np.diff(levels[common]).min()
    runs = np.cumsum(np.diff(levels, prepend=levels[0]) > 2 * step)
    main = runs == np.bincount(runs, counts).argmax()
    low, high = levels[main][[0, -1]]
    far = np.abs(levels - levels.clip(low, high)) > 5 * max(high - low, step)
    odd = ~main | ((levels < 0) & (levels[counts > rows / 20].min(initial=0) >= 0))
    odd |= (levels % 1 != 0) & (not fractions_fit)
    return (odd & ((counts == 1) | (counts <= rows / 20))) | (far & (counts < 0.3 * rows))


def refuse_beyond(column: Column, low: float, high: float, slack: float, options: Options) -> None:
    """If the bulk lies from `low` to `high`, a value that no tail leads up to does not belong."""
    values = column.values
    if options.as_is or column.is_matrix or not column.is_numbers:
        return
    distance = np.abs(values - values.clip(low, high).astype(np.float64))
    outside = distance > 0
    steps = np.unique(distance[outside])
    few_rows = outside.sum() <= max((1 - _BULK) * len(values), len(values) >= 10)
    if few_rows or (len(steps) < _MOST_CODES and len(np.unique(values[~outside])) >= 10):
        jumps = steps[steps > slack + 5 * np.append(0, steps)[:-1]]
        if jumps.size:
            _refuse(column, distance >= jumps[0])


def _refuse(column: Column, odd: Array) -> None:
    rest = column.values[~odd].astype(np.float64)
    raise OptionNeeded(
        tr(
            "{found} That does not fit the rest of the column, which runs from {low} to {high}, "
            "and it may stand for a missing value. Correct it or delete the row, unless it is "
            "real.",
            found=column.first(odd),
            low=rounded(rest.min()),
            high=rounded(rest.max()),
        ),
        "as_is",
        True,
    )


def refuse_totals(inputs: Inputs, options: Options) -> None:
    """A row of totals, wherever it stands, would be scored as one more example."""
    columns = inputs.columns
    if options.as_is or any(one.is_matrix or not one.is_numbers for one in columns):
        return
    table = [np.asarray(one.values, np.float64) for one in columns]
    first, sizes = table[0], np.abs(table[0])
    if sizes.max() <= 1 or len(first) < 6:
        return
    # Among few different values, sums agree by chance, so only a sum of all the others counts.
    varied = len(np.unique(first[:1000])) > FEW_CLASSES
    largest = np.argpartition(sizes, -3)[-3:]
    for row in dict.fromkeys([np.abs(2 * first - first.sum()).argmin(), *largest]):
        others = [np.delete(values, row).sum(keepdims=True) for values in table]
        found = np.count_nonzero(first) > 5 and _are_sums(table, row, others)
        for run in (slice(row + 1, None), slice(row - 1, None, -1))[: 1 + bool(row)]:
            if varied and sizes[row] > 2.5 * np.median(sizes[:1000]) > 0:
                found |= _are_sums(table, row, (v[run][:100_000].cumsum()[2:] for v in table))
        if found:
            raise OptionNeeded(
                tr(
                    "In {where}, {columns} hold the sums of other rows, so it looks like a row of "
                    "totals and not an example. Delete it and any like it, unless it is real.",
                    where=columns[0].where(row),
                    columns=names(one.name for one in columns),
                ),
                "as_is",
                True,
            )


def _are_sums(table: list[Array], row: int, sums: Iterable[Array]) -> bool:
    """Whether one and the same of each column's `sums` is what the row holds, as rounded."""
    equal = [np.isclose(one, v[row], 5e-4, 0) for v, one in zip(table, sums, strict=True)]
    return bool(abs(table[0][row]) > 1 and np.all(equal, axis=0).any())
