import os
import subprocess
import sys
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from metricslib import course
from metricslib.practice import Practice
from metricslib.practice.progress import FILE_NAME, SWITCH, Progress, Standing, learner_progress
from metricslib.practice.sheet import load_sheet
from metricslib.practice.widget import ShownCard
from tests.practice.cells import run_cells
from tests.practice.test_checker import EXERCISE, QUESTION, forgets, mse

VERSION_1 = Path(__file__).with_name("progress-version-1.jsonl")


@pytest.fixture
def file(tmp_path):
    return tmp_path / FILE_NAME


@pytest.fixture
def kernel(file):
    """Each call is a new kernel in the same folder."""
    return lambda: Practice([EXERCISE, QUESTION], "errors", Progress(file))


STEPS = {
    "right": lambda practice: practice.check("mse", mse),
    "rewritten": lambda practice: practice.check("mse", lambda y, p: np.square(y - p).mean()),
    "wrong": lambda practice: practice.check("mse", forgets),
    "untouched": lambda practice: practice.check("mse", lambda y, y_pred: ...),
    "hint": lambda practice: practice.hint("mse"),
    "solution": lambda practice: practice.solution("mse"),
    "button": lambda practice: STEPS["untouched"](practice).receive({"help": "solution"}),
    "restart": lambda practice: practice.progress().receive({"restart": True}),
}


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ("untouched right untouched", Standing.FIRST_TRY),
        ("right solution wrong", Standing.FIRST_TRY),
        ("wrong restart right", Standing.FIRST_TRY),
        ("wrong right right", Standing.LATER),
        ("hint right", Standing.LATER),
        ("solution right", Standing.LATER),
        ("button right", Standing.LATER),
        ("wrong hint", Standing.NOT_YET),
        ("right restart", Standing.NOT_YET),
        ("right restart right right", Standing.NOT_YET),
        ("right restart rewritten", Standing.FIRST_TRY),
        ("wrong restart wrong right", Standing.FIRST_TRY),
    ],
)
def test_how_an_exercise_stands_after_a_restart_at_every_step(kernel, steps, expected):
    for step in steps.split():
        STEPS[step](kernel())
    assert kernel().sheet.standings()["mse"] is expected


def test_clicking_every_option_is_not_the_first_try_and_the_clicks_come_back(kernel):
    for option in (0, 1, 0):
        kernel().ask("signs").receive({"pick": option})
    card = kernel().ask("signs")
    assert card.state["picked"] == [0, 1]
    assert "**No.** no" in card.markdown
    assert "**Right.** yes" in card.markdown
    assert kernel().progress().markdown == (
        "**1 of 2 solved: 0 at the first try, 1 after a miss or with help.** Code to do: `mse`."
        "\n\nWorth another look in a few days: signs."
    )


def test_the_core_alone_finishes_a_lesson():
    practice = Practice([EXERCISE, replace(QUESTION, further=True)])
    assert practice.progress().markdown == (
        "**0 of 1 solved.** Code to do: `mse`.\n\nGoing further, if you wish: 0 of 1 solved."
    )
    practice.check("mse", mse)
    assert "at the first try.** You have finished this lesson." in practice.progress().markdown
    assert practice.progress().content["tone"] == "right"
    practice.ask("signs").receive({"pick": 1})
    assert practice.progress().markdown.endswith("if you wish: 1 of 1 solved.")


def test_run_all_adds_nothing(kernel, file):
    STEPS["untouched"](kernel())
    kernel().ask("signs")
    kernel().progress()
    assert not file.exists()
    for _ in range(3):
        STEPS["wrong"](kernel())
    assert len(file.read_text().splitlines()) == 1


def test_a_cell_that_lost_its_code_shows_it(kernel):
    code = "def square(x):\n    return x * x\n\ndef mse(y, p):\n    return square(y - p).mean()"
    run_cells(f'{code}\n\n\npractice.check(\n    "mse", mse\n)', practice=kernel())
    assert kernel().sheet.code("mse") == code
    assert "    def square(x):\n" in STEPS["untouched"](kernel()).markdown
    STEPS["restart"](kernel())
    assert kernel().sheet.code("mse") == code
    assert "square" not in STEPS["untouched"](kernel()).markdown


def test_shown_cards_follow_the_progress(kernel):
    practice = kernel()
    (tally,), (question,) = (
        ShownCard(card, practice.sheet.progress).widgets()
        for card in (practice.progress(), practice.ask("signs"))
    )
    practice.ask("signs").receive({"pick": 1})
    practice.check("mse", mse)
    assert "2 of 2 solved, at the first try" in tally.content["html"]
    assert question.picked == [1]
    STEPS["restart"](practice)
    assert "0 of 2" in tally.content["html"]
    assert question.picked == []


