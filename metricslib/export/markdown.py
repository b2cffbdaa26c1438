"""Markdown as JupyterLab reads it: GitHub's dialect, with each formula left as it was typed."""

import re
from html import escape
from string import ascii_lowercase

import nh3
from markdown_it import MarkdownIt
from mdit_py_plugins.gfm_autolink import gfm_autolink_plugin

_parser = MarkdownIt("commonmark", {"tasklists": True, "strikethrough_single_tilde": True})
_parser.enable(["table", "strikethrough"]).use(gfm_autolink_plugin)
_parser.validateLink = lambda url: True  # type: ignore[method-assign]

_IN_PARAGRAPH = r"(?:(?!\n\s*\n).)"
_LATEX = rf"(?>\\.|\{{[^{{}}\n]*\}}|(?![$`]){_IN_PARAGRAPH})+"
_CODE_OR_FORMULA = re.compile(
    rf"""(?P<fence>```+|~~~+).*?(?P=fence) | (?P<ticks>`++){_IN_PARAGRAPH}+?(?P=ticks) | \\\$
    | (?P<formula>(?P<dollars>\$\$?){_LATEX}(?P=dollars)
      | \\begin(?P<name>\{{[a-z]+\*?\}}){_IN_PARAGRAPH}*?\\end(?P=name))
    | \\(?P<opening>\\[(\[]{_IN_PARAGRAPH}*?)\\(?P<closing>\\[)\]])""",
    re.DOTALL | re.VERBOSE,
)
_TAGS = "address audio big font input label meter progress section tfoot video"  # English
_ATTRIBUTES = [
    "align alt bgcolor border checked class color colspan controls dir disabled face",  # English
    "height hidden href id lang loop muted name open reversed rowspan size src start",  # English
    "style title type valign value width",  # English
]
# A single letter is a drive on Windows.
_SCHEMES = nh3.ALLOWED_URL_SCHEMES | {"attachment", "data", "file", *ascii_lowercase}


def markdown(text: str, *, is_trusted: bool) -> str:
    """HTML with the formulas still as LaTeX. JupyterLab trusts output, never a Markdown cell."""
    formulas = []

    def set_aside(found: re.Match[str]) -> str:
        if not (found["formula"] or found["opening"]):
            return found[0]
        formulas.append(found["formula"] or found["opening"] + found["closing"])
        return f"qformula{len(formulas) - 1}q"

    html = _parser.render(_CODE_OR_FORMULA.sub(set_aside, text))
    html = re.sub(r"qformula(\d+)q", lambda found: escape(formulas[int(found[1])]), html)
    if is_trusted:
        return html
    return nh3.clean(
        html,
        tags=nh3.ALLOWED_TAGS | set(_TAGS.split()),
        attributes={"*": set(" ".join(_ATTRIBUTES).split())},
        attribute_filter=lambda _, name, value: _plain_style(value) if name == "style" else value,
        url_schemes=_SCHEMES,
        link_rel=None,
    )


def _plain_style(style: str) -> str:
    """Without what would fetch a file, or lay an element over the rest of the page."""
    rules = re.findall(r"([\w-]+)\s*:\s*([^;]+)", style)
    return ";".join(f"{name}:{to}" for name, to in rules if name != "position" and "url(" not in to)
