"""Packages the notebook of each lesson's folder, and so never a learner's own notebooks."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class LessonNotebooks(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        codes = [po.parent.name for po in Path(self.root).glob("metricslib/locale/*/locale.po")]
        # The package cannot be imported here, where NumPy is not installed.
        for about in Path(self.root).glob("metricslib/lessons/*/__init__.py"):
            number = runpy.run_path(str(about)).get("NUMBER")
            name = ("" if number is None else f"{number:02}_") + f"{about.parent.name}.ipynb"
            for notebook in (f"notebooks/{name}", *(f"notebooks/{code}/{name}" for code in codes)):
                if Path(self.root, notebook).exists():
                    build_data["force_include"][notebook] = notebook
