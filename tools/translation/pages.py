"""A translated page, such as README.ja.md. Its last line says which English it renders."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from tools.translation.comparing import differences
from tools.translation.drafts import Entry

ROOT = Path(__file__).parents[2]
# These two keep the English's numbers and formulas. The others are written afresh.
CLOSE = ("docs/cheat-sheet.md", "docs/teaching.md")
PAGES = ("README.md", "docs/homework.md", *CLOSE)
_STAMP = r"\n*<!-- renders (\w+) -->\n*"


@dataclass
class Page:
    language: str
    name: str

    @property
    def path(self) -> Path:
        return (ROOT / self.name).with_suffix(f".{self.language}.md")

    @property
    def english(self) -> str:
        return (ROOT / self.name).read_text(encoding="utf-8")

    @property
    def stamp(self) -> str:
        return f"<!-- renders {sha256(self.english.encode()).hexdigest()[:12]} -->"

    @property
    def stored(self) -> str:
        return self.path.read_text(encoding="utf-8") if self.path.exists() else ""

    @property
    def text(self) -> str:
        return re.sub(_STAMP, "", self.stored)

    def texts(self) -> Iterator[tuple[str, str]]:
        yield self.path.name, self.text

    def entries(self, everything: bool) -> Iterator[Entry]:
        if self.stamp not in self.stored:
            yield Entry(self.name, self.english)
        elif everything:
            yield Entry(self.name, self.text)

    def apply(self, draft: Mapping[str, Entry]) -> set[str]:
        """An entry with no text says that the page, as it stands, renders today's English."""
        if entry := draft.get(self.name):
            text = (entry.text or self.text).rstrip()
            self.path.write_text(f"{text}\n\n{self.stamp}\n", encoding="utf-8")
        return {self.name} & draft.keys()

    def faults(self) -> Iterator[str]:
        if not self.stored:
            yield f"{self.path.name}: not translated"
        elif self.stamp not in self.stored:
            yield f"{self.path.name}: the English has changed"
        elif self.name in CLOSE:
            linked = self.text.replace(f".{self.language}.md", ".md")
            linked = linked.replace(f"notebooks/{self.language}/", "notebooks/")
            yield from (f"{self.path.name}: {x}" for x in differences(self.english, linked))
