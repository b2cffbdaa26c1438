"""Who is called better: on the leading metric, among many, in groups and in slices."""

import json
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from metricslib.report import report
from tests.report.samples import scored, titles

Y, GOOD, WEAK = scored(600)
X, NOISE = np.random.default_rng(0).normal(size=(2, 400))


def has_winner(result):
    return any(gap["better"] for gap in result.to_dict()["differences"])


@pytest.mark.parametrize(
    ("models", "options", "verdict"),
    [
        ({"weak": WEAK, "good": GOOD}, {}, "On AUC, 'good' beats 'weak' by more than luck"),
        ({"a": GOOD, "b": GOOD**4}, {}, "On AUC, this test set cannot tell 'a' from 'b'"),
        ({"a": GOOD**4, "b": GOOD}, {"metric": "Log loss"}, "On log loss, 'b' beats 'a'"),
        ({"a": GOOD, "b": WEAK > 0.5}, {}, "On balanced accuracy, 'a' beats 'b'"),
        ({"a": GOOD, "b": GOOD, "c": WEAK}, {}, "beats 'c', but cannot be told from 'b'"),
        ({"a": WEAK, "b": GOOD, "c": WEAK}, {}, "'b' beats every other model"),
        ({"a": GOOD}, {}, "'a' beats a constant guess"),
        ({"a": GOOD[::-1]}, {}, "'a' cannot be told from a constant guess"),
    ],
)
def test_one_sentence_on_the_leading_metric(models, options, verdict):
    result = report(Y, models, **options)
    assert verdict in result.verdict
    assert str(result).split("\n\n")[1].replace("\n", " ") == result.verdict


def test_supporting_metrics_are_heard_when_they_are_far_beyond_luck():
    assert "Other metrics favour 'a'" in titles(report(Y, {"a": GOOD, "b": GOOD**6}))
    spiky = X + NOISE / 10 + np.where(np.arange(400) % 8, 0, 3 + NOISE / 2)
    assert "metrics disagree" in titles(report(X, {"steady": X + 0.8 * NOISE, "spiky": spiky}))


def test_a_handful_of_rows_or_groups_crowns_no_winner():
    assert not has_winner(report([0, 1, 1], {"right": [0, 1, 1], "wrong": [1, 0, 0]}))
    assert not has_winner(report(Y, {"a": GOOD, "b": WEAK}, group=np.arange(600) % 4))


def test_luck_seldom_crowns_one_of_many_equal_systems():
    rng = np.random.default_rng(0)
    files = (pd.DataFrame(rng.normal(size=(100, 8))) for _ in range(30))
    assert sum(has_winner(report(None, frame, metric="mean")) for frame in files) <= 4


def test_questions_asked_eight_times_count_once():
    rng, question = np.random.default_rng(0), np.arange(40).repeat(8)
    files = [
        pd.DataFrame(rng.random((320, 2)) < rng.random((40, 2))[question] ** 2) for _ in range(50)
    ]
    assert sum(has_winner(report(None, frame, group=question)) for frame in files) <= 5
    assert sum(has_winner(report(None, frame)) for frame in files) >= 10


def test_scores_need_no_truth():
    marks = {"a": ["pass"] * 30 + ["fail"] * 10, "b": ["pass"] * 10 + ["fail"] * 30}
    result = report(None, marks, positive="pass")
    assert result.verdict.endswith("'a' beats 'b' by more than luck: 0.7500 against 0.2500.")
    assert "'b' beats 'a'" in report(None, {"a": X + 1, "b": NOISE}, metric="mean_loss").verdict
    by_query = {"a": {"q1": 1.0, "q2": 0.5}, "b": {"q2": 0.5, "q1": 0.0}}
    assert report(None, by_query).comparisons[0].gaps["mean"].estimate == 0.5


def test_a_model_that_fails_in_one_slice_is_found_out():
    region = np.array(list("nsew"))[np.arange(600) % 4]
    broken = np.where(region == "w", 1 - GOOD, GOOD)
    result = report(Y, {"steady": WEAK, "broken": broken}, by=pd.Series(region, name="region"))
    west = result.slices[-1]
    assert (west.name, west.rows) == ("w", 150)
    assert west.metrics["broken"].estimate == pytest.approx(roc_auc_score(Y[3::4], broken[3::4]))
    assert "'broken' does worse in 'w' | The winner flips" in titles(result)
    assert "'steady' does worse" not in titles(result)
    assert "AUC by region" in result.pictures[0].description


def test_luck_seldom_singles_out_one_of_many_slices():
    rng, by = np.random.default_rng(0), np.arange(600) % 12
    files = (pd.DataFrame(rng.normal(size=(600, 2))) for _ in range(12))
    assert sum(bool(report(None, frame, by=by).findings) for frame in files) <= 2


def test_the_json_keeps_every_key_of_version_1():
    new = report(Y, {"a": GOOD**4, "b": WEAK}).to_dict()
    old = json.loads((Path(__file__).parent / "report-version-1.json").read_text())

    def keys(value, path=""):
        parts = value.items() if isinstance(value, dict) else []
        parts = [("", one) for one in value] if isinstance(value, list) else parts
        return {path}.union(*(keys(part, f"{path}/{key}") for key, part in parts))

    assert keys(old) <= keys(new)
    for name, model in old["models"].items():
        for key, value in model["metrics"].items():
            assert new["models"][name]["metrics"][key]["estimate"] == pytest.approx(
                value["estimate"]
            )


def test_with_no_truth_and_no_direction_one_system_is_only_higher():
    seconds = {"old": X + 5, "new": NOISE + 6}
    result = report(None, seconds, by=np.arange(400) % 2)
    assert "'new' is higher than 'old' by more than luck" in result.verdict
    assert not any(word in str(result) for word in ("beats", "better"))
    assert [(d["better"], d["higher"]) for d in result.to_dict()["differences"]] == [(None, "new")]
    assert "'new' beats 'old'" in report(None, seconds, metric="mean").verdict
    assert "'b' is the highest" in report(None, {"a": X, "b": X + 1, "c": NOISE}).verdict


def test_one_wild_truth_crowns_no_model_of_several():
    rng = np.random.default_rng(0)
    y = np.r_[5000, 50 + 8 * X[1:200]]
    files = (pd.DataFrame(50 + 8 * X[:200, None] + rng.normal(0, 2, (200, 4))) for _ in range(10))
    assert sum(has_winner(report(y, frame)) for frame in files) <= 1


def test_a_verdict_never_gives_an_interval_of_no_width():
    assert "100.00 in every row" in report(None, np.full(40, 100.0)).verdict
    low, high = re.search(r"of (.*) to (.*)\.", report(None, 100 + X / 1e4).verdict).groups()
    assert float(low) < float(high)


@pytest.mark.parametrize(
    "order",
    [
        ["1", "2", "10", "11"],
        ["week 2", "week 9", "week 10", "Week 11"],
        ["-5", "-1", "0.5", "10"],
        ["Jan", "Feb", "Mar", "Apr"],
    ],
)
def test_slices_come_in_the_order_that_people_give_them(order):
    result = report(None, X, by=order[::-1] * 100)
    assert [part.name for part in result.slices] == order


def test_alike_spellings_make_one_slice_and_say_so():
    result = report(None, X, by=["Oslo", "Bergen", "OSLO", "oslo "] * 100)
    assert [part[:2] for part in result.slices] == [("Bergen", 100), ("Oslo", 300)]
    assert "'OSLO' was counted as 'Oslo'" in str(result)
