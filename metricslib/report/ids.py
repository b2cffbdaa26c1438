"""Joining two sets of rows on their ids."""

import numpy as np
import pandas as pd

from metricslib.locale import joined, later, now, tr
from metricslib.metrics.helpers import Array

from .classes import exact
from .inputs import Column

RESHAPE = later("If each system has its own rows, reshape first: see Recipes in docs/report.md.")


def matching_rows(ids: Column, others: Column) -> Array:
    """For each of `ids`, the row of `others` that has it. The two are named after their sources."""
    first, second = (pd.Index(one.values) for one in (ids, others))
    if not first.isin(second).all():  # Perhaps 7 is "7" or 7.0 on the other side.
        first, second = (pd.Index([*map(exact, one)], object) for one in (first, second))
    for column, index in ((ids, first), (others, second)):
        if not index.is_unique:
            cause = tr("A join needs each id once, but some come again.")
            raise ValueError(joined([cause, column.first(index.duplicated()), now(RESHAPE)]))
    rows = second.get_indexer(first)
    if (rows < 0).any() or len(first) != len(second):
        sides = (ids, rows < 0), (others, ~np.isin(np.arange(len(second)), rows))
        told = [column.first(lone) for column, lone in sides if lone.any()]
        cause = tr("Some ids are on one side only. Give each a match, or delete its row.")
        raise ValueError(joined([cause, *told]))
    return rows
