"""Student's t, without the second that SciPy takes to import."""

from functools import lru_cache

import numpy as np


@lru_cache(maxsize=256)
def student_t(confidence: float, df: float) -> float:
    """How many standard errors either side of a mean hold the truth that often.

    With t = √df sinh u, the density of u is cosh(u) to the power −df, which is added up.
    """
    u = np.linspace(np.arccosh(np.exp(50 / df)), 0, 10_000)  # Beyond this lies e⁻⁵⁰ of the whole.
    tail = np.cumsum(np.cosh((u[1:] + u[:-1]) / 2) ** -df)
    return float(
        np.sqrt(df) * np.sinh(np.interp(np.log(1 - confidence), np.log(tail / tail[-1]), u[1:]))
    )
