"""A site in Japanese, and one that holds both editions."""

import base64
import io
import re

import pytest
from bs4 import BeautifulSoup
from fontTools.ttLib import TTFont

from metricslib import cli
from metricslib.export import stubs
from metricslib.export.sources import digest
from tests.export.notebooks import SOLVED, code, prose, save

pytestmark = [pytest.mark.usefixtures("without_kernels"), pytest.mark.japanese]

PAGE, DECK = "pages/05_roc_auc.html", "slides/05_roc_auc.html"


def lesson(folder, title, practice):
    cells = prose(f"# 5. {title}", "slide"), code(f'load_practice("{practice}")', "slide")
    save(folder / "05_roc_auc.ipynb", *cells)


@pytest.fixture
def export(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lesson(tmp_path / "mine", "Curves", "05_roc_auc")
    lesson(tmp_path / "mine/ja", "曲線", "ja/05_roc_auc")
    return lambda *words: cli.main(["export", "site", "--from", "mine", *words])


@pytest.fixture
def read(tmp_path):
    return lambda name: BeautifulSoup((tmp_path / "site" / name).read_bytes(), "html.parser")


def switches(page):
    return {(link.text, link["href"]) for link in page.select(".switch a")}


def letters(page):
    fonts = re.findall(r"font/woff;base64,([^)]+)", page.style.text)
    return {
        chr(c) for font in fonts for c in TTFont(io.BytesIO(base64.b64decode(font))).getBestCmap()
    }


def test_english_alone_has_nothing_of_japanese(export, read, tmp_path):
    export()
    assert not (tmp_path / "site/ja").exists()
    assert not re.search("IPAex|data-place", str(read(PAGE)) + str(read(DECK)))


def test_a_second_edition_joins_the_first_and_each_file_links_to_its_twin(export, read, tmp_path):
    export("--from", "mine/ja")
    assert read("index.html").a["href"] == "ja/index.html"
    assert not switches(read(f"ja/{PAGE}"))
    save(tmp_path / "mine/20_english_only.ipynb", prose("# 20. Mine"))
    assert export("--lang", "all", "--answer-key", "key.html") == 0
    for name in ("index.html", "worksheet.html", PAGE, DECK):
        english, japanese, up = read(name), read(f"ja/{name}"), "../" * name.count("/")
        assert (english.html["lang"], japanese.html["lang"]) == ("en-GB", "ja")
        assert switches(english) == {("日本語", f"{up}ja/{name}")}
        assert switches(japanese) == {("English", f"{up}../{name}")}
        assert letters(english) == set("日本語")
        assert (
            {c for c in japanese.body.text if c >= "ぁ"} <= letters(japanese) <= set(str(japanese))
        )
    assert not switches(read("pages/20_english_only.html"))
    assert "解答例" in (tmp_path / "key.ja.html").read_text("utf-8")


def test_english_lessons_are_not_passed_off_as_japanese(export, tmp_path, capsys):
    lesson(tmp_path / "other", "Curves", "05_roc_auc")
    assert export("--from", "other", "--lang", "ja") == 1
    assert "has no lessons in 'ja'" in capsys.readouterr().err
    assert not (tmp_path / "site").exists()


def test_all_is_english_alone_once_the_translation_is_deleted(export, tmp_path):
    (tmp_path / "mine/ja/05_roc_auc.ipynb").unlink()
    assert export("--lang", "all") == 0
    assert not (tmp_path / "site/ja").exists()


def test_cells_that_are_behind_the_english_are_named(export, read, tmp_path, capsys):
    texts = ["# 5. Same", "Before", "Cut", "Next: [6. Six](06_six.ipynb)."]
    english = [prose(text, id=f"cell-{i}") for i, text in enumerate(texts)]
    words = ["# 5. 同じ", "前", "削除", "次は[6. 六](06_six.ipynb)です。"]
    japanese = [
        prose(text, id=cell.id, metadata={"renders": digest(cell)})
        for text, cell in zip(words, english, strict=True)
    ]
    save(tmp_path / "mine/ja/05_roc_auc.ipynb", *japanese)
    save(tmp_path / "mine/05_roc_auc.ipynb", *english)
    export("--lang", "en,ja")
    assert "is behind" not in capsys.readouterr().out
    english[1].source, english[2] = "After", prose("New")
    save(tmp_path / "mine/05_roc_auc.ipynb", *english)
    save(tmp_path / "mine/20_mine.ipynb", prose("# 20. Mine"))
    export("--lang", "en,ja")
    assert re.findall(r"(?m)^  (.*)", capsys.readouterr().out) == [
        "20_mine.ipynb: not translated",
        "05_roc_auc.ipynb, cell 2 (After): the English has changed",
        "05_roc_auc.ipynb, cell 3 (New): not translated",
        "ja/05_roc_auc.ipynb, cell 3 (削除): gone from the English",
    ]
    assert "六" not in read(f"ja/{PAGE}").main.text


def test_an_answer_in_a_japanese_lesson_is_not_published():
    stub, _ = stubs.unsolved(SOLVED, "right", 'load_practice("ja/05_roc_auc")')
    assert "my_own_gaps" not in stub
