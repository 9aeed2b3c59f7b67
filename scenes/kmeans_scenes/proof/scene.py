"""`proof`: why the loop must stop."""

from collections.abc import Callable

import numpy as np

from kmeans_core.algorithm.distances import costs
from kmeans_core.data.dataset import Dataset
from kmeans_core.numbers import Figures, number, whole
from kmeans_core.stories.proof import ProofStory
from kmeans_core.stories.proof.partitions import (
    partitions,
    partitions_are_rounded,
    written_partitions,
)
from kmeans_scenes.clip_scene import ClipScene
from kmeans_scenes.direction import theme
from kmeans_scenes.engine.shape import Shape, set_visibility
from kmeans_scenes.parts.board import Board
from kmeans_scenes.parts.layout import Stack
from kmeans_scenes.parts.marks import boxes_round, note, ring
from kmeans_scenes.parts.motion import appear, dim, draw, in_turn, staggered, together, vanish
from kmeans_scenes.parts.panel import heading
from kmeans_scenes.parts.points import Points
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.parts.tethers import Tethers, needs_squares
from kmeans_scenes.proof.argument import Argument
from kmeans_scenes.proof.endings import compare
from kmeans_scenes.proof.gallery import Gallery
from kmeans_scenes.proof.partition_card import dots_of
from kmeans_scenes.proof.three_sums import ThreeSums
from kmeans_scenes.proof.two_distances import TwoDistances
from kmeans_scenes.proof.two_partitions import TwoPartitions
from kmeans_scenes.proof.wall import Wall
from kmeans_scenes.subtitle import distance_unit
from kmeans_scenes.words import N_, _, ngettext, pgettext

_ARGUMENT_WIDTH = 676
_HEADING_HEIGHT = 72
_MOST_DOTS = 300  # on a card
_MANY_POINTS = 10_000  # From here on, the count's exponent leaves a heading no room for k.


