"""Rubin's Bayesian bootstrap, with one more row for a mistake that the test set may lack."""

from functools import partial

import numpy as np

from ._inputs import Array
from ._measure import Measure
from ._weights import count_cells

_BLOCK = 2000  # Resamples at a time, to bound the memory.


def resample(measure: Measure) -> Array:
    """The values from which the lower end is read, and those for the upper."""
    rows, count = measure.imagined.rows, measure.sample.n_resamples
    random = measure.sample.random_weights(measure.rows.copies)
    extras = _one_more(measure, -1), _one_more(measure, 1)
    amounts = -np.log((np.arange(count) + 0.5) / count)[:, None]  # Exponential, evenly spread.
    mass = count_cells(rows.unit, len(rows.copies), rows.weight)[:, None]

    def mix(block: slice, totals: Array) -> Array:
        totals = np.hstack([totals, mass])
        seen = random[block] @ totals[: random.shape[1]]
        mixed = np.vstack([seen + size * amounts[block] * totals[unit] for unit, size in extras])
        return mixed[:, :-1] * (rows.copies @ mass / mixed[:, -1:])  # The total weight stays.

    blocks = (partial(mix, slice(start, start + _BLOCK)) for start in range(0, count, _BLOCK))
    return np.hstack([measure.under(rows, block).reshape(2, -1) for block in blocks])


def _one_more(measure: Measure, side: int) -> tuple[int, float]:
    """The unit that moves the value furthest to one side, and how many times it counts."""
    sample, in_a_unit = measure.sample, measure.imagined.in_a_unit
    moves = side * np.nan_to_num(measure.probes.one_more, posinf=0, neginf=0)
    seen, sizes = len(measure.rows.copies), np.ones(len(in_a_unit))
    if sample.groups is not None:
        # A whole group may err together, until some have shown how the mistakes are spread.
        in_a_group = in_a_unit * seen / sample.units
        sizes = np.maximum(1, in_a_group / (1 + np.count_nonzero(moves[:seen] > 1e-12)))
    sizes = np.append(np.ones(seen), sizes / 2 if measure.is_graded else sizes)
    if measure.parts and sample.groups is not None:
        sizes[:seen] = 0  # A group's gap is graded, so those seen are left to the paired t.
    unit = int((moves * sizes).argmax())
    return unit, sizes[unit]
