"""`loop` on a dozen points or fewer, worked as a student would by hand."""

import numpy as np

from kmeans_core.arrays import Floats, Ints
from kmeans_core.stories.worked import ties_in
from kmeans_scenes.direction import theme
from kmeans_scenes.engine.shape import Part
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.loop.annotations import Annotations
from kmeans_scenes.loop.base_scene import BaseLoopScene
from kmeans_scenes.loop.distance_table import Contents
from kmeans_scenes.loop.rulers import Rulers
from kmeans_scenes.loop.worked_grid import grid
from kmeans_scenes.loop.worked_layout import worked_layout
from kmeans_scenes.loop.worked_sheet import Sheet
from kmeans_scenes.loop.worked_solution import Solution
from kmeans_scenes.loop.worked_squares import OneSquare, squares_nest
from kmeans_scenes.parts.board import Board
from kmeans_scenes.parts.cluster_names import ClusterNames
from kmeans_scenes.parts.layout import Box
from kmeans_scenes.parts.marks import boxes_round, ring
from kmeans_scenes.parts.motion import appear, dim, in_turn, pause, together, vanish
from kmeans_scenes.parts.panel import Readout
from kmeans_scenes.parts.run_panel import ASSIGN, UPDATE, RoundHeading
from kmeans_scenes.parts.spokes import Spokes
from kmeans_scenes.parts.squares import Squares
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.words import _

_CHARACTER_WIDTH = 25  # about, in the inertia's readout
_UPDATES_IN_THE_GIF = 2


