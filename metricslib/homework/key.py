"""The lecturer's key. It holds every problem whole, so marking never has to draw one again."""

import json
import secrets
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from metricslib.locale import ENGLISH, language, languages, later, now
from metricslib.problems.topics import Topic
from metricslib.problems.writing import Problem, Slip

FORMAT, VERSION = "metricslib homework key", 3  # English
_READ = range(1, VERSION + 1)
# The comments that ask for an answer on a paper: of a problem with no options, and with.
PROMPTS = later("a number", "homework"), later("a letter", "homework")


@dataclass(frozen=True)
class Student:
    """No two share a `name`. `row` is what the roster says, by column."""

    name: str
    row: dict[str, str]


@dataclass(frozen=True)
class Roster:
    """The table as it came, from its header down. `students` has the row of each paper."""

    rows: list[list[str]]
    students: list[int]
    separator: str = ","
    has_bom: bool = True


@dataclass(frozen=True)
class Heading:
    """What a problem is about. It is the same on every paper."""

    title: str
    lesson: int
    lesson_title: str
    section: str


@dataclass(frozen=True)
class Paper:
    """`code` is printed on the paper and says whose it is. It has nothing to do with the seed."""

    student: Student
    code: str
    stem: str
    problems: list[Problem]


@dataclass(frozen=True)
class Key:
    """`prompts` are as printed, so that no later wording makes one pass for an answer."""

    headings: list[Heading]
    papers: list[Paper]
    language: str
    prompts: list[str]
    roster: Roster

    def to_json(self) -> str:
        content = {"format": FORMAT, "version": VERSION, **vars(self)}
        return json.dumps(content, default=vars, ensure_ascii=False)


def new_key(students: Sequence[Student], roster: Roster, topics: Sequence[Topic]) -> Key:
    papers = []
    for number, student in enumerate(students, 1):
        seed, code = secrets.token_hex(), f"paper-{secrets.token_hex(6)}"
        problems = [topic.problem(seed) for topic in topics]
        papers.append(Paper(student, code, _stem(number, student), problems))
    headings = [Heading(t.title, t.lesson.number or 0, t.lesson.title, t.section) for t in topics]
    return Key(headings, papers, language(), list(map(now, PROMPTS)), roster)


def read_key(path: Path) -> Key:
    fault = later("{path} is damaged, or is not the key.json that `homework set` wrote.")
    version = code = None
    with suppress(ValueError, TypeError, LookupError):
        match json.loads(path.read_bytes()):
            case {"format": kind, "version": 1} as stored if kind == FORMAT:
                return _key(stored | {"language": ENGLISH, "prompts": list(PROMPTS)})
            case {"format": kind, "version": version} if kind == FORMAT and version not in _READ:
                fault = later(
                    "{path} is a key of format version {version}, and this release reads up to "
                    "version {known}. Update the course."
                )
            case {"format": kind, "language": code} if kind == FORMAT and code not in languages():
                fault = later(
                    "{path} is in the language {code}, which this release lacks. Update the course."
                )
            case {"format": kind} as stored if kind == FORMAT:
                return _key(stored)
            case _:
                fault = later(
                    "{path} is not a homework key. Give the key.json that `homework set` wrote."
                )
    raise ValueError(now(fault, path=path, version=version, known=VERSION, code=code))


def _key(stored: dict) -> Key:
    headings = [Heading(**heading) for heading in stored["headings"]]
    papers = list(map(_paper, stored["papers"]))
    if stored["version"] == VERSION:
        roster = Roster(**stored["roster"])
    else:
        rows = [[*papers[0].student.row], *([*paper.student.row.values()] for paper in papers)]
        roster = Roster(rows, list(range(1, len(rows))))
    return Key(headings, papers, stored["language"], stored["prompts"], roster)


def _paper(stored: dict) -> Paper:
    problems = [
        Problem(**problem | {"slips": [Slip(**slip) for slip in problem["slips"]]})
        for problem in stored["problems"]
    ]
    return Paper(Student(**stored["student"]), stored["code"], stored["stem"], problems)


def _stem(number: int, student: Student) -> str:
    """A file name that is safe on every system. The number keeps it apart from all the others."""
    kept = (c if c.isalnum() or unicodedata.category(c)[0] == "M" else " " for c in student.name)
    return "_".join([f"{number:03}", *"".join(kept).split()])[:50]
