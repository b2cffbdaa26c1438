"""A card in a notebook, where it follows the learner's progress."""

from pathlib import Path
from typing import Any, ClassVar

import traitlets
from anywidget import AnyWidget
from ipywidgets import Widget

from metricslib.locale import translated_script
from metricslib.practice.progress import Progress
from metricslib.widgets import Bundle, Live


class CardWidget(AnyWidget):
    """Shows the `state` of a card or a pane, which `receive`s what the learner does."""

    _esm = Path(__file__).with_name("card.js").read_text(encoding="utf-8")
    _css = Path(__file__).with_name("card.css").read_text(encoding="utf-8")

    content = traitlets.Dict().tag(sync=True)
    picked = traitlets.List(traitlets.Int()).tag(sync=True)
    # Each message gets a reply, so that the card can tell when its kernel has gone.
    replies = traitlets.Bool(True).tag(sync=True)

    def __init__(self, card: Any) -> None:
        self._esm = translated_script(self._esm)
        super().__init__(**card.state)
        self._card = card
        self.on_msg(self._receive)

    def progress_changed(self) -> None:
        if self.comm:
            for name, value in self._card.state.items():
                setattr(self, name, value)

    def _receive(self, _: Widget, message: dict[str, Any], buffers: object) -> None:
        self._card.receive(message)
        self.send({})


class ShownCard(Live):
    widget: ClassVar[Any] = CardWidget

    def __init__(self, card: Any, progress: Progress) -> None:
        self.kind, self.name = card.kind, card.name
        self._card, self._progress = card, progress

    def widgets(self) -> list[Widget]:
        widget = self.widget(self._card)
        self._progress.watchers.add(widget)
        return [widget]

    def still(self) -> Bundle:
        return dict.fromkeys(("text/markdown", "text/plain"), self._card.markdown), {}
