"""Points whose areas show their weights, such as D²."""

import numpy as np
from numpy.typing import ArrayLike

from kmeans_core.arrays import Floats
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.engine.tween import Update
from kmeans_scenes.parts.motion import animation, between
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.theme import mix

_SHEETS = 5  # Discs within one shape merge, so several shapes are needed to show overlaps.
_LARGEST_RADIUS = 38
_MOST_OUTLINED = 600


class Swelling(Part):
    """Grey discs that stand in for `Points`. Weights have one entry for each row of the data.

    It starts at the points' own size. A disc's area is in proportion to its weight, except that
    none shrinks out of sight. `radii` are the drawn rows' present sizes.
    """

    def __init__(self, stage: Stage) -> None:
        self._stage, self._scale = stage, stage.radius
        crowded = len(stage.rows) > _MOST_OUTLINED
        grey = mix(theme().secondary, theme().text, 0.5)
        edge, opacity = (None, 0.45) if crowded else (theme().stage, 0.66)
        self._sheets = [
            Shape(fill=grey, stroke=edge, width=1.2, opacity=opacity, layer=Layer.POINTS)
            for _ in range(_SHEETS)
        ]
        super().__init__(*self._sheets)
        self._show(np.full(len(stage.rows), stage.radius))

    def radius_of(self, weights: ArrayLike) -> Floats:
        """In pixels, at the present scale."""
        speck = min(2.6, 0.45 * self._stage.radius)
        return np.asarray(np.maximum(self._scale * np.sqrt(weights), speck))

    def jump(self, weights: Floats) -> None:
        """Change at once."""
        self._fit(weights)
        self._show(self.radius_of(weights[self._stage.rows]))

    @animation(1.2)
    def swell(self, weights: Floats | None, rescale: bool = True) -> Update:
        """Grow or shrink; None gives the points' own size.

        Rescaling keeps the total area steady, so that a disc shows its share of the weight.
        Without it, only the discs whose weight has changed move.
        """
        start, end = self.radii, np.full(len(self.radii), self._stage.radius)
        if weights is not None:
            if rescale:
                self._fit(weights)
            end = self.radius_of(weights[self._stage.rows])

        return lambda progress: self._show(between(start, end, progress))

    def _fit(self, weights: Floats) -> None:
        if weights.any():
            typical = 1.4 * self._stage.radius / np.sqrt(weights.mean())
            self._scale = float(min(typical, _LARGEST_RADIUS / np.sqrt(weights.max())))

    def _show(self, radii: Floats) -> None:
        self.radii = radii
        for i, sheet in enumerate(self._sheets):
            sheet.set_outline(outlines.circles(self._stage.pixels[i::_SHEETS], radii[i::_SHEETS]))
