"""The `metricslib` command. Each sub-command is a module with `add_arguments` and `run`."""

import argparse
import io
import os
import re
import sys
from collections.abc import Sequence
from importlib import import_module, metadata

DISTRIBUTION = "metrics-course"
COMMANDS = {
    "lab": ("metricslib.lab", "open the course in JupyterLab"),
    "report": ("metricslib.report.command", "evaluate and compare a file's predictions or scores"),
    "export": ("metricslib.export.command", "write slides, reading pages and a worksheet"),
    "homework": ("metricslib.homework.command", "set each student their own paper, and mark them"),
}
# A shell reports a process ended by a signal as 128 plus the signal's number.
INTERRUPTED, PIPE_CLOSED = 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    command = _choose(words[:1])
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A terminal may lack a name's letters.
    try:
        _run(command, _with_negative_values(words[1:]))
        sys.stdout.flush()
        return 0
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # Python flushes standard output again on exit, and would complain then.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    except (ValueError, OSError) as error:
        fault = _cause(error)
    except ModuleNotFoundError as error:
        if not (install := _install_command(extra=command)):
            raise
        fault = f"{error.name} is not installed. Add it with: {install}"
    print(f"metricslib {command}: {fault}", file=sys.stderr)
    return 1


def _choose(words: list[str]) -> str:
    parser = argparse.ArgumentParser(
        prog="metricslib",
        description="A course on machine-learning evaluation metrics.",
        epilog="`metricslib COMMAND --help` describes a command.",
    )
    parser.add_argument("--version", action="version", version=metadata.version(DISTRIBUTION))
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, (_, summary) in COMMANDS.items():
        commands.add_parser(name, help=summary)
    return parser.parse_args(words or ["--help"]).command


def _with_negative_values(words: list[str]) -> list[str]:
    """Before Python 3.14, argparse takes the scale -1,0,1 for an unknown option.

    >>> _with_negative_values(["--labels", "-1,0,1", "-o", "report.html"])
    ['--labels=-1,0,1', '-o', 'report.html']
    """
    joined: list[str] = []
    for word in words:
        if joined and re.fullmatch(r"--[\w-]+", joined[-1]) and re.match(r"-\.?\d", word):
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined


def _run(command: str, words: list[str]) -> None:
    module_name, summary = COMMANDS[command]
    module = import_module(module_name)
    description = f"{summary[0].upper()}{summary[1:]}."
    parser = argparse.ArgumentParser(prog=f"metricslib {command}", description=description)
    module.add_arguments(parser)
    # A command that hands words on to another program says so with a default for `unparsed`.
    if parser.get_default("unparsed") is None:
        args = parser.parse_args(words)
    else:
        args, unparsed = parser.parse_known_args(words)
        args.unparsed = unparsed
    module.run(args)


def _cause(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return " ".join(line.strip() for line in str(error).splitlines() if line.strip())


def _install_command(extra: str) -> str | None:
    """Names the extra's own packages, because the course itself is on no package index."""
    course = metadata.distribution(DISTRIBUTION)
    requirements = (line.partition(";") for line in course.requires or [])
    packages = [f'"{name.strip()}"' for name, _, marker in requirements if extra in marker]
    if not packages:
        return None
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    # An environment made by uv has no pip.
    by_uv = (course.read_text("INSTALLER") or "").strip() == "uv"
    installer = f"uv pip install --python {python}" if by_uv else f"{python} -m pip install"
    return " ".join([installer, *packages])
