"""Writes the files. Each ends with a seal, by which a later export knows that it may replace it."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from metricslib.files import Seal, replace_file

SEAL = Seal(after="<!-- Written by metricslib export: {} -->\n")


def refuse_others_files(paths: Iterable[Path]) -> None:
    for path in paths:
        for folder in path.parents:
            if os.path.lexists(folder) and not folder.is_dir():
                raise ValueError(f"{folder} is not a folder. Export to another place.")
        if os.path.lexists(path) and not SEAL.is_on(path):
            raise ValueError(
                f"{path} was not written by an export, or has been edited since. "
                "Move it away, or export to another folder. Nothing was written."
            )


def write_all(files: Mapping[Path, str | bytes]) -> None:
    """Text is HTML, and is sealed. Bytes are for files whose names are made from their content."""
    refuse_others_files(
        path
        for path, content in files.items()
        if not (path.is_file() and path.read_bytes() == content)
    )
    for path, content in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_file(path, SEAL.on(content).encode() if isinstance(content, str) else content)
