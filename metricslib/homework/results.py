"""What marking writes: the marks, a page for each student, and one for the lecturer."""

import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from metricslib.homework.gradebook import as_csv
from metricslib.homework.key import Heading
from metricslib.homework.marking import Marking, Result, Script
from metricslib.locale import ENGLISH, joined, language, later, listed, now, tr, trc
from metricslib.problems import markup
from metricslib.problems.answers import as_written
from metricslib.problems.markup import tag, text

_STYLE = markup.STYLE + Path(__file__).with_name("results.css").read_text(encoding="utf-8")
_POINTS = {"right": 1, "wrong": 0, "blank": 0, "unreadable": ""}
STATUSES = {
    str(status): status
    for status in (
        later("marked", "status of a paper"),
        later("check", "status of a paper"),
        later("repeated", "status of a paper"),
        later("blank", "status of a paper"),
        later("unreadable", "status of a paper"),
        later("missing", "status of a paper"),
        later("unclaimed", "status of a paper"),
    )
}


@dataclass(frozen=True)
class CommonMistake:
    students: int
    problem: int
    title: str
    example: str


def marks_table(marking: Marking) -> str:
    """The roster's own columns, and then ours. Where there is no mark the cell is empty, not 0."""
    total, roster = len(marking.key.headings), list(marking.results[0].paper.student.row)
    problems = (trc("homework", "Problem {number}", number=i + 1) for i in range(total))
    ours = [
        trc("homework", "Mark"),
        trc("homework", "Out of"),
        trc("homework", "Status"),
        *problems,
        trc("homework", "Notes"),
    ]
    taken = {name.casefold() for name in roster}
    ours = [tr("{column} (homework)", column=c) if c.casefold() in taken else c for c in ours]
    rows: list[list[object]] = [[*roster, *ours]]
    for result in marking.results:
        script = result.script
        points = [_POINTS[v.outcome] for v in script.verdicts] if script else [""] * total
        marks = [script.score if script else "", total, now(STATUSES[result.status]), *points]
        rows.append([*result.paper.student.row.values(), *marks, joined(result.notes)])
    return as_csv([[_inert(str(cell)) for cell in row] for row in rows])


def commonest_mistakes(marking: Marking) -> list[CommonMistake]:
    made = defaultdict(list)
    for paper, script in ((r.paper, r.script) for r in marking.results if r.script):
        for i, (problem, verdict) in enumerate(zip(paper.problems, script.verdicts, strict=True)):
            if verdict.kind is not None:
                example = verdict.diagnosis
                if problem.options:
                    option = as_written(problem, script.typed[i])
                    example = tr("“{option}” {diagnosis}", option=option, diagnosis=example)
                made[i, verdict.kind].append(example)
    found = [
        CommonMistake(len(diagnoses), i + 1, marking.key.headings[i].title, diagnoses[0])
        for (i, _), diagnoses in made.items()
    ]
    return sorted(found, key=lambda mistake: (-mistake.students, mistake.problem))


def feedback_page(result: Result, script: Script, headings: list[Heading]) -> str:
    sections = []
    marked = zip(headings, result.paper.problems, script.typed, script.verdicts, strict=True)
    for number, (heading, problem, typed, verdict) in enumerate(marked, 1):
        reread = tr("Reread “{section}” in lesson {lesson}.", **vars(heading))
        title = text("h2", markup.heading(number, heading.title))
        body = markup.printed(problem) + markup.feedback(problem, typed, verdict)
        advice = "" if verdict.outcome == "right" else text("p", reread, class_="quiet")
        sections.append(tag("section", title, body, advice))
    score = text("p", markup.score(script.score, len(headings)), class_="score")
    if unread := listed(map(str, script.numbers("unreadable"))):
        left = tr(
            "Problems left for your lecturer to mark, and not yet counted: {numbers}.",
            numbers=unread,
        )
        score += text("p", left)
    return _page(tr("Homework: {name}", name=result.paper.student.name), score, *sections)


def class_page(marking: Marking) -> str:
    scripts = _scripts(marking)
    parts = [text("p", headline(marking), class_="score")]
    looks = (r for r in marking.results if r.status != "marked")
    rows = [(r.paper.student.name, now(STATUSES[r.status]), joined(r.notes)) for r in looks]
    rows += [("", now(STATUSES["unclaimed"]), stray) for stray in marking.strays]
    attention = [[text("td", cell) for cell in row] for row in rows]
    problem = trc("homework", "Problem")
    heads = [trc("homework", "Student"), trc("homework", "Status"), trc("homework", "Why")]
    parts.append(_table(tr("To look at"), heads, attention))
    mistakes = [
        [
            _bar(mistake.students, len(scripts), "ml-shaky"),
            text("td", f"{mistake.problem}. {mistake.title}"),
            text("td", mistake.example),
        ]
        for mistake in commonest_mistakes(marking)[:10]
    ]
    heads = [trc("homework", "Students"), problem, trc("homework", "For example")]
    parts.append(_table(tr("The commonest mistakes"), heads, mistakes))
    problems = [
        [
            _bar(sum(s.verdicts[i].outcome == "right" for s in scripts), len(scripts), "ml-sure"),
            text("td", f"{i + 1}. {heading.title}"),
            text("td", tr("“{section}” in lesson {lesson}", **vars(heading))),
        ]
        for i, heading in enumerate(marking.key.headings if scripts else [])
    ]
    heads = [trc("homework", "Right"), problem, trc("homework", "Taught in")]
    parts.append(_table(tr("Problem by problem"), heads, problems))
    return _page(tr("Homework: the class"), *parts)


def headline(marking: Marking) -> str:
    scripts, papers, total = _scripts(marking), len(marking.results), len(marking.key.headings)
    if not scripts:
        return tr("Marked 0 of {papers} papers.", papers=papers)
    mean = sum(script.score for script in scripts) / len(scripts)
    return tr(
        "Marked {n} of {papers} papers, with a mean of {mean:.1f} out of {total}.",
        n=len(scripts),
        papers=papers,
        mean=mean,
        total=total,
    )


def _scripts(marking: Marking) -> list[Script]:
    return [result.script for result in marking.results if result.script]


def _inert(cell: str) -> str:
    """A spreadsheet would take such a cell for a formula. The apostrophe keeps it text."""
    return f"'{cell}" if re.match(r"\s*(?!-[\d.]*$)[-=+@＝＋－＠]", cell) else cell


def _bar(count: int, whole: int, tone: str) -> str:
    return text("td", count, class_="bar " + tone, style=f"--share: {count / whole:.0%}")


def _table(title: str, heads: list[str], rows: list[list[str]]) -> str:
    head = tag("tr", *(text("th", name) for name in heads))
    table = tag("table", head, *(tag("tr", *row) for row in rows), class_="list")
    return tag("section", text("h2", title), table) if rows else ""


def _page(title: str, *parts: str) -> str:
    body, style, code = tag("body", text("h1", title), *parts), _STYLE, "en-GB"
    if language() != ENGLISH:
        from metricslib.plots.glyphs import japanese_css  # Slow to import, and English needs none.

        style, code = style + japanese_css(body), language()
    head = (
        '<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        text("title", title),
        tag("style", style),
    )
    return "<!doctype html>\n" + tag("html", tag("head", *head), body, lang=code)
