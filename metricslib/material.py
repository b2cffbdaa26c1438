"""Runs a lesson's practice.py or problems.py, whether it is the course's or a lecturer's."""

import linecache
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import Any


def names_in(file: Path, source: bytes) -> dict[str, Any]:
    """What the file defines. It is not imported, so that an edit counts without a restart."""
    module = sys.modules[str(file)] = ModuleType(str(file))
    module.__file__ = str(file)
    linecache.checkcache(str(file))
    with blaming(file):
        exec(compile(source, file, "exec"), vars(module))
    return vars(module)


@contextmanager
def blaming(file: Path | str, subject: str = "") -> Iterator[None]:
    """Whatever goes wrong inside becomes one sentence for the file's author."""
    try:
        yield
    except Exception as error:
        frames = traceback.walk_tb(error.__traceback__)
        lines = [line for frame, line in frames if frame.f_code.co_filename == str(file)]
        cause = f"{type(error).__name__}: {error}".removeprefix("ValueError: ")
        if isinstance(error, SyntaxError) and error.lineno:
            lines, cause = [error.lineno], f"{type(error).__name__}: {error.msg}"
        place = [str(file), *(f"line {line}" for line in lines[-1:]), subject]
        raise ValueError(f"{', '.join(filter(None, place))}: {cause}") from None
