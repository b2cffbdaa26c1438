"""An explorer of a grid of switches, whose millions of states need no kernel.

No part of its picture depends on more than a few counts, so each part is drawn ahead by itself.
"""

import itertools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.text import Text

from metricslib.explore.controls import Switches
from metricslib.explore.explorer import Explorer, State
from metricslib.numerals import number
from metricslib.plots.svg import pen_for

_HUNDREDTHS = np.arange(101) / 100


@dataclass(frozen=True, eq=False)
class Tally:
    """Artists that `show` sets, given how many switches are on in each of some disjoint `groups`.

    `show` returns the share that it wrote, for a `Mean`.
    """

    artists: Sequence[Artist]
    groups: Sequence[np.ndarray]
    show: Callable[..., float]


@dataclass(frozen=True, eq=False)
class Mean:
    """A text that gives the mean of some tallies' shares."""

    text: Text
    of: Sequence[Tally]


class Switchboard(Explorer):
    """`caption` is the picture's sentence, in which {name} stands for the text `told[name]`."""

    def __init__(
        self,
        figure: Figure,
        switches: Switches,
        tallies: Sequence[Tally],
        means: Sequence[Mean],
        caption: str,
        told: dict[str, Text],
    ) -> None:
        self._tallies, self._means, self._caption, self._told = tallies, means, caption, told
        moving = [[tally.artists for tally in tallies], [mean.text for mean in means]]
        super().__init__(figure, moving, self._flip, switches)
        self.name = tallies[-1].show.__qualname__

    @property
    def is_ahead(self) -> bool:
        return True

    def film_for(self, state: State) -> dict[str, Any]:
        """For each tally, a frame for each sum of its `weights` over the switches that are on."""
        parts: dict[str, int] = {}
        tallies, means, layer = [], [], self.moving.index
        with pen_for(self.figure) as pen:

            def drawn(artist: Artist) -> int:
                return parts.setdefault(pen.draw(artist), len(parts))

            for tally in self._tallies:
                sizes = [int(group.sum()) + 1 for group in tally.groups]
                weights = sum(g * math.prod(sizes[i + 1 :]) for i, g in enumerate(tally.groups))
                shares, frames = [], []
                for counts in itertools.product(*map(range, sizes)):
                    share = tally.show(*counts)
                    shares.append(None if math.isnan(share) else share)
                    frames.append([*map(drawn, tally.artists)])
                where = {
                    "layers": [*map(layer, tally.artists)],
                    "weights": np.ravel(weights).tolist(),
                }
                tallies.append({**where, "shares": shares, "frames": frames})
            for mean in self._means:
                labels = []
                for share in (*_HUNDREDTHS, math.nan):
                    mean.text.set_text(number(share))
                    labels.append(drawn(mean.text))
                of = [self._tallies.index(tally) for tally in mean.of]
                means.append({"layer": layer(mean.text), "of": of, "labels": labels})
            shared = pen.definitions()
        told = {name: layer(text) for name, text in self._told.items()}
        words = {"caption": self._caption, "told": told, "edges": _rounding_edges()}
        return {"shared": shared, "parts": list(parts), "tallies": tallies, "means": means, **words}

    def _flip(self, flags: np.ndarray) -> str:
        on = np.asarray(flags, bool)
        shares = {t: t.show(*(int(on[group].sum()) for group in t.groups)) for t in self._tallies}
        for mean in self._means:
            mean.text.set_text(number(float(np.mean([shares[tally] for tally in mean.of]))))
        return self._caption.format_map({name: t.get_text() for name, t in self._told.items()})


def _rounding_edges() -> list[float]:
    """The least share that is written as each hundredth but 0, for a browser to round by."""
    halves = (np.arange(100) + 0.5) / 100
    return [
        float(half if number(half) == number(above) else np.nextafter(half, 1))
        for half, above in zip(halves, _HUNDREDTHS[1:], strict=True)
    ]
