"""Runs a translated lesson, and looks for text that does not fit or is still English."""

import ast
import re
from collections.abc import Iterable, Iterator
from functools import cache

from metricslib.locale import speaking
from metricslib.locale.catalogues import catalogue
from metricslib.practice import Exercise
from metricslib.practice.progress import Progress
from metricslib.practice.sheet import load_sheet
from metricslib.problems.topics import topics_of
from tests.lessons.looking import drawings, faults_in, states_of, texts
from tests.lessons.running import Run, run
from tools.translation.comparing import CODE, PLACEHOLDER, without
from tools.translation.notebooks import Notebook

SEEDS = 12


def faults(notebook: Notebook) -> list[str]:
    with speaking(notebook.language):
        found = [*_in_figures(notebook), *_in_practice(notebook)]
    return [f"{notebook.name} {fault}" for fault in dict.fromkeys(found)]


def _in_figures(notebook: Notebook) -> Iterator[str]:
    code = [ast.parse(cell.source) for cell in notebook.cells.values() if cell.cell_type == "code"]
    literals = [n.value for tree in code for n in ast.walk(tree) if isinstance(n, ast.Constant)]
    meant = _meant(notebook.language) | _latin(map(str, literals))
    for cell, value in run(notebook.name).shown.items():
        for wide in drawings(Run({}, {cell: value})):
            dials = getattr(wide, "dials", [])
            said = [text for dial in dials for text in (dial["name"], *dial["labels"])]
            for layout, drawing in (("wide", wide), ("narrow", wide.narrow)):
                for picture in states_of(drawing):
                    drawn = texts(picture.figure)
                    yield from (f"{cell} {layout}: {x}" for x in faults_in(picture.figure, drawn))
                    said += [picture.description, *(text.get_text() for text, _ in drawn)]
            if "english" not in notebook.cells[cell].metadata and (left := _latin(said) - meant):
                yield f"{cell}: shows English: {' '.join(sorted(left))}"


def _in_practice(notebook: Notebook) -> Iterator[str]:
    said: dict[str, list[str]] = {}
    if notebook.lesson.files("practice"):
        for name, item in load_sheet(notebook.lesson.id, Progress()).items.items():
            if isinstance(item, Exercise):
                said[name] = [*item.hints, item.explanation, *(m.message for m in item.mistakes)]
            else:
                said[name] = [item.prompt, *(f"{o.text} {o.why}" for o in item.options)]
    for topic in topics_of(notebook.lesson):
        said[topic.name] = [
            text
            for problem in map(topic.problem, range(SEEDS))
            for text in (
                *(problem.situation, problem.question, problem.solution, *problem.options),
                *(slip.diagnosis for slip in problem.slips),
                *(cell for row in problem.table for cell in row),
            )
        ]
    for name, shown in said.items():
        if left := _latin(shown) - _meant(notebook.language):
            yield f"{name}: shows English: {' '.join(sorted(left))}"


@cache
def _meant(language: str) -> set[str]:
    """The Latin words that a translator chose to write, such as the names of libraries."""
    return _latin(
        form for key, forms in catalogue(language).forms.items() if key[1] for form in forms
    )


def _latin(said: Iterable[str]) -> set[str]:
    """Words, but for code and for the English that is given in brackets beside a term."""
    text = without(PLACEHOLDER, without(CODE, "\n".join(said)))
    return set(re.findall(r"\b[A-Za-z][a-z]+\b", re.sub(r"（[A-Za-z -]+）", "", text), re.A))
