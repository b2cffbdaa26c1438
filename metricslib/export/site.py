"""Puts the export together: runs the lessons, and writes the files of each edition."""

import contextlib
from collections.abc import Iterator, Sequence
from pathlib import Path

from metricslib import course
from metricslib.export import linked, origin, worksheet
from metricslib.export.editions import INDEX, WORKSHEET, Edition, behind_the_english, editions
from metricslib.export.rendering import Renderer
from metricslib.export.runnable import runtime
from metricslib.export.runnable.pages import Runnable
from metricslib.export.running import run_all
from metricslib.export.writing import SEAL, refuse_others_files, write_all
from metricslib.locale import listed, speaking, tr
from metricslib.practice.items import items_of

ANSWERS = "answer_key*.html"


def export(
    source: Path,
    folder: Path,
    only: Sequence[str] = (),
    *,
    languages: Sequence[str] = (),
    answer_key: Path | None = None,
    seed: int = 0,
    replace: bool = False,
    runnable: bool = False,
) -> Path:
    """Export the notebooks in `source`, or `only` some, and return the first edition's index."""
    source, folder = source.absolute(), folder.absolute()
    wanted = editions(source, folder, languages, only)
    top = course.top_folder(source)
    public = [file for edition in wanted for file in edition.files]
    needs_signpost = folder / WORKSHEET not in public and not (folder / WORKSHEET).exists()
    public += [folder / INDEX] if needs_signpost else []
    keys = _keys(answer_key, wanted, public)
    refuse_others_files([*public, *keys.values()])
    if not replace:
        for index in (file for file in public if file.name == INDEX):
            origin.confirm(top, index.parent)
    # Exporting a few lessons again leaves the rest of the site as it was asked for before.
    runnable = runnable or (bool(only) and any(is_runnable(e.folder) for e in wanted))
    has_worksheets = all((edition.folder / WORKSHEET).exists() for edition in wanted)
    keeps_worksheets = bool(only) and has_worksheets and not (seed or keys)
    for edition in wanted:
        _announce(edition)
    sheets = [_sheet(edition, seed) for edition in wanted]
    parts = runtime.parts(edition.language for edition in wanted) if runnable else []
    pythons = [Runnable(edition.source, parts) if runnable else None for edition in wanted]
    finished = run_all([lesson for edition in wanted for lesson in edition.lessons])

    fresh = {lesson.path: lesson for lesson in finished}
    files: dict[Path, str | bytes] = {}
    for edition, sheet, python in zip(wanted, sheets, pythons, strict=True):
        with speaking(edition.language):
            renderer, key = Renderer(edition, folder, public, python), keys.get(edition.language)
            contents = renderer.index(sheet, key if _is_inside(key, folder) else None)
            files[edition.folder / INDEX] = contents + origin.stamp(top)
            if needs_signpost:
                files.setdefault(folder / INDEX, renderer.signpost() + origin.stamp(top))
            if not keeps_worksheets:
                files[edition.folder / WORKSHEET] = renderer.worksheet(sheet, is_key=False)
            if key:
                files[key] = renderer.worksheet(sheet, is_key=True)
            files |= {folder / part.file: part.packed for part in (python.parts if python else [])}
            for lesson in edition.listed:
                ran = fresh.get(lesson.path)
                files |= renderer.lesson(ran) if ran else renderer.relinked(lesson)
    write_all(files)
    for file in (file for edition in wanted for file in linked.pruned(edition.folder)):
        print(tr("Published, as a lesson links to it: {file}", file=file))
    said = [line for edition in wanted for line in _about_the_lessons(edition)]
    print(*said, *_about_the_keys(folder, list(keys.values())), sep="\n")
    return wanted[0].folder / INDEX


def is_runnable(folder: Path) -> bool:
    index = folder / INDEX
    return index.is_file() and b'"python/course.tar.' in index.read_bytes()


def _sheet(edition: Edition, seed: int) -> worksheet.Sheet:
    """Also finds any mistake in a lecturer's practice, which runs beside its notebooks."""
    with speaking(edition.language), contextlib.chdir(edition.source):
        for lesson in course.lessons_in(edition.source):
            items_of(lesson)
        return worksheet.sheet(seed, edition.source)


def _keys(file: Path | None, wanted: list[Edition], public: list[Path]) -> dict[str, Path]:
    """The first edition's answer key is `file`. The others' are beside it, like key.ja.html."""
    if not file:
        return {}
    if file.suffix != ".html" or file.resolve() in map(Path.resolve, public):
        raise ValueError("Give --answer-key a file of its own, such as answer_key.html.")
    first, *others = (edition.language for edition in wanted)
    return {first: file} | {code: file.with_suffix(f".{code}.html") for code in others}


def _announce(edition: Edition) -> None:
    said = [tr("Exporting from {source} (--from names another folder)", source=edition.source)]
    if names := listed(path.name for path in edition.left_out):
        said += [tr("Left out, as not numbered lessons (--only adds one): {names}", names=names)]
    print(*said, sep="\n", flush=True)


def _about_the_lessons(edition: Edition) -> Iterator[str]:
    if behind := list(behind_the_english(edition)):
        heading = tr("{source} is behind the English, and is published so:", source=edition.source)
        yield "\n  ".join([heading, *behind])
    names = {lesson.name for lesson in edition.listed}
    files = (file for kind in ("pages", "slides") for file in edition.folder.glob(f"{kind}/*.html"))
    yield from (_left_over(f) for f in sorted(files) if f.stem not in names and SEAL.is_on(f))


def _left_over(file: Path) -> str:
    return tr("{key} is from an earlier export. Move it away before you publish.", key=file)


def _about_the_keys(folder: Path, keys: list[Path]) -> list[str]:
    said = [
        tr("The answer key is {key}. It is in the site, so every reader can open it.", key=key)
        if _is_inside(key, folder)
        else tr("The answer key is {key}, outside the site.", key=key)
        for key in keys
    ]
    written = [key.resolve() for key in keys]
    said += [
        _left_over(key) for key in sorted(folder.glob(ANSWERS)) if key.resolve() not in written
    ]
    return said or [tr("The worksheet's answer key is left out (--answer-key FILE writes it)")]


def _is_inside(file: Path | None, folder: Path) -> bool:
    return bool(file and file.resolve().is_relative_to(folder.resolve()))
