"""The command with `--lang ja`, on files whose names and labels are Japanese too."""

import re

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup

from metricslib.cli import main
from tests.report.samples import scored

pytestmark = pytest.mark.japanese

# What a reader must type or open, and the names of things, stay as they are.
NAMES = (
    r"--[a-z-]+|[\w/]+\.(ipynb|csv|md)|（[a-z_]+）|metricslib( lab --lang ja| report)?"
    r"|scikit-learn|Shift"
)


def english_in(said):
    return re.findall(r"[A-Za-z][a-z]+", re.sub(NAMES, "", said, flags=re.A))


@pytest.fixture
def table():
    y, good, weak = scored()
    rng = np.random.default_rng(0)
    price = rng.normal(3000, 500, len(y)).round(1)
    grade, tags = np.array(["低", "中", "高"]), np.array(["政治", "経済、政治", "経済", ""])
    place = rng.integers(12, size=len(y))
    guess = np.where(rng.random(len(y)) < 0.8, place, place + 1)
    return pd.DataFrame(
        {
            "病院": rng.choice(["東京", "大阪"], len(y)),
            "患者": [f"患者{i}" for i in range(len(y))],
            "診断": np.where(y, "悪性", "良性"),
            "新": good,
            "旧": weak,
            "価格": price,
            "査定": price + rng.normal(100, 100, len(y)).round(1),
            "等級": grade[place % 3],
            "判定": grade[guess % 3],
            "タグ": tags[place % 4],
            "提案": tags[guess % 4],
        }
    )


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(table, options):
        table.to_csv("in.csv", index=False, encoding="cp932")
        return main(["report", "in.csv", *options.split(), "--lang", "ja"]), *capsys.readouterr()

    return run


@pytest.mark.parametrize(
    ("options", "task"),
    [
        ("--truth 診断 --pred 新 --pred 旧 --positive 悪性 --group 患者", "二値分類"),
        ("--truth 価格 --pred 査定", "回帰"),
        ("--truth 等級 --pred 判定", "多クラス分類"),
        ("--truth 等級 --pred 判定 --task ordinal --labels 低、中、高", "順序のある等級"),
        ("--truth タグ --pred 提案 --task multilabel", "マルチラベル分類"),
        ("--pred 新 --pred 旧", "スコアのみ"),
    ],
    ids=["binary", "regression", "multiclass", "ordinal", "multilabel", "scores"],
)
def test_each_task_is_reported_wholly_in_japanese(run, table, tmp_path, options, task):
    status, out, _ = run(table, f"{options} --by 病院")
    assert (status, english_in(re.sub(r"\n +", "", out))) == (0, [])
    assert out.startswith(task)
    assert re.search(r"^東京（\d+行）", out, re.M)

    run(table, f"{options} --by 病院 -o out.html")
    page = BeautifulSoup((tmp_path / "out.html").read_text(encoding="utf-8"), "html.parser")
    described = [picture["aria-label"] for picture in page.select("[role=img]")]
    assert page.html["lang"] == "ja"
    assert described
    assert english_in(" ".join([page.title.text, page.body.get_text(" "), *described])) == []


def with_cell(table, value):
    table = table.astype({"価格": object})
    table.loc[7, "価格"] = value
    return table


def with_totals(table):
    return pd.concat([table, pd.DataFrame([{"病院": "合計", **table[["価格", "査定"]].sum()}])])


@pytest.mark.parametrize(
    ("spoil", "cause", "remedy"),
    [
        (lambda t: with_cell(t, -9999), "9行目の「価格」は-9999", "--as-isを指定"),
        (lambda t: with_cell(t, None), "9行目の「価格」が欠損値", "行を削除"),
        (with_totals, "302行目に「合計」", "--as-isを指定"),
        (lambda t: t.assign(患者ID=t.index // 5), "重複があります", "--group '患者ID'"),
        (lambda t: t.rename(columns={"価格": "売値"}), "「価格」という列はありません", "「売値」"),
    ],
    ids=["stray value", "missing value", "totals row", "repeated id", "wrong column"],
)
def test_a_bad_file_is_explained_in_japanese(run, table, spoil, cause, remedy):
    status, out, err = run(spoil(table.iloc[:, :7]), "--truth 価格 --pred 査定")
    assert (status, out, english_in(err)) == (1, "", [])
    assert cause in err
    assert remedy in err
