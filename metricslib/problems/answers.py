"""Reading what someone typed, and saying whether it is right and, if not, why."""

import ast
import math
import operator
import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Literal

from metricslib.locale import later, tr
from metricslib.problems.writing import Problem

Outcome = Literal["right", "wrong", "blank", "unreadable"]

HOW_TO_ANSWER = later("Give a fraction, a percentage, or a decimal to at least two places.")
LONGEST = 300
# Room for having rounded along the way.
_SLACK = 0.003
_SIGNS = str.maketrans("−–—‐⁄÷×。、≈≒", "----//*.,==")
_IN_WORDS = {
    r"(?:マイナス|\bminus\b) ?|(?<![ァ-ヶ])ー": "-",
    r" ?(?:パーセント|per ?cent\b|%)": "%",
    r"(?<=\d) out of (?=\d)": "/",
    r"(?<=[\d)]) ?x ?(?=[\d(])": "*",
    r"(\d+) ?分の ?(\d+)": r"\2/\1",
    r"(?<![\d.])(\d)割(?:(\d)分)?": r"0.\1\g<2>0",
    r"(?<=\d) ?千": "e3",
    r"(?<=\d) ?万(?!\d)": "e4",
    r"時速 ?(.+?) ?km(?!/)": r"\1km/h",
}
_OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}
_NUMBER = r"(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d\d?(?!\d))?"
# How a problem names its unit: "in minutes", "how many rows", "250 rows", "£5", "何分".
_UNIT = re.compile(
    r"[£$€¥]|(?:\d ?|\bin |\bhow many (?:\w+ )??|何|単位は|\()"
    r"(?!less|plus|minus|times|\w+ths\b)([a-z]{3,}s\b|[a-z]+/[a-z]+|[ァ-ヶー]+|時間|[分秒日歳円])"
)


@dataclass(frozen=True)
class Verdict:
    """`kind` names the typical mistake that was made, if it was one."""

    outcome: Outcome
    diagnosis: str = ""
    kind: int | None = None


@dataclass(frozen=True)
class _Reading:
    value: float
    last_place: float  # What a unit in the last digit is worth. A fraction has none.

    def fits(self, answer: float) -> bool:
        sensible = self.last_place <= _coarsest_place(answer) + 1e-9
        return abs(self.value - answer) <= sensible * self.last_place / 2 + _SLACK + 1e-9


def tolerance(answer: float) -> float:
    """No number further than this from the answer is accepted, however it is rounded."""
    return _coarsest_place(answer) / 2 + _SLACK


def mark(problem: Problem, typed: str) -> Verdict:
    if not typed.strip():
        return Verdict("blank", tr("No answer was given."))
    read = _options if problem.options else _numbers
    readings = read(_plain(typed), problem) if len(typed.strip()) <= LONGEST else []
    if not readings:
        advice = (
            tr("This could not be read as one option. Give its letter alone.")
            if problem.options
            else tr("This could not be read as one number. Write it as in 0.75, 3/4 or 75%.")
        )
        return Verdict("unreadable", advice)
    if any(reading.fits(problem.answer) for reading in readings):
        return Verdict("right")
    for slip in problem.slips:
        if any(reading.fits(slip.answer) for reading in readings):
            return Verdict("wrong", slip.diagnosis, slip.kind)
    return Verdict("wrong", _near_miss(readings[0], problem.answer))


def as_written(problem: Problem, typed: str) -> str:
    """What was typed, but with an option's words beside its letter."""
    chosen = _options(_plain(typed), problem)
    return problem.lettered(int(chosen[0].value)) if chosen else typed


def _coarsest_place(answer: float) -> float:
    return 0.01 if abs(answer) < 1 else 0.1 if abs(answer) < 100 else 1


def _plain(typed: str) -> str:
    # Left as they are, 1½ would become 11/2, and 5² would become 52.
    spaced = re.sub("[¼-¾⅐-⅞（]", r" \g<0>", re.sub("[⁰¹²³⁴-⁹]+", r"^\g<0>", typed))
    text = " ".join(unicodedata.normalize("NFKC", spaced).casefold().translate(_SIGNS).split())
    for words, signs in _IN_WORDS.items():
        text = re.sub(words, signs, text)
    return text


def _unworded(text: str, problem: Problem) -> str:
    """Without the opening of "the answer is 0.75", or of "recall = 0.75" if that was asked for."""
    text = re.sub(r"(?:です)?\.?$", "", text).strip()
    opening = re.fullmatch(r"(?:the )?([^\W\d][\w ^-]*?) ?(?:=|:| is |は),? ?(.+)", text)
    asked = f"answer 答え {_plain(problem.question)}"  # English
    if opening and re.search(rf"(?<![a-z]){re.escape(opening[1])}(?![a-z])", asked):
        return opening[2]
    return text


