"""Showing how far a job has come, and cancelling jobs that run in threads."""

from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event, Lock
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
        self.listener: Callable[[float], None] | None = None  # is told the share that is done

    def report(self, frames_done: int, frames: int) -> None:
        if self._cancelled and self._cancelled.is_set():
            raise CancelledError  # The pool may have closed, and then its tasks never finish.
        if self.listener:
            self.listener(frames_done / frames)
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


class SharedProgress:
    """One bar for jobs that run side by side, on standard error if that is a terminal."""

    def __init__(self, name: str) -> None:
        self._name, self._lock = name, Lock()
        self._done = self._total = 0.0
        self._bar: tqdm[Any] | None = None

    def part(self, weight: float) -> Callable[[float], None]:
        """Add a job, and get the function that takes the share of it that is done."""
        self._total += weight
        counted = 0.0

        def advance(share: float) -> None:
            nonlocal counted
            with self._lock:
                self._done += weight * (share - counted)
                counted = share
                if self._bar is not None:
                    self._bar.update(int(100 * self._done / self._total) - self._bar.n)

        return advance

    def show(self) -> None:
        """Once all the parts are known, so that the bar never runs backwards."""
        form = "{l_bar}{bar}| {elapsed}<{remaining}"
        self._bar = tqdm(
            desc=self._name, total=100, bar_format=form, leave=False, disable=None, smoothing=0
        )

    def close(self) -> None:
        with self._lock:
            if self._bar is not None:
                self._bar.close()
            self._bar = None
