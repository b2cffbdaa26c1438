"""What every retrieval metric shares: reading judgments and a run, and the mean over queries."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence, Set
from contextlib import suppress
from itertools import chain, compress, count, repeat
from math import nan
from numbers import Real
from typing import Any

import numpy as np

from ._hits import Hits, Relevant, find_hits
from ._inputs import Array
from ._warnings import settle

Judgments = Mapping[Any, Mapping[Any, float] | Collection[Any]]
Run = Mapping[Any, Mapping[Any, float] | Sequence[Any] | Array]
Tables = list[dict[Any, Any]]


def mean_over_queries(
    values: Array, hits: Hits, per_query: bool, zero_division: Any, name: str
) -> Any:
    """A query for which nothing is relevant has no value."""
    queries = hits.queries
    barren = len(queries) - np.count_nonzero(hits.n_relevant)
    if barren or zero_division != "warn":
        cause = (
            f"nothing is judged relevant for {barren:,} of {len(queries):,} queries, such as "
            f"{queries[hits.n_relevant.argmin()]!r}, which you could leave out of the judgments"
        )
        values = settle(np.where(hits.n_relevant, values, nan), zero_division, name, cause)
    if per_query:
        return dict(zip(queries, values.tolist(), strict=True))
    return float(values.sum()) / len(queries)


def as_hits(judgments: Judgments, run: Run) -> Hits:
    """The relevant documents that the run retrieved for the judged queries."""
    judgments, run = _as_dict(judgments, "judgments"), _as_dict(run, "run")
    if judgments.keys().isdisjoint(run):
        raise ValueError(
            f"judgments and run have no query in common: one has {next(iter(judgments))!r} and "
            f"the other {next(iter(run))!r}; use the same ids, of the same type, in both"
        )
    queries = list(judgments)
    judged = _as_tables(list(judgments.values()), queries, "judgments")
    ranked = _as_tables(list(map(run.get, queries, repeat({}))), queries, "run")
    sizes, depths = list(map(len, judged)), list(map(len, ranked))
    grades = _numbers(judged, sum(sizes), queries, "judgments", "grade", np.isfinite)
    scores = _numbers(ranked, sum(depths), queries, "run", "score", lambda score: score == score)

    is_relevant = grades > 0
    query = np.arange(len(queries)).repeat(sizes)[is_relevant]
    documents = compress(chain.from_iterable(judged), is_relevant.tobytes())
    found = map(dict.get, map(ranked.__getitem__, query.tolist()), documents, repeat(nan))
    relevant = Relevant(query, grades[is_relevant], np.fromiter(found, np.float64, len(query)))
    hits = find_hits(relevant, scores, depths, queries)
    if not len(hits.rank):
        _refuse_unlike_documents(judged, ranked)
    return hits


def _as_dict(given: Any, name: str) -> Any:
    """A dict by query, also from a pandas Series such as `groupby(...).apply(list)` gives."""
    if not hasattr(given, "items") or getattr(given, "ndim", 1) > 1:
        raise ValueError(
            f"{name} is of type {type(given).__name__}; pass a dict with an entry for each "
            "query, such as {'query 1': ['document 7', 'document 2']}"
        )
    if not len(given):
        raise ValueError(f"{name} is empty; pass at least one query")
    if isinstance(given, dict):
        return given
    if len(table := dict(given.items())) < len(given):
        raise ValueError(f"{name} repeats a query; pass one entry for each")
    return table


def _as_tables(entries: list[Any], queries: list[Any], name: str) -> Tables:
    if set(map(type, entries)) == {dict}:
        return entries
    return [_as_table(entry, query, name) for entry, query in zip(entries, queries, strict=True)]


def _as_table(entry: Any, query: Any, name: str) -> dict[Any, Any]:
    """A number for each document: 1 for each of a set, and falling scores for a ranked list."""
    is_run = name == "run"
    if isinstance(entry, np.ndarray):
        entry = entry.tolist()
    if isinstance(entry, (list, tuple, range) if is_run else (set, list, tuple, range, Set)):
        try:
            table = dict(zip(entry, count(0.0, -1.0) if is_run else repeat(1.0), strict=False))
        except TypeError as error:
            raise ValueError(f"{name}[{query!r}] must list documents' ids ({error})") from None
        if len(table) < len(entry):
            [(document, _)] = Counter(entry).most_common(1)
            raise ValueError(f"{name}[{query!r}] repeats document {document!r}; list each once")
        return table
    if isinstance(entry, Mapping):
        return dict(entry)
    wanted = "{document: score} or a ranked list" if is_run else "{document: grade} or a set"
    raise ValueError(f"{name}[{query!r}] is of type {type(entry).__name__}; pass {wanted}")


def _numbers(
    tables: Tables, n: int, queries: list[Any], name: str, kind: str, is_sound: Callable[[Any], Any]
) -> Array:
    """The tables' `n` values, end to end."""
    with suppress(TypeError, ValueError):
        numbers = np.fromiter(chain.from_iterable(map(dict.values, tables)), np.float64, n)
        if np.count_nonzero(is_sound(numbers)) == n:
            return numbers
    query, document, value = next(
        (query, document, value)
        for query, table in zip(queries, tables, strict=True)
        for document, value in table.items()
        if not (isinstance(value, Real) and is_sound(float(value)))
    )
    shown = "NaN" if isinstance(value, Real) and value != value else repr(value)
    raise ValueError(
        f"{name}[{query!r}] gives document {document!r} the {kind} {shown}; "
        "pass ordinary numbers, and leave out documents with missing values"
    )


def _refuse_unlike_documents(judged: Tables, ranked: Tables) -> None:
    """7 against "7", or ids against (id, score) pairs, would otherwise score a silent 0."""
    examples = [next(chain.from_iterable(tables), None) for tables in (judged, ranked)]
    kinds = {(isinstance(one, str), isinstance(one, Real)) for one in examples if one is not None}
    if len(kinds) > 1:
        raise ValueError(
            f"judgments has documents such as {examples[0]!r}, but run has {examples[1]!r}; "
            "use the same ids, of the same type, in both"
        )
