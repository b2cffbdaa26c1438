import re

import numpy as np
import pytest
from pytest import approx
from sklearn import metrics

import metricslib as ml
from metricslib.explore.label_thresholds import explore_label_thresholds
from metricslib.explore.multilabel import explore_averages, explore_rare_label
from metricslib.plots.multilabel import plot_averages, plot_tags
from metricslib.practice.checker import check
from tests.lessons.looking import extremes, text_faults, words
from tests.lessons.running import run

WAYS = "samples", "macro", "micro"


def f1(y, y_pred, average):
    return metrics.f1_score(y, y_pred, average=average, zero_division=0)


def marks(students):
    return [int(mark) for mark in "".join(students)]


INDEPENDENT = {
    "weighted_f1": lambda got, y, y_pred: got == approx(f1(y, y_pred, "weighted")),
    "good_when_pooled": lambda got, y: f1(y, got, "micro") >= 0.8 and f1(y, got, "macro") <= 0.5,
    "macro_f1": lambda got, y, y_pred: got == approx(f1(y, y_pred, "macro")),
    "exam_f1": lambda got, y, y_pred: got == approx(f1(marks(y), marks(y_pred), "binary")),
}


@pytest.fixture
def lesson():
    return run("07_multilabel_f1")


def test_the_three_groupings_show_their_fractions(lesson):
    shown = [word for word in words(plot_averages(lesson.y, lesson.model_a)) if "/" in word]
    assert shown == ["6/6", "4/5", "4/4", "4/4", "2/3", "8/9", "8/8", "4/4", "0/1", "20/22"]


def test_each_cell_is_named_for_its_outcome():
    shown = words(plot_tags([[0, 0], [1, 1]], {"model": [[0, 1], [0, 1]]}))
    assert [word for word in shown if word in ("TN", "FP", "FN", "TP")] == ["TN", "FP", "FN", "TP"]


@pytest.mark.parametrize(
    ("cell", "samples", "macro", "micro"),
    [
        ((1, 3), "0.93", "0.97", "22/23 = 0.96"),
        ((0, 1), "0.85", "0.69", "18/21 = 0.86"),
        ((4, 1), "0.76", "0.69", "18/21 = 0.86"),
    ],
)
def test_the_clicks_in_the_prose(lesson, cell, samples, macro, micro):
    flipped = lesson.model_a.copy()
    flipped[cell] ^= 1
    picture = lesson.explorer(explore_averages).at(flipped)
    assert {samples, macro, micro} <= set(words(picture))
    assert f"samples {samples}, macro {macro}" in picture.description


def test_any_clicks_agree_with_scikit_learn(lesson):
    for y_pred in np.random.default_rng(0).integers(2, size=(10, 5, 4)):
        told = ", ".join(f"{way} {f1(lesson.y, y_pred, way):.2f}" for way in WAYS)
        description = lesson.explorer(explore_averages).at(y_pred).description
        assert told in re.sub(r"\d+/\d+ = ", "", description)


def test_an_empty_row_is_undefined_and_not_guessed(lesson):
    pair = lesson.y_exams, lesson.y_pred_exams
    assert {"0/0", "undefined", "0.56", "6/8 = 0.75"} <= set(
        words(explore_averages(*pair).at(pair[1]))
    )
    with pytest.warns(ml.UndefinedMetricWarning):
        assert np.isnan(ml.f1_score(*pair, average="samples"))
    with pytest.warns(UserWarning, match="ill-defined"):
        assert metrics.f1_score(*pair, average="samples") == approx(5 / 12)


def test_the_table_of_two_badly_heard_birds(lesson):
    each = metrics.precision_recall_fscore_support(lesson.truth, lesson.reported)[:3]
    assert np.transpose(each).round(2).tolist() == [[1, 0.1, 0.18], [0.1, 1, 0.18]]
    assert (lesson.precision, lesson.recall) == approx((0.55, 0.55))


