"""`cost`: what one round costs, and what all pairs would."""

import numpy as np
from manim import linear

from kmeans_core.arrays import Floats, sample_rows
from kmeans_core.errors import counted
from kmeans_core.stories.cost import CostStory, Work
from kmeans_scenes.clip_scene import ClipScene
from kmeans_scenes.cost.growth import Growth, rounded
from kmeans_scenes.cost.ledger import Ledger, pairs_working, round_working
from kmeans_scenes.cost.web import MOST_LINES, Web, faintness
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.parts.board import Board
from kmeans_scenes.parts.layout import BODY
from kmeans_scenes.parts.marks import ring
from kmeans_scenes.parts.motion import appear, between, dim, phase, vanish
from kmeans_scenes.parts.sample_note import SampleNote
from kmeans_scenes.parts.spokes import Spokes
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.parts.text import Text

_LEFT = Box(BODY.left, BODY.top, 1116, BODY.bottom)
_RIGHT = Box(1172, BODY.top, BODY.right, BODY.bottom)


class CostScene(ClipScene[CostStory]):
    title = "What a round costs"

    def construct(self) -> None:
        self.show_the_start()
        self.measure_one_point()
        self.measure_every_point()
        self.average()
        self.pair_one_point()
        self.pair_every_point()
        self.run_to_the_end()
        self.grow()
        self.compare()

    def setup(self) -> None:
        super().setup()
        story, run = self.story, self.story.run
        self.stage = Stage(story.data, _LEFT, include=[run.start])
        self.board = Board(self.stage, run.start)
        self.ledger = Ledger(story.here, len(run.rounds), _RIGHT)
        self.pixel = self.stage.pixel_of(story.example)
        self.ring = ring(self.pixel, self.stage.radius + 12)
        self.pixels = self.stage.pixels[np.argsort(self.stage.pixels[:, 0], kind="stable")]
        self.note = SampleNote(self.stage)

    def facts(self) -> dict[str, object]:
        story = self.story
        return super().facts() | {
            "distances": story.here.one_round,
            "pairs": story.here.all_pairs,
            "ratio": rounded(story.here.ratio),
            "whole_run": story.whole_run,
            "large": story.large_in_words,
            "large_ratio": rounded(story.large.ratio),
            "k_distances": counted(story.run.k, "distance"),
            "k_averages": counted(story.run.k, "average"),
            "others": counted(story.data.n - 1, "distance"),
        }

    def show_the_start(self) -> None:
        ledger = self.ledger
        self.add(self.stage)
        with self.beat("question", "How much work is one round? Count the distances."):
            counts = appear(ledger.round, ledger.averages, ledger.strip, ledger.key)
            self.play(self.board.points.scatter(), counts)
            self.play(self.board.centroids.drop())

    def measure_one_point(self) -> None:
        self.fan = self._to_centroids(self.pixel[None])
        with self.beat("one-point", "One point: {k_distances}, one per centroid.", core=True):
            self.play(appear(self.ring).lasting(0.3))
            self.play(self.fan.weave().lasting(1.5), self.ledger.count_round(0, 1, 1.5))

    def measure_every_point(self) -> None:
        work, ledger = self.story.here, self.ledger
        pixels = self.pixels[sample_rows(len(self.pixels), MOST_LINES // work.k)]
        self.web = self._to_centroids(pixels)
        with self.beat("every-point", "All {n} points: {distances} distances.", core=True):
            self.play(
                vanish(self.ring, self.fan).lasting(0.2), self.note.own_up(len(pixels) < work.n)
            )
            self.play(self.web.weave().lasting(2.2), ledger.count_round(1, work.n, 2.2))
            self.play(ledger.round.working.change(round_working(work)))

    def average(self) -> None:
        first, board, ledger = self.story.run.rounds[0], self.board, self.ledger
        spokes = Spokes(self.stage, first.labels, first.before)
        k = self.story.run.k

        def one_by_one(progress: float) -> None:
            pairs = enumerate(zip(first.before, first.centroids, strict=True))
            now = np.array([between(*pair, phase(progress * k, j, j + 1)) for j, pair in pairs])
            board.centroids.jump(now)
            spokes.jump(now)

        with self.beat("averages", "Then {k_averages}, and the round is done.", core=True):
            self.play(vanish(self.web).lasting(0.16))
            join = board.points.recolour(first.labels).lasting(0.6)
            self.play(self.note.own_up(False), join, appear(spokes))
            self.play(Tween(one_by_one, seconds=2).eased(linear), ledger.count_averages(2))
        self.spokes = spokes

    def pair_one_point(self) -> None:
        ledger = self.ledger
        others = self.pixels[sample_rows(len(self.pixels), 300)]
        self.fan = self._between(np.broadcast_to(self.pixel, others.shape), others)
        caption = "Some methods compare each point with every other."
        with self.beat("one-to-all", caption, core=True):
            leave = vanish(self.spokes, ledger.averages, ledger.key)
            grey = self.board.points.recolour(np.full(self.story.data.n, -1)).lasting(0.6)
            self.play(leave, grey, dim(self.board.centroids, 0), ledger.squeeze())
            self.play(
                appear(self.ring, ledger.pairs), self.note.own_up(len(others) < self.story.data.n)
            )
            self.play(self.fan.weave().lasting(1.2), ledger.count_pairs(0, 1, 1.2))

    def pair_every_point(self) -> None:
        work, ledger = self.story.here, self.ledger
        pixels = self.pixels[sample_rows(len(self.pixels), 600)]
        pairs = np.column_stack(np.triu_indices(len(pixels), 1))
        pairs = pairs[sample_rows(len(pairs), MOST_LINES)]
        self.web = self._between(*pixels[pairs.T])
        caption = "That is {pairs} distances: about {ratio} times as many."
        if work.ratio < 2:
            caption = "On so few points, all pairs come to only {pairs}."
        with self.beat("all-pairs", caption, core=True, rest=1.0):
            self.play(
                vanish(self.ring, self.fan).lasting(0.2),
                self.note.own_up(len(pairs) < work.all_pairs),
            )
            self.play(self.web.weave().lasting(2.4), ledger.count_pairs(1, work.n, 2.4))
            self.play(ledger.pairs.working.change(pairs_working(work)), appear(ledger.scale))

    def run_to_the_end(self) -> None:
        story, board = self.story, self.board
        rounds = story.run.rounds
        caption = "The whole run, {rounds} rounds, takes {whole_run}."
        if story.whole_run < story.here.all_pairs:
            caption = "Even the whole run, {rounds} rounds, takes only {whole_run}."
        with self.beat("whole-run", caption, rest=1.0):
            colour = board.points.recolour(rounds[0].labels).lasting(0.6)
            self.play(vanish(self.web), self.note.own_up(False), dim(board.centroids, 1), colour)
            race = board.fast_forward(rounds[1:], trail=False).lasting(2.2)
            self.play(race, self.ledger.repeat(1, len(rounds), 2.2))

    def grow(self) -> None:
        here, large, ledger = self.story.here, self.story.large, self.ledger
        self.growth = growth = Growth(here, large, _LEFT)

        def update(progress: float) -> None:
            size = here.n * (large.n / here.n) ** progress
            n = max(here.n, int(float(f"{size:.2g}"))) if progress else here.n
            growth.jump(n)
            ledger.show(Work(n, here.k), progress)

        with self.beat("grow", "Now let the data grow to {large} points."):
            back = ledger.repeat(len(self.story.run.rounds), 1, 0.4)
            self.play(vanish(*self.board.parts, self.note), back)
            words = f"k = {here.k}"
            self.play(appear(growth), self.header.subtitle.change(words))
            self.play(Tween(update, seconds=4.0))
            self.play(growth.name_lines())

    def compare(self) -> None:
        with self.beat("linear", "A round grows with n. All pairs grow with n squared."):
            self.play(self.growth.measure_gap())
        at = (_RIGHT.left + 20, _RIGHT.bottom - 56)
        lines = ("← one round:", "thinner than this line")
        notes = [Text(line, (at[0], at[1] + 44 * i)) for i, line in enumerate(lines)]
        caption = "At {large}, all pairs cost about {large_ratio} rounds."
        with self.beat("result", caption, rest=2.6):
            self.play(vanish(self.ledger.scale))
            self.play(appear(*notes))

    def _to_centroids(self, pixels: Floats) -> Web:
        k = self.story.run.k
        badges = np.array([badge.at for badge in self.board.centroids.badges])
        starts, ends = np.repeat(pixels, k, axis=0), np.tile(badges, (len(pixels), 1))
        return Web(starts, ends, np.tile(np.arange(k), len(pixels)), faintness(len(starts)))

    def _between(self, starts: Floats, ends: Floats) -> Web:
        stage = self.stage
        arch = stage.flat * max(20, stage.line_y - stage.depth_of_pile - stage.box.top - 16)
        return Web(starts, ends, np.full(len(starts), -1), faintness(len(starts)), arch)
