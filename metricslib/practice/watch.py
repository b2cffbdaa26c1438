"""Stops code that never ends, by tracing it, since a reading page has no threads or signals."""

import dis
import inspect
import os
import sys
import time
import traceback
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

import numpy as np

MOST_SECONDS = 2.0
# One slow step, such as a first import, is no endless loop. It counts for this much at most.
MOST_SECONDS_A_STEP = 0.4

_LIBRARIES = (
    "<frozen",
    *(f"{folder}{os.sep}" for folder in (Path(os.__file__).parent, Path(np.__file__).parents[1])),
    f"{Path(__file__).parent}{os.sep}",
    f"{Path(__file__).parents[1] / 'metrics'}{os.sep}",
)


class EndlessLoop(BaseException):
    """Not an `Exception`, so that `except Exception` inside the loop does not swallow it."""

    def __init__(self, when_dropped: Callable[[], None]) -> None:
        super().__init__()
        self._when_dropped = when_dropped

    def __del__(self) -> None:
        # Python stops tracing once a tracer raises, and being dropped is the only sign that a bare
        # `except:` swallowed this. `sys.monitoring` would keep going, but needs Python 3.12.
        self._when_dropped()


def is_learners(code: CodeType) -> bool:
    return not code.co_filename.startswith(_LIBRARIES)


class Watch:
    """Inside `with`, the learner's code raises `EndlessLoop` once it has had its time."""

    def __init__(self) -> None:
        self.last_place = ("", 0)
        self._spent = 0.0
        self._watching = False

    def __enter__(self) -> None:
        self._debugger, self._watching = sys.gettrace(), True
        self._clock = time.perf_counter()
        # Python 3.12 reports single instructions only if some frame asked before tracing began.
        if frame := inspect.currentframe():
            frame.f_trace_opcodes = True
        sys.settrace(self._enter)

    def __exit__(self, *_: object) -> None:
        self._watching = False
        sys.settrace(self._debugger)

    def _enter(self, frame: FrameType, *_: object) -> Any:
        if not is_learners(frame.f_code):
            return None
        frame.f_trace = self._step
        frame.f_trace_opcodes = _spins(frame.f_code)
        return self._step

    def _step(self, frame: FrameType, *_: object) -> Any:
        earlier, self._clock = self._clock, time.perf_counter()
        self._spent += min(self._clock - earlier, MOST_SECONDS_A_STEP)
        self.last_place = frame.f_code.co_filename, frame.f_lineno
        if self._spent > MOST_SECONDS:
            raise EndlessLoop(self._resume)
        return self._step

    def _resume(self) -> None:
        if self._watching:
            for frame, _ in traceback.walk_stack(inspect.currentframe()):
                if frame.f_code.co_filename == self.last_place[0]:
                    self._enter(frame)
            sys.settrace(self._enter)


@lru_cache
def _spins(code: CodeType) -> bool:
    """Whether an instruction jumps to itself, as in `while True: pass`. That starts no new line."""
    return any(i.opcode in dis.hasjrel and i.argval == i.offset for i in dis.get_instructions(code))
