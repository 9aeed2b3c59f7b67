"""`loop`: assign, update, repeat.

A dozen points or fewer are worked by hand instead, in worked_scene.py.
"""

import numpy as np
from manim import linear

from kmeans_core.arrays import Bools, Ints, sample_rows
from kmeans_core.stories.loop import LoopStory
from kmeans_scenes.clip_scene import ClipScene
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.engine.shape import Shape, set_visibility
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.loop import script
from kmeans_scenes.loop.axis_light import AxisLight
from kmeans_scenes.loop.base_scene import BaseLoopScene
from kmeans_scenes.loop.rulers import Rulers
from kmeans_scenes.loop.squaring import BuiltSquares, SquareKey, points_with_squares
from kmeans_scenes.loop.worked_scene import WorkedLoopScene
from kmeans_scenes.parts.board import Board
from kmeans_scenes.parts.cluster_names import ClusterNames
from kmeans_scenes.parts.marks import boxes_round, note, ring
from kmeans_scenes.parts.motion import appear, dim, in_turn, pause, staggered, vanish
from kmeans_scenes.parts.rounds import Rounds
from kmeans_scenes.parts.run_panel import ASSIGN, UPDATE, RunPanel
from kmeans_scenes.parts.spokes import Spokes
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.parts.text import Text
from kmeans_scenes.subtitle import column_names, spoken_name
from kmeans_scenes.words import _, ngettext

# Counts of the rounds between the second and the last.
_MOST_UNHURRIED_ROUNDS = 3  # With more, there is no time to show the spokes again.
_MOST_PLAYED_ROUNDS = 6  # With more, the clip fast-forwards.

_MOST_RINGED = 200  # of the points that switch


