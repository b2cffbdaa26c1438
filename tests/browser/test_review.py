"""The review in JupyterLab."""

from importlib.metadata import version

import nbformat
import pytest
from playwright.sync_api import expect

from metricslib.course import LESSONS, copy_lessons
from metricslib.practice.progress import FILE_NAME, SWITCH, WRONG, Progress
from metricslib.review.exam import sittings
from tests.review.test_review import written
from tools.browser import PATIENCE_MS, OpenNotebook, chromium, jupyter_lab

pytestmark = pytest.mark.browser

MAP, TEST = 3, 7


def test_a_test_with_a_restart_halfway_and_a_link_from_the_map(tmp_path, monkeypatch):
    monkeypatch.delenv(SWITCH)
    copy_lessons(tmp_path / "my lessons")
    progress = Progress(tmp_path / "my lessons" / FILE_NAME)
    name = f"my lessons/{LESSONS['review_and_final_test'].notebook}"
    with (
        jupyter_lab(tmp_path) as server,
        chromium() as page,
        OpenNotebook(page, server, name) as notebook,
    ):
        notebook.run_all()
        test = notebook.show(TEST)
        test.get_by_text("Start on the whole course").click()
        test.get_by_text("Problem 1 of 20").wait_for()
        for i, problem in enumerate(sittings(progress)[0].problems):
            if i == 10:
                test.get_by_text("10 answered").wait_for()
                page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
                test.get_by_text("Save and go on").click()
                test.locator(".ml-gone").wait_for()
                notebook.run_all()
                notebook.show(TEST)
            test.get_by_text(f"Problem {i + 1} of 20").wait_for()
            answer = written(problem, right=i > 0)
            if problem.options:
                test.locator(f"label:has([value={answer}])").click()
            else:
                test.get_by_label("Your answer").fill(answer)
            if i == 3:
                test.get_by_text("Save and go on").dblclick(delay=150)
            else:
                page.keyboard.press("Enter")
        test.get_by_text("Every problem has an answer").wait_for()
        page.keyboard.press("Enter")
        page.keyboard.press("Control+s")
        page.wait_for_function("!jupyterapp.shell.currentWidget.context.model.dirty")
        assert not sittings(progress)[0].finished
        test.get_by_role("button", name="Hand in").click()
        test.get_by_text("19 of 20 right").wait_for()

        # As another lesson's kernel would, while the map is out of sight.
        progress.record("regression_errors", "problem:r_squared", WRONG)
        notebook.show(MAP).get_by_label("R²: To review").click()
        heading = page.get_by_role("heading", name="R²: better than the mean?")
        heading.wait_for()
        # JupyterLab 4.6 scrolls by guessed heights of cells, and stops short of a far heading.
        if not version("jupyterlab").startswith("4.6."):
            expect(heading).to_be_in_viewport(timeout=PATIENCE_MS / 4)


def test_a_formula_in_a_lessons_title_is_drawn_on_the_map(tmp_path):
    copy_lessons(tmp_path)
    path = tmp_path / LESSONS["harmonic_mean"].notebook
    lesson = nbformat.read(path, 4)
    lesson.cells[0].source = "# 4. The $F_1$ score\n\n**Is $F_1$ fair?**"
    nbformat.write(lesson, path)
    with (
        jupyter_lab(tmp_path) as server,
        chromium() as page,
        OpenNotebook(page, server, LESSONS["review_and_final_test"].notebook) as notebook,
    ):
        notebook.run_all()
        stop = notebook.show(MAP).locator(".ml-stop").nth(4)
        expect(stop.locator("mjx-container")).to_have_count(2)
        expect(stop).not_to_contain_text("$")
