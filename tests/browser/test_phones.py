"""Pictures and explorers at a phone's width and under a finger, exported and in JupyterLab."""

import re
import shutil

import numpy as np
import pytest
from playwright.sync_api import expect

import metricslib as ml
from tests.lessons.running import FOLDER, cells
from tools.browser import OpenNotebook, chromium, jupyter_lab

pytestmark = pytest.mark.browser

SQUARES, THRESHOLDS, GRID = "01_loss_cost_objective", "03_confusion_matrix", "07_multilabel_f1"
SMALLEST_TYPE = """root => Math.min(...[...root.querySelectorAll("svg text")]
  .filter((text) => text.getBoundingClientRect().width)
  .map((text) => {
    const { a, b } = text.getScreenCTM();
    return parseFloat(getComputedStyle(text).fontSize) * Math.hypot(a, b);
  }))"""


@pytest.fixture(scope="module")
def page():
    with chromium() as page:
        yield page


@pytest.fixture
def phone(plain_site, page):
    size = {"width": 360, "height": 740}
    context = page.context.browser.new_context(viewport=size, has_touch=True, is_mobile=True)
    phone = context.new_page()

    def visit(lesson):
        phone.goto((plain_site / f"pages/{lesson}.html").as_uri())
        phone.locator(".ml-stage.ml-narrow").first.wait_for()
        return phone

    yield visit
    context.close()


@pytest.fixture(scope="module")
def lab(tmp_path_factory, page):
    with jupyter_lab(shutil.copytree(FOLDER, tmp_path_factory.mktemp("lab") / "lessons")) as server:
        yield lambda lesson: OpenNotebook(page, server, f"{lesson}.ipynb")


def swipe(page, area, across, down):
    area.scroll_into_view_if_needed()
    box, fingers = area.bounding_box(), page.context.new_cdp_session(page)
    x, y = box["x"] + 0.8 * box["width"], box["y"] + box["height"] / 2
    for step in range(11):
        point = {"x": x + across * step / 10, "y": y + down * step / 10}
        kind = "touchMove" if step else "touchStart"
        fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    fingers.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def cell_with(lesson, code):
    return next(i for i, cell in enumerate(cells(lesson)) if f"{code}(" in cell.source)


def assert_typing_works(explorer, number, shown):
    for typed, label in (("0.84", "0.84"), ("0,2", "0.20"), ("soon", "0.20"), ("−7", None)):
        number.click()
        number.press("ControlOrMeta+a")
        number.press_sequentially(typed)
        number.press("Enter")
        label = label or shown()
        told = re.compile(rf"cut at {float(label):g},")
        expect(explorer.locator("svg[role=img]")).to_have_attribute("aria-label", told)
        assert shown() == label
    assert float(label) < 0.1


def assert_the_grid_agrees_with_the_library(explorer):
    switches, picture = explorer.locator(".ml-switch"), explorer.locator("svg[role=img]")
    outcomes = re.findall(r"[TF][PN]", picture.text_content())
    y = np.isin(outcomes, ["TP", "FN"]).reshape(-1, 4)
    y_pred = np.isin(outcomes, ["TP", "FP"]).reshape(y.shape)
    for cell in np.random.default_rng(0).integers(y.size, size=12):
        switches.nth(int(cell)).dispatch_event("click")
        y_pred.flat[cell] ^= True
        told = re.sub(r"\d+/\d+ = ", "", picture.get_attribute("aria-label"))
        for way in ("samples", "macro", "micro"):
            assert f"{way} {ml.f1_score(y, y_pred, average=way):.2f}" in told


def test_labels_are_legible_at_every_width(phone):
    page = phone(THRESHOLDS)
    for width in (360, 390, 560, 620, 900):
        page.set_viewport_size({"width": width, "height": 740})
        page.wait_for_function(f"({SMALLEST_TYPE})(document.querySelector('main')) >= 10")
        assert page.locator("figure img").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") == width


def test_a_finger_scrolls_past_a_picture_but_can_drag_or_tap_it(phone):
    page = phone(THRESHOLDS)
    area, number = page.locator(".ml-drag").first, page.locator(".readout").first
    area.scroll_into_view_if_needed()
    opening = number.input_value()
    area.tap(position={"x": 60, "y": 40})
    expect(number).not_to_have_value(opening)
    tapped, top = number.input_value(), page.evaluate("scrollY")
    swipe(page, area, -25, -150)
    page.wait_for_function(f"scrollY > {top + 50}")
    assert number.input_value() == tapped
    page.wait_for_timeout(1500)  # A touch during the glide would only stop it.
    swipe(page, area, -60, 5)
    expect(number).not_to_have_value(tapped)


def test_a_finger_scrolls_past_a_slider_and_an_upright_drag(phone):
    page = phone(SQUARES)
    number = page.locator(".readout").first
    opening = number.input_value()
    for selector in (".ml-drag", "[type=range]"):
        area = page.locator(selector).first
        area.evaluate("area => area.scrollIntoView({block: 'center', behavior: 'instant'})")
        top = page.evaluate("scrollY")
        swipe(page, area, 5, -150)
        page.wait_for_function(f"scrollY > {top + 50}")
        page.wait_for_timeout(1500)
        assert number.input_value() == opening


def test_typing_and_the_grid_work_in_a_page(phone):
    explorer = phone(THRESHOLDS).locator(".explorer").first
    number = explorer.locator(".readout")
    assert_typing_works(explorer, number, number.input_value)
    assert_the_grid_agrees_with_the_library(phone(GRID).locator(".explorer").first)


def test_a_narrowed_pane_restacks_and_keeps_what_was_typed(lab, page):
    page.set_viewport_size({"width": 1100, "height": 900})
    with lab(THRESHOLDS) as notebook:
        notebook.run_all()
        index = cell_with(THRESHOLDS, "explore_threshold")
        explorer = notebook.show(index)
        number = explorer.locator(".widget-readout")
        assert_typing_works(explorer, number, number.inner_text)
        told = explorer.locator("svg[role=img]").get_attribute("aria-label")
        page.set_viewport_size({"width": 500, "height": 900})
        for at in (cell_with(THRESHOLDS, "plot_fractions"), index):
            expect(notebook.show(at).locator(".ml-narrow")).to_be_visible(timeout=30_000)
            assert notebook.show(at).evaluate(SMALLEST_TYPE) >= 10
        assert explorer.locator("svg[role=img]").get_attribute("aria-label") == told


def test_the_grid_outlives_its_kernel(lab, page):
    page.set_viewport_size({"width": 1100, "height": 900})
    with lab(GRID) as notebook:
        notebook.run_all()
        explorer = notebook.show(cell_with(GRID, "explore_averages"))
        explorer.locator(".ml-stage").wait_for()
        page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
        assert_the_grid_agrees_with_the_library(explorer)
