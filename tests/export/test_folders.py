"""Which notebooks are read, and which files are written."""

import pytest
from bs4 import BeautifulSoup

from metricslib import cli, course
from metricslib.export import sources
from metricslib.export.runnable import runtime
from metricslib.export.site import export
from tests.export.notebooks import prose, save

pytestmark = pytest.mark.usefixtures("without_kernels")


@pytest.fixture
def mine(tmp_path):
    folder = tmp_path / "mine"
    links = "[next](02_b.ipynb#Two) [gone](09_z.ipynb) [web](https://example.org/a.ipynb)"
    save(folder / "01_a.ipynb", prose("# 1. A <i> & B", "slide"), prose(links, "slide"))
    save(folder / "02_b.ipynb", prose("# 2. B", "slide"), prose("## Two", "notes"))
    return folder


@pytest.fixture
def site(tmp_path):
    return tmp_path / "site"


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def links(path, selector="a"):
    return [a["href"] for a in BeautifulSoup(path.read_bytes(), "html.parser").select(selector)]


def test_each_lesson_has_a_page_and_one_with_slides_has_a_deck(mine, site):
    export(mine, site)
    lessons = {"pages/01_a.html", "pages/02_b.html", "slides/01_a.html"}
    assert set(links(site / "index.html")) == lessons
    assert set(contents(site)) == {"index.html", "worksheet.html", *lessons}


def test_links_lead_to_pages_and_never_to_nothing(mine, site):
    export(mine, site)
    expected = ["../pages/02_b.html#Two", "https://example.org/a.ipynb"]
    assert links(site / "pages/01_a.html", "main p a") == expected
    assert links(site / "slides/01_a.html", ".body a") == expected
    assert links(site / "pages/01_a.html", ".neighbours a") == ["02_b.html"]
    assert links(site / "pages/02_b.html", "[rel=prev], .outline a") == ["#Two", "01_a.html"]


def test_exporting_one_lesson_again_updates_it_and_keeps_the_rest(mine, site):
    export(mine, site)
    (site / "pages/handout.html").write_text("mine")
    before = contents(site)
    save(mine / "02_b.ipynb", prose("# 2. B", "slide"), prose("Edited", "notes"))
    export(mine, site, ["2"])
    after = contents(site)
    assert [name for name in before if before[name] != after[name]] == ["pages/02_b.html"]
    assert b"<p>Edited</p>" in after["pages/02_b.html"]


def test_exporting_one_lesson_again_keeps_the_sites_python_and_worksheet(
    mine, site, monkeypatch, capsys
):
    monkeypatch.setattr(runtime, "parts", lambda _: [runtime.Part("course.tar", b"")])
    save(mine / "05_roc_auc.ipynb", prose("# 5. Curves"))
    export(mine, site, runnable=True, seed=918273645)
    before = contents(site)
    assert cli.main(["export", str(site), "--from", str(mine), "--only", "2"]) == 0
    assert contents(site) == before
    assert "http.server" in capsys.readouterr().out
    export(mine, site, ["2"], seed=1)
    assert contents(site)["worksheet.html"] != before["worksheet.html"]


@pytest.mark.parametrize("only", ["2", "02", "02_b", "02_b.ipynb", "mine/02_b.ipynb", "2, 02"])
def test_a_lesson_is_picked_by_number_or_name(only, mine, site):
    assert cli.main(["export", str(site), "--from", str(mine), "--only", only]) == 0
    assert [name for name in contents(site) if "/" in name] == ["pages/02_b.html"]


def test_a_notebook_with_no_number_is_published_only_on_request(mine, site, capsys):
    for name in ("exam answers", "01_a-Copy1"):
        save(mine / f"{name}.ipynb", prose("Secret"))
    export(mine, site)
    assert "01_a-Copy1.ipynb, exam answers.ipynb" in capsys.readouterr().out
    assert not any(b"Secret" in content for content in contents(site).values())
    export(mine, site, ["exam answers"])
    assert "slides/exam%20answers.html" in links(site / "index.html")


@pytest.mark.parametrize("name", ["index.html", "slides/01_a.html", "slides"])
def test_a_file_that_it_did_not_write_stops_it(name, mine, site):
    (site / name).parent.mkdir(parents=True)
    (site / name).write_bytes(b"\xff mine")
    with pytest.raises(ValueError, match=r"not written by an export|is not a folder"):
        export(mine, site)
    assert contents(site) == {name: b"\xff mine"}


def test_a_file_edited_since_stops_it_but_other_line_endings_do_not(mine, site):
    index = export(mine, site)
    index.write_bytes(index.read_bytes().replace(b"\n", b"\r\n"))
    export(mine, site)
    index.write_bytes(index.read_bytes().replace(b"How to measure", b"For Monday"))
    with pytest.raises(ValueError, match="edited since"):
        export(mine, site)
    assert b"For Monday" in index.read_bytes()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--from", "nowhere"], "nowhere is not a folder"),
        (["--from", "."], "holds no notebooks"),
        (["--from", "mine", "--only", "0"], "no lesson '0'. It has 01_a, 02_b."),
    ],
)
def test_a_mistake_is_named(words, message, mine, monkeypatch, capsys):
    monkeypatch.chdir(mine.parent)
    assert cli.main(["export", "site", *words]) == 1
    assert message in capsys.readouterr().err


@pytest.mark.parametrize("content", [b"", b"[]", b"{}", b"\xff\xfe", b'{"nbformat": 4}'])
def test_a_broken_notebook_is_named(content, mine, site):
    (mine / "03_c.ipynb").write_bytes(content)
    with pytest.raises(ValueError, match=r"03_c\.ipynb is not a notebook"):
        export(mine, site)


@pytest.mark.parametrize("place", ["here", "here/course", "home/metrics-lessons", "home/Downloads"])
def test_only_the_current_folder_is_taken_unasked(place, tmp_path, monkeypatch):
    save(tmp_path / place / course.NOTEBOOKS[0], prose("Edited"))
    (tmp_path / "here").mkdir(exist_ok=True)
    monkeypatch.chdir(tmp_path / "here")
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    assert sources.default_folder() == (tmp_path / place if place == "here" else course.ORIGINALS)
