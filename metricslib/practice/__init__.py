"""Questions, exercises and bug hunts that are checked inside the notebook.

They run in a reading page too, so only `widget` needs Jupyter, and only `cards` markdown-it.
"""

import importlib
from typing import TYPE_CHECKING, Any

from metricslib.practice.records import (
    Exercise,
    Mistake,
    Option,
    Question,
    Right,
    exercise,
    prediction,
    question,
)

if TYPE_CHECKING:
    from metricslib.practice.lesson import Practice, load_practice

__all__ = [
    "Exercise",
    "Mistake",
    "Option",
    "Practice",
    "Question",
    "Right",
    "exercise",
    "load_practice",
    "prediction",
    "question",
]


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module("metricslib.practice.lesson"), name)
