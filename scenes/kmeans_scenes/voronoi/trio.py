"""The three centroids that the clip starts with, and the places where their distances tie."""

import numpy as np

from kmeans_core.arrays import Floats
from kmeans_core.stories.voronoi import VoronoiStory
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Layer
from kmeans_scenes.engine.shape import Shape
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.parts.bisection import Bisection, is_inside
from kmeans_scenes.parts.cells import Cells
from kmeans_scenes.parts.motion import between
from kmeans_scenes.parts.paint import wash
from kmeans_scenes.parts.stage import Stage


class Trio:
    """Two centroids and a third that joins them. `site_pixels` are where all sites are drawn.

    `bisections` has one for each pair, starting with the first two. `tie_path` runs along that
    pair's bisector, and `fold_spot` is on it, well away from the midpoint. `last_stop` is where all
    three bisectors meet, if that is in the story's window; otherwise it is a place where the outer
    two tie but the middle one is nearer. A roomy stage `shows_meeting` even then.
    """

    def __init__(self, stage: Stage, story: VoronoiStory, site_pixels: Floats) -> None:
        self._stage, self._story = stage, story
        self.pixels = site_pixels[list(story.trio)]
        self.bisections = [
            Bisection(self.pixels[i], self.pixels[j], stage.box, stage.flat)
            for i, j in ((0, 1), (0, 2), (1, 2))
        ]
        self.tie_path = _tie_path(stage, self.bisections[0])
        middle = self.bisections[0].middle
        farther_end = max(self.tie_path, key=lambda end: float(np.hypot(*(end - middle))))
        self.fold_spot = between(middle, farther_end, 0.55)
        self.circle = Shape(stroke=theme().secondary, width=2.5, layer=Layer.SPOKES)

        meeting = None if story.meeting is None else stage.place(story.meeting)
        self.shows_meeting = meeting is not None and is_inside(meeting, stage.box)
        if meeting is not None and story.meets_in_window:
            self.last_stop = meeting
        else:
            x, y = site_pixels[story.outer_pair].mean(0)
            self.last_stop = np.array([x, stage.line_y if stage.flat else y])

    def cells(self, count: int) -> Cells:
        """The cells of the first two alone, or of all three, in their clusters' own colours."""
        chosen = list(self._story.trio[:count])
        cells = Cells(self._stage, self._story.sites[chosen])
        for fill, j in zip(cells.fills, chosen, strict=True):
            fill.paint(fill=wash(j))
        return cells

    def draw_circle(self) -> Tween:
        """Round the meeting point and through all three, as far as it lies on the stage."""
        radius = np.hypot(*(self.pixels[0] - self.last_stop))
        path = outlines.ring_corners(self.last_stop, radius, sides=240)

        def update(progress: float) -> None:
            dashes = outlines.dashed(outlines.leading(path, progress), 6, 12).reshape(-1, 4, 2)
            inside = (self._stage.box.clamp(dashes) == dashes).all((1, 2))
            self.circle.set_outline(dashes[inside].reshape(-1, 2))

        return Tween(update, self.circle, seconds=1.2)


def _tie_path(stage: Stage, bisection: Bisection) -> Floats:
    """It starts at the end of the bisector where `weave` stops. A number line has only one tie."""
    if stage.flat:
        return np.array([[bisection.middle[0], stage.line_y]])
    return np.array([between(bisection.ends[1], bisection.ends[0], share) for share in (0.05, 0.9)])