class ProofScene(ClipScene[ProofStory]):
    title = N_("Why the loop must stop")

    def construct(self) -> None:
        self.join_the_run()
        self.add_up_inertia()
        self.follow_one_point()
        self.switch_points()
        self.move_to_the_means()
        self.define_a_partition()
        self.list_partitions()
        self.count_partitions()
        self.stop()
        self.admit_the_bound_is_loose()
        self.admit_it_may_not_be_best()

    def setup(self) -> None:
        super().setup()
        story, previous = self.story, self.story.previous
        self.stage_box, column = self.layout.body.split(_ARGUMENT_WIDTH)
        rows = Stack(self.stage_box)  # The heading and the gallery take the stage's place later.
        self.heading = heading("", rows.take(_HEADING_HEIGHT))
        self.gallery_box = rows.rest
        longest = np.sqrt(costs(story.data.points, previous.centroids, previous.labels).max())
        headroom = longest if needs_squares(story.data) else 0
        self.stage = Stage(story.data, self.stage_box, include=[previous.before], headroom=headroom)
        self.board = Board(self.stage, previous.before, Points(self.stage, previous.labels))
        self.spokes = Tethers(self.stage, previous.labels, previous.centroids, story.round.labels)
        written = _distinct_format(
            [*story.sums, *(story.run.rounds[i].inertia for i in story.listed)]
        )
        self.sums = ThreeSums(column, story.sums, written)
        shown = dots_of(self.stage, _MOST_DOTS)
        self.two_partitions = TwoPartitions(story, self.stage, shown, column)
        self.gallery = Gallery(story, self.stage, shown, self.gallery_box, written)
        self.wall = Wall(story, self.stage, shown, self.gallery_box)
        self.argument = Argument(story, column)

    def facts(self) -> dict[str, object]:
        n, k = self.story.data.n, self.story.run.k
        count = written_partitions(n, k)
        if partitions_are_rounded(n, k):
            count = _("about {count}").format(count=count)
        return super().facts() | {
            "round": self.story.index + 1,
            "switched": self.story.round.switched,
            "partitions": count,
        }

    def join_the_run(self) -> None:
        self.add(self.stage, self.sums)
        with self.beat("question", _("Could the loop run for ever? Take round {round} apart.")):
            with self.saying(_("Centroids move, so points switch, so centroids move again.")):
                self.play(appear(*self.board.parts[1:]))
                self.play(self.board.update(self.story.previous, trail=False))
            self.say(_("Could they chase each other for ever?"), self.board.centroids.pixels)
            with self.saying(_("To find out, let’s follow the inertia through one round.")):
                self.play(self.sums.arrive())
                self.point_at(list(self.sums.bars))

    def add_up_inertia(self) -> None:
        recipe = self.sums.recipe
        distances = _("Each line stands for the distance from a point to its own centroid.")
        if needs_squares(self.story.data):
            distances = _("Each square stands on the distance from a point to its own centroid.")
        with self.beat("before", _("Before the round: the inertia so far."), core=True):
            with self.saying(distances):
                self.play(self.spokes.grow().lasting(1.0))
            with self.saying(
                _("The formula says: square each distance, add up each group, then add the groups.")
            ):
                self.play(dim(recipe.frame, 1).lasting(0.2))
                for step in recipe.steps:
                    self.play(dim(step, 1).lasting(0.2))
                    self.point_at(step, 1.3)
            with self.saying(_("That’s our inertia, before the round.")):
                self.play(self.sums.add_up().lasting(0.9), dim(recipe.gloss, 1))

    def follow_one_point(self) -> None:
        story, stage, row = self.story, self.stage, self.story.example
        pixel = stage.pixel_of(row)
        marks: list[Shape] = [ring(pixel, stage.radius_of(row) + 12)]
        badges = [badge.at for badge in self.board.centroids.badges]
        taken = [*boxes_round([*self.board.centroids.pixels, *badges, pixel]), *stage.notes]
        steps = []
        clusters = [int(each.labels[row]) for each in (story.previous, story.round)]
        ends = [stage.reach(pixel, self.board.centroids.pixels[j]) for j in clusters]
        taken += boxes_round([np.linspace(pixel, end, 16) for end in ends], 4)
        written = _distinct_format(list(story.example_distances), digits=3)
        figures = [written(distance) for distance in story.example_distances]
        templates, bars = (_("old: {distance}"), _("new: {distance}")), None
        if remarks := _remarks_on_distances(story.data):
            templates = (pgettext("distance", "old"), pgettext("distance", "new"))
            box = self.sums.below_the_first
            bars = TwoDistances(box, clusters, story.example_distances, figures, remarks)
        for i, (j, end) in enumerate(zip(clusters, ends, strict=True)):
            path = np.array([pixel, end])
            colour, words = theme().cluster(j), templates[i].format(distance=figures[i])
            line = Shape(stroke=colour, width=6, halo=2)
            label = note(words, path.mean(0), stage.box, gap=22, avoid=taken, colour=colour)
            taken.append(label.box)
            marks += [line, label]
            drawing = together(draw(line, path), bars.measure(i)) if bars else draw(line, path)
            steps.append(in_turn(drawing, appear(label).lasting(0.3)))
        only = np.arange(story.data.n) == row
        with self.beat(
            "nearer", _("A point switches only to a strictly nearer centroid."), rest=0.1
        ):
            with self.saying(_("First comes assign, while the centroids stand still.")):
                self.play(dim(self.spokes, 0.15), self.board.points.spotlight(only))
                self.play(appear(marks[0]))
                if bars:
                    self.play(in_turn(self.sums.make_room(), appear(bars)).lasting(0.5))
            with self.saying(_("Here is one point’s old centroid, but now another is nearer.")):
                self.play(in_turn(*steps))
            self.say(
                _("That is the only reason to switch: in a tie, it stays put."),
                bars.bars[1] if bars else marks[-1],
            )
            self.hold_still(0.1 if self.is_narrated else 1.2)
            if bars:
                self.play(in_turn(vanish(bars), self.sums.arrive(1)).lasting(0.5))
            self.play(vanish(*marks), dim(self.spokes, 1), self.board.points.spotlight(None))

    def switch_points(self) -> None:
        if needs_squares(self.story.data):
            caption = ngettext(
                "Assign: one point switches, and its square shrinks.",
                "Assign: {switched} points switch, and their squares shrink.",
                self.story.round.switched,
            )
        else:
            caption = ngettext(
                "Assign: one point switches, and its line shortens.",
                "Assign: {switched} points switch, and their lines shorten.",
                self.story.round.switched,
            )
        with self.beat("assign", caption, core=True, rest=0.5):
            with self.saying(
                _("Every switch trades a distance for a shorter one, and the rest stay the same.")
            ):
                self.play(dim(self.spokes.staying, 0.25), self.sums.copy_down(1))
                switch = self.board.assignment(self.story.round).lasting(2.4)
                shorten = self.spokes.swing().lasting(1.8), self.sums.shorten(1).lasting(1.8)
                self.play(switch, *shorten)
            with self.saying(
                _("So assign can never raise inertia, and even one switch lowers it.")
            ):
                self.play(self.sums.conclude("assign"), dim(self.spokes.staying, 1))
                self.point_at(self.sums.bars[1], 2.6)

    def move_to_the_means(self) -> None:
        each = self.story.round
        with self.beat("update", _("Update: no centroid does better than the mean."), core=True):
            with self.saying(_("Now the groups stay fixed, and each centroid moves to its mean.")):
                self.play(self.sums.copy_down(2))
                glide = self.board.update(each), self.spokes.follow(each.centroids)
                self.play(together(*glide, self.sums.shorten(2)).lasting(1.5))
            self.say(
                _("Again inertia can’t rise, because no spot has a lower total than the mean."),
                self.board.centroids.pixels,
                self.sums.bars[2],
            )
            with self.saying(
                _("This line sums it up: lower after assign, and no higher after update.")
            ):
                self.play(self.sums.conclude("update"))
                for step in ("assign", "update"):
                    self.point_at(self.sums.chain.terms[step], 1.3)
                self.wait(0.4)

    def define_a_partition(self) -> None:
        """It ends on the picture with which it began, so that a GIF can leave it out."""
        board = self.board
        set_visibility(self.sums, 1)  # Its parts arrived one by one, and now fade as one.
        with self.beat("partition", _("A partition is one way to split the points into groups.")):
            with self.saying(_("One way of grouping everyone, like this, is called a partition.")):
                all_but_the_groups = (board.cells, board.centroids, self.spokes, self.sums)
                self.play(*(dim(part, 0) for part in all_but_the_groups))
                self.play(appear(self.two_partitions))
                self.hold_still(1.6)
            with self.saying(
                _(
                    "Its groups decide the means, so after an update, "
                    "the same partition always has the same inertia."
                )
            ):
                self.play(dim(board.centroids, 1), dim(board.cells, 1), vanish(self.two_partitions))
                self.point_at(board.centroids.pixels, 2.4)
                self.play(dim(self.spokes, 1), dim(self.sums, 1))
                self.point_at(self.sums.bars[2], 1.4)
            self.say(_("Could the loop ever return to a partition that it has left?"), pause=2)

    def list_partitions(self) -> None:
        gallery = self.gallery
        caption = _("Every switch lowers inertia, so no partition comes back.")
        with self.beat("descent", caption, core=True, rest=0.6):
            with self.saying(_("Look at this run: every round with a switch ends lower.")):
                leave = vanish(*self.board.parts, self.spokes).lasting(0.3)
                self.play(leave, gallery.shrink(), self.sums.leave_the_chain())
                words = self.heading.change(_gallery_heading(self.story))
                self.play(words, gallery.list_rounds(), self.argument.start_from(self.sums.chain))
            with self.saying(_("An old partition would bring back its old, higher inertia.")):
                self.play(gallery.try_going_back())
                self.point_at(gallery.first_inertia, 2.4)
            with self.saying(_("But inertia never rises, so there is no way back.")):
                self.play(gallery.rule_it_out(), self.argument.never_twice())

    def count_partitions(self) -> None:
        caption = _("Partitions are finite in number, so the loop must stop.")
        with self.beat("finite", caption, core=True, rest=1.0):
            with self.saying(_("Now, there are only so many ways to split up our points.")):
                words = _partitions_heading(self.story.data.n, self.story.run.k)
                self.play(self.gallery.join(self.wall), self.heading.change(words))
            with self.saying(_("Call that number N: however big, it is finite.")):
                self.play(self.argument.finitely_many())
                self.point_at(self.heading)
            with self.saying(
                _("Every round with a switch uses up a new partition, so the switching has to end.")
            ):
                if self.is_narrated:
                    self.play(self.wall.step_through_the_run())
                self.play(self.argument.must_stop())

    def stop(self) -> None:
        words = _("At most one round for each partition, plus one")
        with (
            self.beat("bound", _("It can never use more partitions than there are.")),
            self.saying(_("It takes at most N rounds, plus one to see that nobody switches.")),
        ):
            self.play(self.wall.visit_all(), self.heading.change(words))

    def admit_the_bound_is_loose(self) -> None:
        rounds = len(self.story.run.rounds)
        if not self.story.run.converged:
            caption = ngettext(
                "That can take long: we cut this run off at {rounds} round.",
                "That can take long: we cut this run off at {rounds} rounds.",
                rounds,
            )
            sentence = _("That can be a long wait, and we stopped this run before it was done.")
        elif self.story.far_below_the_bound:
            caption = ngettext(
                "Real runs are usually far shorter: this took {rounds} round.",
                "Real runs are usually far shorter: this took {rounds} rounds.",
                rounds,
            )
            sentence = _("In practice it’s usually far quicker: ours ended in round {rounds}.")
        else:
            caption = ngettext(
                "This run took {rounds} round, in which nobody switched.",
                "This run took {rounds} rounds; in the last, nobody switched.",
                rounds,
            )
            sentence = _("Ours ended in round {rounds}, which is within that limit.")
        with self.beat("loose", caption):
            with self.saying(sentence):
                self.play(self.wall.mark_the_run(), self.heading.change(_run_heading(self.story)))
                if self.story.run.converged:
                    self.play(self.argument.really_took())
                    self.point_at(self.argument.bound)
                self.wait(0.7)
            self.say(_("But when it stops, has it found the best answer?"), pause=2)

    def admit_it_may_not_be_best(self) -> None:
        endings = self.story.endings
        if endings.data is self.story.data:
            stage, words = self.stage, _("Two starts, both settled")
            sentence = _(
                "Not always: from different starts, one of these runs stopped at a higher inertia."
            )
        else:
            stage = Stage(endings.data, self.stage_box)
            words = _("Four other points: two starts, both settled")
            sentence = _(
                "Not always: on these four made-up points, one run stopped at a higher inertia."
            )
        worse, better = compare(endings, stage, self.gallery_box)
        caption = _("The loop must stop, but not always at the best.")
        with self.beat("not-best", caption, rest=1.2):
            with self.saying(sentence):
                self.play(self.wall.clear())
                self.play(
                    self.heading.change(words), staggered(worse.arrival, better.arrival, lag=1)
                )
            self.say(
                _(
                    "It is stuck, because nobody has a nearer centroid, "
                    "and every centroid is already at its mean."
                ),
                worse.inertia,
                worse.card.centroids,
            )
            with self.saying(
                _("The loop only goes downhill, so it can’t climb out to reach the better answer.")
            ):
                self.point_at(better.inertia, 2.8)
                self.wait(1.8)


