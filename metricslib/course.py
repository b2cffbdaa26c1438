"""Which notebooks are the lessons. A folder of them is a course: see docs/authoring.md."""

import glob
import importlib
import json
import pkgutil
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from metricslib.files import create_file
from metricslib.locale import ENGLISH, languages, later, trc

PARTS = {
    "metrics": later("The metrics", "part of the course"),
    "decisions": later("Decisions", "part of the course"),
    "wild": later("Evaluation in the wild", "part of the course"),
    "review": later("Review", "part of the course"),
}
REVIEW = "review_and_final_test"
# Beside the notebooks, as in the package, this folder has one of practice for each lesson.
MATERIAL = "lessons"
PACKAGE = Path(__file__).resolve().parent

_EDITION = re.compile(r"""load_practice\(\s*\\?["'](\w+)/|use_language\(\s*\\?["'](\w+)""")
LOADED_PRACTICE = re.compile(r"""load_practice\(\s*["'](?:\w+/)?([^"']+)""")
# JupyterLab's Duplicate names its result like "05_roc_auc-Copy1".
_NUMBERED = re.compile(r"(\d+)[_ -](?!.*-Copy\d+$)(.*)")


@dataclass(frozen=True)
class Lesson:
    """`part` is a key of `PARTS`. `folder` may have a lecturer's own practice for it."""

    stem: str
    id: str
    part: str
    written_title: str
    written_question: str
    folder: Path | None = None

    def __lt__(self, other: "Lesson") -> bool:
        return _place(self.stem) < _place(other.stem)

    @property
    def number(self) -> int | None:
        """The review has none."""
        return _number(self.stem)

    @property
    def title(self) -> str:
        return trc(self.id, self.written_title)

    @property
    def label(self) -> str:
        return self.title if self.number is None else f"{self.number}. {self.title}"

    @property
    def question(self) -> str:
        return trc(self.id, self.written_question)

    @property
    def notebook(self) -> str:
        return f"{self.stem}.ipynb"

    def files(self, name: str = "*") -> list[Path]:
        """Its "practice" or "problems": the course's file, and then the lecturer's."""
        tops = [PACKAGE, *([self.folder] if self.folder else [])]
        pattern = f"{MATERIAL}/*{glob.escape(self.id)}/{name}.py"
        found = (file for top in tops for file in sorted(top.glob(pattern)))
        return [file for file in found if id_of(file.parent.name) == self.id]


def id_of(stem: str) -> str:
    """A notebook's name without its number, by which progress and practice know the lesson."""
    return numbered[2] if (numbered := _NUMBERED.fullmatch(stem)) else stem


def _number(stem: str) -> int | None:
    return int(numbered[1]) if (numbered := _NUMBERED.fullmatch(stem)) else None


def _place(stem: str) -> tuple[bool, bool, int, str]:
    return stem == REVIEW, id_of(stem) == REVIEW, _number(stem) or 0, stem


def _own_lesson(id: str) -> Lesson:
    about = importlib.import_module(f"metricslib.{MATERIAL}.{id}")
    stem = id if id == REVIEW else f"{about.NUMBER:02}_{id}"
    return Lesson(stem, id, about.PART, about.TITLE, about.QUESTION)


_OWN = (found.name for found in pkgutil.iter_modules([str(PACKAGE / MATERIAL)]) if found.ispkg)
LESSONS = {lesson.id: lesson for lesson in sorted(map(_own_lesson, _OWN))}
NOTEBOOKS = tuple(lesson.notebook for lesson in LESSONS.values())

# A wheel carries the lessons inside the package; a checkout has them beside it.
ORIGINALS = (PACKAGE if (PACKAGE / "notebooks").is_dir() else PACKAGE.parent) / "notebooks"


def notebooks_in(folder: Path) -> list[Path]:
    """The numbered ones in order, then the review. Any other may be scratch work, or an exam."""
    found = (path for path in folder.glob("*.ipynb") if path.is_file())
    lessons = (path for path in found if path.stem == REVIEW or _NUMBERED.fullmatch(path.stem))
    return sorted(lessons, key=lambda path: _place(path.stem))


