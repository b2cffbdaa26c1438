"""Turning what the caller passed into checked arrays. Every refusal names cause and fix."""

import array as stdlib_array
from contextlib import suppress
from decimal import Decimal
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

_CHOICES = str, bool, np.bool_, type(None)
_MISSING = "has missing values (NaN, None, NA or masked); drop those rows or fill them in"
_RAGGED = (
    "has rows of different length, or a collection in each row; pass one value per row, or a "
    "matrix with one column per label (pad multilabel rows with 0)"
)


class Words(np.ndarray):
    """A column of text, as each row's place in `words`."""

    words: list[str]

    def __array_finalize__(self, source: Any) -> None:
        self.words = getattr(source, "words", [])


def as_array(values: Any, name: str, coded: bool = False) -> Array:
    """Return a non-empty vector or matrix, all numbers or all text. NaN is not yet looked for.

    With `coded`, text that pandas can number without making Python strings comes as `Words`.
    """
    array = values if type(values) is np.ndarray else _convert(values, name, coded)
    if array.ndim == 0:
        fix = ".toarray()" if hasattr(values, "toarray") else "a list, array or pandas object"
        raise ValueError(f"{name} is of type {type(values).__name__}, not rows; pass {fix}")
    if array.size == 0:
        raise ValueError(f"{name} is empty; pass at least one row")
    if array.ndim > 2:
        raise ValueError(f"{name} has shape {array.shape}; pass one row per example")
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    return array if array.dtype.kind in "biufU" else _unbox(array, name)


def _convert(values: Any, name: str, coded: bool) -> Array:
    if hasattr(values, "iloc") and values.ndim == 1:
        column = values.array
        if coded and column.dtype.kind == "O" and (words := _as_words(column)) is not None:
            return words
        return np.asarray(column)
    if hasattr(values, "to_numpy"):
        return np.asarray(values.to_numpy())
    first = values[0] if isinstance(values, list | tuple) and values else None
    arrays = values if isinstance(first, np.ndarray) else [values]
    if any(isinstance(part, np.ndarray) and np.ma.is_masked(part) for part in arrays):
        raise ValueError(f"{name} {_MISSING}")
    with suppress(TypeError, ValueError):  # These refuse a list whose items are not all alike.
        if type(first) is int:
            return np.asarray(bytearray(values)).astype(np.int64)
        if type(first) is float:
            (floats := stdlib_array.array("d")).fromlist(values)
            return np.asarray(floats)
    if isinstance(first, str):
        return np.fromiter(values, object, len(values))
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(f"{name} {_RAGGED}") from None
    # NumPy would turn the 1 of [1, "a"] into text, and round the integers of [2**63 + 1, 0].
    rounded = isinstance(first, Integral) and array.dtype.kind == "f" and abs(array).max() >= 2**53
    return np.asarray(values, dtype=object) if rounded or array.dtype.kind == "U" else array


def _as_words(column: Any) -> Words | None:
    if hasattr(column, "categories"):
        codes, distinct = column.codes, column.categories.array
    elif getattr(column.dtype, "storage", None) == "pyarrow" and len(column) > 500:
        codes, distinct = column.factorize()
    else:
        return None
    array = codes.view(Words)
    array.words = distinct.tolist()
    is_whole = len(codes) and codes.min() >= 0 and set(map(type, array.words)) == {str}
    return array if is_whole else None


def _unbox(array: Array, name: str) -> Array:
    """Check an array of Python objects, and give numbers a numeric type that holds them."""
    if array.dtype.kind not in "OT":
        raise ValueError(f"{name} holds {array.dtype} values; convert them to real numbers or text")
    items = array.ravel().tolist()
    with suppress(TypeError):
        "".join(items)  # The quickest proof that every item is text.
        return array.astype(object, copy=False)
    types = set(map(type, items))
    if all(issubclass(kind, Integral | np.bool_) for kind in types):
        whole = np.array(items).reshape(array.shape)
        return whole if whole.dtype.kind in "biu" else array
    if any(issubclass(kind, list | tuple | set | frozenset | np.ndarray) for kind in types):
        raise ValueError(f"{name} {_RAGGED}")
    others = {kind for kind in types if not issubclass(kind, Real | Decimal | np.bool_)}
    if not others:
        return array.astype(np.float64)
    names = {kind.__name__ for kind in others}
    if names & {"NoneType", "NAType", "NaTType", "MaskedConstant"} or any(x != x for x in items):
        raise ValueError(f"{name} {_MISSING}")
    if all(issubclass(kind, str) for kind in others):
        raise ValueError(f"{name} mixes text with numbers; convert it all to one or the other")
    raise ValueError(f"{name} holds {min(names - {'str'})} values; convert them to numbers or text")


def as_pair(first: Any, second: Any, names: tuple[str, str], coded: int = 0) -> tuple[Array, Array]:
    """Return two arrays whose rows belong together. The first `coded` of them may be `Words`."""
    a, b = as_array(first, names[0], coded > 0), as_array(second, names[1], coded > 1)
    if len(a) != len(b):
        raise ValueError(
            f"{names[0]} has {len(a)} rows but {names[1]} has {len(b)}; "
            "they need the same length, one row per example"
        )
    check_pairing(first, second, names)
    return a, b


