import re
from types import SimpleNamespace
from xml.etree import ElementTree

import matplotlib as mpl
import numpy as np
import pytest
from ipywidgets.widgets import widget

from metricslib import widgets
from metricslib.explore import Choice, Drag, Explorer, Slider, Switches
from metricslib.explore.roc import explore_roc
from metricslib.plots import style
from metricslib.plots.parts import round_steps, thinned
from metricslib.plots.svg import to_svg

Y, SCORES = [0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8]


@style.styled()
def echo(controls, drag=lambda ax, controls: []):
    """An explorer that writes down the values it is given."""
    figure = style.new_figure()
    ax = figure.subplots()
    ax.set(xlim=(-0.5, 1.5), ylim=(1.5, -0.5))
    text = ax.text(0, 0, "")
    made = controls(ax)

    def update(*values):
        text.set_text(" ".join(str(np.asarray(value).tolist()) for value in values))
        return text.get_text()

    return Explorer(figure, [text], update, *made, drag=drag(ax, made))


def open_widgets():
    return widget._instances if hasattr(widget, "_instances") else widget.Widget.widgets


def player_of(explorer):
    return explorer.widgets()[0].children[-1]


def test_each_frame_is_filed_under_its_state():
    film = player_of(echo(lambda ax: [Choice("c", "ab"), Slider("s", [1, 2, 3], 2)])).film
    assert film["states"] == ["0,0", "0,1", "0,2", "1,0", "1,1", "1,2"]
    assert film["captions"] == ["a 1", "a 2", "a 3", "b 1", "b 2", "b 3"]
    assert all(
        f">{caption}<" in film["parts"][frame[0]]
        for caption, frame in zip(film["captions"], film["frames"], strict=True)
    )


def test_too_many_states_are_drawn_on_demand_with_their_neighbours():
    player = player_of(echo(lambda ax: [Slider("s", range(1000), 7)]))
    assert (player.ahead, player.film["captions"]) == (False, ["7", "6", "8"])
    player.dial0 = 999
    assert player.film["captions"] == ["999", "998"]


def test_switches_are_dials_that_lie_over_their_cells():
    explorer = echo(lambda ax: [Switches(ax, np.array([[0, 1], [0, 0]]), "ab", "xy")])
    assert explorer.still()[0]["text/plain"] == "[[0, 1], [0, 0]]"
    first, second, third, _ = (dial["box"] for dial in explorer.dials)
    assert second[:2] == pytest.approx([first[0] + first[2], first[1]], abs=1e-3)
    assert third[:2] == pytest.approx([first[0], first[1] + first[3]], abs=1e-3)


def test_a_drag_stops_where_the_sliders_values_are_drawn():
    explorer = echo(
        lambda ax: [Choice("c", "ab"), Slider("s", [-0.5, 0.5, 1.5], 0)],
        lambda ax, controls: [Drag(ax, y=controls[1])],
    )
    (area,) = player_of(explorer).scene["drag"]
    _, top, _, height = area["box"]
    assert area["y"]["dial"] == 1
    assert area["y"]["stops"] == pytest.approx([top, top + height / 2, top + height], abs=1e-3)


@pytest.mark.parametrize(
    ("values", "labels"),
    [([-0.5, 0, 0.25], ["−0.50", "0.00", "0.25"]), ([1e-7, 1 / 3], ["10⁻⁷", "0.333"])],
)
def test_slider_labels(values, labels):
    assert Slider("s", values, 0).dials()[0]["labels"] == labels


def test_only_showing_makes_widgets_and_showing_again_closes_them():
    explore_roc(Y, SCORES)._repr_mimebundle_()
    count = len(open_widgets())
    for _ in range(3):
        explore_roc(Y, SCORES)
        explore_roc(Y, SCORES)._repr_mimebundle_()
    assert len(open_widgets()) == count


def test_a_rerun_closes_only_the_widgets_of_its_own_cell(monkeypatch):
    def show(cell, run):
        request = {"metadata": {"cellId": cell}, "header": {"msg_id": run}}
        shell = SimpleNamespace(kernel=SimpleNamespace(get_parent=lambda: request))
        monkeypatch.setattr(widgets, "get_ipython", lambda: shell)
        return explore_roc(Y, SCORES)._repr_mimebundle_()[0][widgets.WIDGET_VIEW]["model_id"]

    shown = [show("a", 1), show("a", 1), show("b", 2)]
    assert [model in open_widgets() for model in shown] == [True, True, True]
    show("a", 3)
    assert [model in open_widgets() for model in shown] == [False, False, True]


def test_svg_keeps_text_as_text_and_shares_nothing_with_the_page():
    names = ("<b>$x$</b>", "陽性 & co")
    one, other = (to_svg(explore_roc(Y, SCORES, names=names).figure) for _ in range(2))
    assert set(names) <= set(ElementTree.fromstring(one).itertext())
    assert "<style" not in one
    ids = [set(re.findall(r' id="(\w+)"', svg)) for svg in (one, other)]
    assert ids[0] == set(re.findall(r'(?:href="|url\()#(\w+)', one))
    assert ids[0].isdisjoint(ids[1])


def test_the_look_does_not_leak_into_a_learners_own_plots():
    before = dict(mpl.rcParams)
    explore_roc(Y, SCORES)._repr_mimebundle_()
    assert dict(mpl.rcParams) == before


@pytest.mark.parametrize(
    ("low", "high"), [(0, 1), (0.3, 0.3), (0, 0), (-4e9, 7e9), (1e-9, 3e-9), (0.9999, 0.99999)]
)
def test_round_steps_span_any_scores(low, high):
    steps = round_steps(low, high)
    assert steps[0] <= low <= high < steps[-1]
    assert (np.diff(steps) > 0).all()
    assert len(steps) <= 105
    assert low < high or np.ptp(steps) >= 0.3


def test_a_float32_score_reaches_the_threshold_that_it_prints_as():
    explorer = explore_roc([0, 1], np.float32([0.1, 0.7]))
    assert "TPR is 1.00" in explorer.at(np.float64(0.7)).description


def test_thinning_keeps_the_corners_of_a_long_straight_piece():
    x = np.append(np.linspace(0, 0.1, 5000), np.linspace(0.9, 1, 5000))
    assert {0, 4999, 5000, 9999} <= set(thinned(x, x))
