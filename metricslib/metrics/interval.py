"""The one interval. It knows no metric, and only ever passes weights to one.

Each end is the further of two: random weights with one more row, and Student's t on the
jackknife. A gap in a graded metric has the second alone. docs/reference.md has the whole method.
"""

from collections.abc import Callable
from functools import cached_property, partial
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from ._calls import Caller
from ._grades import declared_scale
from ._imagined import Imagined, imagine, kind_of
from ._inputs import Array, as_array, as_share
from ._labels import encode
from ._student import student_t
from ._units import Rows, Units
from ._weights import Stack, count_cells, mean

_BLOCK = 2000  # Resamples at a time, to bound the memory.


class Interval(NamedTuple):
    """A value on the whole test set, and the range in which the true value plausibly lies."""

    estimate: float
    low: float
    high: float

    def __repr__(self) -> str:
        known = [value for value in self if np.isfinite(value)] or [0.0]
        width, size = max(known) - min(known), max(map(abs, known))
        decimals = 1 - int(np.floor(np.log10(width))) if width > 1e-12 * size else 3
        form = "z.3e" if 0 < size < 1e-6 or size >= 1e12 else f"z.{max(3, decimals)}f"
        estimate, low, high = (format(value, form) for value in self)
        return f"Interval(estimate={estimate}, low={low}, high={high})"


class Sample(Units):
    """A test set's rows, on which any number of metrics and models can be measured."""

    def measure(
        self, metric: Callable[..., Any], y: Any, pred: Any, /, **options: Any
    ) -> "Estimate":
        metric = partial(metric, **options)
        caller = Caller(metric, y, pred, self.weights)
        if (
            isinstance(caller.value, tuple)
            or np.ndim(caller.value)
            or not isinstance(np.asarray(caller.value).item(), Real)
        ):
            raise ValueError("the metric must return one number; choose an average, or one class")
        labels, positive = metric.keywords.get("labels"), metric.keywords.get("pos_label")
        named = declared_scale(y, pred) if labels is None else np.asarray(labels).tolist()
        columns = [c if hasattr(c, "toarray") else as_array(c, "") for c in (y, pred)]
        return Estimate(self, [caller], columns, named or [positive] * (positive is not None))

    def mean(self, values: Array) -> "Estimate":
        """The mean of one score for each row."""
        return self.measure(_mean_score, values, values)

    def subset(self, rows: Array) -> "Sample":
        groups, weights = (None if c is None else c[rows] for c in (self.groups, self.weights))
        return Sample(len(rows), groups, weights, self.n_resamples, self.seed, self.bundles)


def _mean_score(_: Array, scores: Array, sample_weight: Any = None) -> Any:
    return mean(scores.astype(np.float64, copy=False), sample_weight)


