"""`loop` on a dozen points or fewer, worked as a student would by hand."""

from string import ascii_uppercase

import numpy as np

from kmeans_core.arrays import Floats, Ints
from kmeans_core.numbers import Figures, number
from kmeans_scenes.direction import theme
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.engine.shape import Part
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.loop.common import LoopBeats
from kmeans_scenes.loop.distance_table import DistanceTable
from kmeans_scenes.loop.rulers import Rulers
from kmeans_scenes.loop.workings import Workings
from kmeans_scenes.parts.board import Board
from kmeans_scenes.parts.layout import PANEL
from kmeans_scenes.parts.motion import appear, dim, in_turn, staggered, together, vanish
from kmeans_scenes.parts.panel import Readout
from kmeans_scenes.parts.run_panel import ASSIGN, UPDATE, RoundHeading
from kmeans_scenes.parts.squares import Squares
from kmeans_scenes.parts.stage import Stage


class WorkedLoopScene(LoopBeats):
    def construct(self) -> None:
        last = len(self.story.run.rounds) - 1
        self.show_points()
        self.drop_centroids()
        self.assign_one_point()
        self.assign_all_points()
        self.add_up_the_squares()
        self.average(0)
        if last > 1:
            self.reassign()
            self.average(1)
        if last > 2:
            self.repeat(range(2, last))
        self.settle(last)
        self.show_result()

    def setup(self) -> None:
        super().setup()
        story, run = self.story, self.story.run
        tables = [story.table(each.before) for each in run.rounds]
        tallest = float(np.sqrt(tables[0].min(1).max())) if story.data.dimensions == 1 else 0
        self.stage = Stage(story.data, include=[run.start], margin=70, headroom=tallest)
        self.board = Board(self.stage, run.start)
        self.names = story.data.names or tuple(ascii_uppercase[: story.data.n])
        self.workings = Workings(self.stage, run, self.names)
        self.heading = RoundHeading()
        rows = Box(PANEL.left, PANEL.top + 176, PANEL.right, PANEL.bottom - 70)
        self.table = DistanceTable(rows, self.names, tables)
        self.inertia = Readout("Inertia", "", PANEL.bottom - 6)
        self.figures = Figures(run.half_steps)
        self.squares: Squares | None = None
        self.areas, self.borders, self.averages = Part(), Part(), Part()
        # A short run fits into the GIF from its first assignment on.
        self.short = len(run.rounds) == 2

    def show_points(self) -> None:
        self.add(self.stage)
        with self.beat("points", self.opening_caption):
            self.play(self.board.points.scatter())
            self.play(appear(self.workings.names, self.heading, self.table))

    def assign_one_point(self) -> None:
        story, row, first = self.story, self.story.example, self.story.run.rounds[0]
        taken = self.workings.name_boxes
        rulers = Rulers(self.stage, self.board.centroids, row, story.example_distances, avoid=taken)
        nobody, table = np.full(story.data.n, -1), story.table(first.before)
        nearest = int(first.assigned[row])
        caption = "How far is {point} from each centroid?"
        with self.beat("measure", caption, rest=1.2, point=self.names[row]):
            self.play(self.heading.announce(0, ASSIGN))
            self.play(rulers.measure())
            self.play(self.table.fill(table, nobody, [row]))
        only = np.where(np.arange(story.data.n) == row, nearest, -1)
        with self.beat("join", "{point} joins the nearest one.", rest=0.1, point=self.names[row]):
            self.play(rulers.keep_only(nearest))
            self.play(
                self.board.points.recolour(only, flash=True), self.table.fill(table, only, [row])
            )
            self.hold_still(1.0)
            self.play(rulers.clear(nearest))

    def assign_all_points(self) -> None:
        first = self.story.run.rounds[0]
        with self.beat("assign", "Every point joins its nearest centroid.", core=self.short):
            self.play(self.board.first_assignment(first), self._fill(first.before, first.assigned))
            self.borders = self.workings.borders(first.before)
            self.play(appear(self.borders))

    def add_up_the_squares(self) -> None:
        first = self.story.run.rounds[0]
        caption = "Inertia is the sum of the squared distances."
        with self.beat("inertia", caption, core=self.short, rest=1.6):
            self.play(self._raise_squares(first.before, first.assigned))
            self.play(self._write_areas(first.before, first.assigned))
            self.play(appear(self.inertia), self._write_inertia(1))

    def average(self, index: int) -> None:
        each = self.story.run.rounds[index]
        self.rescue_empty_clusters(index)
        name = f"update-{index + 1}" if index else "update"
        with self.beat(name, "Each centroid moves to the mean of its points.", core=True, rest=0.6):
            self.play(self.heading.announce(index, UPDATE), vanish(self.areas, self.averages))
            if each.rescues:
                self.play(self._raise_squares(each.before, each.labels))
            self.averages = self.workings.averages(each, self.borders)
            if self.squares:
                self.play(dim(self.squares, 0.4 if self.stage.flat else 0.15))
            lines = (appear(line) for line in self.averages.members)
            self.play(staggered(*lines, lag=0.3 if index else 0.6))
            if self.stage.flat:
                self.wait(0.3 if index else 0.7)
            else:
                # In the plane the averages lie over the picture, so they make way for it.
                self.hold_still(0.5 if index else 1.0)
                self.play(vanish(self.averages))
            self.play(self._glide(index))
            self.play(self._fill(each.centroids, each.labels), self._write_inertia(2 * index + 2))
            if self.stage.flat:
                self.play(self._write_areas(each.centroids, each.labels).lasting(0.3))

    def reassign(self) -> None:
        switched = self.story.run.rounds[1].switched
        with self.beat("reassign", self.switching_caption(1), core=True, switched=switched):
            self.play(vanish(self.averages))
            self._assign(1)

    def repeat(self, indices: range) -> None:
        with self.beat("repeat", "Assign, update, repeat: inertia falls.", core=True):
            self.play(vanish(self.averages))
            for index in indices:
                each = self.story.run.rounds[index]
                self._assign(index, speed=2.5)
                self.play(self.heading.announce(index, UPDATE), self._glide(index).lasting(0.6))
                self.play(
                    self._fill(each.centroids, each.labels), self._write_inertia(2 * index + 2)
                )

    def settle(self, last: int) -> None:
        with self.beat("settle", self.settling_caption, core=True, rest=0.6):
            self._assign(last)
            self.play(self.heading.conclude(self.story.run), self.board.centroids.pulse())

    def show_result(self) -> None:
        with self.beat("result", self.closing_caption, rest=2.6):
            self.play(dim(self.board.centroids.trails, 0))

    def _assign(self, index: int, speed: float = 1.0) -> None:
        each = self.story.run.rounds[index]
        stale = (self.borders, self.areas) if each.switched else (self.borders,)
        move = in_turn(
            together(self.heading.announce(index, ASSIGN), vanish(*stale)),
            self.board.assignment(each).lasting(1.2),
        )
        self.play(move.lasting(move.run_time / speed))
        self.borders = self.workings.borders(each.before)
        outcome = [appear(self.borders), self._write_inertia(2 * index + 1)]
        if each.switched:
            outcome.append(self._fill(each.before, each.assigned))
            outcome.append(self._raise_squares(each.before, each.assigned).lasting(0.8))
        self.play(together(*outcome).lasting(0.8 / speed))

    def _glide(self, index: int) -> Tween:
        each = self.story.run.rounds[index]
        if not self.squares:
            return self.board.update(each)
        return together(
            self.board.update(each), self.squares.follow(each.centroids), dim(self.squares, 1)
        )

    def _fill(self, centroids: Floats, labels: Ints) -> Tween:
        return self.table.fill(self.story.table(centroids), labels)

    def _raise_squares(self, centroids: Floats, labels: Ints) -> Tween:
        old = [self.squares] if self.squares else []
        # In a PCA view a square would not have the area that it stands for: spokes it is.
        solid = self.story.data.view.exact
        self.squares = Squares(self.stage, self.stage.pixels, labels, centroids, solid=solid)
        return together(vanish(*old), appear(self.squares), self.squares.grow().lasting(1.0))

    def _write_areas(self, centroids: Floats, labels: Ints) -> Tween:
        areas = self.story.table(centroids)[np.arange(len(labels)), labels]
        words = [
            (number(area, 3), theme().cluster(j)) for area, j in zip(areas, labels, strict=True)
        ]
        if self.squares and self.story.data.view.exact:
            others = (self.borders, self.averages)
            self.areas = self.workings.areas(self.squares, words, others)
        return appear(self.areas)

    def _write_inertia(self, half_steps: int) -> Tween:
        """The latest values, as many as fit."""
        history = [self.figures(value) for value in self.story.run.half_steps[:half_steps]]
        kept = max(1, 16 // (max(map(len, history)) + 2))
        return self.inertia.value.change(" → ".join(history[-kept:]))
