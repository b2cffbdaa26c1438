"""A control keeps the keys that it needs, and a number typed beside a slider means what it says."""

import nbformat
import pytest
from nbformat import v4
from playwright.sync_api import expect

from metricslib.course import PACKAGE
from tools.browser import OpenNotebook, chromium, jupyter_lab

pytestmark = pytest.mark.browser

SET_UP = """from metricslib.explore.confusion import explore_threshold
from metricslib.explore.multilabel import explore_averages
from metricslib.practice import load_practice
practice = load_practice("05_roc_auc")"""
CONTROLS = {
    'practice.ask("the worst AUC")': ".ml-pick",
    'practice.check("pair_auc", lambda y, s: ...)': ".ml-more",
    "explore_threshold([0, 1, 0, 1], [0.1, 0.4, 0.6, 0.9])": ".widget-readout",
    "explore_averages([[1, 0], [0, 1]], [[1, 0], [1, 1]])": ".ml-switch",
}
COUNTS = ["100", "1500", "300,000", "2×10⁶", "10⁷"]
SHARES = ["−0.20", "0.00", "0.20", "0.80", "1.00"]
PERCENTS = ["0%", "10%", "50%", "80%", "100%"]
RARE = ["0.1%", "0.5%", "5%", "50%"]
TYPED = [
    (COUNTS, ["2,000,000", "2 000 000", "2e6", "2M", "２００万", "2×10⁶"], "2×10⁶"),
    (COUNTS, ["300 000", "300\u202f000", "300k", "３００，０００"], "300,000"),
    (COUNTS, ["80%", "2.000.000", "2 million", "1 or 2", "20,00,000", "2*150000", ""], None),
    (SHARES, ["80%", "８０％", "0,8", ".8", " 0.80 "], "0.80"),
    (SHARES, ["−0.2", "-7", "ー０。２"], "−0.20"),
    (SHARES, ["4/5", "0.8 or 0.2", "minus 0.2", "soon"], None),
    (PERCENTS, ["80", "80 %", "0.8"], "80%"),
    (RARE, ["0.5%", "0.005"], "0.5%"),
    (RARE, ["0.5"], None),
    (["1 in 10", "1 in 1000", "1 in 20,000"], ["1000", "1 in 1,000"], "1 in 1000"),
    (["10件に1件", "1000件に1件", "20,000件に1件"], ["1000", "900件に1件"], "1000件に1件"),
]


@pytest.fixture(scope="module")
def page():
    with chromium() as page:
        yield page


def test_a_typed_number_is_read_rightly_or_refused(page):
    module = (PACKAGE / "explore/player.js").read_text("utf-8")
    page.evaluate(f"() => {{ {module.replace('export default', 'self.player =')} }}")
    read = "([labels, text]) => labels[player.typed({ labels }, text)] ?? null"
    for labels, texts, meant in TYPED:
        found = {text: page.evaluate(read, [labels, text]) for text in texts}
        assert found == dict.fromkeys(texts, meant)


def test_after_a_click_on_any_control_jupyterlab_still_saves_and_runs(page, tmp_path):
    path = tmp_path / "keys.ipynb"
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    cells = [*map(v4.new_code_cell, [SET_UP, *CONTROLS, ""])]
    nbformat.write(v4.new_notebook(cells=cells, metadata=kernel), path)
    is_saved = "!jupyterapp.shell.currentWidget.context.model.dirty"
    with jupyter_lab(tmp_path) as server, OpenNotebook(page, server, path.name) as notebook:
        notebook.run_all()
        for index, control in enumerate(CONTROLS.values(), 1):
            cell = notebook.show(index)
            cell.locator(control).first.click()
            assert not page.evaluate(is_saved)
            page.keyboard.press("ControlOrMeta+s")
            page.wait_for_function(is_saved, timeout=30_000)
            page.keyboard.press("Shift+Enter")
            ran = f"[{len(CONTROLS) + 1 + index}]:"
            expect(cell.locator(".jp-InputPrompt")).to_have_text(ran, timeout=30_000)

        hints = notebook.show(2).locator(".ml-step")
        expect(hints).to_have_count(1)
        notebook.show(2).get_by_role("button", name="Next hint").press("Enter")
        expect(hints).to_have_count(2)

        number = notebook.show(3).locator(".widget-readout")
        number.click()
        page.keyboard.type("ab")
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.type("40%\n")
        expect(number).to_have_text("0.40")
        assert len(notebook.cells()) == len(cells)
