"""The report and its upload form in real JupyterLab."""

import nbformat
import pytest
from playwright.sync_api import expect

from tests.report.samples import HEADER, ROWS, text
from tools.browser import OpenNotebook, chromium, jupyter_lab

pytestmark = pytest.mark.browser

FORM = "from metricslib.report import report, upload_form\nupload_form()"
COUNT = "import ipywidgets; len(ipywidgets.widgets.widget._instances)"
AWKWARD = "<b>$予測$</b>"
REPORT = f"report([0, 0, 1, 1], {{{AWKWARD!r}: [0.1, 0.4, 0.35, 0.8]}})"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("upload")


@pytest.fixture(scope="module")
def notebook(folder):
    cells = [nbformat.v4.new_code_cell(source) for source in (FORM, COUNT, REPORT)]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), folder / "mine.ipynb")
    with (
        jupyter_lab(folder) as server,
        chromium(width=760) as page,
        OpenNotebook(page, server, "mine.ipynb") as opened,
    ):
        opened.run_all()
        yield opened


def upload(notebook, file, button="Upload a file"):
    form = notebook.show(0)
    with notebook.page.expect_file_chooser() as chooser:
        form.get_by_role("button", name=button).click()
    chooser.value.set_files(file)
    return form


def test_uploading_a_file_and_answering_its_question(notebook, tmp_path):
    file = tmp_path / "spam.csv"
    file.write_bytes(text([["正解", AWKWARD, HEADER[2]], *ROWS], ";").encode("cp932"))
    form = upload(notebook, file)
    form.get_by_label("Truth", exact=True).select_option(label="正解")
    form.get_by_label("Predictions").select_option(label=[AWKWARD, "second"])
    form.get_by_role("button", name="Make the report").click()
    expect(form.get_by_role("alert")).to_contain_text("Set Positive to")
    form.get_by_label("Positive").fill("spam")
    form.get_by_role("button", name="Make the report").click()
    shown = form.locator(".metricslib-report")
    expect(shown.get_by_role("row", name="AUC").first).to_contain_text("0.8889")
    expect(shown.get_by_role("columnheader", name=AWKWARD)).to_be_visible()
    expect(shown.locator("img").first).not_to_have_js_property("naturalWidth", 0)
    assert shown.evaluate("box => box.scrollWidth <= box.clientWidth")
    with notebook.page.expect_download() as download:
        form.get_by_role("link", name="Download this report").click()
    assert "0.8889" in download.value.path().read_text("utf-8")

    # What a reload leaves is the saved output, and then the form as it was.
    assert "0.8889" in "".join(notebook.cells()[0]["outputs"][0]["data"]["text/html"])
    notebook.run_cell(0)
    expect(notebook.show(0).get_by_label("Positive")).to_have_value("spam")
    expect(notebook.show(0).locator(".metricslib-report")).to_contain_text("0.8889")


def test_a_file_of_truths_is_shown_kept_for_corrections_and_removed(notebook, tmp_path):
    truth, file = tmp_path / "truth.csv", tmp_path / "churn_v1.2.csv"
    truth.write_text("id,y\n1,0\n2,1\n3,1\n")
    form = notebook.show(0)
    shown = form.locator(".metricslib-report")
    truths = form.get_by_label("Truth's file")
    upload(notebook, truth, "Upload the truth")
    for second, auc in ((0.1, "0.5000"), (0.9, "1.0000")):
        file.write_text(f"id,p\n3,0.8\n2,{second}\n1,0.2\n")
        upload(notebook, file)
        expect(form.get_by_role("status").last).to_contain_text("Read churn_v1.2.csv")
        expect(truths).to_have_value("truth.csv (uploaded)")
        for label, column in (("Truth", "y"), ("Predictions", "p"), ("Join on", "id")):
            form.get_by_label(label, exact=True).select_option(label=column)
        form.get_by_role("button", name="Make the report").click()
        expect(shown.get_by_role("row", name="AUC").first).to_contain_text(auc)
    link = form.get_by_role("link", name="Download this report")
    expect(link).to_have_attribute("download", "churn_v1.2-report.html")
    form.get_by_label("Threshold").fill("0.3")
    expect(link).to_have_count(0)
    truths.select_option(label="none")
    expect(form.get_by_label("Join on")).to_be_hidden()


def test_a_file_too_big_to_upload_is_turned_away_and_can_be_picked_instead(notebook, folder):
    file = folder / "big.csv"
    file.write_text("y,p,padding\n" + f"0,0.2,{'x' * 600}\n1,0.7,y\n" * 20_000)
    form = upload(notebook, file)
    expect(form.get_by_role("alert")).to_contain_text("too big to upload")
    form.get_by_role("button", name="Refresh").click()
    form.get_by_label("File", exact=True).select_option(label="big.csv")
    form.get_by_label("Truth", exact=True).select_option(label="y")
    form.get_by_label("Predictions").select_option(label="p")
    form.get_by_role("button", name="Make the report").click()
    expect(form).to_contain_text("40,000 rows")


def test_running_the_form_again_leaks_no_widgets(notebook):
    counts = []
    for _ in range(2):
        notebook.run_cell(0)
        notebook.run_cell(1)
        counts.append(notebook.cells()[1]["outputs"][0]["data"]["text/plain"])
    assert counts[0] == counts[1]


def test_a_name_is_neither_markup_nor_maths(notebook):
    shown = notebook.show(2)
    expect(shown.locator(".jp-OutputArea img").first).to_be_visible()
    expect(shown.get_by_role("columnheader", name=AWKWARD)).to_be_visible()
    expect(shown.locator(".metricslib-report").locator("b, mjx-container")).to_have_count(0)
