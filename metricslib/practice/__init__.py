"""Questions, exercises and bug hunts that are checked inside the notebook.

They run in a reading page too, so only `widget` needs Jupyter.
"""

from .lesson import Practice, load_practice
from .records import Exercise, Mistake, Option, Question, Right, exercise, prediction, question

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
