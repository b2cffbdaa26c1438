"""Metrics of ranked lists: one value for each query, and their mean.

`judgments` maps each query to `{document: grade}` or a set, and `run` to `{document: score}` or a
ranked list. In a formula, `hits` are the relevant documents that were retrieved.
"""

from typing import Any

import numpy as np

from ._hits import Hits
from ._inputs import Array
from ._queries import Judgments, Run, as_hits, mean_over_queries
from ._warnings import ratio


def precision_at_k(
    judgments: Judgments,
    run: Run,
    k: int = 10,
    *,
    per_query: bool = False,
    zero_division: Any = "warn",
) -> Any:
    """The share of the first `k` places that hold a relevant document.

    >>> precision_at_k({"q": {"a", "c", "z"}}, {"q": ["a", "b", "c", "d"]}, k=4)
    0.5
    """
    hits = as_hits(judgments, run)
    each = hits.sum(hits.in_top(k)) / k
    return mean_over_queries(each, hits, per_query, zero_division, "precision_at_k")


def recall_at_k(
    judgments: Judgments,
    run: Run,
    k: int = 10,
    *,
    per_query: bool = False,
    zero_division: Any = "warn",
) -> Any:
    """The share of the relevant documents that are among the first `k`.

    >>> judgments, run = {"q": {"a", "z"}, "r": {"b"}}, {"q": ["a", "b"], "r": ["a", "b"]}
    >>> recall_at_k(judgments, run, k=2, per_query=True)
    {'q': 0.5, 'r': 1.0}
    """
    hits = as_hits(judgments, run)
    each = ratio(hits.sum(hits.in_top(k)), hits.n_relevant)
    return mean_over_queries(each, hits, per_query, zero_division, "recall_at_k")


def hit_rate_at_k(
    judgments: Judgments,
    run: Run,
    k: int = 10,
    *,
    per_query: bool = False,
    zero_division: Any = "warn",
) -> Any:
    """1 if any of the first `k` documents is relevant, and otherwise 0.

    >>> hit_rate_at_k({"q": {"b"}, "r": {"z"}}, {"q": ["a", "b"], "r": ["a", "b"]}, k=2)
    0.5
    """
    hits = as_hits(judgments, run)
    each = hits.sum(hits.in_top(k) * hits.is_first)
    return mean_over_queries(each, hits, per_query, zero_division, "hit_rate_at_k")


def mean_reciprocal_rank(
    judgments: Judgments,
    run: Run,
    k: int | None = None,
    *,
    per_query: bool = False,
    zero_division: Any = "warn",
) -> Any:
    """One over the rank of the first relevant document, or 0 if none is among the first `k`.

    >>> mean_reciprocal_rank({"q": {"b", "c"}}, {"q": {"a": 0.9, "b": 0.7, "c": 0.2}})
    0.5
    """
    hits = as_hits(judgments, run)
    each = hits.sum((k is None or hits.in_top(k)) * hits.is_first / hits.rank)
    return mean_over_queries(each, hits, per_query, zero_division, "mean_reciprocal_rank")


def mean_average_precision(
    judgments: Judgments,
    run: Run,
    k: int | None = None,
    *,
    per_query: bool = False,
    zero_division: Any = "warn",
) -> Any:
    """The mean precision at the relevant documents' ranks, with 0 for each not in the first `k`.

    >>> mean_average_precision({"q": {"a", "d", "z"}}, {"q": ["a", "b", "c", "d"]})
    0.5
    """
    hits = as_hits(judgments, run)
    precision = hits.found_so_far / hits.rank
    each = ratio(hits.sum((k is None or hits.in_top(k)) * precision), hits.n_relevant)
    return mean_over_queries(each, hits, per_query, zero_division, "mean_average_precision")


def ndcg_at_k(
    judgments: Judgments,
    run: Run,
    k: int = 10,
    *,
    per_query: bool = False,
    zero_division: Any = "warn",
) -> Any:
    """The first `k` grades, discounted by rank and summed, as a share of the best possible sum.

    >>> ndcg_at_k({"q": {"a": 0, "c": 2}}, {"q": ["a", "b", "c"]}, k=3)
    0.5
    """
    hits = as_hits(judgments, run)

    def dcg(hits: Hits) -> Array:
        return hits.sum(hits.in_top(k) * hits.grade / np.log2(hits.rank + 1))

    each = ratio(dcg(hits), dcg(hits.ideal()))
    return mean_over_queries(each, hits, per_query, zero_division, "ndcg_at_k")
