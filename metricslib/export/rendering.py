"""One edition's files as HTML: its index and worksheet, and a page and a deck for each lesson."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from html import escape
from itertools import groupby
from pathlib import Path
from typing import Any
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from metricslib import course
from metricslib.export import assets, typesetter
from metricslib.export.cells import Cell, Converter, convert
from metricslib.export.editions import INDEX, WORKSHEET, Edition, deck_of, page_of
from metricslib.export.markup import plain
from metricslib.export.runnable.pages import Runnable
from metricslib.export.slides import Slide, deal
from metricslib.export.sources import Lesson, digest
from metricslib.export.worksheet import Sheet
from metricslib.export.writing import SEAL
from metricslib.locale import language, languages, now, speaking, tr, trc
from metricslib.problems.markup import printed


def _unlinked(html: str) -> Markup:
    """A heading or a paragraph, as it can stand in a link."""
    return Markup(re.sub(r"</?(a|p|strong|img)\b[^>]*>", "", html))


_templates = Environment(
    loader=PackageLoader("metricslib.export"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.globals |= {"tr": tr, "trc": trc, "language": language}
_templates.filters |= {"plain": plain, "printed": printed, "unlinked": _unlinked}


@dataclass(frozen=True)
class Entry:
    """How the index and other lessons refer to a lesson."""

    file: str
    number: str
    title: Markup
    question: Markup
    has_deck: bool
    part: str


class Renderer:
    """Needs the edition's language to be spoken. `planned` has the files about to be written."""

    def __init__(
        self, edition: Edition, site: Path, planned: Sequence[Path], python: Runnable | None
    ) -> None:
        self.edition, self._site, self._planned, self._python = edition, site, planned, python
        taught = {course.id_of(own.stem): own for own in course.lessons_in(edition.source)}
        self._course = [
            replace(
                taught.get(course.id_of(name), course.Lesson("", name, "", name, "")), stem=name
            )
            for name in (lesson.name for lesson in edition.listed)
        ]
        self._entries = {
            lesson.name: self._entry(lesson, about)
            for lesson, about in zip(edition.listed, self._course, strict=True)
        }

    def index(self, sheet: Sheet, key: Path | None) -> str:
        """`key` is the answer key, if that is in the site."""
        parts = groupby(self._entries.values(), lambda entry: entry.part)
        contents = [(now(course.PARTS.get(part, "")), list(entries)) for part, entries in parts]
        link = _address(key, self.edition.folder) if key else ""
        return self._render("index", INDEX, contents=contents, sheet=sheet, key=link)

    def worksheet(self, sheet: Sheet, *, is_key: bool) -> str:
        name = "" if is_key else WORKSHEET
        return self._render("worksheet", name, sheet=sheet, entries=self._entries, key=is_key)

    def signpost(self) -> str:
        """Stands at the top of a site that has no English, and leads to this edition."""
        address = _address(self.edition.folder / INDEX, self._site)
        return _templates.get_template("signpost.html").render(_names(), address=address)

    def lesson(self, lesson: Lesson) -> dict[Path, str | bytes]:
        """Its page, its deck and the files that it links to."""
        entry, cells = self._entries[lesson.name], convert(lesson, self._course)
        page, deck = page_of(lesson.path), deck_of(lesson.path)
        around = {"pages": self._pages(), "neighbours": self._neighbours(entry), "shown": _shown}
        files = {page: self._render("page", page, lesson=entry, cells=cells, **around)}
        if entry.has_deck:
            slides = deal(cells)
            if not (slides and slides[0].is_title):
                slides.insert(0, Slide("", entry.title, is_title=True))
            files[deck] = self._render("deck", deck, lesson=entry, slides=slides)
        made = files | {name: file for cell in cells for name, file in cell.files.items()}
        return {self.edition.folder / name: made[name] for name in made}

    def relinked(self, lesson: Lesson) -> dict[Path, str]:
        """An earlier page that leads to today's lessons, without its notebook's later edits."""
        file = self.edition.folder / page_of(lesson.path)
        if not SEAL.is_on(file):
            return {}
        html = before = file.read_text(encoding="utf-8").rpartition(SEAL.after[:12])[0]
        converter = Converter(lesson, self._course)
        nav = self._neighbours(self._entries[lesson.name])
        earlier = re.findall(r'(?s)<nav class="neighbours".*?</nav>', html)[0]
        if re.findall('href=".*?"', earlier) != re.findall('href=".*?"', nav):
            html = html.replace(earlier, nav)
        for index, source in enumerate(lesson.notebook.cells):
            parts = html.split(f"<!--{digest(source)}-->")
            # A cell that needs another cell's macro, or links to a file, stays as it was.
            with suppress(ValueError):
                if len(parts) == 3 and not (cell := converter.convert(index)).files:
                    html = _shown(cell, ' data-place="' in html).join(parts[::2])
        if self._python and course.id_of(lesson.name) == course.REVIEW:
            html = self._python.following(html, self._pages())
        if typesetter.css(html) and not typesetter.css(before):
            html = html.replace("</style>", f"{typesetter.css(html)}</style>", 1)
        return {file: html} if html != before else {}

    def _neighbours(self, entry: Entry) -> Markup:
        order = [None, *self._entries.values(), None]
        before, _, after = order[order.index(entry) - 1 :][:3]
        return _templates.get_template("parts.html").module.neighbours(before, after)  # type: ignore[attr-defined]

    def _entry(self, lesson: Lesson, about: course.Lesson) -> Entry:
        kinds = [cell.cell_type for cell in lesson.notebook.cells]
        converter = Converter(lesson, self._course)
        blocks = converter.convert(kinds.index("markdown")).blocks if "markdown" in kinds else []
        at = next((i for i, block in enumerate(blocks) if block.kind == "title"), len(blocks))
        title = blocks[at].inner if blocks[at:] else escape(lesson.name)
        question = [block.html for block in blocks[at + 1 : at + 2] if block.html[:3] == "<p>"]
        number = re.match(r"(\d+)\. +", title)
        return Entry(
            file=f"{quote(lesson.name)}.html",
            number=number[1] if number else "",
            title=_unlinked(title[number.end() :] if number else title),
            question=_unlinked("".join(question)),
            has_deck=lesson.has_deck and self._has(self.edition.folder / deck_of(lesson.path)),
            part=about.part if course.LESSONS.keys() & {own.id for own in self._course} else "",
        )

    def _has(self, file: Path) -> bool:
        return file in self._planned or file.is_file()

    def _pages(self) -> list[str]:
        return [entry.file for entry in self._entries.values()]

    def _switches(self, name: str) -> list[tuple[str, str, str]]:
        """For each other edition that has this file: its code, its name, and the address."""
        here = self.edition.folder / name
        switches = []
        for code in languages():
            folder = course.edition_folder(self._site, code)
            # An index with no worksheet beside it is only a signpost.
            if code != language() and self._has(folder / name) and self._has(folder / WORKSHEET):
                with speaking(code):
                    own_name = trc("this language's name for itself", "English")
                switches.append((code, own_name, _address(folder / name, here.parent)))
        return switches

    def _render(self, template: str, name: str, **context: Any) -> str:
        """`name` is the file's within its edition, or empty if it is not for the site."""
        look = "page" if template == "index" else template
        python = self._python if look == "page" else None
        switches = self._switches(name) if name else []
        root = _address(self._site, (self.edition.folder / name).parent) + "/"
        context |= _names() | {"python": python, "switches": switches, "root": root}
        body = _templates.get_template(f"{template}.html").make_module(context)
        html = str(body)
        css = assets.css(look, bool(switches)) + typesetter.css(html)
        scripts = []
        if python or template in ("page", "deck"):
            scripts = assets.scripts(look, bool(switches or python))
        to_come = ""
        if python:
            css, scripts = css + python.css, [*scripts, python.script]
            to_come = python.words(context.get("cells", []))
        title = body.title  # type: ignore[attr-defined]
        names = "".join(name for _, name, _ in switches)
        css += assets.language_css([title, html, *scripts, to_come], names)
        notices = assets.notices(css, template == "deck")
        return _templates.get_template("document.html").render(
            context, title=title, body=html, css=css, scripts=scripts, notices=notices
        )


def _shown(cell: Cell, has_place: bool) -> str:
    """On a page. Its id marks its place, and its digest lets a later export mend its links."""
    html = "\n".join(block.html for block in cell.blocks)
    if any(block.starts_further for block in cell.blocks):
        html = f'<div class="further">{html}</div>'
    if has_place:
        html = re.sub(r"^<\w+", lambda tag: f'{tag[0]} data-place="{escape(cell.id)}"', html)
    mark = f"<!--{cell.linking}-->" if cell.linking else ""
    return mark + html + mark


def _names() -> dict[str, str]:
    return {
        "course": trc("the course's name", "Evaluation metrics"),
        "lang": trc("HTML's code for this language", "en-GB"),
    }


def _address(file: Path, folder: Path) -> str:
    return quote(Path(os.path.relpath(file.resolve(), folder.resolve())).as_posix())
