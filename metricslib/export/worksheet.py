"""A sheet to print: from each lesson's core, one problem to work out and one to judge."""

import zlib
from dataclasses import dataclass
from pathlib import Path

from metricslib.course import Lesson, lessons_in
from metricslib.problems import Draw, Problem
from metricslib.problems.topics import topics_of


@dataclass(frozen=True)
class Sheet:
    seed: int
    lessons: dict[Lesson, list[Problem]]

    @property
    def code(self) -> str:
        """What pairs a sheet with its key. The seed would let a student print the key."""
        asked = [(p.situation, p.table) for problems in self.lessons.values() for p in problems]
        return f"{zlib.crc32(repr(asked).encode()) % 0x10000:04X}"


def sheet(seed: int, folder: Path) -> Sheet:
    pairs = {lesson: _pair(lesson, seed) for lesson in lessons_in(folder)}
    return Sheet(seed, {lesson: pair for lesson, pair in pairs.items() if pair})


def _pair(lesson: Lesson, seed: int) -> list[Problem]:
    core = [topic for topic in topics_of(lesson) if not topic.further]
    topics = Draw(f"{lesson.id} {seed}").shuffled(core)
    one_of_each = {bool(p.options): p for p in (topic.problem(seed) for topic in topics)}
    return [problem for _, problem in sorted(one_of_each.items())]
