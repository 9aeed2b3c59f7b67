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
from kmeans_scenes.parts.marks import boxes_round, note
from kmeans_scenes.parts.motion import (
    appear,
    between,
    dim,
    in_turn,
    morph,
    pause,
    staggered,
    vanish,
)
from kmeans_scenes.parts.paint import LinePaint, Paint
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.parts.stage_notes import StageNotes
from kmeans_scenes.parts.text import Text
from kmeans_scenes.voronoi import script
from kmeans_scenes.voronoi.chord import Chord
from kmeans_scenes.voronoi.cluster_sizes import cluster_sizes
from kmeans_scenes.voronoi.cut_cell import CutCell
from kmeans_scenes.voronoi.dragging import Drag, FollowingPoints
from kmeans_scenes.voronoi.fold import Fold
from kmeans_scenes.voronoi.half_planes import HalfPlanePanel
from kmeans_scenes.voronoi.links import Links
from kmeans_scenes.voronoi.midpoints import midpoint_label, midpoint_labels
from kmeans_scenes.voronoi.probe import Probe
from kmeans_scenes.voronoi.routes import weave
from kmeans_scenes.voronoi.sites import Sites
from kmeans_scenes.voronoi.trio import Trio
from kmeans_scenes.voronoi.wrapping import Wrapping
from kmeans_scenes.words import N_, _, ngettext

_MOST_LINKED = 8  # With more clusters, links between them all would hide the borders.
_LOWEST_PANEL = 162  # pixels, for three rows with badges


