"""The Python that a runnable site serves: pinned, fetched once, and packed for a browser."""

import contextlib
import gzip
import hashlib
import io
import json
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path, PurePosixPath

import markdown_it
import mdurl
from platformdirs import user_cache_path

import metricslib
from metricslib import course
from metricslib.export.markup import plain
from metricslib.export.runnable.running import libraries_in
from metricslib.export.typesetter import Typesetter
from metricslib.locale import catalogues, tr
from metricslib.practice.items import items_of
from metricslib.problems.topics import topics_of

PYODIDE, NUMPY = "314.0.8", "2.6.0"
PYTHON, PLATFORM = "3.14", "pyemscripten_2026_0_wasm32"
PATIENCE_SECONDS = 600

_PYODIDE_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
)

_LIBRARIES = {"numpy", "metricslib", *sys.stdlib_module_names}

Files = Iterable[tuple[str, bytes]]


@dataclass(frozen=True)
class Part:
    """One download of a reader's. Its file is named by its content, so no cache is ever stale."""

    name: str
    packed: bytes

    @property
    def file(self) -> str:
        # Not .gz, which some hosts would mark for the browser to unpack on the way.
        return f"python/{self.name}.{hashlib.sha256(self.packed).hexdigest()[:16]}.bin"


@dataclass(frozen=True)
class Download:
    file: str
    sha256: str
    command: Callable[[], list[str]]

    def content(self) -> bytes:
        kept = user_cache_path("metricslib") / self.file
        if not self._is_whole(kept):
            said = tr("Fetching {file}, to be kept in {folder}", file=self.file, folder=kept.parent)
            print(said, flush=True)
            kept.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=kept.parent) as folder:
                self._fetch(Path(folder)).replace(kept)
        return kept.read_bytes()

    def _fetch(self, folder: Path) -> Path:
        try:
            subprocess.run(
                self.command(),
                cwd=folder,
                capture_output=True,
                check=True,
                encoding="utf-8",
                errors="replace",
                timeout=PATIENCE_SECONDS,
            )
        except (subprocess.CalledProcessError, subprocess.TimeoutExpired) as error:
            timed_out = isinstance(error, subprocess.TimeoutExpired)
            silence = f"no answer in {PATIENCE_SECONDS} s"  # English
            cause = silence if timed_out else str(error.stderr)[:400]
            raise ValueError(
                f"Could not fetch {self.file}. The first export with --runnable needs the "
                f"network. Nothing was written. The cause: {cause}"
            ) from None
        if not self._is_whole(folder / self.file):
            raise ValueError(
                f"The {self.file} that came has the wrong checksum, so it is not used."
            )
        return folder / self.file

    def _is_whole(self, path: Path) -> bool:
        return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == self.sha256


def _npm_pack() -> list[str]:
    if not (npm := shutil.which("npm")):
        raise ValueError("--runnable fetches Python with npm. Install Node.js, which includes it.")
    return [npm, "pack", f"pyodide@{PYODIDE}", "--ignore-scripts", "--loglevel=error"]


def _pip_download() -> list[str]:
    import pip  # An environment made by uv has it only through the `export` extra.

    wanted = [f"numpy=={NUMPY}", f"--python-version={PYTHON}", f"--platform={PLATFORM}"]
    return [sys.executable, "-m", pip.__name__, "download", "--no-deps", "--retries=1", *wanted]


DOWNLOADS = {
    "pyodide": Download(
        f"pyodide-{PYODIDE}.tgz",
        "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
        _npm_pack,
    ),
    "numpy": Download(
        f"numpy-{NUMPY}-cp314-cp314-{PLATFORM}.whl",
        "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
        _pip_download,
    ),
}


def parts(languages: Iterable[str]) -> list[Part]:
    """The interpreter's files under their own names, and tar files of packages for it."""
    with tarfile.open(fileobj=io.BytesIO(DOWNLOADS["pyodide"].content())) as archive:
        inside = {member.name: archive.extractfile(member) for member in archive}
        files = {name: inside[f"package/{name}"].read() for name in _PYODIDE_FILES}  # type: ignore[union-attr]
    files |= {"numpy.tar": _tar(_numpy()), "course.tar": _tar(_course(languages))}
    return [Part(name, gzip.compress(content, 6, mtime=0)) for name, content in files.items()]


def folder_part(source: Path) -> Part:
    """The course that one edition's notebooks make, as the folder where a page's Python works."""
    files = dict(_flat(name, content) for name, content in course.outline(source).items())
    advice = "With --runnable, it must need no other file, and no library but NumPy."  # English
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for name, content in files.items():
            if name.endswith(".py") and (lacking := libraries_in(content) - _LIBRARIES):
                raise ValueError(f"{name} imports {min(lacking)}. {advice}")
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(content)
        try:
            for lesson in course.lessons_in(Path(folder)):
                items_of(lesson), topics_of(lesson)
        except ValueError as error:
            raise ValueError(f"{error}. {advice}".replace(f"{folder}{os.sep}", "")) from None
    return Part("folder.tar", gzip.compress(_tar(files.items()), mtime=0))


def _flat(name: str, content: bytes) -> tuple[str, bytes]:
    """A notebook goes to the top, with its title's formulas as text, which the map can show."""
    if not name.endswith(".ipynb"):
        return name, content
    opening = (notebook := json.loads(content))["cells"][0]
    with contextlib.suppress(ValueError):
        opening["source"] = plain(Typesetter().typeset(opening["source"]))
    return Path(name).name, json.dumps(notebook).encode()


def _numpy() -> Files:
    with zipfile.ZipFile(io.BytesIO(DOWNLOADS["numpy"].content())) as wheel:
        for path in map(PurePosixPath, wheel.namelist()):
            if (path.suffix in (".py", ".so") and "tests" not in path.parts) or _is_licence(path):
                yield str(path), wheel.read(str(path))


def _course(languages: Iterable[str]) -> Files:
    for package in (metricslib, markdown_it, mdurl):
        folder = Path(package.__path__[0])
        paths = [*folder.rglob("*.py"), *folder.rglob("*.css")]
        if package is metricslib:
            paths += [po for code in languages for po in (catalogues.FOLDER / code).rglob("*.po")]
        for path in paths:
            yield path.relative_to(folder.parent).as_posix(), path.read_bytes()
    for distribution in ("markdown-it-py", "mdurl"):
        for file in filter(_is_licence, metadata.files(distribution) or []):
            yield file.as_posix(), file.read_binary()


def _is_licence(path: PurePosixPath) -> bool:
    return path.name.startswith(("LICENSE", "COPYING"))


def _tar(files: Files) -> bytes:
    """With no dates or owners, so that the same files give the same bytes."""
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        for name, content in sorted(files):
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return packed.getvalue()