def _options(text: str, problem: Problem) -> list[_Reading]:
    def bare(words: str) -> str:
        return re.sub(r"[\s:()\[\]*「」]|[.,-](?!\d)", "", _plain(words))

    given = {bare(text), bare(re.sub("^(option|choice|選択肢)", "", _unworded(text, problem)))}
    lettered = list(zip(ascii_uppercase, problem.options, strict=False))
    by_letter = [i for i, (a, words) in enumerate(lettered) if given & {bare(a), bare(a + words)}]
    by_words = [i for i, (_, words) in enumerate(lettered) if bare(words) in given]
    return [_Reading(i, 0) for i in by_letter or by_words][:1]


def _numbers(text: str, problem: Problem) -> list[_Reading]:
    """What the text may mean. Each step of "6/8 = 0.75 (75%)" must come to the same."""
    text = re.sub(r"(?<=[^-+*/(= ]) \(([^()]*)\)$", r"=\1", _unworded(text, problem))
    steps = [_without_unit(step.strip(), problem) for step in text.lstrip("=").split("=")]
    span = re.fullmatch(rf"({_NUMBER})%? ?- ?({_NUMBER})%?", steps[-1].replace(",", "."))
    if span and float(span[1]) < float(span[2]):  # With no result after it, this may be a range.
        return []
    *working, last = map(_readings, steps)
    return [
        reading
        for reading in last
        if all(any(reading.fits(r.value) or r.fits(reading.value) for r in w) for w in working)
    ]


def _without_unit(step: str, problem: Problem) -> str:
    asked, given = (
        {found[1] or found[0] for found in _UNIT.finditer(_plain(words))}
        for words in (problem.question, problem.situation)
    )
    units = (asked or given) | (given & set("£$€¥")) | set("件個問人行回")
    # A unit may be in the singular, or cut short as "min" and "mins" are.
    forms = {u[:n] + s for u in units for n in range(min(3, len(u)), len(u) + 1) for s in ("", "s")}
    unit = "|".join(map(re.escape, forms))
    return re.sub(
        rf"^(?:about|~|約)? ?(-?) ?(?:(?=[£$€¥])(?:{unit}))?(.*?) ?(?:{unit})?$", r"\1\2", step
    )


def _readings(step: str) -> list[_Reading]:
    """A comma may mark thousands or decimals, and in 1,200 it could be either."""
    grouped = r"(?<![\d.,])[1-9]\d{0,2}(?:[, ]\d{3})+(?!\d)"
    whole = re.sub(grouped, lambda digits: re.sub("[, ]", "", digits[0]), step)
    readings = []
    for form in dict.fromkeys([whole, re.sub(r",(?=\d)", ".", step)]):
        with suppress(ValueError, SyntaxError, ArithmeticError):
            readings.append(_reading(form))
    return [reading for reading in readings if math.isfinite(reading.value)]


def _reading(form: str) -> _Reading:
    """A number or plain arithmetic. Anything else raises an error."""
    if alone := re.fullmatch(rf"([-+]?) ?({_NUMBER})(%?)", form):
        digits, _, power = alone[2].partition("e")
        places = len(digits.partition(".")[2]) - int(power or 0) + 2 * len(alone[3])
        return _Reading(float(alone[1] + alone[2]) / 100 ** len(alone[3]), 10.0**-places)
    # 0.7+-0.1 may be a margin, and 200/3% either of two numbers.
    if re.search(r"\+ ?-|^[\d.]+ ?/ ?[\d.]+%", form):
        raise ValueError(form)
    form = re.sub(r"(?<![\d.])(\d+) (\d+ ?/ ?\d+)", r"(\1+\2)", form)
    form = re.sub(rf"({_NUMBER})(%?)", lambda n: f" {float(n[1]) / 100 ** len(n[2])} ", form)
    if not re.fullmatch(r"[-+*/()\d.e ]+", form):
        raise ValueError(form)
    return _Reading(_worked_out(ast.parse(form.strip(), mode="eval").body), 0)


def _worked_out(node: ast.expr) -> float:
    match node:
        case ast.Constant(float(value)):
            return value
        case ast.UnaryOp(ast.USub(), operand):
            return -_worked_out(operand)
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            return _OPERATORS[type(sign)](_worked_out(left), _worked_out(right))
    raise ValueError(ast.dump(node))


def _near_miss(reading: _Reading, answer: float) -> str:
    if 0 < answer <= 1 and _Reading(reading.value / 100, reading.last_place / 100).fits(answer):
        return tr("That is 100 times the answer. A percentage needs its % sign.")
    if abs(reading.value - answer) <= min(reading.last_place / 2, abs(answer) / 4):
        return tr("That is near, but rounded too far. Keep two decimal places, or give a fraction.")
    return tr(
        "That is not one of the usual mistakes. Follow the working to see where yours differs."
    )
