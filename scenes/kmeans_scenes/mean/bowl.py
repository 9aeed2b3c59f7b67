"""The total squared distance, as a height above each place of the probe."""

import numpy as np

from kmeans_core.arrays import Bools, Floats, Ints, sample_rows
from kmeans_core.data.bulk import radius_of_one
from kmeans_core.stories.mean import MeanStory
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.parts.motion import between
from kmeans_scenes.parts.stage import Stage

_ACROSS = np.array([1.0, 0.0])
_TANGENT = 130  # pixels each way
# Clockwise from the far left, and narrower at the back, so that it looks like a plot lying down.
_FLOOR = np.array([[-0.96, 1.1], [0.96, 1.1], [1.13, -1.1], [-1.13, -1.1]])
_MOST_MARKS = 150
_SMALLEST_MARK, _LARGEST_MARK = 3.5, 30  # radii on the floor, in pixels
_LARGEST_ON_A_LINE = 18  # clear of the words below it


class Bowl:
    """Seen from a little above, over a floor at height 0. On one column it is a parabola.

    Places are the story's offsets. Each shape joins the scene when the scene animates it.
    """

    def __init__(self, story: MeanStory, box: Box) -> None:
        self._story, self._colour = story, theme().cluster(story.cluster)
        self._half = 0.44 * box.width
        self._depth = 0.0 if story.data.dimensions == 1 else 0.17 * self._half
        self._origin = np.array([box.centre[0], box.bottom - self._depth])
        self._rise = (box.height - 2 * self._depth) / float(story.total(_ACROSS))
        self.section = Shape(stroke=self._colour, width=5, layer=Layer.POINTS)
        self._stem = Shape(stroke=theme().text, width=3, opacity=0.7)
        self._foot = Shape(fill=theme().text)
        self._ball = Shape(fill=theme().text, halo=3, layer=Layer.CENTROIDS)
        self.marker = Part(self._stem, self._foot, self._ball)
        self.tangent = Shape(stroke=theme().warning, width=5, halo=2)

    def place(self, offsets: Floats, height: float = 1.0) -> Floats:
        """(..., 2) to pixels on the surface; at a `height` of 0, on the floor."""
        up = np.multiply.outer(height * self._rise * self._story.total(offsets), (0, -1))
        return np.asarray(self._origin + offsets * (self._half, -self._depth) + up)

    def mark(self, offset: Floats, height: float = 1.0) -> None:
        foot, top = self.place(offset, 0), self.place(offset, height)
        self._stem.set_outline(outlines.segments(foot, top))
        self._foot.set_outline(outlines.circles(foot, 6))
        self._ball.set_outline(outlines.circles(top, 12))
        along = np.array([self._half, -self._rise * self._story.slope(offset)[0]])
        along *= _TANGENT / np.hypot(*along)
        self.tangent.set_outline(outlines.segments(top - along, top + along))

    def trace(self, until: float) -> None:
        """Draw the section from the left rim to this offset across."""
        offsets = np.outer(np.linspace(-1, until, 49), _ACROSS)
        self.section.set_outline(outlines.polyline(self.place(offsets)))

    def level(self, radius: float) -> Floats:
        """The corners of the ring of places this far from the mean."""
        return self.place(outlines.ring_corners((0, 0), radius))

    def surface(self, radii: Floats) -> list[Part]:
        """Rings from the bottom up, each with a wash of colour."""
        rings = [outlines.polygon(self.level(radius)) for radius in radii]
        return [
            Part(
                Shape(ring, fill=self._colour, opacity=0.06, layer=Layer.CELLS),
                Shape(ring, stroke=self._colour, width=2, opacity=0.55, layer=Layer.SPOKES),
            )
            for ring in rings
        ]

    def lay_the_floor(self, stage: Stage) -> Tween:
        """A copy of the stage, with its points, tips over to lie below the bowl."""
        story, box = self._story, stage.box
        project = story.data.view.project
        drawn = stage.one_of_each(~stage.pinned)
        drawn = drawn[sample_rows(len(drawn), _MOST_MARKS)]
        offsets = project(stage.data.points[stage.rows[drawn]]) - project(story.mean)
        offsets /= story.reach
        near = _is_on_the_floor(offsets)
        drawn, flat = drawn[near], self.place(offsets[near], 0)
        upright = stage.pixels[drawn]
        before, after = _radii(stage, drawn, flat)
        corners = np.array(box.bounds)[[[0, 1], [2, 1], [2, 3], [0, 3]]]
        edge = Shape(fill=theme().stage, stroke=theme().line, width=2, layer=Layer.CELLS)
        dots = Shape(fill=self._colour, opacity=0.85, layer=Layer.BORDERS)

        def update(progress: float) -> None:
            edge.set_outline(outlines.polygon(between(corners, self.place(_FLOOR, 0), progress)))
            edge.paint(opacity=min(1, 4 * progress))
            pixels = between(upright, flat, progress)
            radii = between(before, after, progress)
            dots.set_outline(outlines.markers(story.cluster, pixels, radii))

        return Tween(update, edge, dots, seconds=1.2)


def _radii(stage: Stage, drawn: Ints, pixels: Floats) -> tuple[Floats, Floats]:
    """Of the copied marks, as they leave the stage and at these pixels on the floor.

    Where the stage shows the number of rows by area, so does the floor.
    """
    usual = np.interp([len(drawn)], (12, 50), (8, _SMALLEST_MARK))
    if not stage.counted or not len(drawn):
        return usual, usual
    counts = stage.data.repeats.counts[stage.marks[drawn]]
    largest = _LARGEST_ON_A_LINE if stage.flat else _LARGEST_MARK
    unit = radius_of_one(pixels, counts, usual[0], largest)
    return stage.radii[drawn], np.maximum(unit * np.sqrt(counts), _SMALLEST_MARK)


def _is_on_the_floor(offsets: Floats) -> Bools:
    across, up = offsets.T
    (back, far), (front, near) = _FLOOR[1:3]
    return np.asarray((abs(up) < far) & (abs(across) < np.interp(up, (near, far), (front, back))))
