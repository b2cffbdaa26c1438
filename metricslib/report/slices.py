"""The leading metric in each slice of the rows, and whether the slices differ by more than luck."""

import calendar
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from metricslib import Interval
from metricslib.locale import later, now, refusal, tr
from metricslib.metrics.helpers import Estimate, Sample

from .assessment import CONFIDENCE, FEW_BUNDLES, Finding, Measured
from .catalogue import METRICS
from .classes import Classes, exact
from .comparison import MIN_GROUPS, MIN_ROWS, RISK, Comparison, Contest, Gap, ranked, side_of
from .inputs import Column
from .limits import MAX_SLICES
from .wording import names, quoted

_LESSON = "slices_and_weights"
_LARGE = 10_000  # Fewer bundles are quicker, and widen so narrow an interval very little.
_CALENDAR = calendar.month_name, calendar.month_abbr, calendar.day_name, calendar.day_abbr
_NUMBER = re.compile(r"((?:(?<!\w)-)?\d+(?:\.\d+)?)")


class Slice(NamedTuple):
    name: Any
    rows: int
    metrics: dict[str, Interval]  # The leading metric, by model.


class _Part(NamedTuple):
    shown: Slice
    wide: dict[str, Interval]  # By model, and wide enough to allow for all that is compared.
    sides: dict[str, int]  # By rival: which side of it the whole test set's leader clearly is.


def by_slice(
    by: Column, models: list[Measured], contest: Contest, pairs: list[Comparison], sample: Sample
) -> tuple[list[Slice], list[Finding]]:
    if len(by.distinct) > MAX_SLICES:
        raise refusal(
            "{by} has {count:,} different values, and the limit is {limit} slices. Put them "
            "into bands or broader groups first.",
            by=by,
            count=len(by.distinct),
            limit=MAX_SLICES,
        )
    labels = Classes([label] for label in by.distinct).labels  # Apart, alike spellings merge.
    kinds = Classes([], _in_order(labels, by.scale))
    codes = kinds.encode(by).astype(np.int8)
    rows_of = np.split(codes.argsort(kind="stable"), np.bincount(codes).cumsum()[:-1])
    lead, slices, judged = contest.lead, [], []
    order = [model.name for model in ranked(models, lead)]
    count = max(2, sum(len(rows) >= MIN_ROWS for rows in rows_of))
    for name, rows in zip(kinds.labels, rows_of, strict=True):
        own = sample.subset(rows)
        if own.units > _LARGE:
            own.bundles = FEW_BUNDLES
        measures = {m.name: m.ways[lead].on(own, rows) for m in models if m.name in order}
        shown = Slice(name, len(rows), {m: one.interval(CONFIDENCE) for m, one in measures.items()})
        slices.append(shown)
        defined = not any(np.isnan(one.estimate) for one in measures.values())
        if order and defined and len(rows) >= MIN_ROWS and own.units >= MIN_GROUPS:
            judged.append(_judged(shown, {name: measures[name] for name in order}, count))
    findings = [*_merged(by, kinds)]
    if len(judged) > 1 and contest.judged:
        findings += [*_worse(judged, order, contest), *_flips(judged, order, contest, pairs)]
    if few := [one.name for one in slices if not any(one is part.shown for part in judged)]:
        title = tr("Some slices cannot be judged")
        detail = tr("There are too few rows or groups, or one class, in {few}.", few=names(few))
        findings.append(Finding(title, detail, _LESSON, False))
    return slices, findings


def _in_order(labels: list[Any], declared: list[Any] | None) -> list[Any]:
    """As a categorical or the calendar has them, or else with 2 before 10, also among words."""
    for scale in (declared or [], *_CALENDAR):
        places = {str(name).casefold(): place for place, name in enumerate(scale)}
        if all(str(label).casefold() in places for label in labels):
            return sorted(labels, key=lambda label: places[str(label).casefold()])

    def pieces(label: Any) -> list[Any]:
        parts = _NUMBER.split(str(label).casefold())
        return [float(part) if i % 2 else part for i, part in enumerate(parts)]

    return sorted(labels, key=pieces if any(isinstance(one, str) for one in labels) else None)


