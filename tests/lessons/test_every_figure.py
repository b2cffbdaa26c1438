import json
import re
from itertools import islice

import pytest

from metricslib.explore.switchboard import Switchboard
from metricslib.plots.layout import least_pixels
from tests.lessons.looking import drawings, extremes, states_of, text_faults
from tests.lessons.running import LESSONS, run

PHONE_PIXELS = 320

pytestmark = [
    pytest.mark.parametrize("lesson", LESSONS),
    pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning"),
]


@pytest.mark.parametrize("layout", ["wide", "narrow"])
def test_pictures_and_explorers_at_their_extremes_are_legible_and_described(lesson, layout):
    for wide in drawings(run(lesson)):
        assert wide.narrow, "its function is not @responsive"
        assert least_pixels(wide.narrow.figure) <= PHONE_PIXELS
        for picture in states_of(wide if layout == "wide" else wide.narrow):
            assert text_faults(picture.figure) == [], picture.description
            assert len(picture.description.split()) >= 6
            assert not re.search(r"\bnan\b", picture.description)


def test_a_narrow_explorer_has_the_same_controls_and_tells_the_same(lesson):
    for wide in run(lesson).explorers:
        told = [
            (
                [dial["labels"] for dial in explorer.dials],
                explorer.at(*explorer.values(wide.start)).description.split(),
            )
            for explorer in (wide, wide.narrow)
        ]
        assert told[0] == told[1]


def drawing(film, frame):
    return [
        re.sub(r"#[a-zA-Z]\w{9,}", "#id", film["parts"][part]) for part in film["frames"][frame]
    ]


def test_a_frame_does_not_depend_on_the_frames_before_it(lesson):
    for explorer in run(lesson).explorers:
        states = extremes(explorer)
        forwards = explorer.film(states)
        for i, state in reversed(list(enumerate(states))):
            assert drawing(explorer.film([state]), 0) == drawing(forwards, i), (
                explorer.name,
                state,
            )


def test_every_control_moves_the_picture_and_nothing_else_moves(lesson):
    for explorer in run(lesson).explorers:
        backdrops, before = set(), explorer.film([explorer.start])
        for i, dial in enumerate(explorer.dials):
            far_end = (
                0 if dial["start"] > len(dial["labels"]) / 2 - 1 / 2 else len(dial["labels"]) - 1
            )
            after = explorer.film([[*explorer.start[:i], far_end, *explorer.start[i + 1 :]]])
            assert drawing(after, 0) != drawing(before, 0), (explorer.name, dial["name"])
        for state in extremes(explorer)[1 :: 2 ** len(explorer.controls) - 1]:
            explorer.at(*explorer.values(state))
            backdrops.add(re.sub(r'(#|id=")[a-zA-Z]\w{9,}', "", explorer.backdrop()))
        assert len(backdrops) == 1, f"{explorer.name} changes an artist that is not in `moving`"


def test_explorers_send_little_and_one_needs_no_kernel(lesson):
    ahead = [explorer for explorer in run(lesson).explorers if explorer.is_ahead]
    assert ahead or not run(lesson).explorers
    for explorer in ahead:
        room, states = 1_200_000 - len(explorer.backdrop()), islice(explorer.states(), 0, 400, 8)
        # Every eighth frame shares fewer parts, so if those would fit, the whole film does.
        if isinstance(explorer, Switchboard) or 8 * len(json.dumps(explorer.film(states))) > room:
            assert len(json.dumps(explorer.film_for(explorer.start))) < room, explorer.name
