"""What the user may settle, and how the report asks for it instead of guessing."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from .wording import listing, shown

TASKS = ("regression", "binary", "multiclass", "ordinal", "multilabel")


@dataclass(frozen=True)
class Options:
    task: str | None = None
    positive: Any = None
    labels: Sequence[Any] | None = None
    threshold: float | None = None
    seed: int = 0


class OptionNeeded(ValueError):
    """The input can be read in more than one way. Each interface words the request in its own."""

    def __init__(self, cause: str, option: str, *choices: Any) -> None:
        self.cause, self.option, self.choices = cause, option, choices
        calls = [f"{option}={choice!r}" for choice in choices]
        super().__init__(f"{cause} Pass {listing(calls, 'or') or option + '='}.")

    def for_command(self) -> str:
        flags = [f"--{self.option} {_shell(_typed(choice))}" for choice in self.choices]
        return f"{self.cause} Pass {listing(flags, 'or') or '--' + self.option}."

    def for_form(self) -> str:
        values = listing([f"“{_typed(choice)}”" for choice in self.choices], "or")
        return f"{self.cause} Set {self.option.capitalize()}{values and ' to '}{values}."


def _typed(choice: Any) -> str:
    return ",".join(map(shown, choice)) if isinstance(choice, list) else shown(choice)


def _shell(text: str) -> str:
    return text if text.isalnum() else shlex.quote(text)
