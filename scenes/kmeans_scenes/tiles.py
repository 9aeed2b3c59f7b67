"""Square tiles of a frame, so that writers can work on just the ones that changed."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from kmeans_core.arrays import Bools, Ints

TILE = 16  # pixels on a side
_ACROSS = 64  # tiles in a row of a sheet


@dataclass(frozen=True)
class Tiles:
    """Tiles by their top left corners. Those at a frame's edge are moved in to lie wholly in it."""

    tops: Ints
    lefts: Ints

    @classmethod
    def where(cls, chosen: Bools, width: int, height: int) -> Tiles:
        """`chosen` has an entry for each tile of the frame."""
        places = np.flatnonzero(chosen)
        # Some are repeated to fill the last row of a sheet.
        places = places.take(np.arange(-(-len(places) // _ACROSS) * _ACROSS), mode="clip")
        rows, columns = np.divmod(places, chosen.shape[1])
        return cls(np.minimum(TILE * rows, height - TILE), np.minimum(TILE * columns, width - TILE))

    @classmethod
    def all(cls, width: int, height: int) -> Tiles:
        return cls.where(np.ones((tiles_in(height), tiles_in(width)), bool), width, height)

    def __bool__(self) -> bool:
        return len(self.tops) > 0

    @property
    def first_row(self) -> Tiles:
        """Of their sheet."""
        return Tiles(self.tops[:_ACROSS], self.lefts[:_ACROSS])

    def take(self, image: NDArray[np.uint8], scale: int = 1) -> NDArray[np.uint8]:
        """A sheet: these tiles side by side, as one image. `image` is `scale` times too small."""
        side = TILE // scale
        tiles = _windows(image, side)[self.tops // scale, self.lefts // scale]
        sheet = tiles.reshape(-1, _ACROSS, side).swapaxes(1, 2).copy()
        return sheet.view(np.uint8).reshape(-1, _ACROSS * side, *image.shape[2:])

    def put(self, image: NDArray[np.uint8], sheet: NDArray[np.uint8], scale: int = 1) -> None:
        """The reverse of `take`."""
        side = TILE // scale
        windows = _windows(image, side)
        tiles = sheet.reshape(len(sheet), -1).view(windows.dtype).reshape(-1, side, _ACROSS)
        windows[self.tops // scale, self.lefts // scale] = tiles.swapaxes(1, 2).reshape(-1, side)


NO_TILES = Tiles(np.empty(0, np.intp), np.empty(0, np.intp))


def tiles_in(length: int) -> int:
    return -(-length // TILE)


def _windows(image: NDArray[np.uint8], side: int) -> NDArray[np.void]:
    """The square at each pixel. A square's row is one item, which numpy copies at one go."""
    (height, width), (down, across) = image.shape[:2], image.strides[:2]
    shape = (height - side + 1, width - side + 1, side)
    return np.ndarray(shape, f"V{side * across}", image.data, strides=(down, across, down))
