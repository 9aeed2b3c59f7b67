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
from kmeans_scenes.engine.shape import Shape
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
from kmeans_scenes.proof.three_sums import ThreeSums
from kmeans_scenes.proof.two_distances import TwoDistances
from kmeans_scenes.subtitle import distance_unit
from kmeans_scenes.words import N_, _, ngettext, pgettext

_ARGUMENT_WIDTH = 676
_HEADING_HEIGHT = 72
_MANY_POINTS = 10_000  # From here on, the count's exponent leaves a heading no room for k.


class ProofScene(ClipScene[ProofStory]):
    title = N_("Why the loop must stop")

    def construct(self) -> None:
        self.join_the_run()
        self.add_up_inertia()
        self.follow_one_point()
        self.switch_points()
        self.move_to_the_means()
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
        self.gallery = Gallery(story, self.stage, self.gallery_box, written)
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
            self.play(appear(*self.board.parts[1:]), self.sums.arrive())
            self.play(self.board.update(self.story.previous, trail=False))

    def add_up_inertia(self) -> None:
        with self.beat("before", _("Before the round: the inertia so far."), core=True):
            self.play(self.spokes.grow().lasting(1.2), self.sums.add_up())

    def follow_one_point(self) -> None:
        story, stage, row = self.story, self.stage, self.story.example
        pixel = stage.pixel_of(row)
        marks: list[Shape] = [ring(pixel, stage.radius_of(row) + 12)]
        badges = [badge.at for badge in self.board.centroids.badges]
        taken = [*boxes_round([*self.board.centroids.pixels, *badges, pixel]), *stage.notes]
        steps = [appear(marks[0])]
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
            steps += [drawing, appear(label).lasting(0.3)]
        only = np.arange(story.data.n) == row
        with self.beat(
            "nearer", _("A point switches only to a strictly nearer centroid."), rest=0.1
        ):
            self.play(dim(self.spokes, 0.15), self.board.points.spotlight(only))
            if bars:
                self.play(in_turn(self.sums.make_room(), appear(bars)).lasting(0.5))
            self.play(in_turn(*steps))
            self.hold_still(1.2)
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
                "Assign: one point switches, and its spoke shortens.",
                "Assign: {switched} points switch, and their spokes shorten.",
                self.story.round.switched,
            )
        with self.beat("assign", caption, core=True, rest=0.5):
            self.play(dim(self.spokes.staying, 0.25), self.sums.copy_down(1))
            switch = self.board.assignment(self.story.round).lasting(2.4)
            self.play(switch, self.spokes.swing().lasting(1.8), self.sums.shorten(1).lasting(1.8))
            self.play(self.sums.conclude("assign"), dim(self.spokes.staying, 1))

    def move_to_the_means(self) -> None:
        each = self.story.round
        with self.beat("update", _("Update: no centroid does better than the mean."), core=True):
            self.play(self.sums.copy_down(2))
            glide = self.board.update(each), self.spokes.follow(each.centroids)
            self.play(together(*glide, self.sums.shorten(2)).lasting(1.5))
            self.play(self.sums.conclude("update"))
            self.wait(0.4)

    def list_partitions(self) -> None:
        caption = _("Every switch lowers inertia, so no partition comes back.")
        with self.beat("descent", caption, core=True, rest=1.0):
            leave = vanish(*self.board.parts, self.spokes).lasting(0.3)
            self.play(leave, self.gallery.shrink(), self.sums.leave_the_chain())
            words = self.heading.change(_("Inertia after each round"))
            self.play(words, self.gallery.list_rounds(), self.argument.start_from(self.sums.chain))
            self.play(self.argument.never_twice())

    def count_partitions(self) -> None:
        caption = _("Partitions are finite in number, so the loop must stop.")
        with self.beat("finite", caption, core=True, rest=1.4):
            words = self.heading.change(_partitions_heading(self.story.data.n, self.story.run.k))
            self.play(self.gallery.join_the_rest(), words)
            self.play(staggered(self.argument.finitely_many(), self.argument.must_stop(), lag=0.6))

    def stop(self) -> None:
        with self.beat("bound", _("At the very worst, it would use up every one of them.")):
            self.hold_still(0.2)
            self.play(self.gallery.visit_all())

    def admit_the_bound_is_loose(self) -> None:
        rounds = len(self.story.run.rounds)
        if not self.story.run.converged:
            caption = ngettext(
                "That can take long: we cut this run off at {rounds} round.",
                "That can take long: we cut this run off at {rounds} rounds.",
                rounds,
            )
        elif self.story.far_below_the_bound:
            caption = ngettext(
                "Real runs are usually far shorter: this took {rounds} round.",
                "Real runs are usually far shorter: this took {rounds} rounds.",
                rounds,
            )
        else:
            caption = ngettext(
                "This run took {rounds} round, in which nobody switched.",
                "This run took {rounds} rounds; in the last, nobody switched.",
                rounds,
            )
        with self.beat("loose", caption, rest=1.0):
            self.play(self.gallery.mark_the_run())
            if self.story.run.converged:
                self.play(self.argument.really_took())

    def admit_it_may_not_be_best(self) -> None:
        endings = self.story.endings
        if endings.data is self.story.data:
            stage, words = self.stage, _("Two starts, both settled")
        else:
            stage = Stage(endings.data, self.stage_box)
            words = _("Four other points: two starts, both settled")
        with self.beat("not-best", _("The loop must stop, but not always at the best."), rest=3.0):
            self.play(self.gallery.clear())
            self.play(
                staggered(self.heading.change(words), compare(endings, stage, self.gallery_box))
            )


def _remarks_on_distances(data: Dataset) -> list[str]:
    """Why a distance is not the length that the axes would give its line, if it is not."""
    remarks = [distance_unit(data)] if distance_unit(data) else []
    if not data.view.exact:
        d = data.dimensions
        words = ngettext("over {d} column", "over all {d} columns", d)
        remarks.append(words.format(d=whole(d)))
    return remarks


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
