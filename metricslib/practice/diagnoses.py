"""The slips that beginners make in Python itself, whatever the exercise."""

import dis
import inspect
import re
from collections.abc import Callable, Iterator
from itertools import pairwise, product
from types import CodeType
from typing import Any

from metricslib.locale import later, now, tr

# What to say when NumPy will not take an array as one truth value, by what is on the line.
_TRUTH_OF_AN_ARRAY = {
    r"\band\b": later(
        "`and` takes two single values, and here it met an array. Use `&`, which works "
        "element by element, with brackets round each comparison: `(a == 1) & (b == 1)`."
    ),
    r"\bor\b": later(
        "`or` takes two single values, and here it met an array. Use `|`, which works "
        "element by element, with brackets round each comparison: `(a == 1) | (b == 1)`."
    ),
    r"\bnot\b": later(
        "`not` takes a single value, and here it met an array. Use `~`, which works "
        "element by element, with brackets round the comparison: `~(a == 1)`."
    ),
    r"[<>]=? *[\w.]+ *[<>]": later(
        "A chain such as `0 < a < 1` does not work on an array. Write two "
        "comparisons, and join them with `&`: `(0 < a) & (a < 1)`."
    ),
}


def explained(error: BaseException | None) -> str:
    """The commonest errors in the learner's language, since Python's own words are English."""
    if isinstance(error, IndentationError):
        return tr(
            "A line is indented wrongly. After a line that ends in `:`, go in by four more "
            "spaces, and start all the lines of one block in the same column."
        )
    if isinstance(error, SyntaxError) and (code := re.search(r"U\+(\w+)", error.msg)):
        return tr(
            "Python cannot read the character “{character}”. Brackets, commas, quotation marks "
            "and spaces must be the plain, half-width ones.",
            character=chr(int(code[1], 16)),
        )
    if isinstance(error, NameError) and error.name:
        return tr(
            "Python does not know the name `{name}`. Check its spelling, and that the line or "
            "cell that makes it has run.",
            name=error.name,
        )
    return ""


def misused_operator(line: str) -> str:
    """Why this line asked whether a whole array is true, if the line shows it."""
    code = line.partition("#")[0]
    return next((now(say) for seen, say in _TRUTH_OF_AN_ARRAY.items() if re.search(seen, code)), "")


def missing_brackets(function: Callable[..., Any]) -> str:
    """Without brackets, `a == 1 & b == 1` may raise either of two errors, or none."""
    steps = list(_instructions(function.__code__)) if inspect.isfunction(function) else []
    joins = [pair for pair in pairwise(steps) if pair[0].argrepr in ("&", "|")]
    compared = [step for step in steps if step.opname == "COMPARE_OP"]
    for (join, following), comparison in product(joins, compared):
        (start, end), (first, last) = _span(join), _span(comparison)
        # A side of the comparison with no bracket round it, or the middle of a chain.
        bare = start == first or end == last or following.opname == "SWAP"
        if bare and first <= start and end <= last:
            return tr(
                "Python works out `&` and `|` before "
                "it compares, so put brackets round each comparison: `(a == 1) & (b == 1)`."
            )
    return ""


def borrowed_value(function: Callable[..., Any]) -> str:
    """A function that reads the notebook's `tp` is right on the notebook's data alone."""
    if inspect.isfunction(function):
        for name in globals_read(function.__code__):
            value = function.__globals__.get(name, function)
            if not callable(value) and not inspect.ismodule(value):
                return tr(
                    "Your function reads `{name}` from the notebook, so it stays the same in "
                    "every case. Should it come from the function's arguments?",
                    name=name,
                )
    return ""


def globals_read(code: CodeType) -> list[str]:
    return [s.argval for s in _instructions(code) if s.opname in ("LOAD_NAME", "LOAD_GLOBAL")]


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _instructions(constant)


def _span(step: dis.Instruction) -> tuple[tuple[int, int], tuple[int, int]]:
    line, last_line, column, last_column = (place or 0 for place in step.positions or [0] * 4)
    return (line, column), (last_line, last_column)
