"""Sets an exercise again that was solved in the notebook, so that its answer is not published."""

import ast
import inspect
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from metricslib.course import LOADED_PRACTICE
from metricslib.practice import Exercise
from metricslib.practice.cards import verdict_card
from metricslib.practice.progress import Progress
from metricslib.practice.sheet import load_sheet

_CHECK = re.compile(r"\.check\(\s*['\"](\w+)['\"]")


def unsolved(
    source: str, tone: str, notebook_source: str, folder: Path | None = None
) -> tuple[str, dict[str, Any]] | None:
    """The stub and card to show instead of `source`, if that answers an exercise."""
    checked = _CHECK.search(source)
    for name in LOADED_PRACTICE.findall(notebook_source):
        sheet = load_sheet(name, Progress(), folder)
        exercise = sheet.items.get(checked[1]) if checked else None
        # A bug hunt that is still wrong is still a bug hunt, perhaps of the lecturer's devising.
        if isinstance(exercise, Exercise) and (
            tone == "right" or (tone == "wrong" and not exercise.bug)
        ):
            verdict = sheet.check(exercise.name, exercise.bug or (lambda *_: ...), "")
            card = verdict_card(sheet, exercise.name, verdict)
            parameters = ", ".join(inspect.signature(exercise.bug or exercise.solution).parameters)
            body = _body(exercise.bug) if exercise.bug else "return ..."
            check = f'practice.check("{exercise.name}", {exercise.name})'
            stub = f"def {exercise.name}({parameters}):\n    {body}\n\n\n{check}"
            return stub, card.state["content"]
    return None


def _body(function: Callable[..., Any]) -> str:
    module = ast.parse("".join(inspect.findsource(function)[0]))
    node = next(
        node
        for node in ast.walk(module)
        if isinstance(node, ast.Lambda | ast.FunctionDef)
        and node.lineno == function.__code__.co_firstlineno
    )
    statements = [ast.Return(node.body)] if isinstance(node, ast.Lambda) else node.body
    return "\n".join(map(ast.unparse, statements)).replace("\n", "\n    ")
