import itertools

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import metricslib as ml
from benchmarks.worlds import JUDGES, humans_alone, judged, labelled

GOOD = labelled(JUDGES["rate 0.8, good judge"], 200, 5000, seed=0)


def test_pass_at_k_is_the_share_of_subsets_that_hold_a_right_sample():
    for c, k in itertools.product(range(7), range(1, 7)):
        subsets = itertools.combinations(np.arange(6) < c, k)
        assert ml.pass_at_k(6, c, k) == approx(np.mean([any(subset) for subset in subsets]))


def test_pass_at_k_of_many_questions_and_many_samples():
    assert ml.pass_at_k([4, 10], pd.Series([1.0, 0.0]), k=2) == 0.25
    assert ml.pass_at_k(np.int32(1_000_000), 1, k=1000) == approx(0.001)


@pytest.mark.parametrize("name", JUDGES)
def test_a_corrected_mean_covers_the_truth_from_50_labels(name):
    coverage, _ = judged(ml.corrected_mean, JUDGES[name], 50, 500, trials=300)
    assert coverage >= 0.92


@pytest.mark.parametrize(
    ("name", "most"),
    [
        ("rate 0.5, good judge", 0.6),
        ("grades, good judge", 0.6),
        ("rate 0.5, useless judge", 1.05),
        ("grades, useless judge", 1.1),
    ],
)
def test_a_good_judge_narrows_the_interval_and_a_useless_one_does_no_harm(name, most):
    ours, alone = (
        judged(f, JUDGES[name], 100, 2000, 15) for f in (ml.corrected_mean, humans_alone)
    )
    assert ours[1] < most * alone[1]


def test_with_plenty_of_labels_it_is_the_textbook_regression_estimate():
    human, judge, rest = labelled(JUDGES["rate 0.7, lenient judge"], 4000, 200_000, seed=0)
    line = np.polynomial.Polynomial.fit(judge, human, 1)
    estimate, low, high = ml.corrected_mean(human, judge, rest)
    assert estimate == approx(line(np.r_[judge, rest].mean()), abs=0.001)
    assert high - low == approx(2 * 1.96 * np.std(human - line(judge)) / 4000**0.5, rel=0.03)


def test_the_judges_scale_and_direction_do_not_matter():
    human, judge, rest = GOOD
    assert ml.corrected_mean(human, 90 - 80 * judge, 90 - 80 * rest) == approx(
        ml.corrected_mean(*GOOD)
    )


def test_a_perfect_sample_is_not_certainty():
    assert ml.corrected_mean([True] * 50, [True] * 50, [True] * 500) == approx(
        (1, 0.93, 1), abs=0.01
    )
    assert ml.corrected_mean([5] * 50, [5] * 50, [5] * 490 + [1] * 10).low < 4.85
    with pytest.warns(UserWarning, match="Every mark is the same"):
        assert ml.corrected_mean([5] * 50, [5] * 50, [5] * 500) == (5, 5, 5)


def test_a_sample_that_is_plainly_not_random_is_warned_of():
    with pytest.warns(UserWarning, match="drawn at random"):
        ml.corrected_mean([0, 1] * 25, [0] * 50, GOOD[2])


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: ml.pass_at_k(5, 6, 1), "c is 6 where n is 5"),
        (lambda: ml.pass_at_k([5, 2], [1, 1], 3), "n is only 2"),
        (lambda: ml.pass_at_k(5, 0.4, 1), "whole numbers"),
        (lambda: ml.pass_at_k(5, 1, 0), "k is 0"),
        (lambda: ml.pass_at_k([5, 5, 5], [1, 1], 1), "same length"),
        (lambda: ml.corrected_mean([1, 0], [1], [1]), "same length"),
        (lambda: ml.corrected_mean([1, 0], [1, 0], [1, np.nan]), "judge_only has missing"),
        (lambda: ml.corrected_mean(["pass"], [1], [1]), "human holds text"),
        (lambda: ml.corrected_mean([1], [1], []), "judge_only is empty"),
        (lambda: ml.corrected_mean(*GOOD, confidence=95), "confidence is 95"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
