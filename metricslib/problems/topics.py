"""The recipes that problems are drawn from, and how to find a lesson's."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations
from pathlib import Path
from urllib.parse import quote

from metricslib.course import Lesson, taught_in
from metricslib.locale import trc
from metricslib.material import blaming, names_in
from metricslib.problems.answers import tolerance
from metricslib.problems.draw import Draw, Unsuitable
from metricslib.problems.writing import Problem, written_for

Recipe = Callable[[Draw], Problem]

_TRIES = 10_000
_NO_LESSON = Lesson("", "", "", "", "")


@dataclass(frozen=True)
class Topic:
    """`section` is the heading that teaches it, and `revises` the practice that it follows up."""

    recipe: Recipe
    english_title: str
    english_section: str
    revises: tuple[str, ...]
    further: bool
    # Known once the topic is found in a lesson's file.
    lesson: Lesson = _NO_LESSON

    @property
    def title(self) -> str:
        return trc(self.lesson.id, self.english_title)

    @property
    def section(self) -> str:
        return trc(self.lesson.id, self.english_section)

    @property
    def name(self) -> str:
        return self.recipe.__name__

    @property
    def file(self) -> str:
        return self.recipe.__code__.co_filename

    @property
    def id(self) -> str:
        return f"{self.lesson.id}/{self.name}"

    @property
    def link(self) -> str:
        anchor = quote(self.section.replace(" ", "-"), safe=":,?'")
        return f"{quote(self.lesson.notebook)}#{anchor}"

    def problem(self, seed: object) -> Problem:
        """The first draw in which no answer, right or wrong, could be taken for another."""
        draw = Draw(f"{self.id} {seed}")
        with blaming(self.file, self.name), written_for(self.lesson.id):
            for _ in range(_TRIES):
                try:
                    problem = self.recipe(draw)
                except Unsuitable:
                    continue
                if not isinstance(problem, Problem):
                    raise ValueError("it must return calculation(…) or judgement(…).")
                if problem.options:
                    return _shuffled(problem, draw)
                if _answers_are_apart(problem):
                    return problem
            raise ValueError(
                f"in each of {_TRIES} draws, a require(…) failed or two answers were alike."
            )


def topic(
    title: str, section: str, revises: Sequence[str] = (), *, further: bool = False
) -> Callable[[Recipe], Topic]:
    return lambda recipe: Topic(recipe, title, section, tuple(revises), further)


def topics_of(lesson: Lesson) -> list[Topic]:
    """In the order written. A lecturer's come after the course's, or replace one of their name."""
    found = (t for file in lesson.files("problems") for t in _topics(file, file.read_bytes()))
    return list({topic.name: replace(topic, lesson=lesson) for topic in found}.values())


def assessed_lessons(folder: Path | None = None) -> list[Lesson]:
    """Those of the course in `folder` that have problems."""
    return [lesson for lesson in taught_in(folder) if topics_of(lesson)]


@cache
def _topics(file: Path, source: bytes) -> list[Topic]:
    topics = [value for value in names_in(file, source).values() if isinstance(value, Topic)]
    if not topics:
        raise ValueError(f"{file}: it needs a function under @topic(title, section).")
    return topics


def _answers_are_apart(problem: Problem) -> bool:
    answers = [problem.answer, *(slip.answer for slip in problem.slips)]
    # Rounded, so that a gap on the very limit is judged alike on every platform.
    gaps = (abs(a - b) - tolerance(a) - tolerance(b) for a, b in combinations(answers, 2))
    return all(round(gap, 9) > 0 for gap in gaps)


def _shuffled(problem: Problem, draw: Draw) -> Problem:
    order = draw.shuffled(range(len(problem.options)))
    return replace(
        problem,
        options=[problem.options[i] for i in order],
        answer=order.index(int(problem.answer)),
        slips=[replace(slip, answer=order.index(int(slip.answer))) for slip in problem.slips],
    )
