import math
import re
import statistics

import numpy as np
import pytest
from pytest import approx
from sklearn import metrics

import metricslib as ml
from metricslib.explore.coverage import ACCURACIES, SIZES, explore_coverage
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


def test_the_explorer_draws_the_same_resamples_as_the_recipe(lesson):
    explorer = lesson.explorer(explore_bootstrap)
    low, high = middle(lesson.aucs)
    assert (round(low, 1), high) == (0.8, 1)
    assert f"middle 95%: {low:.3f} to 1.000" in words(explorer.at(1000))
    rows = np.random.default_rng(0).integers(20, size=20)
    auc = metrics.roc_auc_score(lesson.y[rows], lesson.s[rows])
    assert f"Resample 1: AUC {auc:.3f}" in words(explorer.at(1))
    assert sum(len(stack.get_xdata()) for stack in explorer.figure.axes[0].lines[1::2]) == 20


def caught(explorer, accuracy, rows):
    told = explorer.at(accuracy, rows).description
    return tuple(map(int, re.search(r"(\d+) of 100 plain.* and (\d+) of", told).groups()))


def test_the_plain_bootstrap_fails_when_mistakes_are_few(lesson):
    explorer = lesson.explorer(explore_coverage)
    assert round(0.95**20, 2) == 0.36 == approx(0.99**100, abs=0.01)
    assert [caught(explorer, *state)[0] for state in ((0.95, 20), (0.99, 100))] == approx(
        [65, 65], abs=8
    )
    assert caught(explorer, 0.99, 20)[0] < 25
    assert caught(explorer, 0.8, 400) == approx((95, 95), abs=3)
    assert min(caught(explorer, a, rows)[1] for a in ACCURACIES for rows in SIZES) >= 92


def test_one_mistake_in_twenty_gives_about_0_85_to_1():
    assert middle(np.random.default_rng(0).binomial(20, 0.95, 1000) / 20) == (0.85, 1)


def test_the_report_quotes_the_library_s_interval(lesson):
    gap = ml.compare_models(ml.roc_auc_score, lesson.y_test, lesson.p_new, lesson.p_old)
    assert np.round(gap, 3).tolist() == [0.024, 0.003, 0.045]


def test_the_interval_by_hand_is_the_librarys(lesson):
    ours = ml.bootstrap_interval(ml.roc_auc_score, lesson.y, lesson.s, n_resamples=50_000)
    assert (lesson.by_weights[0], min(lesson.by_jackknife[1], 1)) == approx(ours[1:], abs=0.005)
    gap = ml.compare_models(ml.roc_auc_score, lesson.y_test, lesson.p_new, lesson.p_old)
    assert lesson.jackknife(lesson.gain, 285) == approx(gap[1:], abs=2e-4)


def test_no_other_row_seen_moves_the_ends_further(lesson):
    def auc_with(row):
        return metrics.roc_auc_score(np.append(lesson.y, row[0]), np.append(lesson.s, row[1]))

    moved = {row: auc_with(row) for row in zip(lesson.y, lesson.s, strict=True)}
    assert (moved[0, 0.6], moved[1, 0.9]) == approx((min(moved.values()), max(moved.values())))


def test_twenty_out_of_twenty_is_clopper_and_pearsons(lesson):
    assert round(ml.mean_interval(lesson.flawless).low, 2) == round(0.025 ** (1 / 20), 2) == 0.83


def test_one_house_makes_the_gap_and_no_winner(lesson):
    price, a, b = lesson.price, lesson.a, lesson.b
    assert np.mean((price - [a, b])[:, 1:] ** 2) == approx(400, rel=0.1)
    assert lesson.gaps.mean() < -3 * 400
    for metric in (ml.mean_squared_error, ml.root_mean_squared_error):
        with pytest.warns(UserWarning, match="position 0"):
            gap = ml.compare_models(metric, price, a, b)
        assert gap.low < 0 < gap.high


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


@pytest.mark.parametrize("rows", [6, 1000])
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
