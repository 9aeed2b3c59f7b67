"""Points whose areas show their weights, such as D²."""

import numpy as np
from numpy.typing import ArrayLike

from kmeans_core.arrays import Bools, Floats, Ints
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
_LARGEST_HOLLOW = 0.15  # as a share of the stage's shorter side
_MOST_OUTLINED = 600
_EDGE = 3  # pixels between a disc and the frame


class Swelling(Part):
    """Grey discs that stand in for `Points`. Weights have one entry for each row of the data.

    It starts at the points' own size. A disc's area is in proportion to its weight, except that
    none shrinks out of sight. Equal rows share a disc, which has the sum of their weights. A row
    beyond the edge is hollow and grows inwards, so that all of its area shows and it hides nothing.

    `of_row` numbers each row's disc, in the file's order. `drawn` are the numbers of the discs on
    the stage, and `pixels` and `radii` their present places and sizes.
    """

    def __init__(self, stage: Stage) -> None:
        self._stage, self._scale = stage, stage.radius
        self.of_row = _disc_numbers(stage)
        self._copies = np.bincount(self.of_row)
        self.drawn, shown = np.unique(self.of_row[stage.rows], return_index=True)
        self._homes, self._plain = stage.pixels[shown], stage.radii[shown]
        self._hollow = stage.pinned[shown]
        self._largest_hollow = max(
            _LARGEST_RADIUS, _LARGEST_HOLLOW * min(stage.box.width, stage.box.height)
        )
        crowded = len(self.drawn) > _MOST_OUTLINED
        grey = mix(theme().secondary, theme().text, 0.5)
        edge, opacity = (None, 0.45) if crowded else (theme().stage, 0.66)
        self._sheets = [
            Shape(fill=grey, stroke=edge, width=1.2, opacity=opacity, layer=Layer.POINTS)
            for _ in range(_SHEETS)
        ]
        self._wash = Shape(fill=grey, opacity=0.14, layer=Layer.POINTS)
        self._rims = Shape(stroke=grey, width=2, opacity=0.8, layer=Layer.POINTS)
        super().__init__(self._wash, *self._sheets, self._rims)
        self._show(self._plain)

    def copies_of(self, row: int) -> int:
        """How many rows share this row's disc."""
        return int(self._copies[self.of_row[row]])

    def radius_of(self, weights: ArrayLike) -> Floats:
        """In pixels, at the present scale."""
        speck = min(2.6, 0.45 * self._stage.radius)
        return np.asarray(np.maximum(self._scale * np.sqrt(weights), speck))

    def disc_of(self, row: int, weights: Floats | None) -> tuple[Floats, float]:
        """The centre and radius of a row's disc, drawn or not; None gives the point's own size."""
        stage = self._stage
        radius = stage.radius_of(row)
        if weights is not None:
            radius = float(self.radius_of(self.copies_of(row) * weights[row]))
        return self._centres(stage.pixel_of(row), radius, stage.is_pinned(row)), radius

    def jump(self, weights: Floats) -> None:
        """Change at once."""
        summed = self._summed(weights)
        self._fit(summed)
        self._show(self.radius_of(summed))

    @animation(1.2)
    def swell(self, weights: Floats | None, rescale: bool = True) -> Update:
        """Grow or shrink; None gives the points' own size.

        Rescaling keeps the total area steady, so that a disc shows its share of the weight.
        Without it, only the discs whose weight has changed move.
        """
        start, end = self.radii, self._plain
        if weights is not None:
            summed = self._summed(weights)
            if rescale:
                self._fit(summed)
            end = self.radius_of(summed)

        return lambda progress: self._show(between(start, end, progress))

    def _summed(self, weights: Floats) -> Floats:
        """The weight of each drawn disc, including its copies that a sample left out."""
        return np.asarray(np.bincount(self.of_row, weights)[self.drawn], dtype=float)

    def _fit(self, summed: Floats) -> None:
        if summed.any():
            typical = 1.4 * np.sqrt((self._plain**2).sum() / summed.sum())
            solid = max(_LARGEST_RADIUS, 1.3 * self._plain.max())
            largest = np.where(self._hollow, self._largest_hollow, solid)
            self._scale = float(min(typical, 1 / (np.sqrt(summed) / largest).max()))

    def _centres(self, homes: Floats, radii: ArrayLike, hollow: Bools | bool) -> Floats:
        box, reach = self._stage.box, np.asarray(radii)[..., None] + _EDGE
        inside = np.clip(homes, reach + box.bounds[:2], box.bounds[2:] - reach)
        return np.where(np.asarray(hollow)[..., None], inside, homes)

    def _show(self, radii: Floats) -> None:
        hollow = self._hollow
        self.pixels, self.radii = self._centres(self._homes, radii, hollow), radii
        pixels, sizes = self.pixels[~hollow], radii[~hollow]
        for i, sheet in enumerate(self._sheets):
            sheet.set_outline(outlines.circles(pixels[i::_SHEETS], sizes[i::_SHEETS]))
        for shape in (self._wash, self._rims):
            shape.set_outline(outlines.circles(self.pixels[hollow], radii[hollow]))


def _disc_numbers(stage: Stage) -> Ints:
    """(n,) each row's disc. Copies that are piled up on a number line each keep their own."""
    if stage.flat and not stage.counted:
        return np.arange(stage.data.n)
    repeats = stage.data.repeats
    return np.asarray(np.argsort(np.argsort(repeats.first))[repeats.point_of])
