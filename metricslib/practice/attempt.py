"""One call of a learner's function, whatever it does."""

import contextlib
import io
import linecache
import sys
import traceback
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from types import FrameType
from typing import Any

import numpy as np

MOST_STEPS = 2_000_000


class EndlessLoop(BaseException):
    """Not an `Exception`, so that a `try` inside the loop does not swallow it."""


@dataclass
class Attempt:
    """What a call returned or raised, what it printed, and the learner's line on which it ended."""

    returned: Any = None
    error: BaseException | None = None
    printed: str = ""
    line: str = ""

    @property
    def numbers(self) -> np.ndarray | None:
        """What was returned as an array of floats, if it can be one."""
        if self.error or self.returned is None or isinstance(self.returned, Mapping):
            return None
        try:
            array = np.asarray(self.returned)
            return array.astype(float) if array.dtype.kind in "biufO" else None
        except (TypeError, ValueError, OverflowError):
            return None


def fresh_arrays(case: Sequence[Any]) -> list[Any]:
    """A case's arguments, with each sequence as a new array that its user is free to change."""
    return [np.array(argument) if np.ndim(argument) else argument for argument in case]


def attempt(function: Callable[..., Any], case: Sequence[Any]) -> Attempt:
    """Call with fresh arrays or, for code that only works on lists, with fresh lists."""
    on_arrays = _call(function, fresh_arrays(case))
    if isinstance(on_arrays.error, AttributeError | TypeError | ValueError):
        on_lists = _call(function, [np.asarray(argument).tolist() for argument in case])
        if not on_lists.error:
            return on_lists
    return on_arrays


def _call(function: Callable[..., Any], arguments: Sequence[Any]) -> Attempt:
    file = getattr(getattr(function, "__code__", None), "co_filename", "")
    result, printed, steps, line = Attempt(), io.StringIO(), 0, 0

    def follow(frame: FrameType, event: str, _: object) -> Any:
        nonlocal steps, line
        if frame.f_code.co_filename != file:
            return None
        steps, line = steps + 1, frame.f_lineno
        if steps > MOST_STEPS:
            raise EndlessLoop("this was still running after millions of steps")
        return follow

    debugger = sys.gettrace()
    with contextlib.redirect_stdout(printed), warnings.catch_warnings(action="ignore"):
        sys.settrace(follow)
        try:
            returned = function(*arguments)
            result.returned = list(returned) if isinstance(returned, Iterator) else returned
        except (Exception, SystemExit, EndlessLoop) as error:
            result.error = error
            frames = traceback.walk_tb(error.__traceback__)
            line = [0, *(n for frame, n in frames if frame.f_code.co_filename == file)][-1]
        finally:
            sys.settrace(debugger)
    result.printed = printed.getvalue()
    if source := linecache.getline(file, line or 0).strip():
        result.line = f"line {line}: {source}"
    return result
