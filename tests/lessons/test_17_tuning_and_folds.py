import numpy as np
import pytest
from pytest import approx
from scipy import stats
from sklearn.metrics import balanced_accuracy_score
from sklearn.model_selection import cross_val_score

import metricslib as ml
from metricslib.explore.tuning import explore_repeats, explore_settings
from tests.lessons.looking import words
from tests.lessons.running import run

KS = np.arange(5, 45)


def is_the_corrected_error(got, gaps, n_folds):
    gap, _, high = ml.compare_folds(gaps, 0 * gaps, test_share=1 / n_folds)
    return got * stats.t.ppf(0.975, len(gaps) - 1) == approx(high - gap)


INDEPENDENT = {
    "best_setting": lambda got, scores: abs(scores[:, int(got)].sum()) == min(abs(sum(scores))),
    "nested_score": lambda got, inner, outer: (
        got == approx(outer[inner == inner.max(axis=1, keepdims=True)].mean())
    ),
    "corrected_error": is_the_corrected_error,
}


@pytest.fixture
def lesson():
    return run("17_tuning_and_folds")


def distances(X):
    return np.square(X[:, None] - X).sum(axis=2)


def aucs(apart, y, train, held_out):
    """The AUC of the nearest neighbours for each of KS, quickly enough to simulate."""
    votes = y[train][apart[np.ix_(held_out, train)].argsort()].cumsum(axis=1)[:, KS - 1]
    return (np.sign(votes[y[held_out], None] - votes[~y[held_out]]).mean(axis=(0, 1)) + 1) / 2


def dealt(rows, y):
    rows = rows[np.argsort(y[rows], kind="stable")]
    return [(np.delete(rows, np.s_[fold::5]), rows[fold::5]) for fold in range(5)]


def test_the_search_is_the_loop_and_the_simulated_model_is_the_lessons(lesson):
    assert (len(lesson.X), len(lesson.X_next), lesson.X.shape[1]) == (100, 342, 10)
    by_hand = [
        aucs(distances(lesson.X), lesson.y, *f) for f in lesson.folds.split(lesson.X, lesson.y)
    ]
    assert lesson.outer == approx(np.array(by_hand))
    assert lesson.aucs["k = 16"].mean() == approx(lesson.search.best_score_)


def test_the_defaults_and_the_one_line_are_as_told(lesson):
    def small(scoring):
        return lesson.search_by(scoring).set_params(param_grid={"n_neighbors": [9]})

    X, y = lesson.X, lesson.y
    assert small(None).fit(X, y).best_score_ == small("accuracy").fit(X, y).best_score_
    assert cross_val_score(small("roc_auc"), X, y, cv=lesson.folds) == approx(lesson.outer[:, 4])


def test_the_largest_penalty_all_but_predicts_the_mean(lesson):
    fitted = lesson.Ridge(10_000).fit(lesson.measurements, lesson.progression)
    assert fitted.predict(lesson.measurements) == approx(lesson.progression.mean(), rel=0.001)
    assert lesson.ridge.cv_results_["mean_test_score"] == approx([-0.39, -0.45, -0.62], abs=0.005)


def test_the_best_score_only_rises_and_the_nested_one_wanders(lesson):
    explorer = lesson.explorer(explore_settings)
    assert words(explorer.at(1)).count(f"{lesson.outer[:, 0].mean():.3f}") == 2
    explorer.at(40)
    best, nested = (line.get_ydata() for line in explorer.moving[:2])
    assert (best[-1], nested[-1]) == approx((lesson.search.best_score_, np.mean(lesson.nested)))
    assert np.diff(best).min() >= 0 > np.diff(nested).min()
    assert nested[11] > nested[0] + 0.03
    assert nested[11:] == approx(nested[11], abs=0.015)
    assert best[-1] == best[11] > nested[11:].max() + 0.01


def test_over_many_clinics_nesting_removes_the_flattery_and_not_the_noise(lesson):
    apart, y, rng, misses = (
        distances(lesson.measurements),
        lesson.worse,
        np.random.default_rng(0),
        [],
    )
    for _ in range(200):
        clinic, later = np.split(rng.permutation(len(y)), [100])
        folds = dealt(clinic, y)
        outer = np.array([aucs(apart, y, *fold) for fold in folds])
        inner = np.mean([[aucs(apart, y, *f) for f in dealt(rows, y)] for rows, _ in folds], axis=1)
        truth = aucs(apart, y, clinic, later)[outer.mean(axis=0).argmax()]
        misses.append([outer.mean(axis=0).max(), outer[range(5), inner.argmax(1)].mean()] - truth)
    best, nested = np.transpose(misses)
    assert best.mean() == approx(0.03, abs=0.007)
    assert nested.mean() == approx(0, abs=0.01)
    assert nested.std() == approx(0.05, abs=0.012)
    assert np.mean(np.abs(nested) < 0.012) < 0.25


def test_the_plain_interval_soon_crowns_a_and_the_corrected_one_never(lesson):
    explorer = lesson.explorer(explore_repeats)
    told = [explorer.at(repeats).description for repeats in range(1, 21)]
    assert ["A wins" in each for each in told] == [False] * 2 + [True] * 18
    assert all(each.endswith("cannot tell.") for each in told)
    low, high = stats.ttest_rel(lesson.a, lesson.b).confidence_interval()
    assert f"plain interval is {low:.3f} to {high:.3f}" in told[-1]


def test_how_often_each_interval_crowns_one_of_two_equals(lesson):
    apart, rng = distances(lesson.X), np.random.default_rng(0)
    folds, at = list(lesson.repeated.split(lesson.X, lesson.y)), lesson.search.best_index_
    plain, corrected = [], []
    for _ in range(60):
        noisy = [apart + distances(noise) for noise in rng.normal(0, 0.05, (2, 100, 1))]
        a, b = ([aucs(each, lesson.y, *fold)[at] for fold in folds] for each in noisy)
        plain.append(stats.ttest_rel(a, b).pvalue < 0.05)
        _, low, high = ml.compare_folds(a, b, test_share=0.2)
        corrected.append(not low <= 0 <= high)
    assert np.mean(plain) > 0.5
    assert np.mean(corrected) <= 0.05


def test_what_goes_further(lesson):
    model, rows = lesson.search.best_estimator_, (lesson.X_next, lesson.y_next)
    balanced = balanced_accuracy_score(lesson.y_next, model.predict(lesson.X_next))
    assert lesson.scorers["handed labels"](model, *rows) == approx(balanced)
    assert len(lesson.beaten) == 1


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: explore_settings([[1, 2]], [[1, 2, 3]]), "equal shapes"),
        (lambda: explore_settings([[1, np.nan]], [[1, 2]]), "inner .*missing"),
        (lambda: explore_repeats([1, 2, 3], [2, 2, 1], folds=2), "whole repeats of 2"),
    ],
)
def test_bad_data_is_refused_with_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
