"""Runs notebooks, a few at a time, each in a fresh kernel of this Python."""

import asyncio
import copy
import os
import re
import subprocess
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from tqdm import tqdm

from metricslib.export.sources import Lesson
from metricslib.locale import tr
from metricslib.practice.progress import SWITCH
from metricslib.stills import BOTH_LAYOUTS

MOST_SECONDS_A_CELL = 600
MOST_KERNELS = 4
# On a busy machine, nbclient's own few seconds would lose an explorer's frames.
PATIENCE_SECONDS = 120
TERMINAL_COLOURS = re.compile(r"\x1b\[[\d;]*[A-Za-z]")


def run_all(lessons: Sequence[Lesson]) -> list[Lesson]:
    """Copies of the lessons with fresh outputs and widget state. One failure stops them all."""
    layout = tr("Running the lessons {percentage:3.0f}%|{bar}| {n} of {total} cells, {elapsed}")
    cells = sum(len(lesson.notebook.cells) for lesson in lessons)
    with (
        # None turns the bar off when it would go to a log.
        tqdm(total=cells, bar_format=layout, ncols=80, mininterval=0.5, disable=None) as bar,
        ThreadPoolExecutor(min(MOST_KERNELS, os.cpu_count() or 1)) as pool,
    ):
        runs = [_Run(lesson, bar) for lesson in lessons]
        try:
            for finished in as_completed([pool.submit(run.execute) for run in runs]):
                finished.result()
        except BaseException:
            pool.shutdown(wait=False, cancel_futures=True)
            for run in runs:
                run.stop()
            raise
    return [run.lesson for run in runs]


class _Run:
    def __init__(self, lesson: Lesson, bar: tqdm) -> None:
        self.lesson = Lesson(lesson.path, copy.deepcopy(lesson.notebook))
        self.lesson.notebook.metadata.pop("widgets", None)
        for cell in self.lesson.notebook.cells:
            if cell.cell_type == "code":
                cell.outputs = []
        self._bar = bar
        self._index = 0
        self._stopped = threading.Event()
        # With no folders to look in, python3 is this Python, whatever else has that name.
        self._kernel = AsyncKernelManager(
            kernel_name="python3", kernel_spec_manager=KernelSpecManager(kernel_dirs=[])
        )

    def execute(self) -> None:
        client = NotebookClient(
            self.lesson.notebook,
            km=self._kernel,
            timeout=MOST_SECONDS_A_CELL,
            startup_timeout=PATIENCE_SECONDS,
            iopub_timeout=PATIENCE_SECONDS,
            shutdown_kernel="immediate",
            extra_arguments=["--InlineBackend.figure_formats=retina"],
            resources={"metadata": {"path": str(self.lesson.path.parent)}},
            on_cell_start=self._reached,
        )
        # Under any other backend, a pyplot figure would not reach the notebook.
        env = {name: value for name, value in os.environ.items() if name != "MPLBACKEND"}
        env[BOTH_LAYOUTS] = "1"
        env[SWITCH] = "off"
        quiet = subprocess.DEVNULL
        try:
            # ZeroMQ needs the selector loop's add_reader, which Windows' default loop lacks.
            with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as loop:
                loop.run(client.async_execute(cleanup_kc=True, env=env, stdout=quiet, stderr=quiet))
        except CellExecutionError as error:
            cause = TERMINAL_COLOURS.sub("", f"{error.ename}: {error.evalue}")
        except CellTimeoutError:
            cause = f"it was still running after {MOST_SECONDS_A_CELL} s"  # English
        except DeadKernelError:
            cause = "its kernel died"  # English
        else:
            return
        raise ValueError(f"{self.lesson.place(self._index)} failed: {cause}")

    def stop(self) -> None:
        self._stopped.set()
        if process := getattr(self._kernel.provisioner, "process", None):
            process.kill()

    def _reached(self, cell_index: int, **_: Any) -> None:
        if self._stopped.is_set():
            raise DeadKernelError
        self._index = cell_index
        self._bar.update()
