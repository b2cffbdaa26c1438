"""Numbers as the course writes them, in figures, problems and reports."""

import math
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal

import numpy as np

from metricslib.locale import tr

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def written(value: float, spec: str) -> str:
    """`format`, with a true minus sign, and a word in place of nan or inf.

    >>> written(-1.5, ".1f"), written(math.inf, "g")
    ('−1.5', 'undefined')
    """
    return format(value, spec).replace("-", "−") if math.isfinite(value) else tr("undefined")


def number(value: float, digits: int = 2) -> str:
    """A number to `digits` decimals, with a power of ten in place of a long run of zeros.

    Four digits have no comma, since they may be a year. Negative `digits` allow a large number
    to be rounded to tens, hundreds and so on.

    >>> number(-0.125, 1), number(-0.001), number(2010, 0), number(12_345, -2), number(math.nan)
    ('−0.1', '0.00', '2010', '12,345', 'undefined')
    >>> number(1_234_567, -4), number(2.5e-8, 9), number(1_700_000_020, 0)
    ('1.23×10⁶', '2.5×10⁻⁸', '1,700,000,020')
    """
    value = float(value)
    is_huge = 1e6 <= abs(value) < math.inf and digits <= -3
    is_tiny = abs(value) < 1e-3 and digits > 5
    if not (is_huge or is_tiny):
        return written(value, f"z{',' * (abs(value) >= 9999.5)}.{max(digits, 0)}f")
    kept = Decimal(repr(round(value, digits))).normalize()
    lead, power = f"{kept:e}".split("e")
    with_power = f"{lead}×10{str(int(power)).translate(_RAISED)}".removeprefix("1×")
    return with_power.replace("-", "−") if kept else "0"


def decimals(scale: float, figures: int = 3) -> int:
    """How many decimals give a number of this size so many significant figures."""
    return figures - 1 - (Decimal(f"{scale:.{figures}g}").adjusted() if scale else 0)


def amount(value: float, scale: float | None = None) -> str:
    """A number with the decimals that suit others of about the size of `scale`, or its own.

    >>> amount(3.2, 5), amount(3.21, 40), amount(1234.5, 900), amount(0.9), amount(2e-5, 1e-4)
    ('3.20', '3.2', '1234', '0.900', '2×10⁻⁵')
    """
    return number(value, decimals(value if scale is None else scale))


def exact(value: float) -> str:
    """A value as it would be typed.

    >>> exact(0.1 + 0.2), exact(np.float32(0.7)), exact(2000), exact(3e9)
    ('0.3', '0.7', '2000', '3×10⁹')
    """
    return number(value, _typed_decimals(value))


def rounded(value: float) -> str:
    """A value to three significant figures or to the unit, with no needless zeros.

    >>> rounded(30), rounded(60 / 7), rounded(2011)
    ('30', '8.57', '2011')
    """
    return stops([value])[0]


def tick(value: float, _: float) -> str:
    """The whole number at each tick: matplotlib's shared multiplier would run into the title."""
    return exact(value)


def rate(share: float, digits: int = 2) -> str:
    """A share, with more decimals if it would otherwise read as none or as all.

    >>> rate(0.5), rate(1), rate(0.9996), rate(0.0004)
    ('0.50', '1.00', '0.9996', '0.0004')
    """
    return number(share, decimals_for([share], digits))


def percent(share: float, digits: int = 0) -> str:
    """With the decimals to show how far it is from none or all.

    >>> percent(0.126), percent(0.007), percent(0.9996), percent(1)
    ('13%', '0.7%', '99.96%', '100%')
    """
    return written(share, f"z.{max(digits, decimals(100 * _from_an_end(share), 1))}%")


def typed_percent(share: float) -> str:
    """A share that the learner chose, with a decimal if it has any.

    >>> typed_percent(0.35), typed_percent(0.123), typed_percent(0.0004)
    ('35%', '12.3%', '0.04%')
    """
    return percent(share, int(_typed_decimals(100 * share) > 0))