@pytest.mark.parametrize(
    "damage",
    [
        b'{"version": 1, "time": "20',
        b"\0\0\xff\xfe",
        b"[1]\n",
        b'{"version": 1, "time": "soon", "lesson": "", "item": "", "event": "", "data": {}}\n',
        b'{"version": 2, "time": "2999-01-01", "lesson": "errors", "item": "", "event": "reset", '
        b'"data": {}}\n',
    ],
)
def test_a_damaged_line_loses_nothing_else(kernel, file, damage):
    kernel().check("mse", mse)
    before = file.read_bytes() + damage
    file.write_bytes(before)
    kernel().ask("signs").receive({"pick": 1})
    assert "2 of 2" in kernel().progress().markdown
    assert file.read_bytes().startswith(before)


def test_two_processes_at_once_lose_nothing_and_need_numpy_alone(file):
    script = """
import pathlib, sys
for name in "IPython anywidget ipywidgets matplotlib pandas scipy sklearn".split():
    sys.modules[name] = None
from metricslib.course import LESSONS
from metricslib.practice.progress import Progress
from metricslib.practice.sheet import load_sheet
progress = Progress(pathlib.Path(sys.argv[1]))
[load_sheet(id, progress) for id, lesson in LESSONS.items() if lesson.files("practice")]
print(flush=True), input()
for i in range(100):
    progress.record(sys.argv[2], str(i), "wrong", code="x" * 100 * i)
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    both = [subprocess.Popen([sys.executable, "-c", script, file, name], **pipes) for name in "ab"]
    assert all(process.stdout.readline() for process in both)
    for process in both:
        os.write(process.stdin.fileno(), b"\n")
    for process in both:
        process.communicate()
    assert [len(Progress(file).entries(name)) for name in "ab"] == [100, 100]


def test_on_windows_a_line_is_written_under_a_lock_that_hinders_no_reader(file, monkeypatch):
    calls = []

    def locking(descriptor, mode, length):
        calls.append((mode, os.lseek(descriptor, 0, os.SEEK_CUR), file.read_text().count("\n")))

    msvcrt = SimpleNamespace(locking=locking, LK_LOCK="lock", LK_UNLCK="unlock")
    with monkeypatch.context() as windows:
        windows.setitem(sys.modules, "msvcrt", msvcrt)
        windows.setattr(sys, "platform", "win32")
        Progress(file).start_again("errors")
    assert calls == [("lock", 2**30, 0), ("unlock", 2**30, 1)]


@pytest.mark.parametrize("seam", ["", "\n", " ", "\ufeff", "\x1a", '{"version": 1, "time": "20'])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_two_files_joined_end_to_end_lose_nothing(file, seam, encoding):
    lines = VERSION_1.read_text().splitlines()
    file.write_text("\n".join(lines[3:]) + seam + "\n".join(lines[:3]), encoding)
    assert Progress(file).text() == VERSION_1.read_text()


def test_where_nothing_can_be_written_practice_works_says_so_and_catches_up(tmp_path):
    progress = Progress(tmp_path / "absent" / FILE_NAME)
    practice = Practice([EXERCISE, QUESTION], "errors", progress)
    assert "cannot be kept" in practice.ask("signs").content["note"]
    assert "cannot be kept" in practice.check("mse", mse).content["note"]
    assert "1 of 2" in practice.progress().markdown
    assert "cannot be kept" in practice.progress().markdown
    (tmp_path / "absent").mkdir()
    practice.ask("signs").receive({"pick": 1})
    assert "cannot be kept" not in practice.progress().markdown
    assert len(Progress(progress.path).entries()) == 2


def test_a_clock_that_was_put_back_hides_nothing(kernel, file):
    Progress(file).record("errors", "", "reset", time=datetime(2999, 1, 1, tzinfo=UTC))
    kernel().check("mse", mse)
    assert "1 of 2" in kernel().progress().markdown


def test_starting_again_leaves_the_other_lessons(kernel, file):
    kernel().check("mse", mse)
    Progress(file).start_again("another")
    assert "1 of 2" in kernel().progress().markdown


@pytest.mark.japanese
def test_a_translation_shares_the_file_and_tests_use_none(tmp_path, file, monkeypatch):
    assert learner_progress(tmp_path).path is None
    monkeypatch.delenv(SWITCH)
    assert learner_progress(tmp_path / "ja").path == tmp_path / "ja" / FILE_NAME
    (tmp_path / course.NOTEBOOKS[0]).touch()
    assert learner_progress(tmp_path / "ja").path == learner_progress(tmp_path).path == file


def test_a_file_of_version_1_opens():
    sheet = load_sheet("roc_auc", Progress(VERSION_1))
    standings = list(sheet.standings().values())
    assert [standings.count(kind) for kind in (Standing.FIRST_TRY, Standing.LATER)] == [1, 1]
    assert (sheet.picked("the worst AUC"), sheet.picked("reading an AUC")) == ([2], [])
    assert sheet.code("pair_auc") == "def pair_auc(y, s):\n    wins = 0"


def test_files_merge_in_any_order_and_any_number_of_times(file):
    text = VERSION_1.read_text()
    progress = Progress(file)
    backwards = "\ufeff" + "\r\n".join(reversed(text.splitlines()[2:]))
    assert [progress.merge(other) for other in (backwards, text, text)] == [4, 2, 0]
    assert Progress(file).text() == text
    with pytest.raises(ValueError, match="not a progress file"):
        progress.merge("truth,score\n1,0.5")
