"""What the templates need to make pages runnable: scripts, styles, and the runtime's files."""

import json
import re
from dataclasses import asdict
from pathlib import Path
from typing import Any

from metricslib import course
from metricslib.export.assets import read
from metricslib.export.cells import Cell
from metricslib.export.runnable.cells import code_of
from metricslib.export.runnable.runtime import Part, folder_part
from metricslib.locale import ENGLISH, catalogues, language
from metricslib.practice.progress import FILE_NAME
from metricslib.review import look

MOST_SECONDS = 10
MOST_BYTES_LOADED = 4_000_000

_SCRIPTS = ("editor", "store", "python", "session", "items", "drawn", "page")
_OWN = Path(__file__).parent / "static"


class Runnable:
    """For the edition whose notebooks are in `source`."""

    css = look.STYLE + read(_OWN / "page.css")
    script = "\n".join(read(_OWN / f"{name}.js") for name in _SCRIPTS)

    def __init__(self, source: Path, runtime: list[Part]) -> None:
        self.parts = [*runtime, folder_part(source)]
        self._own_practice = b"".join(course.outline(source).values()).decode(errors="ignore")

    @property
    def settings(self) -> dict[str, Any]:
        return {
            "parts": [{"name": p.name, "file": p.file, "size": len(p.packed)} for p in self.parts],
            "megabytes": round(sum(len(part.packed) for part in self.parts) / 1e6),
            "source": read(_OWN / "worker.js"),
            "language": language(),
            "mostSeconds": MOST_SECONDS,
            "mostBytes": MOST_BYTES_LOADED,
            "fileName": FILE_NAME,
        }

    def following(self, review: str, pages: list[str]) -> str:
        """An earlier export's page of the review, for the lessons that the site has now."""
        review = re.sub(r'"pages": \[[^]]*]', lambda _: f'"pages": {json.dumps(pages)}', review)
        folder = json.dumps(self.settings["parts"][-1], sort_keys=True)
        return re.sub(r'{"file": "python/folder\.tar.*?}', folder, review)

    @staticmethod
    def code(cells: list[Cell]) -> list[dict[str, str]]:
        return [asdict(code_of(cell)) for cell in cells]

    def words(self, cells: list[Cell]) -> str:
        """What Python may come to say on a page, for which its font must have the letters."""
        if language() == ENGLISH:
            return ""
        code, has_review = "".join(c.code for c in cells), any(c.mark == "review" for c in cells)
        areas = ["export", "practice", *(["course", "problems", "review"] if has_review else [])]
        areas += [f"lessons/{id}" for id in course.LESSONS if has_review or id in code]
        files = (catalogues.FOLDER / language() / f"{area}.po" for area in areas)
        return self._own_practice + "".join(read(file) for file in files if file.exists())
