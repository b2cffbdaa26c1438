import re

import pytest

from metricslib import course
from metricslib.stills import WIDGET_VIEW
from tests.lessons.running import FOLDER, LESSONS, TRANSLATED, cells

in_english = pytest.mark.parametrize("lesson", LESSONS)
in_every_edition = pytest.mark.parametrize("lesson", LESSONS + TRANSLATED)


def prose(lesson):
    return "\n".join(cell.source for cell in cells(lesson) if cell.cell_type == "markdown")


@in_every_edition
def test_it_is_stored_run_in_order_small_and_without_widget_state(lesson):
    stored = (FOLDER / f"{lesson}.ipynb").read_text(encoding="utf-8")
    assert len(stored.encode()) < 1_500_000
    assert WIDGET_VIEW not in stored
    assert "widget-state" not in stored
    counts = [cell.execution_count for cell in cells(lesson) if cell.cell_type == "code"]
    assert counts == list(range(1, len(counts) + 1))


@in_english
def test_it_opens_with_the_title_and_question_in_its_folder(lesson):
    about = course.LESSONS[course.id_of(lesson)]
    assert about.part in course.PARTS
    heading = f"# {about.label}\n\n**{about.question}**"
    assert cells(lesson)[0].source.startswith(heading)


@in_every_edition
def test_no_output_is_an_error_or_a_warning(lesson):
    outputs = [output for cell in cells(lesson) for output in cell.get("outputs", [])]
    assert [o for o in outputs if o.output_type == "error" or o.get("name") == "stderr"] == []


@in_english
def test_links_lead_to_lessons_and_one_leads_to_the_next(lesson):
    targets = set(re.findall(r"\]\((?!https://)([^)]+)\)", prose(lesson)))
    assert targets <= {f"{name}.ipynb" for name in LESSONS}
    assert lesson == LESSONS[-1] or f"{LESSONS[LESSONS.index(lesson) + 1]}.ipynb" in targets


@in_every_edition
def test_a_link_that_names_a_lesson_by_number_goes_there(lesson):
    for said, linked in re.findall(r"\[[^\]\d]{,7}(\d+)[^\]]*\]\((\d\d)_", prose(lesson)):
        assert int(said) == int(linked)
