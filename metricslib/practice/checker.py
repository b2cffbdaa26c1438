"""Decides whether an answer is right and, if it is not, says why."""

import inspect
import textwrap
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cache
from typing import Any

import numpy as np

from metricslib.locale import columns, joined, later, now, tr, trc
from metricslib.practice import diagnoses
from metricslib.practice.attempt import Attempt, attempt, fresh_arrays
from metricslib.practice.records import Exercise
from metricslib.practice.watch import EndlessLoop

MOST_SHOWN = 400

_RIGHT_ON_LISTS = later(
    "**Right, on lists.** Your function passes every case when it is given Python lists. The "
    "lessons use NumPy arrays, and on those it stops, which is worth mending:"
)
_INTS = later(
    "Your function is right on floats, and wrong on an array of integers. An array made from one, "
    "as by `np.zeros_like` or `.copy()`, cannot hold a fraction. Use `.astype(float)` first."
)


class Status(Enum):
    UNTRIED = "untried"
    WRONG = "wrong"
    RIGHT = "right"


@dataclass(frozen=True)
class Verdict:
    status: Status
    text: str


def check(exercise: Exercise, answer: Any) -> Verdict:
    """Try `answer` on every case, and report on the smallest one that it fails."""
    if not callable(answer):
        fix = tr(
            "The check needs your function. Pass `{name}` itself, with no brackets after it.",
            name=exercise.name,
        )
        return Verdict(Status.WRONG, joined([tr("**Not yet.**"), fix]))
    failure = _first_failure(exercise, answer)
    if failure is None:
        passed = tr("`{name}` passes all {n} cases.", name=exercise.name, n=len(exercise.cases))
        return Verdict(Status.RIGHT, joined([tr("**Right.**"), passed, exercise.explanation]))
    fault, case, got, expected = failure
    if _is_blank(got.returned):
        text = tr("**Not attempted.** Replace the `...` with your code and run the cell again.")
        return Verdict(Status.UNTRIED, text)
    evidence = _evidence(exercise, case, got, expected)
    refused = isinstance(got.error, AttributeError | TypeError | ValueError)
    if refused and _first_failure(exercise, _on_lists(answer)) is None:
        paragraphs = now(_RIGHT_ON_LISTS), evidence, exercise.explanation
        return Verdict(Status.RIGHT, "\n\n".join(paragraphs))
    return _explain(exercise, answer, fault, got, evidence)


def _first_failure(
    exercise: Exercise, answer: Callable[..., Any]
) -> tuple[str, Sequence[Any], Attempt, Attempt] | None:
    cases = sorted(exercise.cases, key=lambda case: sum(map(np.size, case)))
    twins = [(twin, case) for case in cases if (twin := _in_whole_numbers(case))]
    for case, original in [*zip(cases, cases, strict=True), *twins]:
        got, expected = attempt(answer, case), attempt(exercise.solution, original)
        fault = _malformed(got, expected) or _incorrect(exercise, got, expected, case)
        if fault is not None:
            return fault, case, got, expected
    return None


def _in_whole_numbers(case: Sequence[Any]) -> list[Any] | None:
    """The same case with each array of whole floats as ints, as a learner's data may come."""
    arrays = map(np.asarray, case)
    whole = [
        a.ndim and a.dtype.kind == "f" and not np.modf(a)[0].any() and np.isfinite(a).all()
        for a in arrays
    ]
    twin = [np.asarray(a, int) if cast else a for a, cast in zip(case, whole, strict=True)]
    return twin if any(whole) else None


def _needs_floats(exercise: Exercise, answer: Callable[..., Any]) -> bool:
    """Whether `answer` is right once one of its arrays holds floats."""

    def with_floats(i: int) -> Callable[..., Any]:
        return lambda *given: answer(*given[:i], given[i] * 1.0, *given[i + 1 :])

    arrays = [i for i, argument in enumerate(exercise.cases[0]) if np.ndim(argument)]
    return any(_first_failure(exercise, with_floats(i)) is None for i in arrays)


