"""A student's notebook: how it is written, and how its answers are read back as text."""

import json
import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass, field
from string import ascii_uppercase
from typing import Any

from metricslib.homework.key import PROMPTS, Key, Paper
from metricslib.locale import now, tr, trc
from metricslib.problems import Problem
from metricslib.problems.answers import HOW_TO_ANSWER

CODE = re.compile(rb"paper-[0-9a-f]{12}")
_ANSWER = re.compile(r"answer_(\d{1,4}) ?[=:](?!=)(.*)", re.I)
_REASSIGNED = re.compile(r"\banswer_(\d{1,4})\b[\w ,]*[-+*/%]*=(?!=)", re.I)
_NUMBERED = re.compile(
    r"\b(?:problem|question|answer|ans|q|問題?)[ _]?(\d{1,4})(?!\d)|^(\d{1,4})[.):] ",
    re.I,  # English
)
_QUOTES = str.maketrans("", "", "\"'`“”„‘’「」『』")


@dataclass
class Written:
    """What a notebook holds for one problem: in its answer's place, and elsewhere near it."""

    answers: list[str] = field(default_factory=list)
    nearby: list[str] = field(default_factory=list)
    has_place: bool = False
    is_whole: bool = False


def notebook(paper: Paper, key: Key) -> str:
    cells = [_cell("markdown", _opening(paper))]
    for number, problem in enumerate(paper.problems, 1):
        cells.append(_cell("markdown", _printed(number, problem, key)))
        cells.append(_cell("code", f'answer_{number} = ""  # {key.prompts[bool(problem.options)]}'))
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    content = {
        "cells": [cell | {"id": f"cell-{i}"} for i, cell in enumerate(cells)],
        # The code is here too, in case the first cell is deleted.
        "metadata": {"kernelspec": kernel, "metricslib": paper.code},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(content, indent=1, ensure_ascii=False) + "\n"


def lines_of(content: bytes) -> list[str]:
    """Those of every cell, in order. Raises ValueError if this is no notebook."""
    try:
        return _lines("\n".join("".join(cell["source"]) for cell in json.loads(content)["cells"]))
    except (TypeError, KeyError, RecursionError) as error:
        raise ValueError from error


def written(lines: list[str], paper: Paper, key: Key) -> list[Written]:
    """A line that was not printed belongs to the problem above it, and to any that it names."""
    printed = [_lines(_printed(i, problem, key)) for i, problem in enumerate(paper.problems, 1)]
    titles = {own[0]: number for number, own in enumerate(printed, 1)}
    ours, present = set(_lines(_opening(paper))).union(*printed), set(lines)
    prompt = "|".join(re.escape(_narrow(prompt)) for prompt in (*key.prompts, *PROMPTS))
    found: dict[int, Written] = defaultdict(Written)
    number = 0
    for line in lines:
        if answer := _ANSWER.fullmatch(line):
            number, (typed, _, remark) = int(answer[1]), answer[2].partition("#")
            found[number].has_place = True
            found[number].answers += filter(None, [_bare(typed)])
            found[number].nearby += filter(None, [_bare(re.sub(prompt, "", remark))])
        elif line in ours:
            number = titles.get(line, number)
        else:
            for other in _REASSIGNED.findall(line.partition("#")[0]):
                found[int(other)].answers.append(line)
            for near in {number, *(int(a or b) for a, b in _NUMBERED.findall(line))}:
                found[near].nearby += filter(None, [_bare(line)])
    for number, own in enumerate(printed, 1):
        found[number].is_whole = found[number].has_place and present.issuperset(own)
    return [found[number] for number in titles.values()]


def _lines(source: str) -> list[str]:
    return [" ".join(line.split()) for line in _narrow(source).splitlines() if line.strip()]


def _printed(number: int, problem: Problem, key: Key) -> str:
    heading = key.headings[number - 1]
    title = trc("homework", "Problem {number}", number=number)
    source = tr("*Lesson {lesson}: {title}*", lesson=heading.lesson, title=heading.lesson_title)
    return f"## {title}\n\n{source}\n\n{_markdown(problem)}"


def _opening(paper: Paper) -> str:
    paragraphs = [
        "# " + trc("homework", "Homework"),
        tr("For **{name}** (`{code}`)", name=_literal(paper.student.name), code=paper.code),
        tr(
            "The numbers on this paper are yours alone. Work each problem on paper, or in cells "
            "that you add, and type the answer between the quotation marks under it, as in "
            '`"0.75"`, `"3/4"` or `"B"`. {how}',
            how=now(HOW_TO_ANSWER),
        ),
        tr(
            "**Your code will not be run**, so type the number itself, and not a variable or a "
            "sentence. You need not run anything either. Save this notebook, and hand in the "
            "`.ipynb` file. In Colab, choose **File ▸ Download ▸ Download .ipynb**."
        ),
    ]
    return "\n\n".join(paragraphs)


def _narrow(source: str) -> str:
    """A Japanese keyboard may have typed the name, the equals sign or the quotes in full width.

    Brackets stay wide, since they set a remark off as a space and a narrow one do.
    """
    return re.sub("[！-＇＊-～　]", lambda wide: unicodedata.normalize("NFKC", wide[0]), source)


def _bare(code: str) -> str:
    return " ".join(code.translate(_QUOTES).split())


def _cell(kind: str, source: str) -> dict[str, Any]:
    unrun: dict = {"execution_count": None, "outputs": []} if kind == "code" else {}
    return {"cell_type": kind, "metadata": {}, "source": source.splitlines(keepends=True), **unrun}


def _markdown(problem: Problem) -> str:
    parts = [_literal(problem.situation)]
    if problem.table:
        head, *rows = ([_literal(cell) for cell in row] for row in problem.table)
        rule = [":--", *[":-:"] * (len(head) - 1)]
        parts.append("\n".join(f"| {' | '.join(row)} |" for row in (head, rule, *rows)))
    parts.append(f"**{_literal(problem.question)}**")
    lettered = zip(ascii_uppercase, problem.options, strict=False)
    parts.append("\n".join(f"- **{letter}.** {_literal(option)}" for letter, option in lettered))
    return "\n\n".join(parts).strip()


def _literal(words: str) -> str:
    """Text in which neither Markdown, HTML nor MathJax finds anything to act on."""
    safe = re.sub(r"[\\`*_\[\]<>&|~@]|:(?=//)", lambda sign: f"&#{ord(sign[0])};", words)
    return safe.replace("$", "<span>&#36;</span>")
