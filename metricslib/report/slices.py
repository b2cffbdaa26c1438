"""The leading metric in each slice of the rows, and whether the slices differ by more than luck."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from metricslib.locale import refusal, tr
from metricslib.metrics.helpers import Array
from metricslib.metrics.interval import Interval
from metricslib.metrics.resampling import Draws

from .assessment import CONFIDENCE, Finding, Measured
from .catalogue import METRICS
from .classes import Classes
from .comparison import Comparison, gap_between, ranked
from .inputs import Column
from .limits import MAX_SLICES
from .luck import MIN_GROUPS, MIN_ROWS, Luck, Z
from .wording import listing, names, quoted


class Slice(NamedTuple):
    name: Any
    rows: int
    metrics: dict[str, Interval]  # The leading metric, by model.


class _Part(NamedTuple):
    shown: Slice
    units: int
    draws: dict[str, Array]
    leads: dict[str, Interval]  # The whole test set's leader minus each rival.


def by_slice(
    by: Column, models: list[Measured], lead: str, comparisons: list[Comparison], draws: Draws
) -> tuple[list[Slice], list[Finding]]:
    if len(by.distinct) > MAX_SLICES:
        raise refusal(
            "{by} has {count:,} different values, and the limit is {limit} slices. Put them "
            "into bands or broader groups first.",
            by=by,
            count=len(by.distinct),
            limit=MAX_SLICES,
        )
    kinds = Classes([by.distinct])
    codes = kinds.encode(by).astype(np.int8)
    rows_of = np.split(codes.argsort(kind="stable"), np.bincount(codes).cumsum()[:-1])
    order, parts = [model.name for model in ranked(models, lead)], []
    for name, rows in zip(kinds.labels, rows_of, strict=True):
        own = draws.subset(rows)
        measures = {m.name: m.recipes[lead](own, rows)[lead]() for m in models if m.name in order}
        shown = Slice(name, len(rows), {m: one.interval(CONFIDENCE) for m, one in measures.items()})
        leads = {rival: gap_between(measures[order[0]], measures[rival]) for rival in order[1:]}
        parts.append(_Part(shown, own.units, {m: one.draws for m, one in measures.items()}, leads))
    judged = [
        part
        for part in parts
        if part.shown.rows >= MIN_ROWS and part.units >= MIN_GROUPS
        if not any(np.isnan(one.estimate) for one in part.shown.metrics.values())
    ]
    findings = []
    if len(judged) > 1 and order:
        findings += [*_worse(judged, order, lead), *_flips(judged, order, lead, comparisons)]
    if unjudged := [part.shown.name for part in parts if not any(part is one for one in judged)]:
        detail = tr(
            "There are too few rows or groups, or only one class, in {unjudged}.",
            unjudged=names(unjudged),
        )
        findings.append(
            Finding(tr("Some slices cannot be judged"), detail, "slices_and_weights", False)
        )
    return [part.shown for part in parts], findings


def _worse(parts: list[_Part], models: list[str], lead: str) -> Iterator[Finding]:
    """Set each slice against the others' mean, since their pool can have another AUC."""
    shares = np.array([part.shown.rows for part in parts]) * (1 - np.eye(len(parts)))
    shares /= shares.sum(axis=1, keepdims=True)
    contrasts, gaps, joint = np.eye(len(parts)) - shares, {}, []
    for model in models:
        estimate, low, high = np.array([part.shown.metrics[model] for part in parts]).T
        draws = np.array([part.draws[model] for part in parts])
        draws = np.where(np.isfinite(draws), draws, estimate[:, None])
        joint += list(between := contrasts @ draws)
        # On scarce data an interval reaches beyond its draws, and that excess must carry over.
        down, up = (
            np.nan_to_num(arm**2 - Z**2 * draws.var(axis=1), nan=1e200, posinf=1e200).clip(0)
            for arm in (estimate - low, high - estimate)
        )
        gap, plain = contrasts @ estimate, Z**2 * between.var(axis=1)
        below, above = plain + down + shares**2 @ up, plain + up + shares**2 @ down
        gaps[model] = [*map(Interval, gap, gap - np.sqrt(below), gap + np.sqrt(above))]
    luck, metric = Luck(joint, min(part.units for part in parts)), METRICS[lead]
    for model in models:
        worse = [
            (metric.sign * gap.estimate, part.shown, gap.estimate)
            for part, gap in zip(parts, gaps[model], strict=True)
            if luck.side(gap) == -metric.sign
        ]
        if worse := sorted(worse, key=lambda one: one[0]):
            _, worst, gap = worse[0]
            value = worst.metrics[model].estimate
            own, elsewhere = metric.written([value, value - gap], size=value)
            yield Finding(
                tr(
                    "{model} does worse in {slices}",
                    model=quoted(model),
                    slices=names((one.name for _, one, _ in worse), 3),
                ),
                tr(
                    "Its {metric} is {own} in {worst}, against {elsewhere} on average elsewhere. "
                    "That is more than luck would bring among {count} slices.",
                    metric=metric.in_sentence,
                    own=own,
                    worst=quoted(worst.name),
                    elsewhere=elsewhere,
                    count=len(parts),
                ),
                "slices_and_weights",
            )


def _flips(
    parts: list[_Part], models: list[str], lead: str, comparisons: list[Comparison]
) -> Iterator[Finding]:
    """A flip needs two clear results: a rival wins a slice, and the leader another or the whole."""
    first, *rivals = models
    joint = [part.draws[first] - part.draws[rival] for part in parts for rival in rivals]
    luck, metric = Luck(joint, min(part.units for part in parts)), METRICS[lead]
    for rival in rivals:
        sides = [metric.sign * luck.side(part.leads[rival]) for part in parts]
        lost = [part.shown.name for part, side in zip(parts, sides, strict=True) if side < 0]
        won = [quoted(part.shown.name) for part, side in zip(parts, sides, strict=True) if side > 0]
        overall = any(rival in c[:2] and c.better.get(lead) == first for c in comparisons)
        if lost and (won or overall):
            ahead = tr("{first} is ahead on the whole.", first=quoted(first))
            if won:
                ahead = tr(
                    "{first} is ahead in {won}.", first=quoted(first), won=listing(won, limit=3)
                )
            yield Finding(
                tr("The winner flips in {lost}", lost=names(lost, 3)),
                tr(
                    "{ahead} But in {lost}, {rival} is ahead on {metric}, by more than luck would "
                    "bring among {count} slices.",
                    ahead=ahead,
                    lost=names(lost, 3),
                    rival=quoted(rival),
                    metric=metric.in_sentence,
                    count=len(parts),
                ),
                "slices_and_weights",
            )
