"""Regions of a frame: sets of its tiles, which tell the painter what to paint again."""

from functools import lru_cache

import cairo
import numpy as np

from kmeans_core.arrays import Bools
from kmeans_scenes.frame import Size
from kmeans_scenes.tiles import TILE, tiles_in

# One bit for each tile, row by row. Python's own integers unite and intersect such sets many times
# faster than numpy does arrays this small.
Region = int
Rectangle = tuple[int, int, int, int]  # left, top, right, bottom; the last two are excluded

_FULL = np.uint16(0x0101)  # two true flags


class Grid:
    """The tiles of frames of one size."""

    def __init__(self, size: Size) -> None:
        self._columns, self._rows = map(tiles_in, size)
        self.everything: Region = (1 << self._rows * self._columns) - 1

    def fitted(self, left: float, top: float, right: float, bottom: float) -> Rectangle | None:
        """The frame's tiles that these bounds touch, in pixels."""
        first_column, first_row = max(0, int(left // TILE)), max(0, int(top // TILE))
        end_column = min(self._columns, int(right // TILE) + 1)
        end_row = min(self._rows, int(bottom // TILE) + 1)
        if end_column <= first_column or end_row <= first_row:
            return None
        return TILE * first_column, TILE * first_row, TILE * end_column, TILE * end_row

    def region(self, rectangle: Rectangle) -> Region:
        """Of a rectangle from `fitted`."""
        left, top, right, bottom = rectangle
        block = _block((right - left) // TILE, (bottom - top) // TILE, self._columns)
        return block << top // TILE * self._columns + left // TILE

    def coverage(self, mask: cairo.ImageSurface, rectangle: Rectangle) -> tuple[Region, Region]:
        """Where a mask that fills the rectangle has ink, and where it is solid."""
        left, top, right, bottom = rectangle
        rows, columns = (bottom - top) // TILE, (right - left) // TILE
        # A tile's row of 16 pixels is two words.
        words = np.frombuffer(mask.get_data(), np.int64).reshape(rows, TILE, 2 * columns)
        flags = np.zeros((2, rows, self._columns), bool)
        flags[0, :, :columns] = (np.bitwise_or.reduce(words, 1) != 0).view(np.uint16)
        flags[1, :, :columns] = (np.bitwise_and.reduce(words, 1) == -1).view(np.uint16) == _FULL
        inked, solid = np.packbits(flags.reshape(2, -1), 1, "little")
        first = top // TILE * self._columns + left // TILE
        return int.from_bytes(inked, "little") << first, int.from_bytes(solid, "little") << first

    def flags(self, region: Region) -> Bools:
        """(rows, columns), true in the region."""
        count = self._rows * self._columns
        packed = np.frombuffer(region.to_bytes(-(-count // 8), "little"), np.uint8)
        return (
            np.unpackbits(packed, count=count, bitorder="little").view(bool).reshape(self._rows, -1)
        )


def rectangles(flags: Bools) -> list[list[int]]:
    """Left, top, width and height in pixels: runs of flagged tiles, in bands of equal rows."""
    rows, columns = flags.shape
    padded = np.zeros((rows + 2, columns + 2), bool)
    padded[1:-1, 1:-1] = flags
    band_tops = (padded[1:] != padded[:-1]).any(1).nonzero()[0]
    bands = padded[band_tops + 1]
    band, edges = (bands[:, 1:] != bands[:, :-1]).nonzero()
    lefts, tops = edges[::2], band_tops[band[::2]]
    sides = [lefts, tops, edges[1::2] - lefts, band_tops[band[::2] + 1] - tops]
    found: list[list[int]] = (TILE * np.array(sides)).T.tolist()
    return found


@lru_cache(maxsize=4096)
def _block(columns: int, rows: int, row_length: int) -> Region:
    row = (1 << columns) - 1
    return sum(row << i * row_length for i in range(rows))
