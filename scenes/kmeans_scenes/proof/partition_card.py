"""A small picture of one partition."""

import numpy as np

from kmeans_core.algorithm.trace import Round
from kmeans_core.arrays import Floats, Ints, sample_rows
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.engine.tween import Update
from kmeans_scenes.parts.motion import animation, between
from kmeans_scenes.parts.stage import Stage

_RIM = 36
_ENOUGH_MARKS = 24


def dots_of(stage: Stage, most: int) -> Ints:
    """A sample of the stage's marks, for a card. Pinned points would crowd its edge, so they are
    left out, unless too few marks would remain to tell partitions apart."""
    marks = stage.one_of_each(~stage.pinned)
    if len(marks) < _ENOUGH_MARKS:
        marks = np.arange(len(stage.rows))
    return np.asarray(marks[sample_rows(len(marks), most)])


class PartitionCard(Part):
    """Some drawn points of a stage, with their labels, in a box of any size.

    `shown` indexes the stage's drawn points. In the box `home` it lies exactly over them.
    """

    def __init__(
        self,
        stage: Stage,
        shown: Ints,
        labels: Ints,
        box: Box,
        centroids: Floats | None = None,
    ) -> None:
        self._stage, self._labels = stage, labels
        self.home = Box.around(stage.pixels[shown]).inset(-_RIM)
        self._pixels, self._hollow = stage.pixels[shown], stage.pinned[shown]
        self._radii = stage.radii[shown] if stage.counted else np.full(len(shown), stage.radius)
        self._centroids = outlines.NOTHING if centroids is None else stage.place(centroids)
        self.frame = Shape(fill=theme().stage, stroke=theme().line, width=2, layer=Layer.CELLS)
        self._dots = {
            j: Shape(fill=theme().cluster(j), layer=Layer.POINTS) for j in set(labels.tolist())
        }
        self._discs = [
            Shape(fill=theme().cluster(j), stroke=theme().text, halo=3)
            for j in range(len(self._centroids))
        ]
        # A centroid beyond the card waits at its edge, and points the way.
        self._arrows = [Shape(stroke=theme().cluster(j)) for j in range(len(self._centroids))]
        self._spokes = [
            Shape(stroke=theme().cluster(j), width=2, layer=Layer.SPOKES).paint(
                opacity=0.8 if len(shown) <= 40 else 0.3
            )
            for j in range(len(self._centroids))
        ]
        super().__init__(
            self.frame, *self._dots.values(), *self._spokes, *self._arrows, *self._discs
        )
        self.jump(box)

    def jump(self, box: Box) -> None:
        self.box, home, flat = box, self.home, self._stage.flat
        rim = np.minimum(_RIM, np.array([0.13 if flat else 0.07, 0.08]) * (box.width, box.height))
        if box == home:
            rim[:] = _RIM
        extent = np.array([home.width, home.height]) - 2 * _RIM
        scale = (np.array([box.width, box.height]) - 2 * rim + 1e-6) / (extent + 1e-6)
        scale = np.minimum(scale, scale[0]) if flat else np.full(2, scale.min())
        pixels = (self._pixels - home.centre) * scale + box.centre
        # Marks that show counts nearly touch, so they shrink as fast as the picture does.
        radii = np.maximum(
            self._radii * min(1, scale[0]) ** (1 if self._stage.counted else 0.45), 1
        )
        self.frame.set_outline(outlines.rectangle(box, 8))
        for j, dots in self._dots.items():
            own = self._labels == j
            far = own & self._hollow
            holes = outlines.markers(j, pixels[far], 0.6 * radii[far])[::-1]
            dots.set_outline(outlines.joined(outlines.markers(j, pixels[own], radii[own]), holes))
        for j, pixel in enumerate(self._centroids):
            true = (pixel - home.centre) * scale + box.centre
            at, arrow = box.inset(20).clamp(true), outlines.NOTHING
            if (box.clamp(true) != true).any():
                way = (true - at) / np.hypot(*(true - at))
                at, arrow = at - 26 * way, outlines.arrow(at - 26 * way, at + 14 * way, head=12)
            self._arrows[j].set_outline(arrow)
            self._discs[j].set_outline(outlines.circles(at, 13 if len(self._discs) <= 8 else 8))
            self._spokes[j].set_outline(outlines.segments(pixels[self._labels == j], at))

    @property
    def centroids(self) -> Floats:
        """(k, 2) pixels of the discs."""
        return np.array([disc.box.centre for disc in self._discs])

    @animation(0.9)
    def move_into(self, box: Box) -> Update:
        start = self.box.bounds
        return lambda progress: self.jump(Box(*between(start, box.bounds, progress)))


def card_of_round(stage: Stage, shown: Ints, each: Round, box: Box) -> PartitionCard:
    return PartitionCard(stage, shown, each.labels[stage.rows[shown]], box)
