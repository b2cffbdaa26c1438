"""The mechanism behind every explorer: draw the still part once, and the moving part per state."""

import itertools
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextvars import copy_context
from functools import cached_property
from typing import Any

from ipywidgets import Widget
from matplotlib.artist import Artist
from matplotlib.collections import Collection
from matplotlib.figure import Figure
from matplotlib.text import Annotation

from metricslib.explore.controls import Control, Dial, Drag
from metricslib.explore.player import build_player
from metricslib.plots.fitting import settle
from metricslib.plots.layout import least_pixels
from metricslib.plots.picture import Drawing, Picture
from metricslib.plots.style import styled
from metricslib.plots.svg import pen_for, to_svg
from metricslib.widgets import Bundle, Live

MOST_STATES_AHEAD = 400

State = Sequence[int]


class Explorer(Live, Drawing):
    """A figure whose `moving` artists follow the `controls`.

    `update` is given one value per control. It sets every moving artist for those values, and
    returns a sentence with the picture's key numbers. Axes stay fixed, and moving artists are
    drawn above still ones. `moving` may hold lists and dicts of artists, and parts that have a
    `moving` of their own.
    """

    kind = "explorer"

    def __init__(
        self,
        figure: Figure,
        moving: Iterable[Any],
        update: Callable[..., str],
        *controls: Control,
        drag: Sequence[Drag] = (),
    ) -> None:
        self.figure, self.update, self.controls, self.drag = figure, update, controls, drag
        self.moving = sorted(_artists(moving), key=Artist.get_zorder)
        self.name = update.__qualname__
        self._layout = copy_context()  # So that `either` answers in `update` as it does now.
        # Not `self.dials`: that holds the switches' places, which the layout has yet to fix.
        by_control = [control.dials() for control in controls]
        self._spans = list(itertools.accumulate(map(len, by_control), initial=0))
        dials = [dial for dials in by_control for dial in dials]
        self.start = [dial["start"] for dial in dials]
        self._fix_layout(dials)

    @cached_property
    def dials(self) -> list[Dial]:
        return [dial for control in self.controls for dial in control.dials()]

    @property
    def is_ahead(self) -> bool:
        """Whether every frame is computed beforehand, so that moving needs no kernel."""
        return math.prod(len(dial["labels"]) for dial in self.dials) <= MOST_STATES_AHEAD

    def states(self) -> Iterable[State]:
        return itertools.product(*(range(len(dial["labels"])) for dial in self.dials))

    def around(self, state: State) -> Iterable[State]:
        """A state, then those one step away, so that the next move need not wait for the kernel."""
        yield state
        for i, dial in enumerate(self.dials):
            for position in (state[i] - 1, state[i] + 1):
                if 0 <= position < len(dial["labels"]):
                    yield [*state[:i], position, *state[i + 1 :]]

    @styled()
    def at(self, *values: Any) -> Picture:
        """The picture for one value per control."""
        return Picture(self.figure, self._move(values))

    def values(self, state: State) -> list[Any]:
        spans = itertools.pairwise(self._spans)
        return [c.value(state[a:b]) for c, (a, b) in zip(self.controls, spans, strict=True)]

    def film(self, states: Iterable[State]) -> dict[str, Any]:
        """The moving artists in each state. A frame lists one number per artist, into `parts`."""
        parts: dict[str, int] = {}
        frames: list[list[int]] = []
        captions, keys = [], []
        with pen_for(self.figure) as pen:
            for state in states:
                keys.append(",".join(map(str, state)))
                captions.append(self._move(self.values(state)))
                frame = [
                    frames[-1][i]
                    if frames and _is_unchanged(artist)
                    else parts.setdefault(pen.draw(artist), len(parts))
                    for i, artist in enumerate(self.moving)
                ]
                frames.append(frame)
            shared = pen.definitions()
        drawings = {"shared": shared, "parts": list(parts), "frames": frames}
        return {"states": keys, "captions": captions, **drawings}

    def still(self) -> Bundle:
        return self.at(*self.values(self.start)).still()

    def widgets(self) -> list[Widget]:
        return build_player(self)

    def scene(self) -> dict[str, Any]:
        """What the player needs besides a film."""
        areas = [drag.area(lambda c: self._spans[self.controls.index(c)]) for drag in self.drag]
        least = least_pixels(self.figure)
        return {"backdrop": self.backdrop(), "dials": self.dials, "drag": areas, "least": least}

    def film_for(self, state: State) -> dict[str, Any]:
        """Every frame or, if they are too many, those around `state`."""
        return self.film(self.states() if self.is_ahead else self.around(state))

    def _move(self, values: Sequence[Any]) -> str:
        caption = self._layout.run(self.update, *values)
        self._wrap()
        return caption

    @styled()
    def _fix_layout(self, dials: list[Dial]) -> None:
        def rehearse() -> Iterator[None]:
            for i, dial in enumerate(dials):
                last = len(dial["labels"]) - 1
                tried = {"slider": (0, last), "choice": range(last + 1), "switch": ()}
                for position in tried[dial["kind"]]:
                    self.update(*self.values([*self.start[:i], position, *self.start[i + 1 :]]))
                    yield
            self.update(*self.values(self.start))

        self.update(*self.values(self.start))
        self._wrap = settle(self.figure, self.moving, rehearse())

    def backdrop(self) -> str:
        """Everything that does not move."""
        for artist in self.moving:
            artist.set_animated(True)
        svg = to_svg(self.figure)
        for artist in self.moving:
            artist.set_animated(False)
        return svg


def _artists(part: Any) -> list[Artist]:
    if isinstance(part, Artist):
        return [part]
    inner = part.values() if isinstance(part, dict) else getattr(part, "moving", part)
    return [artist for each in inner for artist in _artists(each)]


def _is_unchanged(artist: Artist) -> bool:
    # matplotlib does not notice every change to an annotation or a collection.
    return not artist.stale and not isinstance(artist, Annotation | Collection)
