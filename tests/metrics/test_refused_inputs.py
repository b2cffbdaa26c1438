"""Rule 2: bad input raises a ValueError that names the argument and the cause."""

import inspect
from datetime import date

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import metricslib as ml

from .table import each, each_reader, sample

NAN, INF = float("nan"), float("inf")
BAD = [
    ([0, 1], "same length"),
    ([], "empty"),
    (np.empty((3, 0)), "empty"),
    ([0, 1, NAN], "missing"),
    (np.float32([NAN, 1, 0]), "missing"),
    ([0, 1, None], "missing"),
    ([0.0, 1.0, pd.NA], "missing"),
    ([0, 1, pd.NaT], "missing"),
    (["a", "b", NAN], "missing"),
    ([NAN, "a", "b"], "missing"),
    (np.array([0, 1, NAN], object), "missing"),
    (pd.array([0, 1, None]), "missing"),
    (pd.array([True, False, None]), "missing"),
    (pd.Series(["a", "b", None], dtype="string"), "missing"),
    (pd.Categorical([0, 1, None]), "missing"),
    (pd.Categorical(["a", "b", None]), "missing"),
    (np.array(["a", "b", None], np.dtypes.StringDType(na_object=None)), "missing"),
    (np.ma.array([0, 1, 1], mask=[0, 0, 1]), "missing"),
    (list(np.ma.array([[0], [1], [1]], mask=[0, 0, 1])), "missing"),
    ([0, 1, INF], "infinite"),
    ([-INF, 0, 1], "infinite"),
    ([0, 1, "1"], "mixes text"),
    (["1", 0, 1], "mixes text"),
    ([0.0, 1.0, np.str_("1")], "mixes text"),
    ([[0, 1], [1], [0]], "different length"),
    (pd.Series([[0, 1], [1, 0], [1, 1]]), "collection in each row"),
    ([{0}, {1}, {0, 1}], "collection in each row"),
    (np.zeros((3, 2, 2)), "shape"),
    ({0, 1, 2}, "set"),
    ({0: 0, 1: 1, 2: 1}, "dict"),
    (iter([0, 1, 1]), "iterator"),
    ("011", "str"),
    (1, "int"),
    (None, "NoneType"),
    (sparse.csr_array(np.eye(3)), "toarray"),
    ([0, 1, 1j], "complex"),
    ([b"a", b"b", b"a"], "convert"),
    ([date(2020, 1, 1)] * 3, "date"),
    (pd.to_datetime(["2020-01-01"] * 3), "datetime"),
]


def argument_names(metric):
    return list(inspect.signature(getattr(ml, metric.name)).parameters)[:2]


@each_reader()
@pytest.mark.parametrize("side", [0, 1])
def test_bad_values_in_either_argument(metric, side):
    for values, cause in BAD:
        data = list(sample(metric, 3))
        data[side] = values
        with pytest.raises(ValueError, match=cause) as refusal:
            metric(*data)
        assert argument_names(metric)[side] in str(refusal.value)


@each()
def test_every_metric_checks_both_arguments(metric):
    y, guess = sample(metric, 3)
    for data in ([0, 1, NAN], guess), (y, [0, 1, NAN]):
        with pytest.raises(ValueError, match="missing"):
            metric(*data)


def test_bad_values_in_a_harmonic_mean():
    for values, cause in BAD[1:]:
        with pytest.raises(ValueError, match=f"^values .*{cause}"):
            ml.harmonic_mean(values)


@each_reader(lambda metric: metric.takes == "numbers")
def test_a_bad_value_far_into_the_rows(metric):
    y, y_hat = np.ones(100_000), np.ones(100_000)
    y[-1] = y_hat[-1] = INF
    with pytest.raises(ValueError, match=r"y_true has infinite.*position 99999"):
        metric(y, y_hat)


