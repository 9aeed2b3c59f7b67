"""The box in which the data is drawn, and the mapping from the clustered space into it."""

from collections.abc import Sequence

import numpy as np

from kmeans_core.arrays import Floats, sample_rows
from kmeans_core.data.dataset import Dataset
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.parts.axes import Axes
from kmeans_scenes.parts.layout import STAGE
from kmeans_scenes.subtitle import MOST_POINTS

_MARGIN = 44
_USUAL_AREA = 1216 * 790  # square pixels, for which the points' sizes were chosen


class Stage(Part):
    """Both axes have one scale, so that bisectors look perpendicular.

    `rows` are the rows drawn, `pixels` their pixels and `radius` their size. One column is a number
    line at height `line_y`: points that would collide pile up round it, and centroids ride above
    them at `rail_y`.

    The stage also makes room for the points in `include`, such as a start given by hand, unless
    they are so far out that the data would shrink to a speck. On a number line it keeps `headroom`
    (a distance in the clustered space) free above the line.
    """

    def __init__(
        self,
        data: Dataset,
        box: Box = STAGE,
        *,
        include: Sequence[Floats] = (),
        ticks: bool = True,
        margin: float = _MARGIN,
        headroom: float = 0,
    ) -> None:
        super().__init__()
        self.data, self.axes = data, Axes(data, box, ticks)
        self.box, self.flat = self.axes.box, data.dimensions == 1
        self.rows = sample_rows(data.n, MOST_POINTS)
        self.line_y = self.rail_y = self.box.top + (0.78 if headroom else 0.58) * self.box.height
        self._fit(include, margin, headroom)
        crowding = len(self.rows) * _USUAL_AREA / (box.width * box.height)
        self.radius = float(np.interp(np.log(crowding), np.log([12, 300, 5000]), [13, 6.4, 2.8]))
        self.pixels = self.place(data.points[self.rows])
        self.depth_of_pile = 0.0
        frame = outlines.rectangle(self.box)
        self.add(
            Shape(frame, fill=theme().stage, layer=Layer.STAGE),
            Shape(frame, stroke=theme().line, width=2, layer=Layer.BORDERS),
            self.axes,
        )
        if self.flat:
            self._pile_up()
            line = outlines.segments((self.box.left, self.line_y), (self.box.right, self.line_y))
            self.add(
                Shape(line, stroke=theme().secondary, width=2, opacity=0.5, layer=Layer.BORDERS)
            )
        if self.flat and headroom:
            self.rail_y -= 70  # Clear of the smallest squares.
        self.axes.mark(self.place)

    def place(self, points: Floats) -> Floats:
        """(..., d) in the clustered space to (..., 2) pixels; on a number line, on the rail."""
        seen = self.data.view.project(points) - self._centre
        origin = (self.box.centre[0], self.rail_y) if self.flat else self.box.centre
        return np.asarray(seen * (self.zoom, -self.zoom) + origin)

    def locate(self, pixels: Floats) -> Floats:
        """The inverse of `place`, where the picture is exact (one or two columns)."""
        seen = (pixels - self.box.centre) / (self.zoom, -self.zoom) + self._centre
        return np.asarray(seen[..., : self.data.dimensions])

    def pixel_of(self, row: int) -> Floats:
        """Where a row is drawn, or would be if the sample held it."""
        drawn = np.flatnonzero(self.rows == row)
        if len(drawn):
            return np.asarray(self.pixels[drawn[0]])
        x, y = self.place(self.data.points[row])
        return np.array([x, self.line_y if self.flat else y])

    def reach(self, pixels: Floats, targets: Floats) -> Floats:
        """Where lines from spots to targets end, if they are to be as long as the distance.

        On a number line they run level, to the target's stem. They stop at the stage's edge.
        """
        ends = np.array(np.broadcast_arrays(targets, pixels)[0], dtype=float)
        if self.flat:
            ends[..., 1] = np.asarray(pixels)[..., 1]
        step = ends - pixels
        allowed = self.box.clamp(ends) - pixels
        shares = np.divide(allowed, step, out=np.ones_like(step), where=step != 0)
        return np.asarray(pixels + step * shares.min(-1, keepdims=True))

    def _fit(self, include: Sequence[Floats], margin: float, headroom: float) -> None:
        project = self.data.view.project
        low, high = least, most = self.data.corners
        extent = float((high - low).max())
        for extra in include:
            for pixel in project(extra).reshape(-1, 2):
                if not extent or np.maximum(least - pixel, pixel - most).max() <= extent:
                    low, high = np.minimum(low, pixel), np.maximum(high, pixel)
        self._centre = (low + high) / 2
        room = self.box.inset(margin)
        needs = [(high - low)[0] / room.width, (high - low)[1] / room.height]
        needs.append(headroom / (self.line_y - self.box.top - 24))
        self.zoom = 1 / (max(needs) or 1 / room.height)  # pixels per unit of distance

    def _pile_up(self) -> None:
        """Spread points that share a stretch of the line above and below it."""
        across = self.pixels[:, 0]
        stretches = np.round(across / (2 * self.radius)).astype(int)
        order = np.argsort(stretches, kind="stable")
        ranks = np.empty(len(order))
        ranks[order] = np.arange(len(order)) - np.searchsorted(stretches[order], stretches[order])
        levels = np.ceil(ranks / 2) * np.where(ranks % 2, -1, 1)
        highest = max(1.0, float(np.abs(levels).max()))
        room = min(0.34 * self.box.height, self.box.bottom - self.line_y - 24)
        heights = levels * min(2.3 * self.radius, room / highest)
        self.pixels = np.column_stack([across, self.line_y + heights])
        self.depth_of_pile = float(np.abs(heights).max())
        self.rail_y = max(self.box.top + 36, self.line_y - self.depth_of_pile - 84)