def decimals_for(values: Iterable[float], digits: int = 2) -> int:
    """`digits`, or as many more as tell the values from each other, and from 0 and 1."""
    values = list(values)
    near = [gap for gap in map(_from_an_end, values) if 0 < gap <= 0.5 * 10.0**-digits]
    digits = max([digits, *(decimals(gap, 1) for gap in near)])
    different = len(set(map(exact, values)))
    while len({number(value, digits) for value in values}) < different:
        digits += 1
    return digits


def numbers(values: Iterable[float], digits: int = 2) -> list[str]:
    """Rivals, all with the decimals that `decimals_for` gives them.

    >>> numbers([0.991, 0.993, 0.5]), numbers([0.1 + 0.2, 0.3])
    (['0.991', '0.993', '0.500'], ['0.30', '0.30'])
    """
    values = list(values)
    digits = decimals_for(values, digits)
    return [number(value, digits) for value in values]


def stops(values: Iterable[float]) -> list[str]:
    """Labels for places on a scale: exact if that is brief, and else rounded but still different.

    >>> stops([-0.5, 0, 0.25]), stops([701, 705]), stops([1e-7, 1 / 3, 0.33337])
    (['−0.50', '0.00', '0.25'], ['701', '705'], ['10⁻⁷', '0.3333', '0.3334'])
    """
    values = list(values)
    most = max(map(_typed_decimals, values))
    return [number(value, most) for value in values] if 0 < most <= 4 else briefly(values)


def briefly(values: Iterable[float]) -> list[str]:
    """Each with no needless zeros, and with three figures or as many as keep them different.

    >>> briefly([2, 2.5, 100, 100.2345])
    ['2', '2.5', '100', '100.2']
    """
    values = list(values)
    needed = [_typed_decimals(value) for value in values]
    for figures in range(3, 18):
        labels = [
            number(value, min(most, decimals(value, figures)))
            for value, most in zip(values, needed, strict=True)
        ]
        if len(set(labels)) == len(set(values)):
            break
    return labels


def worked(
    terms: Sequence[float], combine: Callable[[np.ndarray], float], digits: int, extra: int = 0
) -> tuple[list[str], str]:
    """A calculation's terms and result, with enough decimals for it to come out as it is written.

    The result has `extra` decimals more than the terms.

    >>> worked([0.14, 0.24], sum, 1)
    (['0.14', '0.24'], '0.38')
    """
    result = float(combine(np.asarray(terms, float)))
    for places in range(digits, digits + 3):
        with np.errstate(all="ignore"):
            by_hand = combine(np.array([round(float(term), places) for term in terms]))
        gap = abs(by_hand - round(result, places + extra))
        if not math.isfinite(result) or gap < 0.5001 * 10.0 ** -(places + extra):
            break
    else:
        result = by_hand  # Thirds, say, never come out; by now they differ in the last place alone.
    return [number(term, places) for term in terms], number(result, places + extra)


def brief_count(count: float, digits: int = 0) -> str:
    """A count, observed or expected, with thousands as k and millions as M to `digits` decimals.

    >>> [brief_count(count) for count in (3, 35.62, 870.4, 12_345, 999_700)]
    ['3', '35.6', '870', '12k', '1M']
    >>> brief_count(12_345, 1)
    '12.3k'
    """
    if count < 999.5:
        return number(count, int(count < 100)).removesuffix(".0")
    unit, letter = (1e3, "k") if count < 999_500 else (1e6, "M")
    return number(count / unit, digits) + letter


def _typed_decimals(value: float) -> int:
    typed = Decimal(str(value) if isinstance(value, np.float32) else f"{value:.13g}")
    return -int(typed.normalize().as_tuple().exponent) if typed.is_finite() else 0


def _from_an_end(share: float) -> float:
    gap = min(abs(share), abs(1 - share))
    return gap if gap > 1e-9 else 0
