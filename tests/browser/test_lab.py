import json
import sys

import nbformat
import pytest
from playwright.sync_api import expect

from metricslib.course import copy_lessons
from metricslib.practice.progress import SWITCH
from metricslib.stills import MARK, WIDGET_STATE
from tests.report.samples import ROWS, text
from tools.browser import PLAIN_LAB, OpenNotebook, chromium, jupyter_lab

pytestmark = pytest.mark.browser

COURSE_LAB = (sys.executable, "-c", "from metricslib.cli import main; exit(main())", "lab", ".")
LESSON = "05_roc_auc.ipynb"
OWN_WIDGET = "import ipywidgets\nipywidgets.IntSlider(7, description='My own')"


def test_lab_lands_on_the_first_lesson_with_the_courses_python(tmp_path, monkeypatch):
    rival = tmp_path / "data" / "kernels" / "python3" / "kernel.json"
    rival.parent.mkdir(parents=True)
    rival.write_text(json.dumps({"argv": ["false"], "display_name": "Rival", "language": "python"}))
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path / "data"))
    with jupyter_lab(tmp_path, COURSE_LAB) as server, chromium() as page:
        page.goto(server.url().partition("?")[0])
        assert "/login" in page.url
        page.goto(server.url())
        page.locator(".jp-Notebook h1").first.wait_for()
        assert page.evaluate("jupyterapp.shell.currentWidget.context.path") == "00_start_here.ipynb"
        with OpenNotebook(page, server, "00_start_here.ipynb") as lesson:
            first = [cell["cell_type"] for cell in lesson.cells()].index("code")
            lesson.run_cell(first, "import sys; print(sys.prefix, end='')")
            assert lesson.cells()[first]["outputs"][0]["text"] == sys.prefix


@pytest.mark.parametrize(
    ("command", "save_state"),
    [(COURSE_LAB, False), (PLAIN_LAB, True)],
    ids=["metricslib lab", "jupyter lab, saving widget state"],
)
def test_a_lesson_run_saved_and_reopened_shows_its_pictures(command, save_state, tmp_path):
    copy_lessons(tmp_path)
    path = tmp_path / LESSON
    notebook = nbformat.read(path, as_version=4)
    notebook.cells.append(nbformat.v4.new_code_cell(OWN_WIDGET if save_state else "'no widget'"))
    nbformat.write(notebook, path)

    with jupyter_lab(tmp_path, command) as server, chromium() as page:
        with OpenNotebook(page, server, LESSON) as lesson:
            if save_state:
                lesson.command("@jupyter-widgets/jupyterlab-manager:saveWidgetState")
            lesson.run_all()
            live = {
                index: output["metadata"][MARK]
                for index, cell in enumerate(lesson.cells())
                for output in cell.get("outputs", [])
                if output.get("metadata", {}).get(MARK) in ("explorer", "question")
            }
            assert set(live.values()) == {"explorer", "question"}
            lesson.command("docmanager:save")
            # Saving leaves the open lesson live.
            explorer = next(index for index, kind in live.items() if kind == "explorer")
            lesson.show(explorer).locator(".jupyter-widgets").first.wait_for()

        saved = nbformat.read(path, as_version=4)
        assert saved.cells[-1].outputs
        with OpenNotebook(page, server, LESSON) as lesson:
            for index, kind in live.items():
                output = lesson.show(index).locator(".jp-OutputArea")
                still = ".jp-RenderedImage img" if kind == "explorer" else ".jp-RenderedMarkdown"
                expect(output.locator(still).first).to_be_visible(timeout=30_000)
                expect(output.locator(".jupyter-widgets")).to_have_count(0)
            if save_state:
                lesson.show(len(saved.cells) - 1).locator(".widget-slider").wait_for()
                models = saved.metadata.widgets[WIDGET_STATE].state.values()
                kept = sorted(model.model_name for model in models)
                assert kept == ["IntSliderModel", "LayoutModel", "SliderStyleModel"]


@pytest.mark.japanese
def test_the_japanese_edition_has_its_menus_font_and_cards(tmp_path, monkeypatch):
    monkeypatch.delenv(SWITCH)
    with (
        jupyter_lab(tmp_path, (*COURSE_LAB, "--lang", "ja")) as server,
        chromium() as page,
        OpenNotebook(page, server, f"ja/{LESSON}") as lesson,
    ):
        expect(page.locator(".lm-MenuBar-itemLabel").first).to_have_text("ファイル")
        assert page.request.get(server.url("custom/ipaexg.ttf")).ok
        lesson.run_all()
        sources = [cell["source"] for cell in lesson.cells()]
        question = lesson.show(sources.index('practice.ask("the worst AUC")'))
        question.locator(".ml-pick").nth(2).click()
        expect(question.locator(".ml-right")).to_contain_text("正解です。ほとんど")
        tally = lesson.show(sources.index("practice.progress()"))
        expect(tally).to_contain_text("問中1問", timeout=30_000)
        expect(tally.locator("button.ml-more")).to_have_text("最初からやり直す")
    assert (tmp_path / "metricslib-progress.jsonl").exists()


@pytest.mark.japanese
def test_the_form_of_lesson_12_asks_and_reports_in_japanese(tmp_path):
    file = tmp_path / "予測.csv"
    rows = [["迷惑" if label == "spam" else "通常", p] for label, p, _ in ROWS]
    file.write_bytes(text([["判定", "新モデル"], *rows]).encode("cp932"))
    with (
        jupyter_lab(tmp_path, (*COURSE_LAB, "--lang", "ja")) as server,
        chromium() as page,
        OpenNotebook(page, server, "ja/12_your_own_predictions.ipynb") as lesson,
    ):
        lesson.run_all()
        form = lesson.show([cell["source"] for cell in lesson.cells()].index("upload_form()"))
        with page.expect_file_chooser() as chooser:
            form.get_by_role("button", name="アップロード").first.click()
        chooser.value.set_files(file)
        form.get_by_label("正解の列").select_option(label="判定")
        form.get_by_label("予測の列").select_option(label="新モデル")
        form.get_by_role("button", name="レポートを作る").click()
        expect(form.get_by_role("alert")).to_contain_text("「陽性クラス」欄で", timeout=30_000)
        form.get_by_label("陽性クラス").fill("迷惑")
        form.get_by_role("button", name="レポートを作る").click()
        shown = form.locator(".metricslib-report")
        expect(shown).to_contain_text("陽性クラスは「迷惑」", timeout=30_000)
