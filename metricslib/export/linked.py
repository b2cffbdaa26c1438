"""Where a notebook's links lead in the site: to other pages, or to copies of files."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from metricslib import course
from metricslib.export.sources import checksum
from metricslib.locale import tr
from metricslib.practice.progress import FILE_NAME

# A homework key names its format. Each line of a progress file has these fields.
_PRIVATE = re.compile(rb'metricslib homework key|"lesson": "[^"]*", "item": "[^"]*", "event"')


@dataclass
class Links:
    notebook: Path
    # Those that have pages.
    lessons: list[course.Lesson]
    files: dict[str, bytes] = field(default_factory=dict)

    def address(self, written: str) -> str | None:
        """From a page or a deck. None leaves the link's words as plain text."""
        address = urlsplit(written)
        is_on_disk = address.scheme == "file" or len(address.scheme) == 1
        if (address.scheme or address.netloc) and not is_on_disk:
            return written
        file = self.notebook.parent / (unquote(address.path) or self.notebook.name)
        anchor = f"#{address.fragment}" if address.fragment else ""
        if file.suffix != ".ipynb":
            name = self._publish(file, written)
            return name and f"../{quote(name)}{anchor}"
        if any(lesson.stem == file.stem for lesson in self.lessons):
            return f"../pages/{quote(file.stem)}.html{anchor}"
        if file.is_file() and file not in course.notebooks_in(file.parent):
            print(tr("{file} is linked to, but has no page (--only adds one)", file=file))
        return None

    def _publish(self, file: Path, written: str) -> str | None:
        top = course.top_folder(self.notebook.parent).resolve()
        if not file.resolve().is_relative_to(top):
            raise ValueError(
                f"it links to {written}, which is outside {top}. Move that into the folder"
            )
        if file.name != FILE_NAME and not file.is_file():
            raise ValueError(f"it links to {written}, but there is no file at {file}")
        if file.name == FILE_NAME or _PRIVATE.search(content := file.read_bytes()):
            print(
                tr("Not published, as it is a progress file or a homework key: {file}", file=file)
            )
            return None
        name = f"files/{checksum(content)}/{file.name}"
        self.files[name] = content
        return name


def pruned(folder: Path) -> list[Path]:
    """Removes the unedited copies that no page links to any more, and returns the linked ones."""
    copies = sorted(folder.glob("files/*/*"))
    pages = [*folder.glob("pages/*.html"), *folder.glob("slides/*.html")] if copies else []
    texts = "".join(page.read_text("utf-8", "replace") for page in pages)
    linked = [copy for copy in copies if quote(copy.relative_to(folder).as_posix()) in texts]
    for copy in set(copies) - set(linked):
        if copy.is_file() and copy.parent.name == checksum(copy.read_bytes()):
            copy.unlink()
    return linked
