import doctest
import re
from pathlib import Path

import pytest

import metricslib
from metricslib.practice import load_practice
from tests.lessons.running import LESSONS
from tools.translation.edition import editions

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
PAGES = [
    page for page in PAGES if page.suffixes in ([".md"], *([f".{x}", ".md"] for x in editions()))
]


def read(page):
    return (ROOT / page).read_text(encoding="utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings_that_exist(page):
    prose = re.sub(r"(?s)```.*?```", "", read(page))
    for file, heading in re.findall(r"\]\((?!https://)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / file if file else page
        if file.endswith(".ja.md") and "ja" not in editions():
            continue
        assert target.is_file(), file
        if heading:
            headings = re.findall(r"^#+ (.*)", read(target), re.M)
            assert heading in [re.sub(r"[^\w-]", "", h.lower().replace(" ", "-")) for h in headings]


def test_the_readme_lists_every_lesson_and_page_and_its_example_is_right():
    readme = read("README.md")
    assert re.findall(r"\(notebooks/(\w+)\.ipynb", readme) == LESSONS
    english = [page.name for page in PAGES[1:] if page.suffixes == [".md"]]
    assert [name for name in english if f"(docs/{name})" not in readme] == []
    assert doctest.testfile(str(ROOT / "README.md"), module_relative=False, encoding="utf-8") == (
        0,
        2,
    )


def test_the_cheat_sheet_has_every_metric():
    metrics = {name for name in metricslib.__all__ if name.endswith(("_score", "_loss"))}
    assert metrics - set(re.findall(r"`(\w+)`", read("docs/cheat-sheet.md"))) == {"zero_one_loss"}


def test_the_polls_in_the_teachers_guide_are_in_their_lessons_cores():
    polls = re.findall(r"^\| (\d+) \|[^|]+\| “(.+?)” \|", read("docs/teaching.md"), re.M)
    assert len(polls) == len(LESSONS) - 2
    for number, name in polls:
        assert not load_practice(LESSONS[int(number)]).items[name].further


def test_each_of_the_seven_classes_fills_90_minutes():
    plans = re.findall(r"^\| \d\. [^|]+\|([^|]+)\|", read("docs/teaching.md"), re.M)
    assert [sum(map(int, re.findall(r"\((\d+)\)", plan))) for plan in plans] == [90] * 7


def test_the_authors_example_explorer_works():
    names = {}
    exec(
        re.search(r"(?s)## Write an explorer.*?```python\n(.*?)```", read("docs/authoring.md"))[1],
        names,
    )
    film = names["explore_guess"]([1, 2, 2, 3, 9]).widgets()[0].children[-1].film
    assert film["captions"][10] == "A guess of 2 has MAE 1.80."
