"""The jackknife: how far the value moves as each row or group is left out in turn."""

import numpy as np

from ._inputs import Array
from ._labels import encode
from ._measure import Measure
from ._units import Rows
from ._weights import Stack


class Jackknife:
    """A value's `bias`, its standard `error`, and the degrees of freedom `df` of that."""

    def __init__(self, measure: Measure) -> None:
        self.measure, self.left_out = measure, _left_out(measure)
        rows, probes = measure.rows, None if measure.is_graded else measure.probes
        n, moves = int(rows.copies.sum()), np.nan_to_num(self.left_out, posinf=0, neginf=0)
        self.bias, self.df = 0.0, 0.0 if _is_a_share(measure, moves) else n - 1.0
        self.error = np.sqrt((n - 1) / n * _scatter(moves, rows.copies))
        # A mean over rare classes is biased. A total, which doubles with the rows, only seems so.
        if self.df and probes and np.isclose(probes.doubled, probes.whole):
            self.bias = (n - 1) * (rows.copies @ moves) / n
        if not (self.df and measure.is_graded_gap):
            return
        if measure.kind != "scores":  # Two models' scores may be on different scales.
            halves = _swapped(measure) / 2
            self.error = max(self.error, np.sqrt(n / (n - 1) * _scatter(halves, rows.copies)))
            self.left_out = np.maximum(abs(self.left_out), abs(halves))
        elif rows.columns[0].ndim == 1:
            self.df = _welch(rows, moves)
        if not measure.callers[0].takes_a_stack:
            # An unknown function may jump, as a median does, and that misleads the jackknife.
            rng, count = np.random.default_rng(measure.sample.seed), measure.sample.n_resamples
            times = rng.multinomial(n, rows.copies / n, count)
            self.error = np.fmax(self.error, np.nanstd(measure.under(rows, times.dot)))

    def deciding_rows(self) -> list[int]:
        """The one or two rows, or a row of each such group, behind nine tenths of the variance."""
        copies, squares = self.measure.rows.copies, np.nan_to_num(self.left_out**2, nan=1e300)
        worst = np.argsort(-squares)[:2]
        worst = worst.repeat(np.minimum(copies[worst], 2).astype(int))[:2]
        enough = squares[worst].cumsum() > 0.9 * (copies @ squares)
        units = worst[: enough.argmax() + enough.any()]
        return [row for unit in dict.fromkeys(units) for row in _rows_of(self.measure, unit)]


def _scatter(values: Array, copies: Array) -> float:
    return float(copies @ (values - copies @ values / copies.sum()) ** 2)


def _left_out(measure: Measure) -> Array:
    if not measure.is_graded_gap:
        return measure.probes.without
    a, b = measure.parts
    if any(each.rows.are_kinds for each in (measure, a, b)):
        return _without_each(measure, measure.rows)
    return a.probes.without - b.probes.without  # They share their units, and are often at hand.


def _without_each(measure: Measure, rows: Rows) -> Array:
    values = measure.under(rows, lambda sums: rows.copies @ sums - np.vstack([0 * sums[0], sums]))
    return values[1:] - values[0]


def _is_a_share(measure: Measure, moves: Array) -> bool:
    """Whether each row counts for it, against it or not at all. Random weights are then exact."""
    if measure.parts or measure.is_graded or measure.rows.weight is not None:
        return False
    sides = moves[moves > 1e-14], moves[moves < -1e-14]
    return measure.sample.groups is None and all(np.allclose(m, m[:1], 1e-6, 0) for m in sides)


def _swapped(measure: Measure) -> Array:
    """How far a gap moves when the two models swap their predictions in each unit.

    For a mean this says the same as leaving it out. But a root or a ratio can hide an outlier from
    that, and not from this: if one row makes the gap, swapping it turns the gap round.
    """
    rows = measure.rows
    (y, a, b), unit, weight, copies = rows.columns, rows.unit, rows.weight, rows.copies

    def mix(totals: Array) -> Array:
        of_a, of_b = np.split(totals, 2)
        return np.vstack([copies @ of_a + (of_b - of_a), copies @ of_b + (of_a - of_b)])

    weights = None if weight is None else np.tile(weight, 2)
    stack = Stack(np.append(unit, unit + len(copies)), weights, 2 * len(copies), mix)
    values = measure.callers[0].under(stack, np.concatenate([y, y]), np.concatenate([a, b]))
    return np.nan_to_num(np.subtract(*np.split(values, 2)) - measure.estimate)


def _welch(rows: Rows, moves: Array) -> float:
    """Degrees of freedom, which are few if the units that hold a rare class make the variance."""
    codes = encode(rows.columns[0], "")[1]
    holds = np.bincount(rows.unit, codes == np.bincount(codes).argmin(), len(moves)) > 0
    variances, sizes = np.bincount(holds, rows.copies * moves**2), np.bincount(holds, rows.copies)
    df = variances.sum() ** 2 / (variances**2 / np.maximum(sizes - 1, 1)).sum()
    return float(np.fmin(df, sizes.sum() - 1))


def _rows_of(measure: Measure, unit: int) -> list[int]:
    """The rows of a kind, or else the row of a bundle that, with its group, counts for most."""
    rows, sample = measure.rows, measure.sample
    if rows.are_kinds:
        same = [a == b[unit] for a, b in zip(measure.columns, rows.columns, strict=True)]
        return np.flatnonzero(np.all(same, axis=0)).tolist()
    members = np.flatnonzero(sample.unit == unit)
    names = members if sample.groups is None else sample.groups[members]
    _, first, place = np.unique(names, return_index=True, return_inverse=True)
    apart = np.full(sample.n, len(first))
    apart[members] = place
    split = Rows(measure.columns, apart, sample.weights, np.ones(len(first) + 1))
    moves = _without_each(measure, split)
    return [int(members[first[abs(moves[:-1]).argmax()]])]
