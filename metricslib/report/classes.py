"""Deciding which labels are the same class, across columns that spell them differently."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from numbers import Real
from typing import Any

import numpy as np

from metricslib.locale import joined, later, now, refusal, tr
from metricslib.metrics.helpers import MAX_CLASSES, Array

from .inputs import Column, missing_value
from .options import OptionNeeded
from .wording import names, quoted

_SPREADSHEET_ERRORS = {"#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"}
MISSING_WORDS = {"", "na", "n/a", "nan", "none", "null", "<na>", "-", "?", "-1", "-999", "-9999"}
MISSING_WORDS |= _SPREADSHEET_ERRORS
_WHOLE = re.compile(r"\+?(-?(?:0|[1-9]\d*))(?:[.,]0?)?")


def exact(label: Any) -> str:
    """A key shared by spellings that surely mean the same.

    >>> {exact(label) for label in (1, 1.0, True, "1", " 1,0", "TRUE")}
    {'1'}
    """
    if isinstance(label, Real | np.bool_):
        return str(int(label)) if label % 1 == 0 else repr(float(label))  # type: ignore[arg-type]
    text = _tidy(str(label))
    whole = _WHOLE.fullmatch(text)
    return whole[1] if whole else {"true": "1", "false": "0"}.get(text.lower(), text)


def _loose(key: str) -> str:
    """A key shared by spellings that probably mean the same: case, width, spaces, punctuation."""
    text = " ".join(unicodedata.normalize("NFKC", key).casefold().split())
    return re.sub(r"^0+(?=\d+$)|(?<=\w)\.$|(?<=\d),(?=\d{3}\b)|(?<=\d)[.,]0+$", "", text)


def _tidy(label: Any) -> Any:
    label = label.item() if isinstance(label, np.generic) else label
    if isinstance(label, str):
        return unicodedata.normalize("NFC", label).strip().strip("\0\u200b\ufeff")
    return int(label) if isinstance(label, float) and label.is_integer() else label


class Classes:
    """The classes in order: those of `labels` if given, or else those seen in some columns, sorted.

    Spellings that are only alike make one class unless one column, or `labels`, has both.
    """

    def __init__(self, seen: Iterable[Iterable[Any]], labels: Sequence[Any] | None = None) -> None:
        self.declared = labels is not None
        self.labels: list[Any] = []
        self._exact: dict[str, int] = {}
        self._loose: dict[str, list[int]] = defaultdict(list)
        if labels is None:
            first: dict[str, Any] = {}
            for column in seen:
                earlier = {*map(_loose, first)}
                for key, label in ((exact(label), label) for label in column):
                    if _loose(key) not in earlier:
                        first.setdefault(key, _tidy(label))
            labels = sorted(first.values(), key=lambda label: (isinstance(label, str), label))
        for label in labels:
            if exact(label) in self._exact:
                raise refusal("The labels list {label} twice.", label=quoted(label))
            self._exact[exact(label)] = len(self.labels)
            self._loose[_loose(exact(label))].append(len(self.labels))
            self.labels.append(_tidy(label))

    def __len__(self) -> int:
        return len(self.labels)

    @property
    def are_flags(self) -> bool:
        return set(self._exact) in ({"0", "1"}, {"-1", "1"})

    def find(self, label: Any) -> int:
        """A label's position, or −1."""
        key = exact(label)
        alike = self._loose.get(_loose(key), [])
        return self._exact.get(key, alike[0] if len(alike) == 1 else -1)

    def holds(self, column: Column) -> bool:
        if column.is_matrix or any(self.find(one) < 0 for one in column.values[:20]):
            return False
        return all(self.find(one) >= 0 for one in column.distinct)

    def encode(self, column: Column) -> Array:
        codes, found = column.coded
        places = np.array([self.find(label) for label in found], np.int32)[codes]
        if (places < 0).any():
            why = later("That is not among the classes {labels}. Correct it, or list every class.")
            raise column.fault(places < 0, now(why, labels=names(self.labels)))
        return places


def classes_of(columns: list[Column], labels: Sequence[Any] | None) -> Classes:
    """The classes of some columns of labels, of which the first is the truth."""
    truth, *models = columns
    predicted = [label for model in models for label in model.distinct[:MAX_CLASSES]]
    for column in columns:
        if column.is_sets:
            raise refusal("{column} has several tags in a row, so it is multilabel.", column=column)
        check_count(len(column.distinct), column.name)
        if not column.is_numbers:
            _refuse_gaps(column, labels or (column is truth and predicted) or truth.distinct)
            if labels is None:
                _refuse_lookalikes(column)
    classes = Classes((column.distinct for column in columns), labels)
    check_count(len(classes), columns[-1].name)
    return classes


def rarest_class(columns: list[Column], classes: Classes) -> str:
    """Sentences that point to the likeliest slip, when there are more classes than expected."""
    codes = np.array([classes.encode(column) for column in columns])
    frequency = np.bincount(codes.ravel())[codes]
    i = frequency.min(axis=1).argmin()
    rarest = codes[i][frequency[i].argmin()]
    return tr("{found} That is the rarest.", found=columns[i].first(codes[i] == rarest))


def doubtful_classes(labels: list[Any]) -> list[str]:
    """NA may be a class, but it is also how R saves a gap, so say which way it was taken."""
    doubtful = (quoted(x) for x in labels if isinstance(x, str) and x.casefold() in MISSING_WORDS)
    note = later("Scored {label} like any other label. If it means missing, delete those rows.")
    return [now(note, label=label) for label in doubtful]


def check_count(count: int, name: str) -> None:
    if count > MAX_CLASSES:
        raise refusal(
            "{name} has too many classes or tags: the limit is {limit:,}. Check that it does not "
            "hold ids or measurements.",
            name=quoted(name),
            limit=MAX_CLASSES,
        )


def _refuse_gaps(column: Column, known: Sequence[Any]) -> None:
    """A word such as NA is a class if it is among those `known` from elsewhere, and else a gap."""
    classes = {_loose(exact(label)) for label in known} - {"", *_SPREADSHEET_ERRORS}
    for label in column.distinct:
        word = str(label).strip()
        if word.casefold() in MISSING_WORDS and _loose(word) not in classes:
            rows = np.flatnonzero(column.values == label)
            error = word.casefold() in _SPREADSHEET_ERRORS
            raise missing_value(column.name, rows, column.where, word, in_words=not error)


def _refuse_lookalikes(column: Column) -> None:
    """Within one column, Spam and spam may be one class or two. Beside 401.1, 250.00 is a code."""
    found = column.distinct
    if any(re.fullmatch(r"\d+\.\d*[1-9]\d*", str(label)) for label in found):
        found = [label for label in found if not re.fullmatch(r"[\d.]+", str(label))]
    first: dict[str, Any] = {}
    for label in found:
        twin = first.setdefault(_loose(exact(label)), label)
        if exact(twin) != exact(label):
            a, b = (column.first(column.values == one) for one in (twin, label))
            ask = tr(
                "List the classes: with one of these to merge them, or both to keep them apart."
            )
            raise OptionNeeded(joined([a, b, ask]), "labels")
