"""What the three views share. Each is HTML, which pane.js shows and whose buttons it reports."""

from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any

from metricslib.locale import ENGLISH, language, tr
from metricslib.practice.progress import Progress
from metricslib.problems.markup import tag
from metricslib.review.look import STYLE, notice

Message = dict[str, Any]


class Pane(ABC):
    """A message holds the fields of the form that was sent, and under "do" its button's value."""

    kind = "review"
    name: str

    def __init__(self, progress: Progress, folder: Path | None = None) -> None:
        """The notebooks in `folder` are the course. Without one, it is the whole of ours."""
        self.progress, self.folder = progress, folder
        self._turn = 0

    @property
    def state(self) -> dict[str, Any]:
        return {"html": self._framed(self.html()), "turn": self._turn}

    def receive(self, message: Message) -> None:
        self._turn += 1
        if "do" in message:
            self.act(message)

    def still(self) -> str:
        """What stands in for the pane where there is no Python."""
        return tag("style", STYLE) + self._framed(self.at_rest())

    @abstractmethod
    def html(self) -> str: ...

    def at_rest(self) -> str:
        return self.html()

    def act(self, message: Message) -> None:
        raise ValueError(f"The {self.name} has no button {message['do']!r}.")

    def _framed(self, html: str) -> str:
        lost = tr("Your progress cannot be kept, because its file cannot be written here.")
        gone = tr(
            "No reply has come. Run the cells again. Every answer that was saved is still there."
        )
        return tag(
            "div",
            html,
            notice(lost) if self.progress.cannot_be_kept else "",
            class_=f"ml-pane ml-pane-{self.name}",
            data_gone=gone,
            # Or a JupyterLab with English menus may draw kanji in their Chinese forms.
            lang=language() != ENGLISH and language(),
        )

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, Any], dict[str, Any]]:
        # Not above, since a reading page has no Jupyter.
        from metricslib.review.widget import ShownPane

        return ShownPane(self, self.progress)._repr_mimebundle_()
