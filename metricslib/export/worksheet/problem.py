"""What a problem is made of, and how its numbers are written."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any


@dataclass(frozen=True)
class Part:
    question: str
    answer: str


@dataclass(frozen=True)
class Problem:
    """All its text is Markdown. In an answer, the results are in bold and the working is not."""

    title: str
    given: str
    parts: list[Part]


def number(value: Any) -> str:
    """Exactly, as a pencil would have it: a short decimal, or else a fraction."""
    if isinstance(value, str):
        return value
    fraction = Fraction(float(value)).limit_denominator(1000)
    text = str(fraction) if 1000 % fraction.denominator else f"{float(fraction):g}"
    return text.replace("-", "−")


def result(value: Any) -> str:
    exact = number(value)
    return f"**{exact}**" + (f" ({value:.3f})" if "/" in exact else "")


def row(values: Iterable[Any]) -> str:
    return ", ".join(map(number, values))


def each(values: dict[str, Any]) -> str:
    return ", ".join(f"{name} {result(value)}" for name, value in values.items())


def lowest(values: dict[str, float]) -> str:
    return min(values, key=values.__getitem__)


def table(rows: dict[str, Any]) -> str:
    width = max(map(len, rows.values()))
    lines = [["", *(str(i + 1) for i in range(width))], ["-", *[":-:"] * width]]
    lines += [[name, *map(number, values)] for name, values in rows.items()]
    return "\n\n" + "\n".join(f"| {' | '.join(line)} |" for line in lines)
