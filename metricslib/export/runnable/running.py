"""Runs a cell of a page, and explains what keeps it from reaching the checker."""

import ast
import contextlib
import io
import traceback
from collections.abc import Sequence
from importlib.util import find_spec
from typing import Any

from metricslib.export.runnable.scope import scope_for, statements
from metricslib.locale import joined, tr
from metricslib.practice.diagnoses import explained

FILE = "<your code>"


class CannotRun(Exception):
    """Its text is Markdown for the reader."""


def value_of(subject: str, source: str, earlier: Sequence[str], printed: io.StringIO) -> Any:
    """The expression `subject`, after `source` has run below the `earlier` cells."""
    try:
        own, last = statements(source, FILE), statements(subject, "<check>")
    except (SyntaxError, ValueError) as error:
        said = joined([tr("**Python cannot read this yet.**"), explained(error)])
        raise CannotRun(f"{said}\n\n{_evidence(error, source)}") from None
    for library in sorted(libraries_in(source)):
        if not find_spec(library):
            raise CannotRun(_no_library(library))

    wanted = {name for statement in [*own, *last] for name in statement.reads}
    scope = scope_for(wanted, earlier)
    defined = {name for statement in own for name in statement.binds}
    for name in sorted((wanted - defined) & scope.lacking.keys()):
        raise CannotRun(_no_name(name, scope.lacking[name]))
    try:
        with contextlib.redirect_stdout(printed):
            for statement in own:
                exec(statement.code, scope.names)
    except ModuleNotFoundError as error:
        raise CannotRun(_no_library(error.name)) from None
    except BaseException as error:
        said = joined([tr("**Your code stopped before the check.**"), explained(error)])
        raise CannotRun(f"{said}\n\n{_evidence(error, source)}") from None
    try:
        return eval(subject, scope.names)
    except NameError as error:
        raise CannotRun(
            tr(
                "**The check needs a function named `{name}`.** Keep the `def` line as it was.",
                name=error.name,
            )
        ) from None


def libraries_in(source: str | bytes) -> set[str]:
    modules = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            modules += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            modules.append(node.module)
    return {module.partition(".")[0] for module in modules}


def _no_library(library: str | None) -> str:
    return tr(
        "**This page has no `{library}`.** It has NumPy as `np`, the metrics as `ml`, and "
        "Python's own modules. The exercise needs no more.",
        library=library,
    )


def _no_name(name: str, error: Exception) -> str:
    if isinstance(error, ModuleNotFoundError):
        return tr(
            "**This page has no `{name}`.** The cell that makes it needs `{library}`, which "
            "only the notebook has. Work from your function's arguments instead.",
            name=name,
            library=error.name,
        )
    said = tr("**The earlier cell that makes `{name}` stops with an error.**", name=name)
    return f"{said}\n\n{_evidence(error, '')}"


def _evidence(error: BaseException, source: str) -> str:
    """An indented block, in which the reader's text stays text."""
    frames = traceback.walk_tb(error.__traceback__)
    numbers = [number for frame, number in frames if frame.f_code.co_filename == FILE]
    message = str(error)[:400]
    if isinstance(error, SyntaxError) and error.filename == FILE:
        numbers, message = [error.lineno or 0], error.msg
    rows = f"{type(error).__name__}: {message}".splitlines()
    lines = dict(enumerate(source.split("\n"), 1))
    rows += [tr("line {n}: {code}", n=n, code=lines[n].strip()) for n in numbers[-1:] if n in lines]
    return "\n".join(f"    {row}" for row in rows)