class WorkedLoopScene(BaseLoopScene):
    """The still of every beat is a page of the solution, so no round is skimmed."""

    def construct(self) -> None:
        last = len(self.story.run.rounds) - 1
        self.show_points()
        self.scale_the_columns()
        self.drop_centroids(self.sheet.start())
        self.assign_one_point()
        self.assign_all_points()
        self.add_up_the_squares()
        self.move_to_the_means(0)
        for index in range(1, last):
            self.reassign(index)
            self.move_to_the_means(index)
        self.settle(last)
        self.show_result()
        panel = Part(self.heading, self.inertia, *self.sheet.shown)
        self.compare_with_the_groups(None if self.layout.is_stacked else panel)

    def setup(self) -> None:
        super().setup()
        story, run = self.story, self.story.run
        self.solution = Solution(story, narrow=self.layout.is_stacked)
        contents = Contents(self.solution)
        self.boxes = boxes = worked_layout(self.layout, contents)

        # On a number line the squares stand on the line, so the tallest needs room above it.
        framed = (story.data.seen == np.clip(story.data.seen, *story.data.bulk)).all(1)
        areas = story.table(run.start).min(1)[framed]
        self.squares_nest = squares_nest(story.data, run)
        if not self.squares_nest:
            areas = areas[areas <= np.median(areas)]  # Only one of them will stay on screen.
        tallest = float(np.sqrt(areas.max(initial=0))) if story.data.dimensions == 1 else 0
        margin = min(70, 0.1 * boxes.stage.width)
        self.stage = Stage(
            story.data, boxes.stage, include=[run.start], margin=margin, headroom=tallest
        )
        self.board = Board(self.stage, run.start)
        self.annotations = Annotations(self.stage, run, self.solution.names, story.example)
        # Every point has a name and a row in the table, so no badge may cover one.
        points = boxes_round(self.stage.pixels, 2)
        self.board.centroids.keep_clear_of([*self.annotations.name_boxes, *points])
        self.board.centroids.cut_to(run.start)

        self.heading = RoundHeading(boxes.heading)
        self.inertia = Readout(_("Inertia"), "", boxes.inertia.bottom, boxes.inertia)
        room = boxes.inertia.width - self.inertia.label.span - 20
        self._inertia_characters = int(room // _CHARACTER_WIDTH)
        self.sheet = Sheet(boxes.sheet, contents)

        # These are replaced as the run goes on.
        self.links: Squares | Spokes | None = None  # from the points to their centroids
        self.areas, self.borders, self.lone_square = Part(), Part(), Part()

    def show_points(self) -> None:
        self.add(self.stage, grid(self.stage))
        with self.beat("points", self.opening_caption(), rest=1.0):
            self.play(self.board.points.scatter())
            self.play(appear(self.annotations.names, self.heading), self.sheet.values())

    def scale_the_columns(self) -> None:
        """Plays only if the numbers that are clustered are not the file's own."""
        data = self.story.data
        if data.scaled and data.log and data.log_of_one_plus.any():
            caption = _("Take logs (of 1 + x if a column has a 0), then standardise.")
        elif data.scaled and data.log:
            caption = _("Take logarithms, subtract their mean, divide by their SD.")
        elif data.scaled:
            caption = _("In each column, subtract the mean and divide by the SD.")
        elif data.log_of_one_plus.any():
            caption = _("Take logarithms, of 1 + x in a column with a zero.")
        else:
            caption = _("Take the logarithm of every value.")
        if data.scaled or data.log:
            with self.beat("scale", caption, rest=2.0):
                self.play(self.sheet.scaled_values())

    def assign_one_point(self) -> None:
        story, row, first = self.story, self.story.example, self.story.run.rounds[0]
        taken = self.annotations.name_boxes + boxes_round(self.stage.pixels, self.stage.radius)
        rulers = Rulers(self.stage, self.board.centroids, row, story.example_distances, avoid=taken)
        nearest, point = int(first.assigned[row]), self.solution.names[row]
        bars = self.distance_bars(self.boxes.sheet) if rulers.needs_bars else None
        caption = _("How far is {point} from each centroid?")
        with self.beat("measure", caption, rest=1.2, point=point):
            page = self.sheet.turn_to(bars) if bars else self.sheet.measurements(row)
            self.play(self.heading.announce(0, ASSIGN), page)
            self.play(rulers.measure(bars))
            if not bars:
                self.play(self.sheet.write_lines(1.2))
        labels = np.where(np.arange(story.data.n) == row, nearest, -1)
        with self.beat("join", _("{point} joins the nearest one."), rest=0.1, point=point):
            self.play(rulers.keep_only(nearest, bars))
            self.play(self.board.points.recolour(labels, flash=True))
            self.play(
                in_turn(self.sheet.empty_table(first), self.sheet.write_distances(first, [row]))
            )
            self.play(self.sheet.mark_nearest(first, [row]))
            self.hold_still(0.8)
            self.play(rulers.clear(nearest))

    def assign_all_points(self) -> None:
        first = self.story.run.rounds[0]
        others = [row for row in range(self.story.data.n) if row != self.story.example]
        caption = _("Every point joins its nearest centroid.")
        with self.beat("assign", caption, core=self._is_short, rest=0.8):
            self.play(self.sheet.write_distances(first, others))
            self.play(self.board.first_assignment(first), self.sheet.mark_nearest(first, others))
            self._write_borders(first.before)
        self.explain_ties(0)

    def explain_ties(self, index: int) -> None:
        """Plays only if a point has two nearest centroids in the round with this index."""
        rows, rule = ties_in(self.story.data, self.story.run, index)
        if not rows:
            return
        captions = {
            "lowest": _("In a tie, the centroid with the lower number wins."),
            "stays": _("In a tie, a point stays in its cluster."),
            None: _("A tie could go either way: the table shows how it went."),
        }
        rings = Part(*(ring(self.stage.pixels[row], self.stage.radius_of(row) + 9) for row in rows))
        with self.beat(f"tie-{index + 1}", captions[rule], rest=0.1):
            self.play(appear(rings), self.sheet.mark_ties(self.story.run.rounds[index], rows))
            self.hold_still(2.0)
            self.play(vanish(rings))

    def add_up_the_squares(self) -> None:
        first = self.story.run.rounds[0]
        caption = _("Inertia is the sum of the squared distances.")
        with self.beat("inertia", caption, core=self._is_short, rest=0.1):
            self.play(self._link(first.before, first.assigned))
            if self.squares_nest:
                self.play(self._write_areas(first.before, first.assigned))
            elif self.story.data.view.exact:  # In a PCA view a square would have the wrong area.
                self._show_the_squares_in_turn()
            self.play(self._write_inertia(1), *self._inertia_appears())
            self.hold_still(1.4)
            if not self.squares_nest:
                self.play(vanish(self.lone_square, self.areas))

    def move_to_the_means(self, index: int) -> None:
        each = self.story.run.rounds[index]
        self.rescue_empty_clusters(index, core=self._is_in_the_gif(index))
        is_first = index == 0  # The first time is slower.
        name = "update" if is_first else f"update-{index + 1}"
        caption = _("Each centroid moves to the mean of its points.")
        with self.beat(name, caption, core=self._is_in_the_gif(index), rest=0.8):
            stale = vanish(self.areas)
            self.play(self.heading.announce(index, UPDATE), self.sheet.means(each), stale)
            if each.rescues:
                self.play(self._link(each.before, each.labels))
            self.play(self.sheet.write_lines(1.8 if is_first else 0.7))
            following = [self.links.follow(each.centroids)] if self.links else []
            self.play(self.board.update(each), *following, dim(self.board.centroids.trails, 1))
            areas = self._write_areas(each.centroids, each.labels).lasting(0.3)
            self.play(self._write_inertia(2 * index + 2), areas)

    def reassign(self, index: int) -> None:
        # Course files know the third round by this name.
        name = {1: "reassign", 2: "repeat"}.get(index, f"reassign-{index + 1}")
        switched, core = self.story.run.rounds[index].switched, self._is_in_the_gif(index)
        with self.beat(name, self.switching_caption(switched), core=core, switched=switched):
            self._assign(index)
            self.wait(0.5)
        self.explain_ties(index)

    def settle(self, last: int) -> None:
        with self.beat("settle", self.settling_caption(), core=True, rest=0.6):
            self._assign(last)
            self.play(self.heading.conclude(self.story.run), self.board.centroids.pulse())
        self.explain_ties(last)

    def show_result(self) -> None:
        with self.beat("result", self.closing_caption(), rest=2.6):
            inertia = self.inertia.value.change(self.solution.distance(self.story.run.inertia))
            self.play(dim(self.board.centroids.trails, 0), self.sheet.clusters(), inertia)
            taken = [*self.annotations.name_boxes, *self.borders.boxes, *self.areas.boxes]
            taken += boxes_round(self.stage.pixels, self.stage.radius)
            names = self.story.cluster_names()
            if (named := ClusterNames(self.stage, self.board.centroids, names, taken)).labels:
                self.play(appear(named))

    @property
    def _is_short(self) -> bool:
        """A short run fits into the GIF from its first assignment on."""
        return len(self.story.run.rounds) == 2

    def _is_in_the_gif(self, index: int) -> bool:
        """Of a long run the GIF has the last rounds, so that it has no jump."""
        return index >= len(self.story.run.rounds) - 1 - _UPDATES_IN_THE_GIF

    def _assign(self, index: int) -> None:
        each, rows = self.story.run.rounds[index], range(self.story.data.n)
        switching = np.flatnonzero(each.assigned != self.story.run.rounds[index - 1].labels)
        stale = (self.borders, self.areas) if each.switched else (self.borders,)
        self.play(
            self.heading.announce(index, ASSIGN), self.sheet.empty_table(each), vanish(*stale)
        )
        fading = dim(self.board.centroids.trails, 0.25)  # or they would pass for spokes
        self.play(self.sheet.write_distances(each, rows).lasting(0.8), fading)
        self.play(
            self.board.assignment(each).lasting(1.2),
            self.sheet.mark_nearest(each, rows),
            self.sheet.single_out(switching.tolist()),
        )
        outcome = [self._write_inertia(2 * index + 1)]
        if each.switched:
            outcome.append(self._link(each.before, each.assigned).lasting(0.6))
        self.play(*outcome)
        self._write_borders(each.before)

    def _show_the_squares_in_turn(self) -> None:
        """One at a time, each flies into a running total. The clearest comes last, and stays."""
        first = self.story.run.rounds[0]
        areas = self._own(first.before, first.assigned)
        squares = {
            row: OneSquare(self.stage, row, first.assigned, first.before)
            for row in np.flatnonzero(areas).tolist()
        }
        clearest = min(squares, key=lambda row: (squares[row].flaws, -areas[row]), default=None)
        order = sorted(squares, key=lambda row: row == clearest)
        self.play(*self._inertia_appears(), self.inertia.value.change(self.solution.distance(0)))
        steps = []
        for row, total in zip(order, areas[order].cumsum(), strict=True):
            square, label = squares[row], int(first.assigned[row])
            words = [(self.solution.distance(areas[row]), theme().cluster(label))]
            area = self.annotations.areas(square, words, [*self.borders.boxes, *self._badges()])
            steps += [square.grow().lasting(0.3), appear(area).lasting(0.1), pause(0.35)]
            adding = self.inertia.value.change(self.solution.distance(total)).lasting(0.15)
            if row == order[-1]:
                self.lone_square, self.areas = square, area
                steps.append(adding)
            else:
                leaving = square.gather(self.inertia.value.at - (30, 16)).lasting(0.35)
                steps += [
                    together(leaving, vanish(area).lasting(0.2)),
                    together(adding, vanish(square).lasting(0.05)),
                ]
        if steps:
            turns = in_turn(*steps)
            self.play(turns.lasting(min(turns.run_time, 3.5 if self._is_short else 6.0)))

    def _inertia_appears(self) -> list[Tween]:
        return [] if self.inertia in self.mobjects else [appear(self.inertia).lasting(0.3)]

    def _badges(self) -> list[Box]:
        return boxes_round([badge.at for badge in self.board.centroids.badges])

    def _own(self, centroids: Floats, labels: Ints) -> Floats:
        """(n,) each point's squared distance to its centroid."""
        return np.asarray(self.story.table(centroids)[np.arange(len(labels)), labels])

    def _link(self, centroids: Floats, labels: Ints) -> Tween:
        old = [self.links] if self.links else []
        if self.squares_nest:
            self.links = Squares(self.stage, self.stage.pixels, labels, centroids)
        else:
            self.links = Spokes(self.stage, labels, centroids)
        return together(vanish(*old), appear(self.links), self.links.grow().lasting(0.9))

    def _write_borders(self, centroids: Floats) -> None:
        self.borders = self.annotations.borders(centroids, [*self._badges(), *self.areas.boxes])
        if self.borders.members:
            self.play(appear(self.borders))

    def _write_areas(self, centroids: Floats, labels: Ints) -> Tween:
        self.areas = Part()
        if isinstance(self.links, Squares):
            pairs = zip(self._own(centroids, labels), labels, strict=True)
            words = [(self.solution.distance(area), theme().cluster(j)) for area, j in pairs]
            others = [*self.borders.boxes, *self._badges()]
            self.areas = self.annotations.areas(self.links, words, others)
        return appear(self.areas)

    def _write_inertia(self, half_steps: int) -> Tween:
        """The inertia after this many half-steps, and as many values before it as fit."""
        history = [self.solution.distance(each) for each in self.story.run.half_steps[:half_steps]]
        while history[1:] and len(" → ".join(history)) > self._inertia_characters:
            del history[0]
        return self.inertia.value.change(" → ".join(history))
