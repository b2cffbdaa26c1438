"""Values from the literature, and the course's worked examples."""

import numpy as np
import pytest

import metricslib as ml

Y = [0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 0, 1, 1, 0, 1, 0, 1, 0, 0, 1]
Y_HAT = [0, 1, 0, 0, 1, 0, 0, 0, 1, 1, 0, 1, 1, 0, 1, 0, 0, 0, 1, 1]
TEN_EACH = np.repeat([0, 1], 10)
SCORES = np.array([2, 3, 3, 2, 5, 4, 4, 3, 6, 4, 8, 4, 5, 7, 9, 8, 6, 5, 7, 6]) / 10


def test_hanley_and_mcneil_1982():
    normal, abnormal = [33, 6, 6, 11, 2], [3, 2, 2, 11, 33]
    y = np.repeat([0, 1], [sum(normal), sum(abnormal)])
    ratings = np.repeat(np.tile(range(1, 6), 2), normal + abnormal)
    assert ml.roc_auc_score(y, ratings) == pytest.approx(0.893, abs=5e-4)


def test_landis_and_koch_1977():
    table = np.array([[38, 5, 0, 1], [33, 11, 3, 0], [10, 14, 5, 6], [3, 7, 3, 10]])
    grades = ["certain", "probable", "possible", "doubtful"]
    first, second = np.take(grades, np.divmod(np.repeat(range(16), table.ravel()), 4))
    assert (ml.confusion_matrix(first, second, labels=grades) == table).all()
    assert ml.cohen_kappa_score(first, second) == pytest.approx(0.208, abs=5e-4)
    linear = ml.cohen_kappa_score(first, second, labels=grades, weights="linear")
    assert linear == pytest.approx(0.380, abs=5e-4)


def test_regression_errors():
    assert ml.huber_error([10, -10, 0.5, 1], [0, 0, 0, 0]).tolist() == [9.5, 9.5, 0.125, 0.5]
    assert ml.huber_loss([10], [0], delta=2) == 18
    assert ml.root_mean_squared_error([3, -3], [0, 0]) == 3


def test_twenty_labels():
    assert ml.confusion_matrix(Y, Y_HAT).tolist() == [[7, 3], [4, 6]]
    assert ml.accuracy_score(Y, Y_HAT) == 0.65
    assert ml.zero_one_loss(Y, Y_HAT) == 0.35
    assert ml.precision_score(Y, Y_HAT, average=None) == pytest.approx([7 / 11, 6 / 9])
    assert ml.recall_score(Y, Y_HAT, average=None) == pytest.approx([0.7, 0.6])
    assert ml.specificity_score(Y, Y_HAT) == 0.7
    assert ml.f1_score(Y, Y_HAT) == pytest.approx(12 / 19)


def test_always_predicting_the_majority():
    data = [0] * 2 + [1] * 98, [1] * 100
    assert ml.accuracy_score(*data) == ml.precision_score(*data) == 0.98
    assert ml.balanced_accuracy_score(*data) == 0.5
    assert ml.matthews_corrcoef(*data) == 0


def test_harmonic_means():
    assert ml.harmonic_mean([2, 5]) == pytest.approx(20 / 7)
    assert ml.harmonic_mean([0, 0.9]) == 0
    assert ml.harmonic_mean([1e-310, 1e-310]) == 1e-310
    with pytest.raises(ValueError, match="values holds -1"):
        ml.harmonic_mean([-1, 1])


def test_twenty_scores():
    assert ml.roc_auc_score(TEN_EACH, SCORES) == (89 + 7 / 2) / 100
    assert ml.roc_auc_score(TEN_EACH, -SCORES) == 0.075
    assert ml.gini_score(TEN_EACH, SCORES) == pytest.approx(0.85)
    assert ml.average_precision_score(TEN_EACH, SCORES) == pytest.approx(0.905, abs=5e-4)
    assert ml.best_threshold(TEN_EACH, SCORES) == (0.5, pytest.approx(6 / 7))


def test_four_students():
    passed = [[0, 1, 0], [0, 0, 0], [0, 1, 1], [0, 0, 0]]
    predicted = [[0, 1, 1], [0, 0, 0], [0, 1, 1], [1, 0, 0]]
    assert ml.f1_score(passed, predicted, average="micro") == 0.75
    assert ml.f1_score(passed, predicted, average="macro") == pytest.approx(5 / 9)
    assert ml.f1_score(passed, predicted, average="samples", zero_division=0) == pytest.approx(
        5 / 12
    )
    assert ml.f1_score(passed, predicted, average="samples", zero_division=1) == pytest.approx(
        2 / 3
    )
