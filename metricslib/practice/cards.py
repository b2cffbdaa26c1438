"""What a question, a verdict and the tally show, and what a click on them does."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from markdown_it import MarkdownIt

from metricslib.locale import language, now
from metricslib.practice.checker import Status, Verdict
from metricslib.practice.records import Exercise, Question
from metricslib.practice.sheet import CANNOT_BE_KEPT, Sheet, hints, prompt, solution

Json = dict[str, Any]

_markdown = MarkdownIt("js-default")


@dataclass
class Card:
    """What card.js draws, in a notebook or a reading page. `markdown` stands in for it."""

    kind: str
    sheet: Sheet
    name: str
    markdown: str
    describe: Callable[[], Json]

    @property
    def content(self) -> Json:
        unkept = self.sheet.progress.cannot_be_kept and self.kind != "progress"
        return self.describe() | ({"note": _markdown.render(now(CANNOT_BE_KEPT))} if unkept else {})

    @property
    def state(self) -> Json:
        picked = self.sheet.picked(self.name) if self.kind == "question" else []
        names = {"lesson": self.sheet.lesson, "item": self.name, "lang": language()}
        return {"content": self.content | names, "picked": picked}

    def receive(self, message: Json) -> None:
        self.sheet.receive(self.name, message)

    def _repr_mimebundle_(self, **_: object) -> tuple[Json, Json]:
        # Not above, since a reading page has no Jupyter.
        from metricslib.practice.widget import ShownCard

        return ShownCard(self, self.sheet.progress)._repr_mimebundle_()


def question_card(sheet: Sheet, name: str) -> Card:
    question = sheet.find(name, Question)
    options = [
        {"html": _markdown.renderInline(o.text), "why": _markdown.render(o.why), "right": o.right}
        for o in question.options
    ]
    content = {"tone": "question", "html": _markdown.render(prompt(question)), "options": options}
    return Card("question", sheet, name, sheet.question_text(name), lambda: content)


def verdict_card(sheet: Sheet, name: str, verdict: Verdict) -> Card:
    exercise = sheet.find(name, Exercise)
    offered = [] if verdict.status is Status.RIGHT else hints(exercise)
    content = _content(verdict) | {
        "hints": list(map(_markdown.render, offered)),
        "opened": sheet.hints_opened(name),
        "solution": _markdown.render(solution(exercise, sheet.lesson)),
    }
    return Card("verdict", sheet, name, verdict.text, lambda: content)


def tally_card(sheet: Sheet) -> Card:
    def describe() -> Json:
        return _content(sheet.tally()) | {"restart": bool(sheet.progress.entries(sheet.lesson))}

    return Card("progress", sheet, "", sheet.tally().text, describe)


def _content(verdict: Verdict) -> Json:
    return {"tone": verdict.status.value, "html": _markdown.render(verdict.text)}
