import numpy as np
import pytest
from pytest import approx
from sklearn import metrics
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import TunedThresholdClassifierCV

from metricslib.explore.decisions import explore_costs, explore_rarity
from tests.lessons.looking import extremes, text_faults, words
from tests.lessons.running import run


def bill(y, flagged, cost_fp, cost_fn):
    return np.sum(metrics.confusion_matrix(y, flagged) * [[0, cost_fp], [cost_fn, 0]])


INDEPENDENT = {
    "average_precision": lambda got, y, s: got == approx(metrics.average_precision_score(y, s)),
    "total_cost": lambda got, y, p, cut, *costs: got == bill(y, p >= cut, *costs),
    "should_block": lambda got, p, amounts, cost: (got == (p * amounts > (1 - p) * cost)).all(),
}


@pytest.fixture
def lesson():
    return run("09_thresholds_and_costs")


def test_the_scores_are_those_of_lesson_5(lesson):
    assert lesson.s.tolist() == run("05_roc_auc").s.tolist()


def test_precision_falls_to_a_half_and_recovers(lesson):
    precision = metrics.precision_recall_curve(lesson.y, lesson.one_slip)[0][::-1]
    assert precision[1:4].tolist() == [1, 0.5, 0.75]


@pytest.mark.parametrize("one_in", [2, 50, 1000])
def test_rarity_agrees_with_weighting_the_negatives(lesson, one_in):
    y, scores = lesson.is_fraud, np.random.default_rng(0).normal(2.3 * lesson.is_fraud)
    weights = np.where(y, 1 / y.sum(), (one_in - 1) / (1 - y).sum())
    ap = metrics.average_precision_score(y, scores, sample_weight=weights)
    shown = words(lesson.explorer(explore_rarity).at(one_in))
    assert {f"Precision-recall curve: AP {ap:.2f}", "ROC curve: AUC 0.95"} <= set(shown)


def test_the_marked_threshold_at_one_in_a_thousand(lesson):
    explorer = lesson.explorer(explore_rarity)
    fpr, tpr = explorer.figure.axes[0].lines[-1].get_xydata()[0]
    assert (round(fpr, 2), round(tpr, 2)) == (0.07, 0.8)
    assert 999 * fpr == approx(70, abs=5)
    assert any("and 1% of its alarms are true" in text for text in words(explorer.at(1000)))


@pytest.mark.parametrize(("alarm", "threshold"), [(1, 1 / 91), (30, 0.25), (90, 0.5)])
def test_the_bill_at_the_formulas_threshold(lesson, alarm, threshold):
    cost = bill(lesson.fraud, lesson.p >= threshold, alarm, 90) / len(lesson.p)
    shown = words(lesson.explorer(explore_costs).at(alarm))
    assert f"●  threshold {threshold:.2f} costs {cost:#.3g}" in shown


def test_the_formula_is_always_near_the_bottom_and_the_bottom_is_wide(lesson):
    explorer = lesson.explorer(explore_costs)
    curve, _, chosen = explorer.figure.axes[1].lines
    for alarm in explorer.controls[0].values:
        explorer.at(alarm)
        assert chosen.get_ydata()[0] < 1.03 * curve.get_ydata().min()
    habit, best, *rough = (lesson.cost(lesson.fraud, lesson.p >= t) for t in (0.5, 0.1, 0.05, 0.2))
    assert habit - max(rough) > 0.75 * (habit - best)
    assert (habit - best, (habit - best) / habit) == approx((2, 0.4), rel=0.03)


def test_scikit_learns_tuner_maximises_balanced_accuracy_by_default():
    assert TunedThresholdClassifierCV(None).scoring == "balanced_accuracy"


def test_scikit_learns_tuner_takes_the_lessons_cost(lesson):
    scoring = metrics.make_scorer(lesson.cost, greater_is_better=False)
    log_odds = np.log(lesson.p / (1 - lesson.p))[:10_000, None]
    tuner = TunedThresholdClassifierCV(LogisticRegression(), scoring=scoring, cv=2)
    assert tuner.fit(log_odds, lesson.fraud[:10_000]).best_threshold_ == approx(0.1, abs=0.05)


def test_what_the_prose_says_of_the_flights(lesson):
    y, p = lesson.y_test, lesson.p_test
    assert round(lesson.very_late.mean(), 2) == round(y.mean(), 2) == 0.03
    assert metrics.average_precision_score(y, p) / y.mean() == approx(2, abs=0.3)
    assert p.max() < 0.5
    for threshold in (1 / 30, lesson.tuned):
        assert np.sum(~y & (p >= threshold)) > 2000
        assert bill(y, p >= threshold, 10, 290) < 0.8 * bill(y, p >= 0.5, 10, 290)


def test_the_expected_costs_of_one_payment(lesson):
    one_in_five = np.arange(5) == 0
    costs = [lesson.cost(one_in_five, np.full(5, blocked)) for blocked in (False, True)]
    assert costs == [18, 8]


@pytest.mark.parametrize("rows", [3, 20_000])
def test_a_learners_own_data(rows):
    p = np.random.default_rng(0).random(rows)
    y = np.append([0, 1], p[2:] > 0.7)
    for explorer in (explore_rarity(y, p), explore_costs(y, p, 0.5, 12_000)):
        for state in extremes(explorer):
            assert text_faults(explorer.at(*explorer.values(state)).figure) == []


def test_costs_need_probabilities_and_prices():
    with pytest.raises(ValueError, match="between 0 and 1"):
        explore_costs([0, 1], [-2, 3], 1, 9)
    with pytest.raises(ValueError, match="above 0"):
        explore_costs([0, 1], [0.2, 0.3], 0, 9)
