"""Names and sentences, measured and made to fit in a figure."""

import itertools
from collections.abc import Collection, Iterable
from functools import cache, partial

import numpy as np
from matplotlib.ft2font import FT2Font, LoadFlags

from metricslib.locale import columns
from metricslib.locale.lines import broken
from metricslib.plots.style import FONT_FILES, LARGE, NORMAL, SMALL


def shortened(name: object, most: int) -> str:
    """One line no wider than `most` letters. Long names often differ at one end, so both stay.

    >>> shortened("gradient boosting 2", 10)
    'gradi…ng 2'
    """
    text = " ".join(str(name).split())
    widths = np.array([*map(columns, text)])
    if widths.sum() <= most:
        return text
    head = int(np.sum(widths.cumsum() <= most // 2))
    tail = int(np.sum(widths[::-1].cumsum() < most // 2))
    return f"{text[:head]}…{text[len(text) - tail :]}"


def short_names(names: Iterable[object], most: int) -> list[str]:
    """Each name `shortened`, but never so that two different ones become the same.

    >>> short_names(["forest_v1_final", "forest_v2_final"], 10)
    ['…1_final', '…2_final']
    """
    whole = [str(name) for name in names]
    short = [shortened(name, most) for name in whole]
    alike: dict[str, set[str]] = {}
    for name, label in zip(whole, short, strict=True):
        alike.setdefault(label, set()).add(name)
    starts = {
        label: len([*itertools.takewhile(lambda at: len(set(at)) == 1, zip(*group, strict=False))])
        for label, group in alike.items()
    }
    short = [
        label if len(alike[label]) == 1 else shortened(f"…{name[starts[label] :]}", most)
        for name, label in zip(whole, short, strict=True)
    ]
    if len(set(short)) < len(set(whole)) and most < 2 * max(map(len, whole)):
        return short_names(whole, most + 2)
    return short


def names_within(names: Collection[object], points: float, most: int) -> list[str]:
    """The longest `short_names`, of up to `most` letters, that fit in `points` in bold."""
    for letters in range(most, 3, -1):
        if width("\n".join(short := short_names(names, letters)), bold=True) <= points:
            break
    return short


def width(text: str, size: float = NORMAL, bold: bool = False) -> float:
    """The width in points of the longest line.

    >>> width("iii") < width("mmm")
    True
    """
    return size * max(sum(_ems(letter, bold) for letter in line) for line in text.split("\n"))


def size_to_fit(text: str, points: float, most: float = LARGE) -> float:
    """The size of bold type, up to `most`, at which the text fits in `points`, if that is legible.

    >>> size_to_fit("1", 50), size_to_fit("1,000,000,000", 50)
    (19.0, 11.5)
    """
    return float(np.clip(points / width(text, 1, bold=True), SMALL, most))


def wrapped(text: str, points: float, size: float = NORMAL, bold: bool = False) -> str:
    """The text in as few lines as fit in `points`, of about equal length.

    >>> wrapped("Drag the line to the left", 130)
    'Drag the line\\nto the left'
    """

    measure = partial(width, size=size, bold=bold)

    def balanced(line: str) -> list[str]:
        if measure(line) <= points:
            return [line]
        return min(
            (broken(line, measure, points, share) for share in (0.6, 0.7, 0.8, 0.9, 1)), key=len
        )

    return "\n".join(part for line in text.split("\n") for part in balanced(line))


@cache
def _ems(letter: str, bold: bool) -> float:
    """A letter that our font lacks is taken to be square, as Japanese ones are."""
    font = _font(bold)
    if not font.get_char_index(ord(letter)):
        return 1
    return font.load_char(ord(letter), LoadFlags.NO_SCALE).horiAdvance / font.units_per_EM


@cache
def _font(bold: bool) -> FT2Font:
    return FT2Font(str(FONT_FILES[700 if bold else 400]))
