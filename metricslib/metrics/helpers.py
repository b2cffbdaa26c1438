"""All that the figures and the report take from the library, besides its public names."""

from ._counts import (
    MAX_CLASSES,
    Counts,
    count_classes,
    count_marks,
    count_table,
    count_tags,
)
from ._grades import declared_scale, grade_weights, ordered_categories
from ._inputs import (
    Array,
    as_array,
    as_count,
    as_pair,
    as_probabilities,
    as_setting,
    finite,
    flat,
    is_text,
    numeric,
)
from ._labels import (
    Classes,
    as_labels,
    brief,
    encode_pair,
    label_pair,
    positives,
    recode,
    true_columns,
)
from ._queries import Judgments
from ._student import student_t
from ._sweeps import count_scores, scored_rows
from ._warnings import ratio
from ._weights import mean
from .interval import Estimate, Interval, Sample

__all__ = [
    "MAX_CLASSES",
    "Array",
    "Classes",
    "Counts",
    "Estimate",
    "Interval",
    "Judgments",
    "Sample",
    "as_array",
    "as_count",
    "as_labels",
    "as_pair",
    "as_probabilities",
    "as_setting",
    "brief",
    "count_classes",
    "count_marks",
    "count_scores",
    "count_table",
    "count_tags",
    "declared_scale",
    "encode_pair",
    "finite",
    "flat",
    "grade_weights",
    "is_text",
    "label_pair",
    "mean",
    "numeric",
    "ordered_categories",
    "positives",
    "ratio",
    "recode",
    "scored_rows",
    "student_t",
    "true_columns",
]
