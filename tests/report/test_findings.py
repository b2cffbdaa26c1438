from itertools import product

import numpy as np
import pytest
from sklearn.metrics import f1_score

from metricslib.report import report
from metricslib.report.catalogue import LESSONS
from tests.report.samples import scored, titles

Y, GOOD, WEAK = scored(1000)
RNG = np.random.default_rng(0)
X, NOISE = RNG.normal(size=(2, 400))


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
        (Y, np.zeros(1000), "no better than a constant", 3),
        (X, -X, "no better than a constant", 2),
        (Y, 1 - GOOD, "is under 0.5", 5),
        (Y, np.full(1000, 0.3), "no better than chance", 5),
        (Y, GOOD**4, "poorly calibrated", 10),
        (Y, GOOD.round(1), "sure and wrong", 6),
        (Y, GOOD > 0.5, "Hard labels", 5),
        (Y, np.zeros(1000), "Precision is undefined", 3),
        (X, X + NOISE / 2 + 30 * (np.arange(400) == 7), "outliers make most of the MSE", 2),
        (X, X + 0.5 + NOISE / 4, "predicts too high", 2),
        (np.arange(200) < 2, np.linspace(0.9, 0.1, 200), "rest on very few rows", 11),
        (np.arange(200) < 20, np.linspace(0.9, 0.1, 200), "Only 10% of the rows", 9),
        (Y, Y, "is perfect", 11),
        (Y[:15], GOOD[:15], "only 15 rows", 11),
        (list("abc") * 20, list("abb") * 20, "misses whole classes", 7),
        (list("abc") * 20, list("abd") * 20, "that the truth lacks", 7),
        (np.full(60, 0.1), np.full(60, 0.2), "R² is undefined", 2),
    ],
)
def test_a_fault_is_found_and_sent_to_its_lesson(y, guess, title, lesson, recwarn):
    assert [one.lesson for one in report(y, guess).findings if title in one.title] == [lesson]
    assert not recwarn


def test_the_outlier_is_pointed_to():
    (finding,) = (
        one
        for one in report(X, X + NOISE / 2 + 30 * (np.arange(400) == 7)).findings
        if "outliers" in one.title
    )
    assert "1 row of 400. Look first at position 7." in finding.detail


def test_verdicts():
    assert "'good' beats 'weak'" in titles(report(Y, {"weak": WEAK, "good": GOOD}))
    assert "cannot tell 'a' from 'b'" in titles(report(Y, {"a": GOOD, "b": GOOD}))
    spiky = X + NOISE / 10 + 6 * (np.arange(400) % 20 == 0)
    assert "metrics disagree" in titles(report(X, {"steady": X + 0.8 * NOISE, "spiky": spiky}))


def test_a_handful_of_rows_crowns_no_winner():
    result = report([0, 1, 1], {"right": [0, 1, 1], "wrong": [1, 0, 0]})
    assert set(result.comparisons[0].better.values()) == {None}


def test_a_lesson_s_number_leads_to_its_notebook():
    assert all(file.startswith(f"{number:02}_") for number, (file, _) in LESSONS.items())


def said(result, title):
    (finding,) = (one for one in result.findings if title in one.title)
    return f"{finding.title}. {finding.detail}"


def test_a_lone_model_is_told_when_it_beats_the_baseline():
    assert "more than noise" in said(report(X, X + NOISE / 2), "'model' beats a constant")
    assert "beats a constant" not in titles(report(X, NOISE))


def test_a_good_ranking_at_a_bad_threshold_is_not_called_worthless():
    assert "on accuracy." in said(report(Y, GOOD / 3), "no better than a constant")
    assert "does beat the constant on AUC." in said(report(Y, GOOD / 3), "no better")
    assert "does beat" not in said(report(Y, 1 - GOOD), "no better")


def test_perfect_recall_alone_is_no_sign_of_a_leak():
    assert "leak" not in said(report(Y, np.ones(1000)), "perfect on recall")
    assert "leak" in said(report(Y, Y), "perfect")


def test_identical_models_are_called_so():
    assert "score the same" in said(report(Y, {"a": GOOD, "b": GOOD}), "cannot tell")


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
    assert "no better than a constant" in titles(result)
    best = f1_score(y, np.tile([1, 1, 0], (300, 1)), average="micro")
    assert result.baseline.metrics["f1_micro"].estimate == pytest.approx(best)
