"""Deals a lesson's blocks out to slides and their notes, as each cell's metadata says."""

import re
from dataclasses import dataclass, field

from metricslib.export.cells import Block, Cell

_HEADINGS = ("title", "section", "heading")
_PRACTICE_TAGS = {"exercise", "bug-hunt"}
# What the last line of a cell that draws gives back, when it has no semicolon.
_HANDLE = re.compile(r'<pre class="printed[^>]*><span class="line">[\[(]?(&lt;[A-Za-z]|Text\()')


@dataclass
class Slide:
    section: str
    headline: str
    is_title: bool = False
    # The id of the cell that starts it.
    place: str = ""
    # Each step after the first is revealed by a key press.
    steps: list[list[Block]] = field(default_factory=lambda: [[]])
    notes: list[str] = field(default_factory=list)

    def has(self, *kinds: str) -> bool:
        return any(block.kind in kinds for step in self.steps for block in step)


def deal(cells: list[Cell]) -> list[Slide]:
    dealer = _Dealer()
    cells = [cell for cell in cells if cell.blocks]
    for cell, following in zip(cells, [*cells[1:], None], strict=False):
        dealer.take(cell, following)
    dealer.settle()
    return dealer.slides


class _Dealer:
    def __init__(self) -> None:
        self.slides: list[Slide] = []
        self._section = ""
        # Notes that introduce a slide which has not begun.
        self._waiting: list[str] = []
        self._just_shown = False
        self._in_unmarked_slide = False
        self._is_past_core = False

    def take(self, cell: Cell, following: Cell | None) -> None:
        self._is_past_core |= any(block.starts_further for block in cell.blocks)
        kind = cell.slide_type or ("skip" if self._is_past_core else self._guess(cell))
        if kind == "notes":
            self._note(cell, following)
        elif kind == "skip":
            self._section = "" if cell.has("section") else self._section
        else:
            self._show(cell, kind)
        self._just_shown = kind not in ("notes", "skip") and bool(self.slides)
        self._in_unmarked_slide = self._just_shown and cell.slide_type is None

    def settle(self) -> None:
        """Notes whose section ended with no slide stay with the last one."""
        if self.slides:
            self.slides[-1].notes += self._waiting
            self._waiting = []

    def _guess(self, cell: Cell) -> str:
        """What to do with a cell that was added without a thought for the slides."""
        if _is_practice(cell) or [block.kind for block in cell.blocks] == ["code"]:
            return "skip"
        if cell.has("title", "section", "heading", "figure", "poll") or _has_image(cell.blocks):
            return "slide"
        joins = self._in_unmarked_slide and not self.slides[-1].is_title
        if not joins or self.slides[-1].has("figure", "poll"):
            return "slide"
        return "slide" if _has_image(self.slides[-1].steps[-1]) else "-"

    def _show(self, cell: Cell, kind: str) -> None:
        blocks = [block for block in cell.blocks if block.kind != "help"]
        if cell.has("code") and cell.has("figure", "poll"):
            blocks = [b for b in blocks if b.kind != "code" and not _HANDLE.match(b.html)]
        elif "output-only" in cell.tags:
            blocks = [block for block in blocks if block.kind != "code"]
        elif (
            not cell.slide_type and {b.kind for b in blocks} == {"prose"} and not _has_image(blocks)
        ):
            # deck.js measures it, and moves it to the notes if it is too long to show.
            html = "\n".join(block.html for block in blocks)
            blocks = [Block("prose", f'<div class="unmarked">{html}</div>')]
        if not blocks:
            return
        if kind in ("slide", "subslide") or not self.slides:
            blocks = self._begin(blocks, cell.headline)
            self.slides[-1].place = cell.id
        elif kind == "fragment":
            self.slides[-1].steps.append([])
        self.slides[-1].steps[-1] += blocks
        self.settle()
        self.slides[-1].notes += [block.inner for block in blocks if block.kind == "poll"]

    def _begin(self, blocks: list[Block], title: str) -> list[Block]:
        """Start a slide, and return the blocks that are not its headline."""
        first = blocks[0]
        if first.kind == "section":
            self.settle()
            self._section = first.inner
        if first.kind in _HEADINGS:
            title, blocks = title or first.inner, blocks[1:]
        headline = title or ("" if first.kind == "poll" else self._section)
        section = "" if headline == self._section else self._section
        self.slides.append(Slide(section, headline, first.kind == "title" and not self.slides))
        return blocks

    def _note(self, cell: Cell, following: Cell | None) -> None:
        blocks = [block for block in cell.blocks if block.kind != "help"]
        if following and _is_practice(following) and following.slide_type in ("skip", None):
            # The task is set in a paragraph that opens in bold, in any language.
            tasks = [i for i, block in enumerate(blocks) if block.html.startswith("<p><strong>")]
            blocks = blocks[: max(tasks, default=len(blocks))]
            following = None
        # One paragraph between two pictures closes the first and opens the second.
        serves_both = len(blocks) == 1 and self._just_shown and not self.slides[-1].has("poll")
        lead_in = blocks[-1] if blocks and _needs_introduction(following) else None
        for block in blocks:
            if block.kind == "section":
                self.settle()
                self._section = block.inner
            ahead = bool(self._waiting) or block.kind in _HEADINGS or not self.slides
            if ahead or block is lead_in:
                is_heading = block.kind in _HEADINGS
                self._waiting.append(f"<p><b>{block.inner}</b></p>" if is_heading else block.html)
            if not ahead and (block is not lead_in or serves_both):
                self.slides[-1].notes.append(block.html)


def _is_practice(cell: Cell) -> bool:
    return cell.has("help") or not _PRACTICE_TAGS.isdisjoint(cell.tags)


def _has_image(blocks: list[Block]) -> bool:
    return any("<img " in block.html for block in blocks)


def _needs_introduction(cell: Cell | None) -> bool:
    """Prose just before a picture or a computation leads up to it."""
    return bool(cell and cell.slide_type in ("slide", "subslide") and cell.has("code"))
