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


def listing(items: Sequence[str], limit: int = 8) -> str:
    """
    >>> listing(["a", "b", "c"]), listing(["a", "b", "c", "d"], limit=2)
    ('a, b and c', 'a, b and 2 more')
    """
    return _series(items, limit, later("{others} and {last}"), later("{some} and {n:,} more"))


def alternatives(items: Sequence[str], limit: int = 8) -> str:
    return _series(items, limit, later("{others} or {last}"), later("{some} or {n:,} more"))


def _series(items: Sequence[str], limit: int, whole: str, cut: str) -> str:
    if len(items) > limit + 1:
        return now(cut, some=listed(items[:limit]), n=len(items) - limit)
    return now(whole, others=listed(items[:-1]), last=items[-1]) if items[1:] else "".join(items)


def names(labels: Iterable[Any], limit: int = 5) -> str:
    return listing([quoted(label) for label in labels], limit=limit)


def in_rows(count: Any) -> str:
    return trn("{n:,} row", "{n:,} rows", count)


def in_groups(count: Any) -> str:
    return trn("{n:,} group", "{n:,} groups", count)
