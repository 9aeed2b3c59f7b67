"""`restarts`: what more starts, and better ones, buy and cost."""

from dataclasses import replace

import numpy as np

from kmeans_core.numbers import Figures, number, percent, whole
from kmeans_core.stories.restarts import RestartsStory
from kmeans_scenes.clip_scene import ClipScene
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.parts.board import Board
from kmeans_scenes.parts.cluster_names import ClusterNames
from kmeans_scenes.parts.layout import Stack
from kmeans_scenes.parts.marks import ring
from kmeans_scenes.parts.motion import appear, in_turn, morph, staggered, together, vanish
from kmeans_scenes.parts.points import Points
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.parts.text import Text
from kmeans_scenes.restarts.scoreboard import Column, Scoreboard
from kmeans_scenes.start_names import start_name
from kmeans_scenes.words import N_, _, ngettext

_READOUT_ROW = 62


class RestartsScene(ClipScene[RestartsStory]):
    title = N_("Restarts")

    def construct(self) -> None:
        random, best_of_random, careful, best_of_careful = self.scores.columns
        self.play_one_run()
        self.play_another_run()
        self.pile_up_random_starts(random)
        self.keep_the_lowest(random, best_of_random)
        self.keep_the_lowest_every_time(random, best_of_random)
        self.pile_up_careful_starts(careful)
        self.do_both(careful, best_of_careful)
        self.count_the_cost()
        self.name_the_defaults(best_of_random, careful)
        self.conclude()

    def setup(self) -> None:
        super().setup()
        self.scores = Scoreboard(self.story, self.layout.body)
        # The single runs are played where the other columns will stand.
        rows = Stack(replace(self.layout.body, left=self.scores.columns[1].box.left + 40))
        baseline = rows.take(_READOUT_ROW).bottom
        self.stage = Stage(self.story.data, rows.rest.trimmed(top=34))
        self.points = Points(self.stage)
        self.figures = Figures(run.inertia for run in self.story.runs)
        at, room = (self.stage.box.left, baseline), self.stage.box.width - 60
        self.readout = Text("", at, size=46, bold=True, tabular=True, max_width=room)

    def facts(self) -> dict[str, object]:
        return super().facts() | {"trials": self.story.odds.seeds}

    def play_one_run(self) -> None:
        scores = self.scores
        self.add(self.stage, self.readout)
        with self.beat("one-run", _("Run the loop from a random start…"), rest=0.1):
            with self.saying(_("Where the loop ends can depend on its start.")):
                self.play(
                    self.points.scatter().lasting(0.8),
                    appear(scores.names, scores.shelves, scores.columns[0]),
                )
            with self.saying(_("Here is one run, from centroids picked at random.")):
                self._run(0)
        said = _("It gets a dot on the upper shelf, because other starts end lower.")
        if self.story.strategies[0].reached[self.story.seeds[0]]:
            said = _(
                "It gets a dot on the lower shelf, because no start we tried did clearly better."
            )
        caption = _("…and mark its final inertia with a dot.")
        with self.beat("one-dot", caption, rest=0.6), self.saying(said):
            self._mark(0)

    def play_another_run(self) -> None:
        caption, said = _("Another start, another dot."), _("This one is no real improvement.")
        if self.story.second_is_lower:
            caption = _("Another start ends lower.")
            said = _("This one ends lower, so its clusters are tighter.")
        with self.beat("another-run", caption, rest=0.8):
            with self.saying(_("Running it all again, from a fresh start, is called a restart.")):
                grey = self.points.recolour(np.full(self.story.data.n, -1)).lasting(0.5)
                going = vanish(self.board.cells, self.board.centroids, self.names, self._ring)
                self.play(going, grey)
                self._run(1)
            with self.saying(said):
                self._mark(1)

    def pile_up_random_starts(self, column: Column) -> None:
        caption = ngettext(
            "Now try four recipes, {trials} time each.",
            "Now try four recipes, {trials} times each.",
            self.story.odds.seeds,
        )
        said = _("To see how much is luck, we need many trials of each recipe.")
        with self.beat("compare", caption, rest=0.1), self.saying(said):
            self.play(vanish(*self.board.parts, self.names, self.readout, self._ring))
            self.play(staggered(*map(appear, self.scores.columns[1:]), lag=0.25))
        caption = _("One random start reaches the best {share} of the time.")
        with self.beat("random", caption, core=True, share=percent(column.strategy.share, 3)):
            said = _("A run succeeds if it ends within one percent of the lowest inertia we found.")
            with self.saying(said):
                self.play(in_turn(column.pile.fill().lasting(2.4), column.score()))
            self.say(_("A single random start succeeds {share} of the time."), column.share)

    def keep_the_lowest(self, source: Column, column: Column) -> None:
        starts, kept = column.strategy.starts, column.strategy.kept[0]
        pixels, radius = source.pile.pixels, source.pile.radius + 6
        rings = {seed: ring(pixels[seed], radius) for seed in column.strategy.picks[0].tolist()}
        with self.beat("several", _("Which of these runs would you keep?"), starts=starts):
            said = _("Suppose we make {starts} runs instead of one. Which should we keep?")
            with self.saying(said, pause=2):
                ringing = (appear(each).lasting(0.2) for each in rings.values())
                self.play(staggered(*ringing, lag=0.08))
        caption = _("Take {starts} of those runs, and keep the lowest.")
        said = _("The one with the lowest inertia, because its clusters are the tightest.")
        with (
            self.beat("keep-lowest", caption, core=True, rest=0.1, starts=starts),
            self.saying(said),
        ):
            self.hold_still(0.7)
            lowest = rings.pop(kept)
            self.play(vanish(*rings.values()))
            carry = morph(lowest, outlines.circles(column.pile.pixels[0], radius)).lasting(0.9)
            self.play(together(column.pile.fill(1, pixels[kept]).lasting(0.9), carry))
            self.play(vanish(lowest).lasting(0.2))

    def keep_the_lowest_every_time(self, source: Column, column: Column) -> None:
        caption = ngettext(
            "Do that {trials} time.", "Do that {trials} times.", self.story.odds.seeds
        )
        with self.beat("best-of-random", caption, core=True, rest=0.5):
            said = _(
                "Each start is a fresh chance, so now we only fail if all of them are unlucky."
            )
            with self.saying(said):
                self._all_trials(source, column)
            share = percent(column.strategy.share, 3)
            self.say(_("Here, that succeeds {share} of the time."), column.share, share=share)
            if column.strategy.match is not None:
                self.say(
                    _("Below is how well its clusters match the known groups."),
                    column.match,
                )

    def pile_up_careful_starts(self, column: Column) -> None:
        caption = _("One greedy k-means++ start reaches it {share} of the time.")
        with self.beat("k-means++", caption, core=True, share=percent(column.strategy.share, 3)):
            said = _("We can also spread the start out, with a method called greedy k-means++.")
            with self.saying(said):
                self.point_at(column.heading)
                self.play(in_turn(column.pile.fill().lasting(2.2), column.score()))
            self.say(_("One such start scores {share}."), column.share)

    def do_both(self, source: Column, column: Column) -> None:
        caption = _("Keep the best of {starts} of those: {share} reach it.")
        strategy, share = column.strategy, percent(column.strategy.share, 3)
        said = _("And we can do both: spread each start out, and keep the best of {starts}.")
        beat = self.beat("both", caption, core=True, rest=0.6, starts=strategy.starts, share=share)
        with beat, self.saying(said):
            self._all_trials(source, column)

    def count_the_cost(self) -> None:
        rounds = [strategy.rounds for strategy in self.story.strategies]
        caption = _("Restarts cost rounds: {many} for best of ten, {few} for one.")
        many, few = number(rounds[1], 2), number(rounds[0], 2)
        said = _("The price is time, because every extra start needs a whole run of its own.")
        with self.beat("cost", caption, core=True, rest=0.8, many=many, few=few), self.saying(said):
            self.play(
                staggered(*(each.show_cost(max(rounds)) for each in self.scores.columns), lag=0.4)
            )

    def name_the_defaults(self, random: Column, careful: Column) -> None:
        caption = _("By default, scikit-learn makes one greedy k-means++ run.")
        said = _("Left alone, the scikit-learn library spreads its start out, but never restarts.")
        with self.beat("auto", caption, rest=0.1), self.saying(said):
            # Note: Labels the recipe that scikit-learn uses by default.
            self._point_out(careful, careful.tag(_("the default")), self.scores.default_name)
        said = _("Ask it for random starts, and it keeps the best of ten.")
        caption = _("With random starts, it makes ten.")
        with self.beat("auto-random", caption, rest=0.1), self.saying(said):
            self._point_out(random, random.tag(_("with random starts")))

    def conclude(self) -> None:
        winner = self.scores.columns[self.story.surest[0]]
        strategy = winner.strategy
        caption = _verdict(
            strategy.starts, strategy.init == "random", tied=len(self.story.surest) > 1
        )
        init, share = start_name(strategy.init), percent(strategy.share, 3)
        with self.beat(
            "verdict", caption, rest=2.2, init=init, starts=strategy.starts, share=share
        ):
            with self.saying(_("Here, no recipe succeeds more often than this one.")):
                self.play(appear(winner.frame(theme().cluster(2))))
            said = _(
                "Restarts can’t promise the best answer, but since we keep the lowest, "
                "one more can never raise the inertia."
            )
            self.say(said, winner.pile.lower)

    def _run(self, index: int) -> None:
        run = self.story.runs[index]
        self.board = board = Board(self.stage, run.start, self.points)
        # Note: A noun: the first or second start.
        words = _("Start {number}").format(number=whole(index + 1))
        self.play(board.centroids.drop().lasting(0.8), self.readout.change(words))
        self.play(board.first_assignment(run.rounds[0]).lasting(0.7))
        self.play(board.fast_forward(run.rounds, trail=False).lasting(1.6))
        words = _("Start {number} ends at inertia {inertia}").format(
            number=whole(index + 1), inertia=self.figures(run.inertia)
        )
        self.play(self.readout.change(words))
        self.names = ClusterNames(self.stage, board.centroids, self.story.cluster_names(run))
        if self.names:
            self.play(appear(self.names))

    def _mark(self, index: int) -> None:
        """The dot comes out of the figure that it stands for."""
        pile, box = self.scores.columns[0].pile, self.readout.box
        source = np.array([box.right + 36, box.centre[1]])
        self._ring = ring(source, 18)
        end = outlines.circles(pile.pixels[self.story.seeds[index]], 18)
        self.play(appear(self._ring).lasting(0.2))
        self.play(pile.fill(1, source).lasting(1.1), morph(self._ring, end).lasting(1.1))

    def _all_trials(self, source: Column, column: Column) -> None:
        sources = source.pile.pixels[column.strategy.kept]
        self.play(in_turn(column.pile.fill(sources=sources), column.score()))

    def _point_out(self, column: Column, *labels: Text) -> None:
        """The labels stay when the frame has gone."""
        frame = column.frame(theme().text)
        self.play(appear(frame, *labels))
        self.hold_still(2.0)
        self.play(vanish(frame))


def _verdict(starts: int, is_random: bool, tied: bool) -> str:
    if tied and starts == 1:
        if is_random:
            return _("Surest, in the fewest rounds: one random start.")
        return _("Surest, in the fewest rounds: one greedy k-means++ start.")
    if tied:
        if is_random:
            return _("Surest, in the fewest rounds: best of {starts} random.")
        return _("Surest, in the fewest rounds: best of {starts} greedy k-means++.")
    if starts == 1:
        if is_random:
            return _("Surest here: one random start, at {share}.")
        return _("Surest here: one greedy k-means++ start, at {share}.")
    if is_random:
        return _("Surest here: best of {starts} random, at {share}.")
    return _("Surest here: best of {starts} greedy k-means++, at {share}.")
