"""How far the true value may lie from what a test set shows. `interval` has the method."""

import math
import reprlib
import warnings
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import date
from functools import partial
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._black_box import BlackBox, take
from ._inputs import (
    Array,
    as_array,
    as_pair,
    as_scores,
    as_setting,
    beside,
    check_pairing,
    finite,
    flat,
    weighed,
)
from ._labels import brief
from ._metric import STATISTICS
from ._student import student_t
from ._warnings import UndefinedMetricWarning, warn
from .interval import Interval, Resampled
from .resampling import Draws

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
    Interval(estimate=1.000, low=0.835, high=1.000)
    """
    sampling = groups, sample_weight, n_resamples, seed
    (model,) = _measure(
        partial(_callable(metric), **metric_options), y_true, sampling, y_pred=y_pred
    )
    return _spoken(model, confidence)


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
    Interval(estimate=0.080, low=0.020, high=0.148)
    """
    metric = partial(_callable(metric), **metric_options)
    sampling = groups, sample_weight, n_resamples, seed
    a, b = _measure(metric, y_true, sampling, pred_a=pred_a, pred_b=pred_b)
    return _spoken(a - b, confidence)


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
    Interval(estimate=0.800, low=0.566, high=0.945)
    """
    (mean,) = _means((groups, sample_weight, n_resamples, seed), scores=scores)
    return _spoken(mean, confidence)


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
    a, b = _means((groups, sample_weight, n_resamples, seed), scores_a=scores_a, scores_b=scores_b)
    return _spoken(a - b, confidence)


def compare_folds(
    scores_a: ArrayLike, scores_b: ArrayLike, *, test_share: float, confidence: float = 0.95
) -> Interval:
    """The interval of a's mean score minus b's, on the same folds of a cross-validation.

    `test_share` is the share of the rows in one held-out fold: 0.2 for five folds, however often
    they are repeated. Folds share their rows, so the paired t interval would be too narrow. This
    is Nadeau and Bengio's (2003) correction of it.

    >>> a, b = [0.82, 0.85, 0.80, 0.84, 0.83], [0.80, 0.81, 0.80, 0.81, 0.82]
    >>> compare_folds(a, b, test_share=0.2)
    Interval(estimate=0.020, low=-0.009, high=0.049)
    """
    names = "scores_a", "scores_b"
    pair = zip(as_pair(scores_a, scores_b, names), names, strict=True)
    a, b = (as_scores(flat(v, name, "pass one score per fold"), name) for v, name in pair)
    for name, share in ("test_share", test_share), ("confidence", confidence):
        if as_setting(share, name, 0, 1) in (0, 1):
            raise ValueError(f"{name} is {share}; pass a share between 0 and 1")
    if len(a) < 2:
        raise ValueError("one fold shows no spread; pass the scores of at least 2")
    gaps = a.astype(float) - b
    variance = gaps.var(ddof=1) * (1 / len(gaps) + test_share / (1 - test_share))
    gap, reach = float(gaps.mean()), student_t(confidence, len(gaps) - 1) * math.sqrt(variance)
    return Interval(gap, gap - reach, gap + reach)


def _callable(metric: Any) -> Callable[..., Any]:
    if not callable(metric):
        raise ValueError(
            f"metric is {reprlib.repr(metric)}; pass the function itself first, such as f1_score"
        )
    return metric


def _draws(n: int, sources: tuple[Any, ...], sampling: tuple[Any, ...]) -> tuple[Draws, Array]:
    """Return the resamples, and the rows that they are of: those whose weight is not 0."""
    groups, sample_weight, n_resamples, seed = sampling
    weights, rows = weighed(sample_weight, sources, np.arange(n))
    if groups is not None:
        check_pairing(sources[0], groups, ("data", "groups"))
        if np.iterable(groups) and isinstance(next(iter(groups), None), _OTHER_NAMES):
            groups = [name if name is None or name != name else str(name) for name in groups]
        groups = finite(beside(groups, "groups", n, sources), "groups")[rows]
        if groups.dtype.kind == "f":
            groups = np.unique(groups, return_inverse=True)[1]
    return Draws(len(rows), groups, weights, n_resamples, seed), rows


def _means(sampling: tuple[Any, ...], **scores: Any) -> list[Resampled]:
    first = next(iter(scores.values()))
    if isinstance(first, Mapping):
        scores = {name: _in_order(first, values, name) for name, values in scores.items()}
        sampling = tuple(_in_order(first, part, "groups or sample_weight") for part in sampling)
    if len(scores) == 2:
        (name_a, a), (name_b, b) = scores.items()
        as_pair(a, b, (name_a, name_b))
    columns = [as_scores(flat(as_array(v, name), name), name) for name, v in scores.items()]
    draws, rows = _draws(len(columns[0]), tuple(scores.values()), sampling)
    return [draws.mean(column[rows]) for column in columns]


def _in_order(first: Mapping[Any, Any], values: Any, name: str) -> Any:
    if not isinstance(values, Mapping):
        return values
    if odd := list(first.keys() ^ values.keys()):
        raise ValueError(f"{name} and the first scores differ in the keys {brief(odd)}")
    return [values[key] for key in first]


def _measure(
    metric: "partial[Any]", y_true: Any, sampling: tuple[Any, ...], **models: Any
) -> list[Resampled]:
    if "sample_weight" in metric.keywords:
        raise ValueError("metric sets sample_weight; pass it to the interval, which resamples it")
    if isinstance(y_true, Mapping):  # Judgments and runs, whose rows are the queries.
        by_query = {name: metric(y_true, run, per_query=True) for name, run in models.items()}
        if any(math.isnan(v) for values in by_query.values() for v in values.values()):
            return [Resampled(Draws(1), [])] * len(models)
        return _means(sampling, **by_query)
    pairs = [as_pair(y_true, pred, ("y_true", name)) for name, pred in models.items()]
    if len(models) == 2:  # y_true may have no index to tell them by.
        as_pair(models["pred_a"], models["pred_b"], ("pred_a", "pred_b"))
    draws, rows = _draws(len(pairs[0][0]), (y_true, *models.values()), sampling)
    true = _resamplable(y_true, pairs[0][0])
    preds = [_resamplable(p, pair[1]) for p, pair in zip(models.values(), pairs, strict=True)]
    weights = {} if sampling[1] is None else {"sample_weight": np.asarray(sampling[1])}

    with warnings.catch_warnings(record=True) as said:
        warnings.simplefilter("always")
        estimates = [_one_number(metric(true, pred, **weights)) for pred in preds]
    for warning in said:
        warn(str(warning.message), warning.category)
    if np.isnan(estimates).any():
        return [Resampled(draws, [])] * len(models)
    measured = zip(preds, estimates, strict=True)
    ways = [_as_sums(metric, true, pred, weights, estimate) for pred, estimate in measured]
    if None not in ways:
        return [draws.add_up(sums).resample(*rest) for sums, *rest in filter(None, ways)]
    harmless = {warning.category for warning in said}
    true, *preds = (take(values, rows) for values in (true, *preds))
    return [
        Resampled(draws, [(1, BlackBox(draws, metric, true, pred, estimate, harmless))])
        for pred, estimate in zip(preds, estimates, strict=True)
    ]


def _as_sums(
    metric: "partial[Any]", true: Any, pred: Any, weights: dict[str, Any], estimate: float
) -> tuple[Any, ...] | None:
    """The sums and formula of one of our metrics, or of scikit-learn's if it agrees with ours."""
    function = metric.func
    if str(getattr(function, "__module__", "")).startswith("sklearn.metrics."):
        function = {ours.__name__: ours for ours in STATISTICS}.get(function.__name__, function)
    with suppress(KeyError, TypeError, ValueError), warnings.catch_warnings(action="ignore"):
        statistic = STATISTICS[function](true, pred, **metric.keywords, **weights)
        if math.isclose(statistic.value, estimate, rel_tol=1e-6) and (way := statistic.as_sums()):
            return *way, estimate
    return None


