"""A perspective view of three dimensions, on the flat frame."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from kmeans_core.arrays import Floats
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box

_DISTANCE = 12


@dataclass(frozen=True)
class Camera:
    """It looks at the point `height` above the origin, which lands in the middle of `box`.

    Angles are in degrees. From straight above (a pitch of 90) the view is that of a flat stage.
    """

    box: Box
    zoom: float
    pitch: float
    yaw: float
    height: float

    @property
    def _axes(self) -> Floats:
        """Rows: to the right, upwards, and towards the viewer."""
        pitch, yaw = np.radians([self.pitch, self.yaw])
        away, up = np.array([np.sin(yaw), np.cos(yaw), 0]), np.array([0, 0, 1])
        return np.array(
            [
                [np.cos(yaw), -np.sin(yaw), 0],
                away * np.sin(pitch) + up * np.cos(pitch),
                up * np.sin(pitch) - away * np.cos(pitch),
            ]
        )

    @property
    def eye(self) -> Floats:
        return np.asarray(self._axes[2] * _DISTANCE + (0, 0, self.height))

    def nearness(self, points: ArrayLike) -> Floats:
        """How much perspective enlarges what is at (..., 3) points."""
        depth = np.subtract(points, (0, 0, self.height)) @ self._axes[2]
        return np.asarray(1 / (1 - depth * np.cos(np.radians(self.pitch)) / _DISTANCE))

    def place(self, points: ArrayLike) -> Floats:
        """(..., 3) to (..., 2) pixels."""
        seen = np.subtract(points, (0, 0, self.height)) @ self._axes[:2].T
        scale = self.nearness(points)[..., None] * (self.zoom, -self.zoom)
        return np.asarray(seen * scale + self.box.centre)

    def lines(self, paths: Floats) -> Floats:
        """The outline of (paths, corners, 3), cut off at the box."""
        pixels = self.place(paths)
        starts, steps = pixels[:, :-1].reshape(-1, 2), np.diff(pixels, axis=1).reshape(-1, 2)
        edges = np.reshape(self.box.inset(2).bounds, (2, 1, 2))
        crossings = (edges - starts) / np.where(steps == 0, 1e-9, steps)
        enter = crossings.min(0).max(1, keepdims=True).clip(min=0)
        leave = crossings.max(0).min(1, keepdims=True).clip(max=1)
        seen = (enter < leave)[:, 0]
        return outlines.segments((starts + steps * enter)[seen], (starts + steps * leave)[seen])
