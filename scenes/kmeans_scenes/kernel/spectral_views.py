"""Spectral clustering in pictures: the similarity matrix, and the plane of its eigenvectors."""

import numpy as np

from kmeans_core.arrays import Floats, Ints
from kmeans_core.numbers import whole
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.parts.motion import morph
from kmeans_scenes.parts.pointer import Target
from kmeans_scenes.parts.text import Text
from kmeans_scenes.words import _

_DOT = 1.4  # the radius of a link in the matrix


def backdrop(box: Box) -> Shape:
    outline = outlines.rectangle(box)
    return Shape(outline, fill=theme().stage, stroke=theme().line, width=2, layer=Layer.STAGE)


class SimilarityMatrix(Part):
    """A dot in row i and column j for each link. Rows are in order of their group."""

    def __init__(self, box: Box, links: Ints, groups: Ints, names: tuple[str, ...]) -> None:
        side = box.width - 96
        corner = box.centre - side / 2 + (20, 0)
        # Shuffled within a group, or the dots would all hide on the diagonal.
        order = np.lexsort((np.random.default_rng(0).random(len(groups)), groups))
        places = (np.argsort(order) + 0.5) / len(groups) * side
        self._pairs = np.vstack([links, links[:, ::-1]])
        self._cells = corner + places[self._pairs]
        self._dots = Shape(fill=theme().text, opacity=0.75, layer=Layer.POINTS)
        grey, edges = theme().secondary, np.append(0, np.bincount(groups).cumsum()) / len(groups)
        self.frame = Part(backdrop(box))
        for name, first, last in zip(names, edges[:-1] * side, edges[1:] * side, strict=True):
            x, y = corner + (first + last) / 2
            self.frame.add(
                Text(name, (x, corner[1] - 18), colour=grey, align="centre"),
                Text(name, (corner[0] - 18, y), colour=grey, align="centre", upwards=True),
            )
        starts = corner + np.vstack([np.outer(edges, way) for way in side * np.eye(2)])
        ends = starts + np.repeat(side * np.eye(2)[::-1], len(edges), axis=0)
        self.frame.add(Shape(outlines.segments(starts, ends), stroke=theme().line, width=2))
        split = edges[1] * side
        self.between_groups: list[Target] = [
            Box.around(corner + np.array(block)).inset(20)
            for block in ([(split, 0), (side, split)], [(0, split), (split, side)])
        ]
        super().__init__(self.frame, self._dots)

    def fill_from(self, pixels: Floats) -> Tween:
        """Each link leaves its place among the points for its cell."""
        middles = pixels[self._pairs].mean(1)
        self._dots.set_outline(outlines.circles(middles, _DOT))
        return morph(self._dots, outlines.circles(self._cells, _DOT))


class EigenPlane(Part):
    """Two axes. `pixels` are where the embedding puts the points."""

    def __init__(self, box: Box, embedding: Floats) -> None:
        side = min(box.width, box.height) - 170
        origin = np.add(box.centre, (-side / 2 + 10, side / 2 - 10))
        self.pixels = origin + embedding / embedding.max() * (0.8 * side, -0.8 * side)
        grey = theme().secondary
        arrows = (outlines.arrow(origin, origin + step) for step in ((side, 0), (0, -side)))
        first, second = (_("eigenvector {number}").format(number=whole(i)) for i in (1, 2))
        super().__init__(
            backdrop(box),
            Shape(outlines.joined(*arrows), stroke=grey, width=2.5, layer=Layer.BORDERS),
            Text(first, np.add(origin, (side / 2, 68)), colour=grey, align="centre"),
            Text(second, origin - (46, side / 2), colour=grey, align="centre", upwards=True),
        )
