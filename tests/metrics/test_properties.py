import inspect
import subprocess
import sys

import numpy as np
import pytest

import metricslib as ml

from .table import METRICS, OTHER_FUNCTIONS, assert_same, each, sample


def test_no_exported_function_is_missing_from_the_table():
    exported = {name for name, value in vars(ml).items() if inspect.isfunction(value)}
    assert exported == {metric.name for metric in METRICS} | OTHER_FUNCTIONS
    assert exported <= set(ml.__all__)


def test_importing_loads_numpy_alone():
    script = """
import sys, numpy
before = set(sys.modules)
import metricslib
print(*{name.partition(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)
"""
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    assert set(loaded.split()) - {"numpy"} == {"metricslib"}


@each()
def test_has_a_doctest(metric):
    assert f">>> {metric.name}(" in getattr(ml, metric.name).__doc__.replace("round(", "", 1)


@each(lambda metric: metric.gives == "number")
def test_a_number_is_a_plain_float(metric):
    assert type(metric(*sample(metric))) is float


@each(lambda metric: metric.gives == "rows")
def test_losses_are_one_float64_per_row(metric):
    losses = metric(*(values.astype(np.float32) for values in sample(metric, 7)))
    assert (losses.shape, losses.dtype) == ((7,), np.float64)


@each()
def test_the_order_of_rows_does_not_matter(metric):
    y, guess = sample(metric)
    order = np.random.default_rng(1).permutation(len(y))
    expected = metric(y, guess)
    assert_same(
        metric(y[order], guess[order]), expected[order] if metric.gives == "rows" else expected
    )


@each(lambda metric: metric.gives == "number")
def test_repeating_every_row_changes_nothing(metric):
    y, guess = sample(metric)
    assert_same(metric(np.tile(y, 3), np.tile(guess, 3)), metric(y, guess))


@each(lambda metric: metric.perfect is not None)
def test_a_perfect_prediction(metric):
    y, _ = sample(metric)
    guess = 200 * y - 100 if metric.takes == "scores" else y
    assert np.allclose(metric(y, guess), metric.perfect, rtol=0, atol=1e-12)
    assert not np.allclose(metric(*sample(metric)), metric.perfect)


@each(lambda metric: np.isfinite([metric.low, metric.high]).any())
def test_values_stay_in_range(metric):
    for seed in range(30):
        values = np.ravel(metric(*sample(metric, 6, seed)))
        assert metric.low <= values.min() <= values.max() <= metric.high


@each(lambda metric: metric.takes in ("numbers", "labels") and metric.gives != "table")
def test_swapping_truth_and_prediction(metric):
    y, guess = sample(metric)
    assert np.allclose(metric(y, guess), metric(guess, y)) == metric.symmetric


@each(lambda metric: metric.mean_of)
def test_a_cost_is_the_mean_of_its_losses(metric):
    data = sample(metric)
    assert metric(*data) == pytest.approx(
        getattr(ml, metric.mean_of)(*data, **metric.options).mean()
    )


@each(lambda metric: metric.rank_only)
def test_an_increasing_transform_of_scores_changes_nothing(metric):
    y, scores = sample(metric)
    before, after = metric(y, scores), metric(y, np.exp(9 * scores) - 50)
    assert_same(*((after[:2], before[:2]) if metric.gives == "curve" else (after, before)))
