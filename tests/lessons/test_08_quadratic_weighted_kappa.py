import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn import metrics

import metricslib as ml
from metricslib.explore.agreement import explore_cut_point, explore_weights
from metricslib.plots.agreement import plot_grades
from metricslib.practice.checker import check
from tests.lessons.looking import extremes, text_faults, words
from tests.lessons.running import run


def kappa(y, y_pred, weights="quadratic", labels=(1, 2, 3, 4)):
    return metrics.cohen_kappa_score(y, y_pred, weights=weights, labels=list(labels))


def rows_of(table):
    return [index.ravel().repeat(table.ravel()) for index in np.indices(table.shape)]


INDEPENDENT = {
    "linear_kappa": lambda got, table: (
        got == approx(kappa(*rows_of(table), "linear", range(len(table))))
    ),
    "raise_qwk": lambda got, y, y_pred: (
        np.sum(got == y) == np.sum(y_pred == y) and kappa(y, got.astype(int)) > kappa(y, y_pred)
    ),
    "essay_qwk": lambda got, y, y_pred, scale: got == approx(kappa(y, y_pred, labels=scale)),
}


@pytest.fixture
def lesson():
    return run("08_quadratic_weighted_kappa")


def test_the_mistakes_of_the_two_models(lesson):
    a, b = (np.abs(y_pred - lesson.y) for y_pred in (lesson.model_a, lesson.model_b))
    assert sorted(a[a > 0]) == [1] * 6
    assert sorted(b[b > 0]) == [1, 1, 2, 2, 3, 3]
    assert np.trace(lesson.expected) == approx(6)


@pytest.mark.parametrize("grade", [1, 2, 3, 4])
def test_any_constant_scores_zero(lesson, grade):
    assert np.sum(lesson.y == 3) == 8
    for weights in (None, "quadratic"):
        assert kappa(lesson.y, [grade] * 20, weights) == approx(0)


@pytest.mark.parametrize(
    ("option", "weights", "last"),
    [("quadratic", "quadratic", 0.22), ("linear", "linear", 0.39), ("equal", None, 0.58)],
)
def test_both_ends_of_the_push_agree_with_scikit_learn(lesson, option, weights, last):
    explorer, y = lesson.explorer(explore_weights), lesson.y
    furthest = np.where(lesson.model_a == y, y, np.where(y <= 2, 4, 1))
    for y_pred, stop in zip(
        (lesson.model_a, furthest), explorer.controls[0].values[[0, -1]], strict=True
    ):
        assert stop == approx(np.abs(y_pred - y).sum() / 6)
        told = explorer.at(stop, option).description
        assert told.endswith(f"= {kappa(y, y_pred, weights):.2f}.")
    assert kappa(y, furthest, weights) == approx(last, abs=0.005)
    assert np.sum((furthest - y) ** 2) == 34
    assert 20 * np.mean((furthest[:, None] - y) ** 2) == approx(43.6)


def test_accuracy_and_plain_kappa_hold_while_qwk_falls_at_every_step(lesson):
    explorer = lesson.explorer(explore_weights)

    def kappas(option):
        told = [explorer.at(stop, option).description for stop in explorer.controls[0].values]
        assert all("accuracy 0.70" in sentence for sentence in told)
        return [float(sentence[:-1].split()[-1]) for sentence in told]

    assert (np.diff(kappas("quadratic")) < 0).all()
    assert np.ptp(kappas("equal")) < 0.03


def test_the_second_town_has_the_same_errors_and_a_smaller_denominator(lesson):
    y, y_pred = lesson.y_second, lesson.a_second
    assert np.sum(y == 3) == 16
    assert np.sum(y != y_pred) == np.sum((y - y_pred) ** 2) == 6
    assert kappa(y, y_pred) == approx(1 - 6 / 10)


def test_the_neurologists(lesson):
    table = metrics.confusion_matrix(lesson.first, lesson.second, labels=lesson.scale)
    assert (table == lesson.counts).all()
    assert table.sum() == 149
    disagreements = 149 - np.trace(table)
    assert np.trace(table, 1) + np.trace(table, -1) > disagreements / 2
    assert np.tril(table, -1).sum() > disagreements / 2
    swapped = ml.quadratic_weighted_kappa(lesson.second, lesson.first, labels=lesson.scale)
    assert swapped == approx(0.525, abs=0.0005)


def test_every_cut_agrees_with_scikit_learn_and_the_best_is_in_the_prose(lesson):
    explorer, scores = lesson.explorer(explore_cut_point), {}
    for cut in explorer.controls[0].values:
        y_pred = 1 + np.digitize(lesson.estimates_valid, [cut, 2.5, 3.5])
        scores[cut], accuracy = kappa(lesson.y_valid, y_pred), np.mean(lesson.y_valid == y_pred)
        told = f"QWK {scores[cut]:.3f} and accuracy {accuracy:.3f}."
        assert explorer.at(cut).description.endswith(told)
    assert max(scores, key=scores.get) == 1.9
    assert np.mean(lesson.estimates_valid[lesson.y_valid == 1] >= 1.5) > 0.8
    assert lesson.estimates_valid.std() < lesson.y_valid.std()


def test_the_lanes_hold_the_confusion_matrix(lesson):
    table = metrics.confusion_matrix(
        lesson.y_valid, lesson.to_grades(lesson.estimates_valid, lesson.rounding)
    )
    shown = " ".join(words(lesson.explorer(explore_cut_point).at(1.5)))
    assert " ".join(map(str, table.flat)) in shown


