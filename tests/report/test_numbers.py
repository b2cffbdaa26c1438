"""Each task's numbers, against scikit-learn and against the library's own bootstrap."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn import metrics as sk

import metricslib as ml
from metricslib.report import report
from tests.report.samples import estimates, scored


def test_binary_metrics_and_baseline():
    y, p, _ = scored()
    result, calls = report(y, p), p >= 0.5
    assert estimates(result) == approx(
        {
            "roc_auc": sk.roc_auc_score(y, p),
            "average_precision": sk.average_precision_score(y, p),
            "accuracy": sk.accuracy_score(y, calls),
            "balanced_accuracy": sk.balanced_accuracy_score(y, calls),
            "precision": sk.precision_score(y, calls),
            "recall": sk.recall_score(y, calls),
            "f1": sk.f1_score(y, calls),
            "mcc": sk.matthews_corrcoef(y, calls),
            "log_loss": sk.log_loss(y, p),
            "brier": sk.brier_score_loss(y, p),
        }
    )
    floor = {key: value.estimate for key, value in result.baseline.metrics.items()}
    assert (floor["accuracy"], floor["roc_auc"]) == approx((1 - y.mean(), 0.5))
    assert floor["brier"] == approx(y.var())


def test_intervals_and_gaps_are_those_of_the_library():
    y, a, b = scored()
    result = report(y, {"a": a, "b": b}, seed=3)
    for key, metric, first, second in [
        ("roc_auc", ml.roc_auc_score, a, b),
        ("average_precision", ml.average_precision_score, a, b),
        ("f1", ml.f1_score, a >= 0.5, b >= 0.5),
        ("log_loss", ml.log_loss, a, b),
    ]:
        alone = ml.bootstrap_interval(metric, y, first, seed=3)
        assert result.models["a"].metrics[key] == approx(alone)
        gap = ml.compare_models(metric, y, first, second, seed=3)
        assert result.comparisons[0].gaps[key] == approx(gap)
        assert result.comparisons[0].better[key] == "a"


def test_groups_and_weights_reach_the_library_s_intervals():
    y, a, b = scored()
    sampling = np.arange(300) // 5, 1 + 4 * y
    result = report(y, {"a": a, "b": b}, group=sampling[0], weight=sampling[1])
    told = {"groups": sampling[0], "sample_weight": sampling[1]}
    assert result.models["a"].metrics["f1"] == approx(
        ml.bootstrap_interval(ml.f1_score, y, a >= 0.5, **told)
    )
    gap = ml.compare_models(ml.roc_auc_score, y, a, b, **told)
    assert result.comparisons[0].gaps["roc_auc"] == approx(gap)
    assert result.baseline.metrics["accuracy"].estimate == approx(np.average(y, weights=1 + 4 * y))


@pytest.mark.parametrize("task", ["regression", "multiclass", "ordinal", "multilabel"])
def test_a_weight_of_2_is_the_row_twice_and_0_is_the_row_gone(task):
    y, guess, weight = np.random.default_rng(0).integers(4, size=(3, 90))
    weighted = report(y, guess, task=task, weight=weight)
    repeated = report(y.repeat(weight), guess.repeat(weight), task=task)
    assert estimates(weighted) == approx(estimates(repeated))
    for key, floor in weighted.baseline.metrics.items():
        assert floor.estimate == approx(repeated.baseline.metrics[key].estimate)


def test_a_long_scale_has_the_same_qwk():
    y, noise = np.arange(200) % 100, np.random.default_rng(0).integers(-9, 10, 200)
    guess = (y + noise).clip(0, 99)
    found = estimates(report(y, guess, task="ordinal"))
    assert found["qwk"] == approx(ml.quadratic_weighted_kappa(y, guess))


def test_models_may_mix_labels_probabilities_and_scores():
    y, p, _ = scored()
    words = np.array(["no", "yes"])
    models = {
        "words": words[(p >= 0.5).astype(int)],
        "flags": p >= 0.5,
        "matrix": np.c_[1 - p, p],
        "logits": np.log(p / (1 - p)),
        "percent": 100 * p,
    }
    result = report(words[y], models, positive="yes")
    found = {name: estimates(result, name) for name in models}
    assert {found[name]["f1"] for name in list(models)[:4]} == {sk.f1_score(y, p >= 0.5)}
    assert [name for name in models if "roc_auc" in found[name]] == ["matrix", "logits", "percent"]
    assert [name for name in models if "log_loss" in found[name]] == ["matrix"]
    assert "f1" not in found["percent"]
    assert estimates(report(y, 100 * p, threshold=30))["f1"] == approx(sk.f1_score(y, p >= 0.3))


def test_probability_columns_follow_their_names_whichever_class_is_positive():
    y, p, _ = scored()
    frame = pd.DataFrame({"spam": p, "ham": 1 - p})
    found = estimates(report(np.where(y, "spam", "ham"), frame, positive="ham"))
    assert found["average_precision"] == approx(sk.average_precision_score(1 - y, 1 - p))


def test_named_columns_that_happen_to_sum_to_one_are_still_two_models():
    y, p, _ = scored()
    assert list(report(y, pd.DataFrame({"good": p, "flipped": 1 - p})).models) == [
        "good",
        "flipped",
    ]


def test_regression_metrics_and_baseline():
    rng = np.random.default_rng(0)
    y = 1e9 + rng.lognormal(size=200)
    y_hat = y + rng.normal(size=200)
    result = report(y, y_hat)
    metrics = {"rmse": sk.root_mean_squared_error, "mae": sk.mean_absolute_error, "r2": sk.r2_score}
    assert estimates(result) == approx({key: f(y, y_hat) for key, f in metrics.items()})
    assert result.models["model"].metrics["r2"] == approx(
        ml.bootstrap_interval(ml.r2_score, y, y_hat)
    )
    floor = [value.estimate for value in result.baseline.metrics.values()]
    assert floor == approx([y.std(), np.abs(y - np.median(y)).mean(), 0])


def test_multiclass_from_labels_and_from_probabilities():
    rng = np.random.default_rng(0)
    y, p = rng.choice(["a", "b", "c"], 200), rng.dirichlet([1, 1, 1], 200)
    calls = np.array(["a", "b", "c"])[p.argmax(axis=1)]
    shuffled = pd.DataFrame(p[:, [2, 0, 1]], columns=["c", "a", "b"])
    result = report(y, {"labels": calls, "matrix": p, "frame": shuffled})
    expected = {
        "accuracy": sk.accuracy_score(y, calls),
        "balanced_accuracy": sk.balanced_accuracy_score(y, calls),
        "f1_macro": sk.f1_score(y, calls, average="macro"),
        "mcc": sk.matthews_corrcoef(y, calls),
    }
    assert estimates(result, "labels") == approx(expected)
    always = [pd.Series(y).mode()[0]] * 200
    assert result.baseline.metrics["f1_macro"].estimate == approx(
        sk.f1_score(y, always, average="macro")
    )
    for name in ("matrix", "frame"):
        assert estimates(result, name) == approx(expected | {"log_loss": sk.log_loss(y, p)})


def test_ordinal_grades_keep_their_distances():
    y, guess = [1, 2, 5, 5, 1, 2], [2, 1, 5, 2, 1, 5]
    expected = sk.cohen_kappa_score(y, guess, labels=[1, 2, 3, 4, 5], weights="quadratic")
    assert estimates(report(y, guess, task="ordinal"))["qwk"] == approx(expected)
    assert estimates(report(pd.Categorical(y, ordered=True), guess))["qwk"] == approx(expected)
    scale = ["bad", "poor", "fair", "good", "best"]
    words = [[scale[grade - 1] for grade in grades] for grades in (y, guess)]
    assert estimates(report(*words, task="ordinal", labels=scale))["qwk"] == approx(expected)
    ordered = pd.Categorical(words[0], scale, ordered=True)
    assert estimates(report(ordered, words[1]))["qwk"] == approx(expected)


def test_unrounded_grades_are_rounded_only_for_agreement():
    y, guess = np.array([1, 2, 3, 4, 4, 2]), np.array([0.2, 2.5, 3.5, 5.7, 3.4, 1.5])
    found = estimates(report(y, guess, task="ordinal"))
    assert found["qwk"] == approx(ml.quadratic_weighted_kappa(y, guess.round().clip(1, 4)))
    assert found["rmse"] == approx(sk.root_mean_squared_error(y, guess))


TAGS = np.array(["a", "b", "c", "d"])


@pytest.mark.parametrize(
    "form",
    [
        lambda marks: marks,
        lambda marks: pd.Series(list(marks.astype(int))),
        lambda marks: pd.DataFrame(marks, columns=TAGS),
        lambda marks: [" ".join(TAGS[row]) for row in marks],
        lambda marks: pd.Series([" ".join(TAGS[row]) or None for row in marks]),
        lambda marks: [set(TAGS[row]) for row in marks],
        lambda marks: [list(np.flatnonzero(row)) for row in marks],
    ],
)
def test_multilabel_in_each_form(form):
    y, marks = np.random.default_rng(0).random((2, 80, 4)) < 0.3
    assert estimates(report(form(y), form(marks), task="multilabel")) == approx(
        {
            "f1_micro": sk.f1_score(y, marks, average="micro"),
            "f1_macro": sk.f1_score(y, marks, average="macro"),
            "f1_samples_empty_0": sk.f1_score(y, marks, average="samples", zero_division=0),
            "f1_samples_empty_1": sk.f1_score(y, marks, average="samples", zero_division=1),
            "precision_micro": sk.precision_score(y, marks, average="micro"),
            "recall_micro": sk.recall_score(y, marks, average="micro"),
            "exact_match": sk.accuracy_score(y, marks),
        }
    )


def test_a_tag_counts_once_in_a_row_and_order_is_nothing():
    assert estimates(report(["a b", "b"], ["b a a", "b"], task="multilabel"))["f1_micro"] == 1


def test_many_models_are_each_compared_with_the_leader():
    y, good, weak = scored()
    result = report(y, pd.DataFrame({"a": weak, "b": weak**2, "c": good, "d": weak / 2}))
    assert [(pair.a, pair.b) for pair in result.comparisons] == [("c", "a"), ("c", "b"), ("c", "d")]


def test_mape_leads_on_request_against_its_own_best_constant():
    y = np.random.default_rng(0).lognormal(size=101)
    result = report(y, 1.1 * y, metric="MAPE")
    assert (result.metric, estimates(result)["mape"]) == ("mape", approx(0.1))
    best = min(sk.mean_absolute_percentage_error(y, np.full(101, guess)) for guess in y)
    assert result.baseline.metrics["mape"].estimate == approx(best)
    with pytest.raises(ValueError, match=r"position 0.*MAPE divides by the truth"):
        report(np.r_[0, y[1:]], y, metric="mape")


def test_a_rare_low_grade_and_a_stray_fraction_are_scored():
    grades = [1, *[8, 9, 10] * 20]
    assert report(grades, grades, task="ordinal").classes == [*range(1, 11)]
    answers = report([1, 2, 3] * 10, [2.5, 2, 3, *[1, 2, 3] * 9], task="multiclass")
    assert estimates(answers)["accuracy"] == approx(29 / 30)
