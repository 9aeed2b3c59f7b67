"""`cost`: what one round costs, and what all pairs would."""

import numpy as np
from manim import linear

from kmeans_core.arrays import Floats, sample_rows
from kmeans_core.numbers import whole
from kmeans_core.stories.cost import MILLION, CostStory, Work
from kmeans_scenes.clip_scene import ClipScene
from kmeans_scenes.cost.growth import Growth, rounded, two_digits
from kmeans_scenes.cost.ledger import Ledger, pairs_working, round_working
from kmeans_scenes.cost.web import MOST_LINES, Web, opacity_for
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.parts.board import Board
from kmeans_scenes.parts.cluster_names import ClusterNames
from kmeans_scenes.parts.marks import ring
from kmeans_scenes.parts.motion import appear, between, dim, phase, vanish
from kmeans_scenes.parts.sample_note import SampleNote
from kmeans_scenes.parts.spokes import Spokes
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.words import N_, _, ngettext


class CostScene(ClipScene[CostStory]):
    title = N_("What a round costs")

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
        self.picture_box, ledger_box = self.layout.body.split(676)
        self.stage = Stage(story.data, self.picture_box, include=[run.start])
        self.board = Board(self.stage, run.start)
        self.ledger = Ledger(story.here, len(run.rounds), ledger_box)
        self.pixel = self.stage.pixel_of(story.example)
        self.ring = ring(self.pixel, self.stage.radius_of(story.example) + 12)
        self.pixels = self.stage.pixels[np.argsort(self.stage.pixels[:, 0], kind="stable")]
        self.note = SampleNote(self.stage)
        self.board.centroids.keep_clear_of([self.note.room, self.ring.box])
        self.board.centroids.cut_to(run.start)

    def facts(self) -> dict[str, object]:
        story, k, others = self.story, self.story.run.k, self.story.data.n - 1
        return super().facts() | {
            "distances": story.here.one_round,
            "pairs": story.here.all_pairs,
            "ratio": rounded(story.here.ratio),
            "whole_run": story.whole_run,
            "large_ratio": rounded(story.large.ratio),
            # Only a course's own captions use these phrases.
            "large": _("a million") if story.large.n == MILLION else _("a billion"),
            "k_distances": _distances(k),
            "k_averages": ngettext("{k} average", "{k} averages", k).format(k=whole(k)),
            "others": _distances(others),
        }

    def show_the_start(self) -> None:
        ledger = self.ledger
        self.add(self.stage)
        with self.beat("question", _("How much work is one round? Count the distances.")):
            counts = appear(ledger.round, ledger.averages, ledger.strip, ledger.key)
            self.play(self.board.points.scatter(), counts)
            self.play(self.board.centroids.drop())

    def measure_one_point(self) -> None:
        self.fan = self._to_centroids(self.pixel[None])
        caption = ngettext(
            "One point: {k} distance, one per centroid.",
            "One point: {k} distances, one per centroid.",
            self.story.run.k,
        )
        with self.beat("one-point", caption, core=True):
            self.play(appear(self.ring).lasting(0.3))
            self.play(self.fan.draw().lasting(1.5), self.ledger.count_round(0, 1, 1.5))

    def measure_every_point(self) -> None:
        work, ledger = self.story.here, self.ledger
        pixels = self.pixels[sample_rows(len(self.pixels), MOST_LINES // work.k)]
        self.web = self._to_centroids(pixels)
        caption = ngettext(
            "All {n} points: {distances} distance.",
            "All {n} points: {distances} distances.",
            work.one_round,
        )
        with self.beat("every-point", caption, core=True):
            self.play(
                vanish(self.ring, self.fan).lasting(0.2), self.note.show_if(len(pixels) < work.n)
            )
            self.play(self.web.draw().lasting(2.2), ledger.count_round(1, work.n, 2.2))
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

        caption = ngettext(
            "Then {k} average, and the round is done.",
            "Then {k} averages, and the round is done.",
            k,
        )
        with self.beat("averages", caption, core=True):
            self.play(vanish(self.web).lasting(0.16))
            join = board.points.recolour(first.labels).lasting(0.6)
            self.play(self.note.show_if(False), join, appear(spokes))
            board.centroids.head_for(first.centroids)
            self.play(Tween(one_by_one, seconds=2).eased(linear), ledger.count_averages(2))
        self.spokes = spokes

    def pair_one_point(self) -> None:
        ledger = self.ledger
        others = self.pixels[sample_rows(len(self.pixels), 300)]
        self.fan = self._between(np.broadcast_to(self.pixel, others.shape), others)
        caption = _("Some methods compare each point with every other.")
        with self.beat("one-to-all", caption, core=True):
            leave = vanish(self.spokes, ledger.averages, ledger.key)
            grey = self.board.points.recolour(np.full(self.story.data.n, -1)).lasting(0.6)
            self.play(leave, grey, dim(self.board.centroids, 0), ledger.squeeze())
            self.play(
                appear(self.ring, ledger.pairs), self.note.show_if(len(others) < self.story.data.n)
            )
            self.play(self.fan.draw().lasting(1.2), ledger.count_pairs(0, 1, 1.2))

    def pair_every_point(self) -> None:
        work, ledger = self.story.here, self.ledger
        pixels = self.pixels[sample_rows(len(self.pixels), 600)]
        pairs = np.column_stack(np.triu_indices(len(pixels), 1))
        pairs = pairs[sample_rows(len(pairs), MOST_LINES)]
        self.web = self._between(*pixels[pairs.T])
        if work.ratio < 2:
            caption = _("On so few points, all pairs come to only {pairs}.")
        else:
            caption = ngettext(
                "That is {pairs} distance: about {ratio} times as many.",
                "That is {pairs} distances: about {ratio} times as many.",
                work.all_pairs,
            )
        with self.beat("all-pairs", caption, core=True, rest=1.0):
            self.play(
                vanish(self.ring, self.fan).lasting(0.2),
                self.note.show_if(len(pairs) < work.all_pairs),
            )
            self.play(self.web.draw().lasting(2.4), ledger.count_pairs(1, work.n, 2.4))
            self.play(ledger.pairs.working.change(pairs_working(work)), appear(ledger.scale))

    def run_to_the_end(self) -> None:
        story, board = self.story, self.board
        rounds = story.run.rounds
        if story.whole_run < story.here.all_pairs:
            caption = ngettext(
                "Even the whole run, {rounds} round, takes only {whole_run}.",
                "Even the whole run, {rounds} rounds, takes only {whole_run}.",
                len(rounds),
            )
        else:
            caption = ngettext(
                "The whole run, {rounds} round, takes {whole_run}.",
                "The whole run, {rounds} rounds, takes {whole_run}.",
                len(rounds),
            )
        with self.beat("whole-run", caption, rest=1.0):
            colour = board.points.recolour(rounds[0].labels).lasting(0.6)
            self.play(vanish(self.web), self.note.show_if(False), dim(board.centroids, 1), colour)
            race = board.fast_forward(rounds[1:], trail=False).lasting(2.2)
            self.play(race, self.ledger.repeat(1, len(rounds), 2.2))
            self.names = ClusterNames(self.stage, board.centroids, story.cluster_names())
            if self.names:
                self.play(self.names.introduce())

    def grow(self) -> None:
        here, large, ledger = self.story.here, self.story.large, self.ledger
        self.growth = growth = Growth(here, large, self.picture_box.trimmed(left=8, bottom=8))

        def update(progress: float) -> None:
            size = here.n * (large.n / here.n) ** progress
            n = max(here.n, int(two_digits(size))) if progress else here.n
            growth.jump(n)
            ledger.show(Work(n, here.k), progress)

        if large.n == MILLION:
            caption = _("Now let the data grow to a million points.")
        else:
            caption = _("Now let the data grow to a billion points.")
        with self.beat("grow", caption):
            back = ledger.repeat(len(self.story.run.rounds), 1, 0.4)
            self.play(vanish(*self.board.parts, self.names, self.note), back)
            self.play(appear(growth), self.header.subtitle.change(f"k = {whole(here.k)}"))
            self.play(Tween(update, seconds=4.0))
            self.play(growth.name_lines())

    def compare(self) -> None:
        with self.beat("linear", _("A round grows with n. All pairs grow with n squared.")):
            self.play(self.growth.measure_gap())
        rounds = round(two_digits(self.story.large.ratio))
        if self.story.large.n == MILLION:
            caption = ngettext(
                "At a million, all pairs cost about {large_ratio} round.",
                "At a million, all pairs cost about {large_ratio} rounds.",
                rounds,
            )
        else:
            caption = ngettext(
                "At a billion, all pairs cost about {large_ratio} round.",
                "At a billion, all pairs cost about {large_ratio} rounds.",
                rounds,
            )
        with self.beat("result", caption, rest=2.6):
            self.play(vanish(self.ledger.scale))
            self.play(appear(*self.ledger.note_on_strip()))

    def _to_centroids(self, pixels: Floats) -> Web:
        k = self.story.run.k
        centroids = self.stage.box.inset(4).clamp(self.board.centroids.pixels)
        starts, ends = np.repeat(pixels, k, axis=0), np.tile(centroids, (len(pixels), 1))
        return Web(starts, ends, np.tile(np.arange(k), len(pixels)), opacity_for(len(starts)))

    def _between(self, starts: Floats, ends: Floats) -> Web:
        stage, arch = self.stage, 0.0
        if stage.flat:
            arch = max(20, stage.line_y - stage.depth_of_pile - stage.box.top - 16)
        return Web(starts, ends, np.full(len(starts), -1), opacity_for(len(starts)), arch)


def _distances(count: int) -> str:
    return ngettext("{count} distance", "{count} distances", count).format(count=whole(count))
