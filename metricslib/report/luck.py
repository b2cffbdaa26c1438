"""Which of many gaps are more than luck, by Bonferroni's rule: they share one risk."""

from typing import NamedTuple

import numpy as np

from metricslib import Interval
from metricslib.metrics.helpers import student_t

from .assessment import CONFIDENCE

# With fewer rows, or groups, an interval finds differences that are not there.
MIN_ROWS, MIN_GROUPS = 20, 8
RISK = 1 - CONFIDENCE
# What an aside may add to the risk of a false winner, the whole of which the leading metric takes.
SIDE_RISK = RISK / 10


class Contest(NamedTuple):
    lead: str  # The metric that decides.
    units: int  # The rows or groups that are independent.
    judged: bool  # Whether any gap may be called more than luck.
    directed: bool  # Whether it is known that a higher value is good, or that a lower one is.


def side_of(gap: Interval, units: int, risk: float = RISK) -> int:
    """1 or −1 if the interval, stretched to run only this risk, is that side of 0. Otherwise 0."""
    estimate, low, high = gap
    arm, freedom = estimate - low if estimate > 0 else high - estimate, max(units - 1, 1)
    stretch = student_t(1 - risk, freedom) / student_t(CONFIDENCE, freedom)
    return int(np.sign(estimate)) if abs(estimate) > arm * stretch else 0
