"""A lesson is a core that fits one sitting, then "Going further". See docs/authoring.md."""

import math
import re

import pytest

from metricslib import course
from metricslib.practice.items import items_of
from metricslib.problems.topics import topics_of
from tests.lessons.running import cells

TAUGHT = {lesson.stem: lesson for lesson in course.LESSONS.values() if items_of(lesson)}
pytestmark = pytest.mark.parametrize("lesson", TAUGHT)


def core(lesson):
    starts = (i for i, c in enumerate(cells(lesson)) if c.source.startswith("## Going further"))
    return cells(lesson)[: next(starts, None)]


def further(lesson):
    return cells(lesson)[len(core(lesson)) :]


def prose(part):
    return "\n".join(cell.source for cell in part if cell.cell_type == "markdown")


def words(part):
    return len(re.sub(r"(?s)\$\$.*?\$\$", "", prose(part)).split())


def items(part, call="ask|check"):
    code = "\n".join(cell.source for cell in part)
    return re.findall(rf'practice\.(?:{call})\(\s*"([^"]+)"', code)


def minutes(part):
    needed = words(part) / 100 + 2 * len(items(part, "ask")) + 6 * len(items(part, "check"))
    return 5 * math.ceil(needed / 5)


def test_the_core_is_short(lesson):
    assert words(core(lesson)) <= 1300
    assert len(core(lesson)) <= 45


def test_the_stated_time_follows_the_rule(lesson):
    stated = re.findall(r"Allow about (\d+) minutes", prose(core(lesson)))
    assert stated == [str(minutes(core(lesson)))]


def test_the_core_ends_with_the_summary_the_tally_and_the_way_on(lesson):
    assert re.findall(r"(?m)^## (.*)", prose(core(lesson)))[-1] == "Summary"
    tally, way_on = core(lesson)[-2:]
    assert tally.source == "practice.progress()"
    assert way_on.source.startswith("Next: [")


def test_what_goes_further_is_in_sections_of_its_own_and_on_no_slide(lesson):
    assert re.findall(r"(?m)^## (?!Going further).*", prose(further(lesson))) == []
    assert {cell.metadata["slideshow"]["slide_type"] for cell in further(lesson)} <= {"skip"}


def test_practice_is_marked_further_just_where_it_stands_there(lesson):
    marked = [item.name for item in items_of(TAUGHT[lesson]) if item.further]
    assert marked == items(further(lesson))


def test_a_topic_is_taught_and_practised_in_the_part_that_it_is_marked_for(lesson):
    for topic in topics_of(TAUGHT[lesson]):
        part = further(lesson) if topic.further else core(lesson)
        assert topic.english_section in re.findall(r"(?m)^###? (.*)", prose(part)), topic.name
        assert set(topic.revises) <= set(items(part)), topic.name