class VoronoiScene(ClipScene[VoronoiStory]):
    """Data of one column is drawn on a number line (`stage.flat`), and has words of its own."""

    title = N_("Voronoi cells")
    can_stack = True
    panel_is_the_lesson = False

    def construct(self) -> None:
        self.ask()
        # Two centroids, and then three.
        self.measure()
        self.paint_the_nearer_colour()
        self.trace_the_ties()
        if self.stage.flat:
            self.mark_the_midpoint()
        else:
            self.mark_the_bisector()
            self.fold_along_the_bisector()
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
        self.rule_out_wrapping()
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
        self.pair_marks: list[Shape | Part] = []  # what goes when the third centroid comes
        self.scaffolding = Part()  # what is cleared away before the cell is cut out

        rivals = story.neighbours + story.others
        self.half_planes = HalfPlanePanel(layout, stage, pixels, story.cell, rivals)
        self.cell = CutCell(stage, pixels, story.cell, self.half_planes.thumbnails)

        self.drag = Drag(stage, story, pixels)
        self.sizes = cluster_sizes(layout.panel, run.sizes, self.drag.largest_cluster())

    def facts(self) -> dict[str, object]:
        return super().facts() | {"cell": self.story.cell + 1}

    def ask(self) -> None:
        k = self.story.run.k
        self.add(self.stage)
        self.centroids.hide()
        with self.beat("question", _("Where does one cluster end and the next begin?")):
            with self.saying(script.what_was_clustered(self.story)):
                self.add(self.centroids)
                self.play(self.points.scatter(), appear(self.sizes))
            with self.saying(
                _("Each point goes to the nearest of these markers, called centroids.")
            ):
                self.play(self.centroids.drop(range(k)).lasting(1.0))
                if self.names:
                    self.play(self.names.introduce())
            with self.saying(_("The place where the nearest centroid changes is called a border.")):
                if self.is_narrated:
                    self.play(self.centroids.pulse(range(k)))

    def measure(self) -> None:
        probe, pair = self.probe, self.story.trio[:2]
        others = [self.centroids.markers[j] for j in range(self.story.run.k) if j not in pair]
        with self.beat("measure", _("Take two centroids. A probe measures its distance to each.")):
            with self.saying(
                _("Only the centroids decide that, so let’s look at two on their own.")
            ):
                leaving = (self.points, *self.notes, self.sizes, self.names, *others)
                fades = (dim(part, 0).lasting(0.7) for part in leaving)
                self.play(*fades, self.centroids.come_home(self.story.trio))
            with self.saying(
                _("This probe can stand on any spot, and measure how far each one is.")
            ):
                # Note: A marker that moves about and measures distances.
                self.probe_label = self._label(_("probe"), probe.at, self._ruler_pixels())
                self.add(probe.columns)
                set_visibility(probe.columns.readings, 0)
                self.play(appear(probe, probe.columns.frame, self.probe_label))
                self.play(probe.extend_rulers().lasting(0.7))
                self.play(probe.turn_rulers_into_columns().lasting(1.1))

    def paint_the_nearer_colour(self) -> None:
        stage, pair, pixels = self.stage, self.story.trio[:2], self.trio.pixels[:2]
        paint = LinePaint(pair, pixels, stage.box) if stage.flat else Paint(pair, pixels)
        self.paint = Part(paint)
        with self.beat("paint", _("It paints each spot with the nearer one’s colour."), rest=0.2):
            with self.saying(_("As it wanders, it paints the ground in the nearer one’s colour.")):
                self.add(self.paint)
                walk = self.probe.walk(self.route, trail=paint.cover)
                self.play(walk.lasting(3.6 if stage.flat else 4.2), vanish(self.probe_label))
            with self.saying(_("Wherever the colour flips, the two distances are tied.")):
                if isinstance(paint, Paint) and len(paint.ties):
                    # Note: Labels a spot where two distances are equal.
                    label = self._label(_("tie"), paint.ties[0], self.route)
                    self.paint.add(label)
                    self.play(appear(label).lasting(0.3))
                    self.point_at(paint.ties, 2.4)
                else:
                    self.point_at(self.trio.tie_path[0], 2.4)
            if not stage.flat:
                self.say(_("What shape would all the ties make?"), pause=2)

    def trace_the_ties(self) -> None:
        bisection = self.trio.bisections[0]
        self.pair_cells = self.trio.cells(2)
        if self.stage.flat:
            caption = _("The distances tie at just one place.")
            finding = _("There is only one such spot, and it is the border between these two.")
        else:
            caption = _("The distances tie all along one straight line.")
            finding = _("Keep the two distances equal, and the probe draws a straight border.")
        with self.beat("ties", caption, rest=0.2), self.saying(finding):
            self.add(bisection)
            if self.stage.flat:
                self.play(self.probe.walk(*self.trio.tie_path).lasting(1.5))
                self.play(bisection.spread())
            else:
                self._walk_along_the_bisector()
            self.hold_still(0.3)
            self.play(appear(self.pair_cells).lasting(0.4))
            self.play(vanish(self.paint).lasting(0.3))

    def mark_the_midpoint(self) -> None:
        bisection, (i, j) = self.trio.bisections[0], self.story.trio[:2]
        midpoint = midpoint_label(self.story, self.centroid_pixels, i, j, self.stage.box)
        self.pair_marks = [midpoint]
        with self.beat("bisector", _("That border is their midpoint."), rest=0.6):
            with self.saying(
                _("It lies exactly halfway between them, so it is called their midpoint.")
            ):
                self.play(bisection.join())
                self.play(bisection.halve())
                self.play(appear(midpoint))
            with self.saying(
                _("Moving towards either one takes you away from the other, which breaks the tie.")
            ):
                self._step_off_the_border()

    def mark_the_bisector(self) -> None:
        bisection = self.trio.bisections[0]
        with self.beat("bisector", _("It is the bisector: halfway, and at a right angle.")):
            with self.saying(
                _(
                    "It cuts the gap between them in half, at a right angle, "
                    "so it’s called their bisector."
                )
            ):
                self.play(self.probe.walk(bisection.middle).lasting(1.0))
                self.play(bisection.halve())
                self.play(bisection.square())
            self.say(_("But why should it be straight?"), pause=2)

    def fold_along_the_bisector(self) -> None:
        trio, probe = self.trio, self.probe
        fold = Fold(self.stage.box, trio.pixels[:2], self.story.trio[0], trio.fold_spot)
        self.pair_marks = [fold]
        with self.beat("fold", _("Fold along it: the two distances match."), rest=0.5):
            with self.saying(
                _(
                    "Fold the picture to lay one centroid on the other, "
                    "and you get this straight crease."
                )
            ):
                self.play(probe.walk(trio.fold_spot).lasting(0.6), trio.bisections[0].join())
                self.play(fold.close())
            with self.saying(
                _("Every spot on it is a tie, because its two distances fold onto each other.")
            ):
                self.point_at(trio.fold_spot, 2.2)
                self.point_at(trio.pixels[1], 2.4)
            with self.saying(
                _(
                    "Anywhere else, the centroid on your side is nearer, "
                    "so the border is straight because it is the crease."
                )
            ):
                if self.is_narrated:
                    self.play(dim(fold, 0))
                    self._step_off_the_border()
                    self.play(dim(fold, 1))

    def add_a_third(self) -> None:
        story, (first, *later) = self.story, self.trio.bisections
        with self.beat("third", script.third_caption(story, self.trio.shows_meeting), rest=0.2):
            with self.saying(script.where_the_third_comes_from(story)):
                returning = [] if self.stage.flat else [self.probe.walk(first.middle).lasting(0.6)]
                leaving = dim(first.marks, 0), vanish(*self.pair_marks)
                self.play(self.centroids.drop([story.trio[2]]), *leaving, *returning)
            with self.saying(script.what_each_pair_has(story)):
                for each in later:
                    self.add(each)
                    self.play(each.join().lasting(0.35))
                    self.play(each.spread().lasting(0.55), each.square())
                    self.play(dim(each.marks, 0).lasting(0.25))

    def find_the_meeting_point(self) -> None:
        self.scaffolding.add(self.trio.circle)
        caption = _("They meet at one point, equally far from all three.")
        reason = _("Where two bisectors cross, all three distances tie, so the third is there too.")
        with self.beat("meet", caption, rest=0.5), self.saying(reason):
            self.play(self.probe.admit_third())
            self.play(self.probe.walk(self.trio.last_stop))
            self.play(self.trio.draw_circle())

    def find_a_tie_that_loses(self) -> None:
        caption = _("Here two of them tie, but the other is nearer.")
        finding = _(
            "At this spot two centroids tie, but neither wins, because the other is nearer."
        )
        with self.beat("outdone", caption, rest=0.8), self.saying(finding):
            self.play(self.probe.admit_third())
            if not np.allclose(self.trio.last_stop, self.probe.at):
                self.play(self.probe.walk(self.trio.last_stop))

    def keep_the_borders(self) -> None:
        cells, bisections = self.trio.cells(3), self.trio.bisections
        borders = _bold_borders(cells)
        caption = _("A tie is a border only if no other is nearer.")
        reason = _("A tie for second place decides nothing, so we keep only the ties for first.")
        with self.beat("borders", caption, rest=0.6), self.saying(reason):
            lines = (dim(each.line, 0.15).lasting(1.2) for each in bisections)
            self.play(cells.grow(), appear(borders).lasting(0.3), *lines)
            self.remove(self.pair_cells)
        self.scaffolding.add(cells, borders, *bisections, self.probe, self.probe.columns)

    def claim_everything(self) -> None:
        story, k = self.story, self.story.run.k
        with self.beat("claim", script.claim_caption(story), rest=0.2):
            with self.saying(_("All the ground that a centroid wins is called its cell.")):
                imagined = [dim(marker, 0) for marker in self.centroids.markers[k:]]
                settling = self.centroids.come_home(range(k), named=story.cell).lasting(0.5)
                if self.is_narrated:
                    self.play(self.centroids.pulse(story.trio))
                    self.wait(1.6)
                self.play(vanish(*self.scaffolding.members), *imagined, settling)
            with self.saying(script.who_claims_everything(story)):
                if absent := [j for j in range(k) if j not in story.trio]:
                    self.play(self.centroids.drop(absent).lasting(0.7))
                self.play(appear(self.cell), self.centroids.pulse([story.cell]))

    def cut_out_one_cell(self) -> None:
        story, cell = self.story, self.cell
        self.add(*cell.bisections.values())
        seen = [j for j in story.neighbours if cell.bisections[j].is_in_view]
        unseen = [j for j in story.neighbours if j not in seen]
        first, *later = seen + unseen
        if self.stage.flat:
            cutting = _("A neighbour takes back everything beyond their midpoint.")
            naming = _("The side that we keep is called a half-line.")
        else:
            cutting = _("A neighbour takes back everything beyond their bisector.")
            naming = _("The side that we keep is called a half-plane.")
        caption = script.cut_caption(len(story.neighbours), not unseen)
        with self.beat("cut", caption, core=True, rest=0.1):
            with self.saying(cutting):
                self.play(cell.cut(first).lasting(2.3), appear(self.half_planes))
            if self.layout.shows_panel:
                self.say(naming, self.half_planes.thumbnails[first])
            else:
                self.say(naming, self.centroids.badges[story.cell].at)
            with self.saying(script.what_the_cuts_leave(story, not unseen)):
                seconds = min(1.7, 4.2 / max(1, len(seen) - 1))
                cuts = [cell.cut(j).lasting(seconds) if j in seen else cell.cut(j) for j in later]
                if cuts:
                    self.play(in_turn(*cuts))

    def try_the_other_centroids(self) -> None:
        others = self.story.others
        caption = ngettext(
            "The last one cuts nothing more.", "The other {others} cut nothing more.", len(others)
        )
        with (
            self.beat("spare", caption, core=True, rest=0.1, others=len(others)),
            self.saying(script.why_the_others_cut_nothing(len(others))),
        ):
            misses = staggered(*map(self.cell.miss, others), lag=0.25)
            self.play(misses.lasting(min(misses.run_time, 1.8)))

    def show_convexity(self) -> None:
        chord = Chord(self.stage, self.cell.corners, self.half_planes.thumbnails.values())
        cuts = self.cell.bisections.values()
        if self.stage.flat:
            caption = _("What is left is one interval, with no gaps.")
            naming = _(
                "A shape like that is called convex, and on a line it is simply an interval."
            )
        else:
            caption = _("Convex: a line between any two of its spots stays inside.")
            naming = _("A shape like that, with no dents or holes, is called convex.")
        reason = _(
            "It can never leave, because both ends are on our side of every cut, "
            "and a straight line can’t cross a cut and come back."
        )
        with self.beat("convex", caption, core=True, rest=0.6):
            with self.saying(_("Now join any two spots in the cell with a straight line.")):
                # In a crowd, the named centroid's badge would hide the segment.
                settling = self.centroids.come_home(range(self.story.run.k)).lasting(0.4)
                self.play(self.cell.outline(), settling)
                self.play(chord.grow())
            with self.saying(reason):
                self.play(chord.roam().lasting(6.5 if self.is_narrated else 2.2))
            with self.saying(naming):
                along = np.linspace(chord.ends[0], chord.ends[1], 30)
                marks = np.vstack([along, self.cell.along_the_sides()])
                # Note: Of a line within a cell.
                label = self._label(_("stays inside"), along.mean(0), marks, gap=14)
                self.play(appear(label).lasting(0.4), vanish(*cuts))
        self.chord: list[Shape | Part] = [chord, label]

    def show_all_cells(self) -> None:
        if all(len(corners) for corners in self.cells.polygons):
            caption = _("Every centroid has a cell, and its points lie in it.")
        else:
            caption = _("Every centroid has a cell, though not all are in view.")
        if self.stage.flat:
            question = _("What happens to the borders if a centroid moves?")
        else:
            question = _("Could we bend a border, by putting a centroid somewhere else?")
        with self.beat("cells", caption, core=True):
            with self.saying(_("Every cell is cut out in the same way, so every cell is convex.")):
                self.play(vanish(*self.chord))
                self.play(self.cells.grow())
                self.play(
                    vanish(self.cell, self.half_planes, *self.half_planes.thumbnails.values())
                )
            with self.saying(_("A cluster is simply the points in one cell.")):
                returning = appear(self.points, *self.notes, self.sizes).lasting(0.8)
                self.play(returning, self.centroids.make_way())
                if self.names:
                    self.play(appear(self.names))
                self.wait(0.6)
            self.say(question, self.centroids.badges[self.story.cell].at, pause=2)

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
            answer = _(
                "Its own borders move half as far as it does, because each is still a midpoint."
            )
        else:
            caption = _("Drag a centroid: the borders move, but stay straight.")
            answer = _("No: its borders move, but each is still a bisector, so it stays straight.")
        with self.beat("drag", caption, rest=0.1):
            with self.saying(answer):
                self.play(appear(drag.handle), links.grow().lasting(0.5), vanish(self.names))
                self.play(drag.away(follow).lasting(1.7))
                self.hold_still(0.3)
            with self.saying(_("Wherever the centroids end up, the cells are convex.")):
                self.play(drag.back(follow).lasting(1.6))
                self.play(vanish(drag.handle, links))

    def rule_out_wrapping(self) -> None:
        story, flat = self.story, self.stage.flat
        wrapping = Wrapping(self.layout.body, story.cell, story.neighbours[0], flat)
        self.drawing = (wrapping, wrapping.reason, wrapping.rule)
        markers = self.centroids.markers[: story.run.k]
        self.run_picture = (self.stage, self.cells, self.points, self.sizes, *markers)
        if flat:
            caption = _("Could one cluster lie on both sides of another?")
            question = _(
                "So could a cluster come in two pieces, with another cluster between them?"
            )
            lesson = _("That’s why k-means can’t find a group that lies on both sides of another.")
        else:
            caption = _("Could one cluster wrap around another?")
            question = _("So could a cluster be a ring or a crescent, with another inside it?")
            lesson = _("That’s why k-means can’t find a group that wraps around another.")
        reason = _("Never, because its convex cell must hold this whole line, even the middle.")
        with self.beat("wrap", caption, rest=1.4):
            with self.saying(question, pause=2):
                self.play(*(dim(part, 0).lasting(0.3) for part in self.run_picture))
                self.play(appear(wrapping).lasting(0.4))
            with self.saying(reason):
                self.play(wrapping.cross(), in_turn(pause(0.5), appear(wrapping.reason)))
                self.point_at([*wrapping.hollows], 2.8)
            with self.saying(lesson):
                self.play(appear(wrapping.rule).lasting(0.3))

    def conclude(self) -> None:
        if self.stage.flat:
            caption = _("On a line, borders are midpoints and cells are intervals.")
            reason = _(
                "Midpoints and intervals both come from one rule: the nearest centroid wins."
            )
        else:
            caption = _("Straight borders, convex cells: a Voronoi diagram.")
            reason = _(
                "Its straight borders and convex cells all come from one rule: "
                "the nearest centroid wins."
            )
        with self.beat("result", caption, rest=1.6):
            with self.saying(_("Back on our data, this map of cells is called a Voronoi diagram.")):
                self.play(vanish(*self.drawing).lasting(0.3))
                self.play(appear(*self.run_picture, _bold_borders(self.cells), self.names))
            with self.saying(reason):
                self.play(self.links.grow())
                if self.stage.flat:
                    self.play(appear(*self.midpoints))

    def _label(self, words: str, near: Floats, marks: Floats, gap: float = 30) -> Text:
        """Clear of the badges, and of the lines that the pixels in `marks` lie along."""
        taken = boxes_round([badge.at for badge in self.centroids.badges if badge.visibility])
        return note(words, near, self.stage.box, gap=gap, avoid=taken + boxes_round(marks, 3))

    def _ruler_pixels(self) -> Floats:
        ends = self.trio.pixels[:2]
        return np.linspace([self.probe.at] * 2, ends, 8)[2:].reshape(-1, 2)

    def _step_off_the_border(self) -> None:
        """Towards each of the two centroids in turn, and back. Only a voice has time for it."""
        if self.is_narrated:
            spot = self.probe.at
            for end in self.stage.reach(spot, self.trio.pixels[:2]):
                self.play(self.probe.walk(between(spot, end, 0.4)).lasting(1.2))
                self.wait(0.4)
            self.play(self.probe.walk(spot).lasting(0.8))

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
