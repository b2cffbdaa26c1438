"""Finds a lesson's questions and exercises, and tells their author of any that cannot work."""

import warnings
from dataclasses import replace
from functools import cache
from pathlib import Path

from metricslib.course import LESSONS, MATERIAL, Lesson, id_of, top_folder
from metricslib.material import blaming, names_in
from metricslib.practice.attempt import fresh_arrays
from metricslib.practice.records import Exercise, Mistake, Option, Question


def items_of(lesson: Lesson) -> list[Exercise | Question]:
    """A lecturer's item comes after the course's, or replaces the one with its name."""
    found = (item for file in lesson.files("practice") for item in _items(file, file.read_bytes()))
    return list({item.name: item for item in found}.values())


def lesson_with_practice(name: str, folder: Path | None = None) -> Lesson:
    """The lesson with this id, or this notebook's name. Only with a `folder` is its code run."""
    lesson = LESSONS.get(id_of(name)) or Lesson(name, id_of(name), "", name, "")
    lesson = replace(lesson, folder=folder and top_folder(folder.absolute()))
    if not lesson.files("practice"):
        file = Path(lesson.folder or "", MATERIAL, lesson.id, "practice.py")
        known = [other.stem for other in LESSONS.values() if other.files("practice")]
        raise ValueError(
            f"There is no practice for {name!r}: {file} does not exist, and the course's own "
            f"lessons are {known}."
        )
    return lesson


@cache
def _items(file: Path, source: bytes) -> list[Exercise | Question]:
    items = names_in(file, source).get("ITEMS")
    with blaming(file):
        if not _is_list_of(Exercise | Question, items) or items is None:
            raise ValueError("it needs ITEMS, a list of each question(…) and exercise(…).")
        names = [item.name for item in items]
    for item in items:
        with blaming(file, repr(item.name)):
            if names.count(item.name) > 1:
                raise ValueError("two items have this name.")
            _try_question(item) if isinstance(item, Question) else _try_exercise(item)
    return items


def _try_question(question: Question) -> None:
    if not _is_list_of(Option, question.options) or len(question.options) < 2:
        raise ValueError("a question needs at least two options, each with its explanation.")
    if sum(bool(option.right) for option in question.options) != 1:
        raise ValueError("exactly one Option needs right=True, or one text Right(…).")


def _try_exercise(exercise: Exercise) -> None:
    if not exercise.cases or not _is_list_of(tuple, exercise.cases):
        raise ValueError("cases must be a list of tuples of arguments, as in [(y, p)] or [(y,)].")
    if not exercise.hints or not _is_list_of(str, exercise.hints):
        raise ValueError("hints must be a list of at least one text.")
    if not _is_list_of(Mistake, exercise.mistakes):
        raise ValueError("mistakes must be a list of Mistake(function, message).")
    for case in exercise.cases:
        with warnings.catch_warnings(action="ignore"):
            returned = exercise.solution(*fresh_arrays(case))
        if returned is None:
            raise ValueError("the solution returns nothing.")


def _is_list_of(kind: object, value: object) -> bool:
    return isinstance(value, list | tuple) and all(isinstance(x, kind) for x in value)  # type: ignore[arg-type]
