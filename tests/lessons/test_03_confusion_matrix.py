import numpy as np
import pytest
from matplotlib.path import Path
from pytest import approx
from sklearn import datasets, metrics

import metricslib as ml
from metricslib.explore.confusion import (
    COLUMNS,
    ROWS,
    _run_of_squares,
    explore_prevalence,
    explore_threshold,
)
from metricslib.plots import style
from metricslib.plots.outcomes import plot_fractions, plot_outcomes
from metricslib.practice.checker import check
from tests.lessons.looking import extremes, text_faults, words
from tests.lessons.running import run


def rates_of_the_rows(got, matrix):
    y, y_pred = np.divmod(np.repeat(range(4), matrix.ravel()), 2)
    return got == approx(metrics.recall_score(y, y_pred, labels=[1, 0], average=None))


INDEPENDENT = {
    "precision": lambda got, y, y_pred: got == approx(metrics.precision_score(y, y_pred)),
    "recall": lambda got, y, y_pred: got == approx(metrics.recall_score(y, y_pred)),
    "useless": lambda got, y: (
        (metrics.accuracy_score(y, got), metrics.recall_score(y, got)) == approx((0.95, 0))
    ),
    "recall_and_specificity": rates_of_the_rows,
}


@pytest.fixture
def lesson():
    return run("03_confusion_matrix")


def test_the_twenty_emails(lesson):
    assert metrics.confusion_matrix(lesson.y, lesson.y_pred).tolist() == [[7, 3], [4, 6]]
    picture = plot_outcomes(lesson.y, lesson.y_pred)
    assert {"TN = 7", "FP = 3", "FN = 4", "TP = 6"} <= set(words(picture))
    dots = {line.get_color(): len(line.get_xdata()) for line in picture.figure.axes[0].lines}
    assert dots == {style.TN: 7, style.FP: 3, style.FN: 4, style.TP: 6}
    fractions = {"6/9 = 0.67", "6/10 = 0.60", "7/10 = 0.70", "13/20 = 0.65"}
    assert fractions <= set(words(plot_fractions(lesson.y, lesson.y_pred)))


@pytest.mark.parametrize(
    ("threshold", "shown"),
    [
        (0.34, {"10/10 = 1.00", "10/17 = 0.59", "13/20 = 0.65"}),
        (0.5, {"9/13 = 0.69", "9/10 = 0.90", "16/20 = 0.80", "25/30 = 0.83"}),
        (0.54, {"9/12 = 0.75"}),
        (0.56, {"8/11 = 0.73"}),
        (0.8, {"20/20 = 1.00", "5/10 = 0.50"}),
        (0.94, {"0/0: undefined", "0/10 = 0.00"}),
    ],
)
def test_the_thresholds_in_the_prose(lesson, threshold, shown):
    explorer = lesson.explorer(explore_threshold)
    assert threshold in explorer.controls[1].values
    assert shown <= set(words(explorer.at("precision", threshold)))


def test_every_state_agrees_with_scikit_learn(lesson):
    explorer = lesson.explorer(explore_threshold)
    assert explorer.is_ahead
    accuracies = []
    for threshold in explorer.controls[1].values:
        tn, fp, fn, tp = metrics.confusion_matrix(lesson.is_spam, lesson.s >= threshold).ravel()
        assert f"TN {tn}, FP {fp}, FN {fn}, TP {tp};" in explorer.update("recall", threshold)
        assert fp + fn > 0
        accuracies.append((tn + tp) / 30)
    assert accuracies[0] < max(accuracies) > accuracies[-1]


@pytest.mark.parametrize(
    ("metric", "counted", "dots", "frame"),
    [
        ("precision", {style.TP, style.FP}, 13, (1, 0, 1, 2)),
        ("recall", {style.TP, style.FN}, 10, (0, 1, 2, 1)),
        ("specificity", {style.TN, style.FP}, 20, (0, 0, 2, 1)),
        ("accuracy", {style.TP, style.FP, style.FN, style.TN}, 30, (0, 0, 2, 2)),
    ],
)
def test_only_the_denominator_stays_bright(lesson, metric, counted, dots, frame):
    lanes, matrix, _ = lesson.explorer(explore_threshold).at(metric, 0.5).figure.axes
    bright = [line for line in lanes.lines if line.get_alpha() == 1]
    assert {line.get_color() for line in bright} == counted
    assert sum(len(line.get_xdata()) for line in bright) == dots
    assert [p.get_bbox().bounds for p in matrix.patches if not p.get_fill()] == [frame]


@pytest.mark.parametrize(
    ("prevalence", "told"),
    [
        (0.33, "TN 536, FP 134, FN 33, TP 297; precision 0.69, recall 0.90, accuracy 0.83."),
        (0.02, "TN 784, FP 196, FN 2, TP 18; precision 0.08, recall 0.90, accuracy 0.80."),
    ],
)
def test_the_prevalences_in_the_prose(lesson, prevalence, told):
    assert lesson.explorer(explore_prevalence).at(prevalence).description.endswith(told)


