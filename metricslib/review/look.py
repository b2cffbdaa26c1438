"""The style sheet of the panes, and the pieces of HTML that more than one of them uses."""

from pathlib import Path
from string import ascii_uppercase

from metricslib.locale import now, tr, trc
from metricslib.problems import Problem, markup
from metricslib.problems.answers import HOW_TO_ANSWER, LONGEST
from metricslib.problems.markup import tag, text
from metricslib.problems.topics import Topic

STYLE = markup.STYLE + Path(__file__).with_name("pane.css").read_text(encoding="utf-8")


def button(label: str, do: str, main: bool = False) -> str:
    return text("button", label, name="do", value=do, class_="ml-main" if main else "ml-plain")


def notice(words: str) -> str:
    return text("p", words, class_="ml-notice", role="alert") if words else ""


def section_link(topic: Topic) -> str:
    words = tr(
        "Reread “{section}” in lesson {lesson}", section=topic.section, lesson=topic.lesson.number
    )
    return tag("p", text("a", words, href=topic.link), class_="ml-reread")


def answer_form(problem: Problem, typed: str, *rest: str, **fields: object) -> str:
    """A problem with a place to answer it. Enter presses the first button in `rest`."""
    if problem.options:
        options = (
            tag(
                "label",
                tag("input", type="radio", name="answer", value=letter, checked=letter == typed),
                text("b", letter),
                text("span", option),
            )
            for letter, option in zip(ascii_uppercase, problem.options, strict=False)
        )
        place = tag("div", *options, class_="ml-choices", role="radiogroup")
    else:
        box = tag(
            "input",
            name="answer",
            value=typed,
            maxlength=LONGEST,
            autocomplete="off",
            autocapitalize="off",
            spellcheck="false",
            aria_label=trc("review", "Your answer"),
        )
        place = tag("label", box, text("small", now(HOW_TO_ANSWER)), class_="ml-typed")
    hidden = (tag("input", type="hidden", name=name, value=v) for name, v in fields.items())
    return tag("form", markup.statement(problem), place, *hidden, *rest)
