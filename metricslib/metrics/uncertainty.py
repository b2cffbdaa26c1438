"""How far the true value may lie from what a test set shows. `interval` has the method."""

import math
import reprlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import date
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import agreement, classification, losses, probability, ranking, regression
from ._inputs import Array, as_floats, as_pair, as_share, beside, check_pairing, finite
from ._labels import brief
from ._student import student_t
from ._warnings import UndefinedMetricWarning, warn
from ._weights import weighed
from .interval import Estimate, Interval, Sample

Scores = ArrayLike | Mapping[Any, float]
_FEWEST_UNITS = 10
_OTHER_NAMES = date, np.datetime64, tuple


def bootstrap_interval(
    metric: Callable[..., Any],
    y_true: Any,
    y_pred: Any,
    *,
    groups: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
    confidence: float = 0.95,
    n_resamples: int = 1000,
    seed: int | None = 0,
    **metric_options: Any,
) -> Interval:
    """The interval of `metric(y_true, y_pred, **metric_options)`.

    Rows that share a value of `groups`, such as a patient's, are resampled together.

    >>> from metricslib import accuracy_score
    >>> bootstrap_interval(accuracy_score, [1] * 20, [1] * 20)
    Interval(estimate=1.000, low=0.826, high=1.000)
    """
    sampling = groups, sample_weight, n_resamples, seed
    return _of_models(metric, metric_options, y_true, sampling, confidence, y_pred=y_pred)


def compare_models(
    metric: Callable[..., Any],
    y_true: Any,
    pred_a: Any,
    pred_b: Any,
    *,
    groups: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
    confidence: float = 0.95,
    n_resamples: int = 1000,
    seed: int | None = 0,
    **metric_options: Any,
) -> Interval:
    """The interval of a's metric minus b's, both measured on the same resamples.

    An interval that leaves out 0 says that the models differ by more than noise.

    >>> from metricslib import accuracy_score
    >>> compare_models(accuracy_score, [1] * 100, [1] * 80 + [0] * 20, [1] * 72 + [0] * 28)
    Interval(estimate=0.080, low=0.021, high=0.153)
    """
    sampling = groups, sample_weight, n_resamples, seed
    return _of_models(
        metric, metric_options, y_true, sampling, confidence, pred_a=pred_a, pred_b=pred_b
    )


def mean_interval(
    scores: Scores,
    *,
    groups: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
    confidence: float = 0.95,
    n_resamples: int = 1000,
    seed: int | None = 0,
) -> Interval:
    """The interval of the mean of one score for each row, such as a pass or a query's nDCG.

    >>> mean_interval([True] * 16 + [False] * 4)
    Interval(estimate=0.800, low=0.570, high=0.943)
    """
    return _of_means((groups, sample_weight, n_resamples, seed), confidence, scores=scores)


def compare_means(
    scores_a: Scores,
    scores_b: Scores,
    *,
    groups: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
    confidence: float = 0.95,
    n_resamples: int = 1000,
    seed: int | None = 0,
) -> Interval:
    """The interval of a's mean score minus b's, on the same rows. Dicts are paired by key."""
    sampling = groups, sample_weight, n_resamples, seed
    return _of_means(sampling, confidence, scores_a=scores_a, scores_b=scores_b)


def compare_folds(
    scores_a: ArrayLike, scores_b: ArrayLike, *, test_share: float, confidence: float = 0.95
) -> Interval:
    """The interval of a's mean score minus b's, on the same folds of a cross-validation.

    Folds share their rows, so the paired t interval is widened (Nadeau and Bengio 2003).
    `test_share` is the share of the rows in one held-out fold: 0.2 for five, repeated or not.

    >>> a, b = [0.82, 0.85, 0.80, 0.84, 0.83], [0.80, 0.81, 0.80, 0.81, 0.82]
    >>> compare_folds(a, b, test_share=0.2)
    Interval(estimate=0.020, low=-0.009, high=0.049)
    """
    a, b = as_pair(scores_a, scores_b, ("scores_a", "scores_b"))
    gaps = as_floats(a, "scores_a") - as_floats(b, "scores_b")
    share = as_share(test_share, "test_share")
    if len(gaps) < 2:
        raise ValueError("one fold shows no spread; pass the scores of at least 2")
    variance = gaps.var(ddof=1) * (1 / len(gaps) + share / (1 - share))
    reach = student_t(as_share(confidence, "confidence"), len(gaps) - 1) * math.sqrt(variance)
    gap = float(gaps.mean())
    return Interval(gap, gap - reach, gap + reach)


def _of_means(sampling: tuple[Any, ...], confidence: float, **scores: Any) -> Interval:
    first, keys = next(iter(scores.values())), None
    if isinstance(first, Mapping):
        scores = {name: _in_order(first, values, name) for name, values in scores.items()}
        sampling = tuple(_in_order(first, part, "groups or sample_weight") for part in sampling)
        keys = list(first)
    if len(scores) == 2:
        as_pair(scores["scores_a"], scores["scores_b"], ("scores_a", "scores_b"))
    columns = [as_floats(values, name) for name, values in scores.items()]
    sample, rows, names = _sample(len(columns[0]), tuple(scores.values()), sampling, keys)
    return _spoken([sample.mean(column[rows]) for column in columns], confidence, names)


def _in_order(first: Mapping[Any, Any], values: Any, name: str) -> Any:
    if not isinstance(values, Mapping):
        return values
    if odd := list(first.keys() ^ values.keys()):
        raise ValueError(f"{name} and the first scores differ in the keys {brief(odd)}")
    return [values[key] for key in first]