def test_an_estimate_on_a_cut_gets_the_higher_grade():
    assert "accuracy 1.000" in explore_cut_point([1, 2], [1, 1.5], [1.5]).at(1.5).description


def test_what_tuning_did_to_the_test_rows(lesson):
    rounded, tuned = (
        metrics.confusion_matrix(lesson.y_test, y_pred)
        for y_pred in (lesson.by_rounding, lesson.by_tuning)
    )
    assert (rounded[0, 0], tuned[0, 0]) == (14, 42)
    assert tuned[1, 3] > rounded[1, 3]
    gain = kappa(lesson.y_test, lesson.by_tuning) - kappa(lesson.y_test, lesson.by_rounding)
    by_rounding = lesson.to_grades(lesson.estimates_valid, lesson.rounding)
    assert 0 < gain < lesson.best.value - kappa(lesson.y_valid, by_rounding)
    spread = lesson.y_test.std()
    assert abs(lesson.by_tuning.std() - spread) < abs(lesson.by_rounding.std() - spread) / 2


@pytest.mark.parametrize("seed", range(3))
def test_the_tuned_cuts_trade_squared_error_for_qwk_in_any_town(lesson, seed):
    rng = np.random.default_rng(100 + seed)
    X = rng.normal(size=(2000, 3))
    y = 1 + np.digitize(X.sum(axis=1) + rng.normal(0, 1.7, 2000), [-3, -1.2, 1.3])
    estimates = lesson.model.predict(X)
    rounded, tuned = (lesson.to_grades(estimates, cuts) for cuts in (lesson.rounding, lesson.tuned))
    assert kappa(y, tuned) > kappa(y, rounded)
    assert np.mean((y - tuned) ** 2) > np.mean((y - rounded) ** 2)


@pytest.mark.parametrize(
    ("answer", "told"),
    [
        (lambda y, y_pred: y, "Accuracy changed"),
        (lambda y, y_pred: y_pred, "it must rise"),
        (lambda y, y_pred: (y + y_pred) / 2, "is not a grade"),
        (lambda y, y_pred: np.where(y == y_pred, y, y + 1), "5 is not a grade"),
        (lambda y, y_pred: y + np.sign(y_pred - y), "Right"),
        (lambda y, y_pred: np.where(y == y_pred, y, np.where(y == 4, 3, y + 1)), "Right"),
        (lambda y, y_pred: y_pred - np.sign(y_pred - y) * (abs(y_pred - y) > 1), "Right"),
    ],
)
def test_what_raised_predictions_are_told(lesson, answer, told):
    assert told in check(lesson.practice.items["raise_qwk"], answer).text


def test_a_table_keeps_unused_grades_and_a_declared_order():
    picture = plot_grades({"gaps": ([1, 2, 5, 5, 1, 2], [2, 1, 5, 2, 1, 5])})
    assert picture.description.endswith("QWK 0.42).")
    assert {"3", "4"} <= set(words(picture))
    scale = ["low", "mid", "high"]
    pair = [pd.Categorical.from_codes(c, scale, ordered=True) for c in ([0, 1, 2, 2], [0, 2, 2, 1])]
    expected = kappa(*pair, labels=scale)
    assert plot_grades({"words": pair}).description.endswith(f"QWK {expected:.2f}).")


def own_data(rows, grades):
    rng = np.random.default_rng(rows)
    y = np.resize(np.arange(grades), rows)
    y_pred = (y + rng.integers(-1, 2, rows)).clip(0, grades - 1)
    y_pred[0] = 1
    return y, y_pred, 1000 * rng.normal(y, 0.7)


@pytest.mark.parametrize(("rows", "grades"), [(3, 3), (100_000, 12)])
def test_a_learners_own_data(rows, grades):
    y, y_pred, estimates = own_data(rows, grades)
    for names in ("A", "ABC"):
        assert text_faults(plot_grades(dict.fromkeys(names, (y, y_pred))).figure) == []
    cuts = 1000 * np.arange(grades - 1) + 500
    for explorer in (
        explore_weights(y, y_pred),
        explore_cut_point(y, estimates, cuts, move=grades // 2),
    ):
        assert explorer.is_ahead
        for state in extremes(explorer):
            assert text_faults(explorer.at(*explorer.values(state)).figure) == []


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: explore_weights(["a", "b"], ["b", "c"]), "order is unknown"),
        (lambda: explore_weights([1, 2, 3], [1, 2, 3]), "no mistake"),
        (lambda: explore_weights([1, 2, 3], [1.2, 2, 3]), "whole numbers"),
        (lambda: explore_weights([1, 10**9], [1, 2]), "1,000,000,000 grades"),
        (lambda: explore_weights([1, 2], [1, 5], labels=[1, 2, 3]), "outside labels"),
        (lambda: plot_grades({"A": ([1, 1], [1, 1])}), "has 1 grade,"),
        (lambda: plot_grades({}), "0 entries"),
        (lambda: explore_cut_point([1, 2, 3], [1, 2], [1.5, 2.5]), "length"),
        (lambda: explore_cut_point([1, 2, 3], [1, 2, np.nan], [1.5, 2.5]), "NaN"),
        (lambda: explore_cut_point([1, 2, 3], [1, 2, 3], [1.5]), "2 increasing"),
        (lambda: explore_cut_point([1, 2, 3], [1, 2, 3], [2.5, 1.5]), "2 increasing"),
        (lambda: explore_cut_point([1, 2, 3], [2, 2, 2], [1.5, 2.5]), "same everywhere"),
        (lambda: explore_cut_point([1, 2, 3], [1, 2, 3], [1.5, 2.5], move=2), "move is 2"),
    ],
)
def test_bad_data_is_refused_with_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