def test_padding_leaves_f1_alone_and_flatters_accuracy(lesson):
    sat = np.concatenate(lesson.passed), np.concatenate(lesson.forecast)
    assert f1(*sat, "binary") == f1(lesson.y_exams, lesson.y_pred_exams, "micro") == 0.75
    assert np.mean(lesson.y_exams == lesson.y_pred_exams) > np.mean(sat[0] == sat[1])
    with pytest.raises(ValueError):  # noqa: PT011  (the wording is scikit-learn's to change)
        f1(lesson.passed, lesson.forecast, "micro")


def test_ruining_the_rare_label_and_the_common_one(lesson):
    explorer, scores = lesson.explorer(explore_rare_label), {}
    for bird, option in ((3, "cuckoo (42)"), (0, "robin (1,194)")):
        for share in (0, 1):
            heard = lesson.heard.copy()
            heard[lesson.sings[:, bird], bird] &= not share
            now = [f1(lesson.sings, heard, way) for way in ("macro", "micro", "weighted")]
            told = f"macro is {now[0]:.2f} and micro is {now[1]:.2f}."
            assert explorer.at(option, share).description.endswith(told)
            scores[bird, share] = np.array(now)
    assert scores[3, 0] == approx([0.9, 0.9, 0.9], abs=0.01)
    assert scores[3, 1][0] == approx(0.7, abs=0.04)
    assert (scores[3, 0] - scores[3, 1])[1:] == approx([0.01, 0.01], abs=0.005)
    assert scores[0, 1][1] < scores[0, 1][0]


def test_micro_is_the_mean_of_the_columns_weighted_by_their_denominators(lesson):
    y, y_pred = lesson.sings, lesson.heard
    weights = y.sum(axis=0) + y_pred.sum(axis=0)
    assert np.average(f1(y, y_pred, None), weights=weights) == approx(f1(y, y_pred, "micro"))
    assert weights[3] / weights.sum() < 0.02
    shown = words(lesson.explorer(explore_rare_label).at("cuckoo (42)", 0))
    assert f"cuckoo has {weights[3] / weights.sum():.1%} of the weight" in shown


def test_macro_is_the_noisier_number(lesson):
    resamples = np.random.default_rng(0).integers(2000, size=(100, 2000))
    macro, micro = (
        np.std([ml.f1_score(lesson.sings[i], lesson.heard[i], average=way) for i in resamples])
        for way in ("macro", "micro")
    )
    assert macro > 1.5 * micro


@pytest.mark.parametrize("threshold", [0, 0.5, 1])
def test_the_shared_threshold_agrees_with_scikit_learn(lesson, threshold):
    picture = lesson.explorer(explore_label_thresholds).at(threshold)
    pair = lesson.y_valid, lesson.p_valid >= threshold
    assert f"micro is {f1(*pair, 'micro'):.2f} and macro is {f1(*pair, 'macro'):.2f}" in (
        picture.description
    )
    assert {f"{score:.2f}" for score in f1(*pair, None)} <= set(words(picture))
    assert picture.description.endswith("own peak, macro is 0.49.")


def test_a_probability_on_the_threshold_is_positive_in_any_precision():
    for kind in ("float32", "float64"):
        explorer = explore_label_thresholds(np.eye(2), np.array([[0.7, 0], [0, 0.7]], kind))
        assert "macro is 1.00;" in explorer.at(0.7).description


def test_the_rarer_jobs_are_the_ones_never_found(lesson):
    found = metrics.recall_score(lesson.y_test, lesson.at_half, average=None)
    assert np.sum(found == 0) == np.sum(found[lesson.order[-7:]] == 0) == 5


def test_what_the_prose_says_of_the_thresholds(lesson):
    y, p = lesson.y_valid, lesson.p_valid
    assert f1(y, p >= 0.5, None)[lesson.order[-4:]].max() < 0.05
    assert np.corrcoef(lesson.thresholds, y.mean(axis=0))[0, 1] > 0.9
    macro, micro = (
        [f1(lesson.y_test, y_pred, way) for y_pred in lesson.candidates.values()]
        for way in ("macro", "micro")
    )
    assert macro[1] < macro[0] < macro[2] < f1(y, p >= lesson.thresholds, "macro")
    assert micro[2] < micro[1]


