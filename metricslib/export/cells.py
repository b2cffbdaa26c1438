"""A notebook that has been run, as the blocks of HTML from which pages and slides are both made."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from html import escape
from itertools import groupby
from typing import Any, Literal

from bs4 import BeautifulSoup, Tag
from nbformat import NotebookNode

from metricslib import course
from metricslib.export import stubs
from metricslib.export.linked import Links
from metricslib.export.markdown import markdown
from metricslib.export.markup import HEADINGS, Resolver, Typeset, code_html, data_url, text_html
from metricslib.export.running import TERMINAL_COLOURS
from metricslib.export.sources import Lesson, digest, slide_type
from metricslib.links import relinked
from metricslib.locale import later, now, tr, trc
from metricslib.stills import MARK, WIDGET_STATE, WIDGET_VIEW

Kind = Literal["title", "section", "heading", "prose", "code", "result", "figure", "poll", "help"]
Model = dict[str, Any]

NEEDS_KERNEL = later(
    "This explorer has too many states to compute ahead, so here is its starting picture. "
    "It moves in the notebook."
)
NEEDS_NOTEBOOK = later("These controls work only in the notebook.")
TRY_FIRST = later("Work it out first. The notebook checks your answer; here you can compare it.")
FOLDED = later("Show what is folded away")
_IMAGES = ("image/png", "image/jpeg", "image/gif", "image/webp", "image/bmp", "image/svg+xml")
_BLOCK_TAGS = re.compile(
    "h[1-6r]|p|pre|div|center|[uod]l|blockquote|figure|details|section|article|aside|address"
)
_SIDES = ("width", "height")
_UNPLACED = {"src", "alt", "title"}
_ONLY_FORMULAS = re.compile(r'\s*<span class="formula">.*</mjx-container></span></span>\s*', re.S)
_OVERWRITTEN = re.compile(r"^.*\r(?=[^\r\n])", re.M)
_WARNING = re.compile(r"^.*?:\d+: (\w*Warning: .*)$", re.M)
_LAST_PRACTICE_CALL = re.compile(r"^practice\.(ask|check|progress)\(.*\)\s*\Z", re.M)


@dataclass(frozen=True)
class Block:
    kind: Kind
    html: str
    # A heading's content without its tag, or a poll's answers for the speaker.
    inner: str = ""
    anchor: str = ""

    @property
    def starts_further(self) -> bool:
        """Whether this is the heading before which a lesson's core ends."""
        names = ("Going further", trc("heading", "Going further"))  # English
        return self.kind == "section" and self.inner.startswith(names)


@dataclass(frozen=True)
class Cell:
    blocks: list[Block]
    slide_type: str | None
    headline: str
    tags: list[str]
    # A code cell's source as it is published, and the mark of its last live output.
    code: str = ""
    mark: str = ""
    id: str = ""
    # A digest of the source, if how it reads depends on which other lessons there are.
    linking: str = ""
    # What its links need in the site.
    files: dict[str, bytes] = field(default_factory=dict)

    def has(self, *kinds: Kind) -> bool:
        return any(block.kind in kinds for block in self.blocks)


def convert(lesson: Lesson, exported: Sequence[course.Lesson]) -> list[Cell]:
    """`exported` are the lessons that have a page to link to."""
    converter = Converter(lesson, exported)
    return [converter.convert(index) for index in range(len(lesson.notebook.cells))]


