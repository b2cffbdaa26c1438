"""`metricslib homework set` and `metricslib homework mark`."""

import argparse
import os
import shutil
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path

from metricslib.files import create_file
from metricslib.homework import results
from metricslib.homework.choosing import chosen, course_in, listing
from metricslib.homework.gradebook import gradebooks
from metricslib.homework.key import new_key, read_key
from metricslib.homework.marking import Marking, mark_all
from metricslib.homework.paper import notebook
from metricslib.homework.submissions import handed_in
from metricslib.locale import ENGLISH, columns, languages, now, refusal, speaking, tr, use_language
from metricslib.report.options import OptionNeeded
from metricslib.report.wording import shown


def add_arguments(parser: argparse.ArgumentParser) -> None:
    steps = parser.add_subparsers(metavar="{list,set,mark}", required=True)

    def add_step(name: str, help: str) -> argparse.ArgumentParser:
        return steps.add_parser(name, help=help, description=help)

    own: dict = {"dest": "course", "type": Path, "metavar": "FOLDER"}
    step = add_step("list", help="number the problems, for --lessons")
    step.set_defaults(step=lambda args: print(listing(course_in(args.course))))
    step.add_argument("--from", **own, help="the folder of your course (default: this one)")
    step.add_argument("--lang", choices=languages(), help="the language of the list")

    step = add_step(
        "set", help="write a notebook for each student in DIR/papers, and your key in DIR/key.json"
    )
    step.set_defaults(step=_set)
    add = step.add_argument
    add("roster", metavar="ROSTER", type=Path, help="a CSV, TSV or xlsx file, a row per student")
    add("folder", metavar="DIR", type=Path, help="where to write")
    add(
        "--lessons",
        required=True,
        action="append",
        metavar="3,5.2",
        help="lessons, a range such as 3-6, or single problems such as 5.2",
    )
    add("--core", action="store_true", help="leave out a lesson's problems from Going further")
    add("--from", **own, help="the folder of your course (default: this one)")
    add("--name", action="append", default=[], metavar="COLUMN", help="the names; repeat to join")
    add("--sheet", metavar="NAME", help="the sheet of a workbook, if that is unclear")
    add("--encoding", metavar="NAME", help="the text encoding, if that is unclear")
    add("--lang", choices=languages(), help="the language of the papers (default: en)")

    step = add_step("mark", help="mark the notebooks that came back, without running them")
    step.set_defaults(step=_mark)
    add = step.add_argument
    add("key", metavar="KEY", type=Path, help="the key.json of the set")
    add("submissions", metavar="SUBMISSIONS", type=Path, nargs="+", help="a folder, zip or file")
    add(
        "-o",
        "--output",
        type=Path,
        default=Path("marks.csv"),
        metavar="marks.csv",
        help="the marks; the gradebook's file and the feedback are written beside them",
    )
    add("--column", metavar="NAME", help="the gradebook's column (default: a new one)")
    add("--lang", choices=languages(), help="the language of the marks (default: the papers')")


def run(args: argparse.Namespace) -> None:
    with speaking(args.lang or ENGLISH):
        try:
            args.step(args)
        except FileNotFoundError as error:
            raise refusal("There is no file or folder {path}.", path=error.filename) from None


def _set(args: argparse.Namespace) -> None:
    # Imported here because marking needs no table reader, and starts sooner without one.
    from metricslib.homework.roster import read_roster

    papers, key_file = args.folder / "papers", args.folder / "key.json"
    lessons = course_in(args.course)
    topics = chosen(",".join(args.lessons), lessons, core=args.core)
    _refuse_taken([key_file, papers], tr("An earlier set is never replaced. Name another folder."))
    try:
        key = new_key(*read_roster(args.roster, args.name, args.sheet, args.encoding), topics)
    except OptionNeeded as question:
        raise ValueError(question.for_command()) from None
    notebooks = {f"{paper.stem}.ipynb": notebook(paper, key) for paper in key.papers}
    _create({papers: notebooks, key_file: key.to_json()})
    if folder := lessons[0].folder:
        print(tr("The problems are those of the course in {folder}", folder=folder))
    print(
        tr(
            "Papers: {n}, each of {problems} problems. Hand out {folder}\n"
            "Keep {key} to yourself. It holds every answer, and cannot be made again.",
            n=len(key.papers),
            problems=len(key.headings),
            folder=papers,
            key=key_file,
        )
    )


def _mark(args: argparse.Namespace) -> None:
    key_file = args.key / "key.json" if args.key.is_dir() else args.key
    key = read_key(key_file)
    use_language(args.lang or key.language)
    marks = args.output
    if marks.suffix.casefold() != ".csv":
        raise refusal("The marks are written as CSV, so {path} must end in .csv.", path=marks)
    ends = "-feedback", "-class.html", "-gradebook.csv", "-canvas.csv"
    feedback, summary, *books = (marks.with_name(marks.stem + end) for end in ends)
    advice = tr("Marks are never replaced. Give another name with -o.")
    _refuse_taken([marks, *books, feedback, summary], advice)
    marking = mark_all(key, (file for place in args.submissions for file in handed_in(place)))
    with speaking(key.language):
        pages = {
            f"{result.paper.stem}.html": results.feedback_page(result, result.script, key.headings)
            for result in marking.results
            if result.script
        }
    _tell(marking)
    if not any(result.status in ("marked", "check") for result in marking.results):
        raise refusal("No paper could be marked, so nothing was written.")
    filled = gradebooks(marking, args.column, title=key_file.resolve().parent.name)
    tables = {marks: results.marks_table(marking), **dict(zip(books, filled, strict=False))}
    _create({feedback: pages, summary: results.class_page(marking), **tables})
    print(
        "\n"
        + tr(
            "Marks: {marks}\nTo import into your gradebook, with the final marks only: {book}\n"
            "A page for each student: {feedback}\nThe class, for you: {summary}",
            marks=marks,
            book=books[len(filled) - 1],
            feedback=feedback,
            summary=summary,
        )
    )


def _tell(marking: Marking) -> None:
    print(results.headline(marking))
    for result in sorted(marking.results, key=lambda result: result.status):
        if result.status != "marked":
            notes = [] if result.status == "missing" else result.notes
            line = _beside(now(results.STATUSES[result.status]), shown(result.paper.student.name))
            print(line, *notes, sep="\n" + " " * 14)
    for stray in marking.strays:
        print(_beside(now(results.STATUSES["unclaimed"]), stray))
    if mistakes := results.commonest_mistakes(marking)[:3]:
        print("\n" + tr("The commonest mistakes, by how many students made each:"))
    for mistake in mistakes:
        words = tr("Problem {problem}, as in: {example}", **vars(mistake))
        print(_beside(str(mistake.students), words))


def _beside(label: str, words: str) -> str:
    return f"{' ' * (10 - columns(label))}{label}  {words}"


def _refuse_taken(paths: list[Path], advice: str) -> None:
    for path in paths:
        if os.path.lexists(path):
            raise refusal("{path} exists. {advice}", path=path, advice=advice)


def _create(contents: Mapping[Path, str | Mapping[str, str]]) -> None:
    """Make new files and folders of files: all of them or, after any fault, none."""
    with ExitStack() as undo:
        for path, content in contents.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            if isinstance(content, str):
                create_file(path, content.encode(), private=True)
                undo.callback(path.unlink)
            else:
                path.mkdir()
                undo.callback(shutil.rmtree, path)
                for name, inner in content.items():
                    create_file(path / Path(name).name, inner.encode())
        undo.pop_all()
