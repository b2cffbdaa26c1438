"""Checking class labels and numbering them, so that counting is arithmetic on small integers."""

from collections import defaultdict
from itertools import count
from typing import Any

import numpy as np

from ._inputs import Array, Words, as_array, as_pair, extremes, finite, flat, is_text
from ._weights import weighed

Classes = list[Any]
NAMES = ("y_true", "y_pred")
_FEW_WORDS = 6


def as_labels(array: Array, name: str) -> Array:
    """Return a vector of words or whole numbers, or a multilabel matrix as booleans."""
    if array.ndim == 2:
        if array.dtype == bool:
            return array
        ones = array == 1
        if is_text(array) or not (ones | (array == 0)).all():
            stray = finite(array, name)[~ones & (array != 0)].item(0)
            raise ValueError(
                f"{name} is a matrix holding {stray!r}, but a multilabel matrix holds only 0 and "
                "1; turn probabilities into labels with a threshold or with argmax(axis=1)"
            )
        return ones
    if array.dtype.kind == "f" and (fractional := finite(array, name) != np.rint(array)).any():
        raise ValueError(
            f"{name} holds {array[fractional][0]:g}, but labels are whole numbers or words; "
            "apply a threshold to probabilities or scores, and round predicted grades"
        )
    return array


def label_pair(
    y_true: Any, y_pred: Any, names: tuple[str, str] = NAMES, coded: int = 0
) -> tuple[Array, Array]:
    """Return true and predicted labels of one shape, both words or both numbers."""
    true, pred = as_pair(y_true, y_pred, names, coded)
    true, pred = as_labels(true, names[0]), as_labels(pred, names[1])
    if true.shape != pred.shape:
        raise ValueError(
            f"{names[0]} has shape {true.shape} but {names[1]} has shape {pred.shape}; pass one "
            "label per row in both, or two multilabel matrices with the same columns"
        )
    if is_text(true) != is_text(pred):
        text, numbers = names if is_text(true) else names[::-1]
        raise ValueError(f"{text} holds text but {numbers} holds numbers; convert one of them")
    return true, pred


def label_rows(y_true: Any, y_pred: Any, sample_weight: Any) -> tuple[Array, Array, Any]:
    """Return a `label_pair`, and the rows' weights."""
    return weighed(sample_weight, (y_true, y_pred), *label_pair(y_true, y_pred, coded=2))


def encode(array: Array, name: str) -> tuple[Classes, Array]:
    """Return the classes that occur, sorted, and each row's position among them."""
    flat(array, name, "this needs one label per example, not a multilabel matrix")
    if isinstance(array, Words):
        places, codes = encode(np.asarray(array), name)
        found = [array.words[place] for place in places]
        return sorted(found), recode(found, codes, sorted(found), "")
    if array.dtype.kind in "OU":
        return _encode_words(array)
    least, most = extremes(array)
    low, high = int(least), int(most)
    if high - low > len(array) + 1000 or max(high, -low) >= 2**53:
        distinct, codes = np.unique(array, return_inverse=True)
        return distinct.tolist(), codes
    if high - low < 2:
        return sorted({least, most}), (array != least).view(np.uint8)
    codes = array.astype(np.intp, copy=False)
    codes = codes - low if low else codes
    occurs = np.bincount(codes) > 0
    classes = (occurs.nonzero()[0] + low).astype(array.dtype).tolist()
    return classes, codes if len(classes) == len(occurs) else (occurs.cumsum() - 1).take(codes)


def _encode_words(array: Array) -> tuple[Classes, Array]:
    """Never sort the rows: compare them with each word if there are few, or else look each up."""
    if len(array) > 500 and len(set(array[:100].tolist())) <= _FEW_WORDS:
        found, codes, left = [], np.zeros(len(array), np.uint8), np.ones(len(array), bool)
        for _ in range(_FEW_WORDS):
            word = array[[left.argmax()]]
            found.append(word.item())
            left &= array != word
            codes += left
            if not left.any():
                return sorted(found), recode(found, codes, sorted(found), "")
    code_of: dict[Any, int] = defaultdict(count().__next__)
    codes = np.fromiter(map(code_of.__getitem__, array.tolist()), np.intp, len(array))
    return sorted(code_of), recode(list(code_of), codes, sorted(code_of), "")


def recode(found: Classes, codes: Array, classes: Classes, name: str) -> Array:
    """Turn positions among the classes found into positions among `classes`."""
    if found == classes[: len(found)]:  # Bytes are quick, but sums of larger codes would overflow.
        return codes if len(classes) <= 2 else codes.astype(np.intp, copy=False)
    position = {label: code for code, label in enumerate(classes)}
    if strays := [label for label in found if label not in position]:
        raise ValueError(
            f"{name} holds {brief(strays)}, outside labels={brief(classes)}; "
            "list every class in labels, or correct the data"
        )
    return np.array([position[label] for label in found]).take(codes)


