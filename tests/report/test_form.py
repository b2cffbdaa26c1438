from datetime import UTC, datetime

import pytest

from metricslib.report import upload_form
from tests.report.samples import HEADER, ROWS, estimates, text, workbook

TABLE = [HEADER, *ROWS]


@pytest.fixture
def form(tmp_path):
    form = upload_form(tmp_path)
    form.widgets()
    return form


def upload(controls, content, name="mine.csv"):
    file = {"name": name, "type": "", "size": len(content), "last_modified": datetime.now(UTC)}
    controls.upload.value = [file | {"content": memoryview(content)}]


def pick_and_go(controls):
    controls.truth.value, controls.models.value = "label", ["first"]
    controls.go.click()


def test_the_form_asks_in_its_own_words_and_then_reports(form):
    controls = form.controls
    upload(controls, text(TABLE).encode())
    controls.go.click()
    assert "Pick the truth column" in controls.message.value
    pick_and_go(controls)
    assert "Set Positive to “ham” or “spam”." in controls.message.value
    controls.positive.value = "spam"
    controls.go.click()
    assert estimates(form.result)["roc_auc"] == pytest.approx(8 / 9)
    assert "0.8889" in controls.output.value

    upload(controls, b"", "empty.csv")
    assert "The file is empty." in controls.message.value
    assert (controls.output.value, form.result, controls.go.disabled) == ("", None, True)


def test_a_workbook_in_the_folder_with_two_sheets(form, tmp_path):
    controls = form.controls
    (tmp_path / "mine.xlsx").write_bytes(workbook(old=TABLE[:4], new=TABLE))
    controls.refresh.click()
    controls.local.label = "mine.xlsx"
    assert "Set Sheet to “old” or “new”." in controls.message.value
    assert controls.rare["sheet"].layout.display is None
    controls.rare["sheet"].value, controls.positive.value = "new", "spam"
    pick_and_go(controls)
    assert form.result.rows == len(ROWS)
