"""One set of colours for a whole GIF."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from kmeans_core.algorithm.distances import nearest
from kmeans_scenes.frame import Pixels

Colours = NDArray[np.uint32]  # RGBA bytes, read as one little-endian number
Histogram = tuple[Colours, NDArray[np.intp]]  # the distinct colours of a frame, and their counts
_RGB = 0xFFFFFF


def packed(pixels: Pixels) -> Colours:
    """(height, width, 4) bytes to (height, width) colours."""
    return np.asarray(pixels.view("<u4")[..., 0] & _RGB)


def choose_palette(histograms: Sequence[Histogram], size: int) -> bytes:
    """At most `size` RGB colours for frames whose distinct colours were counted.

    The commonest stay exact, so that flat areas and markers keep the theme's colours.
    """
    colours, places = np.unique(np.concatenate([c for c, _ in histograms]), return_inverse=True)
    counts = np.bincount(places, np.concatenate([n for _, n in histograms]))
    order = np.argsort(-counts, kind="stable")
    exact, rest = order[: size // 4], order[size // 4 :]
    palette = _channels(colours[exact]).tobytes()
    if len(rest):
        # Weight by the square root of the count, so that rare edge colours get an entry.
        weighted = np.repeat(_channels(colours[rest]), np.sqrt(counts[rest]).astype(int), axis=0)
        blends = Image.fromarray(weighted[None]).quantize(size - len(exact))
        palette += bytes(blends.getpalette() or [])
    return palette[: 3 * size]


class Indexer:
    """Gives each pixel its nearest colour, without dither. Index 0 is kept for "unchanged"."""

    def __init__(self, palette: bytes) -> None:
        self._palette = np.frombuffer(palette, np.uint8).reshape(-1, 3).astype(float)
        self._known = np.zeros(_RGB + 1, np.uint8)

    def __call__(self, pixels: Pixels) -> Pixels:
        colours = packed(pixels)
        indices = self._known.take(colours)
        if not indices.all():
            new = np.unique(colours[indices == 0])
            self._known[new] = 1 + nearest(_channels(new).astype(float), self._palette)
            indices = self._known.take(colours)
        return indices


def _channels(colours: Colours) -> Pixels:
    return colours.astype("<u4").view(np.uint8).reshape(-1, 4)[:, :3]
