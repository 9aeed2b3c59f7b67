"""`proof`: why the loop must stop."""

from collections.abc import Callable

import numpy as np

from kmeans_core.algorithm.distances import costs
from kmeans_core.numbers import Figures, number
from kmeans_core.stories.proof import ProofStory
from kmeans_core.stories.proof.partitions import partitions_in_words
from kmeans_scenes.clip_scene import ClipScene
from kmeans_scenes.direction import theme
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.engine.shape import Shape
from kmeans_scenes.parts.board import Board
from kmeans_scenes.parts.layout import BODY
from kmeans_scenes.parts.marks import boxes_round, note, ring
from kmeans_scenes.parts.motion import appear, dim, draw, in_turn, staggered, together, vanish
from kmeans_scenes.parts.panel import heading
from kmeans_scenes.parts.points import Points
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.parts.tethers import Tethers, needs_squares
from kmeans_scenes.proof.argument import Argument
from kmeans_scenes.proof.gallery import Gallery, compare
from kmeans_scenes.proof.three_sums import ThreeSums

_LEFT = Box(BODY.left, BODY.top, 1116, BODY.bottom)
_RIGHT = Box(1172, BODY.top, BODY.right, BODY.bottom)
_GALLERY = Box(_LEFT.left, _LEFT.top + 72, _LEFT.right, _LEFT.bottom)


