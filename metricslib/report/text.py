"""The report for a terminal."""

import textwrap
from typing import TYPE_CHECKING

from wcwidth import wcswidth

from . import layout
from .catalogue import LESSONS, Metric
from .wording import shown

if TYPE_CHECKING:
    from .result import Report

_WIDTH = 100


def render(report: "Report") -> str:
    parts = [f"{layout.TASK_TITLES[report.task]}: {', '.join(layout.facts(report))}"]
    for table in layout.metric_tables(report, most_models=2):
        body = ([_title(metric), *map(_cell, cells)] for metric, cells in table.rows)
        parts.append(_table([["Metric", *table.columns], *body]))
    for pair in report.comparisons:
        head = [f"{shown(pair.a)} minus {shown(pair.b)}", "Gap", "Verdict"]
        rows = layout.gap_rows(report, pair)
        parts.append(_table([head, *([_title(r.metric), _cell(r.cell), r.verdict] for r in rows)]))
    if report.findings:
        lines = [
            _wrapped(
                f"{one.title}. {one.detail} See lesson {LESSONS[one.lesson][0]}.",
                "!" if one.warning else "-",
            )
            for one in report.findings
        ]
        parts.append("\n".join(["Findings", *lines]))
    parts.append("\n".join(["How it was read", *(_wrapped(n, "-") for n in layout.method(report))]))
    return "\n\n".join(parts)


def _title(metric: Metric) -> str:
    return metric.title + " (lower is better)" * metric.lower_is_better


def _cell(cell: layout.Cell | None) -> str:
    return "-" if cell is None else f"{cell.estimate} ({cell.span})" if cell.span else cell.estimate


def _table(rows: list[list[str]]) -> str:
    widths = [max(map(wcswidth, column)) for column in zip(*rows, strict=True)]
    lines = [rows[0], ["-" * width for width in widths], *rows[1:]]
    padded = (
        [cell + " " * (width - wcswidth(cell)) for cell, width in zip(line, widths, strict=True)]
        for line in lines
    )
    return "\n".join("  ".join(line).rstrip() for line in padded)


def _wrapped(sentence: str, bullet: str) -> str:
    return textwrap.TextWrapper(
        _WIDTH, break_on_hyphens=False, initial_indent=f"{bullet} ", subsequent_indent="  "
    ).fill(sentence)