@pytest.mark.parametrize(
    ("start", "stop"), [(0, 0), (0, 1), (2, 20), (20, 27), (25, 50), (33, 330), (990, 1000)]
)
def test_a_block_covers_exactly_its_squares(start, stop):
    centres = np.column_stack(np.divmod(np.arange(COLUMNS * ROWS), ROWS)) + 0.5
    inside = Path(_run_of_squares(start, stop)).contains_points(centres)
    assert np.flatnonzero(inside).tolist() == list(range(start, stop))


def test_the_second_filter_has_the_rates_that_the_mailbox_is_given(lesson):
    recalls = metrics.recall_score(lesson.is_spam, lesson.s >= 0.5, average=None)
    assert recalls == approx([0.8, 0.9])


def test_junking_everything_has_the_brochures_counts(lesson):
    assert metrics.confusion_matrix(lesson.mailbox, lesson.junk_all).tolist() == [[0, 20], [0, 980]]
    assert metrics.balanced_accuracy_score(lesson.mailbox, lesson.junk_all) == 0.5
    assert metrics.matthews_corrcoef(lesson.mailbox, lesson.junk_all) == 0
    assert metrics.precision_score([0] * 10 + [1] * 990, [1] * 1000) == approx(0.99)


def test_both_libraries_warn_of_zero_over_zero(lesson):
    ours, theirs = (warning.category for warning in lesson.caught)
    assert ours is ml.UndefinedMetricWarning
    assert theirs.__module__.startswith("sklearn")


def test_the_digits(lesson):
    assert metrics.accuracy_score(lesson.digit, lesson.digit_pred) == approx(0.83, abs=0.005)
    assert lesson.matrix[2, 8] == 33
    assert lesson.matrix[2, 2] < lesson.matrix[2].sum() / 2
    assert lesson.matrix[:, 8].sum() > 1.5 * lesson.matrix[8].sum()


def test_the_tumours_and_the_two_slips(lesson):
    pair = lesson.y_test, lesson.diagnosis
    assert metrics.precision_score(*pair) == approx(0.96, abs=0.005)
    assert metrics.recall_score(*pair) == approx(0.98, abs=0.005)
    assert metrics.precision_score(*pair[::-1]) == metrics.recall_score(*pair)
    assert datasets.load_breast_cancer().target_names[1] == "benign"
    assert lesson.model.n_features_in_ == 30


def last_negatives_flagged(y):
    y_pred = [False] * len(y)
    for i in reversed(range(len(y))):
        if not y[i] and sum(y_pred) + sum(y) < 0.05 * len(y):
            y_pred[i] = True
    return y_pred


@pytest.mark.parametrize(
    ("answer", "told"),
    [
        (lambda y: y, "Recall is not zero"),
        (lambda y: 0 * y, "accuracy is 97.5%"),
        (lambda y: 0 * y, "Add false alarms"),
        (lambda y: 1 - y, "Flag fewer negatives"),
        (lambda y: 0 * y + 0.05, "must be 0 or 1"),
        (last_negatives_flagged, "Right"),
    ],
)
def test_what_a_useless_model_is_told(lesson, answer, told):
    assert told in check(lesson.practice.items["useless"], answer).text


@pytest.mark.parametrize("rows", [3, 200_000])
def test_a_learners_own_data(rows):
    y = np.resize(["fraud", "ok", "ok"], rows)
    scores = np.random.default_rng(rows).normal(y == "fraud").astype("float32") * 40
    names = "an ordinary payment", "{fraud} of $5 or $10"
    explorer = explore_threshold(y, scores, names=names, pos_label="fraud")
    assert explorer.is_ahead
    for state in extremes(explorer):
        assert text_faults(explorer.at(*explorer.values(state)).figure) == []
    y_pred = np.where(scores >= 0, "fraud", "ok")
    for plot in (plot_outcomes, plot_fractions):
        assert text_faults(plot(y, y_pred, pos_label="fraud").figure) == []


@pytest.mark.parametrize("rates", [(0, 1), (1, 0), (0.737, 0.991)])
def test_any_classifier_can_meet_any_prevalence(rates):
    explorer = explore_prevalence(*rates)
    for state in extremes(explorer):
        picture = explorer.at(*explorer.values(state))
        assert text_faults(picture.figure) == []
        assert "nan" not in picture.description
        counts = [text.get_text() for text in picture.figure.axes[2].texts]
        assert sum(float(count) for count in counts if count[0].isdigit()) == pytest.approx(1000)


@pytest.mark.parametrize(
    ("draw", "arguments", "cause"),
    [
        (explore_threshold, ([1, 1], [0.2, 0.4]), "one class"),
        (explore_threshold, ([0, 1], [0.2, np.nan]), "NaN"),
        (explore_prevalence, (90, 0.8), "recall is 90"),
        (plot_outcomes, ([0, 1], [0.2, 0.7]), "apply a threshold"),
        (plot_outcomes, ([0, 1, 2], [0, 1, 2]), "two classes"),
        (plot_fractions, (["a", "b"], ["a", "a"]), "pos_label"),
    ],
)
def test_bad_data_is_refused_with_its_cause(draw, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        draw(*arguments)
