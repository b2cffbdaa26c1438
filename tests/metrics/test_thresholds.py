import warnings
from functools import partial

import numpy as np
import pytest
from sklearn.metrics import zero_one_loss

import metricslib as ml

METRICS = [
    ml.f1_score,
    ml.precision_score,
    ml.recall_score,
    ml.specificity_score,
    ml.accuracy_score,
    ml.zero_one_loss,
    ml.balanced_accuracy_score,
    ml.matthews_corrcoef,
    ml.cohen_kappa_score,
    ml.quadratic_weighted_kappa,
    partial(ml.fbeta_score, beta=2),
    partial(ml.f1_score, average="macro"),
    partial(ml.recall_score, average="weighted"),
    partial(ml.precision_score, average="micro"),
    partial(ml.precision_score, zero_division=1),
    partial(ml.balanced_accuracy_score, adjusted=True),
    partial(ml.cohen_kappa_score, weights="linear"),
]
SCORED = [0, 1, 0, 1], [0.1, 0.3, 0.6, 0.9]


def scored(seed, n=25, decimals=1):
    rng = np.random.default_rng(seed)
    y = rng.permutation(np.arange(n) % 3 == 0).astype(int)
    return y, (rng.normal(size=n) + y * rng.normal()).round(decimals)


def search(y, scores, merit):
    """Try every threshold, highest first."""
    thresholds = [np.inf, *np.unique(scores)[::-1]]
    values = np.array([merit(y, (scores >= threshold).astype(int)) for threshold in thresholds])
    best = np.nanargmax(values.round(12))
    return thresholds[best], values[best]


@pytest.mark.parametrize("metric", METRICS)
def test_agrees_with_trying_every_threshold(metric):
    sign = -1 if metric is ml.zero_one_loss else 1
    for seed in range(8):
        y, scores = scored(seed)
        with warnings.catch_warnings(action="ignore", category=ml.UndefinedMetricWarning):
            threshold, value = search(y, scores, lambda y, y_hat: sign * metric(y, y_hat))
        assert ml.best_threshold(y, scores, metric=metric) == (
            threshold,
            pytest.approx(sign * value),
        )


@pytest.mark.parametrize(("cost_fp", "cost_fn"), [(1, 1), (1, 9), (0.3, 0.1), (0, 1), (1, 0)])
def test_costs_agree_with_trying_every_threshold(cost_fp, cost_fn):
    for seed in range(8):
        y, scores = scored(seed)
        threshold, value = search(
            y, scores, lambda y, p: -np.mean(cost_fp * (p > y) + cost_fn * (p < y))
        )
        best = ml.best_threshold(y, scores, cost_fp=cost_fp, cost_fn=cost_fn)
        assert best == (threshold, pytest.approx(-value))
        assert {type(part) for part in best} == {float}


def test_a_function_of_your_own():
    def profit(y, y_hat):
        return 3 * (y & y_hat).sum() - y_hat.sum()

    y, scores = scored(0)
    words = np.array(["ok", "fraud"])[y]
    assert ml.best_threshold(words, scores, metric=profit, pos_label="fraud") == search(
        y, scores, profit
    )
    with pytest.raises(ValueError, match="round y_score"):
        ml.best_threshold(*scored(0, 40_000, 12), metric=profit)


def test_a_loss_from_elsewhere_is_minimised():
    assert ml.best_threshold(*SCORED, metric=zero_one_loss) == (0.9, 0.25)


def test_predicting_nothing_is_a_candidate():
    assert ml.best_threshold([1, 0, 0], [0.1, 0.5, 0.9], metric=ml.accuracy_score) == (
        np.inf,
        2 / 3,
    )
    assert ml.best_threshold([1, 0], [0.1, 0.9], cost_fp=10, cost_fn=1) == (np.inf, 0.5)


def test_a_million_distinct_scores():
    y = np.arange(1_000_000) % 2
    scores = y + np.random.default_rng(0).normal(size=len(y))
    threshold, value = ml.best_threshold(y, scores, metric=ml.matthews_corrcoef)
    assert ml.matthews_corrcoef(y, scores >= threshold) == pytest.approx(value)
    assert value > max(ml.matthews_corrcoef(y, scores >= threshold + step) for step in (-0.1, 0.1))


def test_undefined_at_every_threshold():
    with pytest.warns(ml.UndefinedMetricWarning, match="every threshold"):
        assert np.isnan(ml.best_threshold([0, 0], [0.2, 0.4], metric=ml.recall_score)).all()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"cost_fp": 1}, "cost_fn is None"),
        ({"cost_fp": -1, "cost_fn": 1}, "cost_fp is -1"),
        ({"cost_fp": 0, "cost_fn": 0}, "both 0"),
        ({"cost_fp": 1, "cost_fn": 1, "metric": ml.f1_score}, "only one"),
        ({"metric": "f1"}, "pass a function"),
        ({"metric": ml.fbeta_score}, "beta"),
        ({"metric": partial(ml.fbeta_score, beta=-1)}, "beta is -1"),
        ({"metric": partial(ml.f1_score, pos_label=0)}, "pos_label"),
        ({"metric": partial(ml.f1_score, average=None)}, "average"),
        ({"metric": ml.log_loss}, "does not score labels"),
        ({"metric": lambda y, y_hat: y == y_hat}, "one number"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(ValueError, match=message):
        ml.best_threshold(*SCORED, **options)
