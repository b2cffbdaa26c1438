import pytest

from metricslib.export import site


@pytest.fixture
def without_kernels(monkeypatch):
    """For notebooks whose outputs do not matter, since each kernel takes a second or two."""
    monkeypatch.setattr(site, "run_all", list)