def check_pairing(first: Any, second: Any, names: tuple[str, str]) -> None:
    """Refuse two pandas objects whose own ids say that their rows do not belong together."""
    if not (hasattr(first, "iloc") and hasattr(second, "iloc")):
        return
    for axis in ("index", "columns")[: min(first.ndim, second.ndim)]:
        a, b = getattr(first, axis), getattr(second, axis)
        if a.equals(b):
            continue
        if _is_reordered(a, b):
            cause = f"the same {axis} in a different order"
        elif axis == "columns" or _is_numbered(a) or _is_numbered(b):
            continue
        else:
            row = next((i for i, (x, y) in enumerate(zip(a, b, strict=True)) if x != y), 0)
            ids = " and ".join(repr(index[row : row + 1].tolist()[0]) for index in (a, b))
            cause = f"different indexes: at position {row} the ids are {ids}"
        raise ValueError(
            f"{names[0]} and {names[1]} have {cause}; match them with {names[1]}.reindex("
            f"{axis}={names[0]}.{axis}), or pass .to_numpy() to pair them by position"
        )


def _is_numbered(index: Any) -> bool:
    """Whether an index is 0 to n − 1, as that of fresh predictions is."""
    is_rising = index.dtype.kind in "iu" and index.is_monotonic_increasing and index.is_unique
    return is_rising and index[0] == 0 and index[-1] == len(index) - 1


def _is_reordered(a: Any, b: Any) -> bool:
    # A test split's index beside a fresh one is the usual case, and a sum tells them apart.
    if a.dtype.kind == b.dtype.kind == "i" and a.to_numpy().sum() != b.to_numpy().sum():
        return False
    codes = a.append(b).factorize()[0]
    return np.array_equal(np.sort(codes[: len(a)]), np.sort(codes[len(a) :]))


def beside(values: Any, name: str, n: int, sources: tuple[Any, ...]) -> Array:
    """Return one value for each of the n rows of `sources`, the data as the caller passed it."""
    array = flat(as_array(values, name), name)
    if len(array) != n:
        raise ValueError(f"{name} has {len(array)} rows but the data has {n}; pass one per example")
    for source in sources:
        check_pairing(source, values, ("data", name))
    return array


def extremes(array: Array) -> tuple[Any, Any]:
    """The least and the greatest, or NaN, without the fixed cost of `min` and `max`."""
    return array.item(array.argmin()), array.item(array.argmax())


def is_text(array: Array) -> bool:
    return type(array) is Words or isinstance(array.item(0), str)


def flat(array: Array, name: str, fix: str = "pass one value per example") -> Array:
    if array.ndim > 1:
        raise ValueError(f"{name} has {array.shape[1]} columns; {fix}")
    return array


def numeric(array: Array, name: str) -> Array:
    if is_text(array):
        raise ValueError(f"{name} holds text, such as {array.item(0)!r}; pass numbers")
    return array


def finite(array: Array, name: str) -> Array:
    if array.dtype.kind == "f" and np.count_nonzero(np.isfinite(array)) < array.size:
        row = np.argwhere(~np.isfinite(array))[0, 0]
        infinite = "has infinite values; drop those rows or replace them with finite numbers"
        cause = _MISSING if np.isnan(array[row]).any() else infinite
        raise ValueError(f"{name} {cause} (the first is at position {row})")
    return array


def as_floats(values: Any, name: str) -> Array:
    """Return one finite float64 for each row."""
    array = numeric(flat(as_array(values, name), name), name)
    return finite(array.astype(np.float64, copy=False), name)


def as_scores(array: Array, name: str) -> Array:
    """Return finite numbers in their own type, since float64 would tie large integers."""
    return array.view(np.uint8) if array.dtype == bool else finite(numeric(array, name), name)


def as_probabilities(array: Array, name: str) -> Array:
    """Return float64 values from 0 to 1; the rows of a matrix sum to 1."""
    p = numeric(array, name).astype(np.float64, copy=False)
    least, most = extremes(p)
    if not (least >= 0 and most <= 1):
        raise ValueError(
            f"{name} runs from {finite(p, name).min()} to {p.max()}, but probabilities lie "
            "between 0 and 1; pass the output of predict_proba, not raw scores or percentages"
        )
    if p.ndim == 2:
        gaps = np.abs(np.einsum("ij->i", p) - 1)
        # Saving with two decimals moves each entry by up to 0.005.
        if gaps.max() > min(0.005 * p.shape[1], 0.05) + 1e-6:
            raise ValueError(
                f"row {gaps.argmax()} of {name} sums to {p[gaps.argmax()].sum():g}, but each row "
                "must sum to 1; pass the output of predict_proba, with a column for every class"
            )
    return p


def check_choice(value: Any, name: str, choices: tuple[Any, ...]) -> None:
    if not isinstance(value, _CHOICES) or value not in choices:
        raise ValueError(f"{name} is {value!r}; choose from {', '.join(map(repr, choices))}")


def as_switch(value: Any, name: str) -> bool:
    check_choice(value, name, (True, False))
    return bool(value)


def as_setting(value: Any, name: str, low: float = 0, high: float = np.inf) -> float:
    """Return an option as a finite float from low to high."""
    if not (isinstance(value, Real) and low <= float(value) <= high and float(value) < np.inf):
        wanted = f"from {low} to {high}" if high < np.inf else f"that is finite and at least {low}"
        raise ValueError(f"{name} is {value!r}; pass a number {wanted}")
    return float(value)


def as_positive(value: Any, name: str) -> float:
    if as_setting(value, name) == 0:
        raise ValueError(f"{name} is 0, which makes every loss 0; pass a positive number")
    return float(value)


def as_share(value: Any, name: str) -> float:
    if as_setting(value, name, 0, 1) in (0, 1):
        raise ValueError(f"{name} is {value}; pass a share between 0 and 1")
    return float(value)


def as_count(value: Any, name: str, low: int, high: int = 2**31 - 1) -> int:
    if not (isinstance(value, Integral) and low <= int(value) <= high):
        raise ValueError(f"{name} is {value!r}; pass a whole number from {low} to {high}")
    return int(value)
