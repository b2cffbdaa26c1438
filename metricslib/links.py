"""A lesson's links, as they must read in a course from which others were dropped or moved."""

import re
from pathlib import Path
from urllib.parse import quote, unquote

from metricslib.course import Lesson, id_of
from metricslib.locale import ENGLISH, speaking, tr

_LINK = re.compile(r"(?<!!)\[([^\[\]]*)\]\((?:\./)?([^()/#:]+)\.ipynb(#[^()]*)?\)")


def relinked(markdown: str, notebook: Path, lessons: list[Lesson]) -> str:
    """A cell of `notebook` whose Next leads to the next of `lessons`, and no link to nothing."""
    by_id = {lesson.id: lesson for lesson in lessons}
    stems = [lesson.stem for lesson in lessons]

    def link(found: re.Match[str]) -> str:
        words, stem, section = found[1], unquote(found[2]), found[3] or ""
        if stem in stems or notebook.with_name(f"{stem}.ipynb").exists():
            return found[0]
        moved = by_id.get(id_of(stem))
        return f"[{words}]({quote(moved.notebook)}{section})" if moved else words

    def onward(found: re.Match[str]) -> str:
        target = _LINK.search(found[0])
        if not target or notebook.stem not in stems:
            return found[0]
        for lesson in lessons[stems.index(notebook.stem) + 1 :]:
            way_on = _way_on(f"[{lesson.label}]({quote(lesson.notebook)})")
            return found[0] if unquote(target[2]) == lesson.stem else way_on
        return tr("This is the last lesson.")

    with speaking(ENGLISH):
        english = _opening()
    markdown = re.sub(rf"(?m)^(?:{english}|{_opening()}).*", onward, markdown)
    # What stands between backticks is shown, not followed.
    parts = re.split(r"(?s)(```.*?```|`[^`\n]*`)", markdown)
    return "".join(part if i % 2 else _LINK.sub(link, part) for i, part in enumerate(parts))


def _way_on(link: str) -> str:
    return tr("Next: {link}.", link=link)


def _opening() -> str:
    return re.escape(_way_on("[").partition("[")[0] + "[")
