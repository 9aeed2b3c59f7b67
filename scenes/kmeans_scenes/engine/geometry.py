"""Boxes and layers. Parts work in the frame's pixels: 1920 x 1080, with y growing downwards."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import IntEnum

import numpy as np
from numpy.typing import ArrayLike

from kmeans_core.algorithm.voronoi import Bounds
from kmeans_core.arrays import Floats

WIDTH, HEIGHT = 1920, 1080
PIXEL = 8 / HEIGHT  # in Manim's units
SMALLEST_TEXT = 34


class Layer(IntEnum):
    """Back to front."""

    STAGE = 0
    CELLS = 1
    BORDERS = 2
    SPOKES = 3
    POINTS = 4
    MARKS = 5
    CENTROIDS = 6
    TEXT = 7
    CAPTION = 20  # above what parts lay over their text


@dataclass(frozen=True)
class Box:
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, pixels: ArrayLike) -> Box:
        x, y = np.reshape(pixels, (-1, 2)).T  # numpy is slow along an axis of two.
        return cls(x.min().item(), y.min().item(), x.max().item(), y.max().item())

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> Floats:
        return np.array([(self.left + self.right) / 2, (self.top + self.bottom) / 2])

    @property
    def bounds(self) -> Bounds:
        """As `kmeans_core.algorithm.voronoi` takes a box."""
        return (self.left, self.top, self.right, self.bottom)

    def inset(self, margin: float) -> Box:
        return Box(self.left + margin, self.top + margin, self.right - margin, self.bottom - margin)

    def trimmed(self, left: float = 0, top: float = 0, right: float = 0, bottom: float = 0) -> Box:
        """With these pixels taken off each side, or added where they are negative."""
        return Box(self.left + left, self.top + top, self.right - right, self.bottom - bottom)

    def moved(self, across: float, down: float) -> Box:
        return self.trimmed(across, down, -across, -down)

    def top_part(self, height: float) -> Box:
        return replace(self, bottom=self.top + height)

    def bottom_part(self, height: float) -> Box:
        return replace(self, top=self.bottom - height)

    def left_part(self, width: float) -> Box:
        return replace(self, right=self.left + width)

    def right_part(self, width: float) -> Box:
        return replace(self, left=self.right - width)

    def split(self, right_width: float, gap: float = 56) -> tuple[Box, Box]:
        """Side by side. The left one gets what the right one and the gap leave."""
        return self.trimmed(right=right_width + gap), self.right_part(right_width)

    def clamp(self, pixels: ArrayLike) -> Floats:
        return np.asarray(np.clip(pixels, self.bounds[:2], self.bounds[2:]), dtype=float)

    def overlaps(self, other: Box) -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom

    def columns(self, count: int, gap: float = 48) -> list[Box]:
        step = (self.width + gap) / count
        lefts = [self.left + i * step for i in range(count)]
        return [Box(left, self.top, left + step - gap, self.bottom) for left in lefts]


def to_scene(xy: ArrayLike) -> Floats:
    """(..., 2) pixels to Manim's (..., 3) points."""
    pixels = np.asarray(xy, dtype=float)
    points = np.zeros((*pixels.shape[:-1], 3))
    np.multiply(pixels[..., 0] - WIDTH / 2, PIXEL, out=points[..., 0])
    np.multiply(HEIGHT / 2 - pixels[..., 1], PIXEL, out=points[..., 1])
    return points


def to_pixels(points: Floats) -> Floats:
    return np.asarray(points[..., :2] * (1 / PIXEL, -1 / PIXEL) + (WIDTH / 2, HEIGHT / 2))
