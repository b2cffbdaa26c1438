"""Rules 3 to 10 of docs/reference.md: where the library takes a stand."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest

import metricslib as ml

from .table import assert_same, each, sample


def renamed(metric, negative, positive):
    y, guess = sample(metric)
    names = np.array([negative, positive])
    return names[y], names[guess] if metric.takes == "labels" else guess


@each(lambda metric: metric.positive)
class TestPositiveClass:
    def test_one_is_positive_beside_minus_one(self, metric):
        assert_same(metric(*renamed(metric, -1, 1)), metric(*sample(metric)))

    def test_other_labels_need_pos_label(self, metric):
        for names in [(1, 2), (2, 1), (-1, 0), ("ok", "fraud"), ("0", "1")]:
            with pytest.raises(ValueError, match="pos_label="):
                metric(*renamed(metric, *names))
            assert_same(
                metric(*renamed(metric, *names), pos_label=names[1]), metric(*sample(metric))
            )

    def test_zero_can_be_positive(self, metric):
        assert_same(metric(*renamed(metric, 1, 0), pos_label=0), metric(*sample(metric)))

    def test_pos_label_must_be_a_class(self, metric):
        for names, wrong in [((0, 1), 2), ((0, 1), "1"), (("a", "a"), 1), ((0, 1), [0, 1])]:
            with pytest.raises(ValueError, match="is not a class"):
                metric(*renamed(metric, *names), pos_label=wrong)


def test_one_class_keeps_its_sign():
    assert ml.hinge_loss([1, 1], [2, 3]) == ml.hinge_loss([0, 0], [-2, -3]) == 0
    assert ml.hinge_loss([-1, -1], [2, 3]) == 3.5
    assert ml.specificity_score(["ham"], ["ham"], pos_label="spam") == 1
    assert ml.brier_score_loss(["ham"], [0.25], pos_label="spam") == 0.0625


def test_a_curve_can_set_one_class_against_the_rest():
    scores = [0.1, 0.8, 0.3]
    assert_same(ml.roc_curve(list("abc"), scores, pos_label="b"), ml.roc_curve([0, 1, 0], scores))


def test_pos_label_with_an_average_warns():
    with pytest.warns(UserWarning, match="pos_label is ignored"):
        assert ml.recall_score([0, 1], [0, 0], pos_label=0, average="macro") == 0.5


EMPTY_ROW = ([[1, 0], [0, 0]],) * 2
THIRDS = np.full((2, 3), 1 / 3)
UNDEFINED = [
    (ml.precision_score, ([0, 1], [0, 0]), {}, "no positive predictions", 0.5),
    (ml.recall_score, ([0, 0], [0, 1]), {}, "no positives in y_true", 0.5),
    (ml.specificity_score, ([1, 1], [0, 1]), {}, "no negatives", 0.5),
    (ml.f1_score, ([0, 0], [0, 0]), {}, "no positives in y_true or y_pred", 0.5),
    (ml.fbeta_score, ([0, 1], [0, 0]), {"beta": 0}, "no positive predictions", 0.5),
    (ml.precision_score, (list("abc"), list("aaa")), {"average": "macro"}, "'b', 'c'", 4 / 9),
    (ml.precision_score, (list("abc"), list("aaa")), {"average": "weighted"}, "'b', 'c'", 4 / 9),
    (ml.precision_score, ([0, 1], [0, 0]), {"average": None}, r"classes \[1\]", [0.5, 0.5]),
    (ml.f1_score, ([0], [0]), {"average": "micro", "labels": [7]}, r"classes \[7\]", 0.5),
    (ml.f1_score, ([0], [7]), {"average": "weighted", "labels": [7]}, "no positives", 0.5),
    (ml.f1_score, EMPTY_ROW, {"average": "samples"}, r"rows \[1\]", 0.75),
    (ml.balanced_accuracy_score, ([1, 1], [0, 1]), {"adjusted": True}, "one class", 0.5),
    (ml.confusion_matrix, ([0], [0]), {"normalize": "true"}, "y_true", [[1, 0], [0.5, 0.5]]),
    (ml.cohen_kappa_score, ([3, 3], [3, 3]), {}, "one class", 0.5),
    (ml.quadratic_weighted_kappa, ([3, 3], [3, 3]), {"labels": [1, 2, 3]}, "one class", 0.5),
    (ml.roc_auc_score, ([1, 1], [0.2, 0.3]), {}, "one class", 0.5),
    (ml.gini_score, ([0, 0], [0.2, 0.3]), {}, "one class", 0.5),
    (ml.roc_auc_score, ([0, 1], THIRDS), {"labels": [0, 1, 2]}, "no positives", 0.5),
    (ml.average_precision_score, ([0, 0], [0.2, 0.3]), {}, "no positives", 0.5),
    (ml.r2_score, ([0.1] * 3, [0.1, 0.1, 0.2]), {}, "constant", 0.5),
    (ml.mean_absolute_scaled_error, ([1], [2]), {"y_train": [3, 3]}, "y_train is constant", 0.5),
    (ml.mean_absolute_scaled_error, ([1], [1]), {"y_train": [1, 2, 1], "season": 2}, "season", 0.5),
    (ml.r2_score, ([0, 0], [0, 0]), {}, "constant", 0.5),
    (ml.r2_score, ([5], [4]), {}, "constant", 0.5),
    (ml.mean_absolute_percentage_error, ([0, 1], [3, 1]), {}, "holds a 0", 0.25),
    (ml.mean_absolute_percentage_error, ([0, 1], [0, 1]), {}, "holds a 0", 0.25),
]


@pytest.mark.parametrize(("metric", "data", "options", "cause", "with_a_half"), UNDEFINED)
def test_zero_over_zero(metric, data, options, cause, with_a_half):
    with pytest.warns(ml.UndefinedMetricWarning, match=f"{cause}.*zero_division") as said:
        assert np.isnan(metric(*data, **options)).any()
    assert [warning.filename for warning in said] == [__file__]
    assert_same(metric(*data, **options, zero_division=0.5), with_a_half)
    assert np.isnan(metric(*data, **options, zero_division=np.nan)).any()


@pytest.mark.parametrize(
    ("curve", "y", "part"),
    [(ml.roc_curve, [1, 1], 0), (ml.roc_curve, [0, 0], 1), (ml.precision_recall_curve, [0, 0], 1)],
)
def test_a_curve_of_one_class(curve, y, part):
    with pytest.warns(ml.UndefinedMetricWarning) as said:
        parts = curve(y, [0.2, 0.3])
    assert len(said) == 1
    assert np.isnan(parts[part]).all()
    assert np.isfinite(parts[1 - part]).all()


def test_a_report_warns_once_however_many_gaps_it_has():
    with pytest.warns(ml.UndefinedMetricWarning, match="'b', 'c', 'macro avg'") as said:
        report = ml.classification_report(list("abc"), list("aaa"), output_dict=True)
    assert len(said) == 1
    assert np.isnan(report["macro avg"]["precision"])
    assert report["macro avg"]["recall"] == report["accuracy"] == pytest.approx(1 / 3)


def test_what_only_looks_undefined():
    assert ml.f1_score([1, 0], [0, 0]) == ml.f1_score([1, 0], [0, 1], zero_division=1) == 0
    assert ml.matthews_corrcoef([1, 1], [1, 1]) == ml.matthews_corrcoef([0, 1], [0, 0]) == 0
    assert ml.cohen_kappa_score([1, 1], [2, 2]) == 0
    # Class 2 never occurs, so it has no weight and is not among the true classes.
    assert ml.recall_score([0, 1], [0, 2], average="weighted") == 0.5
    assert ml.balanced_accuracy_score([0, 1], [0, 2]) == 0.5


@pytest.mark.parametrize("stray", [-1, 2, 0.5, "a"])
def test_a_multilabel_matrix_holds_only_0_and_1(stray):
    tags = [["a", "b"]] * 2 if stray == "a" else [[1, stray], [0, 1]]
    for metric in (ml.accuracy_score, ml.classification_report, ml.roc_auc_score):
        with pytest.raises(ValueError, match=f"holding {stray!r}.*only 0 and 1"):
            metric(tags, [[1, 0], [0, 1]])


@pytest.mark.parametrize("kind", [int, bool, float])
def test_a_matrix_of_0_and_1_is_always_two_by_two(kind):
    assert ml.confusion_matrix([kind(0)] * 3, [0] * 3).tolist() == [[3, 0], [0, 0]]
    assert ml.confusion_matrix([kind(1)] * 3, [1] * 3).tolist() == [[0, 0], [0, 3]]
    assert ml.confusion_matrix([kind(1)] * 3, [0] * 3).tolist() == [[0, 0], [3, 0]]


class TestWeightedKappa:
    grades = np.array([[1, 2, 5, 5, 1, 2], [2, 1, 5, 2, 1, 5]])
    scale = ("awful", "poor", "fair", "good", "superb")
    words = np.take(scale, grades - 1)

    def test_unused_grades_keep_their_distance(self):
        for grades in (self.grades, self.grades * 10**9, self.grades + 2**60, -1.0 * self.grades):
            assert ml.quadratic_weighted_kappa(*grades) == pytest.approx(11 / 26)
        linear = ml.cohen_kappa_score(*self.grades, weights="linear")
        assert linear == pytest.approx(
            ml.cohen_kappa_score(*self.grades, weights="linear", labels=range(7))
        )

    def test_numbers_in_an_ordered_categorical_keep_their_distance(self):
        pair = (pd.Categorical(grades, ordered=True) for grades in self.grades)
        assert ml.quadratic_weighted_kappa(*pair) == pytest.approx(11 / 26)

    def test_labels_are_the_whole_scale(self):
        assert ml.quadratic_weighted_kappa(*self.words, labels=self.scale) == pytest.approx(11 / 26)
        assert ml.quadratic_weighted_kappa(*self.grades, labels=[1, 2, 5]) == pytest.approx(0.5)

    def test_an_ordered_categorical_gives_the_scale(self):
        first, second = (pd.Categorical(words, self.scale, ordered=True) for words in self.words)
        for pair in [
            (first, second),
            (self.words[0], pd.Series(second)),
            (pd.DataFrame({"x": first}), self.words[1]),
        ]:
            assert ml.quadratic_weighted_kappa(*pair) == pytest.approx(11 / 26)
        with pytest.raises(ValueError, match="y1 is ordered"):
            ml.quadratic_weighted_kappa(first, second.reorder_categories(sorted(self.scale)))

    def test_words_have_no_order_of_their_own(self):
        for pair in (self.words, map(pd.Categorical, self.words), self.grades.astype(str)):
            with pytest.raises(ValueError, match="order is unknown"):
                ml.quadratic_weighted_kappa(*pair)


@pytest.mark.parametrize(
    "metric",
    [ml.log_loss, ml.brier_score_loss, ml.hinge_loss, ml.roc_auc_score, ml.average_precision_score],
)
class TestColumnOrder:
    y = np.array(["ant", "bee", "cat", "bee"])
    p = np.array([[0.7, 0.2, 0.1], [0.3, 0.4, 0.3], [0.1, 0.3, 0.6], [0.5, 0.3, 0.2]])

    def test_labels_come_first_and_then_column_names(self, metric):
        expected, turned = pytest.approx(metric(self.y, self.p)), self.p[:, [2, 0, 1]]
        order = ["cat", "ant", "bee"]
        assert metric(self.y, turned) != expected
        assert metric(self.y, turned, labels=order) == expected
        assert metric(self.y, pd.DataFrame(turned, columns=order)) == expected
        assert metric(self.y, pd.DataFrame(turned, columns=sorted(order)), labels=order) == expected

    def test_numbers_as_column_names(self, metric):
        for names in ([3, 1, 2], ["3", "1", "2"]):
            frame = pd.DataFrame(self.p[:, [2, 0, 1]], columns=names)
            for y in ([1, 2, 3, 2], [1.0, 2.0, 3.0, 2.0]):
                assert metric(y, frame) == pytest.approx(metric(self.y, self.p))

    def test_other_column_names_mean_sorted_order(self, metric):
        for names in (None, ["z", "y", "x"]):
            frame = pd.DataFrame(self.p, columns=names)
            assert metric([1, 2, 3, 2], frame) == metric(self.y, frame) == metric(self.y, self.p)

    def test_doubtful_columns_are_refused(self, metric):
        with pytest.raises(ValueError, match=r"none for \['bee'\]"):
            metric(self.y, pd.DataFrame(self.p, columns=["cat", "ant", "Bee"]))
        with pytest.raises(ValueError, match="3 columns but the classes"):
            metric([1, 2, 2, 1], pd.DataFrame(self.p))


def test_named_columns_may_include_an_absent_class():
    frame = pd.DataFrame([[0.2, 0.3, 0.5]], columns=["c", "a", "b"])
    assert ml.log_loss(["a"], frame) == pytest.approx(-np.log(0.3))
    assert ml.log_loss([1], frame.set_axis([0, 1, 2], axis=1)) == pytest.approx(-np.log(0.3))
    assert ml.log_loss([1, 1], [[0.2, 0.8]] * 2) == pytest.approx(-np.log(0.8))


@pytest.mark.parametrize(
    "metric", [ml.log_loss, ml.brier_score_loss, ml.roc_auc_score, ml.average_precision_score]
)
def test_two_columns_say_the_same_as_one(metric):
    y, p = [0, 1, 1, 0, 0], np.array([0.2, 0.7, 0.4, 0.5, 0.1])
    assert metric(y, np.column_stack([1 - p, p])) == pytest.approx(metric(y, p))
    assert metric(y, np.column_stack([p, 1 - p]), labels=[1, 0]) == pytest.approx(metric(y, p))


@pytest.mark.parametrize("metric", [ml.log_loss, ml.brier_score_loss, ml.roc_auc_score])
def test_rows_sum_to_one_give_or_take_rounding(metric):
    y, p = np.arange(500) % 10, np.random.default_rng(0).dirichlet([5] * 10, 500)
    assert metric(y, p.round(2)) == pytest.approx(metric(y, p), rel=0.01)
    assert metric(y, p.astype(np.float16)) == pytest.approx(metric(y, p), rel=0.001)
    p[7] *= 0.9
    with pytest.raises(ValueError, match=r"row 7 .* sums to 0.9"):
        metric(y, p)
    with pytest.raises(ValueError, match=r"sums to 0.96"):
        metric([0, 1], [[0.48, 0.48], [0.5, 0.5]])


@pytest.mark.parametrize("kind", [np.float16, np.float32, np.float64, int, bool])
def test_log_loss_clips_at_float64_epsilon(kind):
    assert ml.log_losses([0, 1], np.array([1, 0], kind)) == pytest.approx([52 * np.log(2)] * 2)
    assert ml.log_loss([0], np.array([[0, 1]], kind)) == pytest.approx(52 * np.log(2))


@each(lambda metric: metric.takes == "scores")
@pytest.mark.parametrize("kind", [int, float, bool])
def test_hard_labels_as_scores_warn(metric, kind):
    y, hard = [0, 0, 1, 1], np.array([0, 1, 1, 1], kind)
    with pytest.warns(ml.HardLabelsWarning, match="hard labels") as said:
        getattr(ml, metric.name)(y, hard)
    assert [warning.filename for warning in said] == [__file__]
    metric(y, [0, 1, 0.5, 1])


def test_auc_of_hard_labels_is_balanced_accuracy():
    with pytest.warns(ml.HardLabelsWarning):
        assert ml.roc_auc_score([0, 0, 1, 1], [0, 1, 1, 1]) == 0.75


def test_the_roc_curve_keeps_every_threshold():
    y, scores = np.array([0, 0, 0, 1, 0, 1, 1]), np.array([1, 2, 3, 4, 4, 5, 6])
    fpr, tpr, thresholds = ml.roc_curve(y, scores)
    assert thresholds.tolist() == [np.inf, 6, 5, 4, 3, 2, 1]
    predicted = scores >= thresholds[:, None]
    assert_same((fpr, tpr), (predicted[:, y == 0].mean(axis=1), predicted[:, y == 1].mean(axis=1)))


def test_ties_count_a_half():
    assert (
        ml.roc_auc_score([0, 1, 0, 1], [0.3] * 4) == ml.roc_auc_score([0, 1, 1], [2, 2, 2]) == 0.5
    )
    assert ml.roc_auc_score([0, 1, 1], [0.0, -0.0, 2.0]) == 0.75
    assert ml.average_precision_score([1, 0, 0, 0], [0.3] * 4) == 0.25


def test_a_table_of_ids_is_refused():
    ids = np.arange(5001)
    for metric in (ml.confusion_matrix, ml.quadratic_weighted_kappa):
        with pytest.raises(ValueError, match=r"5,001 classes.*ids"):
            metric(ids, ids)
    assert ml.confusion_matrix(ids[1:], ids[1:]).shape == (5000, 5000)


@each()
def test_memory_is_linear(metric):
    n = 20_000
    y, guess = sample(metric, n)
    if metric.takes != "labels":
        guess = np.random.default_rng(0).random(n)
    elif metric.gives != "table" and metric.name != "quadratic_weighted_kappa":
        y = guess = np.arange(n) * 10**9
    options = {"average": "macro"} if metric.takes == "labels" and metric.positive else {}
    tracemalloc.start()
    try:
        metric(y, guess, **options)
        assert tracemalloc.get_traced_memory()[1] < 500 * n
    finally:
        tracemalloc.stop()
