import shutil

import nbformat
import pytest
from nbformat import v4

from metricslib.export.running import run_all
from metricslib.export.sources import read_lesson
from metricslib.practice.progress import FILE_NAME, SWITCH
from tests.practice.test_progress import VERSION_1
from tools.refresh import refresh

CELL = """from metricslib.practice import load_practice
practice = load_practice("05_roc_auc")
practice.check("pair_auc", lambda y, s: 0)
print(practice.progress().markdown)"""


def refreshed(path):
    refresh(path)
    return nbformat.read(path, as_version=4)


def exported(path):
    return run_all([read_lesson(path)])[0].notebook


@pytest.mark.parametrize("run", [refreshed, exported])
def test_a_learners_file_is_neither_read_nor_written(run, tmp_path, monkeypatch):
    monkeypatch.delenv(SWITCH)
    shutil.copy(VERSION_1, tmp_path / FILE_NAME)
    path = tmp_path / "05_roc_auc.ipynb"
    nbformat.write(v4.new_notebook(cells=[v4.new_code_cell(CELL)]), path)
    assert run(path).cells[0].outputs[0].text.startswith("**0 of ")
    assert (tmp_path / FILE_NAME).read_bytes() == VERSION_1.read_bytes()
