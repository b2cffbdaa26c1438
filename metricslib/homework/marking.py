"""Whose each file is, what it scores, and what the lecturer must look at."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from metricslib.homework.key import Key, Paper
from metricslib.homework.naming import Names
from metricslib.homework.paper import CODE, Written, lines_of, written
from metricslib.homework.submissions import File
from metricslib.locale import listed, speaking, tr
from metricslib.problems import Problem
from metricslib.problems.answers import Verdict, mark
from metricslib.report.wording import shown

Status = Literal["marked", "check", "repeated", "blank", "unreadable", "missing"]


@dataclass(frozen=True)
class Script:
    """One notebook's answers, marked."""

    file: str
    typed: list[str]
    verdicts: list[Verdict]

    @property
    def score(self) -> int:
        return sum(verdict.outcome == "right" for verdict in self.verdicts)

    def numbers(self, outcome: str) -> list[int]:
        return [i for i, verdict in enumerate(self.verdicts, 1) if verdict.outcome == outcome]


@dataclass(frozen=True)
class Result:
    """With no `script` there is no mark, and `notes` say why."""

    paper: Paper
    status: Status
    script: Script | None
    notes: list[str]


@dataclass(frozen=True)
class Marking:
    """`strays` are sentences on the files that are nobody's."""

    key: Key
    results: list[Result]
    strays: list[str]


@dataclass
class _Pile:
    scripts: list[Script] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    disputes: list[str] = field(default_factory=list)


def mark_all(key: Key, files: Iterable[File]) -> Marking:
    papers, names = {paper.code: paper for paper in key.papers}, Names(key.papers)
    piles: dict[str, _Pile] = defaultdict(_Pile)
    strays = []
    for file in files:
        codes = {code.decode() for code in CODE.findall(file.content)}
        owners = [papers[code] for code in sorted(codes & papers.keys())]
        name = shown(file.name, 200)
        try:
            lines, fault = lines_of(file.content), ""
        except ValueError:
            lines, fault = [], file.fault or _not_a_notebook(file)
        if len(owners) == 1 and not fault:
            with speaking(key.language):  # The diagnoses are for the student.
                script = _script(name, lines, owners[0], key)
            if not (others := names.in_path(file.name, owners[0])):
                piles[owners[0].code].scripts.append(script)
                continue
            for paper in (*owners, *others):
                piles[paper.code].disputes.append(_disputed(script, owners[0], others))
            continue
        # A file's name is only a hint of whose it is, so it never earns a mark.
        blamed = (owners if lines or len(owners) == 1 else []) or names.in_path(file.name)
        note = _about(name, fault or _unclaimed(owners, codes))
        for paper in blamed:
            piles[paper.code].faults.append(note)
        strays += [] if blamed else [note]
    return Marking(key, [_result(paper, piles[paper.code]) for paper in key.papers], strays)


def _about(file: str, sentence: str) -> str:
    return tr("{file}: {sentence}", file=file, sentence=sentence)


def _not_a_notebook(file: File) -> str:
    if file.name.casefold().endswith(".ipynb"):
        return tr("It is damaged, and cannot be read as a notebook.")
    return tr("It is not a notebook. Only the .ipynb file can be marked.")


def _unclaimed(owners: list[Paper], codes: set[str]) -> str:
    if owners:
        students = listed(shown(paper.student.name) for paper in owners)
        return tr("It holds parts of more than one paper: {students}.", students=students)
    if codes:
        return tr("It is a paper from another set, which this key does not mark.")
    return tr("It is a notebook, but has no paper's code in it.")


def _disputed(script: Script, owner: Paper, others: list[Paper]) -> str:
    said = tr(
        "Its name or folder says {named}, but it is the paper of {owner}. It would score {score}. "
        "If {owner} did hand it in, rename it and mark again.",
        named=listed(shown(paper.student.name) for paper in others),
        owner=shown(owner.student.name),
        score=script.score,
    )
    return _about(script.file, said)


def _script(file: str, lines: list[str], paper: Paper, key: Key) -> Script:
    found = written(lines, paper, key)
    typed = [shown(" | ".join(dict.fromkeys(one.answers or one.nearby)), 300) for one in found]
    return Script(file, typed, list(map(_verdict, paper.problems, found)))


def _verdict(problem: Problem, found: Written) -> Verdict:
    """An answer out of its place, or one of several, may be scratch work, so is never wrong."""
    verdicts = [mark(problem, form) for form in set(found.answers or found.nearby)]
    if {verdict.outcome for verdict in verdicts} == {"right"} or len(set(found.answers)) == 1:
        return verdicts[0]
    if found.answers:
        said = tr("This problem was answered more than once, in different ways.")
    elif found.nearby or not found.is_whole:
        said = tr("No answer is in its place, but something near it was changed.")
    else:
        return mark(problem, "")
    return Verdict("unreadable", said)


def _result(paper: Paper, pile: _Pile) -> Result:
    answered = [script for script in pile.scripts if any(script.typed)]
    if not answered:
        unsaved = tr("It has no answers, and may not have been saved.")
        blanks = [_about(script.file, unsaved) for script in pile.scripts]
        if pile.disputes:
            return Result(paper, "check", None, pile.disputes + blanks + pile.faults)
        if blanks or pile.faults:
            return Result(paper, "blank" if blanks else "unreadable", None, blanks + pile.faults)
        return Result(paper, "missing", None, [tr("No file with this paper was handed in.")])
    script, notes = answered[0], pile.disputes + pile.faults
    if any(other.typed != script.typed for other in answered):
        scores = [_about(s.file, tr("It would score {score}.", score=s.score)) for s in answered]
        advice = tr("The copies differ. Remove all but one, and mark again.")
        return Result(paper, "repeated", None, [advice, *scores, *notes])
    if len(pile.scripts) > 1:
        files = listed(other.file for other in pile.scripts if other is not script)
        notes.append(
            tr(
                "Marked {file}. Also handed in, the same or with no answers: {others}.",
                file=script.file,
                others=files,
            )
        )
    for number in script.numbers("unreadable"):
        typed, answer = script.typed[number - 1], paper.problems[number - 1].written_answer
        notes.append(
            tr(
                "Problem {number} needs your mark: “{typed}”. Its answer is “{answer}”.",
                number=number,
                typed=typed,
                answer=answer,
            )
        )
    status: Status = "check" if notes else "marked"
    if blank := script.numbers("blank"):
        notes.append(tr("Problems with no answer: {numbers}.", numbers=listed(map(str, blank))))
    return Result(paper, status, script, notes)
