"""Each translation is whole, and in step with its English. `tools.translate` says what to mend."""

import pytest

from tools.translation import edition, showing, writing
from tools.translation.notebooks import Notebook

PARTS = [part for code in edition.editions() for part in edition.parts(code)]
NOTEBOOKS = [part for part in PARTS if isinstance(part, Notebook)]


def label(part):
    return part.name if isinstance(part, Notebook) else f"{part.language}/{part.name}"


@pytest.mark.parametrize("part", PARTS, ids=label)
def test_it_renders_todays_english(part):
    faults = [*part.faults(), *writing.faults(part.language, part.texts())]
    assert not faults, "\n".join(faults)


@pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")
@pytest.mark.parametrize("notebook", NOTEBOOKS, ids=label)
def test_its_figures_fit_and_nothing_shown_is_left_in_english(notebook):
    faults = showing.faults(notebook)
    assert not faults, "\n".join(faults)
