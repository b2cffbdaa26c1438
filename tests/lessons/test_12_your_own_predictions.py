import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from metricslib import datasets
from metricslib.explore.decisions import explore_costs
from metricslib.report import report
from tests.lessons.running import run


@pytest.fixture
def lesson():
    return run("12_your_own_predictions")


def test_the_example_file_holds_what_the_lesson_says(lesson):
    X_train, X_test, y_train, y_test = datasets.breast_cancer()
    naive_bayes = GaussianNB().fit(X_train, y_train).predict_proba(X_test)[:, 1]
    assert lesson.malignant.tolist() == y_test.tolist()
    assert lesson.models["naive_bayes"].tolist() == approx(naive_bayes, abs=1e-6)
    X_train, X_test, *_ = datasets.breast_cancer("mean radius", "mean texture", "mean symmetry")
    logistic = make_pipeline(StandardScaler(), LogisticRegression()).fit(X_train, y_train)
    assert list(lesson.models["logistic"]) == approx(logistic.predict_proba(X_test)[:, 1], abs=1e-3)


def test_the_reading_of_the_report(lesson):
    baseline, naive_bayes = lesson.result.baseline, lesson.result.models["naive_bayes"]
    assert round(baseline.metrics["accuracy"].estimate, 2) == 0.63
    assert naive_bayes.metrics["log_loss"].estimate > baseline.metrics["log_loss"].estimate
    (comparison,) = lesson.result.comparisons
    assert {key: name for key, name in comparison.better.items() if name} == {
        "log_loss": "logistic"
    }
    assert 0 < comparison.gaps["accuracy"].high < 0.01
    assert len(comparison.gaps) == 10
    assert "'logistic' beats 'naive_bayes'" in lesson.result.verdict
    assert "cannot tell" in lesson.waiting_list.verdict


def test_the_biopsy_is_not_settled(lesson):
    flagged = [p >= 0.1 for _, p in lesson.models.items()]
    bills = [np.sum(confusion_matrix(lesson.malignant, f) * [[0, 1], [9, 0]]) for f in flagged]
    gap = lesson.gap
    assert gap.estimate == approx((bills[0] - bills[1]) / 285)
    assert gap.low < round(gap.estimate, 2) == -0.09 < 0 < gap.high


def test_a_threshold_helps_only_the_honest_model(lesson):
    def saving(name):
        explorer = explore_costs(lesson.malignant, lesson.models[name], 1, 9)
        curve, habit, chosen = explorer.figure.axes[1].lines
        return 1 - chosen.get_ydata()[0] / habit.get_ydata()[0], np.ptp(curve.get_ydata()[2:-2])

    (honest, honest_range), (certain, certain_range) = saving("logistic"), saving("naive_bayes")
    assert honest > 0.4 > 0.15 > certain
    assert certain_range < honest_range / 5


def test_the_report_notices_what_the_lesson_says_and_no_more(lesson):
    labels = (lesson.models["logistic"] >= 0.5).astype(int)

    def on(predicted, index):
        y = pd.Series(lesson.malignant.to_numpy(int), index)
        return report(y, {"a": pd.Series(predicted.to_numpy(), index)})

    patients = np.arange(len(labels)) // 3
    with pytest.raises(ValueError, match="group"):
        on(labels, pd.Index(patients, name="patient_id"))
    assert on(labels, pd.Index(patients, name="ward")).verdict
    with pytest.raises(ValueError, match="99"):
        on(labels.mask(labels.index == 7, 99), labels.index)
    days = pd.date_range("2020-01-01", periods=len(labels), name="date")
    assert "consecutive" in str(on(labels, days))
