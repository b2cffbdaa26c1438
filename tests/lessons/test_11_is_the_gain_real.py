import math
import statistics

import numpy as np
import pytest
from pytest import approx
from sklearn import metrics

import metricslib as ml
from metricslib.explore.luck import explore_bootstrap, explore_test_size, explore_tries
from metricslib.practice import load_practice
from tests.lessons.looking import extremes, text_faults, words
from tests.lessons.running import run


def middle(values):
    cuts = statistics.quantiles(map(float, values), n=40, method="inclusive")
    return cuts[0], cuts[-1]


INDEPENDENT = {
    "accuracy_interval": lambda got, right, rows: got == approx(middle(right[rows].mean(axis=1))),
    "rows_needed": lambda got, rows, now, wanted: wanted * got**0.5 == approx(now * rows**0.5),
    "new_is_better": lambda got, old, new: got == (middle(new - old)[0] > 0),
}


@pytest.fixture
def lesson():
    return run("11_is_the_gain_real")


def test_four_times_the_rows_halve_the_spread(lesson):
    explorer = lesson.explorer(explore_test_size)

    def spread(rows):
        explorer.at(rows)
        return np.ptp(middle(explorer.figure.axes[0].lines[1].get_xdata()))

    assert [spread(100), spread(200), spread(400)] == approx([0.1, 0.07, 0.05], rel=0.15)


@pytest.mark.parametrize(
    ("finish", "told"),
    [
        (math.ceil, "Right."),
        (int, "Right."),
        (lambda rows: rows / 4, "With 100 rows the width would be about 0.1, and we want 0.05."),
        (lambda rows: -rows, "above 0"),
    ],
)
def test_the_rows_needed_may_be_rounded_either_way(finish, told):
    def answer(rows, now, wanted):
        return finish(rows * (now / wanted) ** 2)

    assert told in load_practice("11_is_the_gain_real").check("rows_needed", answer).markdown


def test_the_explorer_draws_the_same_resamples_as_the_library(lesson):
    explorer = lesson.explorer(explore_bootstrap)
    _, low, high = ml.bootstrap_interval(ml.roc_auc_score, lesson.y, lesson.s)
    assert (round(low, 1), high) == (0.8, 1)
    assert f"middle 95%: {low:.3f} to 1.00" in words(explorer.at(1000))
    rows = np.random.default_rng(0).integers(20, size=20)
    auc = metrics.roc_auc_score(lesson.y[rows], lesson.s[rows])
    assert f"Resample 1: AUC {auc:.3f}" in words(explorer.at(1))
    assert sum(len(stack.get_xdata()) for stack in explorer.figure.axes[0].lines[1::2]) == 20


def test_tiny_test_sets_break_the_promise_by_claiming_perfection(lesson):
    missed = {
        study: [i for i in intervals if not i.low <= lesson.true_auc <= i.high]
        for study, intervals in lesson.studies.items()
    }
    two_standard_errors = 2 * (100 * 0.05 * 0.95) ** 0.5
    assert abs(len(missed["400 rows"]) - 5) < two_standard_errors < len(missed["20 rows"]) - 5
    assert missed["20 rows"].count((1, 1, 1)) > len(missed["20 rows"]) / 2


def test_the_two_models_share_their_luck(lesson):
    assert len(lesson.y_test) == 285
    assert np.corrcoef(lesson.old, lesson.new)[0, 1] > 0.5


def test_the_winner_is_the_highest_so_far(lesson):
    for tries in (1, 100, 1000):
        best = max(range(tries), key=lambda i: lesson.accuracy_valid[i])
        shown = words(lesson.explorer(explore_tries).at(tries))
        assert {f"{lesson.accuracy_valid[best]:.3f}", f"{lesson.accuracy_test[best]:.3f}"} <= set(
            shown
        )


def test_the_best_of_a_hundred_is_flattered_by_seven_hundredths():
    contests = np.random.default_rng(0).binomial(200, 0.8, size=(5000, 100)) / 200
    assert round(contests.max(axis=1).mean() - 0.8, 2) == 0.07


@pytest.mark.parametrize("rows", [6, 5000])
def test_a_learners_own_data(rows):
    y = np.arange(rows) % 2
    s = np.random.default_rng(0).normal(y)
    explorers = (
        explore_test_size(900 * y, 900 * s, ml.mean_absolute_error, "MAE"),
        explore_bootstrap(y, s),
        explore_tries(s, s[::-1]),
    )
    for explorer in explorers:
        for state in extremes(explorer):
            assert text_faults(explorer.at(*explorer.values(state)).figure) == []