class Converter:
    def __init__(self, lesson: Lesson, exported: Sequence[course.Lesson]) -> None:
        self._lesson, self._links = lesson, Links(lesson.path, list(exported))
        self._resolver = Resolver(self._links)
        self._source = "\n".join(c.source for c in lesson.notebook.cells if c.cell_type == "code")
        saved = lesson.notebook.metadata.get("widgets", {}).get(WIDGET_STATE, {}).get("state", {})
        self._models: dict[str, Model] = {name: model["state"] for name, model in saved.items()}

    def convert(self, index: int) -> Cell:
        place = self._lesson.place(index)
        try:
            return self._cell(self._lesson.notebook.cells[index], place)
        except ValueError as error:
            raise ValueError(f"{place} failed: {error}.") from None

    def _cell(self, cell: NotebookNode, place: str) -> Cell:
        self._links.files = {}
        title, tags = str(cell.metadata.get("slide_title", "")), cell.metadata.get("tags", [])
        if cell.cell_type == "code":
            code, blocks = self._code(cell, title, place)
        else:
            shown = _printed(cell.source) if cell.cell_type == "raw" else self._markdown(cell)
            code, blocks = "", _folded(list(shown), cell, "source_hidden")
        marks = [output.get("metadata", {}).get(MARK) for output in cell.get("outputs", [])]
        mark = next(filter(None, reversed(marks)), "")
        linking = digest(cell) if cell.cell_type == "markdown" and ".ipynb" in cell.source else ""
        headline, id = self._resolver.headline(title), cell.get("id", "")
        return Cell(
            blocks, slide_type(cell), headline, tags, code, mark, id, linking, self._links.files
        )

    def _markdown(self, cell: NotebookNode) -> list[Block]:
        source = relinked(cell.source, self._lesson.path, self._links.lessons)
        soup = self._resolver.resolve(markdown(source, is_trusted=False), cell.get("attachments"))
        return [_prose(part) for part in _paragraphs(soup)]

    def _code(self, cell: NotebookNode, title: str, place: str) -> tuple[str, list[Block]]:
        source, folder = cell.source, self._lesson.path.parent
        shown = [block for out in _joined(cell.outputs) for block in self._output(out, title)]
        for output in cell.outputs:
            if output.get("metadata", {}).get(MARK) == "verdict":
                tone = self._shown_by(output)[0]["content"]["tone"]
                if stub := stubs.unsolved(cell.source, tone, self._source, folder):
                    said = tr("{place}: the exercise is shown without your answer", place=place)
                    print(said, flush=True)
                    source, shown = stub[0], [_help(stub[1])]
        listing = _LAST_PRACTICE_CALL.sub("", source)
        code = [Block("code", code_html(listing))] if listing.strip() else []
        return source, _folded(code, cell, "source_hidden") + _folded(shown, cell, "outputs_hidden")

    def _output(self, output: NotebookNode, title: str) -> Iterator[Block]:
        if output["output_type"] == "error":
            yield from _printed(f"{output['ename']}: {output['evalue']}")
            return
        if output["output_type"] == "stream":
            # The rest of stderr is progress bars and paths on the author's machine.
            warnings = "\n".join(_WARNING.findall(output["text"]))
            yield from _printed(warnings if output["name"] == "stderr" else output["text"])
            return
        mark, models = output["metadata"].get(MARK), self._shown_by(output)
        if mark == "question":
            yield _poll(models[0]["content"], output["data"]["text/markdown"])
        elif mark == "verdict":
            yield _help(models[0]["content"])
        elif mark == "picture" and models and models[0]:
            yield Block("figure", f'<figure class="picture">{models[0]["html"]}</figure>')
        elif mark == "explorer":
            yield _explorer(next(model for model in models if "film" in model), output)
        elif mark != "progress":
            if mark or not models:
                yield from self._still(output, title)
            else:
                for inner in _joined(out for model in models for out in model.get("outputs", [])):
                    yield from self._output(inner, title)
            if any(not model.keys() & {"outputs", "children"} for model in models):
                yield Block("result", f'<p class="aside">{now(NEEDS_NOTEBOOK)}</p>')

    def _still(self, output: NotebookNode, title: str) -> Iterator[Block]:
        data = output["data"]
        plain = data.get("text/plain", "")
        if "text/html" in data and "<script" not in data["text/html"]:
            html = data["text/html"]
        elif "text/markdown" in data:
            html = markdown(data["text/markdown"], is_trusted=True)
        elif "text/latex" in data:
            html = escape(data["text/latex"])
        elif data.keys() & _IMAGES:
            yield Block("figure", f'<figure class="picture">{_image(output, title)}</figure>')
            return
        elif "application/json" in data:
            yield from _printed(json.dumps(data["application/json"], indent=2, ensure_ascii=False))
            return
        elif data.keys() - {"text/plain"} and plain[:1] in ("", "<"):
            raise ValueError("its output needs JupyterLab's scripts. Show it as a picture instead")
        else:
            yield from _printed(plain)
            return
        yield Block("result", f'<div class="result">{self._resolver.resolve(html)}</div>')

    def _shown_by(self, output: NotebookNode) -> list[Model]:
        """The state of the widget that an output shows, then of those inside it."""
        view = output["data"].get(WIDGET_VIEW)
        return list(self._family(view["model_id"])) if view else []

    def _family(self, name: str) -> Iterator[Model]:
        model = self._models.get(name.removeprefix("IPY_MODEL_"), {})
        yield model
        for child in model.get("children", []):
            yield from self._family(child)


