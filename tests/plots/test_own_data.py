import importlib
import pkgutil
import re
from contextvars import copy_context
from xml.etree import ElementTree

import numpy as np
import pytest

from metricslib import explore, plots
from metricslib.explore import Explorer
from metricslib.explore.forecasts import explore_horizon
from metricslib.plots.style import is_narrow
from metricslib.plots.svg import to_svg
from tests.lessons.looking import extremes, text_faults
from tests.plots.table import (
    CALLS,
    LONG_NAMES,
    NAMES,
    TAKE_NO_DATA,
    columns_of,
    draw,
    in_pandas,
    own_data,
)

# Whether Japanese letters have a font depends on the machine.
pytestmark = pytest.mark.filterwarnings("error", "ignore:Glyph .* missing from")
each = pytest.mark.parametrize("function", CALLS, ids=lambda function: function.__name__)


def pictures(shown):
    """A picture itself, or an explorer with all its controls at one end and then the other."""
    if not isinstance(shown, Explorer):
        yield shown
        return
    states = extremes(shown)
    for state in (states[1], states[-1]):
        yield shown.at(*shown.values(state))


def assert_legible(picture):
    assert text_faults(picture.figure) == []
    assert not re.search(r"\b(nan|inf)\b", picture.description)


def test_no_figure_or_explorer_is_missing_from_the_table():
    found = {
        value
        for package in (explore, plots)
        for module in pkgutil.iter_modules(package.__path__, f"{package.__name__}.")
        for name, value in vars(importlib.import_module(module.name)).items()
        if name.startswith(("explore_", "plot_"))
    }
    assert found == {*CALLS, *TAKE_NO_DATA}


@each
def test_pandas_with_a_shuffled_index_and_long_names_on_a_large_scale_and_a_phone(function):
    frames = {name: in_pandas(column) for name, column in own_data(120, 3e5).items()}
    phone = copy_context()
    phone.run(is_narrow.set, True)
    *_, picture = pictures(phone.run(draw, function, frames, LONG_NAMES))
    assert_legible(picture)


@pytest.mark.parametrize("scale", [1e-8, 3e3, 1e10])
def test_long_errors_leave_room_for_long_names_in_the_wide_layout_too(scale):
    for picture in pictures(draw(explore_horizon, own_data(30, scale), LONG_NAMES)):
        assert_legible(picture)


@each
def test_a_few_tied_rows_in_lists_on_a_small_scale_with_names_like_markup(function):
    lists = {name: column.tolist() for name, column in own_data(5, 1e-4, tied=True).items()}
    for picture in pictures(draw(function, lists)):
        assert_legible(picture)
    written = "".join(ElementTree.fromstring(to_svg(picture.figure)).itertext())
    if CALLS[function].__code__.co_varnames[2] == "n":
        assert any(name in written for name in NAMES)


@each
def test_a_missing_value_or_row_in_any_column_is_refused(function):
    columns, used = own_data(12), columns_of(function)
    for name in used:
        holed = columns[name].astype(object if name in ("word", "call") else float)
        holed[1] = np.nan
        with pytest.raises(ValueError, match="missing values"):
            draw(function, columns | {name: holed})
        if len(used) > 1:
            with pytest.raises(ValueError, match="same length"):
                draw(function, columns | {name: columns[name][:-1]})


@each
def test_pandas_rows_in_different_orders_are_refused(function):
    frames = {name: in_pandas(column) for name, column in own_data(12).items()}
    for name in columns_of(function)[1:]:
        with pytest.raises(ValueError, match="different order"):
            draw(function, frames | {name: frames[name].iloc[::-1]})