def _of_models(
    metric: Any,
    options: dict[str, Any],
    y_true: Any,
    sampling: tuple[Any, ...],
    confidence: float,
    **models: Any,
) -> Interval:
    if not callable(metric):
        raise ValueError(
            f"metric is {reprlib.repr(metric)}; pass the function itself first, such as f1_score"
        )
    metric = partial(metric, **options)
    if "sample_weight" in metric.keywords:
        raise ValueError("metric sets sample_weight; pass it to the interval, which resamples it")
    if isinstance(y_true, Mapping):  # Judgments and runs, whose rows are the queries.
        by_query = [metric(y_true, run, per_query=True) for run in models.values()]
        if any(math.isnan(value) for values in by_query for value in values.values()):
            return Interval(np.nan, np.nan, np.nan)
        scores = dict(zip(("scores_a", "scores_b"), by_query, strict=False))
        return _of_means(sampling, confidence, **scores)
    pairs = [as_pair(y_true, pred, ("y_true", name)) for name, pred in models.items()]
    if len(models) == 2:  # y_true may have no index to tell them by.
        as_pair(models["pred_a"], models["pred_b"], ("pred_a", "pred_b"))
    sample, rows, names = _sample(len(pairs[0][0]), (y_true, *models.values()), sampling)
    y = _kept(y_true, pairs[0][0], rows)
    preds = [_kept(p, pair[1], rows) for p, pair in zip(models.values(), pairs, strict=True)]
    return _spoken([_quickest(sample, metric, y, pred) for pred in preds], confidence, names)


def _sample(
    n: int, sources: tuple[Any, ...], sampling: tuple[Any, ...], keys: Any = None
) -> tuple[Sample, Array, Callable[[int], str]]:
    """Return the sample, the rows in it (those whose weight is not 0), and how to name one."""
    groups, sample_weight, n_resamples, seed = sampling
    rows, weights = weighed(sample_weight, sources, np.arange(n))
    if groups is not None:
        check_pairing(sources[0], groups, ("data", "groups"))
        if np.iterable(groups) and isinstance(next(iter(groups), None), _OTHER_NAMES):
            groups = [name if name is None or name != name else str(name) for name in groups]
        groups = finite(beside(groups, "groups", n, sources), "groups")[rows]

    def name(row: int) -> str:
        if groups is not None:
            return f"group {groups.item(row)!r}"
        return f"the row at position {rows[row]}" if keys is None else repr(keys[rows[row]])

    is_fractional = groups is not None and groups.dtype.kind == "f"
    codes = np.unique(groups, return_inverse=True)[1] if is_fractional else groups
    return Sample(len(rows), codes, weights, n_resamples, seed), rows, name


def _kept(given: Any, array: Array, rows: Array) -> Any:
    if hasattr(given, "iloc"):
        return given.iloc[rows].reset_index(drop=True)
    return (given if hasattr(given, "categories") else array)[rows]


def _quickest(sample: Sample, metric: "partial[Any]", y: Any, pred: Any) -> Estimate:
    """Measure by a function that gives the same value and takes a whole stack, if there is one."""
    function, options = metric.func, metric.keywords
    if function is agreement.quadratic_weighted_kappa:  # A stack of large tables is slow.
        function, options = agreement.cohen_kappa_score, options | {"weights": "quadratic"}
    given = sample.measure(function, y, pred, **options)
    if str(getattr(function, "__module__", "")).startswith("sklearn.metrics."):
        for module in agreement, classification, losses, probability, ranking, regression:
            with suppress(AttributeError, TypeError, ValueError):
                ours = sample.measure(getattr(module, function.__name__), y, pred, **options)
                if math.isclose(ours.estimate, given.estimate, rel_tol=1e-6):
                    return ours
    return given


def _spoken(models: list[Estimate], confidence: float, name: Callable[[int], str]) -> Interval:
    """The interval of a model or of a gap, with a warning if it is not to be taken at its word."""
    found = models[0] - models[1] if len(models) == 2 else models[0]
    for said in (warning for caller in found.callers for warning in caller.said):
        warn(str(said.message), said.category)
    interval, sample = found.interval(confidence), found.sample
    if not np.isfinite(interval.estimate):
        return interval
    if undefined := np.isnan(found.resamples).sum(axis=1).min():
        warn(
            f"The metric was undefined in {undefined:,} of {sample.n_resamples:,} resamples, as "
            "when a rare class is never drawn. The interval rests on very few rows: collect more "
            "of the rare kind.",
            UndefinedMetricWarning,
        )
    elif interval.high - interval.low <= 1e-12 * abs(interval.estimate):
        warn(
            "Every resample gave the same value, so the interval has no width. That is not "
            "certainty: another test set could hold a kind of row that this one lacks."
        )
    elif sample.units < _FEWEST_UNITS and (found.is_graded or sample.groups is not None):
        kind = "rows" if sample.groups is None else "groups"
        warn(f"The interval rests on too few {kind} ({sample.units}), and may be too narrow.")
    elif deciding := found.deciding_rows():
        warn(
            f"This value is mostly decided by {' and '.join(map(name, deciding))}, so another "
            "test set could give a very different one. Look there first. If nothing is amiss, "
            "collect more rows, or use a metric that one row moves less, as MAE for RMSE."
        )
    return interval
