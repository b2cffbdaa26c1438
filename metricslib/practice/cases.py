"""Seeded inputs that several lessons try a learner's functions on."""

import numpy as np

Case = tuple[np.ndarray, np.ndarray]
SIZES = (6, 7, 9, 12, 16, 25, 40)


def scored(seed: int = 0) -> list[Case]:
    """Labels 0 and 1, both always present, and probabilities with ties among them."""
    rng = np.random.default_rng(seed)
    cases = []
    for size in SIZES:
        y = rng.permutation(np.arange(size) < rng.integers(2, size - 1)).astype(int)
        cases.append((y, rng.normal(0.38 + 0.24 * y, 0.2).clip(0.1, 0.9).round(1)))
    return cases


def labelled(seed: int = 0) -> list[Case]:
    """True and predicted labels 0 and 1, with each of the four outcomes at least once."""
    rng = np.random.default_rng(seed)
    outcomes = [rng.permutation([0, 1, 2, 3, *rng.integers(4, size=size - 4)]) for size in SIZES]
    return [np.divmod(outcome, 2) for outcome in outcomes]


def measured(seed: int = 0) -> list[Case]:
    """True and predicted quantities, with errors of both signs, small and large."""
    rng = np.random.default_rng(seed)
    truths = [rng.uniform(5, 50, size).round() for size in SIZES]
    return [(y, (y + 2 * rng.standard_t(3, len(y))).round(1)) for y in truths]
