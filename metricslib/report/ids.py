"""Ids: joining two sets of rows on them, and noticing that one comes more than once."""

import re
from collections.abc import Mapping

import numpy as np
import pandas as pd

from metricslib.locale import joined, refusal, tr
from metricslib.metrics.helpers import Array

from .classes import exact
from .inputs import Column
from .options import OptionNeeded
from .wording import quoted

_NAMES_AN_ID = re.compile(
    r"(?i:(^|[^a-z])(u?u?id|guid|qid|pid)s?(?![a-z]))|[a-z](Id|ID)$|番号|^(?i:(patient|subject|user|"
    r"customer|person|participant|student|speaker|question|query|prompt|session|conversation|doc|"
    r"document|item|example|case|group)[ _-]?(id|no|nr|num|number|key|code|idx|index)?)$"
)
_IS_A_SERIAL = re.compile(r"[^\W\d]+[ _#/-]?\d+|[0-9a-f-]{16,}")
_MANY_IDS = 15


def matching_rows(ids: Column, others: Column) -> Array:
    """For each of `ids`, the row of `others` that has it. The two are named after their sources."""
    first, second = (pd.Index(one.values) for one in (ids, others))
    rows = second.get_indexer(first) if second.is_unique else np.array([-1])
    if (rows < 0).any():  # Perhaps 7 is "7" or 7.0 on the other side.
        first, second = (pd.Index([*map(exact, one)], object) for one in (first, second))
    for column, index in ((ids, first), (others, second)):
        if not index.is_unique:
            twice = index[index.duplicated()]
            a, b = map(column.where, np.flatnonzero(index == twice[0])[:2])
            raise refusal(
                "Repeated ids in {column}: {count:,}, such as {example} in {a} and {b}. A join "
                "needs each id once on each side.",
                column=column,
                count=twice.nunique(),
                example=quoted(twice[0]),
                a=a,
                b=b,
            )
    rows = second.get_indexer(first) if (rows < 0).any() else rows
    if (rows < 0).any() or len(first) != len(second):
        sides = (ids, rows < 0), (others, ~second.isin(first))
        told = [
            tr(
                "Ids that only {column} has: {count:,} of {total:,}, such as {example} in {where}.",
                column=column,
                count=lone.sum(),
                total=len(lone),
                example=column.cell(int(lone.argmax())),
                where=column.where(int(lone.argmax())),
            )
            for column, lone in sides
            if lone.any()
        ]
        raise ValueError(joined([*told, tr("Give each a match, or delete its row.")]))
    return rows


def refuse_repeated_ids(columns: Mapping[str, Array], truth: Column) -> None:
    """Rows that share a patient or a question are not independent, unless the user says so."""
    for name, cells in columns.items():
        codes, distinct = pd.factorize(cells)
        counts = np.bincount(codes[codes >= 0], minlength=1)
        if len(counts) < 2 or counts.max() < 2:
            continue
        sample = [str(one).strip() for one in distinct[:100]]
        serials = all(map(_IS_A_SERIAL.fullmatch, sample))
        evenly = counts.min() == counts.max() and len(counts) >= _MANY_IDS
        labels = not truth.is_numbers and sum(one in truth.distinct for one in sample[:10]) > 5
        named = _NAMES_AN_ID.search(name.strip()) and (len(counts) > 5 or "id" in name.lower())
        suspect = named or (not labels and (evenly or (serials and len(counts) >= 2 * _MANY_IDS)))
        if suspect and (truth.is_matrix or not np.array_equal(codes, truth.coded[0])):
            raise OptionNeeded(
                tr(
                    "{name} looks like an id, and it repeats: {total:,} rows share {count:,} "
                    "values, and {example} comes {times:,} times. Rows that belong together must "
                    "be resampled together, or the intervals are too narrow.",
                    name=quoted(name),
                    total=len(cells),
                    count=len(counts),
                    example=quoted(distinct[counts.argmax()]),
                    times=counts.max(),
                ),
                "group",
                name,
                independent=True,
            )
