import base64
import re

import pytest

from metricslib.report import upload_form
from tests.report.samples import HEADER, ROWS, estimates, text, workbook

TABLE = [HEADER, *ROWS]
WITH_IDS = [[i or "id", *row] for i, row in enumerate(TABLE)]
TRUTH = text(row[:2] for row in [WITH_IDS[0], *WITH_IDS[:0:-1]]).encode()
PREDICTIONS = text(row[::2] for row in WITH_IDS).encode()


@pytest.fixture
def form(tmp_path):
    form = upload_form(tmp_path)
    form.widgets()
    return form


def upload(picker, content, name="mine.csv"):
    picker.button._handle_custom_msg(name, [memoryview(content)])


def pick_and_go(controls, **fields):
    for name, value in ({"truth": "label", "models": ["first"]} | fields).items():
        controls.fields[name].value = value
    controls.go.click()


def test_the_form_asks_in_its_own_words_and_then_reports(form):
    controls = form.controls
    upload(controls.file, text(TABLE).encode(), "churn_v1.2.csv")
    controls.go.click()
    assert "Pick the truth column" in controls.message.value
    pick_and_go(controls)
    assert "Set Positive to “ham” or “spam”." in controls.message.value
    pick_and_go(controls, positive="spam", threshold="0.85", task="binary")
    assert estimates(form.result)["recall"] == pytest.approx(1 / 3)
    page = re.search('download="churn_v1.2-report.html" href=".*?,(.*?)"', controls.output.value)[1]
    assert "0.8889" in base64.b64decode(page).decode()

    controls.fields["threshold"].value = "0.5"
    assert (controls.output.value, form.result) == ("", None)
    assert "Make the report again" in controls.message.value

    upload(controls.file, b"", "empty.csv")
    assert "The file is empty." in controls.message.value
    assert (controls.output.value, form.result, controls.go.disabled) == ("", None, True)
    assert not any(field.value for field in controls.fields.values())


def test_a_workbook_in_the_folder_with_two_sheets(form, tmp_path):
    controls = form.controls
    (tmp_path / "mine.xlsx").write_bytes(workbook(old=TABLE[:4], new=TABLE))
    controls.refresh.click()
    controls.file.menu.label = "mine.xlsx"
    assert "Set Sheet to “old” or “new”." in controls.message.value
    assert controls.fields["sheet"].layout.display is None
    controls.fields["sheet"].value = "new"
    pick_and_go(controls, positive="spam")
    assert form.result.rows == len(ROWS)


def test_the_file_given_last_is_the_one_read_and_it_is_read_afresh(form, tmp_path):
    controls, file = form.controls, tmp_path / "b.csv"
    file.write_text(text(TABLE[:4]))
    controls.refresh.click()
    upload(controls.file, text(TABLE).encode(), "a.csv")
    controls.file.menu.label = "b.csv"
    pick_and_go(controls, positive="spam")
    file.write_text(text(TABLE[:5]))
    (tmp_path / "another.csv").touch()
    controls.refresh.click()
    assert (form.result.source, form.result.rows) == ("b.csv", 4)
    file.unlink()
    controls.go.click()
    assert "b.csv is no longer in the folder" in controls.message.value
    upload(controls.file, text(TABLE).encode(), "a.csv")
    pick_and_go(controls, positive="spam")
    assert (form.result.source, form.result.rows) == ("a.csv", 6)


def test_the_truth_s_file_stays_for_corrected_predictions_and_for_no_others(form):
    controls = form.controls
    upload(controls.truth_file, TRUTH, "truth.csv")
    upload(controls.file, PREDICTIONS)
    assert controls.truth_file.menu.label == "truth.csv (uploaded)"
    pick_and_go(controls, positive="spam")
    assert "Set Join on to “id”." in controls.message.value
    pick_and_go(controls, join="id")
    assert estimates(form.result)["roc_auc"] == pytest.approx(8 / 9)

    upload(controls.file, PREDICTIONS.replace(b"0.45", b"0.95"))
    assert "The truth comes from truth.csv" in controls.message.value
    pick_and_go(controls, positive="spam", join="id")
    assert estimates(form.result)["roc_auc"] == 1

    eggs = [["eggs" if cell == "spam" else cell for cell in row] for row in WITH_IDS]
    upload(controls.file, workbook(old=TABLE, new=eggs))
    controls.fields["sheet"].value = "new"
    assert "does not go with truth.csv" in controls.message.value
    pick_and_go(controls, positive="eggs")
    assert form.result.classes == ["ham", "eggs"]


@pytest.mark.parametrize("bad", [b"", b"%PDF-1.4", bytes(40)])
@pytest.mark.parametrize("by_hand", [True, False])
def test_a_bad_file_of_truths_is_named_and_does_not_stick(form, bad, by_hand):
    controls = form.controls
    upload(controls.file, text(TABLE).encode())
    upload(controls.truth_file, bad, "bad.csv")
    assert "bad.csv cannot be read" in controls.message.value
    if by_hand:
        controls.truth_file.menu.label = "none"
    else:
        upload(controls.file, text(TABLE).encode())
    pick_and_go(controls, positive="spam")
    assert form.result.rows == len(ROWS)


def test_a_file_with_no_header_keeps_its_first_row(form):
    upload(form.controls.file, text(ROWS).encode())
    pick_and_go(form.controls, truth="column 1", models=["column 2"], positive="spam")
    assert form.result.rows == len(ROWS)
