"""Formulas drawn by MathJax, which is run here so that a page needs no script for them."""

import atexit
import re
from functools import cache
from html import escape
from pathlib import Path
from typing import Any

from py_mini_racer import MiniRacer

from metricslib.export.assets import MATHJAX

_COMPONENTS = ["startup", "core", "adaptors/liteDOM", "input/tex-full", "output/svg"]
_COMPONENTS += ["output/svg/fonts/tex", "ui/safe", "a11y/assistive-mml"]
_ABOUT_PRICES = r". A dollar sign that starts no formula is written \\$"  # English
_CLOSING = re.compile(r"[,.;:?!)、。）」]*")


class Typesetter:
    """For one notebook, whose formulas share their macros and labels."""

    def __init__(self) -> None:
        self._notebook = _call("openNotebook")

    def typeset(self, text: str) -> str:
        """Plain text as HTML, with its formulas drawn."""
        before, *rest = _call("typeset", self._notebook, text)
        html = escape(before, quote=False)
        for found, after in zip(rest[::2], rest[1::2], strict=True):
            if isinstance(found, str):
                html += found
            elif "error" in found:
                advice = _ABOUT_PRICES if re.match(r"\$\d", found["source"]) else ""
                raise ValueError(f"in the formula {found['source']}: {found['error']}{advice}")
            elif "versions" in found:
                html += _displayed(found["versions"])
            else:
                # A browser would start a line with the comma that follows a formula.
                opening = html[-1] if html.endswith(("(", "（", "「")) else ""
                rest_of_text = _CLOSING.sub("", after, count=1)
                pieces = '</span> <span class="unbroken">'.join(found["pieces"])
                whole = opening + pieces + after.removesuffix(rest_of_text)
                html = f'{html.removesuffix(opening)}<span class="unbroken">{whole}</span>'
                after = rest_of_text
            html += escape(after, quote=False)
        return html


def css(html: str) -> str:
    """The styles for the formulas in `html`, which show the widest version that fits."""
    widths = sorted(set(map(int, re.findall(r'data-needs="(\d+)"', html))))
    choices = (
        f"@container formula (width < {width}ex) {{"  # English
        f' .formula > [data-instead-of="{width}"] {{ display: block; }}'
        f' .formula > [data-needs="{width}"] {{ display: none !important; }} }}'
        for width in widths
    )
    return "\n".join([_styles(), *choices]) if "<mjx-container" in html else ""


def _displayed(versions: list[dict[str, Any]]) -> str:
    spans = []
    for i, version in enumerate(versions):
        needs = f' data-needs="{version["width"]}"' if i + 1 < len(versions) else ""
        instead = f' data-instead-of="{versions[i - 1]["width"]}"' if i else ""
        spans.append(f"<span{needs}{instead}>{version['html']}</span>")
    return f'<span class="formula">{"".join(spans)}</span>'


@cache
def _styles() -> str:
    return " ".join(_call("styles").split())


def _call(name: str, *values: Any) -> Any:
    return _engine().call(name, *values)


@cache
def _engine() -> MiniRacer:
    engine = MiniRacer()
    atexit.register(engine.close)
    # MathJax is written for a browser or for Node.js. Of either, it needs only these.
    engine.eval("var global = globalThis, MathJax = { startup: { ready() {} } }")  # English
    components = (MATHJAX / f"es5/{name}.js" for name in _COMPONENTS)
    for script in (*components, Path(__file__).with_name("typeset.js")):
        engine.eval(script.read_text("utf-8"))
    return engine
