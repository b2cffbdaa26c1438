"""Markdown, code and a notebook's HTML, as HTML that needs no other file."""

import base64
import mimetypes
import re
from collections.abc import Mapping
from html import escape
from typing import Any
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup, Comment, Tag
from bs4.element import PreformattedString
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound

from metricslib.export.linked import Links
from metricslib.export.typesetter import Typesetter
from metricslib.locale import tr

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_WITHOUT_FORMULAS = "pre, code, style, textarea, select, svg, math, .mathjax_ignore"  # English


class Typeset(PreformattedString):
    """Text with its formulas drawn: HTML that is too long to be worth parsing."""


def code_html(source: str, language: str = "python") -> str:
    try:
        lexer = get_lexer_by_name(language)
    except ClassNotFound:
        return text_html(source)
    return _lines(highlight(source, lexer, HtmlFormatter(nowrap=True)), "code")


def text_html(text: str) -> str:
    # Spaces in a row line up columns, which wrapping would ruin. A long sentence must wrap.
    has_columns = re.search(r"(?m)\t|  |^ ", text) and not re.search(r"(?m)^(?!.*  ).{80}", text)
    return _lines(escape(text), "printed" if has_columns else "printed sentences")  # English


def plain(html: str) -> str:
    return BeautifulSoup(html, "html.parser").get_text()


def data_url(mime: str, content: bytes | str) -> str:
    """`content` is bytes, or an image as a notebook stores it: SVG as text, the rest as base64."""
    if isinstance(content, str):
        content = content.encode() if content.lstrip()[:1] == "<" else base64.b64decode(content)
    return f"data:{mime};base64,{base64.b64encode(content).decode()}"


class Resolver:
    """Draws one notebook's formulas, takes in its pictures, and points its links at the pages."""

    def __init__(self, links: Links) -> None:
        self._links = links
        self._anchors: set[str] = set()
        self._typesetter = Typesetter()

    def resolve(self, html: str, attachments: Mapping[str, Any] | None = None) -> BeautifulSoup:
        soup = BeautifulSoup(html, "html.parser")
        for element in soup.select("script, link, meta, base, title"):  # English
            element.decompose()
        for comment in soup.find_all(string=lambda text: isinstance(text, Comment)):
            comment.extract()
        for element in soup.select("html, head, body"):  # English
            element.unwrap()
        for element in soup.select("[srcset], [poster]"):
            del element["srcset"], element["poster"]
        for element in soup.select("[src]"):
            self._embed(soup, element, attachments or {})
        for link in soup.select("a[href]"):
            if address := self._links.address(str(link["href"])):
                link["href"] = address
            else:
                link.unwrap()
        for heading in soup.find_all(HEADINGS):
            self._anchor(heading)
        for element in soup.select("table"):
            element.wrap(soup.new_tag("div", attrs={"class": "wide"}))
        _draw_code_and_formulas(soup, self._typesetter)
        return soup

    def headline(self, text: str) -> str:
        """A slide's title. It is not Markdown, so two prices in it are not a formula."""
        has_formula = re.search(r"\$\S([^$]*[^$\s])?\$(?!\d)", text)
        return self._typesetter.typeset(text) if has_formula else escape(text)

    def _embed(self, soup: BeautifulSoup, element: Tag, attachments: Mapping[str, Any]) -> None:
        source = str(element["src"])
        address = urlsplit(source)
        name = unquote(address.path)
        if address.netloc:
            # It would be missing at a podium with no network, and tell its host of each reader.
            label = tr(
                "{name} (on the web)", name=element.get("alt") or element.get("title") or source
            )
            link = soup.new_tag("a", href=source, string=label)
            (element.parent if element.name == "source" else element).replace_with(link)  # type: ignore[union-attr]
        elif address.scheme == "attachment":
            if name not in attachments:
                raise ValueError(f"it shows the attachment {name}, which it does not have")
            element["src"] = data_url(*next(iter(attachments[name].items())))
        elif address.scheme != "data":
            file = self._links.notebook.parent / name
            mime = mimetypes.guess_type(file)[0] or ""
            if not (file.is_file() and mime.startswith(("image/", "audio/", "video/"))):
                raise ValueError(f"it shows {source}, but there is no picture at {file}")
            element["src"] = data_url(mime, file.read_bytes())
        if element.name == "img" and not element.get("alt"):
            element["alt"] = element.get("title") or (tr("A picture") if len(name) > 99 else name)

    def _anchor(self, heading: Tag) -> None:
        # JupyterLab's own form, so that a link to a heading works in both.
        anchor = re.sub(r"\s", "-", heading.get_text())
        while anchor in self._anchors:
            anchor += "-"
        self._anchors.add(anchor)
        heading["id"] = anchor


def _draw_code_and_formulas(soup: BeautifulSoup, typesetter: Typesetter) -> None:
    for code in soup.select("pre > code:only-child"):
        language = " ".join(code.get_attribute_list("class")).removeprefix("language-")
        if language == "mermaid":
            raise ValueError(
                "it has a Mermaid diagram. Save that as a picture, and show the picture"
            )
        listing = BeautifulSoup(code_html(code.get_text(), language), "html.parser")
        code.parent.replace_with(listing)  # type: ignore[union-attr]
    for text in soup.find_all(string=re.compile(r"[$\\]")):
        if not (text.parent and text.parent.css.closest(_WITHOUT_FORMULAS)):
            text.replace_with(Typeset(typesetter.typeset(str(text))))


def _lines(html: str, kind: str) -> str:
    lines = "".join(
        f'<span class="{"line" if line else "line blank"}">{line}\n</span>'  # English
        for line in html.strip("\n").split("\n")
    )
    return f'<pre class="{kind}">{lines}</pre>'
