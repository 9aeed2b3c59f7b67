"""`voronoi`: why the borders are straight and the cells convex."""

from dataclasses import replace

import numpy as np

from kmeans_core.arrays import Floats, Ints
from kmeans_core.stories.voronoi import VoronoiStory
from kmeans_scenes.clip_scene import ClipScene
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Layer
from kmeans_scenes.engine.shape import Part, Shape, set_visibility
from kmeans_scenes.parts.cells import Cells
from kmeans_scenes.parts.cluster_names import ClusterNames
from kmeans_scenes.parts.motion import appear, dim, in_turn, morph, staggered, vanish
from kmeans_scenes.parts.paint import LinePaint, Paint
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.parts.stage_notes import StageNotes
from kmeans_scenes.voronoi.chord import Chord
from kmeans_scenes.voronoi.cluster_sizes import cluster_sizes
from kmeans_scenes.voronoi.cut_cell import CutCell
from kmeans_scenes.voronoi.dragging import Drag, FollowingPoints
from kmeans_scenes.voronoi.half_planes import HalfPlanePanel
from kmeans_scenes.voronoi.links import Links
from kmeans_scenes.voronoi.midpoints import midpoint_label, midpoint_labels
from kmeans_scenes.voronoi.probe import Probe
from kmeans_scenes.voronoi.routes import weave
from kmeans_scenes.voronoi.sites import Sites
from kmeans_scenes.voronoi.trio import Trio
from kmeans_scenes.words import N_, _, ngettext

_MOST_LINKED = 8  # With more clusters, links between them all would hide the borders.
_LOWEST_PANEL = 162  # pixels, for three rows with badges


