"""The recipes of docs/report.md, run as they are written."""

import json
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from tests.report.samples import estimates

PAGE = (Path(__file__).parents[2] / "docs/report.md").read_text("utf-8")
IMPORTS, *RECIPES = PAGE.partition("## Recipes")[2].partition("\n## ")[0].split("### ")
RNG = np.random.default_rng(0)
OLD = pd.DataFrame({"id": [f"q{i}" for i in range(60)], "score": RNG.random(60)})
NEW = OLD.assign(score=OLD.score + RNG.normal(0.02, 0.01, 60)).sample(frac=1, random_state=0)


@pytest.fixture
def follow(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def follow(title):
        (recipe,) = (one for one in RECIPES if one.startswith(title))
        names = {}
        exec("".join(re.findall(r"(?s)```python\n(.*?)```", IMPORTS + recipe)), names)
        return names

    return follow


@pytest.mark.parametrize("title", ["A file for each system", "A row for each question"])
def test_two_systems_are_paired_by_question(follow, title):
    OLD.to_csv("old.csv", index=False)
    NEW.to_csv("new.csv", index=False)
    pd.concat([OLD.assign(system="old"), NEW.assign(system="new")]).to_csv("long.csv", index=False)
    result = follow(title)["result"]
    assert estimates(result, "new")["mean"] == approx(NEW.score.mean())
    assert result.comparisons[0].better["mean"] == "new"  # So small a gain shows only in pairs.


def test_nested_keys(follow):
    rows = ({"doc": {"label": label}, "output": {"old": "a", "new": label}} for label in "abca")
    Path("log.jsonl").write_text("\n".join(map(json.dumps, rows)))
    result = follow("Nested JSON")["result"]
    assert [estimates(result, name)["accuracy"] for name in result.models] == [0.5, 1]


def test_trec_files_give_trec_eval_s_ndcg(follow):
    pairs = [(f"{query:03}", f"{doc:02}") for query in range(12) for doc in range(15)]
    qrels = [f"{q} 0 {doc} {RNG.integers(3) * (q != '000')}" for q, doc in pairs]
    Path("qrels.txt").write_text("\n".join(qrels))
    for name in ("old", "new"):
        run = [f"{q}\tQ0\t{doc}\t0\t{RNG.random()}\t{name}" for q, doc in pairs]
        Path(f"{name}.run").write_text("\n".join(run))
    pytrec_eval = pytest.importorskip("pytrec_eval")
    judge = pytrec_eval.RelevanceEvaluator(pytrec_eval.parse_qrel(qrels), {"ndcg_cut.10"})
    expected = [one["ndcg_cut_10"] for one in judge.evaluate(pytrec_eval.parse_run(run)).values()]
    assert estimates(follow("TREC")["result"], "new")["mean"] == approx(np.mean(expected))


def test_a_judge_who_favours_one_system_is_corrected(follow):
    old, new = (RNG.random((2, 3000)) < [[0.7], [0.6]]).astype(float)
    table = pd.DataFrame({"human_old": old, "human_new": new})[:400].reindex(range(3000))
    table = table.assign(judge_old=old, judge_new=np.maximum(new, RNG.random(3000) < 0.4))
    table.to_csv("judged.csv", index=False)
    found = follow("A judge")
    assert table.judge_new.mean() > table.judge_old.mean()
    assert found["new"].low < 0.6 < found["new"].high
    assert found["gap"].low < -0.1 < found["gap"].high < 0
