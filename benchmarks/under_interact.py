"""An explorer's drawing, shown the usual way: `interact` builds a new figure for every move."""

from collections.abc import Callable

from IPython.core.pylabtools import print_figure
from IPython.display import Image, display
from ipywidgets import IntSlider, interact

from metricslib.explore import Explorer
from metricslib.plots.style import styled


def under_interact(make: Callable[[], Explorer], dial: int) -> None:
    """One slider moves one dial. The picture is the inline backend's: a PNG at 100 dots an inch."""
    first = make()

    @styled()
    def draw(position: int) -> None:
        state = [*first.start[:dial], position, *first.start[dial + 1 :]]
        figure = make().at(*first.values(state)).figure
        figure.set_dpi(100)
        display(Image(print_figure(figure, "png")))

    last = len(first.dials[dial]["labels"]) - 1
    interact(draw, position=IntSlider(first.start[dial], 0, last, layout={"width": "700px"}))
