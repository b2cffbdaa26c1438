"""One lesson's questions and exercises, and what a learner has done with them, as Markdown."""

import inspect
import re
import textwrap
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from string import ascii_uppercase
from typing import Any, TypeVar

from metricslib.course import MATERIAL
from metricslib.locale import joined, later, listed, now, tr, trc
from metricslib.practice.checker import Status, Verdict, check
from metricslib.practice.items import items_of, lesson_with_practice
from metricslib.practice.progress import DRAFT, HELP, RIGHT, WRONG, Entry, Progress, Standing
from metricslib.practice.records import Exercise, Question

Item = TypeVar("Item", Exercise, Question)

CANNOT_BE_KEPT = later(
    "*Your progress cannot be kept, because its file cannot be written here. "
    "To keep it, copy the lessons to a folder of your own.*"
)
_FROM_BEFORE = later(
    "**Not counted.** This is your code from before you started again. Write it afresh: any "
    "change makes it a new try."
)
_RULE = "\n\n---\n\n"


class Sheet:
    def __init__(
        self, items: Sequence[Exercise | Question], lesson: str, progress: Progress
    ) -> None:
        self.items = {item.name: item for item in items}
        self.lesson = lesson
        self.progress = progress

    def find(self, name: str, kind: type[Item]) -> Item:
        if isinstance(item := self.items.get(name), kind):
            return item
        names = [other.name for other in self.items.values() if isinstance(other, kind)]
        raise ValueError(
            f"This lesson has no {kind.__name__.lower()} {name!r}. It has {names}. "
            f"One of your own goes in {MATERIAL}/{self.lesson}/practice.py."
        )

    def receive(self, name: str, message: dict[str, Any]) -> None:
        """Record what a card or a page says that the learner did. A draft is unchecked code."""
        time = datetime.fromisoformat(message["time"]) if "time" in message else None
        match message:
            case {"draft": code} if code != self.code(name):
                self.progress.record(self.lesson, name, DRAFT, time=time, code=code)
            case {"pick": option}:
                self.pick(name, option, time)
            case {"help": by}:
                self.helped(name, by, time)
            case {"restart": True}:
                self.progress.start_again(self.lesson)

    def pick(self, name: str, option: int, time: datetime | None = None) -> None:
        """Record a click on one of a question's options, counted from 0."""
        event = RIGHT if self.find(name, Question).options[option].right else WRONG
        if option not in self.picked(name):
            self.progress.record(self.lesson, name, event, time=time, option=option)

    def picked(self, name: str) -> list[int]:
        options = range(len(self.find(name, Question).options))
        picks = (entry.data.get("option") for entry in self._attempts(name))
        return list(dict.fromkeys(i for pick in picks for i in options if i == pick))

    def check(self, name: str, answer: Any, code: str) -> Verdict:
        """Check a function and record the attempt, unless it is untouched or merely run again."""
        verdict = check(self.find(name, Exercise), answer)
        event = RIGHT if verdict.status is Status.RIGHT else WRONG
        last = [(entry.event, entry.data.get("code")) for entry in self._attempts(name)[-1:]]
        if verdict.status is Status.UNTRIED:
            return Verdict(verdict.status, self.with_kept_code(name, verdict.text, code))
        if not last and code and code.split() in map(str.split, self._codes(name, RIGHT, WRONG)):
            return Verdict(Status.UNTRIED, now(_FROM_BEFORE))
        if last != [(event, code)]:
            self.progress.record(self.lesson, name, event, code=code)
        return verdict

    def code(self, name: str) -> str:
        """What was last written for an exercise, checked or not. Starting again leaves it."""
        return next(reversed(self._codes(name, RIGHT, WRONG, DRAFT)), "")

    def helped(self, name: str, by: str, time: datetime | None = None) -> None:
        """Record that an exercise's "hint" or "solution" was opened."""
        self.progress.record(self.lesson, name, HELP, time=time, by=by)

    def hints_opened(self, name: str) -> int:
        opened = sum(e.data.get("by") == "hint" for e in self.progress.entries(self.lesson, name))
        return min(opened, len(self.find(name, Exercise).hints))

    def standings(self) -> dict[str, Standing]:
        entries = self.progress.entries(self.lesson)
        return {name: Standing.of(e for e in entries if e.item == name) for name in self.items}

    def tally(self) -> Verdict:
        """The core's score. Further practice is counted apart, and never remains to be done."""
        standings = self.standings()
        core = [item for item in self.items.values() if not item.further]
        left = [item for item in core if standings[item.name] is Standing.NOT_YET]
        sentences = [_score([standings[item.name] for item in core])]
        if code := self._names([item for item in left if isinstance(item, Exercise)]):
            sentences.append(tr("Code to do: {names}.", names=code))
        if questions := self._names([item for item in left if isinstance(item, Question)]):
            sentences.append(tr("Questions to answer: {names}.", names=questions))
        if not left:
            sentences.append(tr("You have finished this lesson."))
        paragraphs = [joined(sentences)]
        if helped := [self.items[name] for name in standings if standings[name] is Standing.LATER]:
            names = self._names(helped)
            paragraphs.append(tr("Worth another look in a few days: {names}.", names=names))
        if further := [standings[name] for name, item in self.items.items() if item.further]:
            solved, total = len(further) - further.count(Standing.NOT_YET), len(further)
            paragraphs.append(
                tr("Going further, if you wish: {n} of {total} solved.", n=solved, total=total)
            )
        if self.progress.cannot_be_kept:
            paragraphs.append(now(CANNOT_BE_KEPT))
        return Verdict(Status.UNTRIED if left else Status.RIGHT, "\n\n".join(paragraphs))

    def question_text(self, name: str) -> str:
        """A question and its options, with the explanations of those that were picked."""
        question, picked = self.find(name, Question), self.picked(name)
        rows = []
        for i, option in enumerate(question.options):
            rows.append(f"- **{ascii_uppercase[i]}.** {option.text}")
            if i in picked:
                why = joined([tr("**Right.**") if option.right else tr("**No.**"), option.why])
                rows.append(textwrap.indent(why, "  > ", lambda _: True))
        return "\n".join([prompt(question), "", *rows])

    def with_kept_code(self, name: str, verdict: str, cell: str) -> str:
        """A verdict's text, followed by the learner's last code if the cell does not hold it."""
        verdict, code = verdict.partition(_RULE)[0], self.code(name)
        begun = any("code" in entry.data for entry in self.progress.entries(self.lesson, name))
        if not begun or set(code.splitlines()) <= set(cell.splitlines()):
            return verdict
        if Standing.of(self._attempts(name)) is Standing.NOT_YET:
            note = tr("Your earlier code for this exercise is kept:")
        else:
            note = tr("Solved earlier, which still counts. Your last code:")
        return f"{verdict}{_RULE}{note}\n\n{textwrap.indent(code, '    ')}"

    def _names(self, items: Sequence[Exercise | Question]) -> str:
        return listed(
            f"`{i.name}`"
            if isinstance(i, Exercise)
            else tr("{question}", question=trc(self.lesson, i.name))
            for i in items
        )

    def _codes(self, name: str, *events: str) -> list[str]:
        entries = (e for e in self.progress.history(self.lesson, name) if e.event in events)
        return [code for entry in entries if isinstance(code := entry.data.get("code"), str)]

    def _attempts(self, name: str) -> list[Entry]:
        return [e for e in self.progress.entries(self.lesson, name) if e.event in (RIGHT, WRONG)]


