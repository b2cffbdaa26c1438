"""Standing a few weighted rows in for very many, where a loss is summed once for every frame."""

import numpy as np

MOST_ROWS_KEPT = 50_000


def pooled(
    positive: np.ndarray, scores: np.ndarray, edges: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The class, mean score and size of each group of rows that no edge parts.

    Every row is counted, and a loss that is straight between the edges keeps its exact sum.
    Up to `MOST_ROWS_KEPT` rows are each a group of their own.
    """
    scores = scores.astype(float, copy=False)
    if len(scores) <= MOST_ROWS_KEPT:
        return positive, scores, np.ones(len(scores))
    groups = []
    for label in (False, True):
        lane = np.sort(scores[positive == label])
        ends = np.union1d(lane.searchsorted(edges.ravel()), [0, len(lane)])
        sizes = np.diff(ends)
        groups.append((np.full(len(sizes), label), np.add.reduceat(lane, ends[:-1]) / sizes, sizes))
    labels, means, sizes = map(np.concatenate, zip(*groups, strict=True))
    return labels, means, sizes.astype(float)
