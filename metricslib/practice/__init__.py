"""Questions, exercises and bug hunts that are checked inside the notebook."""

from metricslib.practice.lesson import Practice, load_practice
from metricslib.practice.records import Exercise, Mistake, Option, Question

__all__ = ["Exercise", "Mistake", "Option", "Practice", "Question", "load_practice"]