def _merged(by: Column, kinds: Classes) -> Iterator[Finding]:
    if others := [one for one in by.distinct if exact(one) != exact(kinds.labels[kinds.find(one)])]:
        detail = tr(
            "{spelling} was counted as {label}, which differs only in its case, spaces or zeros.",
            spelling=quoted(others[0]),
            label=quoted(kinds.labels[kinds.find(others[0])]),
        )
        yield Finding(tr("{by} spells a slice in two ways", by=by), detail, _LESSON, False)


def _judged(shown: Slice, measures: dict[str, Estimate], count: int) -> _Part:
    """One of `count` slices, with the leader first. Two slices make only one comparison."""
    (_, leader), *rivals = measures.items()
    risk = RISK / len(measures) / (count if count > 2 else 1)
    wide = {name: one.interval(1 - risk) for name, one in measures.items()}
    sides = {name: Gap(leader, one).side(RISK / count / len(rivals)) for name, one in rivals}
    return _Part(shown, wide, sides)


def _worse(parts: list[_Part], models: list[str], contest: Contest) -> Iterator[Finding]:
    """Set each slice against the others' mean, since their pool can have another AUC."""
    shares = np.array([part.shown.rows for part in parts]) * (1 - np.eye(len(parts)))
    shares /= shares.sum(axis=1, keepdims=True)
    metric = METRICS[contest.lead]
    title = later("{model} is lower in {slices}")
    title = later("{model} does worse in {slices}") if contest.directed else title
    for model in models:
        estimate, low, high = np.array([part.wide[model] for part in parts]).T
        gap, down, up = estimate - shares @ estimate, (estimate - low) ** 2, (high - estimate) ** 2
        ends = gap - np.sqrt(down + shares**2 @ up), gap + np.sqrt(up + shares**2 @ down)
        sides = [*map(side_of, map(Interval, gap, *ends))]
        if worse := [i for i in np.argsort(metric.sign * gap) if sides[i] == -metric.sign]:
            own, elsewhere = metric.written(estimate[worse[0]], shares[worse[0]] @ estimate)
            named = [parts[i].shown.name for i in worse]
            detail = tr(
                "Its {metric} is {own} in {worst}, against {elsewhere} on average elsewhere. "
                "That is more than luck would bring among {count} slices.",
                metric=metric.in_sentence,
                own=own,
                worst=quoted(named[0]),
                elsewhere=elsewhere,
                count=len(parts),
            )
            yield Finding(now(title, model=quoted(model), slices=names(named, 3)), detail, _LESSON)


def _flips(
    parts: list[_Part], models: list[str], contest: Contest, pairs: list[Comparison]
) -> Iterator[Finding]:
    """A flip needs two clear results: a rival wins a slice, and the leader another or the whole."""
    (first, *rivals), metric = models, METRICS[contest.lead]
    title = later("The order flips in {lost}")
    title = later("The winner flips in {lost}") if contest.directed else title
    for rival in rivals:
        sides = [metric.sign * part.sides[rival] for part in parts]
        lost = [part.shown.name for part, side in zip(parts, sides, strict=True) if side < 0]
        apart = any({*pair[:2]} == {first, rival} and pair.higher[contest.lead] for pair in pairs)
        if lost and (apart or max(sides) > 0):
            detail = tr(
                "On {metric}, {first} comes first on the whole. But in {lost}, {rival} does, by "
                "more than luck would bring among {count} slices.",
                first=quoted(first),
                lost=names(lost, 3),
                rival=quoted(rival),
                metric=metric.in_sentence,
                count=len(parts),
            )
            yield Finding(now(title, lost=names(lost, 3)), detail, _LESSON)
