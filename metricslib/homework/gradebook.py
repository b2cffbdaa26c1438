"""The roster as it came, with just the marks added, for Canvas or Moodle to import."""

import csv
import io
import re

from metricslib.homework.marking import Marking
from metricslib.locale import tr

# Gradebooks put rows among the students that describe the assignments. These are their first cells.
_OUT_OF = "points possible|points|点数|配点|満点"  # English
NO_STUDENT = re.compile(
    f"{_OUT_OF}|(due )?date|muted|manual posting.*|class average|日付|クラスの?平均",  # English
    re.IGNORECASE,
)
# Moodle's grading worksheet has a column for the mark, and beside it one for the maximum.
_WORKSHEET = {"grade": "maximum grade", "評点": "最大評点"}  # English
# Canvas puts an assignment's number after its title, as in "Quiz 1 (88)".
_ID = r" \(\d+\)"


def gradebooks(marking: Marking, column: str | None, title: str) -> list[str]:
    """The roster with each final mark, scaled to any maximum that it gives.

    Canvas would set its other assignments back to the roster's marks, so a copy leaves them out.
    """
    roster, total = marking.key.roster, len(marking.key.headings)
    rows = [list(row) for row in roster.rows]
    out_of = [row for row in rows[1:] if re.fullmatch(_OUT_OF, row[0], re.IGNORECASE)]
    place, maximum = _worksheet_columns(rows[0])
    if column and (place := _place(column, rows[0])) is None:
        title = column
    if place is None:
        # Canvas would take a title that it knows for that assignment, and replace its marks.
        while _place(title, rows[0]) is not None:
            title = tr("{column} (homework)", column=title)
        for row in rows:
            row.append(title if row is rows[0] else str(total) if row in out_of else "")
        place = len(rows[0]) - 1
    for result, line in zip(marking.results, roster.students, strict=True):
        if result.script and not result.script.numbers("unreadable"):
            most = rows[line][maximum] if maximum else out_of[0][place] if out_of else ""
            mark = result.script.score / total * (_number(most) or total)
            rows[line][place] = f"{round(mark, 2):g}"
    kept = [i for i, head in enumerate(rows[0]) if i == place or not re.search(f"{_ID}$", head)]
    copies = [[[row[i] for i in kept] for row in rows]] * (len(kept) < len(rows[0]))
    return [as_csv(table, roster.separator, roster.has_bom) for table in (rows, *copies)]


def as_csv(rows: list[list[str]], separator: str = ",", has_bom: bool = True) -> str:
    """Without the byte order mark, Excel garbles every name that is not ASCII."""
    table = io.StringIO()
    csv.writer(table, delimiter=separator).writerows(rows)
    return "\ufeff" * has_bom + table.getvalue()


def _worksheet_columns(heads: list[str]) -> tuple[int | None, int | None]:
    for grade, maximum in _WORKSHEET.items():
        if None not in (places := (_place(grade, heads), _place(maximum, heads))):
            return places
    return None, None


def _place(column: str, heads: list[str]) -> int | None:
    pattern = re.compile(f"{re.escape(column)}({_ID})?", re.IGNORECASE)
    return next((i for i, head in enumerate(heads) if pattern.fullmatch(head)), None)


def _number(cell: str) -> float:
    return float(cell.replace(",", ".")) if re.fullmatch(r"\d+([.,]\d\d?)?", cell) else 0
