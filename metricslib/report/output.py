"""Writing a page without ever destroying someone's file, or their edits to a report."""

import os
from pathlib import Path

from metricslib.files import Seal
from metricslib.locale import refusal

SEAL = Seal(
    "<!doctype html>\n<!-- A metricslib report, {}. Unless edited, another may replace it. -->\n"
)


def check_target(path: str | os.PathLike[str]) -> None:
    target = Path(path)
    if not target.parent.is_dir():
        raise refusal("There is no folder {parent} to write the report in.", parent=target.parent)
    if os.path.lexists(target) and not SEAL.is_on(target):
        raise refusal(
            "{target} exists and is not an earlier report, or it may have been edited. Choose "
            "another name, or delete it.",
            target=target,
        )
    if target.suffix.lower() not in (".html", ".htm"):
        raise refusal(
            "The report is a web page, so {target} must end in .html. For a PDF, print the "
            "page from a browser; for JSON, ask for that.",
            target=target,
        )
