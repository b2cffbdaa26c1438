"""One lesson's notebook in one language. Each cell's metadata says which English it renders."""

import ast
import copy
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import nbformat
from nbformat import NotebookNode as Cell

from metricslib import course
from metricslib.export.sources import digest
from metricslib.locale import speaking
from metricslib.problems.topics import topics_of
from tools.translation.comparing import CODE, FORMULA, differences, same_code, without
from tools.translation.drafts import Entry
from tools.translation.sources import PROSE

_ITEM = r"""\.(?:ask|check|hint|solution)\(\s*["'][^"']*["']"""
_EDITION = r"""(load_practice|use_language)\("[^"]*"\)"""


@dataclass
class Notebook:
    language: str
    lesson: course.Lesson

    @property
    def name(self) -> str:
        return f"{self.language}/{self.lesson.stem}"

    @property
    def path(self) -> Path:
        return course.ORIGINALS / self.language / self.lesson.notebook

    @cached_property
    def english(self) -> nbformat.NotebookNode:
        return nbformat.read(course.ORIGINALS / self.lesson.notebook, as_version=4)

    @cached_property
    def cells(self) -> dict[str, Cell]:
        found = nbformat.read(self.path, as_version=4).cells if self.path.exists() else []
        return {cell.id: cell for cell in found}

    def is_current(self, original: Cell) -> bool:
        cell = self.cells.get(original.id)
        return cell is not None and cell.metadata.get("renders") == digest(original)

    def texts(self) -> Iterator[tuple[str, str]]:
        for cell in self.cells.values():
            if title := _title(cell):
                yield f"{self.name} {cell.id}", f"# {title}"
            code = cell.cell_type == "code"
            yield f"{self.name} {cell.id}", f"```\n{cell.source}\n```" if code else cell.source

    def entries(self, everything: bool) -> Iterator[Entry]:
        """The English that awaits a translation or, with `everything`, the translation too."""
        for original in filter(_has_words, self.english.cells):
            cell = self.cells.get(original.id)
            if not self.is_current(original):
                known = cell and cell.metadata.get("renders")
                notes = [f"translated as: {_title(cell)}\n{cell.source}"] if cell and known else []
                yield Entry(original.id, original.source, _title(original), notes=notes)
            elif everything and cell:
                yield Entry(cell.id, cell.source, _title(cell), "english" in cell.metadata)

    def apply(self, draft: Mapping[str, Entry]) -> set[str]:
        """Give the notebook the English one's cells, and return the ids that were taken."""
        notebook = copy.deepcopy(self.english)
        for cell, original in zip(notebook.cells, self.english.cells, strict=True):
            earlier = self.cells.get(cell.id)
            if entry := draft.get(cell.id):
                cell.source = entry.text or cell.source
                cell.metadata |= {"slide_title": entry.title} if entry.title else {}
                cell.metadata |= {"english": True} if entry.english else {}
                cell.metadata.renders = digest(original)
            elif not _has_words(original) and not self.is_current(original):
                cell.metadata.renders = digest(original)
            elif earlier and "renders" in earlier.metadata:
                own = earlier.metadata.keys() & {"slide_title", "renders", "english"}
                cell.source = earlier.source
                cell.metadata |= {key: earlier.metadata[key] for key in own}
            if cell.cell_type == "code":
                cell.source = re.sub(_EDITION, self._choice_of_edition, cell.source)
                cell.outputs = earlier.get("outputs", []) if earlier else []
        self.path.parent.mkdir(exist_ok=True)
        nbformat.write(notebook, self.path)
        vars(self).pop("cells", None)
        return {cell.id for cell in notebook.cells} & draft.keys()

    def _choice_of_edition(self, call: re.Match[str]) -> str:
        return f'{call[1]}("{self.name if call[1] == "load_practice" else self.language}")'

    def faults(self) -> Iterator[str]:
        if not self.cells:
            yield f"{self.name}: not translated"
            return
        ids = [cell.id for cell in self.english.cells]
        yield from (f"{self.name} {x}: not in the English" for x in self.cells.keys() - ids)
        if [x for x in self.cells if x in ids] != [x for x in ids if x in self.cells]:
            yield f"{self.name}: the cells are in another order than the English"
        for original in self.english.cells:
            yield from (f"{self.name} {original.id}: {x}" for x in self._cell_faults(original))
        yield from (f"{self.name}: {fault}" for fault in self._disagreements_with_its_strings())

    def _cell_faults(self, original: Cell) -> Iterator[str]:
        cell = self.cells.get(original.id)
        if cell is None or "renders" not in cell.metadata:
            yield "not translated"
            return
        if not self.is_current(original):
            yield "the English has changed"
            return
        if any(cell.metadata.get(k) != original.metadata.get(k) for k in ("tags", "slideshow")):
            yield "has other tags or another slide type"
        yield from (f"its title {x}" for x in differences(_title(original), _title(cell)))
        if _title(cell) == _title(original) and re.search("[a-z]{2}", _title(cell)):
            yield "its title is not translated"
        if cell.cell_type != original.cell_type:
            yield "is another type of cell"
        elif cell.cell_type == "markdown":
            yield from differences(original.source, cell.source)
            if cell.source == original.source and PROSE.search(_words(cell.source)):
                yield "not translated"
        elif not same_code(original.source, cell.source):
            yield "its code differs in more than strings and comments"
        elif re.findall(_ITEM, cell.source) != re.findall(_ITEM, original.source):
            yield "an item's name is an id, and stays English"
        elif cell.source != re.sub(_EDITION, self._choice_of_edition, cell.source):
            yield f"does not choose the edition {self.language!r}"
        elif cell.outputs and _printed(cell) != _printed(original):
            yield "prints other numbers than the English"

    def _disagreements_with_its_strings(self) -> Iterator[str]:
        sources = "\n".join(cell.source for cell in self.cells.values())
        with speaking(self.language):
            opening = f"# {self.lesson.label}\n\n**{self.lesson.question}**"
            sections = {topic.section for topic in topics_of(self.lesson)}
        if not sources.startswith(opening):
            yield f"should open with {opening!r}"
        if not re.search(_EDITION, sources):
            yield "calls neither load_practice nor use_language, so it would run in English"
        for section in sorted(sections - set(re.findall(r"(?m)^#+ (.*)", sources))):
            yield f"a problem links to the heading {section!r}, which it lacks"


def _title(cell: Cell) -> str:
    return cell.metadata.get("slide_title", "")


def _words(markdown: str) -> str:
    return without(FORMULA, without(CODE, markdown))


def _has_words(cell: Cell) -> bool:
    if cell.cell_type != "code" or _title(cell) or "#" in cell.source:
        return True
    code = re.sub(_ITEM, ".item(0", re.sub(_EDITION, "edition", cell.source))
    constants = (node.value for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Constant))
    return any(isinstance(text, str) and re.search("[A-Za-z][a-z]", text) for text in constants)


def _printed(cell: Cell) -> list[str]:
    return sorted(re.findall(r"\d+\.\d+", "".join(o.get("text", "") for o in cell.outputs)))
