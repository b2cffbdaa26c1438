"""A finished figure, as a notebook shows it."""

import base64
import io
from dataclasses import dataclass
from typing import Any

from matplotlib.figure import Figure

from metricslib.plots.style import SHOWN_PIXELS, WIDTH_INCHES, styled


@dataclass(frozen=True)
class Picture:
    """A figure, and the sentence that says what it shows to someone who cannot see it."""

    figure: Figure
    description: str

    @styled()
    def png(self) -> bytes:
        """Twice as many pixels as are shown, so that it is crisp on a dense screen."""
        file = io.BytesIO()
        dpi = 2 * SHOWN_PIXELS / WIDTH_INCHES
        self.figure.savefig(file, format="png", dpi=dpi, metadata={"Software": None})
        return file.getvalue()

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, Any], dict[str, Any]]:
        data = {"image/png": base64.b64encode(self.png()).decode(), "text/plain": self.description}
        return data, {"image/png": {"width": SHOWN_PIXELS}}
