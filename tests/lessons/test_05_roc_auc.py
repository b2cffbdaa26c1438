import numpy as np
import pytest
from pytest import approx
from sklearn import metrics

from metricslib.explore.roc import explore_pairs, explore_roc, explore_separation
from metricslib.practice.checker import check
from tests.lessons.looking import extremes, text_faults, words
from tests.lessons.running import run


def same_auc_for_any_labels(new, s):
    labellings = [(s >= cut).astype(int) for cut in np.unique(s)[1:]] + [np.arange(len(s)) % 2]
    areas = [[metrics.roc_auc_score(y, scores) for y in labellings] for scores in (new, s)]
    return 0 <= new.min() < new.max() < 0.5 and areas[0] == approx(areas[1])


INDEPENDENT = {
    "false_positive_rate": lambda got, y, y_pred: (
        got == approx(1 - metrics.recall_score(y, y_pred, pos_label=0))
    ),
    "pair_auc": lambda got, y, s: got == approx(metrics.roc_auc_score(y, s)),
    "timid": same_auc_for_any_labels,
    "model_auc": lambda got, y, p: got == approx(metrics.roc_auc_score(y, p[:, 1])),
}


@pytest.fixture
def lesson():
    return run("05_roc_auc")


@pytest.mark.parametrize(
    ("threshold", "tp", "fp"), [(0.91, 0, 0), (0.7, 5, 0), (0.5, 9, 2), (0.4, 10, 5), (0.2, 10, 10)]
)
def test_the_sweep_shows_the_rates(lesson, threshold, tp, fp):
    explorer = lesson.explorer(explore_roc)
    assert threshold in explorer.controls[0].values
    shown = words(explorer.at(threshold))
    assert f"TPR = {tp}/10 = {tp / 10:.2f}" in shown
    assert f"FPR = {fp}/10 = {fp / 10:.2f}" in shown


def test_three_patients_sit_on_the_line(lesson):
    assert np.sum(lesson.s == 0.5) == 3


def test_the_pairs_add_up_to_the_area(lesson):
    explorer = lesson.explorer(explore_pairs)
    assert {"89", "7", "4", "92.5 / 100 = 0.925"} <= set(words(explorer.at(1)))
    assert "0 / 100 = 0.000" in words(explorer.at(0))


@pytest.mark.parametrize(("gap", "auc"), [(-4, "0.002"), (0, "0.50"), (1, "0.76")])
def test_the_gaps_in_the_prose(lesson, gap, auc):
    assert lesson.explorer(explore_separation).at(gap).description.endswith(f"AUC is {auc}.")


def test_equal_areas_suit_different_customers(lesson):
    def corners(scores):
        return set(zip(*metrics.roc_curve(lesson.y, scores)[:2], strict=True))

    assert corners(lesson.misses_two) == {(0, 0), (0, 0.8), (1, 0.8), (1, 1)}
    assert corners(lesson.alarms_two) == {(0, 0), (0.2, 0), (0.2, 1), (1, 1)}


def test_copies_of_the_healthy_leave_the_area_alone(lesson):
    scores = [*np.tile(lesson.healthy, 1000), *lesson.ill]
    assert metrics.roc_auc_score([0] * 10_000 + [1] * 10, scores) == approx(0.925)


def test_sizes_of_the_real_data(lesson):
    assert len(lesson.y_train) + len(lesson.y_test) == 569
    assert len(lesson.truth) == 109


@pytest.mark.parametrize(
    ("answer", "told"),
    [
        (lambda s: s, "would be flagged"),
        (lambda s: s / 100, "below 0"),
        (lambda s: 0.25 + s / 100, "below 0"),
        (lambda s: 0.4 / (1 + np.exp(s)), "changed places"),
        (lambda s: np.clip(s, 0, 0.49), "turn wins into ties"),
        (lambda s: 0.5 / (1 + np.exp(-s)), "Right"),
    ],
)
def test_what_a_timid_model_is_told(lesson, answer, told):
    assert told in check(lesson.practice.items["timid"], answer).text


@pytest.mark.parametrize("explore", [explore_roc, explore_pairs])
@pytest.mark.parametrize("rows", [2, 200_000])
def test_a_learners_own_data(explore, rows):
    rng = np.random.default_rng(rows)
    y = np.resize(["fraud", "ok", "ok"], rows)
    explorer = explore(y, rng.normal(y == "fraud").astype("float32") * 40, pos_label="fraud")
    for state in extremes(explorer):
        assert text_faults(explorer.at(*explorer.values(state)).figure) == []


@pytest.mark.parametrize("explore", [explore_roc, explore_pairs])
@pytest.mark.parametrize(
    ("y", "scores", "cause"),
    [([1, 1], [0.2, 0.4], "one class"), ([0, 1], [0.2], "length"), ([0, 1], [0.2, np.nan], "NaN")],
)
def test_bad_data_is_refused_with_its_cause(explore, y, scores, cause):
    with pytest.raises(ValueError, match=cause):
        explore(y, scores)