class ProofScene(ClipScene[ProofStory]):
    title = "Why the loop must stop"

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
        longest = np.sqrt(costs(story.data.points, previous.centroids, previous.labels).max())
        headroom = longest if needs_squares(story.data) else 0
        self.stage = Stage(story.data, _LEFT, include=[previous.before], headroom=headroom)
        self.board = Board(self.stage, previous.before, Points(self.stage, previous.labels))
        self.spokes = Tethers(self.stage, previous.labels, previous.centroids, story.round.labels)
        written = _writer([*story.sums, *(story.run.rounds[i].inertia for i in story.listed)])
        self.sums = ThreeSums(_RIGHT, story.sums, written)
        self.gallery = Gallery(story, self.stage, _GALLERY, written)
        self.argument = Argument(story, _RIGHT)
        self.heading = heading("", _LEFT)

    def facts(self) -> dict[str, object]:
        n, k = self.story.data.n, self.story.run.k
        return super().facts() | {
            "round": self.story.index + 1,
            "switched": self.story.round.switched,
            "partitions": partitions_in_words(n, k),
        }

    def join_the_run(self) -> None:
        self.add(self.stage, self.sums)
        with self.beat("question", "Could the loop run for ever? Take round {round} apart."):
            self.play(appear(*self.board.parts[1:]), self.sums.arrive())
            self.play(self.board.update(self.story.previous, trail=False))

    def add_up_inertia(self) -> None:
        with self.beat("before", "Before the round: the inertia so far.", core=True):
            self.play(self.spokes.grow().lasting(1.2), self.sums.add_up())

    def follow_one_point(self) -> None:
        story, stage, row = self.story, self.stage, self.story.example
        pixel = stage.pixel_of(row)
        marks: list[Shape] = [ring(pixel, stage.radius + 12)]
        taken = boxes_round(np.vstack([self.board.centroids.pixels, pixel]))
        steps = [appear(marks[0])]
        clusters = [int(each.labels[row]) for each in (story.previous, story.round)]
        ends = [stage.reach(pixel, self.board.centroids.pixels[j]) for j in clusters]
        taken += boxes_round([np.linspace(pixel, end, 16) for end in ends], 4)
        written = _writer(list(story.example_distances), digits=3)
        for age, j, end, distance in zip(
            ("old", "new"), clusters, ends, story.example_distances, strict=True
        ):
            path = np.array([pixel, end])
            colour, words = theme().cluster(j), f"{age}: {written(distance)}"
            line = Shape(stroke=colour, width=6, halo=2)
            label = note(words, path.mean(0), stage.box, gap=22, avoid=taken, colour=colour)
            taken.append(label.box)
            marks += [line, label]
            steps += [draw(line, path), appear(label).lasting(0.3)]
        only = np.arange(story.data.n) == row
        with self.beat("nearer", "A point switches only to a strictly nearer centroid.", rest=0.1):
            self.play(dim(self.spokes, 0.15), self.board.points.spotlight(only))
            self.play(in_turn(*steps))
            self.hold_still(1.2)
            self.play(vanish(*marks), dim(self.spokes, 1), self.board.points.spotlight(None))

    def switch_points(self) -> None:
        caption = "Assign: {switched} points switch, and their spokes shorten."
        if self.story.round.switched == 1:
            caption = "Assign: one point switches, and its spoke shortens."
        if needs_squares(self.story.data):
            caption = caption.replace("spoke", "square").replace("shorten", "shrink")
        with self.beat("assign", caption, core=True, rest=0.5):
            self.play(dim(self.spokes.staying, 0.25), self.sums.copy_down(1))
            switch = self.board.assignment(self.story.round).lasting(2.4)
            self.play(switch, self.spokes.swing().lasting(1.8), self.sums.shorten(1).lasting(1.8))
            self.play(self.sums.conclude("assign"), dim(self.spokes.staying, 1))

    def move_to_the_means(self) -> None:
        each = self.story.round
        with self.beat("update", "Update: no centroid does better than the mean.", core=True):
            self.play(self.sums.copy_down(2))
            glide = self.board.update(each), self.spokes.follow(each.centroids)
            self.play(together(*glide, self.sums.shorten(2)).lasting(1.5))
            self.play(self.sums.conclude("update"))
            self.wait(0.4)

    def list_partitions(self) -> None:
        caption = "Every switch lowers inertia, so no partition comes back."
        with self.beat("descent", caption, core=True, rest=1.0):
            leave = vanish(*self.board.parts, self.spokes).lasting(0.3)
            self.play(leave, self.gallery.shrink(), self.sums.leave_the_chain())
            words = self.heading.change("Inertia after each round")
            self.play(words, self.gallery.list_rounds(), self.argument.start_from(self.sums.chain))
            self.play(self.argument.never_twice())

    def count_partitions(self) -> None:
        n, k = self.story.data.n, self.story.run.k
        count = f"{self.facts()['partitions']} partitions".capitalize()
        caption = "Partitions are finite in number, so the loop must stop."
        with self.beat("finite", caption, core=True, rest=1.4):
            words = self.heading.change(f"{count} into {k} groups" if n < 10_000 else count)
            self.play(self.gallery.join_the_rest(), words)
            self.play(staggered(self.argument.finitely_many(), self.argument.must_stop(), lag=0.6))

    def stop(self) -> None:
        with self.beat("bound", "At the very worst, it would use up every one of them."):
            self.hold_still(0.2)
            self.play(self.gallery.visit_all())

    def admit_the_bound_is_loose(self) -> None:
        caption = "Real runs are usually far shorter: this took {rounds} rounds."
        if not self.story.run.converged:
            caption = "That can take long: we cut this run off at {rounds} rounds."
        elif not self.story.far_below_the_bound:
            caption = "This run took {rounds} rounds; in the last, nobody switched."
        with self.beat("loose", caption, rest=1.0):
            self.play(self.gallery.mark_the_run())
            if self.story.run.converged:
                self.play(self.argument.really_took())

    def admit_it_may_not_be_best(self) -> None:
        endings = self.story.endings
        own = endings.data is self.story.data
        stage = self.stage if own else Stage(endings.data, _LEFT)
        words = "Two starts, both settled" if own else "Four other points: two starts, both settled"
        with self.beat("not-best", "The loop must stop, but not always at the best.", rest=3.0):
            self.play(self.gallery.clear())
            self.play(staggered(self.heading.change(words), compare(endings, stage, _GALLERY)))


def _writer(values: list[float], digits: int = 0) -> Callable[[float], str]:
    """A format in which values that differ also look different, as an inequality needs."""
    figures = Figures(values)
    if not digits and len(set(map(figures, values))) == len(set(values)):
        return figures
    digits = digits or 6
    while digits < 12 and len({number(value, digits) for value in values}) < len(set(values)):
        digits += 1
    return lambda value: number(value, digits)
