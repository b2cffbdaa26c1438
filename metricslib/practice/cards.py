"""How a question, a verdict and the tally look in a notebook."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from string import ascii_uppercase
from typing import Any

import traitlets
from anywidget import AnyWidget
from ipywidgets import Widget
from markdown_it import MarkdownIt

from metricslib.practice.checker import Status, Verdict
from metricslib.practice.records import Question
from metricslib.widgets import Bundle, Live

_markdown = MarkdownIt("js-default")


class Card(AnyWidget):
    """Text, perhaps with options to pick from, or with help that unfolds a step at a time."""

    _esm = Path(__file__).with_name("card.js").read_text(encoding="utf-8")
    _css = Path(__file__).with_name("card.css").read_text(encoding="utf-8")

    content = traitlets.Dict().tag(sync=True)
    picked = traitlets.List(traitlets.Int()).tag(sync=True)


@dataclass
class ShownCard(Live):
    """A card, and the Markdown that stands in for it and gives no answer away."""

    kind: str
    name: str
    markdown: str
    content: dict[str, Any]
    connect: Callable[[Card], None] = lambda card: None

    def widgets(self) -> list[Widget]:
        card = Card(content=self.content)
        self.connect(card)
        return [card]

    def still(self) -> Bundle:
        return {"text/markdown": self.markdown, "text/plain": self.markdown}, {}


def question_card(question: Question, connect: Callable[[Card], None]) -> ShownCard:
    prompt = f"**{'Predict' if question.prediction else 'Question'}.** {question.prompt}"
    lettered = zip(ascii_uppercase, question.options, strict=False)
    listing = "\n".join(f"- **{letter}.** {option.text}" for letter, option in lettered)
    options = [
        {"html": _markdown.renderInline(o.text), "why": _markdown.render(o.why), "right": o.right}
        for o in question.options
    ]
    content = {"tone": "question", "html": _markdown.render(prompt), "options": options}
    return ShownCard("question", question.name, f"{prompt}\n\n{listing}", content, connect)


def verdict_card(name: str, verdict: Verdict, hints: list[str], solution: str) -> ShownCard:
    content = text_content(verdict.text, verdict.status) | {
        "hints": [] if verdict.status is Status.RIGHT else list(map(_markdown.render, hints)),
        "solution": _markdown.render(solution),
    }
    return ShownCard("verdict", name, verdict.text, content)


def text_content(markdown: str, status: Status) -> dict[str, Any]:
    return {"tone": status.value, "html": _markdown.render(markdown)}
