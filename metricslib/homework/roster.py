"""The class list, read as the report reads any table."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from metricslib.homework.gradebook import NO_STUDENT
from metricslib.homework.key import Roster, Student
from metricslib.locale import refusal
from metricslib.report.reading.table import Table, read_table, spellings
from metricslib.report.wording import names, quoted

MOST_STUDENTS = 5000
# Headings that need no --name. Those in a pair are joined.
_USUAL = [
    ("first name", "last name"),  # English
    ("first name", "surname"),  # English
    ("given name", "family name"),  # English
    ("firstname", "lastname"),  # English
    ("姓", "名"),
    *zip(["name", "full name", "student name", "student"]),  # English
    *zip(["氏名", "氏　名", "名前", "学生氏名", "学生名", "フルネーム"]),
]


def read_roster(
    file: Path, name_columns: Sequence[str], sheet: str | None, encoding: str | None
) -> tuple[list[Student], Roster]:
    for wanted in [name_columns] if name_columns else _USUAL:
        table = read_table(file, wanted, sheet=sheet, encoding=encoding)
        if name_columns or all(map(table.has, wanted)):
            return _students(table, wanted)
    raise refusal(
        "Say with --name which column holds the students' names: {columns}. "
        "If the first row is a student, put a row of headings above it.",
        columns=names(table.columns, 20),
    )


def _students(table: Table, name_columns: Sequence[str]) -> tuple[list[Student], Roster]:
    heads, sheet = table.header.cells, table.header.sheet
    spelt = (spellings(table.cells(place)) for place in range(len(heads)))
    cells = [list(row) for row in zip(*(texts[codes] for codes, texts in spelt), strict=True)]
    parts = zip(*map(table.text, name_columns), strict=True)
    everyone = [unicodedata.normalize("NFC", " ".join(" ".join(part).split())) for part in parts]
    kept = [i for i, row in enumerate(cells) if _is_student(everyone[i], row)]
    called = [everyone[i] for i in kept]
    if not called:
        raise refusal("The roster has no students.")
    if len(called) > MOST_STUDENTS:
        raise refusal(
            "The roster has {n:,} rows. The limit is {most:,}.", n=len(called), most=MOST_STUDENTS
        )
    if "" in called:
        raise refusal(
            "There is no name in {where} of the roster. Add it, or delete the row.",
            where=table.where(kept[called.index("")]),
        )
    columns = {head: i for i, head in enumerate(heads) if head and heads.count(head) == 1}
    rows = [{head: cells[i][place] for head, place in columns.items()} for i in kept]
    for name, count in Counter(called).items():
        if count > 1:
            namesakes = [i for i, other in enumerate(called) if other == name]
            apart = _differing([rows[i] for i in namesakes])
            if not apart:
                raise refusal(
                    "{name} is in {first} and {second} of the roster. Delete one or, if they are "
                    "two people, add a column that tells them apart.",
                    name=quoted(name),
                    first=table.where(kept[namesakes[0]]),
                    second=table.where(kept[namesakes[1]]),
                )
            for i, cell in zip(namesakes, apart, strict=True):
                called[i] = f"{name} ({cell})"
    # Excel needs a byte order mark, but a gradebook that wrote none may not expect one.
    lines, has_bom = [i + 1 for i in kept], sheet.encoding != "utf-8"
    separator = sheet.separator if sheet.separator and len(heads) > 1 else ","
    roster = Roster([heads, *cells], lines, separator, has_bom)
    return list(map(Student, called, rows)), roster


def _is_student(name: str, row: list[str]) -> bool:
    first = next(filter(None, row), "")
    return not (NO_STUDENT.fullmatch(first) and name in ("", first))


def _differing(rows: list[dict[str, str]]) -> list[str]:
    """The cells of the first column, if any, that differs for all of these rows."""
    for cells in ([row[column] for row in rows] for column in rows[0]):
        if all(cells) and len({" ".join(cell.split()) for cell in cells}) == len(cells):
            return cells
    return []
