"""What a problem is made of. Its text is plain, and it has one answer: a number or an option."""

import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from fractions import Fraction
from string import Formatter, ascii_uppercase
from typing import Any

from metricslib.locale import listed, trc
from metricslib.numerals import written

Table = Mapping[str, Iterable[Any]]

_lesson = ContextVar("lesson", default="")


@contextmanager
def written_for(lesson: str) -> Iterator[None]:
    """Inside, every text, word and table of a problem is translated by this lesson's .po file."""
    token = _lesson.set(lesson)
    try:
        yield
    finally:
        _lesson.reset(token)


def _said(text: str) -> str:
    return trc(_lesson.get(), text)


@dataclass(frozen=True)
class Slip:
    """The answer that a typical mistake gives. `kind` is the same whatever the numbers."""

    answer: float
    diagnosis: str
    kind: int


@dataclass(frozen=True)
class Problem:
    """Where there are `options`, an answer is the position of one. A table starts with its head."""

    situation: str
    table: list[list[str]]
    question: str
    options: list[str]
    answer: float
    solution: str
    slips: list[Slip]

    @property
    def written_answer(self) -> str:
        return self.lettered(int(self.answer)) if self.options else result(self.answer)

    def asks_the_same(self, other: "Problem") -> bool:
        return all(
            getattr(self, x) == getattr(other, x) for x in ("situation", "table", "question")
        )

    def lettered(self, position: int) -> str:
        return f"{ascii_uppercase[position]}. {self.options[position]}"


def calculation(
    values: Mapping[str, Any],
    situation: str,
    question: str,
    *,
    answer: float,
    solution: str,
    slips: Mapping[str, float],
    table: Table | None = None,
) -> Problem:
    """Every text may name any of `values`. The solution may name `answer`, and a slip `given`."""
    values = {**values, "answer": result(answer)}
    diagnosed = [
        _slip(wrong, text, {**values, "given": decimal(wrong)}) for text, wrong in slips.items()
    ]
    situation, question, solution = (_fill(t, values) for t in (situation, question, solution))
    return Problem(situation, _rows(table), question, [], answer, solution, diagnosed)


def judgement(
    values: Mapping[str, Any],
    situation: str,
    question: str,
    *,
    right: str,
    solution: str,
    wrong: Mapping[str, str],
    table: Table | None = None,
) -> Problem:
    """`wrong` gives each other option its diagnosis. If `right` is among them, it is left out."""
    others = [option for option in wrong if option != right]
    options = [_fill(option, values) for option in (right, *others)]
    diagnosed = [_slip(i, wrong[option], values) for i, option in enumerate(others, 1)]
    situation, question, solution = (_fill(t, values) for t in (situation, question, solution))
    return Problem(situation, _rows(table), question, options, 0, solution, diagnosed)


def by_case(
    values: Mapping[str, Any],
    case: int,
    situation: str | list[str],
    question: str | list[str],
    wrong: Mapping[str, str],
    solution: str | list[str],
) -> Problem:
    """A `judgement` whose right option is number `case` of `wrong`. A list has a text per case."""
    texts = situation, question, solution
    situation, question, solution = (t if isinstance(t, str) else t[case] for t in texts)
    right = list(wrong)[case]
    return judgement(values, situation, question, right=right, solution=solution, wrong=wrong)


def exact(value: float) -> str:
    """As a pencil would have it: a short decimal, or else a fraction, or else three places.

    >>> [exact(value) for value in (-0.25, 12000, 2 / 3, 2**0.5)]
    ['−0.25', '12,000', '2/3', '1.414']
    """
    fraction = Fraction(value).limit_denominator(200)
    simple = 10_000 % fraction.denominator and abs(fraction - value) < 1e-9
    return str(fraction).replace("-", "−") if simple else decimal(value)


def decimal(value: float) -> str:
    places = 4 if abs(round(value, 4) - value) < 1e-9 else 3
    return written(value, f"z,.{places}f").rstrip("0").removesuffix(".")


def result(value: float) -> str:
    """
    >>> result(2 / 3), result(0.75)
    ('2/3 ≈ 0.667', '0.75')
    """
    return " ≈ ".join(dict.fromkeys([exact(value), decimal(value)]))


class _Pencil(Formatter):
    """Numbers are exact, or as `{x:%}` or `{x:.2f}` asks. `{xs}` is a list, and `{xs:+}` a sum."""

    def format_field(self, value: Any, spec: str) -> str:
        if isinstance(value, str):
            return _said(value)
        if isinstance(value, list):
            items = [self.format_field(item, "") for item in value]
            return " + ".join(items) if spec == "+" else listed(items)
        if spec == "%":
            return f"{decimal(100 * value)}%"
        return written(value, spec) if spec else exact(value)


def _fill(text: str, values: Mapping[str, Any]) -> str:
    return _Pencil().vformat(_said(text), (), values)


def _slip(answer: float, text: str, values: Mapping[str, Any]) -> Slip:
    return Slip(answer, _fill(text, values), zlib.crc32(text.encode()))


def _rows(table: Table | None) -> list[list[str]]:
    rows: list[list[str]] = []
    for label, row in (table or {}).items():
        cells = list(row)
        if isinstance(cells[0], list):
            cells = [_Pencil().format_field(cell, "") for cell in cells]
        elif not isinstance(cells[0], str):
            # Under the head, a row's numbers all have the same places.
            places = max(len(decimal(cell).partition(".")[2]) for cell in cells)
            cells = [_Pencil().format_field(c, f"z,.{places}f" if rows else "") for c in cells]
        rows.append([*map(_said, [label, *cells])])
    return rows
