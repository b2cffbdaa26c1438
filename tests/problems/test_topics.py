import hashlib
import json
import re
from functools import cache
from pathlib import Path

import pytest

from metricslib.course import LESSONS
from metricslib.practice.items import items_of
from metricslib.problems.answers import mark, tolerance
from metricslib.problems.topics import assessed_lessons, topics_of
from metricslib.problems.writing import decimal, exact
from tests.lessons.running import cells
from tests.problems.independent import solve

SEEDS = range(60)
TOPICS = [topic for lesson in assessed_lessons() for topic in topics_of(lesson)]
each_topic = pytest.mark.parametrize("topic", TOPICS, ids=lambda topic: topic.id)


@cache
def drawn(topic):
    return [topic.problem(seed) for seed in SEEDS]


@pytest.mark.parametrize(
    "lesson", [x for x in LESSONS.values() if x.part != "review"], ids=lambda x: x.id
)
def test_a_lesson_has_problems_that_cite_its_sections_and_revise_all_its_practice(lesson):
    topics = topics_of(lesson)
    assert len(topics) >= 3
    assert {bool(drawn(topic)[0].options) for topic in topics} == {True, False}
    prose = "\n".join(cell.source for cell in cells(lesson.stem) if cell.cell_type == "markdown")
    assert {topic.section for topic in topics} <= set(re.findall(r"^###? (.+)$", prose, re.M))
    revised = sorted(name for topic in topics for name in topic.revises)
    assert revised == sorted(item.name for item in items_of(lesson))


@each_topic
def test_the_answer_agrees_with_an_independent_one(topic):
    for problem in drawn(topic):
        expected = solve(topic, problem)
        if problem.options:
            found = [i for i, option in enumerate(problem.options) if expected in f"{option}\n"]
            assert found == [problem.answer], problem
            assert len(set(problem.options)) == len(problem.slips) + 1 >= 3
        else:
            # Log loss and nDCG are worked from logarithms that are given rounded.
            assert problem.answer == pytest.approx(expected, abs=1e-3), problem


@each_topic
def test_the_answer_is_right_however_written_and_each_mistake_gets_its_own_diagnosis(topic):
    def forms(problem, value):
        if problem.options:
            return ["ABCDE"[value], problem.options[value]]
        return [exact(value), decimal(value), f"{value:.2f}", f"{value:.1%}"]

    for problem in drawn(topic)[:20]:
        assert problem.slips
        for typed in [*forms(problem, problem.answer), problem.written_answer]:
            assert mark(problem, typed).outcome == "right", (typed, problem)
        for slip in problem.slips:
            assert abs(slip.answer - problem.answer) > tolerance(problem.answer)
            for typed in forms(problem, slip.answer):
                assert mark(problem, typed).diagnosis == slip.diagnosis, (typed, problem)


@each_topic
def test_the_numbers_vary_and_no_one_answer_serves(topic):
    problems = drawn(topic)
    assert len({(p.situation, str(p.table), p.question) for p in problems}) > len(SEEDS) / 4
    answers = [round(problem.answer, 3) for problem in problems]
    assert max(map(answers.count, answers)) < 0.6 * len(SEEDS)


def test_the_longest_option_is_no_likelier_to_be_right():
    judged = [problem for topic in TOPICS for problem in drawn(topic) if problem.options]
    longest = sum(p.options[p.answer] == max(p.options, key=len) for p in judged)
    assert longest < 1.2 * sum(1 / len(problem.options) for problem in judged)


def fingerprint(topic):
    answers = [[round(a.answer, 6) + 0.0 for a in (p, *p.slips)] for p in drawn(topic)[:20]]
    return hashlib.sha256(repr(answers).encode()).hexdigest()[:8]


def test_a_seed_keeps_its_numbers():
    """A test in a progress file is only a seed. A recipe that must draw otherwise is renamed."""
    pinned = json.loads(Path(__file__).with_name("fingerprints.json").read_text())
    assert {topic.id: fingerprint(topic) for topic in TOPICS} == {
        topic.id: pinned.get(topic.id) for topic in TOPICS
    }
