"""The one look that every figure shares."""

import base64
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import matplotlib as mpl
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_hex, to_rgb
from matplotlib.figure import Figure
from matplotlib.font_manager import FontEntry, fontManager
from matplotlib.rcsetup import cycler

INK, MUTED, RULE, WASH, PAPER = "#1c2430", "#5b6675", "#c9cfd8", "#f1f3f6", "#ffffff"
BLUE, SLATE, AMBER, CRIMSON = "#1368b0", "#748091", "#c77700", "#b3224b"
PURPLE, TEAL = "#6b46b0", "#00877b"

# Right answers are cool and mistakes are warm. Shape tells the true class, so colour never has to.
POSITIVE, NEGATIVE = BLUE, SLATE
TP, TN, FP, FN = BLUE, SLATE, AMBER, CRIMSON
POSITIVE_DOT: dict[str, Any] = {"marker": "o", "ms": 11, "ls": "", "mec": PAPER, "mew": 0.8}
NEGATIVE_DOT: dict[str, Any] = {**POSITIVE_DOT, "marker": "s", "ms": 10}
CLASS_DOTS: list[Any] = [NEGATIVE_DOT | {"color": NEGATIVE}, POSITIVE_DOT | {"color": POSITIVE}]

# Models, losses and other curves take these in order, with these dashes where lines cross.
SERIES = (PURPLE, TEAL, AMBER, BLUE, CRIMSON, SLATE)
DASHES: tuple[Any, ...] = ("-", (0, (4, 1.6)), (0, (1, 1.2)), (0, (5, 1.4, 1, 1.4)))
# Chance, a baseline or the ideal: whatever a curve is compared with.
REFERENCE: dict[str, Any] = {"color": SLATE, "lw": 1.2, "ls": (0, (3, 3))}
# The state that the controls have chosen, and whatever can be dragged.
CURRENT: dict[str, Any] = {"marker": "o", "ms": 11, "ls": "", "mfc": INK, "mec": PAPER, "mew": 2}
CURRENT |= {"clip_on": False, "zorder": 6}
# Text in the middle of a cell, a tile or a bar.
CENTRED: dict[str, Any] = {"ha": "center", "va": "center_baseline"}

SMALL, NORMAL, LARGE = 11.5, 13, 19
WIDTH_INCHES, NARROW_INCHES = 9, 5
SHOWN_PIXELS, NARROW_PIXELS = 820, 440
is_narrow = ContextVar("is_narrow", default=False)

_FAMILY = "Inter Course"
FONT_FILES = {
    weight: Path(__file__).parent / f"fonts/{name}.ttf"
    for weight, name in ((400, "regular"), (700, "bold"))
}
for _file in FONT_FILES.values():
    fontManager.addfont(_file)
# For the letters that the Latin font lacks. Importing its package would restyle every figure.
JAPANESE_FAMILY = "IPAexGothic"
JAPANESE_FILE = Path(str(getattr(find_spec("matplotlib_fontja"), "origin", ""))).parent
JAPANESE_FILE /= "fonts/ipaexg.ttf"
fontManager.ttflist += [
    FontEntry(fname=str(JAPANESE_FILE), name=JAPANESE_FAMILY, weight=weight, size="scalable")
    for weight in FONT_FILES
]
_OTHER_CJK = {"Noto Sans CJK JP", "Hiragino Sans", "Yu Gothic"} & set(fontManager.get_font_names())

_SETTINGS: Any = {
    "font.family": [_FAMILY, JAPANESE_FAMILY, *sorted(_OTHER_CJK), "sans-serif"],
    "font.sans-serif": ["DejaVu Sans"],
    "font.size": NORMAL,
    "text.color": INK,
    "text.parse_math": False,
    "text.hinting": "no_hinting",
    "figure.facecolor": PAPER,
    "figure.autolayout": False,
    "figure.constrained_layout.use": False,
    "figure.constrained_layout.w_pad": 0.12,
    "figure.constrained_layout.h_pad": 0.1,
    "axes.facecolor": "none",
    "axes.edgecolor": RULE,
    "axes.linewidth": 1,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.labelcolor": MUTED,
    "axes.labelpad": 6,
    "axes.labelsize": NORMAL,
    "axes.titlesize": NORMAL + 1,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.titlepad": 12,
    "axes.titley": 1.0,
    "axes.axisbelow": True,
    "axes.prop_cycle": cycler(color=SERIES),
    "grid.color": WASH,
    "grid.linewidth": 1,
    "lines.linewidth": 2.5,
    "lines.solid_capstyle": "round",
    "legend.frameon": False,
    "legend.fontsize": SMALL,
    "svg.fonttype": "none",
    **{f"{axis}tick.color": RULE for axis in "xy"},
    **{f"{axis}tick.labelcolor": MUTED for axis in "xy"},
    **{f"{axis}tick.labelsize": SMALL for axis in "xy"},
}


@contextmanager
def styled() -> Iterator[None]:
    """Apply the look inside a `with` block or a decorated function, and nowhere else."""
    with mpl.rc_context(_SETTINGS):
        yield


def new_figure(height: float = 3.8) -> Figure:
    """A figure of the course's width, in which one pixel is one point, as in SVG."""
    width = NARROW_INCHES if is_narrow.get() else WIDTH_INCHES
    figure = Figure(figsize=(width, height), dpi=72, layout="constrained")
    FigureCanvasAgg(figure)
    return figure


def tint(colour: str, strength: float = 0.16) -> str:
    """An opaque, paler version of a colour, for fills.

    >>> tint("#000000", 0.2)
    '#cccccc'
    """
    red, green, blue = (1 - strength * (1 - channel) for channel in to_rgb(colour))
    return to_hex((red, green, blue))


@cache
def font_css() -> str:
    """CSS that gives a browser the font in which the figures were laid out."""
    return "".join(
        f'@font-face {{ font-family: "{_FAMILY}"; font-weight: {weight}; '
        f"src: url(data:font/ttf;base64,{base64.b64encode(file.read_bytes()).decode()}); }}\n"
        for weight, file in FONT_FILES.items()
    )