def lessons_in(folder: Path) -> list[Lesson]:
    """The course that these notebooks make, each lesson once. None of their code is run."""
    top = top_folder(folder.absolute())
    read = {path.stem: _opening(path, path.stat().st_mtime_ns) for path in notebooks_in(folder)}
    # Of two reviews, an earlier release's has a number, and the later one stands.
    stems = {id_of(stem): stem for stem in read}
    lessons: list[Lesson] = []
    for id, stem in stems.items():
        title, question, practice = read[stem]
        lesson = Lesson(stem, id, lessons[-1].part if lessons else "metrics", title, question, top)
        if practice and not lesson.files():
            if practice not in stems:
                lesson = replace(lesson, id=practice)  # It was renamed.
            elif (lesson.number, title) == (_number(stems[practice]), read[stems[practice]][0]):
                continue  # It is a spare copy.
        lessons.append(replace(lesson, part=LESSONS.get(lesson.id, lesson).part))
    return list({lesson.id: lesson for lesson in lessons}.values())


def taught_in(folder: Path | None) -> list[Lesson]:
    """The lessons before the review. With none in the folder, as on Colab, all the course's own."""
    found = [lesson for lesson in lessons_in(folder) if lesson.id != REVIEW] if folder else []
    return found or [lesson for lesson in LESSONS.values() if lesson.id != REVIEW]


def outline(folder: Path) -> dict[str, bytes]:
    """The files of a folder that is the same course, but has only each notebook's opening."""
    top, files = top_folder(folder.absolute()), {}
    for lesson in lessons_in(folder):
        opening = f"# {lesson.written_title}\n**{lesson.written_question}**"
        cells = [{"source": opening}, {"source": f"load_practice('{lesson.id}')"}]
        files[folder.absolute() / lesson.notebook] = json.dumps({"cells": cells}).encode()
        for file in (*lesson.files("practice"), *lesson.files("problems")):
            if file.parents[2] == top:
                files[file] = file.read_bytes()
    return {path.relative_to(top).as_posix(): content for path, content in files.items()}


@lru_cache(maxsize=200)
def _opening(path: Path, changed: int) -> tuple[str, str, str]:
    """A notebook's title, the question in bold below it, and the lesson whose practice it loads."""
    cells = [""]
    # A damaged notebook is for whatever opens it to report. The other lessons are still a course.
    with suppress(OSError, ValueError, LookupError, TypeError):
        cells = ["".join(cell["source"]) for cell in json.loads(path.read_bytes())["cells"]] or [""]
    heading = re.search(r"(?m)^# +(?:\d+\. +)?(.+)(?:\s+\*\*(.*)\*\*$)?", cells[0])
    title, question = heading.groups("") if heading else (id_of(path.stem).replace("_", " "), "")
    practice = LOADED_PRACTICE.search("\n".join(cells))
    return title.strip(), question, id_of(practice[1]) if practice else ""


def edition_folder(folder: Path, language: str) -> Path:
    """A translation's notebooks are among the English ones, in a folder named by its code."""
    return folder if language == ENGLISH else folder / language


def top_folder(folder: Path) -> Path:
    """The learner's copy of the course that `folder` is, or holds a translation of."""
    return folder.parent if folder.name in languages() and notebooks_in(folder.parent) else folder


def edition_named_in(code: str) -> str | None:
    """The language that a notebook's code chooses, also as that stands in its JSON."""
    if choice := _EDITION.search(code):
        return named if (named := choice[1] or choice[2]) in languages() else ENGLISH
    return ENGLISH if "load_practice(" in code else None


def copy_lessons(folder: Path, language: str = ENGLISH) -> list[str]:
    """Give `folder` the lessons that it lacks in one language, and return their names.

    A translation gets only those that the English beside it has.
    """
    kept = {lesson.id for lesson in lessons_in(folder)} if language != ENGLISH else set()
    source, folder = edition_folder(ORIGINALS, language), edition_folder(folder, language)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except FileExistsError as error:
        raise ValueError(f"{error.filename} is not a folder. Name one for the lessons.") from None
    copied = []
    wanted = (lesson.notebook for lesson in LESSONS.values() if not kept or lesson.id in kept)
    for name in (name for name in wanted if (source / name).is_file()):
        with suppress(FileExistsError):
            create_file(folder / name, (source / name).read_bytes())
            copied.append(name)
    return copied
