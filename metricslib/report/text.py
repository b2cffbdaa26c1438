"""The report for a terminal."""

from metricslib.course import LESSONS
from metricslib.locale import columns, listed, now, tr, trc
from metricslib.locale.lines import broken

from . import layout
from .options import TASKS
from .summary import Summary

_WIDTH = 100


def render(report: Summary) -> str:
    facts = listed(layout.facts(report))
    parts = [
        tr("{task}: {facts}", task=now(TASKS[report.task]), facts=facts),
        _wrapped(report.verdict),
    ]
    if report.findings:
        lines = [trc("report", "Findings")]
        for title, detail, id, warning in report.findings:
            stem = LESSONS[id].stem
            said = tr("{title}. {detail} See lesson {stem}.", title=title, detail=detail, stem=stem)
            lines.append(_wrapped(said, "! " if warning else "- "))
        parts.append("\n".join(lines))
    for table in layout.metric_tables(report, most_models=2):
        body = ([_title(row), *map(_cell, row.cells)] for row in table.rows)
        parts.append(_table([[trc("report", "Metric"), *table.columns], *body]))
    for table in layout.slice_tables(report, most_models=2):
        body = ([_slice(row), *map(_cell, row.cells)] for row in table.rows)
        parts.append(_table([[layout.slice_heading(report), *table.columns], *body]))
    for pair in report.comparisons:
        head = [layout.gap_heading(pair), trc("report", "Gap"), trc("report", "Verdict")]
        rows = layout.gap_rows(report, pair)
        parts.append(_table([head, *([_title(r.metric), _cell(r.cell), r.verdict] for r in rows)]))
    notes = (_wrapped(note, "- ") for note in layout.method(report))
    parts.append("\n".join([tr("How it was read"), *notes]))
    return "\n\n".join(parts)


def _title(row: layout.Row | layout.Metric) -> str:
    return tr("{metric} (lower is better)", metric=row.title) if row.lower_is_better else row.title


def _slice(row: layout.Row) -> str:
    return tr("{slice} ({size})", slice=row.title, size=row.meaning)


def _cell(cell: layout.Cell | None) -> str:
    if cell and cell.low:
        return tr("{estimate} ({low} to {high})", **cell._asdict())
    return cell.estimate if cell else "-"


def _table(rows: list[list[str]]) -> str:
    widths = [max(map(columns, column)) for column in zip(*rows, strict=True)]
    lines = [rows[0], ["-" * width for width in widths], *rows[1:]]
    padded = (
        [cell + " " * (width - columns(cell)) for cell, width in zip(line, widths, strict=True)]
        for line in lines
    )
    return "\n".join("  ".join(line).rstrip() for line in padded)


def _wrapped(text: str, bullet: str = "") -> str:
    return bullet + f"\n{' ' * len(bullet)}".join(broken(text, columns, _WIDTH - len(bullet)))
