"""The files that were handed in, whether loose, in folders or in zips."""

import io
import os
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from metricslib.locale import language, tr

MOST_MB = 50
# A platform's zip may hold a student's zip, and that is as deep as real ones go.
_DEPTH = 3
_SAYS_UTF8 = 0x800
_WINDOWS_CODES = {"ja": "cp932"}
_CLUTTER = {"__MACOSX", "Thumbs.db", "desktop.ini"}


@dataclass(frozen=True)
class File:
    """If it could not be read, `fault` says why."""

    name: str
    content: bytes = b""
    fault: str = ""


def handed_in(place: Path) -> Iterator[File]:
    os.stat(place)
    if not place.is_dir():
        yield from _unpacked(Path(*place.parts[-2:]).as_posix(), partial(open, place, "rb"))
        return
    for path in sorted(place.rglob("*")):
        name = path.relative_to(place).as_posix()
        if path.is_file() and not _is_clutter(name):
            yield from _unpacked(Path(place.name, name).as_posix(), partial(open, path, "rb"))


def _is_clutter(name: str) -> bool:
    """What a system leaves beside a student's work, such as Jupyter's older copy of it."""
    parts = PurePosixPath(name.replace("\\", "/")).parts
    return any(p in _CLUTTER or p.startswith((".ipynb_checkpoints", "._", ".DS_")) for p in parts)


def _unpacked(name: str, open_it: Callable[[], IO], depth: int = _DEPTH) -> Iterator[File]:
    try:
        with open_it() as stream:
            if depth and name.casefold().endswith(".zip"):
                # Only the outermost zip, which is on disk, may be of any size.
                source = stream if depth == _DEPTH else io.BytesIO(_within_limit(stream))
                yield from _members(name, source, depth)
            else:
                yield File(name, _within_limit(stream))
    except OverflowError:
        yield File(name, fault=tr("It is larger than the limit of {most} MB.", most=MOST_MB))
    # Each of zip's codecs has errors of its own, and no one file may stop the rest.
    except Exception:
        yield File(name, fault=tr("It cannot be opened. It may be damaged, or have a password."))


def _members(name: str, source: IO[bytes], depth: int) -> Iterator[File]:
    with zipfile.ZipFile(source) as archive:
        for member in sorted(archive.infolist(), key=lambda member: member.filename):
            if not member.is_dir() and not _is_clutter(member.filename):
                inner = f"{name}/{_name(member)}"
                yield from _unpacked(inner, partial(archive.open, member), depth - 1)


def _name(member: zipfile.ZipInfo) -> str:
    """A zip need not say how its names are encoded. macOS uses UTF-8, and Windows a local code."""
    if member.flag_bits & _SAYS_UTF8:
        return member.filename
    raw = member.orig_filename.encode("cp437")
    try:
        return raw.decode()
    except UnicodeDecodeError:
        return raw.decode(_WINDOWS_CODES.get(language(), "cp437"), "replace")


def _within_limit(stream: IO[bytes]) -> bytes:
    content = stream.read(MOST_MB * 1_000_000 + 1)
    if len(content) > MOST_MB * 1_000_000:
        raise OverflowError
    return content