def _on_lists(answer: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *arguments: answer(*(np.asarray(argument).tolist() for argument in arguments))


def _explain(
    exercise: Exercise, answer: Callable[..., Any], fault: str, got: Attempt, evidence: str
) -> Verdict:
    @cache
    def answered(case: int) -> Attempt:
        return attempt(answer, exercise.cases[case])

    def behaves_like(function: Callable[..., Any]) -> bool:
        return all(_same(answered(i), attempt(function, c)) for i, c in enumerate(exercise.cases))

    if not isinstance(got.error, EndlessLoop):
        if exercise.bug and behaves_like(exercise.bug):
            unmended = tr("**Not mended yet.** The bug shows here:")
            return Verdict(Status.UNTRIED, f"{unmended}\n\n{evidence}")
        recognised = (m.message for m in exercise.mistakes if behaves_like(m.function))
        fault = (
            diagnoses.missing_brackets(answer)
            or (_wanted_one_truth(got) and diagnoses.misused_operator(got.line))
            or next(recognised, "")
            or (_needs_floats(exercise, answer) and now(_INTS))
            or joined([fault, diagnoses.borrowed_value(answer)])
        )
    return Verdict(Status.WRONG, joined([tr("**Not yet.**"), fault]) + f"\n\n{evidence}")


def _wanted_one_truth(got: Attempt) -> bool:
    return isinstance(got.error, ValueError) and "truth value of" in str(got.error)  # English


def _is_blank(returned: Any) -> bool:
    return returned is ... or (isinstance(returned, tuple) and any(x is ... for x in returned))


def _malformed(got: Attempt, expected: Attempt) -> str | None:
    wanted = np.shape(expected.returned)
    if isinstance(got.error, EndlessLoop):
        return tr(
            "Your code was still running when its time was up. Does every loop come to an end?"
        )
    if _wanted_one_truth(got):
        return tr(
            "Your code asked whether a whole array is true, as `if`, `and`, `or`, `max` and `min` "
            "do. These work element by element: `np.where`, `&`, `|`, `np.maximum`, `np.minimum`."
        )
    if got.error:
        return diagnoses.explained(got.error) or tr("Your code stopped with an error.")
    if got.returned is None:
        return tr(
            "Your function returned `None`. Is a `return` missing? Printing is not returning."
        )
    if (numbers := got.numbers) is None:
        return tr(
            "Your function should return {wanted}, and this is something else.",
            wanted=_in_words(wanted),
        )
    if numbers.shape != wanted:
        return tr(
            "Your function should return {wanted}, not {returned}.",
            wanted=_in_words(wanted),
            returned=_in_words(numbers.shape),
        )
    if not np.isfinite(numbers).all():
        return tr(
            "Your result holds `nan` or `inf`. Look for a division by zero, the mean of nothing, "
            "or the logarithm or root of a number that has none."
        )
    return None


def _incorrect(
    exercise: Exercise, got: Attempt, expected: Attempt, case: Sequence[Any]
) -> str | None:
    if exercise.judge:
        try:
            with warnings.catch_warnings(action="ignore"):
                return exercise.judge(got.numbers, *fresh_arrays(case))
        except (ValueError, LookupError, ArithmeticError) as refusal:
            return tr("Your answer cannot be scored: {refusal}", refusal=refusal)
    if _same(got, expected):
        return None
    right = np.asarray(expected.returned, float)
    if _same(got, Attempt(100 * right)):
        return tr("That is a percentage. Return the fraction, without multiplying by 100.")
    if any(_same(got, Attempt(right.round(digits))) for digits in range(2, 6)):
        return tr("That looks like the right value, rounded. Return it with all its digits.")
    return tr("This is the smallest case on which your function goes wrong.")


def _same(one: Attempt, other: Attempt) -> bool:
    a, b = one.numbers, other.numbers
    if a is None or b is None:
        kinds = [(type(each.error), _wanted_one_truth(each)) for each in (one, other)]
        return one.error is not None and kinds[0] == kinds[1]
    return a.shape == b.shape and np.allclose(a, b, rtol=1e-6, atol=1e-9, equal_nan=True)


def _in_words(shape: tuple[int, ...]) -> str:
    if not shape:
        return tr("a single number")
    if len(shape) == 1:
        return tr("a sequence of length {length}", length=shape[0])
    return tr("a table of shape {shape}", shape=shape)


def _evidence(exercise: Exercise, case: Sequence[Any], got: Attempt, expected: Attempt) -> str:
    """An indented block, in which whatever the learner's code produced stays plain text."""
    names = inspect.signature(exercise.solution).parameters
    rows = [(name, _shown(argument)) for name, argument in zip(names, case, strict=False)]
    if not exercise.judge:
        rows.append((trc("a failed case", "expected"), _shown(expected.returned)))
    if not got.error:
        returned = repr(got.returned) if got.numbers is None else _shown(got.returned)
        rows.append((trc("a failed case", "returned"), returned))
    elif not isinstance(got.error, EndlessLoop):
        rows.append((trc("a failed case", "raised"), f"{type(got.error).__name__}: {got.error}"))
    if got.line and _malformed(got, expected):
        place = tr("line {number}: {code}", number=got.line_number, code=got.line)
        rows.append((trc("a failed case", "at"), place))
    rows.append((trc("a failed case", "printed"), got.printed[: 2 * MOST_SHOWN].strip()))
    width = max(columns(name) for name, text in rows if text)
    lines = [
        f"{' ' * (width - columns(name))}{name}  {_clipped(text)}" for name, text in rows if text
    ]
    return textwrap.indent("\n".join(lines), "    ")


def _shown(value: Any) -> str:
    array = np.asarray(value)
    if array.ndim:
        return f"[{', '.join(map(_shown, array[:MOST_SHOWN]))}]"
    return repr(array.item()) if array.dtype.kind in "bU" else f"{array.astype(float):z.6g}"


def _clipped(text: str) -> str:
    text = " ⏎ ".join(text.splitlines())
    return text if len(text) <= MOST_SHOWN else f"{text[:MOST_SHOWN]} …"
