from itertools import product

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import f1_score

from metricslib.report import report
from tests.report.samples import scored, titles

Y, GOOD, WEAK = scored(1000)
RNG = np.random.default_rng(0)
X, NOISE = RNG.normal(size=(2, 400))
GRADES = pd.Series(RNG.integers(1, 6, 400))


def warnings_of(result):
    return [finding.title for finding in result.findings if finding.warning]


@pytest.mark.parametrize("seed", range(5))
def test_sound_models_draw_no_warning(seed):
    y, good, _ = scored(1000, seed=seed)
    x, noise = np.random.default_rng(seed).normal(size=(2, 200))
    assert warnings_of(report(y, good)) == warnings_of(report(x, x + noise / 2)) == []


@pytest.mark.parametrize(
    ("y", "guess", "title", "lesson"),
    [
        (Y, np.zeros(1000), "cannot be told from a constant", 3),
        (X, -X, "is worse than a constant", 2),
        (Y, 1 - GOOD, "is under 0.5", 5),
        (Y, np.full(1000, 0.3), "cannot be told from chance", 5),
        (Y, GOOD**4, "poorly calibrated", 10),
        (Y, GOOD.round(1), "sure and wrong", 6),
        (Y, GOOD > 0.5, "Hard labels", 5),
        (Y, np.zeros(1000), "Precision is undefined", 3),
        (X, X + NOISE / 2 + 30 * (np.arange(400) == 7), "outliers make most of the MSE", 2),
        (X, X + 0.5 + NOISE / 4, "predicts too high", 2),
        (np.arange(200) < 2, np.linspace(0.9, 0.1, 200), "has only 2 rows", 11),
        (np.arange(200) < 20, np.linspace(0.9, 0.1, 200), "Only 10% of the rows", 9),
        (Y, Y, "is perfect", 13),
        (Y[:15], GOOD[:15], "only 15 rows", 11),
        (list("abc") * 20, list("abb") * 20, "misses some labels", 7),
        (list("abc") * 20, list("abd") * 20, "that the truth lacks", 7),
        (np.full(60, 0.1), np.full(60, 0.2), "R² is undefined", 2),
        (Y, GOOD < 0.5, "may be reversed", 3),
        (GRADES, 6 - GRADES, "may be reversed", 8),
        (GRADES, GRADES - 1, "off by one", 8),
        (GRADES, np.minimum(GRADES + (X > 0.3), 5), "grades too high", 16),
        (Y, GOOD > 0.1, "says '1' too often", 16),
        (list("abc") * 20, list("bac") * 20, "coded differently", 3),
        (GOOD, Y, "may be swapped", 12),
        (np.arange(1000), GOOD, "looks like an id", 12),
        (Y, np.maximum(GOOD, 1 - GOOD), "is at least 0.5", 10),
    ],
)
def test_a_fault_is_found_and_sent_to_its_lesson(y, guess, title, lesson, recwarn):
    result = report(y, guess, task="ordinal" if y is GRADES else None)
    assert [one.lesson for one in result.findings if title in one.title] == [lesson]
    assert not recwarn


def test_the_outlier_is_pointed_to():
    (finding,) = (
        one
        for one in report(X, X + NOISE / 2 + 30 * (np.arange(400) == 7)).findings
        if "outliers" in one.title
    )
    assert "1 row of 400. Look first at position 7." in finding.detail


def said(result, title):
    (finding,) = (one for one in result.findings if title in one.title)
    return f"{finding.title}. {finding.detail}"


def test_a_good_ranking_at_a_bad_threshold_is_not_called_worthless():
    assert "On accuracy" in said(report(Y, GOOD / 3), "a constant")
    assert "does beat the constant on AUC." in said(report(Y, GOOD / 3), "a constant")
    assert "does beat" not in said(report(Y, 1 - GOOD), "a constant")


def test_perfect_recall_alone_is_no_sign_of_a_leak():
    assert "leak" not in said(report(Y, np.ones(1000)), "perfect on recall")
    assert "leak" in said(report(Y, Y), "perfect")


def test_rare_tags_are_blamed_only_if_they_do_worse():
    y = ["common"] * 50 + ["common rare"] * 5
    assert "worse on rare tags" in titles(report(y, ["common"] * 55, task="multilabel"))
    invented = ["common extra", *y[1:]]
    assert "worse on rare tags" not in titles(report(y, invented, task="multilabel"))


def test_rounding_is_blamed_only_for_the_ends_of_the_scale():
    y = [1, 2, 3] * 10
    assert "Rounding" in said(report(y, [2, 2, 3] * 10, task="ordinal"), "unused")
    assert "Rounding" not in said(report(y, [1, 1, 3] * 10, task="ordinal"), "unused")


@pytest.mark.parametrize("always", list(product([0, 1], repeat=3)))
def test_no_constant_set_of_tags_beats_the_baseline(always):
    y = np.random.default_rng(0).random((300, 3)) < [0.4, 0.3, 0.05]
    result = report(y, np.tile(always, (300, 1)))
    assert "beats" not in result.verdict
    best = f1_score(y, np.tile([1, 1, 0], (300, 1)), average="micro")
    assert result.baseline.metrics["f1_micro"].estimate == pytest.approx(best)


def test_a_threshold_that_applies_to_nothing_is_pointed_out():
    result = report(Y, {"labels": GOOD > 0.5, "scores": GOOD}, threshold=0.3)
    assert "apply to 'labels'" in said(result, "The threshold")
    assert "The threshold" not in titles(report(Y, GOOD > 0.5))


def test_a_row_that_decides_a_mean_is_named():
    assert "position 7" in said(report(None, X + 500 * (np.arange(400) == 7)), "decide")
    assert not report(None, X).findings
