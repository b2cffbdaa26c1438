"""A bar on stderr for long work. Size decides, not the clock, so that small runs never differ."""

from typing import Any

from tqdm import tqdm


def progress(what: str, total: int, *, long: bool) -> Any:
    layout = "{desc} {percentage:3.0f}%|{bar}| {elapsed}"
    return tqdm(desc=what, total=total, disable=not long, leave=False, ncols=60, bar_format=layout)
