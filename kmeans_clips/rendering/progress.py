"""Showing how far a job has come, and cancelling jobs that run in threads."""

from collections.abc import Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event
from typing import Any

from tqdm import tqdm


class JobThreads(ThreadPoolExecutor):
    """Threads for jobs, so that the workers have frames to draw while one job does other work."""

    def __init__(self, count: int) -> None:
        super().__init__(count)
        self.cancelled = Event()  # to be given to each job

    def cancel(self) -> None:
        """Returns at once, since Ctrl-C must not wait. A running job ends at its next report."""
        self.cancelled.set()
        self.shutdown(wait=False, cancel_futures=True)


class Progress:
    """What a job reports to while it waits for the workers."""

    def __init__(self, cancelled: Event | None = None) -> None:
        self._cancelled = cancelled
        self._bar: tqdm[Any] | None = None

    def report(self, frames_done: int, frames: int) -> None:
        if self._cancelled and self._cancelled.is_set():
            raise CancelledError  # The pool may have closed, and then its tasks never finish.
        if self._bar is not None:
            self._bar.total = frames
            self._bar.update(frames_done - self._bar.n)

    @contextmanager
    def bar(self, name: str) -> Iterator[None]:
        """Within the block, show the reports on standard error, if that is a terminal."""
        self._bar = bar = tqdm(desc=name, unit="frame", leave=False, disable=None, delay=0.2)
        try:
            yield
        finally:
            self._bar = None
            bar.close()
