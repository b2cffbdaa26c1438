"""Links between lessons, and to the lecturer's own files."""

import shutil
from pathlib import Path
from urllib.parse import unquote

import pytest
from bs4 import BeautifulSoup

from metricslib.export.runnable import runtime
from metricslib.export.site import export
from tests.export.notebooks import prose, save
from tests.export.test_folders import contents, links

pytestmark = pytest.mark.usefixtures("without_kernels")

TESTS = Path(__file__).parents[1]
NAMES = ["03_c", "04_d", "05_e", "review_and_final_test"]


@pytest.fixture
def mine(tmp_path):
    for name, following in zip(NAMES, [*NAMES[1:], ""], strict=True):
        onward = f"Next: [{following}]({following}.ipynb), on more." if following else "The end."
        cells = prose(f"# {name}"), prose("See [five](05_e.ipynb)."), prose(onward)
        save(tmp_path / f"mine/{name}.ipynb", *cells)
    return tmp_path / "mine"


@pytest.fixture
def site(tmp_path):
    return tmp_path / "site"


def onward(site, name):
    return [Path(link).stem for link in links(site / f"pages/{name}.html", "main p a, [rel=next]")]


def test_next_passes_over_a_dropped_lesson_whose_old_page_is_named(mine, site, capsys):
    export(mine, site)
    (mine / "05_e.ipynb").unlink()
    export(mine, site)
    assert onward(site, "04_d") == ["review_and_final_test"] * 2
    assert "05_e.html is from an earlier export" in capsys.readouterr().out


@pytest.mark.parametrize("runnable", [False, True])
def test_a_lesson_added_alone_is_linked_and_no_other_edit_is_published(
    runnable, mine, site, monkeypatch
):
    monkeypatch.setattr(runtime, "parts", lambda _: [runtime.Part("course.tar", b"")])
    five = (mine / "05_e.ipynb").rename(mine / "later")
    export(mine, site, runnable=runnable)
    five.rename(mine / "05_e.ipynb")
    export(mine, site, ["5"])
    assert onward(site, "04_d") == ["05_e"] * 3
    patched = contents(site)
    export(mine, site, runnable=runnable)
    for name in ("index.html", "pages/review_and_final_test.html"):
        assert contents(site)[name] == patched[name]

    save(mine / "04_d.ipynb", prose("# 04_d"), prose("Secret [five](05_e.ipynb)."))
    export(mine, site, ["5"])
    assert not any(b"Secret" in content for content in contents(site).values())


def test_a_site_keeps_its_review_when_that_loses_its_number(mine, site):
    new = (mine / "review_and_final_test.ipynb").rename(mine / "17_review_and_final_test.ipynb")
    export(mine, site)
    shutil.copy(new, mine / "review_and_final_test.ipynb")
    export(mine, site, ["3"])
    assert links(site / "index.html", ".lesson") == [f"pages/{name}.html" for name in NAMES]
    assert onward(site, "05_e")[-1] == "review_and_final_test"
    assert (site / "pages/review_and_final_test.html").is_file()


def test_two_lessons_may_share_a_name_and_one_is_published_without_the_other(mine, site):
    shutil.copy(mine / "03_c.ipynb", mine / "06_c.ipynb")
    export(mine, site, ["3"])
    export(mine, site, ["3"])
    assert not (site / "pages/06_c.html").exists()
    export(mine, site)
    assert onward(site, "05_e")[-1] == "06_c"


def linking(mine, target):
    save(mine / "03_c.ipynb", prose("# 3. C", "slide"), prose(f"[it]({target})", "slide"))


def test_a_linked_file_is_published_and_listed_and_its_old_copy_goes(mine, site, capsys):
    (mine / "data").mkdir()
    (mine / "data/unlinked.csv").write_text("private")
    linking(mine, "data/the%20clinic.csv")
    for text in ("with names", "without them"):
        (mine / "data/the clinic.csv").write_text(text)
        export(mine, site)
        for page in (site / "pages/03_c.html", site / "slides/03_c.html"):
            (link,) = links(page, ":is(main, .body) p a")
            assert (page.parent / unquote(link)).read_text() == text
        assert list(contents(site / "files").values()) == [text.encode()]
        assert "the clinic.csv" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("target", "cause"),
    [
        ("../marks.csv", "outside"),
        ("shortcut.csv", "outside"),
        ("file:///marks.csv", "outside"),
        ("gone.csv", "no file at"),
    ],
)
def test_a_link_that_cannot_be_published_stops_it(target, cause, mine, site):
    (mine.parent / "marks.csv").write_text("private")
    if target == "shortcut.csv":
        (mine / target).symlink_to(mine.parent / "marks.csv")
    linking(mine, target)
    with pytest.raises(ValueError, match=f"03_c.ipynb, cell 2 .*{cause}"):
        export(mine, site)
    assert not site.exists()


@pytest.mark.parametrize(
    "private", [*TESTS.glob("homework/version-*/key.json"), *TESTS.glob("practice/*.jsonl")]
)
def test_progress_and_keys_are_never_published_under_any_name(private, mine, site, capsys):
    shutil.copy(private, mine / "notes.txt")
    linking(mine, "notes.txt")
    export(mine, site)
    assert not (site / "files").exists()
    assert BeautifulSoup((site / "pages/03_c.html").read_bytes(), "html.parser").main.p.text == "it"
    assert "Not published" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("source", "cause"),
    [("import pandas", "imports pandas"), ("open('a.csv').close()", "line 1: FileNotFound")],
)
def test_practice_that_a_page_could_not_run_is_named(source, cause, mine, site, monkeypatch):
    monkeypatch.setattr(runtime, "parts", lambda _: [])
    (mine / "lessons/c").mkdir(parents=True)
    (mine / "lessons/c/practice.py").write_text(f"{source}\nITEMS = []")
    (mine / "a.csv").touch()
    export(mine, site)
    with pytest.raises(ValueError, match=f"practice.py.*{cause}.*With --runnable"):
        export(mine, site, runnable=True)