@each_reader()
@pytest.mark.parametrize(
    "index", [[0, 1, 2], ["a", "b", "c"], [5, 5, 6], [0.5, 1, NAN], [(0, 1), (0, 2), (1, 1)]]
)
def test_the_same_index_in_another_order(metric, index):
    y, guess = (pd.Series(values, pd.Index(index)) for values in sample(metric, 3))
    with pytest.raises(ValueError, match="same index in a different order"):
        metric(y, guess[::-1].to_frame())


@each_reader()
@pytest.mark.parametrize("ids", [[10, 11, 13], ["10", "11", "12"], [12, 10, 99], [10, 10, 12]])
def test_differing_ids(metric, ids):
    y, guess = sample(metric, 3)
    with pytest.raises(ValueError, match=r"different indexes: at position \d the ids are 1\d and"):
        metric(pd.Series(y, [10, 11, 12]), pd.Series(guess, ids))


@pytest.mark.parametrize("metric", [ml.accuracy_score, ml.classification_report, ml.roc_auc_score])
def test_the_same_columns_in_another_order(metric):
    tags = pd.DataFrame({"a": [0, 1], "b": [1, 0]})
    with pytest.raises(ValueError, match="same columns in a different order"):
        metric(tags, tags[["b", "a"]])


@each_reader(lambda metric: metric.takes != "numbers")
def test_probabilities_where_labels_belong(metric):
    y, guess = sample(metric, 3)
    with pytest.raises(ValueError, match=r"holds 0.2, but labels.*threshold"):
        metric([1, 0.2, 0.7], guess)
    if metric.takes == "labels":
        with pytest.raises(ValueError, match=r"holds 0.2, but labels.*threshold"):
            metric(y, [1, 0.2, 0.7])
        with pytest.raises(ValueError, match="argmax"):
            metric(y, [[0.5, 0.5]] * 3)


@each_reader()
def test_text_against_numbers(metric):
    with pytest.raises(ValueError, match=f"{argument_names(metric)[1]} holds text"):
        metric([0, 1, 1], ["0", "1", "1"])


@each_reader(lambda metric: metric.takes == "numbers")
def test_regression_has_one_output(metric):
    with pytest.raises(ValueError, match="2 columns"):
        metric(np.ones((3, 2)), np.ones((3, 2)))


@each_reader(lambda metric: metric.takes == "probabilities")
@pytest.mark.parametrize("values", [[-0.01, 0.5], [0.5, 1.01]])
def test_scores_where_probabilities_belong(metric, values):
    with pytest.raises(ValueError, match="between 0 and 1"):
        metric([0, 1], values)


@each_reader(lambda metric: metric.takes in ("scores", "probabilities"))
def test_three_classes_with_one_score(metric):
    with pytest.raises(ValueError, match="only two"):
        metric([0, 1, 2], [0.1, 0.2, 0.3])


LABELS, TAGS, SCORED = ([0, 1, 2], [0, 2, 2]), ([[0, 1], [1, 1]],) * 2, ([0, 1], [0.2, 0.7])
THIRDS = [0, 1, 2], np.full((3, 3), 1 / 3)


