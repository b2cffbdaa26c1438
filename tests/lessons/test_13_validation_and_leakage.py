import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.dummy import DummyRegressor
from sklearn.model_selection import (
    GroupKFold,
    KFold,
    LeaveOneGroupOut,
    TimeSeriesSplit,
    cross_val_predict,
    cross_val_score,
)
from sklearn.preprocessing import StandardScaler

import metricslib as ml
from metricslib.explore.selection import explore_selection
from metricslib.explore.splits import explore_splits
from metricslib.plots.estimates import plot_estimates, plot_folds
from metricslib.practice.checker import Status, check
from tests.lessons.looking import words
from tests.lessons.running import run

INDEPENDENT = {
    "group_folds": lambda got, groups, k: (
        set(got) == set(range(k)) and len(set(zip(groups, got, strict=True))) == len(set(groups))
    ),
    "mean_so_far": lambda got, delays: (
        got == approx(pd.Series(delays).expanding().mean().values[:-1])
    ),
    "standardised": lambda got, train, test: (
        got == approx(StandardScaler().fit(train[:, None]).transform(test[:, None])[:, 0])
    ),
    "held_out_means": lambda got, y, fold: (
        got == approx(cross_val_predict(DummyRegressor(), y, y, groups=fold, cv=LeaveOneGroupOut()))
    ),
}


@pytest.fixture
def lesson():
    return run("13_validation_and_leakage")


def test_the_flights_are_like_the_years(lesson):
    flights = lesson.flights
    assert (len(flights.day), lesson.late.mean()) == (24_000, approx(0.237, abs=0.005))
    assert np.all(np.diff(24 * flights.day + flights.hour) >= 0)
    dates = pd.to_datetime(flights.day - 1, unit="D", origin="2013-01-01")
    assert flights.month.tolist() == dates.month.tolist()
    with pytest.raises(ValueError, match="no measurement 'weather'"):
        flights.table("weather")


@pytest.mark.parametrize("folds", [2, 5])
def test_the_explorer_splits_as_scikit_learn_does(lesson, folds):
    model, time, y, day = lesson.nearest, lesson.time, lesson.y, lesson.day
    for way, splitter in (("shuffled rows", KFold), ("whole groups", GroupKFold)):
        cv = splitter(folds, shuffle=True, random_state=0)
        splits = list(cv.split(time, groups=day if splitter is GroupKFold else None))
        right = np.sum(cross_val_predict(model, time, y, cv=splits) == y)
        twins = sum(day[row] in day[train] for train, held_out in splits for row in held_out)
        told = lesson.explorer(explore_splits).at(way, folds).description
        assert f"Of 30 held-out rows, {right} are right, {twins} have a twin" in told


def test_what_the_three_ways_of_splitting_show(lesson):
    def counts(way, folds):
        shown = words(lesson.explorer(explore_splits).at(way, folds))
        return [int(word.split()[0]) for word in shown if " of " in word and word[0].isdigit()]

    assert counts("shuffled rows", 5)[:2] == [30, 30]
    assert 20 < counts("shuffled rows", 2)[1] < 30
    right, twins, with_later_rows = counts("whole groups", 5)
    assert (right, twins) == (approx(15, abs=3), 0)
    assert with_later_rows > 20
    assert counts("forwards in time", 5)[1:] == [0, 0]


def test_each_leak_that_is_closed_costs_some_score(lesson):
    means = [folds.mean() for folds in lesson.scores.values()]
    assert means == approx([0.90, 0.70, 0.66, 0.61], abs=0.006)
    assert np.ptp(lesson.the_firms) < 0.025
    assert {f"{mean:.2f}" for mean in means} <= set(words(plot_folds(lesson.scores)))


