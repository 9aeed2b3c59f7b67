"""The worker processes and their scratch folder. Only workers import Manim."""

import gc
import math
import os
import shutil
import signal
import tempfile
import threading
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from copy import copy
from importlib import import_module
from multiprocessing.connection import Connection, Pipe
from multiprocessing.synchronize import Semaphore
from pathlib import Path
from signal import SIGINT
from typing import Any, Self

import psutil
from loky import cpu_count
from loky.backend import get_context

from kmeans_clips.rendering.late_imports import seldom_used_imported_late

_TASKS = "kmeans_clips.rendering.worker"
_WORKER_MEMORY, _MEMORY_PER_PIXEL = 300e6, 48  # bytes, with room to spare
_MOST_WORKERS = 16  # Beyond this, starting a worker costs more than its share of a clip.
_WORKER_ENVIRONMENT = {
    "PYTHONSAFEPATH": "1",  # or a lecturer's own random.py or scenes.py could be imported
    "OPENBLAS_NUM_THREADS": "1",
    # Left to itself, glibc keeps the memory of freed frames.
    "MALLOC_MMAP_THRESHOLD_": "4000000",
    "MALLOC_TRIM_THRESHOLD_": "64000000",
}


def default_workers(sizes: Iterable[tuple[int, int] | None] = ()) -> int:
    """One for each core, as far as the free memory allows for the largest of these frames."""
    pixels = max([1920 * 1080, *(math.prod(size) for size in sizes if size)])
    affordable = psutil.virtual_memory().available // (_WORKER_MEMORY + _MEMORY_PER_PIXEL * pixels)
    return int(max(1, min(cpu_count(), affordable, _MOST_WORKERS)))


class WorkerPool:
    """A context manager. However it ends, no worker and no scratch file outlives it."""

    def __init__(self, workers: int) -> None:
        self.workers = workers
        self._unfinished: set[Future[Any]] = set()

    def __enter__(self) -> Self:
        self._scratch = Path(tempfile.mkdtemp(prefix="kmeans-clips-"))
        self._their_end, self._lifeline = Pipe(duplex=False)
        # loky neither forks nor runs the caller's script again, so that needs no main guard.
        context = get_context("loky")
        with _worker_environment(), _ignoring_ctrl_c():
            # Workers load Manim meanwhile, on the cores that this process does not need for
            # reading the data and searching.
            self._free_cores = context.Semaphore(max(1, cpu_count() - 1))
            self._holds_a_core = True  # until the first task, after which this process waits
            start = (self._scratch, self._their_end, self._free_cores)
            self.executor: Executor = ProcessPoolExecutor(
                self.workers, context, _start_worker, start
            )
            for _ in range(self.workers):
                self.executor.submit(int)  # A worker starts only when there is a task for it.
        return self

    def __exit__(self, *error: object) -> None:
        self._lifeline.close()
        self.executor.shutdown(cancel_futures=True)
        self._their_end.close()
        self.remove_scratch()

    def submit(self, task: str, *arguments: object) -> Future[Any]:
        """Run a function of `worker`, named and not imported to keep Manim out of here."""
        self._release_core()
        future = self.executor.submit(_run, task, *arguments)
        self._unfinished.add(future)
        future.add_done_callback(self._unfinished.discard)
        return future

    def rehearse(self, task: str, *arguments: object) -> Future[Any]:
        """As `submit`, but idle workers run it too, and so have its code and its words at hand."""
        idle = self.workers - len(self._unfinished)
        futures = [self.submit(task, *arguments) for _ in range(max(1, idle))]
        return futures[0]

    def folder(self) -> Path:
        """A new, empty scratch folder."""
        return Path(tempfile.mkdtemp(dir=self._scratch))

    def with_own_scratch(self) -> Self:
        """The same workers, for work whose files are removed before the pool closes."""
        self._release_core()
        share = copy(self)
        share._scratch = self.folder()
        return share

    def remove_scratch(self) -> None:
        """A task that still uses it fails at its next segment, and so frees its worker."""
        shutil.rmtree(self._scratch, ignore_errors=True)

    def _release_core(self) -> None:
        if self._holds_a_core:
            self._holds_a_core = False
            self._free_cores.release()


@contextmanager
def _worker_environment() -> Iterator[None]:
    added = {name: value for name, value in _WORKER_ENVIRONMENT.items() if name not in os.environ}
    os.environ.update(added)
    try:
        yield
    finally:
        for name in added:
            os.environ.pop(name, None)


@contextmanager
def _ignoring_ctrl_c() -> Iterator[None]:
    """Workers inherit this. Ctrl-C would make one that is still starting print a traceback."""
    with ExitStack() as restore:
        # Only the main thread may change a handler, and only Python's can be put back.
        if threading.current_thread() is threading.main_thread() and signal.getsignal(SIGINT):
            restore.callback(signal.signal, SIGINT, signal.signal(SIGINT, signal.SIG_IGN))
        yield


def _start_worker(scratch: Path, lifeline: Connection, free_cores: Semaphore) -> None:
    signal.signal(SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, args=(scratch, lifeline), daemon=True).start()
    with suppress(FileNotFoundError):
        os.chdir(scratch)  # Manim reads the manim.cfg of the folder in which it is imported.
    with free_cores, suppress(Exception):  # The first task reports a failure, with its cause.
        _warm_up()


def _end_with_parent(scratch: Path, lifeline: Connection) -> None:
    """The lifeline closes when the parent is done with us, and also when it is killed."""
    with suppress(OSError):
        lifeline.poll(None)
    shutil.rmtree(scratch, ignore_errors=True)
    os._exit(0)


def _warm_up() -> None:
    # What Manim loads lives as long as the worker, so the collector need never look at it.
    gc.disable()
    with seldom_used_imported_late():
        import_module("manim")
    import_module(_TASKS)
    gc.freeze()
    gc.set_threshold(10_000)
    gc.enable()


def _run(task: str, *arguments: object) -> object:
    gc.collect()  # The last scene is full of cycles, and the collector cannot see its arrays' size.
    return getattr(import_module(_TASKS), task)(*arguments)