class LoopScene(BaseLoopScene):
    panel_is_the_lesson = False

    @classmethod
    def suited_to(cls, story: LoopStory) -> type[ClipScene[LoopStory]]:
        return WorkedLoopScene if story.worked else cls

    def construct(self) -> None:
        self.show_points()
        self.drop_centroids()
        self.assign_one_point()
        self.assign_all_points()
        self.square_one_distance()
        self.explain_inertia()
        self.rescue_empty_clusters(0)
        self.ask_where_to_move()
        self.move_to_the_means()
        if len(self.story.run.rounds) > 2:
            self.reassign()
            self.repeat()
        self.settle()
        self.show_result()
        self.compare_with_the_groups(self.panel)

    def setup(self) -> None:
        super().setup()
        run = self.story.run
        self.stage = Stage(self.story.data, self.layout.stage, include=[run.start])
        self.board = Board(self.stage, run.start)
        self.panel = RunPanel(run, self.layout.panel)
        self.rounds = Rounds(run, self.board, self.panel)
        self.follower = ring((0, 0))
        # Each readout waits until it has something to say.
        set_visibility(self.panel, 0)

    def show_points(self) -> None:
        stage, data = self.stage, self.story.data
        self.add(stage)
        names = dict(zip(("across", "up"), map(spoken_name, column_names(data)), strict=False))
        with self.beat("points", self.opening_caption()):
            with self.saying(script.what_a_dot_is(len(stage.rows) < data.n, stage.counted)):
                self.play(self.board.points.scatter())
            with self.saying(script.what_the_picture_shows(data), pause=0, **names):
                if self.is_narrated:
                    self._light_the_axes()
            self.say(_("How could a computer sort them into clusters?"), pause=0.5)

    def centroid_label(self, j: int) -> Text:
        stage, badges = self.stage, [badge.at for badge in self.board.centroids.badges]
        taken = [*stage.notes, *boxes_round(badges)]
        return note(_("centroid"), badges[j], stage.box, gap=36, avoid=taken, pixels=stage.pixels)

    def assign_one_point(self) -> None:
        story, row, points = self.story, self.story.example, self.board.points
        name = story.data.names[row] if story.data.names else None
        rulers = Rulers(
            self.stage,
            self.board.centroids,
            row,
            story.example_distances,
            name=name,
            has_panel=self.layout.shows_panel,
        )
        is_example = np.arange(story.data.n) == row
        nearest = int(story.run.rounds[0].assigned[row])
        bars = self.distance_bars(self.layout.panel) if rulers.needs_bars else None
        with self.beat("measure", _("A point measures its distance to every centroid…"), rest=0.6):
            with self.saying(
                _("Let’s follow one point, and measure its distance to each centroid.")
            ):
                self.play(points.spotlight(is_example), *([appear(bars)] if bars else []))
                self.play(rulers.one_by_one(bars))
            if preparation := script.how_columns_were_prepared(story.data):
                self.say(preparation, self.header.subtitle)
            with self.saying(script.which_centroid(story), pause=2 if story.run.k > 1 else 0):
                if self.is_narrated:
                    self.play(self.board.centroids.pulse())
        if story.data.view.exact:
            caption = _("…and joins the nearest.")
        else:
            caption = ngettext(
                "…and joins the nearest, measured in {columns} column.",
                "…and joins the nearest, measured in all {columns} columns.",
                story.data.dimensions,
            )
        with self.beat("join", caption, rest=0.1):
            with self.saying(script.why_it_joins(story), nearest=nearest + 1):
                self.play(rulers.keep_only(nearest, bars))
                self.play(points.recolour(np.where(is_example, nearest, -1), flash=True))
            self.hold_still(0.5)
            closing = [vanish(bars)] if bars else []
            self.play(rulers.clear(nearest), points.spotlight(None), *closing)

    def assign_all_points(self) -> None:
        heading, points, split = self.panel.heading, self.board.points, self.story.split_at_first
        self.add(self.panel)
        with self.beat("assign", _("Every point joins its nearest centroid."), core=True):
            with self.saying(_("Now every point does the same, and we call this step assign.")):
                self.play(self.rounds.assign(0), in_turn(pause(0.2), appear(heading)))
                self.point_at(heading.steps.members[ASSIGN], 1.2)
            if split.any():
                rough = _(
                    "It’s a rough start: these points will end up together, but now they’re split."
                )
                with self.saying(rough):
                    if self.is_narrated:
                        self.play(points.spotlight(split))
                        self.point_at(self._box_round(split), 3.2)
                        self.play(points.spotlight(None))

    def square_one_distance(self) -> None:
        first, stage, board = self.story.run.rounds[0], self.stage, self.board
        self.squared = points_with_squares(stage, first, self.story.example)
        one = self.squared[:1]
        j = int(first.assigned[stage.rows[one[0]]])
        self.square = BuiltSquares(stage, one, first)
        ends = np.vstack([stage.pixels[one], board.centroids.badges[j].at])
        key = SquareKey(self.layout, stage, j, ends)
        covered = [
            marker
            for marker in board.centroids.markers
            if any(map(key.card.overlaps, marker.badge.boxes))
        ]
        with self.beat("square", _("Build a square on one point’s distance."), rest=0.1):
            with self.saying(_("To score these clusters, start with one point’s distance.")):
                self.add(self.square)
                hiding = (dim(marker, 0) for marker in covered)
                self.play(self._spotlight(one), self.square.measure(), appear(key), *hiding)
            with self.saying(_("Multiply it by itself, and you get the area of this square.")):
                self.play(self.square.build(), key.build())
            why = _(
                "We square because long distances should count extra: "
                "twice as far costs four times as much."
            )
            with self.saying(why):
                if self.is_narrated:
                    self.play(in_turn(pause(2.6), key.count_quarters()))
                    self.play(in_turn(pause(0.5), vanish(*key.quarters)))
            self.hold_still(0.9)
            self.play(vanish(key), *(dim(marker, 1) for marker in covered))

    def explain_inertia(self) -> None:
        first, stage, score = self.story.run.rounds[0], self.stage, self.panel.score
        spokes = Spokes(stage, first.assigned, first.before)
        built = [self.square]
        with self.beat("inertia", _("Inertia adds up every point’s squared distance."), rest=0.6):
            with self.saying(_("Every point has a square like that, built on its own distance.")):
                if len(self.squared) > 1 and stage.data.view.exact:
                    built.append(others := BuiltSquares(stage, self.squared[1:], first))
                    self.add(others)
                    self.play(self._spotlight(self.squared), others.measure().lasting(0.6))
                    self.play(others.build().lasting(0.7))
                    set_visibility(spokes, 0.5)
                else:
                    self.play(spokes.grow())
            with self.saying(_("Add them all up, and the total is called the inertia.")):
                if spokes not in self.mobjects:
                    self.play(spokes.grow())
                adding = []
                if self.layout.shows_panel and stage.data.view.exact:
                    adding = [each.gather(self.panel.inertia.box.centre) for each in built]
                self.play(*adding, in_turn(pause(0.7), appear(score)))
            goal = _(
                "The lower it is, the tighter the clusters, so our whole job is to bring it down."
            )
            self.say(goal, score)
            self.hold_still(0.4)
            self.play(vanish(spokes, *built), self.board.points.spotlight(None))

    def ask_where_to_move(self) -> None:
        first, board = self.story.run.rounds[0], self.board
        mover = self.story.first_mover[0]
        is_its_own = first.labels == mover
        self.spokes = [
            Spokes(self.stage, np.where(among, first.labels, -1), first.before)
            for among in (is_its_own, ~is_its_own)
        ]
        caption = _("Where would you put centroid {mover}?")
        with self.beat("where", caption, mover=mover + 1):
            with self.saying(_("Look at centroid {mover} and its points.")):
                self.play(board.points.spotlight(is_its_own), self.spokes[0].grow())
            question = _("Where would you put it, to make their squares add up to the least?")
            self.say(question, board.centroids.badges[mover].at, pause=2)

    def move_to_the_means(self) -> None:
        first, board, panel = self.story.run.rounds[0], self.board, self.panel
        (mover, share), (own, others) = self.story.first_mover, self.spokes
        halfway = first.before.copy()
        halfway[mover] = first.centroids[mover]
        with self.beat("update", _("Each centroid moves to the mean of its points."), core=True):
            with self.saying(_("The best spot is the average of its points, called their mean.")):
                self.play(
                    panel.heading.announce(0, UPDATE),
                    appear(panel.curve),
                    board.centroids.glide(halfway),
                    own.follow(halfway),
                    panel.updating(0, (0, share)),
                )
            with self.saying(_("Every centroid does the same, and we call this step update.")):
                self.play(board.points.spotlight(None), others.grow().lasting(0.5))
                self.play(
                    board.centroids.glide(first.centroids),
                    others.follow(first.centroids),
                    panel.updating(0, (share, 1)),
                )
            reason = _(
                "It can never raise the inertia, because no other spot gives a smaller total."
            )
            self.say(reason, panel.score)

    def reassign(self) -> None:
        first, second = self.story.run.rounds[:2]
        switched, points = second.switched, self.board.points
        switching = first.labels != second.assigned
        with self.beat("reassign", self.switching_caption(switched), core=True, switched=switched):
            self._define_a_round()
            with self.saying(script.who_switches(switched)):
                rings = self._rings_round(switching)
                if self.is_narrated:
                    self.play(points.spotlight(switching), appear(rings))
                    self.wait(0.7)
                self.play(self._assign_and_count(1).lasting(2.0))
            reason = _(
                "Assign can’t raise inertia either, because no switch makes a distance longer."
            )
            with self.saying(reason):
                if self.is_narrated:
                    self.play(points.spotlight(None), vanish(rings))
                self.point_at(self.panel.score, 3.5)
        self.rescue_empty_clusters(1)

    def repeat(self) -> None:
        middle = range(2, len(self.story.run.rounds) - 1)
        hurried = len(middle) > _MOST_UNHURRIED_ROUNDS
        too_many = len(middle) > _MOST_PLAYED_ROUNDS
        traveller = self.story.traveller
        with self.beat("repeat", _("Update, assign, repeat: inertia falls."), core=True, rest=0.1):
            onwards = _("From here we just keep going: watch centroid {traveller}.")
            with self.saying(onwards, traveller=traveller + 1):
                if hurried:
                    self._follow(traveller, self.rounds.update(1).lasting(1.0))
                else:
                    self._follow(traveller, self.rounds.update_with_spokes(1).lasting(1.5))
                    self.play(self.rounds.clear_spokes())
            if middle:
                chain = _("A move makes points switch, and their switching moves the means again.")
                seconds = 1.4 if too_many else 5.2 if hurried else 4.3
                with self.saying(chain):
                    played = middle[:1] if too_many else middle
                    self._follow(traveller, self.rounds.speeding_up(played, seconds))
            if self.layout.shows_panel:
                record = _("This curve is the inertia after each step, and it never goes up.")
            else:
                record = _("And from step to step, the inertia never goes up.")
            with self.saying(record):
                if self.is_narrated:
                    self.play(vanish(self.follower))
                self.point_at(self.panel.curve, 3)
        if too_many:
            self.fast_forward(middle[1:])

    def fast_forward(self, indices: range) -> None:
        """Skip through these rounds, and slow down for the last of them."""
        skipped = indices[:-1]
        caption = ngettext(
            "Fast-forward through {skipped} round.",
            "Fast-forward through {skipped} rounds.",
            len(skipped),
        )
        with (
            self.beat("fast-forward", caption, core=True, rest=0.1, skipped=len(skipped)),
            self.saying(_("This one takes a while, so let’s speed it up.")),
        ):
            self.play(self.rounds.fast_forward(skipped).lasting(2.3))
            self.play(self.rounds.speeding_up(indices[-1:], 1.1))

    def settle(self) -> None:
        run = self.story.run
        # The count of the round before would contradict the caption.
        self.panel.switched.value.set_text("–")
        if run.converged:
            count = _("In round {rounds}, not one point switches.")
            reason = _("The same members give the same means, so nothing will ever move again.")
        else:
            count = _("In round {rounds}, points are still switching.")
            reason = _("It would settle in the end, but this is as long as we let it go on.")
        with self.beat("settle", self.settling_caption(), core=True):
            if len(run.rounds) == 2:
                self._define_a_round()
            with self.saying(count):
                self.play(self._assign_and_count(len(run.rounds) - 1).lasting(1.4))
                self.point_at(self.panel.switched.value)
            with self.saying(reason):
                self.play(self.rounds.stay())
            if len(run.rounds) > 2:  # Otherwise this beat has said enough already.
                self._explain_the_crosses()

    def _explain_the_crosses(self) -> None:
        centroids = self.board.centroids
        is_aside = centroids.arrangement.offsets.any(1) & (centroids.arrangement.sizes > 0)
        is_in_sight = (self.stage.box.clamp(centroids.pixels) == centroids.pixels).all(1)
        if len(crosses := centroids.pixels[is_aside & is_in_sight]):
            self.say(_("Where a number stands aside, the small cross is the centroid."), crosses[0])

    def show_result(self) -> None:
        run, centroids = self.story.run, self.board.centroids
        with self.beat("result", self.closing_caption(), rest=2.2):
            with self.saying(script.what_was_found(self.story)):
                self.play(dim(centroids.trails, 0))
                self.play(Spokes(self.stage, run.labels, run.centroids).grow())
                names = ClusterNames(self.stage, centroids, self.story.cluster_names())
                if names.labels:
                    self.play(appear(names))
            if match := script.how_well_it_matches(self.story):
                with self.saying(match):
                    if self.is_narrated:
                        self.play(centroids.pulse())
            with self.saying(script.what_is_left_open(self.story)):
                if self.is_narrated:
                    self.play(dim(centroids.trails, 1))
                    self.point_at(self.stage.pin(self.stage.place(run.start)), 2.6)
                    self.play(dim(centroids.trails, 0))

    def _light_the_axes(self) -> None:
        stage = self.stage
        for axis in range(len(stage.axes.names)):
            self.play(AxisLight(stage, axis).sweep().removing())
        if not stage.axes.names:
            self.point_at(stage.axes.note or stage.pixel_of(self.story.example), 3.5)

    def _define_a_round(self) -> None:
        with self.saying(
            _("An assign and an update together are called a round, so let’s do another.")
        ):
            self.play(vanish(*self.spokes).lasting(0.3))
            self.point_at(self.panel.heading, 3)

    def _assign_and_count(self, index: int) -> Tween:
        """The count of points that switched first shows in the second round."""
        assignment = self.rounds.assign(index)
        if index > 1:
            return assignment
        return staggered(assignment, appear(self.panel.switched), lag=assignment.run_time - 0.4)

    def _follow(self, j: int, motion: Tween) -> None:
        """Play it. Under a voice, the ring `follower` stays round centroid j."""
        badge = self.board.centroids.badges[j]

        def update(progress: float) -> None:
            self.follower.set_outline(outlines.circles(badge.at, 40))

        if not self.is_narrated:
            self.play(motion)
            return
        # Added last, so that in each frame it finds the badge already moved.
        following = Tween(update, self.follower, seconds=motion.run_time).eased(linear)
        self.play(motion, following)

    def _spotlight(self, drawn: Ints) -> Tween:
        lit = np.isin(np.arange(self.story.data.n), self.stage.rows[drawn])
        return self.board.points.spotlight(lit)

    def _box_round(self, chosen: Bools) -> Box:
        pixels = self.stage.pixels[chosen[self.stage.rows]]
        return Box.around(pixels) if len(pixels) else self.stage.box

    def _rings_round(self, chosen: Bools) -> Shape:
        drawn = self.stage.one_of_each(chosen[self.stage.rows])
        drawn = drawn[sample_rows(len(drawn), _MOST_RINGED)]
        circles = outlines.circles(self.stage.pixels[drawn], self.stage.radii[drawn] + 5)
        return Shape(circles, stroke=theme().text, width=2)
