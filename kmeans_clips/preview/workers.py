"""A pool that stays warm between edits, and is replaced when it can no longer be trusted."""

from contextlib import ExitStack
from pathlib import Path

from kmeans_clips.files import Stamp
from kmeans_clips.rendering.pool import WorkerPool


class WarmWorkers:
    def __init__(self, count: int) -> None:
        self._count, self._open = count, ExitStack()
        self._pool: WorkerPool | None = None
        self._loaded: dict[Path, Stamp] = {}

    def pool(self, fonts_and_images: dict[Path, Stamp]) -> WorkerPool:
        """With a scratch folder of its own.

        A worker reads a font or an image once. If that has changed since, the worker would put
        frames with the old one into the cache, where a build would find them.
        """
        if any(self._loaded.get(path, now) != now for path, now in fonts_and_images.items()):
            self.close()
        self._loaded |= fonts_and_images
        if self._pool is None:
            self._pool = self._open.enter_context(WorkerPool(self._count))
        return self._pool.with_own_scratch()

    def close(self) -> None:
        """The next `pool` has new workers."""
        self._open.close()
        self._pool, self._loaded = None, {}
