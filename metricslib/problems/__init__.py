"""Pencil-and-paper problems with new numbers from each seed. See docs/problems.md."""

from metricslib.problems.draw import Draw
from metricslib.problems.topics import topic
from metricslib.problems.writing import Problem, by_case, calculation, judgement

__all__ = ["Draw", "Problem", "by_case", "calculation", "judgement", "topic"]
