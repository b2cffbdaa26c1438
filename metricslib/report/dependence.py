"""Rows that depend on each other: those of one patient, of nearby days, or of repeated folds."""

import math
import re
import warnings
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd
from pandas.tseries.api import guess_datetime_format

from metricslib.locale import joined, now, tr
from metricslib.metrics.helpers import Array

from .comparison import MIN_GROUPS
from .ids import RESHAPE
from .inputs import Column, Inputs
from .options import OptionNeeded

_MOST_RUNS = _MOST_REPEATS = 20
# Names are matched as lower-case words with spaces between them.
_ID = (
    r"(?!has |is ).*\b(u?u?id|guid|qid|pid)s?|id .*|.*番号|(patient|subject|user|customer|person|"
    r"participant|student|speaker|question|query|prompt|session|conversation|doc|document|item|"
    r"example|case|group|患者|被験者|顧客|質問) ?(id|no|nr|num|number|key|code|idx|index|name)?"
)
_FOLD = r".*\b(k?fold|split|resample|cv|repeat|repetition)s?\b.*|.*(分割|フォールド).*"
_REPEAT = r".*\b(repeat|repetition|rep|seed)s?\b.*|.*(反復|繰り返し).*"
_STAMP = r".*\b(date|datetime|timestamp)|日付|日時"
_STEP = r"(time ?)?(t|ts|time|step|period|hour|day|week|month|year|[日週月年])( (no|number|index))?"
_DATE_OR_TIME = re.compile(
    r"(?i)((mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
    r"((19|20)\d\d([-/年]\d\d?|\.\d\d?\.\d\d?|[- ]?[QWM]\d\d?)|\d\d?[-/](19|20)\d\d|\d\d?:\d\d"
    r"|\d\d?(?P<sign>[-/.])\d\d?(?P=sign)(\d\d){1,2}|(\d\d?[ -])?(jan|feb|mar|apr|may|jun|jul|aug|"
    r"sep|oct|nov|dec)(r?uary|ch|il|[ety]|ust|(t?em|o)ber)?[ -]\d+)([-/ ,:T月].{0,30})?"
)
_FORMATS = "%m/%d/%y", "%d/%m/%y", "%d.%m.%y", "%b-%y", "%Y年%m月%d日", "%H:%M:%S", "%H:%M"


def with_dependence(inputs: Inputs) -> Inputs:
    """Ask about an id that repeats, mark folds, and make groups of consecutive dates."""
    columns = [*inputs.others, *(c for role, c in inputs.roles.items() if role != "weight")]
    folds = [column for column in columns if _numbers_folds(column)]
    if (group := inputs.roles.get("group")) is None:
        for column in inputs.others:
            if _is_named(column.name, _ID) and not _numbers_folds(column):
                _refuse_repeats(column, inputs)
    elif not (_numbers_folds(group) or _is_named(group.name, _REPEAT)):
        return inputs
    if fold := next((one for one in folds if _is_repeated(one, columns, inputs)), None):
        return replace(inputs, folds=fold.name)
    times = [(one, _ranks_in_time(one)) for one in columns if group is None]
    if not (dated := [(one, ranks) for one, ranks in times if ranks is not None]):
        return inputs
    column, ranks = max(dated, key=lambda pair: _is_in_order(pair[1]))
    # The square root is the usual choice for batch means: more runs, and longer ones, as data grow.
    count = min(max(math.isqrt(ranks.max() + 1), MIN_GROUPS), _MOST_RUNS)
    runs = Column(column.name, ranks * count // (ranks.max() + 1), column.where)
    return replace(inputs, roles=inputs.roles | {"group": runs}, runs=True)


def _is_named(name: str, pattern: str) -> bool:
    words = re.findall(r"[a-z]+|[^\0-\x7f]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())
    return bool(re.fullmatch(pattern, " ".join(words)))


def _refuse_repeats(ids: Column, inputs: Inputs) -> None:
    codes = ids.coded[0]
    counts = np.bincount(codes[codes >= 0])
    if len(counts) < MIN_GROUPS or counts.max() < 2:
        return
    if any(np.array_equal(codes, one.coded[0]) for one in inputs.columns if not one.is_matrix):
        return  # As class_id only numbers the classes.
    cause = tr(
        "{name} looks like an id, and it repeats: {total:,} rows share {count:,} values. Rows "
        "that belong together must be resampled together, or the intervals are too narrow.",
        name=ids,
        total=len(codes),
        count=len(counts),
    )
    raise OptionNeeded(joined([cause, now(RESHAPE)]), "group", ids.name, independent=True)


def _numbers_folds(column: Column) -> bool:
    first = str(column.values[0])
    named = _is_named(column.name, _FOLD) or re.match(r"(?i)(fold|split|repeat)[ _-]?\d", first)
    return bool(named and re.search(r"\d", first)) and len(column.distinct) > 1


def _is_repeated(fold: Column, columns: list[Column], inputs: Inputs) -> bool:
    """Whether each row is a fold's score, or the folds were drawn again for several repeats."""
    codes = fold.coded[0]
    passes = all(not m.is_numbers or np.isin(m.values, (0, 1)).all() for m in inputs.models)
    if not (inputs.has_truth or passes) and len(codes) <= _MOST_REPEATS * len(fold.distinct):
        return True
    repeats = (one.coded[0] for one in columns if _is_named(one.name, _REPEAT))
    return any(pd.Series(repeat).groupby(codes).nunique().min() > 1 for repeat in repeats)


def _ranks_in_time(column: Column) -> Array | None:
    """Each row's place among the column's dates or times, if there are enough to be groups."""
    cells = pd.Series(column.values[:200]).dropna()[:20].astype(str).str.strip()
    written = len(cells) and sum(map(bool, map(_DATE_OR_TIME.fullmatch, cells))) > 0.8 * len(cells)
    if not (written or _is_named(column.name, f"{_STAMP}|{_STEP}")):
        return None
    codes, distinct = pd.factorize(pd.Series(column.values).ffill().bfill())
    times = _parsed(distinct) if written else pd.to_numeric(distinct, errors="coerce")
    if len(distinct) < MIN_GROUPS or times.hasnans:
        return None
    ranks = times.argsort(kind="stable").argsort()[codes]
    # Numbers called hour or time that go up and down are a feature or a duration.
    return ranks if written or _is_named(column.name, _STAMP) or _is_in_order(ranks) else None


def _parsed(dates: pd.Index) -> pd.Index:
    """By the format that fits most of them. Those that it does not fit stay in their order."""
    dates = dates if dates.dtype.kind == "M" else dates.astype(str).str.strip()
    sample = dates[:: 1 + len(dates) // 100]
    read = partial(pd.to_datetime, errors="coerce", utc=True)
    with warnings.catch_warnings(action="ignore"):
        guesses = [guess_datetime_format(str(one), first) for one in sample[:5] for first in (0, 1)]
    forms = dict.fromkeys(filter(None, ["ISO8601", *guesses, *_FORMATS]))
    best = max(forms, key=lambda form: read(sample, format=form).notna().sum())
    return pd.Index(read(dates, format=best).asi8)


def _is_in_order(ranks: Array) -> bool:
    return bool((np.diff(ranks) >= 0).all() or (np.diff(ranks) <= 0).all())