def common(y):
    return y.sum(axis=0) >= np.sort(y.sum(axis=0))[2]


@pytest.mark.parametrize(
    ("answer", "told"),
    [
        (lambda y: y, "macro-F1 is 1.000"),
        (lambda y: 0 * y, "Micro-F1 is 0.000"),
        (lambda y: y * ~common(y), "must be at least 0.8"),
        (lambda y: y / 2, "0 or 1"),
        (lambda y: (y == 1) & common(y), "Right"),
        (lambda y: (y * common(y)).tolist(), "Right"),
    ],
)
def test_what_a_model_that_is_good_when_pooled_is_told(lesson, answer, told):
    assert told in check(lesson.practice.items["good_when_pooled"], answer).text


def test_joining_the_rows_also_mends_the_exams(lesson):
    def joined(results, forecasts):
        return ml.f1_score(marks(results), marks(forecasts))

    assert "Right" in check(lesson.practice.items["exam_f1"], joined).text


def own_data(rows, columns):
    rng = np.random.default_rng(rows)
    y = rng.random((rows, columns)) < np.geomspace(0.7, 0.001, columns)
    y[0] = True
    names = [f"$ a long name {j}" for j in range(columns)]
    return y, (0.3 * y + 0.7 * rng.random(y.shape)).astype("float32"), names


@pytest.mark.parametrize("shape", [(1, 2), (8, 6)])
def test_a_learners_own_grid(shape):
    y, p, names = own_data(*shape)
    pictures = plot_averages(y, p > 0.5), plot_tags(y, {"A": p > 0.5, "B": y}, names=names)
    assert [text_faults(picture.figure) for picture in pictures] == [[], []]
    explorer = explore_averages(y, p > 0.5, names=names)
    for state in extremes(explorer):
        assert text_faults(explorer.at(*explorer.values(state)).figure) == []


@pytest.mark.parametrize("shape", [(3, 2), (200_000, 10)])
def test_a_learners_own_labels(shape):
    y, p, names = own_data(*shape)
    for explorer in (
        explore_rare_label(y, p > 0.5, names=names),
        explore_label_thresholds(y, p, names=names),
    ):
        assert explorer.is_ahead
        for state in extremes(explorer):
            assert text_faults(explorer.at(*explorer.values(state)).figure) == []


@pytest.mark.parametrize(
    "explore", [explore_averages, explore_rare_label, explore_label_thresholds]
)
@pytest.mark.parametrize(
    ("y", "other", "names", "cause"),
    [
        ([0, 1], [0, 1], None, "one label per row"),
        ([[0, 1], [1]], [[0, 1], [1]], None, "different length"),
        (np.eye(2), np.ones((2, 3)), None, "shape"),
        (np.eye(2), 2 * np.eye(2), None, "0 and 1"),
        (np.eye(2), [[0, 1], [np.nan, 0]], None, "NaN"),
        (np.eye(2), np.eye(2), ["one"], "names has 1"),
        (np.eye(21), np.eye(21), None, "at most"),
    ],
)
def test_bad_data_is_refused_with_its_cause(explore, y, other, names, cause):
    with pytest.raises(ValueError, match=cause):
        explore(y, other, names=names)


@pytest.mark.parametrize("explore", [explore_rare_label, explore_label_thresholds])
def test_a_label_that_never_occurs_is_named(explore):
    with pytest.raises(ValueError, match="no 1 for 'owl'"):
        explore([[1, 0], [1, 0]], np.eye(2), names=["wren", "owl"])


def test_crowded_names_in_kana_are_written_downwards():
    table = np.eye(4, dtype=int)
    names = ["コマドリ", "ミソサザイ", "ツグミ", "ルーク"]
    picture = plot_tags(table, {"A": table, "B": table}, names=names)
    last = picture.figure.axes[0].get_xticklabels()[-1]
    assert (last.get_text(), last.get_rotation()) == ("ル\n|\nク", 0)
