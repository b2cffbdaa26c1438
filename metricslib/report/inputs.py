"""The truth and the models' predictions as named columns, wherever they came from."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from metricslib.locale import joined, later, now, refusal, tr
from metricslib.metrics.helpers import Array

from .options import OptionNeeded
from .wording import listing, quoted

# With more distinct numbers than this, a column is no longer presumed to hold classes.
FEW_CLASSES = 20
COLLECTION = list | tuple | set | frozenset | np.ndarray
NOT_A_NUMBER = later("That is not a finite number. Correct it or delete the row.")

Where = Callable[[int], str]  # How the user would find a row.


@dataclass(frozen=True)
class Column:
    name: str
    values: Array  # Numbers, words or tuples of tags; or a matrix with one column per class.
    where: Where
    headings: list[Any] | None = None  # The names of a matrix's columns.
    scale: list[Any] | None = None  # An ordered categorical's grades.

    def __str__(self) -> str:
        """How a message names it."""
        return quoted(self.name)

    @property
    def is_numbers(self) -> bool:
        return self.values.dtype.kind in "biuf"

    @cached_property
    def is_whole(self) -> bool:
        return self.is_numbers and bool((self.values == np.rint(self.values)).all())

    @property
    def is_matrix(self) -> bool:
        return self.values.ndim == 2

    @property
    def is_sets(self) -> bool:
        return isinstance(next(iter(self.values), None), tuple)

    @cached_property
    def coded(self) -> tuple[Array, list[Any]]:
        """Each row's place among the distinct values, and those in order of appearance."""
        codes, distinct = pd.factorize(self.values)
        return codes.astype(np.int32), distinct.tolist()

    @property
    def distinct(self) -> list[Any]:
        return self.coded[1]

    def cell(self, i: int) -> str:
        value = self.values[i]
        return f"{value:.12g}" if isinstance(value, float) else quoted(value)

    def first(self, marked: Array) -> str:
        """A sentence that points to the first marked row."""
        cells = marked.reshape(len(marked), -1).any(axis=1)
        i, count = int(cells.argmax()), np.count_nonzero(cells)
        where, cell = self.where(i), self.cell(i)
        first = tr("In {where}, {column} holds {cell}.", where=where, column=self, cell=cell)
        others = tr("It is one of {count:,} such rows.", count=count) if count > 1 else ""
        return joined([first, others])

    def fault(self, marked: Array, why: str) -> ValueError:
        return ValueError(joined([self.first(marked), why]))

    def take(self, rows: Array) -> "Column":
        where = self.where
        return replace(self, values=self.values[rows], where=lambda i: where(rows[i]))


@dataclass(frozen=True)
class Inputs:
    truth: Column  # With no truth, `has_truth` is False and this is only the first model.
    models: list[Column]
    has_truth: bool = True
    roles: dict[str, Column] = field(default_factory=dict)  # Any of group, by and weight.
    notes: list[str] = field(default_factory=list)
    others: list[Column] = field(default_factory=list)  # Not chosen, but may be ids or dates.
    runs: bool = False  # Whether the group is runs of consecutive dates, which nobody asked for.
    folds: str | None = None  # The column that shows the rows to come from cross-validation.

    @property
    def columns(self) -> list[Column]:
        return [self.truth] * self.has_truth + self.models

    @cached_property
    def weights(self) -> Array | None:
        """Scaled to a mean of 1, so that their sums read as rows."""
        weight = self.roles.get("weight")
        return None if weight is None else weight.values / weight.values.mean()

    def changed(self, change: Callable[[Column], Column]) -> "Inputs":
        columns = [*map(change, self.columns)]
        return replace(self, truth=columns[0], models=columns[self.has_truth :])

    def take(self, rows: Array) -> "Inputs":
        roles = {role: column.take(rows) for role, column in self.roles.items()}
        others = [column.take(rows) for column in self.others]
        return replace(self.changed(lambda column: column.take(rows)), roles=roles, others=others)


def missing_value(
    name: str, rows: Array, where: Where, cell: str = "", *, in_words: bool = False
) -> ValueError:
    places = listing([where(row) for row in rows[:5]])
    if len(rows) > 5:
        places = tr("{places} ({n:,} rows in all)", places=places, n=len(rows))
    gap = later("{name} has a missing value in {places}.")
    gap = later("{name} has a missing value ({cell}) in {places}.") if cell else gap
    found = now(gap, name=quoted(name), cell=quoted(cell), places=places)
    judge = tr("If people labelled only some rows, see Recipes in docs/report.md.")
    message = joined([found, tr("Fill it in or delete the row."), judge * (len(rows) > 1)])
    if cell and in_words:
        return class_or_slip(message, cell)
    hint = tr("If it means that a row has no tags, choose the multilabel task.")
    return ValueError(joined([message, hint * in_words]))


def class_or_slip(cause: str, cell: str) -> OptionNeeded:
    hint = tr("If {cell} is a class, list the classes.", cell=quoted(cell))
    return OptionNeeded(joined([cause, hint]), "labels")


def of_numbers(name: str, values: Array, where: Where) -> Column:
    column = Column(name, values, where)
    if values.dtype.kind == "f" and not np.isfinite(values).all():
        if len(absent := np.nonzero(np.isnan(values))[0]):
            raise missing_value(name, np.unique(absent), where)
        raise column.fault(np.isinf(values), now(NOT_A_NUMBER))
    return column


def of_collections(name: str, rows: list[Any], where: Where) -> Column:
    """Lists of numbers of one length are the rows of a matrix. All others become tuples of tags."""
    if odd := [i for i, row in enumerate(rows) if not isinstance(row, COLLECTION)]:
        raise missing_value(name, np.array(odd), where)
    lengths = set(map(len, rows))
    if not isinstance(rows[0], set | frozenset) and lengths != {0}:
        if len(lengths) == 1 and (matrix := np.array(rows)).dtype.kind in "biuf":
            return of_numbers(name, matrix[:, 0] if lengths == {1} else matrix, where)
        if min(lengths) > 1 and all(item in (0, 1) for row in rows for item in row):
            raise refusal(
                "{name} has rows of 0 and 1 of different length. Pad them with 0 to one column "
                "per tag, or pass each row as a set of tags.",
                name=quoted(name),
            )
    return Column(name, np.fromiter((tuple(sorted(row, key=str)) for row in rows), object), where)


def adds_up(matrix: Array, total: float = 1) -> bool:
    """Whether most rows sum to 1, give or take a saved file's rounding."""
    return bool(np.isclose(matrix[:1000].sum(axis=1) / total, 1, atol=0.02).mean() > 0.9)
