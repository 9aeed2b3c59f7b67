"""Inertia over the positions of two centroids, as a contour map with its key."""

import numpy as np
from numpy.typing import ArrayLike

from kmeans_core.arrays import Floats
from kmeans_core.numbers import fixed, number, whole
from kmeans_core.stories.landscape.terrain import Basin, Terrain
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.parts.motion import appear, in_turn, staggered
from kmeans_scenes.parts.text import Text
from kmeans_scenes.parts.ticks import linear_ticks
from kmeans_scenes.theme import mix
from kmeans_scenes.words import _

LEVELS = (700, 850, 1050, 1300, 1600, 2000, 2500, 3200, 4000, 5500, 8000)


def shade(band: int) -> str:
    """Band 0 lies below the first level. Deep ground is nearest to the page's colour."""
    high_ground = mix(theme().cluster(5), theme().secondary, 0.45)
    return mix(theme().page, high_ground, 0.66 * band / len(LEVELS))


class ContourMap(Part):
    """Holds the axes. The `bands` of ground, from the highest down, come with `flood`."""

    def __init__(self, terrain: Terrain, outer: Box) -> None:
        self._terrain = terrain
        room = outer.trimmed(left=128, bottom=116)  # The rest holds the axes' labels.
        side = min(room.width, room.height)
        self.box = box = room.right_part(side).top_part(side)
        frame = outlines.rectangle(box)
        super().__init__(
            Shape(frame, fill=theme().stage, layer=Layer.STAGE),
            Shape(frame, stroke=theme().line, width=2, layer=Layer.SPOKES),
        )
        self._label_axes()
        top = Shape(frame, fill=shade(len(LEVELS)), layer=Layer.CELLS)
        self.bands = [Part(top), *(self._band(i) for i in reversed(range(len(LEVELS))))]

    def place(self, positions: ArrayLike) -> Floats:
        """(..., 2) centroid positions to pixels."""
        low, high, box = self._terrain.low, self._terrain.high, self.box
        shares = (np.asarray(positions) - low) / (high - low)
        return np.asarray(shares * (box.width, -box.height) + (box.left, box.bottom))

    def flood(self) -> Tween:
        # A line waits for its fill, through which the hidden arcs would otherwise show.
        bands = (in_turn(*(appear(each).lasting(0.2) for each in b.members)) for b in self.bands)
        return staggered(*bands, lag=0.15)

    def swatch(self, position: Floats) -> Part:
        """One spot in the shade that it will have, with its inertia."""
        at, height = self.place(position), self._terrain.height(position)
        fill = shade(int(np.searchsorted(LEVELS, height)))
        return Part(
            Shape(outlines.circles(at, 38), fill=fill, stroke=theme().secondary, width=2),
            Text(fixed(height, 0), at + np.array([50, 0]), middle=True, halo=5),
        )

    def region(self, basin: Basin, colour: str) -> Shape:
        pieces = outlines.joined(*(outlines.polygon(self.place(each)) for each in basin.pieces))
        return Shape(pieces, fill=colour, opacity=0.3, layer=Layer.BORDERS)

    def _band(self, index: int) -> Part:
        """The fill covers the lines of overlapping ellipses, and leaves the union's contour."""
        rims = (outlines.ring_corners(*each, 64) for each in self._terrain.below(LEVELS[index]))
        ground = outlines.joined(
            *(outlines.polyline(self.box.clamp(self.place(rim))) for rim in rims)
        )
        line = mix(shade(index), theme().text, 0.3)
        layer = Layer.CELLS + (len(LEVELS) - index) / 100
        return Part(
            Shape(ground, fill=shade(index), layer=layer),
            Shape(ground, stroke=line, width=3, layer=layer - 0.005),
        )

    def _label_axes(self) -> None:
        box, grey = self.box, theme().secondary
        for value, words in linear_ticks(self._terrain.low, self._terrain.high, 6).items():
            x, y = self.place((value, value))
            self.add(
                Text(words, (x, box.bottom + 60), colour=grey, align="centre"),
                Text(words, (box.left - 34, y), colour=grey, align="right", middle=True),
            )
        names = ((box.centre[0], box.bottom + 108), (box.left - 98, box.centre[1]))
        for j, at in enumerate(names):
            words = _("position of centroid {number}").format(number=whole(j + 1))
            self.add(Text(words, at, colour=theme().cluster(j), align="centre", upwards=j == 1))


class ShadeKey(Part):
    """The map's shades in a row, with a pointer."""

    def __init__(self, box: Box) -> None:
        cells = box.columns(len(LEVELS) + 1, gap=0)
        self._edges, self._top = [cell.right for cell in cells[:-1]], box.top
        self._step = cells[0].width
        self._pointer = Shape(fill=theme().text)
        super().__init__(
            *(Shape(outlines.rectangle(cell), fill=shade(i)) for i, cell in enumerate(cells)),
            Shape(outlines.rectangle(box), stroke=theme().line, width=2),
            self._pointer,
        )
        for level, x in zip(LEVELS[::2], self._edges[::2], strict=True):
            at = (x, box.bottom + 44)
            self.add(Text(number(level), at, colour=theme().secondary, align="centre"))

    def point_at(self, inertia: float) -> None:
        levels = (0.8 * LEVELS[0], *LEVELS, 1.5 * LEVELS[-1])
        edges = (self._edges[0] - self._step, *self._edges, self._edges[-1] + self._step)
        tip = (np.interp(inertia, levels, edges), self._top - 12)
        self._pointer.set_outline(outlines.markers(4, tip, 11))
