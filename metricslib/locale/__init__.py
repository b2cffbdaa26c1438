"""What a learner reads, in their language. See docs/translating.md.

`tr`, `trn` and `trc` are gettext's `gettext`, `ngettext` and `pgettext`, with named values filled
in. (`_` is taken: it names what is thrown away.) In English they read no file.
"""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import reduce
from typing import Self
from unicodedata import category, east_asian_width

from metricslib.locale.catalogues import catalogue, translations

ENGLISH = "en"
# In a script, this comment marks the string or template literal that follows it.
MARKED_IN_SCRIPT = r"""/\*tr\*/\s*(?:"((?:[^"\\]|\\.)*)"|`([^`]*)`)"""
_WIDTHLESS = ("Mn", "Me", "Cf")

# The default list is shared on purpose: a kernel's cells and clicks run in many contexts.
_chosen = ContextVar("language", default=[ENGLISH])  # noqa: B039


def languages() -> list[str]:
    return [ENGLISH, *translations()]


def language() -> str:
    return _chosen.get()[0]


def use_language(code: str) -> None:
    """Speak this language from now on or, inside `speaking`, to the end of the block."""
    if code != ENGLISH and code not in translations():
        raise ValueError(f"There is no edition in {code!r}. There is in {languages()}.")
    _chosen.get()[0] = code


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Speak this language inside a `with` block, and in no other thread or task."""
    token = _chosen.set([ENGLISH])
    try:
        use_language(code)
        yield
    finally:
        _chosen.reset(token)


def tr(text: str, /, **values: object) -> str:
    """Translate a whole sentence or label, and fill in its `{named}` values."""
    return trc("", text, **values)


def trc(context: str, text: str, /, **values: object) -> str:
    """`tr` for English that has another meaning elsewhere. `context` says which is meant."""
    if (code := language()) != ENGLISH:
        text = catalogue(code).find(context, text) or text
    return text.format(**values) if values else text


def trn(one: str, many: str, n: int, /, **values: object) -> str:
    """`tr` for a sentence whose form depends on a count, which it may name as `{n}`."""
    text = one if n == 1 else many
    if (code := language()) != ENGLISH:
        text = catalogue(code).find("", one, n) or text
    return text.format(**{"n": n, **values})


def refusal(text: str, /, **values: object) -> ValueError:
    """`tr` for a message to raise."""
    return ValueError(tr(text, **values))


class later(str):
    """English that is written before the language is known, or that code compares. See `now`."""

    context: str

    def __new__(cls, text: str, context: str = "") -> Self:
        marked = super().__new__(cls, text)
        marked.context = context
        return marked


def now(text: str, /, **values: object) -> str:
    """Translate what was marked `later`. Any other text is the user's own, and stays as it is."""
    return str(trc(text.context, text, **values)) if isinstance(text, later) else text


def listed(names: Iterable[str]) -> str:
    """Names with commas between them."""
    return _chained(trc("items of a list", "{first}, {second}"), names)


def joined(sentences: Iterable[str]) -> str:
    """Whole sentences as one paragraph, leaving out the empty ones."""
    return _chained(trc("sentences", "{first} {second}"), filter(None, sentences))


def _chained(pair: str, parts: Iterable[str]) -> str:
    first, *rest = list(parts) or [""]
    return reduce(lambda so_far, part: pair.format(first=so_far, second=part), rest, first)


def columns(text: str) -> int:
    """How wide a text is, where a Japanese letter counts as two digits and an accent as none."""
    return sum(1 + (east_asian_width(x) in "WF") for x in text if category(x) not in _WIDTHLESS)


def translated_script(source: str) -> str:
    """JavaScript with each literal that is marked `/*tr*/` in the language now spoken."""

    def literal(found: re.Match[str]) -> str:
        if found[1] is not None:
            return json.dumps(tr(json.loads(f'"{found[1]}"')), ensure_ascii=False)
        return f"`{tr(found[2])}`"

    return source if language() == ENGLISH else re.sub(MARKED_IN_SCRIPT, literal, source)