class Estimate:
    """A metric of one model or, as `a - b`, the gap between two on the same rows and metric."""

    def __init__(
        self, sample: Sample, callers: list[Caller], columns: list[Any], named: list[Any]
    ) -> None:
        self.sample, self.callers, self.columns, self.named = sample, callers, columns, named
        self.estimate = float(_gap([float(caller.value) for caller in callers]))
        self.parts: list[Estimate] = []

    def __sub__(self, other: "Estimate") -> "Estimate":
        columns = [*self.columns, other.columns[1]]
        gap = Estimate(
            self.sample, self.callers + other.callers, columns, self.named or other.named
        )
        gap.parts = [self, other]
        return gap

    @np.errstate(all="ignore")
    def interval(self, confidence: float = 0.95) -> Interval:
        confidence = as_share(confidence, "confidence")
        if not np.isfinite(self.estimate):
            return Interval(self.estimate, np.nan, np.nan)
        bias, error, df = self._jackknife
        reach = student_t(confidence, df) * error if df else 0
        # The correction for bias is itself noisy, so it moves only the end that it points to.
        low, high = self.estimate - max(bias, 0) - reach, self.estimate - min(bias, 0) + reach
        if self.parts and self.is_graded:
            return Interval(self.estimate, float(low), float(high))
        lows, highs = (draws[np.isfinite(draws)] for draws in self.resamples)
        if len(lows) and len(highs):
            shift, tail = self.estimate - self._probes.whole, (1 - confidence) / 2
            low = min(low, np.quantile(lows, tail, method="weibull") + shift)
            high = max(high, np.quantile(highs, 1 - tail, method="weibull") + shift)
            # A metric's range ends at −1, 0 or 1, if anywhere, and no resample can leave it.
            floors = (-1,) if self.parts else (-1, 0)
            low = max([low, *(f for f in floors if f <= min(lows.min() + 1e-12, self.estimate))])
            high = min(high, 1) if max(highs.max() - 1e-12, self.estimate) <= 1 else high
        return Interval(self.estimate, float(low), float(high))

    @property
    def undefined_resamples(self) -> int:
        return 0 if self.parts and self.is_graded else int(np.isnan(self.resamples).sum(1).min())

    @np.errstate(all="ignore")
    def deciding_rows(self) -> list[int]:
        """The one or two rows, or a row of each such group, that make nine tenths of the variance.

        None does where rows are right or wrong, since one more mistake is allowed for in full.
        """
        if not self.is_graded:
            return []
        rows = self.rows
        squares = np.nan_to_num(self.left_out**2, nan=1e300)
        if self.parts and self.kind != "scores":
            squares = np.maximum(squares, (self._swapped / 2) ** 2)
        worst = np.argsort(-squares)[:2]
        worst = worst.repeat(np.minimum(rows.copies[worst], 2).astype(int))[:2]
        enough = squares[worst].cumsum() > 0.9 * (rows.copies @ squares)
        if not enough.any():
            return []
        return [self._most_moving(unit) for unit in dict.fromkeys(worst[: enough.argmax() + 1])]

    def _most_moving(self, unit: int) -> int:
        """The row of a unit whose absence, or whose group's, moves the value most."""
        rows, groups = self.rows, self.sample.groups
        if rows.position is not None and len(rows.unit) == len(rows.copies) and groups is None:
            return int(rows.position[unit])
        members = np.flatnonzero(self.sample.unit == unit)
        _, first, place = np.unique(members if groups is None else groups[members], True, True)
        parts = np.full(self.sample.n, len(first))
        parts[members] = place
        apart = Rows(self.columns, None, parts, self.sample.weights, None, np.ones(len(first) + 1))
        return int(
            members[first[np.nan_to_num(abs(self._without_each(apart)[:-1]), nan=np.inf).argmax()]]
        )

    @cached_property
    def rows(self) -> Rows:
        return self.sample.rows(self.columns, self.named)

    @cached_property
    def kind(self) -> str:
        return kind_of(self.rows, self.callers[0].once, self.named)

    @property
    def is_graded(self) -> bool:
        return self.kind not in ("classes", "tags")

    @cached_property
    def left_out(self) -> Array:
        """How far the value moves when each unit is left out."""
        if not (self.parts and self.is_graded):
            return self._probes.without - self._probes.whole
        if all(each.rows.position is None for each in (self, *self.parts)):
            return _gap([part.left_out for part in self.parts])
        return self._without_each(self.rows)

    def _without_each(self, rows: Rows) -> Array:
        values = self._under(rows, lambda sums: rows.copies @ sums - np.vstack([0 * sums[0], sums]))
        return values[1:] - values[0]

    @cached_property
    def _jackknife(self) -> tuple[float, float, float]:
        """The bias, the standard error and its degrees of freedom."""
        copies = self.rows.copies
        n, moves = int(copies.sum()), np.nan_to_num(self.left_out, posinf=0, neginf=0)
        bias, error = 0.0, np.sqrt((n - 1) / n * _scatter(moves, copies))
        if self._is_a_share(moves):
            return 0, 0, 0
        # A mean over rare classes is biased. A total, which doubles with the rows, only seems so.
        if not self.is_graded and np.isclose(self._probes.doubled, self._probes.whole):
            bias = (n - 1) * (copies @ moves) / n
        if self.parts and self.kind in ("numbers", "grades") and n > 1:
            error = np.fmax(error, np.sqrt(n / (n - 1) * _scatter(self._swapped / 2, copies)))
        if self.parts and self.is_graded and not self.callers[0].takes_a_stack:
            # An unknown function may jump, as a median does, and that misleads the jackknife.
            random = self.sample.random_weights(copies)
            random = random * (n / random.sum(axis=1, keepdims=True))
            error = np.fmax(error, np.nanstd(self._under(self.rows, random.__matmul__)))
        if self.parts and self.kind == "scores" and self.rows.columns[0].ndim == 1:
            return bias, error, _welch(self.rows, moves)
        return bias, error, n - 1

    def _is_a_share(self, moves: Array) -> bool:
        """Whether each row counts for it, against it or not at all. Random weights are then exact."""
        if self.parts or self.is_graded or not (self.sample.groups is self.sample.weights is None):
            return False
        return all(
            np.allclose(m, m[:1], 1e-6, 0) for m in (moves[moves > 1e-14], moves[moves < -1e-14])
        )

    @cached_property
    def _swapped(self) -> Array:
        """How far the gap moves when the two models swap predictions in each unit.

        For a mean this says the same as the jackknife. But a root or a ratio can hide an outlier
        from that, and not from this: if one row makes the gap, swapping it turns the gap round.
        """
        (y, a, b), _, unit, weight, _, copies = self.rows

        def mix(totals: Array) -> Array:
            of_a, of_b = np.split(totals, 2)
            return np.vstack([copies @ of_a + (of_b - of_a), copies @ of_b + (of_a - of_b)])

        weights = None if weight is None else np.tile(weight, 2)
        stack = Stack(np.r_[unit, unit + len(copies)], weights, 2 * len(copies), mix)
        values = self.callers[0].under(stack, _joined(y, y), _joined(a, b))
        return np.nan_to_num(_gap(np.split(values, 2)) - self.estimate)

    @cached_property
    def _imagined(self) -> Imagined:
        return imagine(self.rows, self.kind, self.named)

    def _with_imagined(self) -> Rows:
        """The rows and then the imagined ones, each a unit that weighs what its class's rows do."""
        rows, (columns, like, truth) = self.rows, self._imagined
        if not len(truth):
            return rows
        weight = rows.weight
        if weight is not None and rows.squares is not None:
            typical = np.array([rows.squares[at].sum() / weight[at].sum() for at in like])
            weight = np.r_[weight, typical[truth]]
        unit = np.r_[rows.unit, len(rows.copies) + np.arange(len(truth))]
        copies = np.r_[rows.copies, np.zeros(len(truth))]
        return Rows([*map(_joined, rows.columns, columns)], None, unit, weight, None, copies)

    @cached_property
    def _probes(self) -> "_Probes":
        rows, seen = self._with_imagined(), len(self.rows.copies)

        def mix(totals: Array) -> Array:
            whole = rows.copies @ totals
            return np.vstack([whole, 2 * whole, whole - totals[:seen], whole + totals])

        whole, doubled, *_ = values = self._under(rows, mix)
        return _Probes(whole, doubled, values[2 : 2 + seen], values[2 + seen :])

    @cached_property
    def resamples(self) -> Array:
        """For each end, the values under random weights with the one more unit that moves it most."""
        rows, count = self._with_imagined(), self.sample.n_resamples
        random, extras = self.sample.random_weights(self.rows.copies), [*map(self._extra, (-1, 1))]
        amounts = -np.log((np.arange(count) + 0.5) / count)[:, None]  # Exponential, evenly spread.
        mass = count_cells(rows.unit, len(rows.copies), rows.weight)[:, None]

        def mix(block: slice, totals: Array) -> Array:
            totals = np.hstack([totals, mass])
            base = random[block] @ totals[: random.shape[1]]
            mixed = np.vstack(
                [base + size * amounts[block] * totals[unit] for unit, size in extras]
            )
            return mixed[:, :-1] * (rows.copies @ mass / mixed[:, -1:])  # The total weight stays.

        blocks = (slice(start, start + _BLOCK) for start in range(0, count, _BLOCK))
        return np.hstack([self._under(rows, partial(mix, b)).reshape(2, -1) for b in blocks])

    def _extra(self, side: int) -> tuple[int, float]:
        """The unit, seen or imagined, that moves the value furthest to one side, and how much of it."""
        rows, (_, like, truth) = self.rows, self._imagined
        moves = side * np.nan_to_num(self._probes.one_more - self._probes.whole, posinf=0, neginf=0)
        seen, sizes = len(rows.copies), np.ones(len(truth))
        if self.sample.groups is not None and like:
            # A whole group may err together, until some have shown how the mistakes are spread.
            shown = np.count_nonzero(moves[:seen] > 1e-12) + 1
            together = (
                np.array([_rows_in_a_group(rows, at) for at in like]) * seen / self.sample.units
            )
            sizes = np.maximum(1, together / shown)[truth]
        sizes = np.r_[np.ones(seen), sizes / 2 if self.is_graded else sizes]
        unit = int((moves * sizes).argmax())
        return unit, sizes[unit]

    def _under(self, rows: Rows, mix: Callable[[Array], Array]) -> Array:
        stack, (y, *models) = Stack(rows.unit, rows.weight, len(rows.copies), mix), rows.columns
        return _gap([c.under(stack, y, pred) for c, pred in zip(self.callers, models, strict=True)])