def _joined(outputs: Iterable[NotebookNode]) -> Iterator[NotebookNode]:
    """Text arrives in pieces, and a carriage return writes over its line."""
    for stream, run in groupby(outputs, lambda output: output.get("name")):
        if stream:
            text = _OVERWRITTEN.sub("", "".join(output["text"] for output in run))
            yield NotebookNode(output_type="stream", name=stream, text=text)
        else:
            yield from run


def _paragraphs(soup: BeautifulSoup) -> list[Tag]:
    """The top-level elements, once whatever runs on in a line has a paragraph around it."""
    line = None
    for part in list(soup.children):
        if isinstance(part, Tag) and _BLOCK_TAGS.fullmatch(part.name):
            line = None
        elif line:
            line.append(part)
        elif str(part).strip():
            line = part.wrap(soup.new_tag("p"))
    return [part for part in soup.children if isinstance(part, Tag)]


def _prose(part: Tag) -> Block:
    if part.name in HEADINGS:
        kind: Kind = "title" if part.name == "h1" else "section" if part.name == "h2" else "heading"
        return Block(kind, str(part), part.decode_contents(), str(part["id"]))
    contents = [child for child in part.children if str(child).strip()]
    if part.name == "p" and not part.attrs and len(contents) == 1:
        (only,) = contents
        # A picture that its author has sized or placed stays as it is.
        if isinstance(only, Tag) and only.name == "img" and only.attrs.keys() <= _UNPLACED:
            return Block("figure", f'<figure class="picture">{only}</figure>')
        if isinstance(only, Typeset) and _ONLY_FORMULAS.fullmatch(only):
            return Block("prose", f'<div class="formulas">{only}</div>')
    return Block("prose", str(part))


def _folded(blocks: list[Block], cell: NotebookNode, flag: str) -> list[Block]:
    """What is collapsed in JupyterLab, perhaps an answer, opens at a click."""
    if not (blocks and cell.metadata.get("jupyter", {}).get(flag)):
        return blocks
    if any(block.kind in ("poll", "help") for block in blocks):
        return blocks
    html = f"<details><summary>{now(FOLDED)}</summary>{''.join(b.html for b in blocks)}</details>"
    return [Block("code" if blocks[0].kind == "code" else "prose", html)]


def _printed(text: str) -> Iterator[Block]:
    if text.strip():
        yield Block("result", text_html(TERMINAL_COLOURS.sub("", text)))


def _image(output: NotebookNode, title: str) -> str:
    data = output["data"]
    mime = next(mime for mime in _IMAGES if mime in data)
    description = data.get("text/plain", "<")
    if description.startswith("<"):  # A repr, such as "<Figure size 640x480 with 1 Axes>".
        description = title or tr("The figure that this cell draws")
    given = output["metadata"].get(mime, {})
    size = "".join(f' {side}="{escape(str(given[side]))}"' for side in _SIDES if side in given)
    return f'<img alt="{escape(description)}"{size} src="{data_url(mime, data[mime])}">'


def _explorer(player: Model, output: NotebookNode) -> Block:
    if not player["ahead"]:
        caption = f'<figcaption class="aside">{now(NEEDS_KERNEL)}</figcaption>'
        return Block("figure", f'<figure class="picture">{_image(output, "")}{caption}</figure>')
    state = {name: player[name] for name in ("scene", "film", "ahead", "narrow")}
    description = f"<p>{escape(output['data']['text/plain'])}</p>"
    return Block("figure", _live("explorer", state, description, tag="figure"))


def _poll(content: Model, question: str) -> Block:
    still = markdown(question, is_trusted=False)
    right, wrong = tr("Right. ").strip(), tr("No. ").strip()
    answers = "".join(
        f"<li><strong>{right if option['right'] else wrong}</strong> {option['why']}</li>"
        for option in content["options"]
    )
    answers = re.sub("</?p>", "", answers)
    return Block("poll", _live("card", {"content": content}, still), f'<ol type="A">{answers}</ol>')


def _help(content: Model) -> Block:
    html = f"<p>{now(TRY_FIRST)}</p>"
    content = {**content, "tone": "untried", "html": html, "untouched": content["html"]}
    return Block("help", _live("card", {"content": content}, ""))


def _live(kind: str, state: Model, stand_in: str, tag: str = "div") -> str:
    """An element that live.js brings to life. Without scripts, `stand_in` is what shows."""
    text = json.dumps(state, ensure_ascii=False, separators=(",", ":"))
    # Only these two can end a script element early or late.
    text = text.replace("</", r"<\/").replace("<!--", r"\u003c!--")
    return (
        f'<{tag} class="{kind}"><script type="application/json">{text}</script>{stand_in}</{tag}>'
    )