def _remarks_on_distances(data: Dataset) -> list[str]:
    """Why a distance is not the length that the axes would give its line, if it is not."""
    remarks = [distance_unit(data)] if distance_unit(data) else []
    if not data.view.exact:
        d = data.dimensions
        words = ngettext("over {d} column", "over all {d} columns", d)
        remarks.append(words.format(d=whole(d)))
    return remarks


def _gallery_heading(story: ProofStory) -> str:
    listed, rounds = len(story.listed), len(story.run.rounds)
    if listed == rounds:
        return _("Inertia after each round")
    template = ngettext(
        "Inertia after {listed} of {rounds} round",
        "Inertia after {listed} of the {rounds} rounds",
        rounds,
    )
    return template.format(listed=whole(listed), rounds=whole(rounds))


def _run_heading(story: ProofStory) -> str:
    rounds = len(story.run.rounds)
    # Note: {count} is at least 2.
    template = ngettext(
        "This run: {count} partitions in {rounds} round",
        "This run: {count} partitions in {rounds} rounds",
        rounds,
    )
    return template.format(count=whole(story.visited), rounds=whole(rounds))


def _partitions_heading(n: int, k: int) -> str:
    if not partitions_are_rounded(n, k):
        template = ngettext(
            "{count} partition into {k} groups",
            "{count} partitions into {k} groups",
            partitions(n, k),
        )
    elif n < _MANY_POINTS:
        template = ngettext(
            "About {count} partitions into {k} group", "About {count} partitions into {k} groups", k
        )
    else:
        template = _("About {count} partitions")
    return template.format(count=written_partitions(n, k), k=whole(k))


def _distinct_format(values: list[float], digits: int = 0) -> Callable[[float], str]:
    """A format in which values that differ also look different, as an inequality needs."""
    figures = Figures(values)
    if not digits and len(set(map(figures, values))) == len(set(values)):
        return figures
    digits = digits or 6
    while digits < 12 and len({number(value, digits) for value in values}) < len(set(values)):
        digits += 1
    return lambda value: number(value, digits)
