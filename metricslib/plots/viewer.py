"""A picture in a running notebook: SVG, with its narrow layout fetched if the pane calls for it."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import traitlets
from anywidget import AnyWidget
from ipywidgets import Widget

from metricslib.plots.style import SHOWN_PIXELS, font_css
from metricslib.stills import BOTH_LAYOUTS
from metricslib.widgets import Bundle, Live


class Viewer(AnyWidget):
    _esm = Path(__file__).with_name("viewer.js").read_text(encoding="utf-8")
    _css = f"{font_css()} .ml-picture {{ max-width: {SHOWN_PIXELS}px; border-radius: 8px }}"

    html = traitlets.Unicode().tag(sync=True)
    least = traitlets.Int().tag(sync=True)
    cramped = traitlets.Bool().tag(sync=True)


@dataclass
class Viewed(Live):
    kind = "picture"

    name: str
    html: Callable[..., str]
    stored: Bundle
    least: int

    def still(self) -> Bundle:
        return self.stored

    def widgets(self) -> list[Widget]:
        both = BOTH_LAYOUTS in os.environ
        viewer = Viewer(html=self.html(with_narrow=both), least=self.least, cramped=both)
        viewer.observe(lambda _: viewer.set_trait("html", self.html()), "cramped")
        return [viewer]
