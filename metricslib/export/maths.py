"""LaTeX as MathML, which browsers typeset with no script."""

import html
import re
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element

# LaTeX that Jupyter shows and latex2mathml does not, with the nearest that it does.
_SYNONYMS = {
    r"\\(begin|end)\{aligned\}": r"\\\1{align*}",
    r"\\label\{[^}]*\}|\\nonumber\b|\\notag\b": "",
    r"\\operatorname\*": r"\\operatorname",
    r"\\arg(?![A-Za-z])": r"\\operatorname{arg}",
    r"\\mathbb\{1\}": "𝟙",
    r"(?<=\d)\{,\}(?=\d)": r"\\text{,}",
}
_SCRIPTED = ("msub", "msup", "msubsup", "munder", "mover", "munderover")
# The keyboard's forms of these are too large to sit on a letter.
_ACCENTS = {"^": "\u02c6", "¯": "\u00af", "~": "\u02dc"}
_BARS = "|‖"
_TIGHT = {"lspace": "0", "rspace": "0"}


def typeset(latex: str, *, display: bool) -> str:
    known = latex.strip() or "{}"
    for pattern, synonym in _SYNONYMS.items():
        known = re.sub(pattern, synonym, known)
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
        text.text = re.sub(r"\\([%&#_$])", r"\1", text.text or "")
        text.tag, text.attrib = "mi", {**text.attrib, "mathvariant": "normal"}
    del math.attrib["xmlns"]
    return tostring(math, encoding="unicode", short_empty_elements=False)


def _follow_tex(parent: Element) -> None:
    """Mend what browsers would space or draw otherwise than TeX does."""
    if parent.tag == "mover" and parent[-1].text in _ACCENTS:
        parent.attrib |= {"accent": "true", "class": "leaning"}
        parent[-1].attrib["stretchy"] = "false" if len(list(parent[0].iter())) < 3 else "true"
        parent[-1].text = _ACCENTS[parent[-1].text or ""]
    for script in parent[1:] if parent.tag in _SCRIPTED else ():
        for operator in script.iter("mo"):
            operator.attrib |= _TIGHT
    if parent.tag in (*_SCRIPTED, "mfrac", "mroot"):
        return
    row: list[Element] = []
    children = list(parent)
    for before, child, after in zip(
        [None, *children], children, [*children[1:], None], strict=False
    ):
        base = _base(child)
        if base.tag == "mo" and (base.text in (*_BARS, "/") or "fence" in base.attrib):
            base.attrib |= _TIGHT
            base.attrib.setdefault("stretchy", "true" if "fence" in base.attrib else "false")
        elif base.tag == "mo" and base.text in ("−", "+") and _awaits_operand(before):
            base.set("form", "prefix")
        if not _is_function(base):
            row.append(child)
            continue
        base.attrib |= _TIGHT if base.tag == "mo" else {}
        row += [] if _awaits_operand(before) else [_thin_space()]
        row += [child] if after is None or after.tag == "mo" else [child, _thin_space()]
    parent[:] = row


def _base(element: Element) -> Element:
    return _base(element[0]) if element.tag in _SCRIPTED and len(element) else element


def _is_function(element: Element) -> bool:
    return element.tag in ("mi", "mo") and bool(re.fullmatch("[A-Za-z]{2,}", element.text or ""))


def _awaits_operand(element: Element | None) -> bool:
    return element is None or (element.tag == "mo" and element.text not in (*")]}!…⋯′", *_BARS))


def _thin_space() -> Element:
    return Element("mspace", width="0.167em")
