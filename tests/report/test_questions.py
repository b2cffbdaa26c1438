"""What the report takes from the data, what it asks for, and what it refuses."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import log_loss

from metricslib.report import report
from metricslib.report.options import OptionNeeded
from tests.report.samples import estimates


@pytest.mark.parametrize(
    ("y", "guess", "task", "positive"),
    [
        ([0, 1, 1], [0.2, 0.7, 0.4], "binary", 1),
        ([-1, 1, 1], [-2.5, 3.0, 0.4], "binary", 1),
        ([False, True, True], [0, 1, 0], "binary", True),
        ([0, 0, 0], [0.2, 0.7, 0.4], "binary", 1),
        ([1.5, 2, 3], [1, 2, 3], "regression", None),
        ([151, 75, 310], [160.2, 80.1, 290.0], "regression", None),
        ([151, 75, 310], [160, 80, 290], "regression", None),
        ([0] * 30 + [80.5, 912.25], [0] * 30 + [70, 800], "regression", None),
        (["a", "b", "c"], ["a", "a", "c"], "multiclass", None),
        (["a", "b", "b"], ["a", "b", "c"], "multiclass", None),
        (["New York", "New Delhi", "Rome"], ["Rome", "New Delhi", "Rome"], "multiclass", None),
        ([0, 1, 2], np.full((3, 3), 1 / 3), "multiclass", None),
        ([[0, 1], [1, 1]], [[0.2, 0.9], [0.7, 0.1]], "multilabel", None),
    ],
)
def test_an_evident_task_is_taken_and_stated(y, guess, task, positive):
    result = report(y, guess)
    assert (result.task, result.positive) == (task, positive)
    assert str(result).lower().startswith(task)


@pytest.mark.parametrize(
    ("y", "guess", "options", "needed"),
    [
        (["ham", "spam"], [0.1, 0.9], {}, "positive"),
        (["spam", "not spam"], [0.1, 0.9], {}, "positive"),
        ([1, 2], [1, 2], {}, "positive"),
        (["a", "a"], ["a", "a"], {}, "positive"),
        (np.eye(3), np.full((3, 3), 1 / 3), {}, "task"),
        (["ham", "spam"], [0.1, 0.9], {"positive": "eggs"}, "positive"),
        ([1, 2, 3], [1, 2, 2], {}, "task"),
        ([1, 2, 3], [1.2, 2.1, 2.4], {}, "task"),
        ([0, 1, 1], [0, 1, 2], {}, "task"),
        (["a b", "a", "b"], ["a", "a", "b"], {}, "task"),
        (["low", "mid", "high"], ["low"] * 3, {"task": "ordinal"}, "labels"),
        (["cat", "Cat", "dog"], ["cat"] * 3, {}, "labels"),
        (["cat", "dog", "ox"], ["cat", "NA", "ox"], {}, "labels"),
        ([18, 640, 72, 5], {"near": [19, 641, 70, 6], "right": [18, 640, 72, 900]}, {}, "task"),
        ([*range(0, 600, 30), 2.5], [*range(0, 600, 30), 3.5], {}, "task"),
        (["Paris, France", "Paris, Texas", "Lyon, France"], ["Paris, Texas"] * 3, {}, "task"),
    ],
)
def test_an_ambiguous_case_asks_for_its_option(y, guess, options, needed):
    with pytest.raises(OptionNeeded, match=f"Pass {needed}=") as asked:
        report(y, guess, **options)
    assert f"Pass --{needed}" in asked.value.for_command()


def test_labels_say_whether_lookalikes_are_one_class():
    y, guess = ["a", "A", "b", "c"], ["a", "a", "b", "c"]
    assert estimates(report(y, guess, labels=["a", "b", "c"]))["accuracy"] == 1
    assert estimates(report(y, guess, labels=["a", "A", "b", "c"]))["accuracy"] == 0.75


def test_columns_that_each_keep_to_one_spelling_agree():
    result = report(["Cat", "Dog", "Thé"], [" cat", "DOG", "the\u0301"])
    assert result.classes == ["Cat", "Dog", "Thé"]
    assert estimates(result)["accuracy"] == 1


@pytest.mark.parametrize(
    ("y", "guess", "options", "message"),
    [
        ([0, 1, 1], [0.1, 0.2], {}, "3 rows but 'model' has 2"),
        ([0, 1, 1], {"m": [0.1, np.nan, 0.2]}, {}, "'m' has a missing value in position 1"),
        (["a", None], ["a", "b"], {}, "missing value in position 1"),
        (["a", "", "b", "c"], ["a"] * 4, {}, "missing value in position 1"),
        ([0.5, 1], [np.inf, 1], {}, "position 0, .* not a finite number"),
        (np.ma.array([0, 1], mask=[0, 1]), [0, 1], {}, "missing"),
        ([], [], {}, "no rows"),
        ([(0, 1, 0), (0, 0)], [(0, 1, 1), (0, 0)], {}, "Pad them with 0"),
        (["a b", None], ["a", "b"], {}, "choose the multilabel task"),
        ([0, 1], {}, {}, "no predictions"),
        ([0, 1], {"a": pd.Series([0, 1]), "b": pd.Series([1, 0], [1, 0])}, {}, "different order"),
        ([1e-200, 3e-200], [2e-200, 1e-200], {}, "too small to square"),
        ([[1, 2], [2, 3]], [[1, 2], [2, 4]], {}, "pass each row as a set"),
        ([[1, 1], [0, 1]], np.eye(2), {"task": "multiclass"}, "must mark one class"),
        (list("abc"), pd.DataFrame(np.eye(3)).add_prefix("p"), {}, "Name each after its class"),
        (
            pd.DataFrame(np.eye(3), columns=list("abc")),
            pd.DataFrame(np.eye(3), columns=list("bax")),
            {},
            "do not match the tags",
        ),
        ([0, 1], 0.5, {}, "no rows"),
        ("file.csv", [0, 1], {}, "report_file"),
        (pd.Series([0, 1]), pd.Series([1, 0], [1, 0]), {}, "different order"),
        ([0, 1], [0, 1], {"task": "ranking"}, "no task 'ranking'"),
        ([0.5, 1], [0, 1], {"task": "regression", "positive": 1}, "no use for .*positive"),
        (["a", "b"], ["a", "b"], {"task": "regression"}, "one number in each row"),
        (list("aabbc"), [0.1] * 5, {"positive": "a"}, "position 4, 'truth' holds 'c'"),
        (list("aabbc"), [0.1] * 5, {}, "position 4, 'truth' holds 'c'"),
        (list("abc"), [0, 1, 2], {}, "shares no class"),
        ([0, 1, 1], {"site": list("xyz"), "cnn": [0.1, 0.8, 0.7]}, {}, "^'site' shares no"),
        (list("abb"), {"cnn": [0.1, 0.8, 0.7], "site": list("xyy")}, {}, "^'site' shares no"),
        (list("abb"), {"cnn": list("aab"), "site": list("xyy")}, {"positive": "a"}, "^'site'"),
        ([1, 0, None, None], [1, 0, 1, 1], {}, "labelled only some rows, see Recipes"),
        (list("abc"), list("abd"), {"labels": list("abc")}, "position 2, 'model' holds 'd'"),
        ([0, 1], [0, 1], {"labels": "01"}, "list of the classes"),
        ([0, 1], [0.1, 0.9], {"threshold": np.nan}, "finite"),
        ([0, 10**12], [0, 1], {"task": "ordinal"}, "limit of 101 grades"),
        (np.arange(6000), np.arange(6000), {"task": "multiclass"}, "limit is 5,000"),
        (np.zeros(5_000_001, bool), [0], {}, "limit is 5,000,000"),
        ([0, 1], {i: [0, 1] for i in range(11)}, {}, "limit is 10"),
    ],
)
def test_bad_input_is_named(y, guess, options, message):
    with pytest.raises(ValueError, match=message):
        report(y, guess, **options)


@pytest.mark.parametrize(("true_no", "said_no"), [(-1, 0), (0, -1)])
def test_one_is_the_same_class_in_either_coding(true_no, said_no):
    y, guess = [1, 1, 1, true_no, true_no], [1, 1, said_no, said_no, 1]
    for positive, recall in ((1, 2 / 3), (true_no, 1 / 2)):
        found = estimates(report(y, guess, positive=positive))
        assert (found["accuracy"], found["recall"]) == pytest.approx((3 / 5, recall))
        assert "roc_auc" not in found


def test_round_off_does_not_turn_probabilities_into_scores():
    found = estimates(report([0, 0, 1, 1], [-1e-9, 0.2, 0.6, 1 + 1e-7]))
    assert (found["accuracy"], found["brier"]) == pytest.approx((1, 0.05))


def test_a_regression_on_0_and_1_is_not_cut_at_0():
    y, guess = [0, 0, 1, 1], [-0.1, 0.2, 0.6, 1.1]
    assert "accuracy" not in estimates(report(y, guess))
    assert estimates(report(y, guess, threshold=0.5))["accuracy"] == 1
    assert estimates(report(y, [-0.9, -0.2, 0.3, 1.1]))["accuracy"] == 1


@pytest.mark.parametrize("labels", [None, ["z", "y", "x"]])
def test_a_one_hot_truth_is_its_classes(labels):
    y, p = [0, 1, 2, 2], [[0.4, 0.3, 0.3], [0.3, 0.4, 0.3], [0.3, 0.3, 0.4], [0.5, 0.3, 0.2]]
    found = estimates(report(np.eye(3)[y], p, task="multiclass", labels=labels))
    assert (found["accuracy"], found["log_loss"]) == pytest.approx((0.75, log_loss(y, p)))


def test_labels_do_not_rename_named_tags():
    y = pd.DataFrame({"found": [1, 0] * 5, "missed": [0, 1] * 5})
    result = report(y, y.assign(missed=0), labels=["missed", "found"])
    assert "recall is 0 for 'missed'" in str(result)
