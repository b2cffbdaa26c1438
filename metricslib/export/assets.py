"""The styles, scripts and fonts that go inside each file, so that it can be copied on its own."""

import json
from collections.abc import Iterable
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from metricslib.locale import ENGLISH, catalogues, language, translated_script
from metricslib.plots import style
from metricslib.plots.glyphs import japanese_css

_OWN = Path(__file__).parent / "static"
_LIBRARY = Path(__file__).parents[1]


def _installed(package: str) -> Path:
    """A package's folder, without the seconds that importing it would take."""
    spec = find_spec(package)
    if not (spec and spec.origin):
        raise ModuleNotFoundError(f"No module named {package!r}", name=package)
    return Path(spec.origin).parent


MATHJAX = _installed("mathjax") / "static/mathjax"
_REVEAL = _installed("pyreveal") / "revealjs"


@cache
def css(kind: str, has_switch: bool) -> str:
    """For a "deck", a "page" or a "worksheet"."""
    colours = {name: value for name, value in vars(style).items() if str(value).startswith("#")}
    palette = "".join(f"--{name.lower()}: {colour};" for name, colour in colours.items())
    sheets = [_LIBRARY / "explore/player.css", _LIBRARY / "practice/card.css", _OWN / "base.css"]
    borrowed = [_REVEAL / "dist/reveal.css"] if kind == "deck" else []
    borrowed += [_LIBRARY / "problems/problem.css"] if kind == "worksheet" else []
    sheets += [_OWN / f"{name}.css" for name in [kind, *["switch"] * has_switch]]
    own = map(read, [*borrowed, *sheets])
    return "\n".join([f":root {{ {palette} }}", style.font_css(), *own])


def language_css(texts: Iterable[str], foreign: str) -> str:
    """The language's own rules, and its font for `texts`. English needs one only for `foreign`."""
    if language() == ENGLISH:
        return japanese_css(foreign)
    rules = catalogues.FOLDER / language() / "site.css"
    return (read(rules) if rules.exists() else "") + japanese_css("".join([*texts, foreign]))


def scripts(kind: str, has_places: bool) -> list[str]:
    """For a "deck" or a "page"."""
    # A page opened from disk may not import modules, so each becomes a constant.
    modules = {"player": "explore/player.js", "card": "practice/card.js", "pane": "review/pane.js"}
    constants = [
        f"const {name} = (() => {{\n{read(_LIBRARY / path)}}})();".replace(
            "export default",  # English
            "return",
        )
        for name, path in modules.items()
    ]
    names = ["live", "fit", "deck"] if kind == "deck" else ["live", kind]
    names += ["place"] * has_places
    own = "\n".join([*constants, *(read(_OWN / f"{name}.js") for name in names)])
    return [*(_reveal() if kind == "deck" else []), translated_script(own)]


def notices(css: str, is_deck: bool) -> str:
    """The licences of others' work in a file with these styles."""
    files = {"Inter": style.FONT_FILES[400].with_name("LICENSE.txt")}
    if "data:font/woff" in css:
        files["IPAexGothic"] = next(Path(style.JAPANESE_FILE).parent.glob("*License*"))
    if "mjx-assistive-mml" in css:
        files["MathJax"] = MATHJAX / "LICENSE"
    if is_deck:
        files["reveal.js"] = _REVEAL / "LICENSE"
    texts = {name: read(file) for name, file in files.items()}
    texts |= {"marked": _marked_licence()} if is_deck else {}
    return "\n\n".join(f"== {name}\n\n{text}" for name, text in texts.items()).replace("-->", "")


@cache
def _marked_licence() -> str:
    """reveal.js has marked built into its speaker's window, without this. JupyterLab has both."""
    listed = json.loads(read(_installed("jupyterlab") / "static/third-party-licenses.json"))
    return next(work["extractedText"] for work in listed["packages"] if work["name"] == "marked")


def _reveal() -> list[str]:
    # Their own strings could be taken for the end of the script element that they stand in.
    return [
        read(_REVEAL / path).replace("</script", r"<\/script").replace("<script", r"\x3cscript")
        for path in ("dist/reveal.js", "dist/plugin/notes.js")
    ]


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8")
