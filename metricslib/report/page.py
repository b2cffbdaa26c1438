"""The report as HTML: a fragment for a notebook, and a page that needs nothing else."""

import base64
from typing import Any

import numpy as np
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from metricslib import Interval
from metricslib.course import LESSONS
from metricslib.locale import language, now, tr, trc

from . import layout
from .options import TASKS
from .output import SEAL
from .summary import Summary
from .wording import shown


def fragment(report: Summary, pictures: list[Any]) -> str:
    """Styled inline and by inheritance alone, so it survives sanitising and suits any theme."""
    return _render("report.html", report, [*map(image, pictures)], in_notebook=True)


def document(report: Summary, pictures: list[Any]) -> str:
    drawings = [Markup(picture.html()) for picture in pictures]
    return SEAL.on(_with_fonts(_render("page.html", report, drawings, in_notebook=False)))


def _with_fonts(markup: str) -> str:
    from metricslib.plots.glyphs import japanese_css
    from metricslib.plots.style import font_css

    return markup.replace("<style>", f"<style>\n{font_css()}{japanese_css(markup)}", 1)


def image(picture: Any) -> Markup:
    """An SVG inside `<img>`: the browser supplies any font, and a sanitiser lets it through."""
    from metricslib.plots.style import SHOWN_PIXELS
    from metricslib.plots.svg import to_svg

    svg = _with_fonts(to_svg(picture.figure).replace(">", "><style></style>", 1))
    tag = Markup('<img src="data:image/svg+xml;base64,{}" alt="{}" style="{}">')
    size = f"display:block;width:100%;max-width:{SHOWN_PIXELS}px"
    return tag.format(base64.b64encode(svg.encode()).decode(), picture.description, size)


def _render(template: str, report: Summary, pictures: list[Markup], **more: Any) -> str:
    page = _templates.get_template(template)
    return page.render(
        report=report, pictures=pictures, layout=layout, lessons=LESSONS, tasks=TASKS, **more
    )


def literal(text: str) -> Markup:
    """Escape text, and break up what Jupyter would otherwise typeset as a formula."""
    marked = str(escape(text)).replace("$", "<span>$</span>").replace("\\", "<span>\\</span>")
    return Markup(marked)


def _breakable(name: str) -> Markup:
    """Let a name wrap after its underscores, and not inside a word."""
    return literal(name).replace("_", Markup("_<wbr>"))


def _bar(gap: Interval) -> dict[str, int]:
    """Pixels from the left for a gap's ends and estimate, on a track with zero in the middle."""
    places = 70 + 64 * np.divide(gap, np.abs(gap).max() or 1)
    return dict(zip(gap._fields, map(round, places.tolist()), strict=True))


_templates = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.globals.update(tr=tr, trc=trc, now=now, language=language)
_templates.filters.update(shown=shown, bar=_bar, literal=literal, breakable=_breakable)
