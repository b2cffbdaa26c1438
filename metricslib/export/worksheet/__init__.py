"""One pencil-and-paper problem for each of lessons 1 to 11. The library works out the answers."""

from metricslib.export.worksheet import decisions, foundations
from metricslib.export.worksheet.problem import Problem


def problems() -> list[Problem]:
    return [make() for make in (*foundations.PROBLEMS, *decisions.PROBLEMS)]
