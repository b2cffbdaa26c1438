"""Which languages a site holds, where each one's notebooks are, and where its files go."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from metricslib import course
from metricslib.export import sources
from metricslib.export.sources import Lesson
from metricslib.locale import ENGLISH, languages, tr

INDEX, WORKSHEET = "index.html", "worksheet.html"


@dataclass(frozen=True)
class Edition:
    """`listed` has the lessons of its index, and `lessons` those of them that are exported now."""

    language: str
    source: Path
    folder: Path
    listed: list[Lesson]
    lessons: list[Lesson]
    left_out: list[Path]

    @property
    def files(self) -> list[Path]:
        names = [INDEX, WORKSHEET, *(page_of(lesson.path) for lesson in self.lessons)]
        names += [deck_of(lesson.path) for lesson in self.lessons if lesson.has_deck]
        return [self.folder / name for name in names]


def page_of(notebook: Path) -> str:
    return f"pages/{notebook.stem}.html"


def deck_of(notebook: Path) -> str:
    return f"slides/{notebook.stem}.html"


def editions(source: Path, site: Path, asked: Sequence[str], only: Sequence[str]) -> list[Edition]:
    """Those asked for, then any other that the site has, since each links to the rest."""
    top = course.top_folder(source)
    folders = _folders(top, [code for code in asked if code != "all"])
    if "all" in asked:
        asked = [code for code in languages() if code in folders and _has_any(folders[code])]
    asked = asked or [code for code, folder in folders.items() if folder == source][:1]
    for code in asked:
        if code not in folders:
            raise ValueError(
                f"{top} has no lessons in {code!r}. "
                f"`metricslib lab DIR --lang {code} --copy-only` puts the course's own in a folder."
            )
    kept = [
        code
        for code, folder in folders.items()
        if (course.edition_folder(site, code) / WORKSHEET).is_file() and _has_any(folder)
    ]
    paths = {code: sources.notebooks_in(folders[code]) for code in [*asked, *kept]}
    named = sources.named([path for own in paths.values() for path in own], only)
    found = (_edition(code, own, site, named) for code, own in paths.items())
    return [edition for edition in found if edition.listed]


def _has_any(folder: Path) -> bool:
    return any(folder.glob("*.ipynb"))


def _folders(top: Path, asked: Sequence[str]) -> dict[str, Path]:
    inside = {code: top / code for code in languages() if code != ENGLISH and (top / code).is_dir()}
    # Notebooks that name no language are in the first that has no folder of its own.
    own = _language_in(top) or next((code for code in asked if code not in inside), ENGLISH)
    return inside | {own: top}


def _language_in(folder: Path) -> str | None:
    paths = filter(Path.is_file, sorted(folder.glob("[!.]*.ipynb")))
    texts = (path.read_text(encoding="utf-8", errors="replace") for path in paths)
    return next(filter(None, map(course.edition_named_in, texts)), None)


def _edition(code: str, paths: list[Path], site: Path, named: list[Path]) -> Edition:
    source, folder = paths[0].parent, course.edition_folder(site, code)
    ids = {course.id_of(lesson.stem): lesson.stem for lesson in course.lessons_in(source)}
    numbered = course.notebooks_in(source)
    # That leaves out a spare copy of a lesson, and an earlier release's review beside today's.
    taught = [
        path
        for path in numbered
        if (id := course.id_of(path.stem)) in ids and (id != course.REVIEW or ids[id] == path.stem)
    ] or paths
    others = [path for path in paths if path not in taught]
    pages = {page.stem for page in folder.glob("pages/*.html")}
    earlier = [p for p in paths if p.stem in pages and (p in taught or p not in numbered)]
    # A lesson keeps its place in the site under a new number.
    lost = {course.id_of(stem) for stem in pages - {path.stem for path in earlier}}
    renamed = [path for path in taught if course.id_of(path.stem) in lost and path not in earlier]
    chosen = [*named, *renamed] if named else [*taught, *earlier]
    listed = [sources.read_lesson(path) for path in taught + others if path in chosen + earlier]
    lessons = [lesson for lesson in listed if lesson.path in chosen]
    left_out = [] if named else [path for path in paths if path not in chosen]
    return Edition(code, source, folder, listed, lessons, left_out)


def behind_the_english(edition: Edition) -> Iterator[str]:
    """What a translation's lessons lack, or still have, of the English beside them."""
    top = course.top_folder(edition.source)
    if top == edition.source:
        return
    english = {course.id_of(path.stem): path for path in course.notebooks_in(top)}
    translated = {course.id_of(path.stem) for path in course.notebooks_in(edition.source)}
    for id in sorted(english.keys() - translated):
        yield tr("{place}: not translated", place=english[id].name)
    for lesson in edition.lessons:
        renders = {cell.get("id"): cell.metadata.get("renders") for cell in lesson.notebook.cells}
        if not any(renders.values()):
            continue  # Its translator kept no record.
        if not (path := english.get(course.id_of(lesson.name))):
            yield tr("{place}: gone from the English", place=lesson.path)
            continue
        original = sources.read_lesson(path)
        for index, cell in enumerate(original.notebook.cells):
            if not (known := renders.pop(cell.get("id"), None)) and cell.source.strip():
                yield tr("{place}: not translated", place=original.place(index))
            elif known and known != sources.digest(cell):
                yield tr("{place}: the English has changed", place=original.place(index))
        for index, cell in enumerate(lesson.notebook.cells):
            if renders.get(cell.get("id")):
                place = f"{edition.language}/{lesson.place(index)}"
                yield tr("{place}: gone from the English", place=place)
