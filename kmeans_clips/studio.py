"""The worker processes and their scratch folder. Only workers import Manim."""

import os
import shutil
import signal
import tempfile
import threading
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import suppress
from importlib import import_module
from multiprocessing.connection import Connection, Pipe
from pathlib import Path
from typing import Any, Self

import psutil
from loky import cpu_count
from loky.backend.context import LokyContext
from loky.backend.process import LokyProcess

_WORKER_MEMORY = 400 * 2**20
_MOST_WORKERS = 16  # Beyond this, starting a worker costs more than its share of a clip.


class _FreshProcesses(LokyContext):  # type: ignore[misc]
    """Workers that neither fork nor run the caller's script again, so it needs no main guard."""

    @staticmethod
    def Process(**options: Any) -> Any:
        # The safe path keeps a lecturer's own random.py or scenes.py from being imported.
        environment = {"PYTHONSAFEPATH": "1", "OPENBLAS_NUM_THREADS": "1"}
        return LokyProcess(**options, env=environment)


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
        self.executor: Executor = ProcessPoolExecutor(
            self.workers, _FreshProcesses(), _start_worker, (self._scratch, self._their_end)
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

    def folder(self) -> Path:
        """A new, empty scratch folder."""
        return Path(tempfile.mkdtemp(dir=self._scratch))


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
    import_module("kmeans_clips.shooting")
