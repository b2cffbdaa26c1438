"""The command, with real kernels."""

import json

import pytest
from bs4 import BeautifulSoup

from metricslib import cli
from metricslib.export import running
from metricslib.export.cells import NEEDS_KERNEL, NEEDS_NOTEBOOK
from metricslib.export.sources import read_lesson
from tests.export.notebooks import code, lecturers_notebook, prose, save


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    root = tmp_path_factory.mktemp("lecturer")
    notebook = lecturers_notebook(root / "mine")
    before = notebook.read_bytes()
    rival = root / "kernels/python3/kernel.json"
    rival.parent.mkdir(parents=True)
    rival.write_text(json.dumps({"argv": ["false"], "display_name": "R", "language": "python"}))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JUPYTER_PATH", str(root))
        patch.setenv("MPLBACKEND", "Agg")
        assert cli.main(["export", str(root / "site"), "--from", str(notebook.parent)]) == 0
    assert notebook.read_bytes() == before
    return root / "site"


@pytest.fixture(scope="module")
def page(exported):
    return BeautifulSoup((exported / "pages/13_my_own.html").read_bytes(), "html.parser").main


def states(page, selector):
    return [json.loads(script.string) for script in page.select(f"{selector} > script")]


def test_an_explorer_brings_every_frame(page):
    first, _ = states(page, ".explorer")
    assert first["film"]["captions"] == [f"At {a} and {b}" for a in "123" for b in ("x", "<y>")]


def test_an_explorer_with_too_many_states_is_its_picture_and_says_so(page):
    assert page.find("img", alt="At 7").find_next("figcaption").text == NEEDS_KERNEL


def test_every_kind_of_picture_is_inside_the_page_with_its_description(page):
    images = page.select("img")
    assert [image["alt"] for image in images] == ["At 7", "My plot", "Attached", "my photo.png"]
    assert all(image["src"].startswith("data:image/png;base64,iVBOR") for image in images)


def test_a_table_keeps_its_text_as_text(page):
    assert page.select("table.dataframe th")[1].text == "<b>rows</b>"


def test_solved_exercises_are_set_again_with_their_hints(exported, page):
    assert not any("my_own_gaps" in f.read_text("utf-8") for f in exported.rglob("*.html"))
    assert not any("my_own_mending" in f.read_text("utf-8") for f in exported.rglob("*.html"))
    stubs = [card.find_previous("pre").text for card in page.select(".card")[1:]]
    assert stubs[0] == "def pair_auc(y, s):\n    return ...\n"
    assert stubs[1].startswith("def false_positive_rate(y, y_pred):\n")
    assert "y_pred == 0" in stubs[1]
    for state in states(page, ".card")[1:]:
        assert state["content"]["hints"]
        assert "Right" not in state["content"]["html"]


def test_a_question_reads_without_scripts_and_the_tally_is_left_out(page):
    assert "worst possible AUC" in page.select_one(".card").text
    assert "practice.ask" not in page.text
    assert "solved" not in page.text


def test_warnings_and_intended_errors_show_but_no_path_or_noise(page):
    printed = [pre.text for pre in page.select(".printed")]
    assert "UserWarning: take care\n" in printed
    assert "ZeroDivisionError: division by zero\n" in printed
    assert not any("noise" in text or "ipykernel" in text for text in printed)


def test_another_widget_shows_its_output_and_says_that_it_needs_the_notebook(page):
    assert page.find(string="k is 3\n").find_next("p").text == NEEDS_NOTEBOOK


def test_a_failing_cell_is_named_stops_the_rest_and_leaves_nothing(tmp_path, capsys):
    save(tmp_path / "01_bad.ipynb", prose("# Bad"), code("x = 1"), code("print(y)\nx"))
    save(tmp_path / "02_endless.ipynb", code("import time\ntime.sleep(500)"))
    assert cli.main(["export", str(tmp_path / "site"), "--from", str(tmp_path)]) == 1
    error = capsys.readouterr().err
    assert "Running the lessons" not in error
    assert error.splitlines()[-1] == (
        "metricslib export: 01_bad.ipynb, cell 3 (print(y)) failed: "
        "NameError: name 'y' is not defined"
    )
    assert not (tmp_path / "site").exists()


@pytest.mark.parametrize(
    ("source", "cause"),
    [("import os; os._exit(1)", "its kernel died"), ("while True: pass", "still running after 1")],
)
def test_a_cell_that_never_returns_is_named(source, cause, tmp_path, monkeypatch):
    monkeypatch.setattr(running, "MOST_SECONDS_A_CELL", 1 if "while" in source else 600)
    lesson = read_lesson(save(tmp_path / "01_a.ipynb", prose("# A"), code(source)))
    with pytest.raises(ValueError, match=f"01_a.ipynb, cell 2 .*{cause}"):
        running.run_all([lesson])
