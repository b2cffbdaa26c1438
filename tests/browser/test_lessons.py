"""The lessons as a learner meets them, in real JupyterLab."""

import inspect
import shutil

import pytest
from playwright.sync_api import expect

from metricslib.practice import load_practice
from tests.lessons.running import FOLDER, LESSONS, cells
from tools.browser import OpenNotebook, chromium, jupyter_lab

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
def opened(tmp_path_factory):
    folder = shutil.copytree(FOLDER, tmp_path_factory.mktemp("lab") / "lessons")
    with jupyter_lab(folder) as server, chromium(width=760) as page:
        yield lambda lesson: OpenNotebook(page, server, f"{lesson}.ipynb")


def cell_with(lesson, code):
    return next(
        i
        for i, cell in enumerate(cells(lesson))
        if cell.cell_type == "code" and code in cell.source
    )


def with_explorers(cells):
    outputs = ((i, output) for i, cell in enumerate(cells) for output in cell.get("outputs", []))
    return [i for i, o in outputs if o.get("metadata", {}).get("metricslib") == "explorer"]


def expect_a_new_picture(explorer, act):
    moving = explorer.locator("svg[role=img]")
    before, height = moving.inner_html(), explorer.bounding_box()["height"]
    act()
    expect(moving).not_to_have_js_property("innerHTML", before)
    assert explorer.bounding_box()["height"] == pytest.approx(height, abs=0.5)


def press_an_arrow_on(handle):
    at_the_start = float(handle.get_attribute("aria-valuenow")) == 0
    for _ in range(5):
        handle.press("ArrowRight" if at_the_start else "ArrowLeft")


def drag_across(page, area):
    area.hover(position={"x": 5, "y": 5})
    box = area.bounding_box()
    page.mouse.down()
    page.mouse.move(box["x"] + 0.83 * box["width"], box["y"] + 0.77 * box["height"], steps=3)
    page.mouse.up()


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_reads_before_it_runs_and_then_every_control_moves_its_picture(opened, lesson):
    with opened(lesson) as notebook:
        for i, stored in enumerate(cells(lesson)):
            if any("image/png" in output.get("data", {}) for output in stored.get("outputs", [])):
                expect(notebook.show(i).locator(".jp-OutputArea img").first).to_be_visible()

        notebook.run_all()
        ran = notebook.cells()
        outputs = [o for cell in ran for o in cell.get("outputs", [])]
        assert not [o for o in outputs if o["output_type"] == "error" or o.get("name") == "stderr"]
        explorers = with_explorers(ran)
        assert explorers == with_explorers(cells(lesson))
        for i in explorers:
            explorer = notebook.show(i).locator(".ml-explorer")
            expect(explorer.locator(".ml-stage")).to_be_visible()
            assert explorer.evaluate("box => box.scrollWidth <= box.clientWidth")
            for handle in explorer.locator(".noUi-handle").all():
                expect_a_new_picture(explorer, lambda handle=handle: press_an_arrow_on(handle))
            for area in explorer.locator(".ml-drag").all()[:1]:
                readouts = explorer.locator(".widget-readout")
                before = readouts.all_inner_texts()
                expect_a_new_picture(explorer, lambda area=area: drag_across(notebook.page, area))
                expect(readouts).not_to_have_text(before)
            for choice in explorer.locator(".widget-toggle-buttons").all():
                expect_a_new_picture(explorer, choice.locator("button").last.click)
            for switch in explorer.locator(".ml-switch").all()[:1]:
                expect_a_new_picture(explorer, switch.click)
                expect_a_new_picture(explorer, lambda switch=switch: switch.press("Enter"))


def test_answering_a_question_and_solving_an_exercise(opened):
    lesson = "05_roc_auc"
    question, exercise = (load_practice(lesson).items[n] for n in ("the worst AUC", "pair_auc"))
    with opened(lesson) as notebook:
        notebook.run_all()
        card = notebook.show(cell_with(lesson, question.name)).locator(".ml-card")
        expect(card.locator(".ml-why")).to_have_text([""] * 4)
        card.get_by_text("AUC stops at 0.5").click()
        expect(card).to_contain_text("No. Guessing wins half the pairs.")
        card.locator(".ml-pick").nth(2).press("Enter")
        expect(card).to_contain_text("Right. Nearly every pair is lost.")

        index, check = cell_with(lesson, "def pair_auc"), 'practice.check("pair_auc", pair_auc)'
        card = notebook.show(index).locator(".ml-card")
        card.get_by_role("button", name="Hint").click()
        expect(card).to_contain_text("Hint 1 of 3")
        expect(card).not_to_contain_text("Hint 2")
        notebook.run_cell(index, f"def pair_auc(y, s):\n    return wins\n{check}")
        expect(card).to_contain_text("line 2: return wins")
        expect(card).to_contain_text("Hint 1 of 3")
        notebook.run_cell(index, inspect.getsource(exercise.solution) + check)
        expect(card).to_contain_text("Right.")
        expect(notebook.show(cell_with(lesson, "progress()"))).to_contain_text("2 of 5 solved")


def test_a_learners_million_scores_replace_the_explorer_and_leak_nothing(opened):
    lesson = "05_roc_auc"
    index, spare = cell_with(lesson, "explore_roc(y"), cell_with(lesson, "rates(0.5)")
    with opened(lesson) as notebook:

        def open_widgets():
            notebook.run_cell(spare, "import ipywidgets; len(ipywidgets.widgets.widget._instances)")
            return notebook.cells()[spare]["outputs"][0]["data"]["text/plain"]

        notebook.run_all()
        before = open_widgets()
        mine = (
            "mine = np.arange(10**6) % 2\nexplore_roc(mine, np.random.default_rng(0).normal(mine))"
        )
        for _ in range(2):
            notebook.run_cell(index, mine)
        explorer = notebook.show(index).locator(".ml-explorer")
        expect(explorer).to_contain_text("500,000")
        expect_a_new_picture(
            explorer, lambda: drag_across(notebook.page, explorer.locator(".ml-drag"))
        )
        assert open_widgets() == before
