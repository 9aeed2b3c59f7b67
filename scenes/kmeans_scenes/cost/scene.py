"""`cost`: what one round costs, and what all pairs would."""

from collections.abc import Callable

import numpy as np
from manim import linear

from kmeans_core.arrays import Floats, sample_rows
from kmeans_core.numbers import whole
from kmeans_core.stories.cost import MILLION, CostStory, Work
from kmeans_scenes.clip_scene import ClipScene
from kmeans_scenes.cost import script
from kmeans_scenes.cost.growth import Growth, rounded, two_digits
from kmeans_scenes.cost.ledger import Ledger, pairs_working, round_working
from kmeans_scenes.cost.web import MOST_LINES, Web, opacity_for
from kmeans_scenes.engine.shape import Part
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
        self.make_a_block()
        self.pair_one_point()
        self.pair_every_point()
        self.run_to_the_end()
        self.grow()
        self.compare()
        self.conclude()

    def setup(self) -> None:
        super().setup()
        story, run = self.story, self.story.run
        self.picture_box, ledger_box = self.layout.body.split(676)
        self.stage = Stage(story.data, self.picture_box, include=[run.start])
        self.board = Board(self.stage, run.start)
        noun = self.in_spoken_terms(ngettext("point", "points", 1))
        self.ledger = Ledger(story.here, len(run.rounds), noun, ledger_box)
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
            # Note: 10⁹, or 10⁶.
            "large": _("a million") if story.large.n == MILLION else _("a billion"),
            "k_distances": _distances(k),
            "k_averages": ngettext("{k} average", "{k} averages", k).format(k=whole(k)),
            "others": _distances(others),
        }

    def show_the_start(self) -> None:
        self.add(self.stage)
        with self.beat("question", _("How much work is one round? Count the distances.")):
            with self.saying(_("A method is only useful if it finishes, even on a lot of data.")):
                self.play(self.board.points.scatter())
            with self.saying(
                _("Seconds depend on the computer, so we’ll count distances instead.")
            ):
                self.play(self.board.centroids.drop(), appear(self.ledger.round))
            self.say(_("How many does one round have to measure?"), self.ledger.round, pause=2)

    def measure_one_point(self) -> None:
        self.fan, ledger = self._to_centroids(self.pixel[None]), self.ledger
        caption = ngettext(
            "One point: {k} distance, one per centroid.",
            "One point: {k} distances, one per centroid.",
            self.story.run.k,
        )
        with self.beat("one-point", caption, core=True):
            with self.saying(_("Take just one point.")):
                self.play(appear(self.ring).lasting(0.3))
            with self.saying(script.what_one_point_needs(self.story.run.k)):
                self.play(self.fan.draw().lasting(0.7), ledger.count_first_row(0.7))
            with self.saying(
                _("Let’s lay down a tile for each distance, so this point fills one row.")
            ):
                tiles = ledger.grid.fill_first_row(self.pixel, self._centroid_pixels())
                self.play(appear(ledger.grid.headings), tiles)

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
            with self.saying(_("Every point needs a row like that, with its own distances.")):
                sampled = self.note.show_if(len(pixels) < work.n)
                self.play(vanish(self.ring, self.fan).lasting(0.2), sampled)
                self.play(self.web.draw().lasting(2.2), ledger.count_other_rows(2.2))
            with self.saying(
                _("We call the number of points n, so a round measures n times k distances.")
            ):
                self.play(ledger.round.working.change(round_working(work)))
                self.point_at(ledger.round.working, 3)
            self.say(_("Here that’s {n} times {k}, which makes {distances}."), ledger.round.value)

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
            with self.saying(_("Each point joins its nearest centroid, and that’s assign done.")):
                self.play(vanish(self.web).lasting(0.16))
                join = board.points.recolour(first.labels).lasting(0.6)
                self.play(self.note.show_if(False), join, appear(spokes))
            with self.saying(
                _("Update adds no tiles, because to find a mean, we only add up and divide.")
            ):
                board.centroids.head_for(first.centroids)
                moves = Tween(one_by_one, seconds=1.4).eased(linear)
                self.play(appear(ledger.averages), moves, ledger.count_averages(1.4))
        self.spokes = spokes

    def make_a_block(self) -> None:
        ledger = self.ledger
        if ledger.tiles_shrink:
            sentence = _("Now let’s zoom out, until we can see every row at once.")
        else:
            sentence = _("Now let’s push these tiles aside, to make some room.")
        with self.beat("block", _("One round, as one block."), core=True, rest=0.4):
            with self.saying(sentence):
                self.play(vanish(ledger.grid.headings, ledger.averages).lasting(0.2))
                self.play(ledger.zoom_out())
            with self.saying(
                _("This block is one whole round: the bigger its area, the more work.")
            ):
                self.play(appear(ledger.block_key, ledger.dimensions).lasting(0.3))
                self.point_at(ledger.grid, 3)

    def pair_one_point(self) -> None:
        ledger, n = self.ledger, self.story.data.n
        others = self.pixels[sample_rows(len(self.pixels), 300)]
        self.fan = self._between(np.broadcast_to(self.pixel, others.shape), others)
        caption = _("Some methods compare each point with every other.")
        with self.beat("one-to-all", caption, core=True):
            with self.saying(
                _("To see if that’s a lot, compare it with methods that have no centroids.")
            ):
                grey = self.board.points.recolour(np.full(n, -1)).lasting(0.6)
                self.play(
                    vanish(self.spokes, ledger.dimensions), grey, dim(self.board.centroids, 0)
                )
            with self.saying(_("Some of those measure from each point to every other.")):
                self.play(appear(self.ring, ledger.pairs), self.note.show_if(len(others) < n))
                self.play(self.fan.draw().lasting(1.2), ledger.count_first_pairs(1.2))
            self.say(
                _("Then this point alone has a row of {count}, where k-means needed {k}."),
                ledger.triangle,
                count=n - 1,
            )

    def pair_every_point(self) -> None:
        work, ledger = self.story.here, self.ledger
        pixels = self.pixels[sample_rows(len(self.pixels), 600)]
        pairs = np.column_stack(np.triu_indices(len(pixels), 1))
        pairs = pairs[sample_rows(len(pairs), MOST_LINES)]
        self.web = self._between(*pixels[pairs.T])
        if not work.is_far_cheaper:
            caption = _("On so few points, all pairs come to only {pairs}.")
        else:
            caption = ngettext(
                "That is {pairs} distance: about {ratio} times as many.",
                "That is {pairs} distances: about {ratio} times as many.",
                work.all_pairs,
            )
        with self.beat("all-pairs", caption, core=True, rest=1.0):
            with self.saying(
                _(
                    "A pair needs measuring only once, "
                    "so each point has one tile fewer than the last."
                )
            ):
                sampled = self.note.show_if(len(pairs) < work.all_pairs)
                self.play(vanish(self.ring, self.fan).lasting(0.2), sampled)
                self.play(self.web.draw().lasting(2.4), ledger.count_other_pairs(2.4))
            with self.saying(
                _("The tiles fill half a rectangle: n, times one less than n, divided by two.")
            ):
                working = ledger.pairs.working.change(pairs_working(work))
                self.play(working, appear(ledger.pairs_name))
                self.point_at(ledger.pairs.working, 3.5)
            self.say(script.how_pairs_compare(work), ledger.pairs.value, ledger.round.value)

    def run_to_the_end(self) -> None:
        story, board = self.story, self.board
        rounds = story.run.rounds
        if story.run_is_cheaper:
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
            with self.saying(
                _("To be fair, we should count every round, and this run takes {rounds}.")
            ):
                colour = board.points.recolour(rounds[0].labels).lasting(0.6)
                back = dim(board.centroids, 1)
                self.play(vanish(self.web), self.note.show_if(False), back, colour)
                race = board.fast_forward(rounds[1:], trail=False).lasting(2.2)
                self.play(race, self.ledger.repeat(1, len(rounds), 2.2))
            self.names = ClusterNames(self.stage, board.centroids, story.cluster_names())
            if self.names:
                self.play(self.names.introduce())
            self.say(script.how_the_run_compares(story), self.ledger.grid, self.ledger.triangle)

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
            with self.saying(script.what_if_it_grew(large), pause=2):
                back = ledger.repeat(len(self.story.run.rounds), 1, 0.4)
                self.play(vanish(*self.board.parts, self.names, self.note), back)
                self.play(appear(growth), self.header.subtitle.change(f"k = {whole(here.k)}"))
            self.say(
                _(
                    "On this chart, "
                    "each level is a thousand times as many distances as the one below."
                ),
                *growth.levels[1:4],
            )
            with self.saying(
                _(
                    "Both counts climb as we add points, "
                    "but the count of all pairs climbs far faster."
                )
            ):
                self.play(Tween(update, seconds=4.0))
                self.play(growth.name_lines())

    def compare(self) -> None:
        with self.beat("linear", _("A round grows with n. All pairs grow with n squared.")):
            with self.saying(
                _(
                    "Double the points, and a round costs twice as much, "
                    "because its block only gets taller."
                )
            ):
                halves = self._demonstrate(self.ledger.double_the_block, 0.5)
            with self.saying(
                _(
                    "But the triangle gets both taller and wider, "
                    "so it costs about four times as much."
                )
            ):
                quarters = self._demonstrate(self.ledger.double_the_triangle, 0.9)
            with self.saying(
                _("That’s called growing with n squared, and it’s why the gap keeps widening.")
            ):
                self.play(self.growth.state_the_laws())
                self.point_at(self.growth.ends)
        self.doublings = (halves, quarters)

    def conclude(self) -> None:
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
        with self.beat("result", caption, rest=1.8):
            with self.saying(
                ngettext(
                    "At this size, "
                    "measuring all pairs once would pay for about {large_ratio} round.",
                    "At this size, "
                    "measuring all pairs once would pay for about {large_ratio} rounds.",
                    rounds,
                )
            ):
                self.play(self.growth.measure_gap(), vanish(*self.doublings))
                self.point_at(self.ledger.pairs.value)
                self.point_at(self.ledger.round.value)
            self.say(_("Beside them, one round is too thin to draw."), self.ledger.thin_note)
            self.say(
                _(
                    "So k-means copes with big data, "
                    "because it compares points only with centroids, and never with each other."
                ),
                self.ledger.round,
            )

    def _demonstrate(self, marking: Callable[[], tuple[Part, Tween]], seconds: float) -> Part:
        """Without a voice it takes only these seconds. Gives the marks that it leaves."""
        marks, motion = marking()
        self.play(motion if self.is_narrated else motion.lasting(seconds))
        return marks

    def _centroid_pixels(self) -> Floats:
        return self.stage.box.inset(4).clamp(self.board.centroids.pixels)

    def _to_centroids(self, pixels: Floats) -> Web:
        k, centroids = self.story.run.k, self._centroid_pixels()
        starts, ends = np.repeat(pixels, k, axis=0), np.tile(centroids, (len(pixels), 1))
        return Web(starts, ends, np.tile(np.arange(k), len(pixels)), opacity_for(len(starts)))

    def _between(self, starts: Floats, ends: Floats) -> Web:
        stage, arch = self.stage, 0.0
        if stage.flat:
            arch = max(20, stage.line_y - stage.depth_of_pile - stage.box.top - 16)
        return Web(starts, ends, np.full(len(starts), -1), opacity_for(len(starts)), arch)


def _distances(count: int) -> str:
    return ngettext("{count} distance", "{count} distances", count).format(count=whole(count))
