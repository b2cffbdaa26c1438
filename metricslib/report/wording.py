"""Putting the user's names into sentences."""

import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any

from metricslib.locale import later, listed, now, trc, trn

_REORDERING = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def shown(label: Any, limit: int = 80) -> str:
    r"""A label as one line that cannot steer a terminal or reorder the text around it.

    >>> print(shown("a\x1b[31m<b>"), shown("abcdef", 4))
    a\x1b[31m<b> abc…
    """
    text = str(label)
    text = text if len(text) <= limit else text[: limit - 1] + "…"
    return "".join(ascii(letter)[1:-1] if _acts(letter) else letter for letter in text)


def _acts(letter: str) -> bool:
    return (
        unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp")
        or unicodedata.bidirectional(letter) in _REORDERING
        or letter in "\ufffe\uffff"
    )


def quoted(label: Any) -> str:
    return trc("a user's name or label", "'{name}'", name=shown(label))


def listing(items: Sequence[str], limit: int = 8, *, either: bool = False) -> str:
    """
    >>> listing(["a", "b", "c"]), listing(["a", "b", "c", "d"], limit=2, either=True)
    ('a, b and c', 'a, b or 2 more')
    """
    if len(items) > limit + 1:
        cut = later("{some} or {n:,} more") if either else later("{some} and {n:,} more")
        return now(cut, some=listed(items[:limit]), n=len(items) - limit)
    whole = later("{others} or {last}") if either else later("{others} and {last}")
    return now(whole, others=listed(items[:-1]), last=items[-1]) if items[1:] else "".join(items)


def names(labels: Iterable[Any], limit: int = 5) -> str:
    return listing([quoted(label) for label in labels], limit=limit)


def in_rows(count: Any) -> str:
    return trn("{n:,} row", "{n:,} rows", count)


def in_groups(count: Any) -> str:
    return trn("{n:,} group", "{n:,} groups", count)
