"""Which of many gaps are more than luck: Westfall and Young's max-T, on the library's intervals."""

from collections.abc import Sequence
from statistics import NormalDist

import numpy as np

from metricslib.metrics.helpers import Array
from metricslib.metrics.interval import Interval

from .assessment import CONFIDENCE

# With fewer rows, or groups, resampling finds differences that are not there.
MIN_ROWS, MIN_GROUPS = 20, 8
RISK = 1 - CONFIDENCE
# What an aside may add to the risk of a false winner, the whole of which the leading metric takes.
SIDE_RISK = RISK / 10
Z = NormalDist().inv_cdf(1 - RISK / 2)
_SIMULATED = 20_000


class Luck:
    """How far luck alone would carry the largest of some gaps, given their joint draws."""

    def __init__(self, draws: Sequence[Array], units: int) -> None:
        self._freedom = max(units - 1, 2)
        centred = np.array([_standardised(one) for one in draws], np.float32)
        self._largest = np.zeros(1)
        if len(draws) > 1:
            # Normals with the same correlations reach further into the tail than the resamples.
            variances, axes = np.linalg.eigh(centred @ centred.T)
            mix = (axes * np.sqrt(variances.clip(0)))[:, variances > 1e-4]
            size = _SIMULATED // (1 + len(draws) // 150), mix.shape[1]
            normals = np.random.default_rng(0).standard_normal(size, np.float32)
            self._largest = np.abs(normals @ mix.T).max(axis=1, initial=0)

    def side(self, gap: Interval, risk: float = RISK, paired: Array | None = None) -> int:
        """1 or −1 if the gap is that side of 0 by more than luck, and otherwise 0.

        Its interval must leave out 0 when stretched to allow for the other gaps. Luck moves a
        paired gap both ways alike, so given its draws only their own spread need be stretched.
        """
        alone = NormalDist().inv_cdf(1 - risk / 2)
        critical = self._as_t(max(alone, float(np.quantile(self._largest, 1 - risk))))
        estimate, low, high = gap
        arm = estimate - low if estimate > 0 else high - estimate
        reach = arm * critical / self._as_t(Z)
        if paired is not None:
            reach = np.maximum(arm, np.fmin(reach, critical * paired.std()))
        return int(np.sign(estimate)) if abs(estimate) > reach else 0

    def _as_t(self, z: float) -> float:
        """Student's quantile, by Fisher's series: on few units the far tail is longer."""
        n = self._freedom
        return z + (z**3 + z) / (4 * n) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * n**2)


def _standardised(draws: Array) -> Array:
    finite = np.isfinite(draws)
    centred = np.where(finite, draws - (draws[finite].mean() if finite.any() else 0), 0)
    return centred / (np.linalg.norm(centred) or 1)
