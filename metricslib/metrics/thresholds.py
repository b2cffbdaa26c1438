"""Choosing the score at which to predict positive."""

import math
import warnings
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ._inputs import Array, as_setting, check_choice
from ._sweeps import count_scores, scored_rows
from ._warnings import UndefinedMetricWarning, warn
from ._weights import Stack, weighed
from .classification import f1_score, fbeta_score

Metric = Callable[..., Any]
MAX_COMPARISONS = 10**9
_OF_LABELS = {
    *("precision_score", "recall_score", "specificity_score", "f1_score", "fbeta_score"),
    *("accuracy_score", "zero_one_loss", "balanced_accuracy_score", "matthews_corrcoef"),
    *("cohen_kappa_score", "quadratic_weighted_kappa"),
}


class BestThreshold(NamedTuple):
    """Predict positive when score ≥ `threshold`; infinity means never."""

    threshold: float
    value: float


def best_threshold(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    metric: Metric | None = None,
    cost_fp: float | None = None,
    cost_fn: float | None = None,
    pos_label: Any = None,
    sample_weight: ArrayLike | None = None,
) -> BestThreshold:
    """The threshold with the best `metric` (F1 by default), or the least mean cost per example.

    Give a metric its options with `functools.partial`. Higher is better, unless its name ends in
    "loss", "error" or "cost".

    >>> best_threshold([0, 1, 0, 1], [0.1, 0.3, 0.6, 0.9])
    BestThreshold(threshold=0.3, value=0.8)
    >>> best_threshold([0, 1, 0, 1], [0.1, 0.3, 0.6, 0.9], cost_fp=5, cost_fn=1)
    BestThreshold(threshold=0.9, value=0.25)
    """
    rows = scored_rows(y_true, y_score, pos_label)
    positive, scores, weights = weighed(sample_weight, (y_true, y_score), *rows)
    distinct, tp, fp = count_scores(positive, scores, weights)
    if cost_fp is None and cost_fn is None:
        metric = f1_score if metric is None else metric
        if is_ours(metric):
            values = at_every_threshold(metric, tp, fp)
        else:
            values = by_calling(metric, positive, scores, distinct, weights)
        name = getattr(getattr(metric, "func", metric), "__name__", "")
        merit = -values if name.endswith(("loss", "error", "cost")) else values
    elif metric is None:
        cost_fp, cost_fn = as_setting(cost_fp, "cost_fp"), as_setting(cost_fn, "cost_fn")
        if cost_fp == cost_fn == 0:
            raise ValueError("cost_fp and cost_fn are both 0; give at least one error a cost")
        values = (cost_fp * fp + cost_fn * (tp[-1] - tp)) / (tp[-1] + fp[-1])
        merit = -values
    else:
        raise ValueError("metric and costs are two different aims; pass only one of them")
    if math.isnan(best := float(np.fmax.reduce(merit))):
        warn("The metric is undefined at every threshold, so both are nan.", UndefinedMetricWarning)
        return BestThreshold(np.nan, np.nan)
    as_good = merit >= best * (1 - math.copysign(1e-14, best))  # Equal but for rounding is equal.
    first = int(as_good.argmax())
    threshold = distinct.item(first - 1) if first else np.inf
    exact = float(threshold) == threshold  # An integer beyond 2**53 must stay as it is.
    return BestThreshold(float(threshold) if exact else threshold, float(values[first]))


def is_ours(metric: Metric) -> bool:
    """Whether it is one of the library's metrics, which must then be fit for the search."""
    function, options = getattr(metric, "func", metric), getattr(metric, "keywords", {})
    if not callable(function):
        raise ValueError(f"metric is {metric!r}; pass a function, such as metricslib.f1_score")
    if str(getattr(function, "__module__", "")).rpartition(".")[0] != __package__:
        return False
    if function.__name__ not in _OF_LABELS:
        raise ValueError(f"{function.__name__} does not score labels; pass f1_score or its like")
    if function is fbeta_score and "beta" not in options:
        raise ValueError("metric needs its beta; pass functools.partial(fbeta_score, beta=2)")
    if unusable := options.keys() & {"labels", "pos_label", "normalize", "sample_weight"}:
        raise ValueError(f"metric sets {min(unusable)}; drop it, or give it to best_threshold")
    averages = "binary", "micro", "macro", "weighted"
    check_choice(options.get("average", "binary"), "the metric's average", averages)
    return True


def at_every_threshold(metric: Metric, tp: Array, fp: Array) -> Array:
    """At any threshold there are four kinds of row, and their counts are a vector of weights."""
    y, y_hat = np.array([1, 0, 1, 0]), np.array([1, 1, 0, 0])
    counts = np.array([tp, fp, tp[-1] - tp, fp[-1] - fp], np.float64)
    with warnings.catch_warnings(action="ignore", category=UndefinedMetricWarning):
        return metric(y, y_hat, sample_weight=Stack(np.arange(4), None, 4, counts.T.dot))


def by_calling(
    metric: Metric, positive: Array, scores: Array, distinct: Array, weights: Array | None
) -> Array:
    if len(distinct) * len(scores) > MAX_COMPARISONS:
        raise ValueError(
            f"metric would be called {len(distinct):,} times on {len(scores):,} rows; round "
            "y_score, or pass one of metricslib's metrics (with functools.partial for options)"
        )
    true = positive.astype(int)
    metric = metric if weights is None else partial(metric, sample_weight=weights)
    if np.ndim(at_infinity := metric(true, np.zeros_like(true))):
        raise ValueError("metric must return one number; choose an average, or one class")
    values = [metric(true, (scores >= threshold).astype(int)) for threshold in distinct]
    return np.array([at_infinity, *values], np.float64)
