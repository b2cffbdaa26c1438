"""The lists that say the same thing in several files agree."""

import re
import tomllib
from pathlib import Path

import yaml

from metricslib import course

ROOT = Path(__file__).parents[2]
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
# conda-forge lacks these, or has older ones than the course needs, so installing it brings them.
LEFT_TO_PIP = {"chardet", "jupyterlab-language-pack-ja-JP", "matplotlib-fontja", "python-calamine"}
# conda-forge builds for every machine, and need not allow Colab's old ipywidgets.
DIFFERENT = {"argon2-cffi-bindings", "ipywidgets", "metrics-course", "nbconvert"}


def without(requirements, names):
    return {line for line in requirements if re.match(r"[\w-]+", line)[0] not in names}


def environment(path):
    *conda, pip = yaml.safe_load((ROOT / path).read_text(encoding="utf-8"))["dependencies"]
    return {line.replace("matplotlib-base", "matplotlib") for line in conda}, pip["pip"]


def test_the_conda_environment_has_what_pyproject_lists():
    conda, (project, *from_pip) = environment("environment.yml")
    wanted = PYPROJECT["project"]["dependencies"] + PYPROJECT["dependency-groups"]["dev"]
    wanted += ["pip", f"python{PYPROJECT['project']['requires-python']}"]
    assert without([*conda, *from_pip], DIFFERENT) == without(wanted, LEFT_TO_PIP | DIFFERENT)
    assert project == "-e .[export]"


def test_binder_builds_the_same_environment():
    conda, _ = environment("environment.yml")
    binder, from_pip = environment("binder/environment.yml")
    (python,) = binder - conda
    assert re.fullmatch(r"python=3\.\d+", python)
    assert binder - {python} == without(conda, {"python"})
    assert from_pip == ["-e ..[export]"]


def test_every_lesson_exists():
    assert [name for name in course.NOTEBOOKS if not (course.ORIGINALS / name).is_file()] == []
