"""`metricslib lab`: JupyterLab on the first lesson, with the course's own Python as its kernel."""

import argparse
import json
import os
import shutil
import tempfile
from pathlib import Path
from urllib.parse import quote

from ipykernel.kernelspec import RESOURCES, get_kernel_dict
from jupyter_client.kernelspec import NATIVE_KERNEL_NAME, KernelSpec, KernelSpecManager
from jupyter_server import serverapp
from jupyterlab.commands import get_app_dir
from jupyterlab.labapp import LabApp

from metricslib import course
from metricslib.locale import ENGLISH, catalogues, language, languages, speaking, tr, trc

HOME_FOLDER = Path("~/metrics-lessons")
# JupyterLab answers these without starting a server.
QUERIES = {"--help-all", "--version", "-V", "--generate-config"}


class CourseKernels(KernelSpecManager):
    """The kernel that lessons ask for, python3, is this Python, whatever else has that name."""

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        if kernel_name.lower() == NATIVE_KERNEL_NAME:
            return KernelSpec(resource_dir=RESOURCES, **get_kernel_dict())
        return super().get_kernel_spec(kernel_name)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = (
        "%(prog)s [DIR] [--lang CODE] [--add-missing] [--copy-only] [JupyterLab's options]"
    )
    parser.epilog = (
        "The lessons are first copied to DIR, never over an existing file. "
        f"Without DIR, the copy is in {HOME_FOLDER}. "
        "Any other DIR that already holds lessons is a course of its own, and opens as it is. "
        "--help-all lists JupyterLab's options, such as --port 8899 and --no-browser."
    )
    parser.allow_abbrev = False
    add = parser.add_argument
    add("--lang", choices=languages(), default=ENGLISH, help="the language of lessons and menus")
    add("--add-missing", action="store_true", help="copy the lessons that DIR lacks")
    add("--copy-only", action="store_true", help="copy the lessons, then stop")
    # JupyterLab's own ways to say DIR.
    add("--notebook-dir", "--ServerApp.root_dir", action="append", help=argparse.SUPPRESS)
    parser.set_defaults(unparsed=[], notebook_dir=[])


def run(args: argparse.Namespace) -> None:
    if QUERIES.intersection(args.unparsed):
        LabApp.launch_instance(args.unparsed)
        return
    folders, options = _split(args.unparsed)
    folder = _choose_folder(folders + args.notebook_dir)
    with speaking(args.lang):
        print(_copy(folder, args.add_missing or folder == _choose_folder([])), flush=True)
    if args.copy_only:
        return
    with tempfile.TemporaryDirectory() as scratch:
        given = {option.partition("=")[0] for option in options}
        defaults = [
            f"{name}={value}"
            for name, value in _defaults(folder, args.lang, Path(scratch)).items()
            if name not in given
        ]
        LabApp.launch_instance([f"--ServerApp.root_dir={folder}", *defaults, *options])


def _copy(folder: Path, add_missing: bool) -> str:
    """A translation comes with the English, beside which the progress of both is kept."""
    for edition in dict.fromkeys([ENGLISH, language()]):
        shown = course.edition_folder(folder, edition)
        wanted = add_missing or not course.notebooks_in(shown)
        copied = course.copy_lessons(folder, edition) if wanted else []
    if course.ORIGINALS.is_dir() and folder.samefile(course.ORIGINALS):
        return tr("These are the course's own lessons, not a copy: {folder}", folder=shown)
    if copied:
        return tr("Your copy of the lessons is in {folder} ({n} new)", folder=shown, n=len(copied))
    said = [tr("Your copy of the lessons is in {folder}", folder=shown)]
    if n := sum(not (folder / name).exists() for name in course.NOTEBOOKS):
        said += [tr("It leaves out {n} of the course's notebooks. --add-missing copies them.", n=n)]
    return "\n".join(said)


def _defaults(folder: Path, code: str, scratch: Path) -> dict[str, object]:
    shown = course.edition_folder(folder, code)
    first = [*course.notebooks_in(shown), shown][0].relative_to(folder)
    defaults: dict[str, object] = {
        "--LabApp.default_url": f"/lab/tree/{quote(first.as_posix())}",
        "--ServerApp.kernel_spec_manager_class": "metricslib.lab.CourseKernels",
    }
    if code != ENGLISH:
        defaults["--LabApp.app_settings_dir"] = _settings_with_menus_in(code, scratch / "settings")
    if (sheet := catalogues.FOLDER / code / "lab.css").exists():
        from metricslib.plots.style import JAPANESE_FILE  # Not above: it brings matplotlib.

        shutil.copy(JAPANESE_FILE, scratch)
        shutil.copy(sheet, scratch / "custom.css")
        defaults["--LabApp.custom_css"] = True
        defaults["--ServerApp.tornado_settings"] = {"static_custom_path": [str(scratch)]}
    return defaults


def _settings_with_menus_in(code: str, folder: Path) -> Path:
    """A copy of JupyterLab's default settings, so that the language lasts for this run alone."""
    if (installed := Path(get_app_dir(), "settings")).is_dir():
        shutil.copytree(installed, folder, dirs_exist_ok=True)
    with speaking(code):
        menus = {"locale": trc("JupyterLab's code for this language", "en")}
    (folder / "overrides.d").mkdir(parents=True, exist_ok=True)
    overrides = json.dumps({"@jupyterlab/translation-extension:plugin": menus})
    (folder / "overrides.d/metricslib.json").write_text(overrides, encoding="utf-8")
    return folder


def _split(words: list[str]) -> tuple[list[str], list[str]]:
    """Tell folders from JupyterLab's options, whose values may stand in a word of their own."""
    folders, options = [], []
    remaining = iter(words)
    for word in remaining:
        name, equals, _ = word.lstrip("-").partition("=")
        if not word.startswith("-"):
            folders.append(word)
        elif name in LabApp.flags:
            options.append(word)
        elif "." not in name and name not in LabApp.aliases | serverapp.aliases:
            raise ValueError(f"JupyterLab has no option {word}. --help-all lists those it has.")
        elif equals:
            options.append(word)
        elif (value := next(remaining, "--")).startswith("--"):
            raise ValueError(f"{word} needs a value.")
        else:
            options.append(f"{word}={value}")
    return folders, options


def _choose_folder(named: list[str]) -> Path:
    if len(named) > 1:
        raise ValueError(f"Name one folder for the lessons, not {' and '.join(named)}.")
    if named == [""]:
        raise ValueError("The folder's name is empty.")
    return Path(os.path.expanduser(named[0] if named else HOME_FOLDER)).absolute()
