"""A quick, seeded part of `benchmarks.coverage`: count the intervals that hold the truth."""

from functools import partial

import numpy as np
import pytest
from scipy import stats

import metricslib as ml
from benchmarks.coverage import GAINS, power
from benchmarks.worlds import PLENTIFUL, SCARCE, Case, ours, simulate

QUICK = partial(ours, n_resamples=300)
FEW = ("0.99, 100", "F1, about", "5 classes", "tags, 25", "wild", "hard positives", "log loss, 20")
FEW += ("MSE, 20 normal", "gap in accuracy, 30", "few hard", "thinned")


def named(cases, *parts):
    chosen = [case for case in cases if any(part in case.name for part in parts)]
    assert len(chosen) >= len(parts)
    return pytest.mark.parametrize("case", chosen, ids=lambda case: case.name)


@named(SCARCE, *FEW)
def test_scarce_data(case):
    outcome = simulate(case, 120, QUICK, 100_000)
    assert outcome.covered >= 0.9
    assert outcome.width <= 2


@named(PLENTIFUL, "accuracy 0.8", "200 questions")
def test_plenty_of_data(case):
    outcome = simulate(case, 300, QUICK, 400_000)
    assert outcome.covered >= 0.92
    assert outcome.width <= 1.2


@named(SCARCE, "0.99, 100", "MSE, 20 normal")
def test_a_function_that_the_library_does_not_know(case):
    unknown = case._replace(metric=lambda y, guess: case.metric(y, guess))
    assert simulate(unknown, 40, partial(ours, n_resamples=80), 100_000).covered >= 0.9


@pytest.mark.parametrize(("case", "_", "test"), GAINS[1::2], ids=[c.name for c, *_ in GAINS[1::2]])
def test_a_gain_is_found_about_as_often_as_by_the_textbook_s_test(case, _, test):
    found, by_the_textbook = power(case, test, 120)
    assert found >= by_the_textbook - 0.06 > 0.3


def test_a_gain_on_repeated_questions_is_found_as_often_as_by_the_paired_t():
    rng, groups, found = np.random.default_rng(0), np.arange(320) // 8, np.zeros(2)
    for ease in rng.normal(size=(150, 40, 1)):
        a, b = (rng.logistic(size=(40, 8)) < ease + gain for gain in (0.4, 0))
        gap = ml.compare_means(a.ravel(), b.ravel(), groups=groups)
        found += gap.low > 0, stats.ttest_rel(a.mean(1), b.mean(1)).confidence_interval().low > 0
    assert found[0] >= 0.9 * found[1] > 50


@pytest.mark.parametrize("metric", [ml.root_mean_squared_error, ml.r2_score])
def test_one_outlier_makes_no_winner(metric):
    def world(rng, n):
        y = rng.normal(50, 8, n)
        return np.r_[5000, y[1:]], *(y + rng.normal(0, 2, (2, n)))

    assert simulate(Case("", metric, world, 100), 100, population=10).winners <= 0.05


def prices(rng, n):
    y = rng.lognormal(5, 0.6, n)
    return y, y * rng.normal(1, 0.2, n)


@pytest.mark.parametrize("rows", [30, 200])
def test_r2_of_skewed_prices_is_covered(rows):
    assert simulate(Case("", ml.r2_score, prices, rows), 200).covered >= 0.9


@pytest.mark.filterwarnings("ignore:This value is mostly decided")
def test_skewed_prices_give_ends_that_say_something():
    rng = np.random.default_rng(0)
    samples = [prices(rng, 200) for _ in range(100)]
    assert np.isfinite([QUICK(ml.root_mean_squared_error, *s, seed=0) for s in samples]).all()
    assert np.mean([QUICK(ml.r2_score, *s, seed=0).high < 1 for s in samples]) >= 0.95


@pytest.mark.parametrize("repeats", [1, 10])
def test_equal_models_seldom_win_however_often_the_folds_are_repeated(repeats):
    rng, winners = np.random.default_rng(0), 0
    for a, b in rng.normal(size=(400, 2, 100)):
        folds = rng.permuted(np.tile(np.arange(100), (repeats, 1)), axis=1).reshape(-1, 20)
        _, low, high = ml.compare_folds(a[folds].mean(1), b[folds].mean(1), test_share=0.2)
        winners += low * high > 0
    assert winners / 400 <= 0.07


@pytest.mark.filterwarnings("ignore:This value is mostly decided")
def test_a_function_that_jumps_seldom_names_a_winner_and_finds_a_real_gain():
    def median_error(y, guess):
        return np.median(abs(y - guess))

    def gap(a, b):
        return ml.compare_models(median_error, y, y + a, y + b, n_resamples=50)

    y, misses = np.linspace(0.5, 9.5, 30), np.random.default_rng(0).normal(size=(100, 2, 30))
    assert sum(low > 0 or high < 0 for _, low, high in (gap(a, b) for a, b in misses)) <= 7
    assert sum(gap(a, 4 * b).high < 0 for a, b in misses[:20]) >= 14
