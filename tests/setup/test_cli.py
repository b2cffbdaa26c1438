import subprocess
import sys
from importlib import metadata
from types import SimpleNamespace

import pytest

from metricslib import cli


@pytest.fixture
def raising(monkeypatch):
    """Make every command raise the error given."""

    def install(error):
        def run(_):
            raise error

        module = SimpleNamespace(add_arguments=lambda _: None, run=run)
        monkeypatch.setattr(cli, "import_module", lambda _: module)

    return install


def test_help_lists_the_commands_and_imports_none_of_them():
    script = "from metricslib.cli import main; main(['--help'])"
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-c", script], capture_output=True, text=True
    )
    assert done.returncode == 0
    assert all(command in done.stdout for command in ("lab", "report", "export"))
    assert "numpy" in done.stderr
    assert not any(heavy in done.stderr for heavy in ("jupyter", "pandas", "matplotlib"))


@pytest.mark.parametrize("command", cli.COMMANDS)
def test_each_command_has_help(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        cli.main([command, "--help"])
    assert capsys.readouterr().out.startswith(f"usage: metricslib {command}")


@pytest.mark.parametrize(
    ("words", "message"),
    [(["lap"], "invalid choice: 'lap'"), (["report", "--jsno"], "unrecognized arguments: --jsno")],
)
def test_a_mistyped_word_is_refused(words, message, raising, capsys):
    raising(AssertionError("must not run"))
    with pytest.raises(SystemExit, match="2"):
        cli.main(words)
    assert message in capsys.readouterr().err


@pytest.mark.parametrize(
    ("error", "message"),
    [
        (ValueError("No column 'y'.\n  There is 'x'."), "No column 'y'. There is 'x'."),
        (FileNotFoundError(2, "No such file", "a.csv"), "a.csv: No such file"),
        (OSError(28, "No space left on device"), "No space left on device"),
        (OSError("Not a workbook"), "Not a workbook"),
    ],
)
def test_a_users_mistake_is_one_line(error, message, raising, capsys):
    raising(error)
    assert cli.main(["report"]) == 1
    assert capsys.readouterr() == ("", f"metricslib report: {message}\n")


@pytest.mark.parametrize("error", [TypeError(), ModuleNotFoundError(name="pandas")])
def test_our_own_faults_keep_their_traceback(error, raising):
    raising(error)
    with pytest.raises(type(error)):
        cli.main(["report"])


def test_ctrl_c_is_quiet(raising, capsys):
    raising(KeyboardInterrupt())
    assert cli.main(["report"]) == 130
    assert capsys.readouterr() == ("", "")


def test_a_closed_pipe_is_quiet(tmp_path):
    script = "from metricslib.cli import main; raise SystemExit(main())"
    command = [sys.executable, "-c", script, "lab", "--copy-only", tmp_path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == 141


@pytest.mark.parametrize(
    ("installer", "command"),
    [("uv", "uv pip install --python /env/python"), ("pip", "/env/python -m pip install")],
)
def test_a_missing_extra_gives_its_install_command(
    installer, command, raising, monkeypatch, capsys
):
    requires = ["numpy>=2", "slides>=3; extra == 'export'", "maths; extra == 'export'"]
    installed = SimpleNamespace(requires=requires, read_text=lambda _: installer, version="1")
    monkeypatch.setattr(metadata, "distribution", lambda _: installed)
    monkeypatch.setattr(sys, "executable", "/env/python")
    raising(ModuleNotFoundError(name="slides"))
    assert cli.main(["export"]) == 1
    assert capsys.readouterr().err == (
        f'metricslib export: slides is not installed. Add it with: {command} "slides>=3" "maths"\n'
    )
