"""The first half of `voronoi`: the ties between two centroids, and then among three."""

import numpy as np

from kmeans_core.arrays import Floats
from kmeans_core.stories.voronoi import VoronoiStory
from kmeans_scenes.clip_scene import ClipScene
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Layer
from kmeans_scenes.engine.shape import Part, Shape, set_visibility
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.parts.bisection import Bisection, BorderValue
from kmeans_scenes.parts.cells import Cells
from kmeans_scenes.parts.centroids import Centroids
from kmeans_scenes.parts.motion import appear, between, dim, morph, vanish
from kmeans_scenes.parts.paint import LinePaint, Paint, wash
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.voronoi.probe_walk import WalkingProbe
from kmeans_scenes.voronoi.routes import weave


def bold_borders(cells: Cells) -> Shape:
    return Shape(cells.borders.outline, stroke=theme().text, width=4, layer=Layer.SPOKES)


class TieBeats(ClipScene[VoronoiStory]):
    title = "Voronoi cells"

    def setup(self) -> None:
        super().setup()
        story = self.story
        self.stage = stage = Stage(story.data, include=[story.window])
        self.centroids = Centroids(stage, story.sites)
        self.trio = self.centroids.pixels[list(story.trio)]
        self.bisections = [
            Bisection(self.trio[i], self.trio[j], stage.box, stage.flat)
            for i, j in ((0, 1), (0, 2), (1, 2))
        ]
        self.route = weave(stage, self.trio[0], self.trio[1])
        self.tie_walk = self._tie_walk()
        visits = np.vstack(
            [self.route, self.tie_walk, self.bisections[0].middle, self._last_stop()]
        )
        self.probe = WalkingProbe(stage, story.trio, self.trio, story.trio_distances, visits)
        pair = story.trio[:2], self.trio[:2]
        self.paint = LinePaint(*pair, stage.box) if stage.flat else Paint(*pair)
        self.scaffolding = Part()  # whatever the second half clears away

    def either(self, plane: str, line: str) -> str:
        """The words for two columns, or for one."""
        return line if self.stage.flat else plane

    def measure(self, *leaving: Part) -> None:
        probe, others = self.probe, set(range(self.story.run.k)) - set(self.story.trio[:2])
        with self.beat("measure", "Take two centroids. A probe measures its distance to each."):
            markers = (self.centroids.markers[j] for j in others)
            self.play(*(dim(part, 0).lasting(0.7) for part in (*leaving, *markers)))
            self.add(probe.columns)
            set_visibility(probe.columns.readings, 0)
            self.play(appear(probe, probe.columns.frame))
            self.play(probe.reach_out().lasting(0.7))
            self.play(probe.stand_up().lasting(1.1))

    def wander(self) -> None:
        with self.beat("paint", "It paints each spot with the nearer one’s colour.", rest=0.2):
            self.add(self.paint)
            walk = self.probe.walk(self.route, leave=self.paint.cover)
            self.play(walk.lasting(3.6 if self.stage.flat else 5.0))

    def trace_the_ties(self) -> None:
        first = self.bisections[0]
        self.pair_cells = self._cells(2)
        caption = self.either(
            "The distances tie all along one straight line.",
            "The distances tie at just one place.",
        )
        with self.beat("ties", caption, rest=0.2):
            self.add(first)
            if self.stage.flat:
                self.play(self.probe.walk(*self.tie_walk).lasting(1.5))
                self.play(first.spread())
            else:
                self._walk_the_line()
            self.hold_still(0.3)
            self.play(appear(self.pair_cells).lasting(0.4))
            self.play(vanish(self.paint).lasting(0.3))

    def mark_the_bisector(self) -> None:
        first = self.bisections[0]
        caption = self.either(
            "It is the bisector: halfway, and at a right angle.",
            "That border is their midpoint.",
        )
        with self.beat("bisector", caption, rest=0.6):
            if self.stage.flat:
                self.play(first.join())
                self.play(first.halve())
                self.midpoint = self.midpoint_label(*self.story.trio[:2])
                self.play(appear(self.midpoint))
            else:
                self.play(self.probe.walk(first.middle).lasting(1.2))
                self.play(first.halve())
                self.play(first.square())

    def add_a_third(self) -> None:
        first, *later = self.bisections
        with self.beat("third", self._third_caption, rest=0.2):
            leaving = [vanish(self.midpoint)] if self.stage.flat else []
            self.play(self.centroids.drop([self.story.trio[2]]), dim(first.marks, 0), *leaving)
            for each in later:
                self.add(each)
                self.play(each.join().lasting(0.35))
                self.play(each.spread().lasting(0.55), each.square())
                self.play(dim(each.marks, 0).lasting(0.25))

    def find_the_meeting_point(self) -> None:
        stop = self._last_stop()
        if not self._meet_in_view:
            with self.beat("outdone", "Here two of them tie, but the other is nearer.", rest=0.8):
                self.play(self.probe.admit_third())
                if not np.allclose(stop, self.probe.at):
                    self.play(self.probe.walk(stop))
            return
        circle = Shape(stroke=theme().secondary, width=2.5, layer=Layer.SPOKES)
        path = outlines.ring_corners(stop, np.hypot(*(self.trio[0] - stop)), sides=240)

        def sweep(progress: float) -> None:
            dashes = outlines.dashed(outlines.leading(path, progress), 6, 12).reshape(-1, 4, 2)
            inside = (self.stage.box.clamp(dashes) == dashes).all((1, 2))
            circle.set_outline(dashes[inside].reshape(-1, 2))

        self.scaffolding.add(circle)
        with self.beat("meet", "They meet at one point, equally far from all three.", rest=0.5):
            self.play(self.probe.admit_third())
            self.play(self.probe.walk(stop))
            self.play(Tween(sweep, circle, seconds=1.2))

    def keep_the_borders(self) -> None:
        cells = self._cells(3)
        borders = bold_borders(cells)
        with self.beat("borders", "A tie is a border only if no other is nearer.", rest=0.6):
            lines = (dim(each.line, 0.15).lasting(1.2) for each in self.bisections)
            self.play(cells.grow(), appear(borders).lasting(0.3), *lines)
            self.remove(self.pair_cells)
        self.scaffolding.add(cells, borders, *self.bisections, self.probe, self.probe.columns)

    def midpoint_label(self, first: int, second: int) -> BorderValue:
        x = self.centroids.pixels[[first, second], 0].mean()
        return BorderValue(self.story.midpoint_written(first, second), x, self.stage.box)

    @property
    def _third_caption(self) -> str:
        third = "Imagine a third centroid" if self.story.supposed else "A third centroid"
        if self.stage.flat:
            return f"{third}: now there are three midpoints."
        if self._meet_in_view:
            return f"{third}: now there are three bisectors."
        if self.story.meeting is None:
            return f"{third}, in a row: parallel bisectors."
        return f"{third}: the bisectors meet out of view."

    @property
    def _meet_in_view(self) -> bool:
        if self.story.meeting is None:
            return False
        pixel = self.stage.place(self.story.meeting)
        return bool((self.stage.box.clamp(pixel) == pixel).all())

    def _last_stop(self) -> Floats:
        if self.story.meeting is not None and self._meet_in_view:
            return self.stage.place(self.story.meeting)
        x, y = self.centroids.pixels[self.story.outer_pair].mean(0)
        return np.array([x, self.stage.line_y if self.stage.flat else y])

    def _tie_walk(self) -> Floats:
        """From the end of the bisector at which the probe's wandering stops to the other end."""
        if self.stage.flat:
            return np.array([[self.bisections[0].middle[0], self.stage.line_y]])
        ends = self.bisections[0].ends
        return np.array([between(ends[1], ends[0], share) for share in (0.05, 0.9)])

    def _walk_the_line(self) -> None:
        first = self.bisections[0]
        near, far = self.tie_walk
        self.play(self.probe.walk(near).lasting(0.6))

        def trace(walked: Floats) -> None:
            first.line.set_outline(outlines.polyline(walked))

        self.play(self.probe.walk(far, leave=trace).lasting(2.2))
        self.play(morph(first.line, outlines.polyline(first.ends[::-1])).lasting(0.3))

    def _cells(self, count: int) -> Cells:
        """Of the first two or three of the trio, in their own colours."""
        chosen = list(self.story.trio[:count])
        cells = Cells(self.stage, self.story.sites[chosen])
        for fill, j in zip(cells.fills, chosen, strict=True):
            fill.paint(fill=wash(j))
        return cells
