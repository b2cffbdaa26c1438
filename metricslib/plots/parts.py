"""Small pieces that many figures share."""

import re
from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.text import Text
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import ScaledTranslation, Transform
from numpy.typing import ArrayLike

from metricslib.plots.layout import either
from metricslib.plots.style import DASHES, INK, LARGE, MUTED, NARROW_INCHES, NORMAL, SERIES, SMALL
from metricslib.plots.text import size_to_fit, wrapped


def series(index: int) -> dict[str, Any]:
    """The colour and dashes of the index-th curve in a figure."""
    return {"color": SERIES[index % len(SERIES)], "ls": DASHES[index % len(DASHES)]}


def frameless(ax: Axes) -> None:
    """No frame and no tick marks, but the ticks' labels stay."""
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)


def unit_square(ax: Axes, xlabel: str, ylabel: str) -> None:
    """Axes for one rate against another."""
    ticks, labels = [0, 0.25, 0.5, 0.75, 1], ["0", "", "0.5", "", "1"]
    ax.set(xlim=(-0.02, 1.02), ylim=(-0.02, 1.02), xlabel=xlabel, ylabel=ylabel, aspect="equal")
    ax.set_xticks(ticks, labels)
    ax.set_yticks(ticks, labels)
    frameless(ax)
    ax.grid(color="#e3e7ec")


def legend(ax: Axes, **options: Any) -> None:
    """A legend of all labelled lines. Left to itself, matplotlib skips labels that start with _."""
    lines = [line for line in ax.lines if not re.fullmatch(r"_child\d+", str(line.get_label()))]
    places = [str(place) for place in range(len(lines))]
    for text in ax.legend(lines, places, **{"handlelength": 1.8, **options}).get_texts():
        text.set_text(lines[int(text.get_text())].get_label())


def heading(figure: Figure, text: str) -> None:
    """A title for several panels, set like the title of one."""
    figure.suptitle(text, x=0.015, ha="left", size=NORMAL + 1, weight="bold")


def move_line(line: Line2D, x: ArrayLike, y: ArrayLike) -> None:
    """Like `set_data`, but a line that is already there is not drawn again for the next frame."""
    if not (np.array_equal(line.get_xdata(), x) and np.array_equal(line.get_ydata(), y)):
        line.set_data(x, y)


def shifted(ax: Axes, place: Transform, right: float = 0, down: float = 0) -> Transform:
    """A transform moved by some points, to set text beside a thing at any size of figure."""
    return place + ScaledTranslation(right / 72, -down / 72, ax.figure.dpi_scale_trans)


class _Readout(Text):
    """Large type that shrinks when its words would outgrow `room` points."""

    room = np.inf

    def set_text(self, words: Any) -> None:
        super().set_text(words)
        if words and self.room < np.inf:
            self.set_fontsize(size_to_fit(words, self.room))


def readout(
    ax: Axes, x: float, y: float, name: str, colour: str = INK, room: float = np.inf
) -> Text:
    """A small fixed name at (x, y), in fractions of `ax`. Returns the large text under it."""
    ax.text(x, y, name, transform=ax.transAxes, va="bottom", size=SMALL, color=MUTED)
    below = shifted(ax, ax.transAxes, down=LARGE + 1)
    value = _Readout(x, y, transform=below, size=LARGE, weight="bold", color=colour, clip_on=False)
    value.room = room
    ax.add_artist(value)
    return value


def readouts(ax: Axes, colours: Mapping[str, str], room: float = 240) -> list[Text]:
    """A `readout` for each name, filling `ax`: a column beside a wide figure, a row if narrow.

    Names in a column wrap at `room` points.
    """
    ax.set_axis_off()
    count, texts = len(colours), []
    room = either(room, (72 * NARROW_INCHES - 70) / count - 2)
    for i, (name, colour) in enumerate(colours.items()):
        x, y = either((0.05, 0.88 - i * min(0.28, 0.9 / count)), (i / count, 0.5))
        texts.append(readout(ax, x, y, wrapped(name, room, SMALL), colour, 0.85 * room))
    return texts


def round_steps(low: float, high: float, most: int = 100) -> np.ndarray:
    """Evenly spaced round numbers from at most `low` to beyond `high`, each as it would be typed.

    >>> round_steps(0.12, 0.5, most=5)
    array([0.1, 0.2, 0.3, 0.4, 0.5, 0.6])
    """
    if low == high:
        low, high = low - (abs(low) or 1) / 2, high + (abs(high) or 1) / 2
    ticks = np.asarray(MaxNLocator(most, steps=[1, 2, 5, 10]).tick_values(low, high))
    step = ticks[1] - ticks[0]
    steps = np.append(ticks, ticks[-1] + step).round(1 - int(np.floor(np.log10(step)))) + 0.0
    return steps[: np.searchsorted(steps, high, "right") + 1]


def through(steps: np.ndarray, value: float) -> np.ndarray:
    """A slider's steps with `value` among them, so that it can open on exactly what was given.

    >>> through(np.array([0, 0.3, 1]), 0.1 + 0.2).size, through(np.array([0, 1]), 0.57)
    (3, array([0.  , 0.57, 1.  ]))
    """
    return np.union1d(steps[np.abs(steps - value) > 1e-9 * np.ptp(steps)], value)


def round_numbers(low: float, high: float) -> np.ndarray:
    """1, 1.2, 1.5, 2, …, 9, 10, 12, …: a logarithmic scale of numbers that are easy to read."""
    decade = 1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8, 9
    powers = range(int(np.floor(np.log10(low))), int(np.ceil(np.log10(high))) + 1)
    numbers = np.array([float(f"{digits}e{power}") for power in powers for digits in decade])
    return numbers[(low <= numbers) & (numbers <= high)]


def thinned(x: np.ndarray, y: np.ndarray, most: int = 300) -> np.ndarray:
    """The positions of enough points, evenly spread along a curve, to draw it."""
    if len(x) <= most:
        return np.arange(len(x))
    travelled = np.append(0, np.hypot(np.diff(x), np.diff(y)).cumsum())
    after = np.searchsorted(travelled, np.linspace(0, travelled[-1], most // 2))
    # Both ends of each chosen segment, so that a long straight one keeps its corners.
    return np.unique([*after, *np.maximum(after - 1, 0), len(x) - 1])
