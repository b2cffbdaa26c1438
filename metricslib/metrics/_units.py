"""The units that luck picks: rows, whole groups, or bundles of either where there are many."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from ._inputs import Array, as_count, is_text
from ._labels import Classes, encode, recode


@dataclass
class Rows:
    """The truth and each model's predictions. A row may stand for several that are identical."""

    columns: list[Any]
    unit: Array
    weight: Array | None
    copies: Array  # How many units each unit stands for.
    squares: Array | None = None  # The sum of the squared weights behind `weight`.
    are_kinds: bool = False  # Whether each kind of row is a unit, in place of the shared ones.
    # What one metric has worked out from these rows, for the next.
    imagined: dict[str, Any] = field(default_factory=dict)
    counted: list[Any] = field(default_factory=list)


class Units:
    """How n rows were sampled: singly or in `groups`, and with what positive `weights`.

    More units than `bundles` are dealt at random into that many, which keeps every variance.
    """

    def __init__(
        self,
        n: int,
        groups: Array | None = None,
        weights: Array | None = None,
        n_resamples: int = 1000,
        seed: int | None = 0,
        bundles: int = 1000,
    ) -> None:
        self.n, self.weights, self.bundles = n, weights, bundles
        self.n_resamples = as_count(n_resamples, "n_resamples", 2, 100_000)
        self.seed = None if seed is None else as_count(seed, "seed", 0, 2**63)
        self.groups = None if groups is None else encode(groups, "groups")[1].astype(np.intp)
        self.units = n if self.groups is None else int(self.groups.max()) + 1
        if self.units == n:
            self.groups = None
        self._rows: dict[tuple[Any, ...], tuple[Any, Rows]] = {}

    @cached_property
    def unit(self) -> Array:
        """Each row's unit."""
        dealt = np.arange(self.units)
        if self.units > self.bundles:
            dealt %= self.bundles
            np.random.default_rng(self.seed).shuffle(dealt)
        return dealt if self.groups is None else dealt[self.groups]

    def random_weights(self, copies: Array) -> Array:
        """An exponential weight for each unit of each resample. Several add up to a gamma one."""
        if copies.max() == 1 and len(copies) == min(self.units, self.bundles):
            return self._exponential
        return np.random.default_rng(self.seed).gamma(copies, size=(self.n_resamples, len(copies)))

    @cached_property
    def _exponential(self) -> Array:
        shape = self.n_resamples, min(self.units, self.bundles)
        return np.random.default_rng(self.seed).standard_exponential(shape)

    def rows(self, columns: list[Any], scale: Classes) -> Rows:
        """These columns in their units, remembered for the next metric."""
        key = *map(id, columns), *scale
        if key not in self._rows:
            self._rows[key] = columns, self._merged(columns, scale)
        return self._rows[key][1]

    def _merged(self, columns: list[Any], scale: Classes) -> Rows:
        """Merging identical labels is quick, and leaves the order of the rows no say."""
        n_units, weights = min(self.units, self.bundles), self.weights
        squares, once = None if weights is None else weights**2, np.ones(n_units)
        if all(column.ndim == 1 and is_labels(column) for column in columns):
            kind = np.zeros(self.n, np.int64)
            for classes, codes in (encode(column, "") for column in columns):
                order = scale if set(classes) <= set(scale) else classes
                kind *= len(order)
                kind += recode(classes, codes, order, "")
            kind, one, copies = _distinct(kind)
            if self.groups is None and weights is None and len(one) <= self.bundles:
                kinds = [c[one] for c in columns]
                return Rows(kinds, np.arange(len(one)), None, copies, are_kinds=True)
            if len(one) * n_units < self.n:
                kind, one, _ = _distinct(self.unit * len(one) + kind)
                weights, squares = np.bincount(kind, weights), np.bincount(kind, squares)
                return Rows([c[one] for c in columns], self.unit[one], weights, once, squares)
        return Rows(columns, self.unit, weights, once, squares)


def is_labels(values: Array) -> bool:
    """Whether they are words or whole numbers. The first few often tell that they are not."""
    if is_text(values) or values.dtype.kind != "f":
        return True
    return all((part == np.rint(part)).all() for part in (values[:100], values))


def _distinct(keys: Array) -> tuple[Array, Array, Array]:
    """Each row's place among the distinct keys, a row that has each, and how many do."""
    distinct, place = encode(keys, "")
    place, one = place.astype(np.intp, copy=False), np.empty(len(distinct), np.intp)
    one[place] = np.arange(len(keys))
    return place, one, np.bincount(place)