class VoronoiScene(ClipScene[VoronoiStory]):
    """Data of one column is drawn on a number line (`stage.flat`), and has captions of its own."""

    title = N_("Voronoi cells")
    can_stack = True
    panel_is_the_lesson = False

    def construct(self) -> None:
        self.ask()
        # Two centroids, and then three.
        self.measure()
        self.paint_the_nearer_colour()
        self.trace_the_ties()
        self.mark_the_bisector()
        self.add_a_third()
        if self.story.meets_in_window:
            self.find_the_meeting_point()
        else:
            self.find_a_tie_that_loses()
        self.keep_the_borders()
        # One cell, and then all.
        self.claim_everything()
        self.cut_out_one_cell()
        if self.story.others:
            self.try_the_other_centroids()
        self.show_convexity()
        self.show_all_cells()
        self.drag_a_centroid()
        self.conclude()

    def setup(self) -> None:
        super().setup()
        if self.layout.shows_panel and (lacking := _LOWEST_PANEL - self.layout.panel.height) > 0:
            self.layout = replace(
                self.layout,
                stage=self.layout.stage.trimmed(bottom=lacking),
                panel=self.layout.panel.trimmed(top=-lacking),
            )
        story, run, layout = self.story, self.story.run, self.layout
        self.stage = stage = Stage(story.data, layout.stage, keep=[story.landmarks])
        # The stage's notes are about the points, and so come and go with them.
        self.notes = [each for each in stage.members if isinstance(each, StageNotes)]
        self.points = FollowingPoints(stage, run.labels)
        self.centroids = Sites(stage, story.sites, run.k)
        self.cells = Cells(stage, run.centroids)
        self.centroid_pixels = pixels = self.centroids.pixels[: run.k]  # without an imagined third
        self.links = Links(stage, run.centroids, story.cell if run.k > _MOST_LINKED else None)
        self.midpoints = midpoint_labels(story, pixels, stage) if stage.flat else []
        values = [each.box for each in self.midpoints]
        self.names = ClusterNames(
            stage, self.centroids, story.cluster_names(), values, [self.links]
        )

        self.trio = trio = Trio(stage, story, self.centroids.pixels)
        self.route = weave(stage, trio.pixels[0], trio.pixels[1])
        visits = np.vstack([self.route, trio.tie_path, trio.bisections[0].middle, trio.last_stop])
        self.probe = Probe(stage, layout, story.trio, trio.pixels, story.trio_distances, visits)
        self.scaffolding = Part()  # what is cleared away before the cell is cut out

        rivals = story.neighbours + story.others
        self.half_planes = HalfPlanePanel(layout, stage, pixels, story.cell, rivals)
        self.cell = CutCell(stage, pixels, story.cell, self.half_planes.thumbnails)

        self.drag = Drag(stage, story, pixels)
        self.sizes = cluster_sizes(layout.panel, run.sizes, self.drag.largest_cluster())

    def facts(self) -> dict[str, object]:
        return super().facts() | {"cell": self.story.cell + 1}

    def ask(self) -> None:
        self.add(self.stage)
        self.centroids.hide()
        with self.beat("question", _("Where does one cluster end and the next begin?")):
            self.add(self.centroids)
            self.play(self.points.scatter(), appear(self.sizes))
            self.play(self.centroids.drop(range(self.story.run.k)).lasting(1.0))
            if self.names:
                self.play(self.names.introduce())

    def measure(self) -> None:
        probe, pair = self.probe, self.story.trio[:2]
        others = [self.centroids.markers[j] for j in range(self.story.run.k) if j not in pair]
        with self.beat("measure", _("Take two centroids. A probe measures its distance to each.")):
            leaving = (self.points, *self.notes, self.sizes, self.names, *others)
            fades = (dim(part, 0).lasting(0.7) for part in leaving)
            self.play(*fades, self.centroids.come_home(self.story.trio))
            self.add(probe.columns)
            set_visibility(probe.columns.readings, 0)
            self.play(appear(probe, probe.columns.frame))
            self.play(probe.extend_rulers().lasting(0.7))
            self.play(probe.turn_rulers_into_columns().lasting(1.1))

    def paint_the_nearer_colour(self) -> None:
        stage, pair, pixels = self.stage, self.story.trio[:2], self.trio.pixels[:2]
        self.paint = LinePaint(pair, pixels, stage.box) if stage.flat else Paint(pair, pixels)
        with self.beat("paint", _("It paints each spot with the nearer one’s colour."), rest=0.2):
            self.add(self.paint)
            walk = self.probe.walk(self.route, trail=self.paint.cover)
            self.play(walk.lasting(3.6 if stage.flat else 5.0))

    def trace_the_ties(self) -> None:
        bisection = self.trio.bisections[0]
        self.pair_cells = self.trio.cells(2)
        if self.stage.flat:
            caption = _("The distances tie at just one place.")
        else:
            caption = _("The distances tie all along one straight line.")
        with self.beat("ties", caption, rest=0.2):
            self.add(bisection)
            if self.stage.flat:
                self.play(self.probe.walk(*self.trio.tie_path).lasting(1.5))
                self.play(bisection.spread())
            else:
                self._walk_along_the_bisector()
            self.hold_still(0.3)
            self.play(appear(self.pair_cells).lasting(0.4))
            self.play(vanish(self.paint).lasting(0.3))

    def mark_the_bisector(self) -> None:
        bisection, (i, j) = self.trio.bisections[0], self.story.trio[:2]
        if self.stage.flat:
            self.midpoint = midpoint_label(self.story, self.centroid_pixels, i, j, self.stage.box)
            with self.beat("bisector", _("That border is their midpoint."), rest=0.6):
                self.play(bisection.join())
                self.play(bisection.halve())
                self.play(appear(self.midpoint))
        else:
            caption = _("It is the bisector: halfway, and at a right angle.")
            with self.beat("bisector", caption, rest=0.6):
                self.play(self.probe.walk(bisection.middle).lasting(1.2))
                self.play(bisection.halve())
                self.play(bisection.square())

    def add_a_third(self) -> None:
        first, *later = self.trio.bisections
        with self.beat("third", self._third_caption(), rest=0.2):
            leaving = [vanish(self.midpoint)] if self.stage.flat else []
            self.play(self.centroids.drop([self.story.trio[2]]), dim(first.marks, 0), *leaving)
            for each in later:
                self.add(each)
                self.play(each.join().lasting(0.35))
                self.play(each.spread().lasting(0.55), each.square())
                self.play(dim(each.marks, 0).lasting(0.25))

    def _third_caption(self) -> str:
        if self.story.third_is_imagined:
            if self.stage.flat:
                return _("Imagine a third centroid: now there are three midpoints.")
            if self.trio.shows_meeting:
                return _("Imagine a third centroid: now there are three bisectors.")
            if self.story.meeting is None:
                return _("Imagine a third centroid, in a row: parallel bisectors.")
            return _("Imagine a third centroid: the bisectors meet out of view.")
        if self.stage.flat:
            return _("A third centroid: now there are three midpoints.")
        if self.trio.shows_meeting:
            return _("A third centroid: now there are three bisectors.")
        if self.story.meeting is None:
            return _("A third centroid, in a row: parallel bisectors.")
        return _("A third centroid: the bisectors meet out of view.")

    def find_the_meeting_point(self) -> None:
        self.scaffolding.add(self.trio.circle)
        with self.beat("meet", _("They meet at one point, equally far from all three."), rest=0.5):
            self.play(self.probe.admit_third())
            self.play(self.probe.walk(self.trio.last_stop))
            self.play(self.trio.draw_circle())

    def find_a_tie_that_loses(self) -> None:
        with self.beat("outdone", _("Here two of them tie, but the other is nearer."), rest=0.8):
            self.play(self.probe.admit_third())
            if not np.allclose(self.trio.last_stop, self.probe.at):
                self.play(self.probe.walk(self.trio.last_stop))

    def keep_the_borders(self) -> None:
        cells, bisections = self.trio.cells(3), self.trio.bisections
        borders = _bold_borders(cells)
        with self.beat("borders", _("A tie is a border only if no other is nearer."), rest=0.6):
            lines = (dim(each.line, 0.15).lasting(1.2) for each in bisections)
            self.play(cells.grow(), appear(borders).lasting(0.3), *lines)
            self.remove(self.pair_cells)
        self.scaffolding.add(cells, borders, *bisections, self.probe, self.probe.columns)

    def claim_everything(self) -> None:
        story, k = self.story, self.story.run.k
        if story.third_is_imagined and k == 2:
            caption = _("Back to two. Let centroid {cell} claim everything.")
        elif story.third_is_imagined:
            caption = _("Back to the real ones. Let centroid {cell} claim everything.")
        else:
            caption = _("Now let centroid {cell} claim everything.")
        with self.beat("claim", caption, rest=0.2):
            imagined = [dim(marker, 0) for marker in self.centroids.markers[k:]]
            settling = self.centroids.come_home(range(k), named=story.cell).lasting(0.5)
            self.play(vanish(*self.scaffolding.members), *imagined, settling)
            if absent := [j for j in range(k) if j not in story.trio]:
                self.play(self.centroids.drop(absent).lasting(0.7))
            self.play(appear(self.cell, self.half_planes), self.centroids.pulse([story.cell]))

    def cut_out_one_cell(self) -> None:
        self.add(*self.cell.bisections.values())
        neighbours = self.story.neighbours
        seen = [j for j in neighbours if self.cell.bisections[j].is_in_view]
        unseen = [j for j in neighbours if j not in seen]
        if unseen:
            caption = _("Each neighbour cuts a part away, though not all in view.")
        elif len(neighbours) == 1:
            caption = _("Its neighbour cuts away what is nearer to it.")
        else:
            caption = _("Each neighbour cuts away what is nearer to it.")
        with self.beat("cut", caption, core=True, rest=0.1):
            seconds = min(1.7, 4.2 / max(1, len(seen) - 1))
            cuts = [self.cell.cut(j).lasting(seconds if i else 2.3) for i, j in enumerate(seen)]
            self.play(in_turn(*cuts, *map(self.cell.cut, unseen)))

    def try_the_other_centroids(self) -> None:
        others = self.story.others
        caption = ngettext(
            "The last one cuts nothing more.", "The other {others} cut nothing more.", len(others)
        )
        with self.beat("spare", caption, core=True, rest=0.1, others=len(others)):
            misses = staggered(*map(self.cell.miss, others), lag=0.25)
            self.play(misses.lasting(min(misses.run_time, 1.8)))

    def show_convexity(self) -> None:
        self.chord = Chord(self.stage, self.cell.corners, self.half_planes.thumbnails.values())
        if self.stage.flat:
            caption = _("What is left is one interval, with no gaps.")
        else:
            caption = _("It is convex: a segment between its points stays inside.")
        with self.beat("convex", caption, core=True):
            # In a crowd, the named centroid's badge would hide the segment.
            settling = self.centroids.come_home(range(self.story.run.k)).lasting(0.4)
            self.play(self.cell.outline(), vanish(*self.cell.bisections.values()), settling)
            self.play(self.chord.grow())
            self.play(self.chord.roam())

    def show_all_cells(self) -> None:
        if all(len(corners) for corners in self.cells.polygons):
            caption = _("Every centroid has a cell, and its points lie in it.")
        else:
            caption = _("Every centroid has a cell, though not all are in view.")
        with self.beat("cells", caption, core=True):
            self.play(vanish(self.chord))
            self.play(self.cells.grow())
            self.play(vanish(self.cell, self.half_planes, *self.half_planes.thumbnails.values()))
            self.play(
                appear(self.points, *self.notes, self.sizes).lasting(0.8), self.centroids.make_way()
            )
            if self.names:
                self.play(appear(self.names))
            self.wait(0.6)

    def drag_a_centroid(self) -> None:
        drag, k = self.drag, self.story.run.k
        links = Links(self.stage, self.story.run.centroids, only=self.story.cell)

        def follow(sites: Floats, labels: Ints) -> None:
            self.centroids.jump(sites)
            self.cells.jump(sites[:k])
            links.jump(sites[:k])
            self.points.follow(labels)
            self.sizes.jump(np.bincount(labels, minlength=k))

        if self.stage.flat:
            caption = _("Drag a centroid: its borders move half as far.")
        else:
            caption = _("Drag a centroid: the borders move, but stay straight.")
        with self.beat("drag", caption, rest=0.1):
            self.play(appear(drag.handle), links.grow().lasting(0.5), vanish(self.names))
            self.play(drag.away(follow).lasting(1.9))
            self.hold_still(0.3)
            self.play(drag.back(follow).lasting(2.1))
            self.play(vanish(drag.handle, links))

    def conclude(self) -> None:
        if self.stage.flat:
            caption = _("On a line, borders are midpoints and cells are intervals.")
        else:
            caption = _("Straight borders, convex cells: a Voronoi diagram.")
        with self.beat("result", caption, rest=2.0):
            self.play(appear(_bold_borders(self.cells), self.names))
            self.play(self.links.grow())
            if self.stage.flat:
                self.play(appear(*self.midpoints))

    def _walk_along_the_bisector(self) -> None:
        """The probe draws the line as it goes, and the line then reaches out to the edges."""
        bisection, (start, end) = self.trio.bisections[0], self.trio.tie_path

        def draw_line(walked: Floats) -> None:
            bisection.line.set_outline(outlines.polyline(walked))

        self.play(self.probe.walk(start).lasting(0.6))
        self.play(self.probe.walk(end, trail=draw_line).lasting(2.2))
        self.play(morph(bisection.line, outlines.polyline(bisection.ends[::-1])).lasting(0.3))


def _bold_borders(cells: Cells) -> Shape:
    return Shape(cells.borders.outline, stroke=theme().text, width=4, layer=Layer.SPOKES)