def encode_pair(
    true: Array, pred: Array, labels: Any = None, names: tuple[str, str] = NAMES
) -> tuple[Classes, Array, Array]:
    """Number the result of `label_pair` by `labels`, or else by all its classes, sorted."""
    first, second = encode(true, names[0]), encode(pred, names[1])
    classes = sorted({*first[0], *second[0]}) if labels is None else as_classes(labels)
    return classes, recode(*first, classes, names[0]), recode(*second, classes, names[1])


def matches(true: Array, pred: Array) -> Array:
    """Mark the right rows of a `label_pair`. A multilabel row must be right in every column."""
    if Words in (type(true), type(pred)):
        _, true, pred = encode_pair(true, pred)
    return true == pred if true.ndim == 1 else (true == pred).all(axis=1)


def as_classes(labels: Any) -> Classes:
    """Check the `labels` option."""
    classes = as_labels(flat(as_array(labels, "labels"), "labels"), "labels").tolist()
    if len(set(classes)) < len(classes):
        raise ValueError(f"labels={brief(classes)} repeats a class; list each class once")
    return classes


def positive_class(classes: Classes, pos_label: Any) -> Any:
    """Return the positive class, which may be absent from the data if only one class occurs."""
    if pos_label is None:
        if set(classes) <= {0, 1} or set(classes) <= {-1, 1}:
            return 1
        raise ValueError(
            f"the labels are {brief(classes)}, so the positive class is unclear; "
            f"name it with {' or '.join(f'pos_label={label!r}' for label in classes[:2])}"
        )
    if np.isscalar(pos_label) and pos_label in classes:
        return pos_label
    label = as_array([pos_label], "pos_label")
    if np.ndim(pos_label) or len(classes) > 1 or is_text(label) != isinstance(classes[0], str):
        raise ValueError(f"pos_label={pos_label!r} is not a class; choose from {brief(classes)}")
    return as_labels(label, "pos_label").item()


def rows_of(label: Any, classes: Classes, codes: Array) -> Array:
    return codes == (classes.index(label) if label in classes else -1)


def positives(true: Array, pos_label: Any, labels: Any = None, *, rest: bool = False) -> Array:
    """Mark the positive rows of y_true. With `rest`, several classes may count as negative."""
    classes, codes = encode(as_labels(true, "y_true"), "y_true")
    if labels is not None:
        found, classes = classes, as_classes(labels)
        codes = recode(found, codes, classes, "y_true")
    if len(classes) > 2 and not (rest and pos_label is not None):
        raise ValueError(
            f"y_true has the classes {brief(classes)}, but one number per row can separate only "
            "two; pass y_true == label for one class against the rest"
        )
    return rows_of(positive_class(classes, pos_label), classes, codes)


def true_columns(
    true: Array, matrix: Array, source: Any, labels: Any, name: str, pos_label: Any = None
) -> tuple[Classes, Array]:
    """Return the class of each column of `matrix`, read from `source`, and each row's column."""
    found, codes = encode(as_labels(true, "y_true"), "y_true")
    classes = _named_columns(source, found, name) if labels is None else as_classes(labels)
    if len(classes) == 1 and labels is None and classes[0] in (-1, 0, 1):
        classes = [min(classes[0], 0), 1]
    if len(classes) != matrix.shape[1]:
        raise ValueError(
            f"{name} has {matrix.shape[1]} columns but the classes are {brief(classes)}; pass "
            "one column per class, and name them in order with labels=model.classes_"
        )
    if pos_label is not None:
        positive_class(classes, pos_label)
    return classes, recode(found, codes, classes, "y_true")


def _named_columns(source: Any, found: Classes, name: str) -> Classes:
    """Return a data frame's column names if they are the classes, and otherwise `found`."""
    columns: Any = getattr(source, "columns", range(0))
    if hasattr(columns, "step"):  # A range: no names, or the ones that pandas makes up.
        return found
    spelt = {str(label): label for label in found}  # A CSV header turns the class 1 into "1".
    spelt |= {str(int(label)): label for label in found if not isinstance(label, str)}
    classes = [spelt.get(column, column) for column in columns]
    unnamed = sorted(set(found) - set(classes))
    if isinstance(found[0], str) and 0 < len(unnamed) < len(found):
        raise ValueError(
            f"{name} names its columns after classes but has none for {brief(unnamed)}; "
            "correct the names, or give the columns' order in labels"
        )
    return found if unnamed else classes


def brief(classes: Classes) -> str:
    """Write a list of classes for a message, shortened if it is long."""
    if len(classes) <= 6:
        return repr(classes)
    return f"{repr(classes[:5])[:-1]} and {len(classes) - 5:,} more]"
