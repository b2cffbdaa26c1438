"""The recipes that problems are drawn from, and how to find a lesson's."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations
from urllib.parse import quote

from metricslib.course import LESSONS, Lesson
from metricslib.locale import trc
from metricslib.problems.answers import tolerance
from metricslib.problems.draw import Draw, Unsuitable
from metricslib.problems.writing import Problem, written_for

Recipe = Callable[[Draw], Problem]

_TRIES = 10_000


@dataclass(frozen=True)
class Topic:
    """`section` is the heading that teaches it, and `revises` the practice that it follows up."""

    recipe: Recipe
    english_title: str
    english_section: str
    revises: tuple[str, ...]
    further: bool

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
    def lesson(self) -> Lesson:
        return LESSONS[self.recipe.__module__.split(".")[-2]]

    @property
    def id(self) -> str:
        return f"{self.lesson.id}/{self.name}"

    @property
    def link(self) -> str:
        return self.lesson.notebook + "#" + quote(self.section.replace(" ", "-"), safe=":,?'")

    def problem(self, seed: object) -> Problem:
        """The first draw in which no answer, right or wrong, could be taken for another."""
        draw = Draw(f"{self.id} {seed}")
        for _ in range(_TRIES):
            try:
                with written_for(self.lesson.id):
                    problem = self.recipe(draw)
            except Unsuitable:
                continue
            if problem.options:
                return _shuffled(problem, draw)
            if _answers_are_apart(problem):
                return problem
        raise RuntimeError(f"{self.id} turned down {_TRIES} draws in a row.")


def topic(
    title: str, section: str, revises: Sequence[str] = (), *, further: bool = False
) -> Callable[[Recipe], Topic]:
    return lambda recipe: Topic(recipe, title, section, tuple(revises), further)


@cache
def topics_of(lesson: Lesson) -> list[Topic]:
    """Those in the lesson's `problems.py`, in the order in which they are written."""
    module = lesson.module("problems")
    return [value for value in vars(module).values() if isinstance(value, Topic)] if module else []


def assessed_lessons() -> list[Lesson]:
    return [lesson for lesson in LESSONS.values() if topics_of(lesson)]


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
