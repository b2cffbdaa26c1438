"""A learner's record: a file of JSON lines that is only ever added to. See docs/progress.md."""

import contextlib
import json
import os
import re
import sys
import threading
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from enum import Enum
from functools import cache, lru_cache
from pathlib import Path
from typing import IO, Any
from weakref import WeakSet

from metricslib import course
from metricslib.locale import refusal

FILE_NAME = "metricslib-progress.jsonl"
VERSION = 1
# With this variable set to "off", progress stays in memory and no learner's file is touched.
SWITCH = "METRICSLIB_PROGRESS"

RIGHT, WRONG, HELP, DRAFT, RESET = "right", "wrong", "help", "draft", "reset"


@dataclass(frozen=True)
class Entry:
    """One thing that a learner did. `lesson` and `item` are ids, the same in every language."""

    time: datetime
    lesson: str
    item: str
    event: str
    data: dict[str, Any]

    @property
    def line(self) -> str:
        return json.dumps({"version": VERSION, **vars(self), "time": self.time.isoformat()}) + "\n"


class Standing(Enum):
    FIRST_TRY = "first_try"
    LATER = "later"
    NOT_YET = "not_yet"

    @classmethod
    def of(cls, entries: Iterable[Entry]) -> "Standing":
        """How one item came to be right. Whatever is tried after that takes nothing away."""
        events = [entry.event for entry in entries if entry.event in (RIGHT, WRONG, HELP)]
        if RIGHT not in events:
            return cls.NOT_YET
        return cls.FIRST_TRY if events[0] == RIGHT else cls.LATER


class Progress:
    """The entries in the file at `path`, and in memory those that could not be written to it."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path
        self.watchers: WeakSet[Any] = WeakSet()  # Each has `progress_changed()`.
        self._unwritten: list[Entry] = []
        # JupyterLab delivers a click on another thread than the one that runs cells.
        self._writing = threading.Lock()

    def entries(self, lesson: str | None = None, item: str | None = None) -> list[Entry]:
        """What was done since each lesson was last started again, oldest first."""
        everything = self._everything()
        restarts = {entry.lesson: entry.time for entry in everything if entry.event == RESET}
        return [
            entry
            for entry in everything
            if lesson in (None, entry.lesson) and item in (None, entry.item)
            if entry.lesson not in restarts or entry.time > restarts[entry.lesson]
        ]

    def history(self, lesson: str, item: str) -> list[Entry]:
        """All that was ever done with an item, also before its lesson was started again."""
        return [e for e in self._everything() if (e.lesson, e.item) == (lesson, item)]

    def record(
        self, lesson: str, item: str, event: str, *, time: datetime | None = None, **data: Any
    ) -> None:
        """Add an entry, with any values that JSON can hold. `time` is for one that had to wait."""
        # A clock that was put back must not put this entry before an earlier one.
        after = [entry.time + timedelta(microseconds=1) for entry in self._everything()[-1:]]
        time = time or max([datetime.now(UTC), *after])
        self._add([Entry(time, lesson, item, event, json.loads(json.dumps(data)))])

    def start_again(self, lesson: str) -> None:
        self.record(lesson, "", RESET)

    def text(self) -> str:
        """Every entry, as the content of a progress file."""
        return "".join(entry.line for entry in self._everything())

    def merge(self, content: str | bytes) -> int:
        """Add the entries of another progress file that are new here, and say how many they are."""
        theirs = _parse(content.encode() if isinstance(content, str) else content)
        if content.strip() and not theirs:
            raise refusal(
                "This is not a progress file that this version of the course can read. "
                "Choose the file named {name}.",
                name=FILE_NAME,
            )
        ours = {_identity(entry) for entry in self._everything()}
        new = [entry for entry in theirs if _identity(entry) not in ours]
        self._add(new)
        return len(new)

    @property
    def cannot_be_kept(self) -> bool:
        """Whether there should be a file, and it cannot be written."""
        if self.path is None:
            return False
        if os.path.exists(self.path):
            return bool(self._unwritten) or not os.access(self.path, os.R_OK | os.W_OK)
        return bool(self._unwritten) or not os.access(self.path.parent, os.W_OK)

    def _everything(self) -> list[Entry]:
        content = b""
        if self.path:
            # With no file yet, or none that can be read, there is only what is in memory.
            with contextlib.suppress(OSError):
                content = self.path.read_bytes()
        written = _parse(content)
        return _in_order(written + self._unwritten) if self._unwritten else written

    def _add(self, entries: list[Entry]) -> None:
        with self._writing:
            self._unwritten += entries
            if self.path and self._unwritten:
                with contextlib.suppress(OSError):
                    _append(self.path, "".join(entry.line for entry in self._unwritten))
                    self._unwritten = []
        for watcher in list(self.watchers):
            watcher.progress_changed()


def learner_progress(folder: Path | None = None) -> Progress:
    """The progress beside the notebooks in `folder`, by default the current one."""
    if os.environ.get(SWITCH) == "off":
        return _progress_at(None)
    return _progress_at(course.top_folder((folder or Path()).absolute()) / FILE_NAME)


_progress_at = cache(Progress)


def _append(path: Path, lines: str) -> None:
    with path.open("a+b") as file, _one_writer(file):
        file.seek(max(file.seek(0, os.SEEK_END) - 1, 0))
        cut_short = file.read(1) not in (b"", b"\n")
        file.write(b"\n" * cut_short + lines.encode())
        file.flush()


@contextlib.contextmanager
def _one_writer(file: IO[bytes]) -> Iterator[None]:
    """Windows appends by a seek and then a write. Other systems put each write whole at the end."""
    if sys.platform == "win32":
        import msvcrt

        def lock(mode: int) -> None:
            file.seek(2**30)  # Far past the end, since a locked byte cannot be read.
            msvcrt.locking(file.fileno(), mode, 1)

        lock(msvcrt.LK_LOCK)
        try:
            yield
        finally:
            lock(msvcrt.LK_UNLCK)
    else:
        yield


@lru_cache(maxsize=2)
def _parse(content: bytes) -> list[Entry]:
    # Files that were joined may lack a line break between them. PowerShell joins them as UTF-16.
    lines = re.split(rb'[\r\n]+|(?=\{"version": \d+, "time")', content.replace(b"\0", b""))
    return _in_order(filter(None, map(_parse_line, lines)))


@cache
def _parse_line(line: bytes) -> Entry | None:
    """None for a line that is damaged, or of another version."""
    with contextlib.suppress(ValueError, OverflowError, RecursionError):
        match json.JSONDecoder().raw_decode(line.decode("utf-8-sig", "ignore").lstrip())[0]:
            case {
                "version": version,
                "time": str(time),
                "lesson": str(lesson),
                "item": str(item),
                "event": str(event),
                "data": dict(data),
            } if version == VERSION:
                return Entry(
                    datetime.fromisoformat(time).astimezone(UTC), lesson, item, event, data
                )
    return None


def _identity(entry: Entry) -> tuple[datetime, str, str, str]:
    return entry.time, entry.lesson, entry.item, entry.event


def _in_order(entries: Iterable[Entry]) -> list[Entry]:
    """Oldest first and each once, so that two files joined end to end are one record."""
    return sorted({_identity(entry): entry for entry in entries}.values(), key=lambda e: e.time)
