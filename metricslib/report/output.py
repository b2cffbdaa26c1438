"""Writing a page without ever destroying someone's file."""

import os
import uuid
from pathlib import Path

SIGNATURE = "<!doctype html>\n<!-- A metricslib report. Another may replace this file. -->\n"


def check_target(path: str | os.PathLike[str]) -> None:
    target = Path(path)
    if not target.parent.is_dir():
        raise ValueError(f"There is no folder {target.parent} to write the report in.")
    if os.path.lexists(target) and not _is_report(target):
        raise ValueError(f"{target} exists and is not an earlier report. Choose another name.")


def _is_report(target: Path) -> bool:
    if not target.is_file():
        return False
    with target.open("rb") as file:
        return file.read(len(SIGNATURE)) == SIGNATURE.encode()


def write_page(path: str | os.PathLike[str], page: str) -> None:
    check_target(path)
    target = Path(path).resolve()
    # An earlier report stays whole until the new one is.
    draft = target.with_name(f".{uuid.uuid4().hex}.html")
    try:
        draft.write_bytes(page.encode())
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        draft.unlink(missing_ok=True)
