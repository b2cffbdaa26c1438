"""The report's headings and tables as finished text, which the terminal and the page both use."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from metricslib import Interval
from metricslib.locale import now, tr, trc, trn
from metricslib.numerals import decimals_for, rate

from .catalogue import METRICS, Metric
from .comparison import Comparison
from .summary import Summary
from .wording import in_groups, in_rows, names, quoted, shown


class Cell(NamedTuple):
    estimate: str
    low: str = ""
    high: str = ""


class Row(NamedTuple):
    title: str
    meaning: str
    lower_is_better: bool
    cells: list[Cell | None]


class Table(NamedTuple):
    columns: list[str]
    rows: list[Row]
    with_baseline: bool = False


class GapRow(NamedTuple):
    metric: Metric
    cell: Cell
    verdict: str
    clear: bool
    gap: Interval


def facts(report: Summary) -> list[str]:
    said = [in_rows(report.rows)]
    if report.groups:
        groups = tr("{n} runs", n=report.groups) if report.runs else in_groups(report.groups)
        said.append(tr("{groups} of {column}", groups=groups, column=quoted(report.roles["group"])))
    if "weight" in report.roles:
        said.append(tr("weighted by {column}", column=quoted(report.roles["weight"])))
    if report.truth is not None:
        said.append(tr("truth in {column}", column=quoted(report.truth)))
    count = len(report.classes or ())
    if report.task == "binary":
        said.append(tr("positive class {label}", label=quoted(report.positive)))
    elif report.task == "ordinal":
        said.append(trn("{n:,} grade", "{n:,} grades", count))
    elif report.task == "multilabel":
        said.append(trn("{n:,} tag", "{n:,} tags", count))
    elif count:
        said.append(trn("{n:,} class", "{n:,} classes", count))
    return said


def _batches(models: list[str], most: int) -> list[list[str]]:
    size = math.ceil(len(models) / math.ceil(len(models) / most))
    return [models[first : first + size] for first in range(0, len(models), size)]


def metric_tables(report: Summary, most_models: int) -> Iterator[Table]:
    """As many tables as the models need to fit the width, each with the baseline at its end."""
    floors = report.baseline.metrics
    for models in _batches(list(report.models), most_models):
        rows = []
        for key in floors or [report.metric]:
            digits, metric = _digits(report, key), METRICS[key]
            cells = [_cell(report.models[name].metrics.get(key), digits) for name in models]
            floor = [_cell(floors[key], digits)] if floors else []
            row = Row(metric.title, now(metric.meaning), metric.lower_is_better, cells + floor)
            rows += [row] * any(cells)
        columns = [*map(shown, models)] + [tr("Constant baseline")] * bool(floors)
        yield Table(columns, rows, bool(floors))


def slice_tables(report: Summary, most_models: int) -> Iterator[Table]:
    digits = _digits(report, report.metric)
    having = [*report.slices[0].metrics] if report.slices else []
    for models in _batches(having, most_models) if having else []:
        rows = []
        for name, count, values in report.slices:
            cells = [_cell(values[model], digits) for model in models]
            rows.append(Row(shown(name) or trc("label", "(empty)"), in_rows(count), False, cells))
        yield Table([*map(shown, models)], rows)


def slice_heading(report: Summary) -> str:
    metric, column = METRICS[report.metric].title, shown(report.roles["by"])
    return tr("{metric} by {column}", metric=metric, column=column)


def gap_heading(pair: Comparison) -> str:
    return tr("{a} minus {b}", a=shown(pair.a), b=shown(pair.b))


def gap_rows(report: Summary, pair: Comparison) -> Iterator[GapRow]:
    for key, gap in pair.gaps.items():
        if cell := _cell(gap if math.isfinite(gap.estimate) else None, _digits(report, key), "+"):
            if (better := pair.better[key]) is not None:
                verdict = tr("{better} is better", better=shown(better, 30))
            elif (higher := pair.higher[key]) is not None:
                verdict = tr("{higher} is higher", higher=shown(higher, 30))
            elif report.folds:
                verdict = tr("not judged on folds")
            elif not (report.judged and gap.estimate):
                verdict = tr("too little data") if gap.estimate else tr("the same on these rows")
            else:
                alone = gap.low > 0 or gap.high < 0
                verdict = tr("could be luck, among so many gaps") if alone else tr("could be luck")
            yield GapRow(METRICS[key], cell, verdict, pair.higher[key] is not None, gap)


def _digits(report: Summary, key: str) -> int:
    everyone = *report.models.values(), report.baseline
    sizes = [abs(model.metrics[key].estimate) for model in everyone if key in model.metrics]
    # The smallest error sets the decimals, but one that is all but perfect must not flood the row.
    return METRICS[key].digits(max(min(sizes), max(sizes) / 1e4))


def _cell(interval: Interval | None, digits: int, plus: str = "") -> Cell | None:
    if interval is None:
        return None
    digits = decimals_for(interval[1:], digits)
    texts = [plus * bool(value > 0) + rate(value, digits) for value in interval]
    return Cell(*texts) if texts[1] != texts[2] else Cell(texts[0])


def method(report: Summary) -> Iterator[str]:
    """What was taken to be what, and how the intervals were made."""
    alike: dict[str, list[str]] = {}
    for name, model in report.models.items():
        alike.setdefault(model.holds, []).append(name)
    for holds, group in alike.items():
        yield tr("Read {models} as {holds}.", models=names(group, len(group)), holds=holds)
    if report.baseline.metrics:
        yield tr("The baseline always predicts {holds}.", holds=report.baseline.holds)
    for key, floor in report.baseline.metrics.items():
        if math.isnan(floor.estimate):
            metric = METRICS[key]
            yield tr(
                "Its {metric} is undefined, since {reason}.",
                metric=metric.in_sentence,
                reason=now(metric.undefined_when),
            )
    yield from report.notes
    if report.runs:
        yield tr(
            "Neighbouring rows in time tend to err alike, so runs of consecutive {column} were "
            "resampled whole. If the rows are independent, say so (--independent).",
            column=quoted(report.roles["group"]),
        )
    if report.groups:
        yield tr("The 95% intervals assume independent groups, unseen in training and tuning.")
    else:
        yield tr("The 95% intervals assume independent rows, unseen in training and tuning.")
    if report.comparisons:
        yield tr(
            "Each interval stands alone, but a verdict allows for every comparison that was made."
        )
