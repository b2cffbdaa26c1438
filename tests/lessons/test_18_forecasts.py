import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy.signal import lfilter

import metricslib as ml
from metricslib.explore.forecasts import explore_horizon, explore_runs
from metricslib.plots.forecasts import plot_forecasts
from tests.lessons.looking import words
from tests.lessons.running import run


def is_the_seasonal_naive(got, known, horizon, season):
    days = list(known)
    for _ in range(horizon):
        days.append(days[-season])
    return got == days[-1]


INDEPENDENT = {
    "scaled_error": lambda got, y, forecast, y_train, season: (
        got
        == approx(ml.mean_absolute_scaled_error(y, forecast, y_train=y_train, season=int(season)))
    ),
    "seasonal_naive": is_the_seasonal_naive,
    "run_means": lambda got, errors, length: (
        got == approx(pd.Series(errors).groupby(lambda day: day // length).mean().to_numpy())
    ),
}


@pytest.fixture
def lesson():
    return run("18_forecasts")


def test_the_vendor_is_a_day_late(lesson):
    misses = [np.abs(lesson.by_vendor - lesson.temperature[182 - lag :][:182]) for lag in range(4)]
    assert np.mean(misses, axis=1).argmin() == 1


def test_saturdays_are_quiet_and_the_large_misses_are_holidays(lesson):
    flights = pd.Series(lesson.flights, pd.date_range("2013-01-01", "2013-12-31"))
    usual = flights.groupby(flights.index.day_name()).mean()
    assert usual["Saturday"] == usual.min() < 800
    assert usual.drop(["Saturday", "Sunday"]).mean() == approx(950, abs=25)
    holidays = pd.to_datetime(["2013-07-04", "2013-09-02", "2013-11-28", "2013-12-25"])
    misses = flights.diff(7).abs().iloc[-182:]
    for day in misses.index[misses > 100]:
        assert any(-4 <= (day - holiday).days <= 10 for holiday in holidays), day


def test_the_mase_worked_by_eye():
    assert ml.mean_absolute_scaled_error([20], [23], y_train=[10, 14, 12, 18]) == 0.75


def test_the_error_at_each_horizon(lesson):
    explorer = lesson.explorer(explore_horizon)
    for horizon, mae in {1: 3.9, 2: 5.6, 7: 7.2, 28: 9.5}.items():
        assert f"{mae}  naive" in words(explorer.at(horizon))
        assert list(lesson.rolling(lesson.naive, horizon)) == [
            *lesson.temperature[-182 - horizon : -horizon]
        ]
    assert "6.1  vendor" in words(explorer.at(7))
    maes = np.abs(lesson.ahead["naive"] - lesson.y).mean(axis=1)
    assert maes[6:16] == approx(7, abs=0.5)


def test_runs_widen_the_interval_far_more_in_order_than_shuffled(lesson):
    ordered, shuffled = lesson.explorer(explore_runs).figure.axes[1].lines[:2]
    assert ordered.get_xdata()[-1] == 14
    widths, control = ordered.get_ydata(), shuffled.get_ydata()
    assert widths[-1] == approx(np.ptp(ml.mean_interval(lesson.errors, groups=lesson.fortnight)))
    assert 1.75 < widths[-1] / widths[0] < 2
    assert control == approx(control[0], rel=0.3)


def test_fortnights_keep_the_promise_that_single_days_break(lesson):
    noise = np.random.default_rng(0).normal(size=(200, 282))
    caught = [
        [low < 0 < high for _, low, high in (ml.mean_interval(e, groups=g) for e in errors)]
        for errors in [lfilter([1], [1, -0.7], noise)[:, 100:]]
        for g in (None, lesson.fortnight)
    ]
    by_days, by_fortnights = np.mean(caught, axis=1)
    assert by_days < 0.7
    assert by_fortnights > 0.9


def test_the_gain_is_clear_only_a_week_ahead(lesson):
    pairs = list(zip(lesson.ahead["naive"], lesson.ahead["vendor"], strict=True))
    tomorrow, next_week = (
        ml.compare_models(ml.mean_absolute_error, lesson.y, *pairs[i], groups=lesson.fortnight)
        for i in (0, 6)
    )
    assert tomorrow.low < 0 < next_week.low
    assert next_week.estimate == approx(1, abs=0.2)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: plot_forecasts([1, 2, 3], {"mine": [1, 2]}), "'mine' has 2"),
        (lambda: explore_horizon([1, 2], {"a": [[1, 2]], "b": [[1, 2]] * 2}), "same horizons"),
        (lambda: explore_runs([1, 2, 3]), "at least 26"),
    ],
)
def test_bad_data_is_refused_with_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
