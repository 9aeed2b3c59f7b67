"""The worker processes and their scratch folder. Only workers import Manim."""

import gc
import os
import shutil
import signal
import tempfile
import threading
from collections.abc import Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from importlib import import_module
from multiprocessing.connection import Connection, Pipe
from pathlib import Path
from typing import Any, Self

import psutil
from loky import cpu_count
from loky.backend import get_context

_TASKS = "kmeans_clips.shooting"
_WORKER_MEMORY = 400 * 2**20
_MOST_WORKERS = 16  # Beyond this, starting a worker costs more than its share of a clip.
# The safe path keeps a lecturer's own random.py or scenes.py from being imported.
_WORKER_ENVIRONMENT = {"PYTHONSAFEPATH": "1", "OPENBLAS_NUM_THREADS": "1"}


def default_workers() -> int:
    """One for each core, as far as the free memory allows."""
    affordable = psutil.virtual_memory().available // _WORKER_MEMORY
    return int(max(1, min(cpu_count(), affordable, _MOST_WORKERS)))


class Studio:
    """A context manager. However it ends, no worker and no scratch file outlives it."""

    def __init__(self, workers: int | None = None) -> None:
        self.workers = workers or default_workers()

    def __enter__(self) -> Self:
        self._scratch = Path(tempfile.mkdtemp(prefix="kmeans-clips-"))
        self._their_end, self._lifeline = Pipe(duplex=False)
        with _worker_environment():
            # loky neither forks nor runs the caller's script again, so that needs no main guard.
            self.executor: Executor = ProcessPoolExecutor(
                self.workers, get_context("loky"), _start_worker, (self._scratch, self._their_end)
            )
            # Workers load Manim while this process reads the data and searches.
            for _ in range(self.workers):
                self.executor.submit(_warm_up)
        return self

    def __exit__(self, *error: object) -> None:
        self._lifeline.close()
        self.executor.shutdown(cancel_futures=True)
        self._their_end.close()
        shutil.rmtree(self._scratch, ignore_errors=True)

    def submit(self, task: str, *arguments: object) -> Future[Any]:
        """Run a function of `shooting`, named and not imported to keep Manim out of here."""
        return self.executor.submit(_run, task, *arguments)

    def folder(self) -> Path:
        """A new, empty scratch folder."""
        return Path(tempfile.mkdtemp(dir=self._scratch))


@contextmanager
def _worker_environment() -> Iterator[None]:
    added = {name: value for name, value in _WORKER_ENVIRONMENT.items() if name not in os.environ}
    os.environ.update(added)
    try:
        yield
    finally:
        for name in added:
            os.environ.pop(name, None)


def _start_worker(scratch: Path, lifeline: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, args=(scratch, lifeline), daemon=True).start()
    with suppress(FileNotFoundError):
        os.chdir(scratch)  # Manim reads the manim.cfg of the folder in which it is imported.


def _end_with_parent(scratch: Path, lifeline: Connection) -> None:
    """The lifeline closes when the parent is done with us, and also when it is killed."""
    with suppress(OSError):
        lifeline.poll(None)
    shutil.rmtree(scratch, ignore_errors=True)
    os._exit(0)


def _warm_up() -> None:
    # What Manim loads lives as long as the worker, so the collector need never look at it.
    gc.disable()
    import_module(_TASKS)
    gc.freeze()
    gc.enable()


def _run(task: str, *arguments: object) -> object:
    gc.collect()  # The last scene is full of cycles, and the collector cannot see its arrays' size.
    return getattr(import_module(_TASKS), task)(*arguments)
