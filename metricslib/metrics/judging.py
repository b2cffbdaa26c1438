"""Marking a language model's answers: with several tries at each, or with a judge who errs."""

from functools import cache
from math import comb
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._correction import corrected_interval, trust_in
from ._inputs import Array, as_array, as_count, as_floats, as_pair, as_share, flat
from .interval import Interval

MOST_SAMPLES, MOST_TRIES = 10_000_000, 10_000


def as_samples(n: Any, c: Any, k: int) -> tuple[list[int], list[int]]:
    """Return each question's number of samples, and of right ones."""
    as_count(k, "k", 1, MOST_TRIES)
    if np.ndim(n) and np.ndim(c):
        as_pair(n, c, ("n", "c"))
    samples, right = np.broadcast_arrays(_counts(n, "n"), _counts(c, "c"))
    if (right > samples).any():
        at = (right > samples).argmax()
        raise ValueError(
            f"c is {right[at]} where n is {samples[at]}; "
            "n counts a question's samples, and c the right ones among them"
        )
    if k > samples.min():
        raise ValueError(f"k is {k}, but n is only {samples.min()}; draw at least k samples")
    return samples.tolist(), right.tolist()


def _counts(values: Any, name: str) -> Array:
    array = as_array([values] if np.isscalar(values) else values, name)
    numbers = as_floats(flat(array, name, "pass one count for each question"), name)
    if (wrong := (numbers < 0) | (numbers > MOST_SAMPLES) | (numbers % 1 != 0)).any():
        raise ValueError(
            f"{name} holds {array[wrong][0]}; pass counts: whole numbers from 0 to {MOST_SAMPLES:,}"
        )
    return numbers.astype(np.int64)


def pass_at_k(n: ArrayLike, c: ArrayLike, k: int, *, per_question: bool = False) -> Any:
    """The chance that `k` of a question's `n` samples, of which `c` are right, include a right one.

    With a count for each question, it is their mean (Chen and others 2021).

    >>> pass_at_k(n=4, c=1, k=2)
    0.5
    >>> pass_at_k(n=4, c=[0, 1, 3], k=2, per_question=True)
    array([0. , 0.5, 1. ])
    """
    chance = cache(lambda n, c: 1 - comb(n - c, k) / comb(n, k))
    each = np.array([*map(chance, *as_samples(n, c, k))])
    return each if per_question else float(each.mean())


def corrected_mean(
    human: ArrayLike, judge: ArrayLike, judge_only: ArrayLike, *, confidence: float = 0.95
) -> Interval:
    """The pass rate or mean grade that people would give, from a few of their labels and a judge.

    `human` and `judge` mark the same *random* sample of the answers, and `judge_only` holds
    the judge's marks on the rest. This is prediction-powered inference (Angelopoulos and others
    2023). `trust` is fitted to make the interval narrow: it is near 1 for a good judge with many
    answers to mark, and near 0 for a useless one, which leaves the mean of `human`.

    >>> human, judge = [1] * 70 + [0] * 30, [1] * 80 + [0] * 20
    >>> corrected_mean(human, judge, judge_only=[1] * 1680 + [0] * 320)
    Interval(estimate=0.733, low=0.657, high=0.795)
    """
    human, judge = as_pair(human, judge, ("human", "judge"))
    human, judge = as_floats(human, "human"), as_floats(judge, "judge")
    rest = as_floats(judge_only, "judge_only")
    trust, confidence = trust_in(human, judge, rest), as_share(confidence, "confidence")
    estimate = trust * rest.mean() + (human - trust * judge).mean()
    return corrected_interval(estimate, human, judge, rest, trust, confidence)
