"""The report on the columns of a file, or of two files joined on an id."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from metricslib.locale import refusal, tr, trc

from .choice import settle
from .evaluation import evaluate
from .ids import matching_rows
from .inputs import Column, Inputs
from .options import OptionNeeded, Options, Threshold
from .reading.cells import interpret, words
from .reading.sheets import File
from .reading.table import Table, read_table
from .result import Report
from .wording import quoted


def report_file(
    file: File,
    truth: str | None,
    predictions: str | Sequence[str],
    *,
    task: str | None = None,
    metric: str | None = None,
    positive: Any = None,
    labels: Sequence[Any] | None = None,
    threshold: Threshold = None,
    group: str | None = None,
    independent: bool = False,
    by: str | None = None,
    weight: str | None = None,
    truth_file: File | None = None,
    join: str | None = None,
    as_is: bool = False,
    seed: int = 0,
    sheet: str | None = None,
    header_row: int | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
) -> Report:
    """`report` on named columns of a file, given by its path or its bytes.

    With `truth_file`, the truth comes from there, and `join` names the id that both files have.
    `sheet`, `header_row`, `decimal` ("." or ",") and `encoding` are for a file that is unclear.
    """
    options = Options(task, metric, positive, labels, threshold, independent, as_is, seed)
    if decimal not in (None, ".", ","):
        raise refusal("The decimal mark must be '.' or ','.")
    models = [predictions] if isinstance(predictions, str) else list(predictions)
    if not models:
        raise refusal("Choose at least one column of predictions.")
    if truth_file is None and join is not None:
        raise refusal("A join needs a second file, which holds the truth.")
    truths, ids = ([] if name is None else [name] for name in (truth, join))
    roles = {r: name for r, name in {"group": group, "by": by, "weight": weight}.items() if name}
    spelt = [*filter(None, (group, by, join)), *truths * (task in ("multiclass", "multilabel"))]
    read = partial(read_table, sheet=sheet, encoding=encoding, as_text=spelt)
    gather = partial(_gather, truths, models, roles, decimal)
    if truth_file is None:
        tables = [read(file, truths + models, header_row=header_row)]
    else:
        tables = [read(truth_file, ids + truths, one_of_two=True)]
        tables.append(read(file, ids + models, header_row=header_row, one_of_two=True))
        if join is None:
            shared = [name for name in tables[1].columns if tables[0].has(name) and name != truth]
            cause = tr("The two files need an id column to be joined on.")
            raise OptionNeeded(cause, "join", *shared)
        first = _name_of(truth_file) or trc("file", "truth")
        second = _name_of(file) or trc("file", "predictions")
        sides = zip(tables, (first, second), strict=True)
        rows = matching_rows(*(replace(words(table, join), name=name) for table, name in sides))
        named = {"file": quoted(second), "truth_file": quoted(first), "id": quoted(join)}
        tables[1].notes.append(tr("Joined {file} to {truth_file} on {id}.", **named))
        tables[1] = replace(tables[1], kept=tables[1].kept[rows])
    if task == "multilabel":  # Known already, which saves gathering twice.
        tables[0] = tables[0].with_empty_examples(truths + models) or tables[0]
    inputs, task = settle(gather(tables, options), options)
    if task == "multilabel" and (whole := tables[0].with_empty_examples(truths + models)):
        options = replace(options, task=task)
        inputs, task = settle(gather([whole, *tables[1:]], options), options)
    tables.clear()
    return replace(evaluate(inputs, task, options), source=_name_of(file))


def _name_of(file: File) -> str | None:
    return None if isinstance(file, bytes) else Path(file).name


def _gather(
    truths: list[str],
    models: list[str],
    roles: dict[str, str],
    decimal: str | None,
    tables: list[Table],
    options: Options,
) -> Inputs:
    """The truth is in the first table and the models in the last, which may be the same."""
    models = [name for one in models for name in tables[-1].header.matches(one) or [one]]
    scored, notes, others = [], [], []
    by_role: dict[str, Column] = {}
    for table in tables:
        chosen = truths * (table is tables[0]) + models * (table is tables[-1])
        places = [*map(table.header.place, chosen)]
        if twice := [name for name, at in zip(chosen, places, strict=True) if places.count(at) > 1]:
            raise refusal("The column {name} was chosen twice.", name=quoted(twice[0]))
        table.refuse_second_header(places)
        here = {r: name for r, name in roles.items() if table.has(name) or table is tables[-1]}
        here = {role: name for role, name in here.items() if role not in by_role}
        wanted = dict.fromkeys(chosen, options)
        wanted |= {here["weight"]: Options("regression")} if "weight" in here else {}
        read, said = interpret(table, wanted, decimal)
        for role, name in here.items():
            by_role[role] = read[name] if role == "weight" else words(table, name, role == "by")
        scored += [read[name] for name in chosen]
        used = {*places, *map(table.header.place, here.values())}
        others += [table.column(at) for at in table.all_rows if at not in used]
        notes += [*table.notes, *table.skipped(), *said]
    return Inputs(scored[0], scored[len(truths) :], bool(truths), by_role, notes, others)
