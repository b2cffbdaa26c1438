"""A metric of one model, or of one less another, under any weights."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ._calls import Caller
from ._imagined import Imagined, imagine, kind_of
from ._inputs import Array
from ._units import Rows, Units
from ._weights import Stack


class Probes(NamedTuple):
    """The value on all the rows and on each twice, and its move without each unit or one more."""

    whole: float
    doubled: float
    without: Array
    one_more: Array


class Measure:
    """`columns` holds the truth and each model's predictions, and `named` any classes named."""

    def __init__(
        self, sample: Units, callers: list[Caller], columns: list[Any], named: list[Any]
    ) -> None:
        self.sample, self.callers, self.columns, self.named = sample, callers, columns, named
        self.estimate = _gap([float(caller.value) for caller in callers])
        self.parts: tuple[Measure, ...] = ()  # The two models, if this is their gap.

    @cached_property
    def rows(self) -> Rows:
        return self.sample.rows(self.columns, self.named)

    @cached_property
    def kind(self) -> str:
        return kind_of(self.rows, self.callers[0].once, self.named)

    @property
    def is_graded(self) -> bool:
        return self.kind not in ("classes", "tags")

    @property
    def is_graded_gap(self) -> bool:
        return bool(self.parts) and self.is_graded

    @property
    def imagined(self) -> Imagined:
        if self.kind not in self.rows.imagined:
            self.rows.imagined[self.kind] = imagine(self.rows, self.kind, self.named)
        return self.rows.imagined[self.kind]

    @cached_property
    def probes(self) -> Probes:
        rows, seen = self.imagined.rows, len(self.rows.copies)

        def mix(totals: Array) -> Array:
            whole = rows.copies @ totals
            return np.vstack([whole, 2 * whole, whole - totals[:seen], whole + totals])

        values = self.under(rows, mix)
        moves = values[2:] - values[0]
        return Probes(values[0], values[1], moves[:seen], moves[seen:])

    def under(self, rows: Rows, mix: Callable[[Array], Array]) -> Array:
        """The value under each way in which `mix` weighs the units."""
        y, *models = rows.columns
        stack = Stack(rows.unit, rows.weight, len(rows.copies), mix, rows.counted)
        return _gap([c.under(stack, y, pred) for c, pred in zip(self.callers, models, strict=True)])


def _gap(values: list[Any]) -> Any:
    return values[0] - sum(values[1:])
