"""Whom a file's name and folders speak of, as students and platforms write them."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations, permutations

from metricslib.homework.key import Paper

# A student number or a login. Shorter ones could be a year or a mark.
_IDENTIFIER = re.compile(r"(?=.*\d)[a-z\d]{5,}$|[^@ ]{5,}(?=@)", re.IGNORECASE)
_MOST_WORDS = 100


class Names:
    def __init__(self, papers: Sequence[Paper]) -> None:
        cells = Counter(cell for paper in papers for cell in set(paper.student.row.values()))
        self._papers = defaultdict(list)
        for paper in papers:
            own = (_IDENTIFIER.match(c) for c in paper.student.row.values() if cells[c] == 1)
            signs = [*_forms(paper.student.name), paper.stem, *(found[0] for found in own if found)]
            for sign in {"".join(_words(sign)) for sign in signs}:
                self._papers[sign].append(paper)

    def in_path(self, path: str, owner: Paper | None = None) -> list[Paper]:
        """Those named, but for `owner`. "Ann Lee" is not also Lee, nor a namesake of the owner."""
        words = _words(path)[-_MOST_WORDS:]
        spans = combinations(range(len(words) + 1), 2)
        found = {
            (i, j): named for i, j in spans if (named := self._papers.get("".join(words[i:j])))
        }
        whole = (
            named
            for (i, j), named in found.items()
            if not any(a <= i and j <= b and b - a > j - i for a, b in found)
        )
        return list({p.code: p for named in whole if owner not in named for p in named}.values())


def _forms(name: str) -> list[str]:
    """With the family name first or last, and without the middle names."""
    name = re.sub(r" \(.*\)$", "", name)
    words = _words(name)
    turned = (words[i:] + words[:i] for i in range(len(words)))
    # A shorter part, such as "de" or "la", could be any word of a file's name.
    parts = [part for part in re.split("[ ,]", name)[:_MOST_WORDS] if len(part) > 2]
    return [*map(" ".join, [*turned, *permutations(parts, 2)])]


def _words(text: str) -> list[str]:
    """Without accents or case. Outside the Latin alphabet, each letter is a word."""
    letters = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return [
        *map(str.casefold, re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+|[^\W_]", "".join(letters)))
    ]