class _Probes(NamedTuple):
    """The value on all the rows, on each twice, without each unit, and with each once more."""

    whole: float
    doubled: float
    without: Array
    one_more: Array


def _gap(values: list[Any]) -> Any:
    return values[0] - sum(values[1:])


def _scatter(values: Array, copies: Array) -> float:
    return float(copies @ (values - copies @ values / copies.sum()) ** 2)


def _welch(rows: Rows, moves: Array) -> float:
    """Degrees of freedom, which are few if the few units that hold a rare class make the variance."""
    codes = encode(rows.columns[0], "")[1]
    holds = np.bincount(rows.unit, codes == np.bincount(codes).argmin(), len(moves)) > 0
    variances, sizes = np.bincount(holds, rows.copies * moves**2), np.bincount(holds, rows.copies)
    df = variances.sum() ** 2 / (variances**2 / np.maximum(sizes - 1, 1)).sum()
    return float(np.fmin(df, sizes.sum() - 1))


def _rows_in_a_group(rows: Rows, at: Array) -> float:
    """How many of these rows share the unit of a typical one."""
    in_units = count_cells(rows.unit[at], len(rows.copies), rows.weight, at).astype(float)
    return float(
        in_units @ in_units / (len(at) if rows.squares is None else rows.squares[at].sum())
    )


def _joined(first: Any, second: Any) -> Any:
    if not hasattr(first, "toarray"):
        return np.concatenate([first, second])
    from scipy import sparse

    return sparse.vstack([first, second], format="csr")
