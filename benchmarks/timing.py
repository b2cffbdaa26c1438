"""Timing calls side by side on a machine that may be busy."""

import math
from collections.abc import Callable, Sequence
from time import perf_counter
from typing import Any, NamedTuple


class Timing(NamedTuple):
    seconds: float
    result: Any


def race(*calls: Callable[[], Any], budget: float = 0.1, rounds: int = 3) -> list[Timing]:
    """Return each call's best time, and its result.

    The calls take turns, so that a busy spell slows them all. Each runs for `rounds` rounds and on
    until the race has used `budget` seconds, but one that has used a second of its own drops out.
    """
    best, spent = [math.inf] * len(calls), [0.0] * len(calls)
    results: list[Any] = [None] * len(calls)
    while min(spent) < 1 and (rounds > 0 or sum(spent) < budget):
        rounds -= 1
        for i, call in enumerate(calls):
            if spent[i] < 1:
                start = perf_counter()
                results[i] = call()
                seconds = perf_counter() - start
                best[i], spent[i] = min(best[i], seconds), spent[i] + seconds
    return [Timing(*pair) for pair in zip(best, results, strict=True)]


def duration(seconds: float) -> str:
    unit, scale = ("s", 1) if seconds >= 1 else ("ms", 1e3) if seconds >= 1e-3 else ("µs", 1e6)
    return f"{seconds * scale:.3g} {unit}"


def markdown_table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)
