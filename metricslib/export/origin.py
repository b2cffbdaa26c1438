"""Which folder a site was made from, so that other lessons never replace it unasked."""

import os
import re
import sys
from pathlib import Path
from urllib.parse import unquote

from metricslib import course
from metricslib.export.sources import checksum

_STAMP = re.compile(r"<!-- Source, version 1: \w+ -->\n")
_PAGE = re.compile(r'href="pages/([^"]+)\.html"')


def stamp(source: Path) -> str:
    """A line for the index. It holds a digest, since a path would publish its owner's name."""
    # The course's own lessons stay the same source when a new release is installed elsewhere.
    name = "course" if _is_course(source) else os.path.normcase(source.resolve())
    return f"<!-- Source, version 1: {checksum(os.fsencode(name), 16)} -->\n"


def confirm(source: Path, site: Path) -> None:
    """Return if the lessons in `source` may replace `site`, which may mean asking."""
    index = site / "index.html"
    if not index.is_file():
        return
    can_ask = bool(sys.stdin and sys.stdin.isatty())
    html = index.read_text(encoding="utf-8")
    listed = (source / f"{unquote(name)}.ipynb" for name in _PAGE.findall(html))
    if stamped := _STAMP.search(html):
        if stamped[0] == stamp(source):
            return
        doubt = f"{site} was made from another folder than {source}."  # English
    # The first release left no stamp, and looked for edited lessons when no folder was named.
    elif not all(map(Path.is_file, listed)) or (can_ask and _is_course(source)):
        doubt = f"{site} may have been made from another folder than {source}."  # English
    else:
        return
    if not (can_ask and _agrees(f"{doubt} Replace it? [y/N] ")):  # English
        raise ValueError(
            f"{doubt} Nothing was written. Name that folder with --from, or add --replace."
        )


def _is_course(source: Path) -> bool:
    return source.resolve() == course.ORIGINALS.resolve()


def _agrees(question: str) -> bool:
    try:
        return input(question).strip().lower() in ("y", "yes")
    except EOFError:
        return False
