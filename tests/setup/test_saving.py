import asyncio
import copy
import json
from types import SimpleNamespace

import nbformat
import pytest
from jupyter_core.utils import ensure_async
from jupyter_server.services.contents.filemanager import (
    AsyncFileContentsManager,
    FileContentsManager,
)
from nbformat import v4
from nbformat.sign import NotebookNotary

from metricslib import course, saving
from metricslib.practice.progress import SWITCH, learner_progress
from metricslib.practice.sheet import load_sheet
from metricslib.stills import MARK, WIDGET_STATE, WIDGET_VIEW, drop_widget_views

MODELS = {
    "ours": {"state": {"children": ["IPY_MODEL_our-slider"]}},
    "our-slider": {"state": {}},
    "our-link": {"state": {"source": ["IPY_MODEL_our-slider", "value"]}},
    "theirs": {"state": {"children": ["IPY_MODEL_their-output"]}},
    "their-output": {"state": {"outputs": [{"data": {WIDGET_VIEW: {"model_id": "their-slider"}}}]}},
    "their-slider": {"state": {}},
    "their-link": {"state": {"source": ["IPY_MODEL_their-slider", "value"]}},
}


def shown(model_id, **metadata):
    data = {"text/plain": "still", WIDGET_VIEW: {"model_id": model_id}}
    return v4.new_output("display_data", data, metadata=metadata)


def notebook(*outputs):
    code = v4.new_code_cell(outputs=[v4.new_output("stream", text="printed"), *outputs])
    widgets = {WIDGET_STATE: {"state": copy.deepcopy(MODELS)}}
    return v4.new_notebook(cells=[v4.new_markdown_cell(), code], metadata={"widgets": widgets})


def test_our_widgets_go_and_the_learners_stay():
    lesson = notebook(shown("ours", **{MARK: "explorer"}), shown("theirs"))
    drop_widget_views(lesson)
    _, ours, theirs = lesson.cells[1].outputs
    assert ours.data == {"text/plain": "still"}
    assert theirs == shown("theirs")
    kept = {name: model for name, model in MODELS.items() if name.startswith("their")}
    assert lesson.metadata.widgets[WIDGET_STATE].state == kept


def test_a_notebook_with_nothing_of_ours_is_untouched():
    other = notebook(shown("theirs"))
    before = copy.deepcopy(other)
    drop_widget_views(other)
    assert other == before


# Jupyter Server gives this warning whenever a hook is set, even the first.
@pytest.mark.filterwarnings("ignore:Overriding existing pre_save_hook")
def test_the_extension_works_beside_the_users_own_hook(tmp_path, caplog):
    seen = []
    contents = FileContentsManager(
        root_dir=str(tmp_path),
        notary=NotebookNotary(db_file=":memory:", secret=b"test"),
        pre_save_hook=lambda path, **_: seen.append(path),
    )
    saving._load_jupyter_server_extension(
        SimpleNamespace(contents_manager=contents, log=contents.log)
    )
    lesson = notebook(shown("ours", **{MARK: "explorer"}))
    contents.save({"type": "notebook", "content": lesson}, "lesson.ipynb")
    contents.save({"type": "file", "format": "text", "content": "notes"}, "notes.txt")
    saved = json.loads((tmp_path / "lesson.ipynb").read_text())
    assert saved["cells"][1]["outputs"][1]["data"].keys() == {"text/plain"}
    assert seen == ["lesson.ipynb", "notes.txt"]
    assert "failed" not in caplog.text


def texts(notebook, kind):
    outputs = (output for cell in notebook["cells"] for output in cell.get("outputs", []))
    ours = (output for output in outputs if output.get("metadata", {}).get(MARK) == kind)
    return "\n".join("".join(output["data"]["text/markdown"]) for output in ours)


@pytest.mark.parametrize("manager", [FileContentsManager, AsyncFileContentsManager])
def test_a_lesson_is_opened_and_saved_with_the_progress_beside_it(manager, tmp_path, monkeypatch):
    monkeypatch.delenv(SWITCH)
    course.copy_lessons(tmp_path / "mine")
    path = "mine/05_roc_auc.ipynb"
    notary = NotebookNotary(db_file=":memory:", secret=b"test")
    contents = manager(root_dir=str(tmp_path), notary=notary)
    saving._load_jupyter_server_extension(SimpleNamespace(contents_manager=contents))

    def finish(call):
        return asyncio.run(ensure_async(call))

    untouched = finish(contents.get(path))
    assert texts(untouched["content"], "progress").startswith("**0 of 5 solved.**")
    sheet = load_sheet("roc_auc", learner_progress(tmp_path / "mine"))
    sheet.pick("the worst AUC", 2)
    sheet.check("pair_auc", lambda y, s: 0, "my_own_code")

    opened = finish(contents.get(path))["content"]
    finish(contents.save(untouched, path))
    for notebook in (opened, json.loads((tmp_path / path).read_text(encoding="utf-8"))):
        assert texts(notebook, "progress").startswith("**1 of 5 solved, at the first try.**")
        assert texts(notebook, "question").count("**Right.**") == 1
        assert texts(notebook, "verdict").count("my_own_code") == 1

    sheet.progress.start_again("roc_auc")
    original = nbformat.read(course.ORIGINALS / "05_roc_auc.ipynb", as_version=4)
    reopened = finish(contents.get(path))["content"]
    for kind in ("progress", "question", "verdict"):
        assert texts(reopened, kind) == texts(original, kind)


def test_a_tally_saved_before_progress_had_a_file_is_left_as_it_was(tmp_path, monkeypatch):
    monkeypatch.delenv(SWITCH)
    stored = (course.ORIGINALS / "05_roc_auc.ipynb").read_text(encoding="utf-8")
    stored = stored.replace("0 of 5 solved", "4 of 5 solved")
    lesson = nbformat.reads(stored, as_version=4)
    saving.show_progress(lesson, tmp_path)
    assert lesson == nbformat.reads(stored, as_version=4)
