"""An explorer's widgets: ipywidgets controls, linked in the browser to a player of frames."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

import ipywidgets
import traitlets
from anywidget import AnyWidget

from metricslib.explore.controls import Dial
from metricslib.locale import columns
from metricslib.plots.style import SHOWN_PIXELS, font_css
from metricslib.stills import BOTH_LAYOUTS

if TYPE_CHECKING:
    from metricslib.explore.explorer import Explorer


class Player(AnyWidget):
    """Shows the frame that its dials (`dial0`, `dial1`, …) choose."""

    _esm = Path(__file__).with_name("player.js").read_text(encoding="utf-8")
    _css = font_css() + Path(__file__).with_name("player.css").read_text(encoding="utf-8")

    scene = traitlets.Dict().tag(sync=True)
    film = traitlets.Dict().tag(sync=True)
    ahead = traitlets.Bool().tag(sync=True)
    # A second scene and film, which are drawn once the browser finds that it needs them.
    narrow = traitlets.Dict().tag(sync=True)
    cramped = traitlets.Bool().tag(sync=True)


def build_player(explorer: "Explorer") -> list[ipywidgets.Widget]:
    """The box to show, then the links that tie its controls to its player."""
    scene = explorer.scene()
    dials = {f"dial{i}": dial for i, dial in enumerate(scene["dials"])}
    traits = {name: traitlets.Int(dial["start"]).tag(sync=True) for name, dial in dials.items()}
    film = explorer.film_for([dial["start"] for dial in dials.values()])
    player = type("Player", (Player,), traits)(scene=scene, film=film, ahead=explorer.is_ahead)

    def answer(_: object) -> None:
        state = [getattr(player, name) for name in dials]
        if not explorer.is_ahead:
            player.film = explorer.film_for(state)
        if player.cramped and (narrow := explorer.narrow):
            scene = player.narrow.get("scene") or narrow.scene()
            player.narrow = {"scene": scene, "film": narrow.film_for(state)}

    player.observe(answer, ["cramped", *([] if explorer.is_ahead else dials)])
    player.cramped = BOTH_LAYOUTS in os.environ

    shown = {name: dial for name, dial in dials.items() if dial["kind"] != "switch"}
    name_width = max((columns(dial["name"]) for dial in shown.values()), default=0) + 1
    controls = {name: _control(dial, name_width) for name, dial in shown.items()}
    links = [ipywidgets.jslink((c, "index"), (player, name)) for name, c in controls.items()]
    box = ipywidgets.VBox([*controls.values(), player], layout={"max_width": f"{SHOWN_PIXELS}px"})
    box.add_class("ml-explorer")
    return [box, *links]


def _control(dial: Dial, name_width: int) -> ipywidgets.Widget:
    control = {"slider": ipywidgets.SelectionSlider, "choice": ipywidgets.ToggleButtons}
    return control[dial["kind"]](
        options=[(label, position) for position, label in enumerate(dial["labels"])],
        value=dial["start"],
        description=dial["name"],
        style={"description_width": f"{name_width}ch"},
        layout={"width": "auto"},
    )
