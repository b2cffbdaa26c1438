"""Paired differences between models, and the verdict that they amount to."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import numpy as np

from metricslib import Interval
from metricslib.locale import later, now, tr
from metricslib.metrics.helpers import Estimate

from .assessment import CONFIDENCE, Assessment, Finding, Measured
from .catalogue import METRICS
from .wording import listing, names, quoted

# With fewer rows, or groups, an interval finds differences that are not there.
MIN_ROWS, MIN_GROUPS = 20, 8
RISK = 1 - CONFIDENCE
# What an aside may add to the risk of a false winner, the whole of which the leading metric takes.
SIDE_RISK = RISK / 10
_MOST_FOR_ALL_PAIRS = 3
_ALONE = later("On {on}, {first} has {a}, with a 95% interval of {low} to {high}.")
_AGAINST_A_CONSTANT = {
    1: later("On {on}, {first} beats a constant guess by more than luck: {a} against {b}."),
    0: later("On {on}, {first} cannot be told from a constant guess: {a} against {b}."),
    -1: later("On {on}, {first} is worse than a constant guess: {a} against {b}."),
}
_NO_SPREAD = later("On {on}, {first} has {a} in every row, which leaves no spread for an interval.")
_OF_FOLDS = later(
    "No winner is named on {on}, since folds share their rows: {first} has {a}, perhaps by luck."
)
_OF_TWO = later("On {on}, this test set cannot tell {first} from {close}: {a} against {b}.")
# For a leader that is clear of its one rival; and of none, some or all of several.
_BETTER = (
    later("On {on}, {first} beats {beaten} by more than luck: {a} against {b}."),
    later(
        "On {on}, this test set cannot tell the models apart: {first} leads with {a}, perhaps by "
        "luck."
    ),
    later("On {on}, {first} leads with {a} and beats {beaten}, but cannot be told from {close}."),
    later(
        "On {on}, {first} beats every other model by more than luck: {a} against {b} for the next."
    ),
)
_HIGHER = (
    later("On {on}, {first} is higher than {beaten} by more than luck: {a} against {b}."),
    later("On {on}, this test set cannot tell the models apart: the highest is {first}, with {a}."),
    later("On {on}, {first}, with {a}, is higher than {beaten}, but cannot be told from {close}."),
    later("On {on}, {first} is the highest by more than luck: {a} against {b} for the next."),
)


class Contest(NamedTuple):
    lead: str  # The metric that decides.
    judged: bool  # Whether any gap may be called more than luck.
    directed: bool  # Whether it is known that a higher value is good, or that a lower one is.


class Comparison(NamedTuple):
    a: str
    b: str
    gaps: dict[str, Interval]  # For each metric, a − b.
    better: dict[str, str | None]  # The better model, if the gap is more than luck.
    higher: dict[str, str | None]  # Likewise, and also where nobody has said which is better.


def side_of(gap: Interval) -> int:
    return int(gap.low > 0) - int(gap.high < 0)


class Gap:
    """One model's metric less another's, on the same rows."""

    def __init__(self, a: Estimate, b: Estimate) -> None:
        self._gap = a - b
        noise = 1e-12 * abs(a.estimate)  # Equal models may differ in the last bits.
        ends = self._gap.interval(CONFIDENCE)
        self.interval = Interval(*(0.0 if abs(end) <= noise else end for end in ends))

    def side(self, risk: float) -> int:
        """1 or −1 if the gap is that side of 0, with this risk that luck alone put it there."""
        return side_of(self.interval) and side_of(self._gap.interval(1 - risk))


def ranked(models: list[Measured], key: str) -> list[Measured]:
    """Those that have a value of the metric, best first."""
    valued = [m for m in models if key in m.intervals and not np.isnan(m.intervals[key].estimate)]
    return sorted(valued, key=lambda m: -METRICS[key].sign * m.intervals[key].estimate)


def compare_all(models: list[Measured], contest: Contest) -> Iterator[Comparison]:
    """Every pair of a few models; of more, the leader and each other.

    All pairs share the risk, by Bonferroni's rule, since the leader was picked by looking. The
    other metrics get the usual risk only for a pair that the leading one has already told apart.
    """
    lead, judged, directed = contest
    pairs = list(combinations(models, 2))
    each = 1 / max(len(pairs), 1)
    if len(models) > _MOST_FOR_ALL_PAIRS:
        leader = [*ranked(models, lead), *models][0]
        pairs = [(leader, model) for model in models if model is not leader]
    for a, b in pairs:
        keys = [k for k in dict.fromkeys([lead, *METRICS]) if k in a.measures and k in b.measures]
        gaps = {key: Gap(a.measures[key], b.measures[key]) for key in keys}
        sides = {lead: gaps[lead].side(RISK * each)} if lead in gaps else {}
        rest, risk = [key for key in keys if key != lead], RISK if sides.get(lead) else SIDE_RISK
        sides |= {key: gaps[key].side(risk * each / len(rest)) for key in rest}
        named = (None, a.name, b.name) if judged else (None,) * 3
        better = {key: named[directed * side * METRICS[key].sign] for key, side in sides.items()}
        if gaps:
            intervals = {key: gap.interval for key, gap in gaps.items()}
            yield Comparison(a.name, b.name, intervals, better, {k: named[sides[k]] for k in keys})


def over_baseline(model: Measured, baseline: Measured, key: str, risk: float = RISK) -> int:
    """1 if the model is better than the constant by more than luck, −1 if worse, and else 0."""
    if key in baseline.measures:
        return METRICS[key].sign * Gap(model.measures[key], baseline.measures[key]).side(risk)
    ends = np.subtract(model.measures[key].interval(1 - risk), baseline.intervals[key].estimate)
    return METRICS[key].sign * side_of(Interval(*ends))


def verdict(found: Assessment, contest: Contest, pairs: list[Comparison], folds: bool) -> str:
    """One sentence. A lone model is set against the constant."""
    lead, metric = contest.lead, METRICS[contest.lead]
    if not (order := ranked(found.models, lead)):
        return tr(
            "There is no verdict on {metric}, because {reason}.",
            metric=metric.in_sentence,
            reason=now(metric.undefined_when),
        )
    first, *others = order
    own, rivals = first.intervals[lead], others or ranked([found.baseline], lead)
    apart = {n for p in pairs if p.higher.get(lead) and first.name in p[:2] for n in p[:2]}
    beaten, close = ([m.name for m in others if (m.name in apart) == is_] for is_ in (True, False))
    quoted_too = [rivals[0].intervals[lead].estimate] if rivals else own[1:]
    a, *rest = metric.written(own.estimate, *quoted_too)
    sentences = _BETTER if contest.directed else _HIGHER
    if folds:
        sentence = _OF_FOLDS
    elif not rivals:
        sentence = _ALONE if rest[0] != rest[1] else _NO_SPREAD
    elif not others:
        side = over_baseline(first, found.baseline, lead)
        sentence = _AGAINST_A_CONSTANT[contest.judged * side]
    elif len(others) == 1:
        sentence = sentences[0] if beaten else _OF_TWO
    else:
        sentence = sentences[1 + bool(beaten) + (not close)]
    named = {"first": quoted(first.name), "beaten": names(beaten), "close": names(close)}
    return now(sentence, on=metric.in_sentence, a=a, b=rest[0], low=rest[0], high=rest[-1], **named)


def dissent(comparisons: list[Comparison], lead: str) -> Iterator[Finding]:
    """Where the supporting metrics say something that the leading one does not."""
    for pair in comparisons:
        for name, other in (pair[:2], pair[1::-1]):
            won = [METRICS[key].in_sentence for key, one in pair.better.items() if one == name]
            if won and pair.better.get(lead) != name:
                heading = later("Other metrics favour {name} over {other}")
                if pair.better.get(lead) == other:
                    heading = later("The metrics disagree about {name} and {other}")
                title = now(heading, name=quoted(name), other=quoted(other))
                detail = tr(
                    "{name} is ahead by more than luck on {won}. If your decision rests on such a "
                    "metric, lead with it.",
                    name=quoted(name),
                    won=listing(won),
                )
                yield Finding(title, detail, "your_own_predictions", False)
