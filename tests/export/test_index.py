"""What the index lists, and where the answer key goes."""

import gzip

import pytest
from bs4 import BeautifulSoup

from metricslib import cli
from metricslib.export.runnable.runtime import folder_part
from tests.export.notebooks import prose, save

pytestmark = pytest.mark.usefixtures("without_kernels")


@pytest.fixture
def export(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("03_confusion_matrix", "04_my_own", "05_roc_auc", "10_calibration"):
        save(tmp_path / f"mine/{name}.ipynb", prose(f"# {name[:2]}", "slide"))
    return lambda *words: cli.main(["export", "site", "--from", "mine", *words])


def in_index(folder, selector):
    index = BeautifulSoup((folder / "site/index.html").read_bytes(), "html.parser")
    return [element.get_text() for element in index.select(selector)]


def keys(folder):
    pages = (path for path in folder.rglob("*.html") if b'<main class="key' in path.read_bytes())
    return [path.relative_to(folder).as_posix() for path in pages]


def test_lessons_stand_in_their_parts(export, tmp_path):
    export()
    listed = ["The metrics", "03", "04", "05", "Decisions", "10", "On paper"]
    assert in_index(tmp_path, "h2, .lesson") == listed


def test_a_formula_in_a_title_is_drawn_wherever_the_title_stands(export, tmp_path):
    opening = prose("# 5. The $F_1$ score\n\n**Is $F_1$ fair?**", "slide")
    cells = opening, prose("a", "slide", "On $F_1$"), prose("b", "slide", "From $5 to $6")
    save(tmp_path / "mine/05_roc_auc.ipynb", *cells, prose("## Why $F_1$", "notes"))
    export()
    for name, places in {
        "index": [".lesson", "li p"],
        "worksheet": ["h2"],
        "pages/04_my_own": ["[rel=next]"],
        "pages/05_roc_auc": [".outline a"],
        "slides/05_roc_auc": ["footer a", "h1", "h2"],
    }.items():
        page = BeautifulSoup((tmp_path / f"site/{name}.html").read_bytes(), "html.parser")
        assert all(page.select(f"{place} mjx-container") for place in places), name
        assert "F_1" not in page.text + str(
            [pill.get("aria-label") for pill in page.select(".pill")]
        )
    assert b"The F1 score" in gzip.decompress(folder_part(tmp_path / "mine").packed)
    assert page.title.text == "5. The F1 score (slides)"
    assert page.select("h2")[1].text == "From $5 to $6"


def test_a_file_has_the_licences_of_what_it_holds(export, tmp_path):
    save(tmp_path / "mine/05_roc_auc.ipynb", prose("# 5. A", "slide"), prose("$x$", "slide"))
    export()
    index, deck = (
        (tmp_path / f"site/{name}.html").read_text("utf-8")
        for name in ("index", "slides/05_roc_auc")
    )
    holders = ["SIL OPEN FONT", "Apache License", "Hakim El Hattab", "Christopher Jeffrey"]
    assert [holder for holder in holders if holder in index] == holders[:1]
    assert all(holder in deck.rpartition("The licences")[2] for holder in holders)


@pytest.mark.parametrize(
    ("file", "linked"), [(None, False), ("key.html", False), ("site/answer_key.html", True)]
)
def test_the_key_is_written_only_where_it_is_asked_for(file, linked, export, tmp_path):
    assert export(*(["--answer-key", file] if file else [])) == 0
    assert keys(tmp_path) == ([file] if file else [])
    assert bool(in_index(tmp_path, "a[href*=key]")) == linked


def test_a_key_left_in_the_site_is_unlinked_and_named(export, tmp_path, capsys):
    export("--answer-key", "site/answer_key.html")
    export()
    assert "answer_key.html is from an earlier export" in capsys.readouterr().out
    assert not in_index(tmp_path, "a[href*=key]")


@pytest.mark.parametrize("file", ["site/worksheet.html", "site", "mine/05_roc_auc.ipynb"])
def test_the_key_replaces_nothing_else(file, export, tmp_path):
    assert export("--answer-key", file) == 1
    assert not (tmp_path / "site").exists()
