"""Segments and timelines, kept between builds under digests of all that they were made from."""

import hashlib
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from kmeans_clips.files import Stamp, cache_folder, publish, stamp_of

MOST_BYTES = 2_000_000_000
_CHECKSUM = 32  # bytes


class RenderCache:
    """Any number of programs may use the folder at once, and any file in it may go missing.

    Each file opens with the checksum of its content, so a damaged one counts as missing.
    """

    def __init__(self, folder: Path | None = None, *, reuses: bool = True) -> None:
        self.folder = folder or cache_folder() / "segments"
        self._reuses = reuses
        self._watched: dict[Path, Stamp] = {}

    def watch(self, files: Iterable[Path]) -> None:
        """Store nothing more once one of these is edited.

        A worker reads a font or an image once, so its frames may not show what their key says.
        """
        for file in files:
            self._watched.setdefault(file, stamp_of(file))

    def load(self, key: str) -> bytes | None:
        path = self._path(key)
        with suppress(OSError):
            stored = path.read_bytes() if self._reuses else b""
            checksum, content = stored[:_CHECKSUM], stored[_CHECKSUM:]
            if checksum == hashlib.sha256(content).digest():
                with suppress(OSError):  # A read-only folder still serves.
                    os.utime(path)  # What was used last is removed last.
                return content
        return None

    def store(self, key: str, content: bytes) -> None:
        """Where the folder cannot be written, the next build only takes longer."""
        if any(stamp_of(file) != first for file, first in self._watched.copy().items()):
            return
        with suppress(OSError):
            publish({self._path(key): hashlib.sha256(content).digest() + content})

    def trim(self, most_bytes: int = MOST_BYTES) -> None:
        """Remove the files that have gone unused longest, until the rest fit."""
        found = []
        for path in (*self.folder.glob("*.kept"), *self.folder.glob(".kmeans-clips-*.part")):
            with suppress(OSError):
                status = path.stat()
                found.append((status.st_mtime, status.st_size, path))
        for _used, size, path in sorted(found, reverse=True):
            most_bytes -= size
            if most_bytes < 0:
                with suppress(OSError):
                    path.unlink()

    def _path(self, key: str) -> Path:
        return self.folder / f"{key}.kept"
