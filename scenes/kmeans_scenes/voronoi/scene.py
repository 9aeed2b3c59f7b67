"""`voronoi`: why the borders are straight and the cells convex."""

import numpy as np
from manim.utils.rate_functions import ease_in_out_sine

from kmeans_core.arrays import Floats
from kmeans_core.errors import counted
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.shape import Part
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.parts.bisection import BorderValue
from kmeans_scenes.parts.cells import Cells
from kmeans_scenes.parts.layout import PANEL
from kmeans_scenes.parts.marks import ring
from kmeans_scenes.parts.motion import appear, dim, in_turn, staggered, vanish
from kmeans_scenes.parts.panel import heading
from kmeans_scenes.parts.text import Text
from kmeans_scenes.voronoi.census import Census
from kmeans_scenes.voronoi.dragging import FollowingPoints, Links
from kmeans_scenes.voronoi.half_planes import Chord, CutCell
from kmeans_scenes.voronoi.routes import excursion
from kmeans_scenes.voronoi.ties import TieBeats, bold_borders

_MOST_LINKED = 8  # With more clusters, links between them all would hide the borders.


class VoronoiScene(TieBeats):
    def construct(self) -> None:
        self.ask()
        self.measure(self.points, self.census)
        self.wander()
        self.trace_the_ties()
        self.mark_the_bisector()
        self.add_a_third()
        self.find_the_meeting_point()
        self.keep_the_borders()
        self.claim_everything()
        self.cut_out_one_cell()
        self.show_convexity()
        self.show_all_cells()
        self.drag_a_centroid()
        self.conclude()

    def setup(self) -> None:
        super().setup()
        story, run, stage = self.story, self.story.run, self.stage
        self.pixels = self.centroids.pixels[: run.k]
        self.points = FollowingPoints(stage, run.labels)
        self.cells = Cells(stage, run.centroids)
        self.cell = CutCell(stage, self.pixels, story.cell, story.neighbours + story.others)
        self.trip = excursion(stage, self.pixels, story.cell)
        labels = (story.labels_with_centroid_at(stage.locate(pixel)) for pixel in self.trip[::4])
        most = max(int(np.bincount(each).max()) for each in labels)
        self.census = Census("Cluster sizes", run.sizes, most)

    def facts(self) -> dict[str, object]:
        return super().facts() | {"cell": self.story.cell + 1}

    def ask(self) -> None:
        self.add(self.stage)
        self.centroids.hide()
        with self.beat("question", "Where does one cluster end and the next begin?"):
            self.add(self.centroids)
            self.play(self.points.scatter(), appear(self.census))
            self.play(self.centroids.drop(range(self.story.run.k)).lasting(1.0))

    def claim_everything(self) -> None:
        story, markers = self.story, self.centroids.markers
        pieces = counted(story.run.k - 1, self.either("half-plane", "half-line"))
        below = (PANEL.left, PANEL.top + 96)
        self.shelf = Part(
            heading(f"Cell {story.cell + 1}"),
            Text(f"lies within {pieces}", below, size=38, colour=theme().secondary),
            *(each.frame for each in self.cell.thumbnails.values()),
        )
        caption = "Back to two. Let" if story.supposed else "Now let"
        with self.beat("claim", f"{caption} centroid {{cell}} claim everything.", rest=0.2):
            leaving = [dim(marker, 0) for marker in markers[story.run.k :]]
            self.play(vanish(*self.scaffolding.members), *leaving)
            if absent := [j for j in range(story.run.k) if j not in story.trio]:
                self.play(self.centroids.drop(absent).lasting(0.7))
            self.play(appear(self.cell, self.shelf), self.centroids.pulse([story.cell]))

    def cut_out_one_cell(self) -> None:
        story, cell = self.story, self.cell
        self.add(*cell.bisections.values())
        who = "Its neighbour" if len(story.neighbours) == 1 else "Each neighbour"
        with self.beat("cut", f"{who} cuts away what is nearer to it.", core=True, rest=0.1):
            cuts = [cell.cut(j) for j in story.neighbours]
            later = min(1.7, 4.2 / max(1, len(cuts) - 1))
            self.play(in_turn(cuts[0].lasting(2.3), *(cut.lasting(later) for cut in cuts[1:])))
        if story.others:
            one = len(story.others) == 1
            caption = "The last one cuts" if one else "The other {others} cut"
            with self.beat(
                "spare", f"{caption} nothing more.", core=True, rest=0.1, others=len(story.others)
            ):
                misses = staggered(*map(cell.miss, story.others), lag=0.25)
                self.play(misses.lasting(min(misses.run_time, 1.8)))

    def show_convexity(self) -> None:
        self.chord = Chord(self.stage, self.cell)
        caption = self.either(
            "It is convex: a segment between its points stays inside.",
            "What is left is one interval, with no gaps.",
        )
        with self.beat("convex", caption, core=True):
            self.play(self.cell.outline(), vanish(*self.cell.bisections.values()))
            self.play(self.chord.span())
            self.play(self.chord.roam())

    def show_all_cells(self) -> None:
        thumbnails = self.cell.thumbnails.values()
        with self.beat("cells", "Every centroid has a cell, and its points lie in it.", core=True):
            self.play(vanish(self.chord))
            self.play(self.cells.grow())
            self.play(vanish(self.cell, self.shelf, *thumbnails))
            self.play(appear(self.points, self.census).lasting(0.8))
            self.wait(0.6)

    def drag_a_centroid(self) -> None:
        self.links = Links(self.stage, self.story.run.centroids, only=self.story.cell)
        self.grip = ring(self.trip[0], 38)
        turn = int(np.hypot(*(self.trip - self.trip[0]).T).round(3).argmax())
        caption = self.either(
            "Drag a centroid: the borders move, but stay straight.",
            "Drag a centroid: its borders move half as far.",
        )
        with self.beat("drag", caption, rest=0.1):
            self.play(appear(self.grip), self.links.grow().lasting(0.5))
            self.play(self._drag(self.trip[: turn + 1]).lasting(1.9))
            self.hold_still(0.3)
            self.play(self._drag(self.trip[turn:]).lasting(2.1))
            self.play(vanish(self.grip, self.links))

    def conclude(self) -> None:
        caption = self.either(
            "Straight borders, convex cells: a Voronoi diagram.",
            "On a line, borders are midpoints and cells are intervals.",
        )
        with self.beat("result", caption, rest=2.0):
            self.play(appear(bold_borders(self.cells)))
            only = self.story.cell if self.story.run.k > _MOST_LINKED else None
            self.play(Links(self.stage, self.story.run.centroids, only).grow())
            if self.stage.flat:
                self.play(appear(*self._border_values()))

    def _drag(self, path: Floats) -> Tween:
        story, k = self.story, self.story.run.k

        def update(progress: float) -> None:
            pixel, positions = outlines.leading(path, progress)[-1], story.sites.copy()
            if np.hypot(*(pixel - self.trip[0])) > 1e-6:  # At home it is the run's own, exactly.
                positions[story.cell] = self.stage.locate(pixel)
            labels = story.labels_with_centroid_at(positions[story.cell])
            self.grip.set_outline(outlines.circles(pixel, 38))
            self.centroids.jump(positions)
            self.cells.jump(positions[:k])
            self.links.jump(positions[:k])
            self.points.follow(labels)
            self.census.jump(np.bincount(labels, minlength=k))

        return Tween(update).eased(ease_in_out_sine)

    def _border_values(self) -> list[BorderValue]:
        """As many as have room."""
        order = np.argsort(self.pixels[:, 0]).tolist()
        shown: list[BorderValue] = []
        for label in map(self.midpoint_label, order, order[1:]):
            if not shown or not label.box.inset(-6).overlaps(shown[-1].box):
                shown.append(label)
        return shown
