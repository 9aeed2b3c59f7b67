"""A drawn frame, as writers receive it. Imports no Manim."""

from collections.abc import Generator
from dataclasses import dataclass

import cairo
import numpy as np
from numpy.typing import NDArray

from kmeans_scenes.tiles import Tiles

Pixels = NDArray[np.uint8]
Size = tuple[int, int]  # width, height


@dataclass(frozen=True)
class Frame:
    pixels: Pixels  # (height, width, 4) RGBA; overwritten by the next frame
    changed: Tiles  # since the frame drawn before

    @classmethod
    def whole(cls, pixels: Pixels) -> "Frame":
        """A frame of which anything may have changed."""
        height, width, _ = pixels.shape
        return cls(pixels, Tiles.all(width, height))


# Yields the times that it wants, in order, and is sent the frame for each.
Viewer = Generator[float, Frame, None]


def canvas_on(pixels: Pixels) -> "cairo.Context[cairo.ImageSurface]":
    """Cairo stores blue first, so give it colours as blue, green, red to get RGBA pixels."""
    height, width, _ = pixels.shape
    return cairo.Context(
        cairo.ImageSurface.create_for_data(pixels.data, cairo.FORMAT_ARGB32, width, height)
    )
