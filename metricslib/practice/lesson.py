"""What a notebook calls `practice`."""

import builtins
import inspect
import linecache
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from metricslib.locale import ENGLISH, language, use_language
from metricslib.practice.cards import Card, question_card, tally_card, verdict_card
from metricslib.practice.diagnoses import explained
from metricslib.practice.progress import Progress, learner_progress
from metricslib.practice.records import Exercise, Question
from metricslib.practice.sheet import Sheet, hints, load_sheet, solution


@dataclass(frozen=True)
class Help:
    data: str

    def _repr_markdown_(self) -> str:
        return self.data


class Practice:
    """Without a `progress`, what is solved is remembered by this object alone."""

    def __init__(
        self,
        items: Sequence[Exercise | Question],
        lesson: str = "",
        progress: Progress | None = None,
    ) -> None:
        self.sheet = Sheet(items, lesson, progress or Progress())
        self.items = self.sheet.items

    def ask(self, name: str) -> Card:
        """Show a question."""
        return question_card(self.sheet, name)

    def check(self, name: str, answer: Any) -> Card:
        """Try your function, and say whether it is right and, if not, what went wrong."""
        return verdict_card(self.sheet, name, self.sheet.check(name, answer, _code_of(answer)))

    def hint(self, name: str) -> Help:
        """Give an exercise's next hint, as its Hint button does."""
        steps = hints(self.sheet.find(name, Exercise))
        self.sheet.helped(name, "hint")
        return Help(steps[self.sheet.hints_opened(name) - 1])

    def solution(self, name: str) -> Help:
        """Show an exercise's solution, as its Solution button does."""
        text = solution(self.sheet.find(name, Exercise), self.sheet.lesson)
        self.sheet.helped(name, "solution")
        return Help(text)

    def progress(self) -> Card:
        """Say what is solved and what remains. The card follows later answers by itself."""
        return tally_card(self.sheet)


def load_practice(lesson: str) -> Practice:
    """The practice of the notebook with this name, with the progress kept in the current folder.

    A translated notebook's name, such as "ja/05_roc_auc", also chooses the language from here on.
    """
    edition, _, name = lesson.rpartition("/")
    if edition:
        use_language(edition)
    if hasattr(builtins, "get_ipython"):
        builtins.get_ipython().events.register("post_run_cell", _explain_error)
    sheet = load_sheet(name, _progress_of(name), Path.cwd())
    return Practice(list(sheet.items.values()), sheet.lesson, sheet.progress)


@cache
def _progress_of(lesson: str) -> Progress:
    """Where it was first looked for, so that a later `%cd` does not split the record."""
    return learner_progress()


def _explain_error(run: Any) -> None:
    """A cell that Python cannot read never reaches its check, so this follows every cell."""
    from IPython.display import display  # Not above, since a reading page has no IPython.

    advice = run and explained(run.error_before_exec or run.error_in_exec)
    if advice and language() != ENGLISH:
        display(Help(advice))


def _code_of(function: Any) -> str:
    """The cell that defines a function, with its helpers and imports but without the check."""
    try:
        file, alone = inspect.getfile(function), inspect.getsource(function)
    except (OSError, TypeError):
        return ""
    if os.path.exists(file):
        return alone.strip()
    cell = "".join(linecache.getlines(file))
    return re.sub(r"(?ms)^\w+\.check\(.*?\)[^\n)]*$", "", cell).strip() or cell.strip()
