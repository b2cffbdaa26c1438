import inspect
from functools import partial

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics as sk

import metricslib as ml
from metricslib.metrics._weights import Stack

from .table import METRICS, assert_same, each, sample


def takes_weights(function):
    return "sample_weight" in inspect.signature(function).parameters


weighted = each(lambda metric: takes_weights(getattr(ml, metric.name)))
AS_NUMBERS = {
    "classification_report": {"output_dict": True},
    "roc_curve": {"drop_intermediate": False},
}


def test_every_metric_has_them_if_scikit_learn_s_does():
    theirs = [m.name for m in METRICS if hasattr(sk, m.name) and takes_weights(getattr(sk, m.name))]
    assert len(theirs) > 20
    assert [name for name in theirs if not takes_weights(getattr(ml, name))] == []


@each(lambda metric: hasattr(sk, metric.name))
def test_results_are_scikit_learn_s(metric):
    n = 600
    weights = np.random.default_rng(0).gamma(1, size=n) * (np.arange(n) % 7 > 0)
    options = {"sample_weight": weights, **metric.options, **AS_NUMBERS.get(metric.name, {})}
    data = sample(metric, n)
    assert_same(metric(*data, **options), getattr(sk, metric.name)(*data, **options))


@weighted
def test_a_weight_of_two_is_the_row_twice_and_zero_is_the_row_gone(metric):
    y, guess = sample(metric)
    times, options = np.arange(len(y)) % 4, AS_NUMBERS.get(metric.name, {})
    expected = metric(y.repeat(times), guess.repeat(times), **options)
    assert_same(metric(y, guess, sample_weight=times.tolist(), **options), expected)


def matrices(k):
    rng = np.random.default_rng(0)
    y, guess = rng.permuted(np.tile(np.arange(600) % k, (2, 1)), axis=1)
    tags = rng.random((2, 600, 4)) < 0.4
    tags[:, :, 0], tags[:, ::2, 1], tags[:, 1::2, 2] = np.arange(600) % 2, True, True
    tags[:, ::2, 0] = tags[:, 1::2, 1] = False
    return y, np.where(rng.random(600) < 0.6, y, guess), rng.dirichlet(np.ones(k), 600), *tags


@pytest.mark.parametrize("k", [3, 120])
@pytest.mark.parametrize("average", ["micro", "macro", "weighted", "samples", None])
def test_averages_are_scikit_learn_s(k, average):
    y, guess, p, tags, tags_hat = matrices(k)
    weights = np.random.default_rng(1).gamma(1, size=600)
    calls = [("f1_score", tags, tags_hat), ("roc_auc_score", tags, tags_hat + p[:, :1])]
    if average != "samples":
        calls += [("precision_score", y, guess), ("average_precision_score", y, p)]
    for name, *data in calls:
        options = {"average": average, "sample_weight": weights}
        assert_same(getattr(ml, name)(*data, **options), getattr(sk, name)(*data, **options))


@pytest.mark.parametrize("name", ["accuracy_score", "zero_one_loss", "log_loss"])
def test_sums_are_weighted_too(name):
    y, guess, p, *_ = matrices(3)
    data, options = (
        (y, p if name == "log_loss" else guess),
        {"normalize": False, "sample_weight": y + 1},
    )
    assert_same(getattr(ml, name)(*data, **options), getattr(sk, name)(*data, **options))


def test_a_row_of_weight_zero_takes_its_class_and_its_zero_with_it():
    gone = {"sample_weight": [1, 1, 0]}
    assert ml.f1_score([0, 1, 2], [0, 1, 3], average="macro", **gone) == 1
    assert ml.mean_absolute_percentage_error([2, 4, 0], [1, 2, 3], **gone) == 0.5
    assert ml.log_loss([0, 1, 2], np.full((3, 3), 1 / 3), **gone) == pytest.approx(np.log(3))


@weighted
def test_weights_are_paired_with_the_rows(metric):
    y, guess = sample(metric, 3)
    with pytest.raises(ValueError, match=r"sample_weight .*different order"):
        metric(pd.Series(y), guess, sample_weight=pd.Series([1, 2, 3], [2, 1, 0]))


@each(lambda metric: metric.gives == "number")
def test_a_stack_of_weights_gives_the_value_under_each(metric):
    data, vectors = sample(metric), np.random.default_rng(0).exponential(size=(3, 24))
    stack = Stack(np.arange(24), None, 24, vectors.dot)
    assert_same(
        metric(*data, sample_weight=stack), [metric(*data, sample_weight=w) for w in vectors]
    )


@pytest.mark.parametrize("average", ["micro", "macro", "weighted", "samples"])
def test_a_stack_of_weights_is_averaged_as_one_vector_is(average):
    y, guess, p, tags, tags_hat = (part[:30] for part in matrices(3))
    rng, unit = np.random.default_rng(0), np.arange(30) // 2
    vectors, weight = rng.exponential(size=(3, 15)), rng.gamma(2, size=30)
    calls = [(ml.f1_score, tags, tags_hat), (ml.roc_auc_score, tags, tags_hat + p[:, :1])]
    if average != "samples":
        calls += [(ml.specificity_score, y, guess), (ml.average_precision_score, y, p)]
    for function, *data in calls:
        metric = partial(function, *data, average=average)
        expected = [metric(sample_weight=vector[unit] * weight) for vector in vectors]
        assert_same(metric(sample_weight=Stack(unit, weight, 15, vectors.dot)), expected)


@pytest.mark.parametrize(
    ("weights", "cause"),
    [
        ([1, -1, 1], "is -1 at position 1"),
        ([1, np.nan, 1], "missing values"),
        ([1, np.inf, 1], "infinite"),
        ([0, 0, 0], "all zero"),
        ([1, 1], "has 2 rows but the data has 3"),
        (["a", "b", "c"], "holds text"),
        (np.ones((3, 2)), "2 columns"),
    ],
)
def test_bad_weights_are_named(weights, cause):
    with pytest.raises(ValueError, match=f"sample_weight .*{cause}"):
        ml.accuracy_score([0, 1, 1], [0, 1, 0], sample_weight=weights)
