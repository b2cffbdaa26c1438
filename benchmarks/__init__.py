"""Speed and memory measurements. Run one with `uv run python -m benchmarks.NAME`."""
