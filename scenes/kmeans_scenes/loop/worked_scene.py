"""`loop` on a dozen points or fewer, worked as a student would by hand."""

from string import ascii_uppercase

import numpy as np

from kmeans_core.arrays import Floats, Ints
from kmeans_core.numbers import Figures, number
from kmeans_scenes.direction import theme
from kmeans_scenes.engine.shape import Part
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.loop.annotations import Annotations
from kmeans_scenes.loop.base_scene import BaseLoopScene, swap
from kmeans_scenes.loop.distance_table import Contents, DistanceTable
from kmeans_scenes.loop.rulers import Rulers
from kmeans_scenes.loop.worked_layout import worked_layout
from kmeans_scenes.loop.worked_squares import WorkedSquares
from kmeans_scenes.parts.board import Board
from kmeans_scenes.parts.layout import Box
from kmeans_scenes.parts.marks import boxes_round
from kmeans_scenes.parts.motion import appear, dim, in_turn, staggered, together, vanish
from kmeans_scenes.parts.panel import Readout
from kmeans_scenes.parts.run_panel import ASSIGN, UPDATE, RoundHeading
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.subtitle import distance_unit
from kmeans_scenes.words import _

_CHARACTER_WIDTH = 23  # about, in the inertia's readout


class WorkedLoopScene(BaseLoopScene):
    def construct(self) -> None:
        last = len(self.story.run.rounds) - 1
        self.show_points()
        self.drop_centroids()
        self.assign_one_point()
        self.assign_all_points()
        self.add_up_the_squares()
        self.move_to_the_means(0)
        if last > 1:
            self.reassign()
            self.move_to_the_means(1)
        if last > 2:
            self.repeat(range(2, last))
        self.settle(last)
        self.show_result()

    def setup(self) -> None:
        super().setup()
        story, run = self.story, self.story.run
        tables = [story.table(each.before) for each in run.rounds]
        self.names = story.data.names or tuple(ascii_uppercase[: story.data.n])
        contents = Contents(self.names, tables, distance_unit(story.data))
        self.boxes = boxes = worked_layout(self.layout, contents, story.data.dimensions == 1)

        # On a number line the squares stand on the line, so the tallest needs room above it.
        framed = (story.data.seen == np.clip(story.data.seen, *story.data.bulk)).all(1)
        areas = tables[0].min(1)[framed]
        tallest = float(np.sqrt(areas.max(initial=0))) if story.data.dimensions == 1 else 0
        margin = min(70, 0.1 * boxes.stage.width)
        self.stage = Stage(
            story.data, boxes.stage, include=[run.start], margin=margin, headroom=tallest
        )
        self.board = Board(self.stage, run.start)
        self.annotations = Annotations(self.stage, run, self.names, story.example)
        # Every point has a name and a row in the table, so no badge may cover one.
        points = boxes_round(self.stage.pixels, 2)
        self.board.centroids.keep_clear_of([*self.annotations.name_boxes, *points])
        self.board.centroids.cut_to(run.start)

        self.heading = RoundHeading(boxes.heading)
        self.inertia = Readout(_("Inertia"), "", boxes.inertia.bottom, boxes.inertia)
        room = boxes.inertia.width - self.inertia.label.span - 20
        self._inertia_characters = int(room // _CHARACTER_WIDTH)
        self.table = DistanceTable(boxes.table, contents, boxes.across)
        self.figures = Figures(run.half_steps)

        # These are replaced as the run goes on.
        self.squares: WorkedSquares | None = None
        self.areas, self.borders, self.averages = Part(), Part(), Part()
        # A short run fits into the GIF from its first assignment on.
        self.is_short = len(run.rounds) == 2

    def show_points(self) -> None:
        self.add(self.stage)
        with self.beat("points", self.opening_caption()):
            self.play(self.board.points.scatter())
            self.play(appear(self.annotations.names, self.heading, self.table))

    def assign_one_point(self) -> None:
        story, row, first = self.story, self.story.example, self.story.run.rounds[0]
        taken = self.annotations.name_boxes + boxes_round(self.stage.pixels, self.stage.radius)
        rulers = Rulers(self.stage, self.board.centroids, row, story.example_distances, avoid=taken)
        table, nearest = story.table(first.before), int(first.assigned[row])
        unassigned, point = np.full(story.data.n, -1), self.names[row]
        bars = self.distance_bars(self.boxes.table) if rulers.needs_bars else None
        caption = _("How far is {point} from each centroid?")
        with self.beat("measure", caption, rest=1.2, point=point):
            self.play(self.heading.announce(0, ASSIGN))
            if bars:
                self.play(swap(self.table, bars))
            self.play(rulers.measure(bars))
            if not bars:
                self.play(self.table.fill(table, unassigned, [row]))
        labels = np.where(np.arange(story.data.n) == row, nearest, -1)
        with self.beat("join", _("{point} joins the nearest one."), rest=0.1, point=point):
            self.play(rulers.keep_only(nearest, bars))
            joining = self.board.points.recolour(labels, flash=True)
            entering = self.table.fill(table, labels, [row])
            self.play(joining if bars else together(joining, entering))
            self.hold_still(1.0)
            if bars:
                self.play(swap(bars, self.table))
                self.play(entering)
            self.play(rulers.clear(nearest))

    def assign_all_points(self) -> None:
        first = self.story.run.rounds[0]
        with self.beat("assign", _("Every point joins its nearest centroid."), core=self.is_short):
            self.play(
                self.board.first_assignment(first), self._fill_table(first.before, first.assigned)
            )
            self.borders = self.annotations.borders(first.before, self._badge_boxes())
            self.play(appear(self.borders))

    def add_up_the_squares(self) -> None:
        first = self.story.run.rounds[0]
        caption = _("Inertia is the sum of the squared distances.")
        with self.beat("inertia", caption, core=self.is_short, rest=1.6):
            self.play(self._grow_squares(first.before, first.assigned))
            self.play(self._write_areas(first.before, first.assigned))
            self.play(appear(self.inertia), self._write_inertia(1))

    def move_to_the_means(self, index: int) -> None:
        each = self.story.run.rounds[index]
        self.rescue_empty_clusters(index)
        is_first = index == 0  # The first time is slower.
        name = "update" if is_first else f"update-{index + 1}"
        caption = _("Each centroid moves to the mean of its points.")
        with self.beat(name, caption, core=True, rest=0.6):
            self.play(self.heading.announce(index, UPDATE), vanish(self.areas, self.averages))
            if each.rescues:
                self.play(self._grow_squares(each.before, each.labels))
            self.averages = self.annotations.averages(
                each, [*self.borders.boxes, *self._badge_boxes()]
            )
            if self.squares:
                self.play(dim(self.squares, 0.4 if self.stage.flat else 0.15))
            lines = (appear(line) for line in self.averages.members)
            self.play(staggered(*lines, lag=0.6 if is_first else 0.3))
            if self.stage.flat:
                self.wait(0.7 if is_first else 0.3)
            else:
                # In the plane the averages lie over the picture, so they make way for it.
                self.hold_still(1.0 if is_first else 0.5)
                self.play(vanish(self.averages))
            self.play(self._move_centroids(index))
            self.play(
                self._fill_table(each.centroids, each.labels), self._write_inertia(2 * index + 2)
            )
            if self.stage.flat:
                self.play(self._write_areas(each.centroids, each.labels).lasting(0.3))

    def reassign(self) -> None:
        switched = self.story.run.rounds[1].switched
        with self.beat("reassign", self.switching_caption(switched), core=True, switched=switched):
            self.play(vanish(self.averages))
            self._assign(1)

    def repeat(self, indices: range) -> None:
        with self.beat("repeat", _("Assign, update, repeat: inertia falls."), core=True):
            self.play(vanish(self.averages))
            for index in indices:
                each = self.story.run.rounds[index]
                self._assign(index, speed=2.5)
                self.play(
                    self.heading.announce(index, UPDATE), self._move_centroids(index).lasting(0.6)
                )
                self.play(
                    self._fill_table(each.centroids, each.labels),
                    self._write_inertia(2 * index + 2),
                )

    def settle(self, last: int) -> None:
        with self.beat("settle", self.settling_caption(), core=True, rest=0.6):
            self._assign(last)
            self.play(self.heading.conclude(self.story.run), self.board.centroids.pulse())

    def show_result(self) -> None:
        with self.beat("result", self.closing_caption(), rest=2.6):
            self.play(dim(self.board.centroids.trails, 0))

    def _assign(self, index: int, speed: float = 1.0) -> None:
        each = self.story.run.rounds[index]
        stale = (self.borders, self.areas) if each.switched else (self.borders,)
        move = in_turn(
            together(self.heading.announce(index, ASSIGN), vanish(*stale)),
            self.board.assignment(each).lasting(1.2),
        )
        self.play(move.lasting(move.run_time / speed))
        self.borders = self.annotations.borders(each.before, self._badge_boxes())
        outcome = [appear(self.borders), self._write_inertia(2 * index + 1)]
        if each.switched:
            outcome.append(self._fill_table(each.before, each.assigned))
            outcome.append(self._grow_squares(each.before, each.assigned).lasting(0.8))
        self.play(together(*outcome).lasting(0.8 / speed))

    def _move_centroids(self, index: int) -> Tween:
        each = self.story.run.rounds[index]
        if not self.squares:
            return self.board.update(each)
        return together(
            self.board.update(each), self.squares.follow(each.centroids), dim(self.squares, 1)
        )

    def _badge_boxes(self) -> list[Box]:
        return boxes_round([badge.at for badge in self.board.centroids.badges])

    def _fill_table(self, centroids: Floats, labels: Ints) -> Tween:
        return self.table.fill(self.story.table(centroids), labels)

    def _grow_squares(self, centroids: Floats, labels: Ints) -> Tween:
        old = [self.squares] if self.squares else []
        self.squares = WorkedSquares(self.stage, labels, centroids)
        return together(vanish(*old), appear(self.squares), self.squares.grow().lasting(1.0))

    def _write_areas(self, centroids: Floats, labels: Ints) -> Tween:
        areas = self.story.table(centroids)[np.arange(len(labels)), labels]
        words = [
            (number(area, 3), theme().cluster(j)) for area, j in zip(areas, labels, strict=True)
        ]
        if self.squares and self.story.data.view.exact:
            others = [*self.borders.boxes, *self.averages.boxes, *self._badge_boxes()]
            self.areas = self.annotations.areas(self.squares, words, others)
        return appear(self.areas)

    def _write_inertia(self, half_steps: int) -> Tween:
        """The inertia after this many half-steps, and as many values before it as fit."""
        history = [self.figures(value) for value in self.story.run.half_steps[:half_steps]]
        kept = max(1, self._inertia_characters // (max(map(len, history)) + 2))
        return self.inertia.value.change(" → ".join(history[-kept:]))
