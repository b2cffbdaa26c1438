"""Which notebooks to export, and what can be known of them without running them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from metricslib import course


@dataclass(frozen=True)
class Lesson:
    path: Path
    notebook: NotebookNode

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def has_deck(self) -> bool:
        """A title alone is no deck. A cell that says nothing about slides may start one."""
        kinds = [slide_type(cell) for cell in self.notebook.cells if cell.source.strip()]
        return None in kinds or sum(kind in ("slide", "subslide") for kind in kinds) > 1

    def place(self, index: int) -> str:
        """Names a cell so that its author can find it."""
        first_line = self.notebook.cells[index].source.strip().partition("\n")[0]
        return f"{self.path.name}, cell {index + 1} ({first_line[:60]})"  # English


def slide_type(cell: NotebookNode) -> str | None:
    return cell.metadata.get("slideshow", {}).get("slide_type") or None


def digest(cell: NotebookNode) -> str:
    """Of what a cell says. A translation keeps that of its English as `renders`."""
    return checksum(f"{cell.metadata.get('slide_title', '')}\n{cell.source}".encode())


def checksum(content: bytes, digits: int = 12) -> str:
    return sha256(content).hexdigest()[:digits]


def read_lesson(path: Path) -> Lesson:
    try:
        return Lesson(path, nbformat.read(path, as_version=4))
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise ValueError(f"{path} is not a notebook that Jupyter can open: {error}") from None


def default_folder() -> Path:
    """No other place is searched, since the export runs whatever it finds."""
    here = Path.cwd()
    is_course = any(lesson.files() for lesson in course.lessons_in(here))
    return here if is_course else course.ORIGINALS


def notebooks_in(folder: Path) -> list[Path]:
    if not folder.is_dir():
        raise ValueError(f"{folder} is not a folder. Give --from the folder of the notebooks.")
    paths = sorted(path for path in folder.glob("[!.]*.ipynb") if path.is_file())
    if not paths:
        raise ValueError(f"{folder} holds no notebooks.")
    return paths


def named(paths: Sequence[Path], names: Sequence[str]) -> list[Path]:
    chosen: set[Path] = set()
    for name in names:
        matches = [path for path in paths if Path(name).name in (path.name, path.stem)]
        if name.isdecimal():
            lessons = (path for path in paths if course.id_of(path.stem) != path.stem)
            matches += [path for path in lessons if re.match(rf"0*{int(name)}\D", path.stem)]
        if not matches:
            there = ", ".join(dict.fromkeys(path.stem for path in paths))
            raise ValueError(f"{paths[0].parent} has no lesson {name!r}. It has {there}.")
        chosen.update(matches)
    return sorted(chosen)
