"""The lines, shapes and words that many figures put on a panel."""

from collections.abc import Mapping
from functools import partial
from typing import Any, Literal

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon, Rectangle
from matplotlib.text import Text
from matplotlib.transforms import ScaledTranslation, Transform
from numpy.typing import ArrayLike

from metricslib.plots import style
from metricslib.plots.layout import either
from metricslib.plots.text import size_to_fit, wrapped

# Which of x and y are values on their axes. Any other is a fraction of the panel.
Scaled = Literal["xy", "x", "y", "panel"]


def shifted(ax: Axes, on: Scaled = "xy", right: float = 0, down: float = 0) -> Transform:
    """A transform moved by some points, to set a thing beside another at any size of figure."""
    blends = {"x": ax.get_xaxis_transform(), "y": ax.get_yaxis_transform()}
    place = {"xy": ax.transData, "panel": ax.transAxes, **blends}[on]
    return place + ScaledTranslation(right / 72, -down / 72, ax.figure.dpi_scale_trans)


def text(
    ax: Axes,
    x: float,
    y: float,
    words: str = "",
    colour: str = style.INK,
    *,
    on: Scaled = "xy",
    right: float = 0,
    down: float = 0,
    **look: Any,
) -> Text:
    """Words at a place that is `shifted`."""
    return ax.text(x, y, words, color=colour, transform=shifted(ax, on, right, down), **look)


bold = partial(text, weight="bold")
big = partial(bold, size=style.LARGE)
faint = partial(text, colour=style.MUTED)
note = partial(faint, size=style.SMALL)


class _Readout(Text):
    """Large type that shrinks when its words would outgrow `room` points."""

    room = np.inf

    def set_text(self, words: Any) -> None:
        super().set_text(words)
        if words:
            self.set_fontsize(size_to_fit(words, self.room))


def readout(
    ax: Axes, x: float, y: float, name: str, colour: str = style.INK, room: float = np.inf
) -> Text:
    """A small fixed name at (x, y), in fractions of `ax`. Returns the large text under it."""
    note(ax, x, y, name, on="panel", va="bottom")
    below = shifted(ax, "panel", down=style.LARGE + 1)
    value = _Readout(x, y, transform=below, weight="bold", color=colour, clip_on=False)
    value.room = room
    ax.add_artist(value)
    return value


def readouts(ax: Axes, colours: Mapping[str, str], room: float = 240) -> list[Text]:
    """A `readout` for each name, filling `ax`: a column beside a wide figure, a row if narrow.

    Names in a column wrap at `room` points.
    """
    ax.set_axis_off()
    count, texts = len(colours), []
    room = either(room, (72 * style.NARROW_INCHES - 70) / count - 2)
    for i, (name, colour) in enumerate(colours.items()):
        x, y = either((0.05, 0.88 - i * min(0.28, 0.9 / count)), (i / count, 0.5))
        texts.append(readout(ax, x, y, wrapped(name, room, style.SMALL), colour, 0.85 * room))
    return texts


def line(ax: Axes, colour: str = style.INK, x: Any = (), y: Any = (), **look: Any) -> Line2D:
    """One line, which may be left empty for an explorer to move."""
    return ax.plot(x, y, color=colour, **look)[0]


# A stroke that stops exactly at its ends, since its length is a value.
bar = partial(line, solid_capstyle="butt")
marked = partial(line, marker="o", ls="", mec=style.PAPER)


def dot(ax: Axes, **look: Any) -> Line2D:
    """The marker of the state that the controls have chosen."""
    return line(ax, **style.CURRENT | look)


# The grip of a threshold, or of any other line that can be dragged.
handle = partial(dot, marker="D", ms=10)


def shape(ax: Axes, corners: ArrayLike = ((0, 0),), **look: Any) -> Polygon:
    """A polygon, which may be left empty for an explorer to move."""
    ax.add_patch(polygon := Polygon(corners, **look))
    return polygon


def box(
    ax: Axes, x: float = 0, y: float = 0, width: float = 0, height: float = 0, **look: Any
) -> Rectangle:
    ax.add_patch(rectangle := Rectangle((x, y), width, height, **look))
    return rectangle


frame = partial(box, fill=False, ec=style.INK, lw=2)


def gauge(ax: Axes, colour: str, x: ArrayLike, y: float, track: str, **look: Any) -> Line2D:
    """A level bar from x[0] to x[1], on a track that runs on to x[2]."""
    start, end, full = np.asarray(x)
    bar(ax, track, [start, full], [y, y], **look)
    return bar(ax, colour, [start, end], [y, y], **look)


def key(ax: Axes, x: tuple[float, float], y: float, on: Scaled, look: dict[str, Any]) -> Text:
    """A sample of a curve's `look` along x, and after it the place for the curve's words."""
    ax.plot(x, [y, y], transform=shifted(ax, on), **look)
    return bold(ax, x[1] + 0.03, y, "", look["color"], on=on, va="center_baseline")


def move_line(moved: Line2D, x: ArrayLike, y: ArrayLike) -> None:
    """Like `set_data`, but a line that is already there is not drawn again for the next frame."""
    if not (np.array_equal(moved.get_xdata(), x) and np.array_equal(moved.get_ydata(), y)):
        moved.set_data(x, y)