def test_only_the_forward_split_foresees_the_test_rows(lesson):
    gains = [lesson.with_day[way].mean() - lesson.without[way].mean() for way in lesson.with_day]
    assert gains[0] > 0 > gains[1]
    assert lesson.without["forwards"].mean() == approx(0.63, abs=0.005)
    firms, with_day, ours, hour = (interval.estimate for interval in lesson.in_use.values())
    assert [firms, with_day, ours, hour] == approx([0.50, 0.55, 0.60, 0.60], abs=0.006)


def test_a_time_series_split_can_cut_through_a_day(lesson):
    days = lesson.flights.day[lesson.past]
    assert any(days[a[-1]] == days[b[0]] for a, b in TimeSeriesSplit(5).split(days))


@pytest.mark.parametrize("columns", [20, 10_000])
def test_the_noise_explorer_agrees_with_a_pipeline(lesson, columns):
    X, y, (choose, model) = lesson.noise[:, :columns], lesson.ill, lesson.pipeline
    leaky = cross_val_score(model, choose.fit_transform(X, y), y).mean()
    honest = cross_val_score(lesson.pipeline, X, y).mean()
    told = lesson.explorer(explore_selection).at(columns).description
    assert f"is {leaky:.2f} if they are chosen on all rows, and {honest:.2f} if" in told


def test_other_noise_tells_the_same_story(lesson):
    (choose, model), y, scores = lesson.pipeline, lesson.ill, []
    for X in np.random.default_rng(9).normal(size=(5, 60, 10_000)):
        leaky = cross_val_score(model, choose.fit_transform(X, y), y).mean()
        scores.append([leaky, cross_val_score(lesson.pipeline, X, y).mean()])
    assert np.mean(scores, axis=0) == approx([0.95, 0.5], abs=0.07)


def test_the_pooled_predictions_are_scikit_learns(lesson):
    storms = lesson.storms
    assert storms.sum() == 5
    assert lesson.pooled == approx(cross_val_predict(DummyRegressor(), storms, storms, cv=10))


def test_held_out_means_cut_down_to_whole_numbers_are_refused(lesson):
    def truncated(y, fold):
        means = np.zeros_like(y)
        for own in fold:
            means[fold == own] = y[fold != own].mean()
        return means

    assert check(lesson.practice.items["held_out_means"], truncated).status is Status.WRONG


def test_more_folds_spread_more(lesson):
    late, hour = lesson.late, lesson.flights.hour
    few, many = (
        np.std([ml.roc_auc_score(late[i::k], hour[i::k]) for i in range(k)]) for k in (5, 50)
    )
    assert many > 2 * few


def test_640_answers_are_worth_somewhat_more_than_80(lesson):
    as_rows, grouped, once = (high - low for _, low, high in lesson.intervals.values())
    assert as_rows < grouped / 2
    assert [i.low < 0.7 < i.high for i in lesson.intervals.values()] == [False, True, True]
    assert 0.75 * once < grouped < once
    rng = np.random.default_rng(0)
    accuracies = rng.binomial(8, rng.beta(0.35, 0.15, size=(2000, 80))).mean(axis=1) / 8
    assert 80 < 0.7 * 0.3 / accuracies.var() < 130


def test_an_undefined_or_endless_interval_is_drawn():
    picture = plot_estimates({"a": (np.nan,) * 3, "b": (2, 1, np.inf)}, "MSE")
    assert {"undefined", "2.00"} <= set(words(picture))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda m: explore_splits(m, range(50), [0, 1] * 25, range(50)), "at most 40"),
        (lambda m: explore_splits(m, range(4), [0, 1] * 2, ["a", "b", "a", "b"]), "at least 4"),
        (lambda _: explore_selection(np.eye(4), [0, 1] * 2), "more than keep"),
        (lambda _: explore_selection(np.eye(4), [0, 1, 1, 1], 2), "two of each"),
        (lambda _: plot_estimates({"a": 0.5}, "AUC"), "must hold intervals"),
    ],
)
def test_data_that_cannot_be_drawn_is_refused(lesson, call, cause):
    with pytest.raises(ValueError, match=cause):
        call(lesson.nearest)
