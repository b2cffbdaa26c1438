"""Ids, dates and folds: what makes rows depend on each other, and what only looks as if it did."""

import numpy as np
import pandas as pd
import pytest
from scipy.signal import lfilter

from metricslib.report import report, report_file
from metricslib.report.dependence import with_dependence
from metricslib.report.inputs import Column, Inputs
from tests.report.samples import workbook

RNG = np.random.default_rng(0)
ROWS = np.arange(400)
SCORES = pd.DataFrame({"a": RNG.normal(0.85, 0.02, 400), "b": RNG.normal(0.8, 0.02, 400)})
DAYS = pd.date_range("2023-12-01", periods=400)


def read(table, **options):
    return report_file(table.to_csv(index=False).encode(), None, ["a", "b"], **options)


def beside(**others):
    """What is made of scores beside these columns, which hold text as a file's do."""
    columns = [Column(name, np.array([*map(str, v)], object), str) for name, v in others.items()]
    scores = Column("a", SCORES.a.to_numpy()[: len(columns[0].values)], str)
    return with_dependence(Inputs(scores, [scores], has_truth=False, others=columns))


@pytest.mark.parametrize("name", ["id", "PatientID", "user_id", "userid", "Question", "被験者番号"])
def test_a_name_like_an_id_s_is_asked_about(name):
    with pytest.raises(ValueError, match=f"Recipes.* group='{name}' or independent=True"):
        beside(**{name: ROWS // 40})


def test_either_answer_settles_an_id_and_an_index_is_asked_about_too():
    table = SCORES.assign(user=ROWS // 5, date=DAYS)
    assert (read(table, group="user").groups, read(table, independent=True).groups) == (80, None)
    with pytest.raises(ValueError, match="'user' looks like an id"):
        report(None, table.set_index("user")[["a", "b"]])


INNOCENT = {
    "hour": ROWS % 24,
    "month": ROWS % 12 + 1,
    "has_id": ROWS % 2,
    "fold_id": ROWS % 10,
    "site_id": ROWS % 4,
    "row_id": ROWS,
    "grid": ROWS % 20,
    "question_length": ROWS % 50,
    "code": [f"P{i % 40:03}" for i in ROWS],
    "time": RNG.integers(900, size=400),
    "date": DAYS[ROWS % 3],
    "split": np.resize(["dev", "test"], 400),
    "note": [f"market {i}" for i in ROWS],
    "address": [f"10.1.22.{i}" for i in ROWS],
    "price": [f"{1999 + i}.5" for i in ROWS],
}


@pytest.mark.parametrize("name", INNOCENT)
def test_other_columns_change_nothing(name):
    found = beside(**{name: INNOCENT[name]})
    assert (found.roles, found.folds) == ({}, None)


FORMATS = "%Y-%m-%d|%d/%m/%Y|%m/%d/%y|%d.%m.%Y|%Y/%m/%d %H:%M|%d %b %Y|%B %d, %Y|%Y年%m月%d日"


@pytest.mark.parametrize("form", [*FORMATS.split("|"), "%Y-%m-%dT%H:%M:%SZ", "%a, %d %b %Y"])
def test_shuffled_dates_make_runs_of_consecutive_days(form):
    order = RNG.permutation(400)
    runs = beside(when=[day.strftime(form) for day in DAYS[order]]).roles["group"]
    assert runs.values.tolist() == (order // 20).tolist()


@pytest.mark.parametrize(
    ("others", "runs"),
    [
        ({"day": ROWS}, ROWS // 20),
        ({"date": DAYS[::-1].strftime("%Y%m%d")}, ROWS[::-1] // 20),
        ({"timestamp": 1_700_000_000 + ROWS % 100}, ROWS % 100 // 10),
        ({"quarter": pd.period_range("2000Q1", periods=32, freq="Q")}, ROWS[:32] // 4),
        ({"clock": [f"{i // 60}:{i % 60:02}" for i in ROWS]}, ROWS // 20),
        ({"born": RNG.permutation(DAYS), "seen": DAYS}, ROWS // 20),
        ({"date": ["unknown", *DAYS[1:]]}, ROWS // 20),
    ],
)
def test_other_marks_of_time(others, runs):
    assert beside(**others).roles["group"].values.tolist() == runs.tolist()


@pytest.mark.filterwarnings("ignore:.*epoch")
def test_dates_are_found_wherever_the_rows_come_from():
    table = SCORES.assign(date=DAYS)
    files = [
        table.to_json(orient="records", lines=True).encode(),
        workbook(s=[list(table), *table.to_numpy().tolist()]),
        table.assign(date=DAYS.where(ROWS % 7 > 0)).to_csv().encode(),
    ]
    results = [report_file(file, None, ["a", "b"]) for file in files]
    results += [report(None, SCORES.set_axis(index)) for index in (DAYS, DAYS.to_period())]
    assert [result.groups for result in results] == [20, 20, 18, 20, 20]


@pytest.mark.parametrize(
    "others",
    [
        {"fold": ROWS[:50]},
        {"cv_fold": ROWS[:50] % 5},
        {"Split": ROWS % 2, "Rep": ROWS // 2},
        {"fold_id": ROWS[:100] % 10, "repeat_id": ROWS[:100] // 10},
        {"Resample": [f"Fold{i % 5}.Rep{i // 5}" for i in range(50)]},
        {"id": [f"Repeat{i // 5}" for i in range(50)], "id2": [f"Fold{i % 5}" for i in range(50)]},
    ],
)
def test_the_scores_of_folds_are_marked(others):
    assert beside(**others).folds == next(iter(others))


def test_grouping_by_the_repeat_does_not_make_folds_independent():
    table = SCORES[:50].assign(fold=ROWS[:50] % 5, repeat=ROWS[:50] // 5)
    winners = [
        read(table, metric="mean", **options).comparisons[0].better["mean"]
        for options in ({}, {"group": "repeat"}, {"independent": True})
    ]
    assert winners == [None, None, "a"]


def winners_of_forecasts(spread_of_b, **options):
    """In 60 years of daily forecasts whose errors come in runs, how often each is named."""
    rng, named = np.random.default_rng(0), []
    for _ in range(60):
        y, a, b = lfilter([1], [1, -0.8], rng.normal(size=(3, 365)))
        table = pd.DataFrame({"a": y + a, "b": y + spread_of_b * b}, DAYS[:365])
        named.append(report(y, table, **options).comparisons[0].better["rmse"])
    return named.count("a"), named.count("b")


def test_equal_daily_forecasts_seldom_get_a_winner_and_a_real_gain_is_found():
    assert sum(winners_of_forecasts(1)) <= 6
    assert sum(winners_of_forecasts(1, independent=True)) >= 15
    right, wrong = winners_of_forecasts(1.6)
    assert (right >= 48, wrong) == (True, 0)
