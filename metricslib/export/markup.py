"""Markdown, code and a notebook's HTML, as HTML that needs no other file."""

import base64
import mimetypes
import re
from collections.abc import Collection, Mapping
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote, urlsplit

from bs4 import BeautifulSoup, Comment, Tag
from markdown_it import MarkdownIt
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from metricslib.export.maths import typeset

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_WIDEST_COLUMNS = 100
_TABLE_ROW = re.compile(r"^ *\|.*", re.M)
_LATEX = re.compile(r"\$[^$\s](?:[^$]*[^$\s])?\$(?!\d)")
_INLINE_FORMULA = re.compile(r'\(?<math display="inline">.*?</math>[,.;:?!)]*', re.S)


def code_html(source: str) -> str:
    return _lines(highlight(source, PythonLexer(), HtmlFormatter(nowrap=True)), "code")


def text_html(text: str) -> str:
    # Short lines may be columns, which wrapping would ruin.
    is_long = max(map(len, text.split("\n"))) > _WIDEST_COLUMNS
    return _lines(escape(text), "printed sentences" if is_long else "printed")


def markdown_html(text: str) -> str:
    text = _TABLE_ROW.sub(lambda row: _LATEX.sub(_with_bars_escaped, row[0]), text)
    # A browser would start a line with the comma that follows a formula.
    return _INLINE_FORMULA.sub(r'<span class="unbroken">\g<0></span>', _markdown.render(text))


def data_url(mime: str, content: bytes | str) -> str:
    """`content` is bytes, or an image as a notebook stores it: SVG as text, the rest as base64."""
    if isinstance(content, str):
        content = content.encode() if content.lstrip()[:1] == "<" else base64.b64decode(content)
    return f"data:{mime};base64,{base64.b64encode(content).decode()}"


class Resolver:
    """Takes one notebook's pictures into its HTML, and points its links at the reading pages."""

    def __init__(self, notebook: Path, exported: Collection[str]) -> None:
        self._notebook, self._exported = notebook, exported
        self._anchors: set[str] = set()

    def resolve(self, html: str, attachments: Mapping[str, Any] | None = None) -> BeautifulSoup:
        soup = BeautifulSoup(html, "html.parser")
        for element in soup.select("script, link, meta, base, title"):
            element.decompose()
        for comment in soup.find_all(string=lambda text: isinstance(text, Comment)):
            comment.extract()
        for element in soup.select("html, head, body"):
            element.unwrap()
        for element in soup.select("[src]"):
            self._embed(soup, element, attachments or {})
        for link in soup.select("a[href]"):
            self._relink(link)
        for heading in soup.find_all(HEADINGS):
            self._anchor(heading)
        for element in soup.select("table, math[display=block]"):
            element.wrap(soup.new_tag("div", attrs={"class": "wide"}))
        return soup

    def _embed(self, soup: BeautifulSoup, element: Tag, attachments: Mapping[str, Any]) -> None:
        source = str(element["src"])
        address = urlsplit(source)
        name = unquote(address.path)
        if address.netloc:
            # It would be missing at a podium with no network, and tell its host of each reader.
            label = f"{element.get('alt') or element.get('title') or source} (on the web)"
            link = soup.new_tag("a", href=source, string=label)
            (element.parent if element.name == "source" else element).replace_with(link)  # type: ignore[union-attr]
        elif address.scheme == "attachment":
            if name not in attachments:
                raise ValueError(f"it shows the attachment {name}, which it does not have")
            element["src"] = data_url(*next(iter(attachments[name].items())))
        elif address.scheme != "data":
            file = self._notebook.parent / name
            mime = mimetypes.guess_type(file)[0] or ""
            if not (file.is_file() and mime.startswith(("image/", "audio/", "video/"))):
                raise ValueError(f"it shows {source}, but there is no picture at {file}")
            element["src"] = data_url(mime, file.read_bytes())
        if element.name == "img" and not element.get("alt"):
            element["alt"] = element.get("title") or ("A picture" if len(name) > 99 else name)

    def _relink(self, link: Tag) -> None:
        address = urlsplit(str(link["href"]))
        if address.scheme or address.netloc:
            return
        target = Path(unquote(address.path) or self._notebook)
        if target.suffix == ".ipynb" and target.stem in self._exported:
            anchor = f"#{address.fragment}" if address.fragment else ""
            link["href"] = f"../pages/{quote(target.stem)}.html{anchor}"
        else:
            link.unwrap()

    def _anchor(self, heading: Tag) -> None:
        # JupyterLab's own form, so that a link to a heading works in both.
        anchor = re.sub(r"\s", "-", heading.get_text())
        while anchor in self._anchors:
            anchor += "-"
        self._anchors.add(anchor)
        heading["id"] = anchor


def _with_bars_escaped(formula: re.Match[str]) -> str:
    """Jupyter does not take the bars of $|r|$ for the edges of a table's cell."""
    return formula[0].replace("|", r"\|")


def _lines(html: str, kind: str) -> str:
    lines = "".join(
        f'<span class="{"line" if line else "line blank"}">{line}\n</span>'
        for line in html.strip("\n").split("\n")
    )
    return f'<pre class="{kind}">{lines}</pre>'


def _fence(code: str, language: str, _: str) -> str:
    return code_html(code) if language in ("python", "py") else text_html(code)


_markdown = (
    MarkdownIt("js-default", {"html": True, "highlight": _fence})
    .use(dollarmath_plugin, double_inline=True, allow_labels=False, allow_digits=False)
    .use(amsmath_plugin)
)
for _token in ("math_inline", "math_inline_double", "math_block", "amsmath"):
    _markdown.add_render_rule(
        _token,
        lambda _, tokens, i, *__: typeset(tokens[i].content, display=tokens[i].markup != "$"),
    )
