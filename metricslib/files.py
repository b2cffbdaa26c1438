"""Writing a file whole or not at all, since half of one would pass for someone's own work."""

import hashlib
import os
from dataclasses import dataclass
from pathlib import Path

_LARGEST_PAGE = 200_000_000


def create_file(path: Path, content: bytes, *, private: bool = False) -> None:
    """Raises FileExistsError if anything has this name, even a link that leads nowhere."""
    path.touch(0o600 if private else 0o666, exist_ok=False)
    try:
        path.write_bytes(content)
    except BaseException:
        path.unlink()
        raise


def replace_file(path: Path, content: bytes) -> None:
    """An earlier file stays whole until the new one is."""
    draft = path.with_name(f".{os.urandom(8).hex()}.part")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        draft.unlink(missing_ok=True)


@dataclass(frozen=True)
class Seal:
    """Text around a page, with its checksum for `{}`, by which an unedited one may be replaced."""

    before: str = ""
    after: str = ""

    def on(self, page: str) -> str:
        # Git may change line endings on the way to a static host and back.
        digest = hashlib.sha256(page.replace("\r", "").encode()).hexdigest()
        return self.before.format(digest) + page + self.after.format(digest)

    def is_on(self, path: Path) -> bool:
        if path.is_symlink() or not path.is_file() or path.stat().st_size > _LARGEST_PAGE:
            return False
        text = path.read_bytes().decode(errors="replace").replace("\r", "")
        start, end = (len(side.format("0" * 64)) for side in (self.before, self.after))
        return text == self.on(text[start : len(text) - end])
