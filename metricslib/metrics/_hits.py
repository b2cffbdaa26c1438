"""Where the relevant documents stand in every query's list, with ties shared out fairly."""

from itertools import accumulate, groupby
from typing import Any, NamedTuple

import numpy as np

from ._inputs import Array, as_count


class Relevant(NamedTuple):
    """Every relevant document, query by query. One that was not retrieved has a score of NaN."""

    query: Array
    grade: Array
    score: Array


class Hits(NamedTuple):
    """An entry for each rank that holds a relevant document, for all the queries at once.

    A rank inside a tie holds one only in some of the tie's orders. `chance` is the share of such
    orders, and `grade`, `found_so_far` and `is_first` are means over them.
    """

    query: Array
    rank: Array
    grade: Array
    found_so_far: Array
    is_first: Array
    chance: Array | None
    n_relevant: Array
    relevant: Relevant
    queries: list[Any]

    def sum(self, values: Array) -> Array:
        """The total for each query."""
        expected = values if self.chance is None else values * self.chance
        return np.bincount(self.query, expected, len(self.n_relevant))

    def in_top(self, k: int) -> Array:
        return self.rank <= as_count(k, "k", 1)

    def ideal(self) -> "Hits":
        """The ranks and grades of a list of every relevant document, highest grade first."""
        query, grade, _ = self.relevant
        rank, grade = _count_within(query), grade[np.lexsort((-grade, query))]
        return self._replace(query=query, rank=rank, grade=grade, chance=None)


def find_hits(relevant: Relevant, scores: Array, depths: list[int], queries: list[Any]) -> Hits:
    """`scores` holds each query's `depths` scores in turn. Each query's are sorted in place."""
    start = 0
    for depth, alike in groupby(depths):
        count = len([*alike])
        scores[start : start + count * depth].reshape(count, depth).sort()
        start += count * depth

    [retrieved] = (relevant.score == relevant.score).nonzero()
    query, score = relevant.query[retrieved], relevant.score[retrieved]
    edges = np.fromiter(accumulate(depths, initial=-1), np.intp, len(depths) + 1)
    before, last = edges[query], edges[1:][query]

    def last_score(comparison: np.ufunc) -> Array:
        """One binary search for each relevant document, among its own query's scores."""
        found = before
        for power in reversed(range(max(depths).bit_length())):
            probe = np.minimum(found + 2**power, last)
            found = np.where(comparison(scores[probe], score), probe, found)
        return found

    own = last_score(np.less_equal)
    rank = last - own + 1
    place = before + rank
    order = place.argsort()
    found, grade = _count_within(query), relevant.grade[retrieved[order]]
    n_relevant = np.bincount(relevant.query, minlength=len(depths))
    hits = Hits(query, rank[order], grade, found, found == 1, None, n_relevant, relevant, queries)
    if np.count_nonzero(scores[own - 1] == score):
        return _over_all_orders(hits, place[order], (own - last_score(np.less))[order])
    return hits


def _count_within(group: Array) -> Array:
    """1, 2, 3, …, starting again with each of the sorted groups."""
    return np.arange(1, len(group) + 1) - group.searchsorted(group)


def _over_all_orders(hits: Hits, place: Array, tied: Array) -> Hits:
    """Spread each tie's r relevant documents over all its t ranks."""
    _, top, r = np.unique(place, return_index=True, return_counts=True)
    # Added in order of size, so that not even the rounding depends on the documents' names.
    mean_grade = np.add.reduceat(hits.grade[np.lexsort((hits.grade, place))], top) / r
    tie = np.arange(len(top)).repeat(tied[top])
    top, r, above = top[tie], r[tie], _count_within(tie) - 1
    t = tied[top]

    # Given a relevant document here, the other r − 1 are dealt at random to the other t − 1 ranks.
    log_factorial = np.log(np.arange(t.max()).clip(1)).cumsum()
    below = t - 1 - above
    none_above = (below >= r - 1) * np.exp(
        (log_factorial[below] - log_factorial[t - 1])
        + (log_factorial[t - r] - log_factorial[(below - r + 1).clip(0)])
    )
    return hits._replace(
        query=hits.query[top],
        rank=hits.rank[top] + above,
        grade=mean_grade[tie],
        found_so_far=hits.found_so_far[top] + (r - 1) / (t - 1).clip(1) * above,
        is_first=hits.is_first[top] * none_above,
        chance=r / t,
    )
