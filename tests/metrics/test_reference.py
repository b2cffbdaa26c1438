import doctest
from pathlib import Path

import metricslib as ml

REFERENCE = Path(__file__).parents[2] / "docs" / "reference.md"


def test_the_examples_run():
    results = doctest.testfile(str(REFERENCE), module_relative=False, encoding="utf-8")
    assert results.attempted
    assert not results.failed


def test_every_exported_name_is_described():
    text = REFERENCE.read_text(encoding="utf-8")
    assert [
        name for name in ml.__all__ if f"`{name}`" not in text and f"`{name}(" not in text
    ] == []
