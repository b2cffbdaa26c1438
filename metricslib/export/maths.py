"""LaTeX as MathML, which browsers typeset with no script."""

import html
import re
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element

_ALIGNED = re.compile(r"(?<=\\begin\{)aligned(?=\})|(?<=\\end\{)aligned(?=\})")
_THOUSANDS = re.compile(r"(?<=\d)\{,\}(?=\d)")
_SCRIPTED = ("msub", "msup", "msubsup", "munder", "mover", "munderover")
# Fonts centre a combining accent over its letter; the spacing forms come out huge or detached.
_ACCENTS = {"^": "\u0302", "¯": "\u0304", "~": "\u0303"}
_BARS = "|‖"


def typeset(latex: str, *, display: bool) -> str:
    known = _THOUSANDS.sub(r"\\text{,}", _ALIGNED.sub("align*", latex))
    try:
        math = convert_to_element(known, display="block" if display else "inline")
    except Exception as error:  # latex2mathml's errors share no base class.
        raise ValueError(f"the formula {latex} is malformed ({type(error).__name__})") from None
    for element in math.iter():
        element.text = html.unescape(element.text or "")
        if element.tag == "mi" and re.fullmatch(r"\\[A-Za-z]+|&", element.text):
            raise ValueError(f"the formula {latex} uses {element.text}, which cannot be typeset")
    for element in list(math.iter()):
        _follow_tex(element)
    # A browser takes text for blank space, and then drops the room around an operator beside it.
    for text in list(math.iter("mtext")):
        text.tag, text.attrib = "mi", {**text.attrib, "class": "words", "mathvariant": "normal"}
    del math.attrib["xmlns"]
    return tostring(math, encoding="unicode", short_empty_elements=False)


def _follow_tex(parent: Element) -> None:
    """Mend what browsers would space or draw otherwise than TeX does."""
    if parent.tag == "mover" and parent[-1].text in _ACCENTS:
        parent.set("accent", "true")
        parent[-1].text = _ACCENTS[parent[-1].text or ""]
    if parent.tag in (*_SCRIPTED, "mfrac", "mroot"):
        return
    row: list[Element] = []
    children = list(parent)
    for before, child, after in zip(
        [None, *children], children, [*children[1:], None], strict=False
    ):
        base = _base(child)
        if base.tag == "mo" and base.text in (*_BARS, "/"):
            base.attrib |= {"lspace": "0", "rspace": "0"}
            base.attrib.setdefault("stretchy", "true" if "fence" in base.attrib else "false")
        elif base.tag == "mo" and base.text in ("−", "+") and _awaits_operand(before):
            base.set("form", "prefix")
        if not _is_function(base):
            row.append(child)
            continue
        base.attrib |= {"lspace": "0", "rspace": "0"} if base.tag == "mo" else {}
        row += [] if _awaits_operand(before) else [_thin_space()]
        row += [child] if after is None or after.tag == "mo" else [child, _thin_space()]
    parent[:] = row


def _base(element: Element) -> Element:
    return _base(element[0]) if element.tag in _SCRIPTED and len(element) else element


def _is_function(element: Element) -> bool:
    return element.tag in ("mi", "mo") and bool(re.fullmatch("[A-Za-z]{2,}", element.text or ""))


def _awaits_operand(element: Element | None) -> bool:
    return element is None or (element.tag == "mo" and element.text not in (*")]}!", *_BARS))


def _thin_space() -> Element:
    return Element("mspace", width="0.167em")
