"""What a lesson's practice is made of. All text is Markdown, with Unicode in place of LaTeX.

An item marked `further` stands under "Going further", and the lesson is finished without it.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from metricslib.locale import trc


@dataclass(frozen=True)
class Option:
    text: str
    why: str
    right: bool = False


@dataclass(frozen=True)
class Question:
    """One click answers it. A prediction is asked before the explorer that settles it."""

    name: str
    prompt: str
    options: Sequence[Option]
    prediction: bool = False
    further: bool = False

    def translated(self, lesson: str) -> "Question":
        say = partial(trc, lesson)
        options = [Option(say(o.text), say(o.why), o.right) for o in self.options]
        return replace(self, prompt=say(self.prompt), options=options)


class Right(str):
    """The text of the right option."""


def question(name: str, prompt: str, why: Mapping[str, str], *, further: bool = False) -> Question:
    """`why` gives each option, in order, its explanation."""
    options = [Option(str(text), why[text], isinstance(text, Right)) for text in why]
    return Question(name, prompt, options, further=further)


def prediction(
    name: str, prompt: str, why: Mapping[str, str], *, further: bool = False
) -> Question:
    return replace(question(name, prompt, why, further=further), prediction=True)


@dataclass(frozen=True)
class Mistake:
    """A learner whose function behaves like `function` is told `message`."""

    function: Callable[..., Any]
    message: str


@dataclass(frozen=True)
class Exercise:
    """A function to write or, if there is a `bug`, to mend.

    Each of `cases` holds one call's arguments. An answer must equal the solution's. Where many
    answers are right, it need only have the same shape, and `judge(answer, *arguments)` returns
    what is wrong with it, or None.
    """

    solution: Callable[..., Any]
    cases: Sequence[tuple[Any, ...]]
    hints: Sequence[str]
    explanation: str
    mistakes: Sequence[Mistake] = ()
    judge: Callable[..., str | None] | None = None
    bug: Callable[..., Any] | None = None
    further: bool = False

    @property
    def name(self) -> str:
        return self.solution.__name__

    def translated(self, lesson: str) -> "Exercise":
        say, judge = partial(trc, lesson), self.judge
        return replace(
            self,
            hints=[*map(say, self.hints)],
            explanation=say(self.explanation),
            mistakes=[Mistake(slip.function, say(slip.message)) for slip in self.mistakes],
            judge=(lambda *given: (fault := judge(*given)) and say(fault)) if judge else None,
        )


def exercise(
    solution: Callable[..., Any], *, mistakes: Mapping[str, Any] | None = None, **parts: Any
) -> Exercise:
    """`mistakes` gives each message its wrong function. The other parts are `Exercise`'s."""
    typical = [Mistake(function, message) for message, function in (mistakes or {}).items()]
    return Exercise(solution, mistakes=typical, **parts)
