"""All that the figures and the report take from the library, besides its public names."""

# ruff: noqa: F401
from ._counts import MAX_CLASSES, Counts, count_classes, count_table, count_tags
from ._grades import declared_scale, grade_weights, ordered_categories
from ._inputs import (
    Array,
    as_array,
    as_count,
    as_floats,
    as_pair,
    as_probabilities,
    as_setting,
    finite,
    flat,
    is_text,
    numeric,
)
from ._labels import Classes, as_labels, encode_pair, label_pair, positives, recode, true_columns
from ._student import student_t
from ._sweeps import count_scores, scored_rows
from ._warnings import ratio
from .interval import Estimate, Sample
