import io
import json
import sys
from pathlib import Path

import pytest

from metricslib import cli, course, lab


@pytest.fixture(autouse=True)
def originals(tmp_path, monkeypatch):
    """A checkout that a learner has worked in, with an empty home and working folder beside it."""
    folder = tmp_path / "notebooks"
    (folder / ".ipynb_checkpoints").mkdir(parents=True)
    for name in (*course.NOTEBOOKS, "Untitled.ipynb", "05_roc_auc_mine.ipynb", "grades.csv"):
        (folder / name).write_text(name)
    monkeypatch.setattr(course, "ORIGINALS", folder)
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path / "home"))
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")
    return folder


@pytest.fixture(autouse=True)
def launched(monkeypatch):
    """The arguments with which JupyterLab was started."""
    arguments = []
    monkeypatch.setattr(lab.LabApp, "launch_instance", arguments.extend)
    return arguments


def names(folder):
    return tuple(sorted(path.name for path in Path(folder).iterdir()))


def test_a_copy_opens_on_the_first_lesson_and_no_other_setting_changes(tmp_path, launched, capsys):
    assert cli.main(["lab"]) == 0
    folder = tmp_path / "home" / "metrics-lessons"
    assert launched == [
        f"--ServerApp.root_dir={folder}",
        "--LabApp.default_url=/lab/tree/00_start_here.ipynb",
        "--ServerApp.kernel_spec_manager_class=metricslib.lab.CourseKernels",
    ]
    assert names(folder) == course.NOTEBOOKS
    assert names(".") == ()
    assert f"Your copy of the lessons is in {folder}" in capsys.readouterr().out


@pytest.mark.japanese
def test_a_japanese_copy_lies_beside_the_english_and_is_never_overwritten(originals, launched):
    first = course.NOTEBOOKS[0]
    (originals / "ja").mkdir()
    (originals / "ja" / first).write_text("original")
    assert cli.main(["lab", "mine", "--lang", "ja"]) == 0
    assert f"--LabApp.default_url=/lab/tree/ja/{first}" in launched
    assert set(names("mine")) == {*course.NOTEBOOKS, "ja"}
    assert Path("mine/ja", first).read_text() == "original"
    Path("mine/ja", first).write_text("answers")
    assert cli.main(["lab", "mine", "--lang", "ja"]) == 0
    assert Path("mine/ja", first).read_text() == "answers"


@pytest.mark.japanese
def test_a_lesson_dropped_from_a_named_folder_stays_out_until_it_is_asked_for(
    originals, launched, capsys
):
    (originals / "ja").mkdir()
    for name in course.NOTEBOOKS:
        (originals / "ja" / name).write_text(name)
    cli.main(["lab", "mine", "--copy-only"])
    for name in course.NOTEBOOKS[:2]:
        Path("mine", name).unlink()
    cli.main(["lab", "mine"])
    assert f"--LabApp.default_url=/lab/tree/{course.NOTEBOOKS[2]}" in launched
    assert "leaves out 2 of the course's notebooks" in capsys.readouterr().out
    cli.main(["lab", "mine", "--lang", "ja", "--copy-only"])
    assert names("mine/ja") == course.NOTEBOOKS[2:]
    cli.main(["lab", "mine", "--lang", "ja", "--copy-only", "--add-missing"])
    assert names("mine/ja") == course.NOTEBOOKS


def test_the_learners_own_copy_gains_new_lessons(tmp_path):
    cli.main(["lab"])
    (tmp_path / "home/metrics-lessons" / course.NOTEBOOKS[-1]).unlink()
    cli.main(["lab"])
    assert names(tmp_path / "home/metrics-lessons") == course.NOTEBOOKS


def test_an_author_can_name_the_originals(originals, capsys):
    before = names(originals)
    assert cli.main(["lab", "../notebooks"]) == 0
    assert names(originals) == before
    assert "not a copy" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("words", "options"),
    [
        ("mine --port 8899", ["--port=8899"]),
        ("--port 8899 mine", ["--port=8899"]),
        ("--port=8899 mine -y", ["--port=8899", "-y"]),
        ("--no-browser mine --ip localhost", ["--no-browser", "--ip=localhost"]),
        ("--ServerApp.base_url /class mine", ["--ServerApp.base_url=/class"]),
        ("--notebook-dir mine --debug", ["--debug"]),
        ("--ServerApp.root_dir=mine", []),
    ],
)
def test_the_folder_is_told_from_jupyterlabs_options(words, options, launched):
    assert cli.main(["lab", *words.split()]) == 0
    assert launched[0] == f"--ServerApp.root_dir={Path.cwd() / 'mine'}"
    assert launched[3:] == options
    assert names(".") == ("mine",)


def test_an_options_value_is_no_folder(tmp_path, launched):
    cli.main(["lab", "--port", "8899"])
    assert launched[0] == f"--ServerApp.root_dir={tmp_path / 'home' / 'metrics-lessons'}"
    assert names(".") == ()


def test_the_users_start_page_replaces_ours(launched):
    cli.main(["lab", "--LabApp.default_url", "/doc"])
    assert [word for word in launched if "default_url" in word] == ["--LabApp.default_url=/doc"]


def test_a_question_for_jupyterlab_copies_nothing(launched):
    cli.main(["lab", "mine", "--version"])
    assert "--version" in launched
    assert names(".") == ()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["my", "lessons"], "Name one folder for the lessons, not my and lessons"),
        (["--nobrowser", "mine"], "no option --nobrowser"),
        (["mine", "--port"], "--port needs a value"),
        (["--port", "--no-browser"], "--port needs a value"),
        (["../notebooks/grades.csv"], "grades.csv is not a folder"),
        ([""], "folder's name is empty"),
    ],
)
def test_a_mistake_is_named_before_anything_happens(words, message, launched, capsys):
    assert cli.main(["lab", *words]) == 1
    assert message in capsys.readouterr().err
    assert launched == []
    assert names(".") == ()


def test_only_the_lessons_are_copied(launched):
    cli.main(["lab", "--copy-only", "new/評価 指標"])
    assert names("new/評価 指標") == course.NOTEBOOKS
    assert all(Path("new/評価 指標", name).read_text() == name for name in course.NOTEBOOKS)
    assert launched == []


def test_nothing_is_overwritten_or_written_through_a_link():
    edited, emptied, linked, *others = map(Path, course.NOTEBOOKS)
    edited.write_text("my answers")
    emptied.touch()
    linked.symlink_to("elsewhere")
    assert course.copy_lessons(Path()) == [path.name for path in others]
    assert (edited.read_text(), emptied.read_text()) == ("my answers", "")
    assert linked.is_symlink()
    assert not Path("elsewhere").exists()


def test_a_full_disk_leaves_no_half_lesson(monkeypatch):
    class Full(io.FileIO):
        def write(self, content):
            raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", lambda path, mode, **_: Full(path, mode))
        with pytest.raises(OSError, match="No space"):
            course.copy_lessons(Path())
    assert names(".") == ()


def test_python3_is_this_python_and_other_kernels_stay(tmp_path):
    for name in ("python3", "julia"):
        (tmp_path / name).mkdir()
        spec = {"argv": [f"/other/{name}"], "display_name": name, "language": name}
        (tmp_path / name / "kernel.json").write_text(json.dumps(spec))
    specs = lab.CourseKernels(kernel_dirs=[str(tmp_path)]).get_all_specs()
    programs = {name: found["spec"]["argv"][0] for name, found in specs.items()}
    assert programs == {"python3": sys.executable, "julia": "/other/julia"}
