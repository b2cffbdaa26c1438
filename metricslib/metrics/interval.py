"""The one interval. It only ever passes weights to a metric. docs/reference.md has the method."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np

from ._calls import Caller
from ._grades import declared_scale
from ._inputs import Array, as_array, as_share
from ._jackknife import Jackknife
from ._measure import Measure
from ._resamples import resample
from ._student import student_t
from ._units import Units
from ._weights import mean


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
        labels, positive = metric.keywords.get("labels"), metric.keywords.get("pos_label")
        named = declared_scale(y, pred) if labels is None else np.asarray(labels).tolist()
        columns = [c if hasattr(c, "toarray") else as_array(c, "") for c in (y, pred)]
        return Estimate(self, [caller], columns, named or [positive] * (positive is not None))

    def mean(self, values: Array) -> "Estimate":
        """The mean of one score for each row."""
        # The scores serve as classes, but a constant other than a pass or a fail shows no scale.
        has_a_scale = values[0] in (0, 1) or (values != values[0]).any()
        return self.measure(_mean_score, values if has_a_scale else values * np.nan, values)

    def subset(self, rows: Array) -> "Sample":
        groups, weights = (None if c is None else c[rows] for c in (self.groups, self.weights))
        return Sample(len(rows), groups, weights, self.n_resamples, self.seed, self.bundles)


def _mean_score(_: Array, scores: Array, sample_weight: Any = None) -> Any:
    return mean(scores.astype(np.float64, copy=False), sample_weight)


class Estimate(Measure):
    """A metric of one model or, as `a - b`, the gap between two on the same rows and metric."""

    def __sub__(self, other: "Estimate") -> "Estimate":
        columns, named = [*self.columns, other.columns[1]], self.named or other.named
        gap = Estimate(self.sample, self.callers + other.callers, columns, named)
        gap.parts = self, other
        return gap

    @cached_property
    def jackknife(self) -> Jackknife:
        return Jackknife(self)

    @cached_property
    def resamples(self) -> Array:
        return np.empty((2, 0)) if self.is_graded_gap else resample(self)

    @np.errstate(all="ignore")
    def interval(self, confidence: float = 0.95) -> Interval:
        estimate, tail = self.estimate, (1 - as_share(confidence, "confidence")) / 2
        if not np.isfinite(estimate):
            return Interval(estimate, np.nan, np.nan)
        bias, df = self.jackknife.bias, self.jackknife.df
        reach = student_t(confidence, df) * self.jackknife.error if df else 0
        # The correction for bias is itself noisy, so it moves only the end that it points to.
        low, high = estimate - max(bias, 0) - reach, estimate - min(bias, 0) + reach
        lows, highs = (np.sort(values[np.isfinite(values)]) for values in self.resamples)
        if len(lows) and len(highs):
            shift = estimate - self.probes.whole  # An area is resampled at fewer thresholds.
            low = min(low, _quantile(lows, tail) + shift)
            high = max(high, _quantile(highs[::-1], tail) + shift)
            # A metric's range ends at −1, 0 or 1, if anywhere, and no resample can leave it.
            least, most = min(lows[0] + 1e-12, estimate), max(highs[-1] - 1e-12, estimate)
            floor = 0 if least >= 0 and not self.parts else -1 if least >= -1 else -np.inf
            low, high = max(low, floor), min(high, 1 if most <= 1 else np.inf)
        return Interval(estimate, float(low), float(high))

    @np.errstate(all="ignore")
    def deciding_rows(self) -> list[int]:
        """There are none where rows are right or wrong: one more mistake is allowed for in full."""
        return self.jackknife.deciding_rows() if self.is_graded else []


def _quantile(ordered: Array, tail: float) -> float:
    """The value before which one more resample would fall with a chance of `tail`."""
    return float(np.interp(tail * (len(ordered) + 1) - 1, np.arange(len(ordered)), ordered))