@pytest.mark.parametrize(
    ("metric", "data", "options", "message"),
    [
        (ml.confusion_matrix, LABELS, {"labels": [0, 2]}, r"y_true holds \[1\], outside labels"),
        (ml.cohen_kappa_score, LABELS[::-1], {"labels": [0, 2]}, r"y2 holds \[1\], outside labels"),
        (ml.log_loss, THIRDS, {"labels": [0, 1, 3]}, "outside labels"),
        (ml.log_loss, THIRDS, {"pos_label": 3}, "not a class"),
        (ml.log_loss, SCORED, {"labels": [-1, 1]}, "outside labels"),
        (ml.roc_auc_score, THIRDS, {"labels": [0, 1, 3]}, "outside labels"),
        (ml.confusion_matrix, LABELS, {"labels": [0, 1, 2, 1]}, "repeats"),
        (ml.confusion_matrix, LABELS, {"labels": {0, 1, 2}}, "labels is of type set"),
        (ml.confusion_matrix, LABELS, {"labels": []}, "labels is empty"),
        (ml.confusion_matrix, LABELS, {"normalize": True}, "normalize is True"),
        (ml.confusion_matrix, TAGS, {}, "not a multilabel matrix"),
        (ml.matthews_corrcoef, TAGS, {}, "not a multilabel matrix"),
        (ml.accuracy_score, (TAGS[0], [0, 1]), {}, "shape"),
        (ml.accuracy_score, LABELS, {"normalize": "no"}, "normalize"),
        (ml.f1_score, LABELS, {}, "average='binary' needs two"),
        (ml.f1_score, ([0, 1], [-1, 1]), {}, "average='binary' needs two"),
        (ml.f1_score, TAGS, {}, "multilabel; pass average"),
        (ml.f1_score, LABELS, {"average": "mean"}, "average is 'mean'"),
        (ml.f1_score, LABELS, {"average": "samples"}, "needs multilabel"),
        (ml.f1_score, LABELS, {"average": None, "labels": ["0"]}, "mix text and numbers"),
        (ml.f1_score, TAGS, {"average": None, "labels": [-1]}, "columns from 0 to 1"),
        (ml.f1_score, ([0, 1], [0, 1]), {"labels": [0]}, "leaves out the positive"),
        (ml.f1_score, ([0, 1], [0, 1]), {"zero_division": "zero"}, "zero_division"),
        (ml.gini_score, SCORED, {"zero_division": None}, "zero_division"),
        (ml.fbeta_score, ([0, 1], [0, 1]), {"beta": -1}, "beta"),
        (ml.fbeta_score, ([0, 1], [0, 1]), {"beta": NAN}, "beta"),
        (ml.classification_report, LABELS, {"target_names": ["a"]}, "1 names"),
        (ml.classification_report, LABELS, {"digits": -1}, "digits"),
        (ml.classification_report, (["accuracy"],) * 2, {"output_dict": True}, "one name"),
        (ml.cohen_kappa_score, LABELS, {"weights": "cubic"}, "weights"),
        (ml.huber_loss, LABELS, {"delta": 0}, "delta"),
        (ml.huber_error, LABELS, {"delta": "1"}, "delta"),
        (ml.mean_absolute_scaled_error, LABELS, {"y_train": [1, 2], "season": 2}, "one season"),
        (ml.mean_absolute_scaled_error, LABELS, {"y_train": [1, 2], "season": 0}, "season is 0"),
        (ml.mean_absolute_scaled_error, LABELS, {"y_train": [1, NAN]}, "y_train has missing"),
        (ml.mean_pinball_loss, LABELS, {"alpha": 90}, "alpha"),
        (ml.root_mean_squared_error, ([1e200], [0]), {}, "too large"),
        (ml.roc_auc_score, THIRDS, {"multi_class": "ovo"}, "multi_class"),
        (ml.roc_auc_score, THIRDS, {"average": "samples"}, "needs multilabel"),
        (ml.roc_auc_score, (TAGS[0], np.ones((2, 3))), {}, "shape"),
        (ml.roc_curve, ([0, 1], [[0.8, 0.2], [0.3, 0.7]]), {}, r"\[:, 1\]"),
        (ml.roc_curve, SCORED, {"drop_intermediate": True}, "drop_intermediate"),
        (ml.log_loss, (TAGS[0], np.full((2, 2), 0.5)), {}, "single 1 per row"),
        (ml.calibration_curve, SCORED, {"n_bins": 0}, "n_bins"),
        (ml.calibration_curve, SCORED, {"n_bins": 2.5}, "n_bins"),
        (ml.calibration_curve, SCORED, {"strategy": "kmeans"}, "strategy"),
    ],
)
def test_bad_options_and_tasks(metric, data, options, message):
    with pytest.raises(ValueError, match=message):
        metric(*data, **options)
