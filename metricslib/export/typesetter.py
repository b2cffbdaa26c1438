"""Formulas drawn by MathJax, which is run here so that a page needs no script for them."""

import atexit
import re
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

from py_mini_racer import MiniRacer, init_mini_racer

from metricslib.export.assets import MATHJAX

_COMPONENTS = ["startup", "core", "adaptors/liteDOM", "input/tex-full", "output/svg"]
_COMPONENTS += ["output/svg/fonts/tex", "ui/safe", "a11y/assistive-mml"]


class Typesetter:
    """For one notebook, whose formulas share their macros and labels."""

    def __init__(self) -> None:
        self._notebook = _engine().call("openNotebook")

    def typeset(self, text: str) -> str:
        """Plain text as HTML, with its formulas drawn."""
        result = _engine().call("typeset", self._notebook, text)
        if "error" in result:
            raise ValueError(result["error"])
        return result["html"]


def css(html: str) -> str:
    """The styles for the formulas in `html`, which show the widest version that fits."""
    widths = sorted(set(map(int, re.findall(r'data-needs="(\d+)"', html))))
    choices = (
        f"@container formula (width < {width}ex) {{"  # English
        f' .formula > [data-instead-of="{width}"] {{ display: block; }}'
        f' .formula > [data-needs="{width}"] {{ display: none !important; }} }}'
        for width in widths
    )
    return "\n".join([_engine().call("styles"), *choices]) if "<mjx-container" in html else ""


@cache
def _engine() -> MiniRacer:
    # On a CPU with protection keys, V8 is only for the thread that starts it and for its children.
    init_mini_racer(ignore_duplicate_init=True)
    # Made where an event loop is running, as in a notebook, it would end with that loop.
    with ThreadPoolExecutor(1) as elsewhere:
        engine = elsewhere.submit(MiniRacer).result()
    atexit.register(engine.close)
    # MathJax is written for a browser or for Node.js. Of either, it needs only these.
    engine.eval("var global = globalThis, MathJax = { startup: { ready() {} } }")  # English
    components = (MATHJAX / f"es5/{name}.js" for name in _COMPONENTS)
    for script in (*components, Path(__file__).parent / "static/typeset.js"):
        engine.eval(script.read_text("utf-8"))
    return engine