def _resamplable(given: Any, array: Array) -> Any:
    """Keep pandas objects, since their column names and ordered categories carry meaning."""
    if hasattr(given, "iloc"):
        return given.reset_index(drop=True)
    return given if hasattr(given, "categories") else array


def _one_number(value: Any) -> float:
    if isinstance(value, tuple) or np.ndim(value) or not isinstance(np.asarray(value).item(), Real):
        raise ValueError("the metric must return one number; choose an average, or one class")
    return float(value)


def _spoken(resampled: Resampled, confidence: float) -> Interval:
    """The interval, with a warning where it is not to be taken at its word."""
    interval, source = resampled.interval(confidence), resampled.source
    exact = source.group is None and not any(term.graded for _, term in resampled.terms)
    if not np.isfinite(interval.estimate):
        return interval
    if undefined := np.count_nonzero(np.isnan(resampled.draws)):
        warn(
            f"The metric was undefined in {undefined:,} of {source.n_resamples:,} resamples, as "
            "when a rare class is never drawn. The interval was widened to allow for them, but it "
            "rests on very few rows: collect more of the rare kind.",
            UndefinedMetricWarning,
        )
    elif np.isinf(interval[1:]).any():
        end = "upper" if interval.high == np.inf else "lower"
        warn(
            f"The tail is so heavy that a few rows decide this value, and the {end} end of the "
            "interval is unknown. Look at those rows, or use a metric that they move less: MAE "
            "in place of MSE, or errors on a log scale."
        )
    elif interval.high - interval.low <= 1e-12 * abs(interval.estimate):
        warn(
            "Every resample gave the same value, so the interval has no width. That is not "
            "certainty: another test set could hold a kind of row that this one lacks."
        )
    elif source.units < _FEWEST_UNITS and not exact:
        kind = "rows" if source.group is None else "groups"
        warn(f"The interval rests on too few {kind} ({source.units}), and may be too narrow.")
    return interval
