"""Where a figure's panels go: side by side on a wide screen, and stacked on a narrow one."""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeVar

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from metricslib.plots import style

LEAST_PIXELS_OF_TYPE = 10

T = TypeVar("T")


class Plan(NamedTuple):
    """A mosaic with a letter for each panel, its height in inches, and shares of its two sides."""

    mosaic: str
    height: float
    widths: Sequence[float] | None = None
    heights: Sequence[float] | None = None


def either(wide: T, narrow: T) -> T:
    """The one that suits the figure now being drawn."""
    return narrow if style.is_narrow.get() else wide


def arrange(wide: Plan, narrow: Plan, *, sharey: bool = False) -> tuple[Figure, list[Any]]:
    """A figure and its panels, in the order of their letters."""
    plan = either(wide, narrow)
    figure = style.new_figure(plan.height)
    panels = figure.subplot_mosaic(
        plan.mosaic, width_ratios=plan.widths, height_ratios=plan.heights, sharey=sharey
    )
    return figure, [panels[letter] for letter in sorted(panels)]


def side_by_side(
    count: int,
    height: float,
    stacked: float | None = None,
    *,
    widths: Sequence[float] | None = None,
    heights: Sequence[float] | None = None,
    sharey: bool = False,
) -> tuple[Figure, list[Any]]:
    """A row of panels, `height` inches high, that becomes a column `stacked` inches high."""
    letters = [chr(ord("a") + i) for i in range(count)]
    column = Plan(";".join(letters), stacked or max(height, 3 * count), None, heights)
    return arrange(Plan("".join(letters), height, widths), column, sharey=sharey)


def one_panel(height: float) -> tuple[Figure, Axes]:
    figure = style.new_figure(height)
    return figure, figure.subplots()


def least_pixels(figure: Figure) -> int:
    """The width on screen below which the figure's smallest type is too small to read."""
    return int(figure.bbox.width * LEAST_PIXELS_OF_TYPE / style.SMALL) + 1