def _score(standings: list[Standing]) -> str:
    first, helped = standings.count(Standing.FIRST_TRY), standings.count(Standing.LATER)
    counts = {"solved": first + helped, "total": len(standings)}
    if helped:
        return tr(
            "**{solved} of {total} solved: {first} at the first try, "
            "{helped} after a miss or with help.**",
            first=first,
            helped=helped,
            **counts,
        )
    if first:
        return tr("**{solved} of {total} solved, at the first try.**", **counts)
    return tr("**0 of {total} solved.**", **counts)


def load_sheet(lesson: str, progress: Progress, folder: Path | None = None) -> Sheet:
    """By a lesson's id or its notebook's name, with any practice that `folder` adds to it."""
    found = lesson_with_practice(lesson, folder)
    return Sheet([item.translated(found.id) for item in items_of(found)], found.id, progress)


def prompt(question: Question) -> str:
    kind = tr("**Predict.**") if question.prediction else tr("**Question.**")
    return joined([kind, question.prompt])


def hints(exercise: Exercise) -> list[str]:
    total = len(exercise.hints)
    return [
        tr("**Hint {i} of {total}.** {hint}", i=i, total=total, hint=hint)
        for i, hint in enumerate(exercise.hints, 1)
    ]


def solution(exercise: Exercise, lesson: str = "") -> str:
    code = inspect.getsource(exercise.solution)
    code = re.sub(r"(?<=  # ).*", lambda comment: trc(lesson, comment[0]), code)
    return f"```python\n{code}```\n\n{exercise.explanation}"
