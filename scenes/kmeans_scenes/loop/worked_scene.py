"""`loop` on a dozen points or fewer, worked as a student would by hand."""

import math
from contextlib import AbstractContextManager
from itertools import combinations

import numpy as np

from kmeans_core.arrays import Floats, Ints
from kmeans_core.stories.worked import ties_in
from kmeans_scenes.direction import theme
from kmeans_scenes.engine.shape import Part
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.loop import script
from kmeans_scenes.loop.annotations import Annotations
from kmeans_scenes.loop.axis_light import AxisLight
from kmeans_scenes.loop.base_scene import BaseLoopScene
from kmeans_scenes.loop.distance_table import Contents
from kmeans_scenes.loop.rulers import Rulers
from kmeans_scenes.loop.worked_grid import grid
from kmeans_scenes.loop.worked_layout import worked_layout
from kmeans_scenes.loop.worked_script import Line, Script
from kmeans_scenes.loop.worked_sheet import Sheet
from kmeans_scenes.loop.worked_solution import Solution
from kmeans_scenes.loop.worked_squares import OneSquare, squares_nest
from kmeans_scenes.parts.board import Board
from kmeans_scenes.parts.cluster_names import ClusterNames
from kmeans_scenes.parts.layout import Box
from kmeans_scenes.parts.marks import boxes_round, ring
from kmeans_scenes.parts.motion import appear, dim, in_turn, pause, together, vanish
from kmeans_scenes.parts.panel import Readout
from kmeans_scenes.parts.pointer import Target
from kmeans_scenes.parts.run_panel import ASSIGN, UPDATE, RoundHeading
from kmeans_scenes.parts.spokes import Spokes
from kmeans_scenes.parts.squares import Squares
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.subtitle import column_names, spoken_name
from kmeans_scenes.words import _, ngettext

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
        self.script = Script(self.solution)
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
        stage, data = self.stage, self.story.data
        self.add(stage, grid(stage))
        columns = dict(zip(("across", "up"), map(spoken_name, column_names(data)), strict=False))
        dots = ngettext(
            "Our one point is drawn as a dot.", "Each of our {n} points is drawn as a dot.", data.n
        )
        with self.beat("points", self.opening_caption(), rest=1.0):
            with self.saying(dots):
                names = in_turn(pause(0.7), appear(self.annotations.names))
                self.play(self.board.points.scatter(), names)
            with self.saying(script.what_the_picture_shows(data), pause=0, **columns):
                if self.is_narrated:
                    for axis in range(len(stage.axes.names)):
                        self.play(AxisLight(stage, axis).sweep().removing())
            with self.saying(_("With so few, we can look for clusters with pencil and paper.")):
                self.play(appear(self.heading), self.sheet.values())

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
                if data.log:
                    with self.saying(self.script.logarithms()):
                        if not data.scaled:
                            self.play(self.sheet.scaled_values())
                        self.point_at(self.sheet.page, 3)
                if data.scaled:
                    self._standardise()

    def assign_one_point(self) -> None:
        story, row, first = self.story, self.story.example, self.story.run.rounds[0]
        taken = self.annotations.name_boxes + boxes_round(self.stage.pixels, self.stage.radius)
        rulers = Rulers(self.stage, self.board.centroids, row, story.example_distances, avoid=taken)
        nearest, point = int(first.assigned[row]), self.solution.names[row]
        bars = self.distance_bars(self.boxes.sheet) if rulers.needs_bars else None
        # Note: {point} is one point's name or value.
        caption = _("How far is {point} from each centroid?")
        with self.beat("measure", caption, rest=1.2, point=point):
            following = _("Let’s take {name}, and measure how far it is from each centroid.")
            with self.saying(following, name=self.script.names[row]):
                page = self.sheet.turn_to(bars) if bars else self.sheet.measurements(row)
                self.play(self.heading.announce(0, ASSIGN), page)
                self.play(rulers.measure(bars))
            if bars:
                self.say(_("Each bar shows one distance, so shorter is nearer."), bars)
            else:
                with self.saying(self.script.how_to_measure()):
                    self.play(self.sheet.write_lines(1.2))
                    self.point_at(self.sheet.working_for(0), 3)
            with self.saying(script.which_centroid(story), pause=2 if story.run.k > 1 else 0):
                if self.is_narrated:
                    self.play(self.board.centroids.pulse())
        labels = np.where(np.arange(story.data.n) == row, nearest, -1)
        # Note: {point} is one point's name or value.
        with self.beat("join", _("{point} joins the nearest one."), rest=0.1, point=point):
            with self.saying(script.why_it_joins(story), nearest=nearest + 1):
                self.play(rulers.keep_only(nearest, bars))
                self.play(self.board.points.recolour(labels, flash=True))
            with self._reading(self.script.first_entry()):
                table = self.sheet.empty_table(first)
                self.play(in_turn(table, self.sheet.write_distances(first, [row])))
                self.play(self.sheet.mark_nearest(first, [row]))
            if story.run.k > 1:
                why = _("Comparing squares is enough, because the nearest has the smallest square.")
                self.say(why, self.sheet.row(row))
            self.hold_still(0.8)
            self.play(rulers.clear(nearest))

    def assign_all_points(self) -> None:
        first = self.story.run.rounds[0]
        others = [row for row in range(self.story.data.n) if row != self.story.example]
        caption = _("Every point joins its nearest centroid.")
        with self.beat("assign", caption, core=self._is_short, rest=0.8):
            with self.saying(_("Every point gets a row like that.")):
                self.play(self.sheet.write_distances(first, others))
            with self.saying(_("Each joins its nearest centroid, and we call this step assign.")):
                marks = self.sheet.mark_nearest(first, others)
                self.play(self.board.first_assignment(first), marks)
                self.point_at(self.heading.steps.members[ASSIGN], 1.2)
            if self.story.run.k > 1 and self.story.data.view.exact:
                border = _("The line where two centroids tie for nearest is called a border.")
                with self.saying(border):
                    self._write_borders(first.before)
                    self.point_at(self._on_a_border(first.before), 2.8)
        self.explain_ties(0)

    def explain_ties(self, index: int) -> None:
        """Plays only if a point has two nearest centroids in the round with this index."""
        rows, rule = ties = ties_in(self.story.data, self.story.run, index)
        if not rows:
            return
        captions = {
            "lowest": _("In a tie, the centroid with the lower number wins."),
            "stays": _("In a tie, a point stays in its cluster."),
            None: _("A tie could go either way: the table shows how it went."),
        }
        rings = Part(*(ring(self.stage.pixels[row], self.stage.radius_of(row) + 9) for row in rows))
        with self.beat(f"tie-{index + 1}", captions[rule], rest=0.1):
            with self._reading(self.script.who_is_tied(ties)):
                self.play(appear(rings), self.sheet.mark_ties(self.story.run.rounds[index], rows))
            self.say(self.script.what_settles(ties), self.sheet.row(rows[0]))
            self.hold_still(2.0)
            self.play(vanish(rings))

    def add_up_the_squares(self) -> None:
        first = self.story.run.rounds[0]
        if self.squares_nest:
            score = _("To score the clusters, build a square from each point to its own centroid.")
        else:
            score = _("To score the clusters, take each point’s distance to its own centroid.")
        caption = _("Inertia is the sum of the squared distances.")
        with self.beat("inertia", caption, core=self._is_short, rest=0.1):
            with self.saying(score):
                self.play(self._link(first.before, first.assigned))
                if self.squares_nest:
                    self.play(self._write_areas(first.before, first.assigned))
            with self._reading(self.script.first_total(self.squares_nest)):
                # In a PCA view a square would have the wrong area.
                if not self.squares_nest and self.story.data.view.exact:
                    self._show_the_squares_in_turn()
                else:
                    self.point_at([*self.sheet.own_distances(first)], 2)
                self.play(self._write_inertia(1), *self._inertia_appears())
            goal = _("We want it low, because small squares come from tight clusters.")
            self.say(goal, self.inertia)
            self.hold_still(1.4)
            if not self.squares_nest:
                self.play(vanish(self.lone_square, self.areas))

    def move_to_the_means(self, index: int) -> None:
        each = self.story.run.rounds[index]
        self.rescue_empty_clusters(index, core=self._is_in_the_gif(index))
        name = f"update-{index + 1}" if index else "update"
        caption = _("Each centroid moves to the mean of its points.")
        with self.beat(name, caption, core=self._is_in_the_gif(index), rest=0.8):
            if index:
                with self._reading(self.script.why_new_means(index)):
                    self._work_out_the_means(index, seconds=0.7)
            else:
                with self._reading(self.script.what_a_mean_is()):
                    self._work_out_the_means(index, seconds=1.8)
                    self.point_at(self.sheet.working_for(self.script.largest_at_first), 4)
                with self.saying(_("Each centroid moves to its mean, in a step called update.")):
                    self._move_the_centroids(index)
                    self.point_at(self.heading.steps.members[UPDATE], 1.4)
            with self._reading(self.script.after_update(index)):
                if index:
                    self._move_the_centroids(index)
                areas = self._write_areas(each.centroids, each.labels).lasting(0.3)
                self.play(self._write_inertia(2 * index + 2), areas)
                self.point_at(self.inertia, 1.8 if index else 3)
                if not index:
                    self.point_at([badge.at for badge in self.board.centroids.badges])

    def reassign(self, index: int) -> None:
        # Course files know the third round by this name.
        name = {1: "reassign", 2: "repeat"}.get(index, f"reassign-{index + 1}")
        switched, core = self.story.run.rounds[index].switched, self._is_in_the_gif(index)
        with self.beat(name, self.switching_caption(switched), core=core, switched=switched):
            self._assign(index)
            with self._reading(self.script.after_switching(index)):
                self._score_the_assignment(index)
                self.point_at(self.inertia, 2.4)
            self.wait(0.5)
        self.explain_ties(index)

    def settle(self, last: int) -> None:
        with self.beat("settle", self.settling_caption(), core=True, rest=0.6):
            self._assign(last)
            with self.saying(self.script.why_it_ends()):
                self._score_the_assignment(last)
                self.play(self.heading.conclude(self.story.run), self.board.centroids.pulse())
        self.explain_ties(last)

    def show_result(self) -> None:
        centroids = self.board.centroids
        with self.beat("result", self.closing_caption(), rest=2.6):
            with self._reading(self.script.answer()):
                inertia = self.inertia.value.change(self.solution.distance(self.story.run.inertia))
                self.play(dim(centroids.trails, 0), self.sheet.clusters(), inertia)
                taken = [*self.annotations.name_boxes, *self.borders.boxes, *self.areas.boxes]
                taken += boxes_round(self.stage.pixels, self.stage.radius)
                names = self.story.cluster_names()
                if (named := ClusterNames(self.stage, centroids, names, taken)).labels:
                    self.play(appear(named))
            if match := script.how_well_it_matches(self.story):
                with self.saying(match):
                    if self.is_narrated:
                        self.play(centroids.pulse())
            self.say(self.script.last_word(), self.sheet.page)

    def _reading(self, line: Line) -> AbstractContextManager[None]:
        return self.saying(line.words, **line.facts)

    @property
    def _is_short(self) -> bool:
        """A short run fits into the GIF from its first assignment on."""
        return len(self.story.run.rounds) == 2

    def _is_in_the_gif(self, index: int) -> bool:
        """Of a long run the GIF has the last rounds, so that it has no jump."""
        return index >= len(self.story.run.rounds) - 1 - _UPDATES_IN_THE_GIF

    def _standardise(self) -> None:
        why = _(
            "So that big numbers don’t get a bigger say, we rescale each column, "
            "which is called standardising."
        )
        self.say(why, self.sheet.page)
        how = _(
            "Subtract its average, called the mean, "
            "and divide by its spread, called the standard deviation."
        )
        with self.saying(how):
            self.play(self.sheet.scaled_values())
            self.point_at(self.sheet.footnote, 4)

    def _on_a_border(self, centroids: Floats) -> Target:
        """A label, or else halfway between the closest two centroids, where no third is nearer."""
        if self.borders.members:
            return self.borders.members[0]
        pair = min(combinations(centroids, 2), key=lambda two: math.dist(*two))
        return self.stage.pin(self.stage.place(np.mean(pair, axis=0)))

    def _work_out_the_means(self, index: int, seconds: float) -> None:
        each = self.story.run.rounds[index]
        self.play(self.heading.announce(index, UPDATE), self.sheet.means(each), vanish(self.areas))
        if each.rescues:
            self.play(self._link(each.before, each.labels))
        self.play(self.sheet.write_lines(seconds))

    def _move_the_centroids(self, index: int) -> None:
        each = self.story.run.rounds[index]
        following = [self.links.follow(each.centroids)] if self.links else []
        self.play(self.board.update(each), *following, dim(self.board.centroids.trails, 1))

    def _assign(self, index: int) -> None:
        each, rows = self.story.run.rounds[index], range(self.story.data.n)
        switching = self.script.switching(index)
        stale = (self.borders, self.areas) if switching else (self.borders,)
        with self._reading(self.script.new_round(index)):
            if index == 1:
                self.point_at(self.heading, 3)
            table = self.sheet.empty_table(each)
            self.play(self.heading.announce(index, ASSIGN), table, vanish(*stale))
            fading = dim(self.board.centroids.trails, 0.25)  # or they would pass for spokes
            self.play(self.sheet.write_distances(each, rows).lasting(0.8), fading)
        with self._reading(self.script.who_switches(index)):
            self.play(
                self.board.assignment(each).lasting(1.2),
                self.sheet.mark_nearest(each, rows),
                self.sheet.single_out(switching),
            )
            if switching:
                self.point_at([self.stage.pixels[switching[0]], self.sheet.row(switching[0])], 3)

    def _score_the_assignment(self, index: int) -> None:
        each = self.story.run.rounds[index]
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
