"""`seeding`: k-means++, draw by draw."""

from dataclasses import replace

import numpy as np

from kmeans_core.algorithm.trace import Draw
from kmeans_core.numbers import percent
from kmeans_core.search.crowded_start import CrowdedStart
from kmeans_core.stories.seeding import Lottery, SeedingStory
from kmeans_scenes.clip_scene import ClipScene
from kmeans_scenes.direction import theme
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.parts.board import Board
from kmeans_scenes.parts.cluster_names import ClusterNames
from kmeans_scenes.parts.crowding import crowded
from kmeans_scenes.parts.layout import Stack
from kmeans_scenes.parts.motion import appear, dim, in_turn, staggered, together, vanish
from kmeans_scenes.parts.rounds import Rounds
from kmeans_scenes.parts.run_panel import RunPanel
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.parts.swelling import Swelling
from kmeans_scenes.seeding import script
from kmeans_scenes.seeding.blank_badges import keep_on_their_points, spread_out
from kmeans_scenes.seeding.crowded_view import CrowdedView
from kmeans_scenes.seeding.draw_panel import DrawPanel
from kmeans_scenes.seeding.group_outline import GroupOutline
from kmeans_scenes.seeding.sampling_view import SamplingView
from kmeans_scenes.seeding.slices import Slices
from kmeans_scenes.seeding.success_rates import SuccessRates, verdict
from kmeans_scenes.words import N_, _, ngettext

_BAR_HEIGHT, _LOW_BAR_HEIGHT, _POINTER_HEIGHT = 48, 40, 44
_MARGIN, _NARROW_MARGIN = 44, 30
_MANY_POINTS = 100  # Their discs stay small enough for the narrow margin.
_MOST_ROUNDS_IN_STEPS = 5
_SECONDS_FOR_THE_REST = 9.0
_MOST_EXCESS_IN_PERCENT = 5.0  # Beyond 500%, a percentage is hard to take in.


class SeedingScene(ClipScene[SeedingStory]):
    title = N_("k-means++")
    can_stack = True
    panel_is_the_lesson = False

    def construct(self) -> None:
        self.show_points()
        if self.story.crowded:
            self.crowd_together(self.story.crowded)
        self.draw_the_first()
        self.measure_one_point()
        self.swell()
        self.line_up()
        self.throw_the_pointer()
        if self.story.run.k == 2:
            self.compare_chances(self.story.draws[1])
        self.shrink()
        if self.story.run.k > 2:
            self.compare_chances(self.story.draws[2])
            self.draw_the_rest()
        self.run_the_loop()
        if not self.story.greedy:
            self.try_candidates()
        self.count_successes()

    def setup(self) -> None:
        super().setup()
        data, run = self.story.data, self.story.run
        layout, rows = self.layout, Stack(self.layout.stage)
        bar = rows.take_last(_BAR_HEIGHT if layout.stage.height > 600 else _LOW_BAR_HEIGHT)
        margin = _NARROW_MARGIN if data.n >= _MANY_POINTS else _MARGIN
        self.stage = stage = Stage(
            data, rows.rest.trimmed(bottom=_POINTER_HEIGHT), ticks=not crowded(run.k), margin=margin
        )
        self.board = Board(stage, run.start)
        self.board.centroids.hide()
        self.numbered_arrangement = keep_on_their_points(self.board.centroids, run.start)
        # Clusters are numbered by where they end, which would read as the order of the draws.
        self.numbers = [badge.number.paint(opacity=0) for badge in self.board.centroids.badges]
        discs = Swelling(stage)
        bar = replace(bar, left=stage.box.left, right=stage.box.right)
        slices = Slices(bar, discs.of_row, self.story.groups)
        self.crowded_view: CrowdedView | None = None
        self.panel_box = layout.panel
        if not layout.is_stacked:
            self.panel_box = layout.panel.trimmed(bottom=_BAR_HEIGHT + _POINTER_HEIGHT)
        self.panel = DrawPanel(self.panel_box, run.k, self.story.candidates, layout.is_stacked)
        self.sampling = SamplingView(stage, discs, self.board.centroids, slices, self.panel)
        # With no panel beside the bar, its note borrows the pointers' row until they come.
        self.note_stays = layout.shows_panel and not layout.is_stacked
        self.bar_note = slices.note_in(layout.panel) if self.note_stays else slices.note_above()

    def facts(self) -> dict[str, object]:
        story = self.story
        return super().facts() | {"candidates": story.candidates, "columns": story.data.dimensions}

    def show_points(self) -> None:
        self.add(self.stage)
        caption = ngettext(
            "Where should {k} centroid start?",
            "Where should {k} centroids start?",
            self.story.run.k,
        )
        with self.beat("points", caption):
            with self.saying(_("Every centroid needs a place to begin.")):
                self.play(appear(self.sampling.discs).lasting(0.9))
            if not self.story.crowded:
                self._warn_of_crowding()

    def _warn_of_crowding(self) -> None:
        """In words, since no start that was tried on this data goes wrong in that way."""
        groups = self.story.groups
        one, other = (
            GroupOutline(self.stage, groups == each, theme().text)
            for each in (groups.min(), groups.max())
        )
        said = _("Picked at random, they may crowd into one region, and leave another with none.")
        self.say(said, one, other)
        said = _(
            "A centroid only follows its own points, so on some data the loop never mends that."
        )
        self.say(said, one)

    def crowd_together(self, start: CrowdedStart) -> None:
        self.crowded_view = view = CrowdedView(self.stage, start, self.story.groups, self.panel_box)
        centroids, count = view.board.centroids, len(start.crowd)
        with self.beat("crowded", _("Picked at random, they can crowd together."), count=count):
            with self.saying(_("Suppose we just pick points at random.")):
                self.play(centroids.drop().lasting(0.8))
            said = ngettext(
                "Of the groups in our best answer, this one gets {count} centroid, and this none.",
                "Of the groups in our best answer, this one gets {count} centroids, and this none.",
                count,
            )
            with self.saying(said):
                self.play(appear(view.shared), centroids.pulse(start.crowd))
                if self.is_narrated:
                    self.wait(1.4)
                self.play(appear(view.empty))
            self.say(_("Can the loop repair that?"), pause=2)
        # Note: {excess} is a percentage.
        caption = _("They stay crowded: inertia ends {excess} above the best.")
        price = _("That leaves too few for the rest, so inertia ends {excess} above our best.")
        if start.excess > _MOST_EXCESS_IN_PERCENT:
            caption = _("They stay crowded: inertia ends far above the best.")
            price = _("That leaves too few for the rest, so inertia ends far above our best.")
        with self.beat("stuck", caption, excess=percent(start.excess)):
            said = _("Sometimes, but not here: the spare centroid’s points never lead it away.")
            with self.saying(said):
                self.play(view.hand_over(), vanish(self.sampling.discs))
                self.play(view.run_the_loop())
            neglected = [view.empty] if view.empty in view.lasting else []
            self.say(price, *neglected, view.panel.inertia)

    def draw_the_first(self) -> None:
        sampling, panel, first = self.sampling, self.panel, self.story.draws[0]
        colour = theme().cluster(first.cluster)
        with self.beat("first", _("The first centroid is any point, all equally likely.")):
            with self.saying(_("So let’s spread the start out, with a method called k-means++.")):
                if self.crowded_view:
                    self.play(vanish(*self.crowded_view.parts), appear(sampling.discs))
                self.play(appear(panel.title).lasting(0.3))
            with self.saying(
                _("Its first centroid is a blind pick: each point has one chance in {n}.")
            ):
                self.play(sampling.single_out(first.point, colour), appear(panel.uniform_legend))
                chance = panel.drawn.state(*sampling.chance_of(first.point), colour)
                self.play(chance, appear(panel.drawn, panel.uniform).lasting(0.3))
                self.wait(0.4)
                self.play(sampling.place(first))

    def measure_one_point(self) -> None:
        sampling, panel, row = self.sampling, self.panel, self.story.example
        caption = _("D is a point’s distance to its nearest centroid.")
        if not self.story.data.view.exact:
            caption = ngettext(
                "D: distance to the nearest centroid, in {columns} column.",
                "D: distance to the nearest centroid, in all {columns} columns.",
                self.story.data.dimensions,
            )
        with self.beat("distance", caption, rest=0.1):
            with self.saying(script.about_the_distance(self.story)):
                going = vanish(panel.uniform, panel.uniform_legend, panel.drawn)
                self.play(going, sampling.next_draw(rescale=False))
                self.play(sampling.single_out(row, theme().text), appear(panel.legend))
                self.play(sampling.measure(row, theme().text))
            self.say(
                _("A large D suggests a place that still needs a centroid."),
                self.stage.pixel_of(row),
            )

    def swell(self) -> None:
        sampling, rule = self.sampling, self.panel.rule
        caption = _("Area shows chance, which grows with distance squared.")
        with self.beat("swell", caption, core=True):
            said = _("So the further away a point is, the likelier it is to be picked.")
            with self.saying(said):
                self.play(sampling.clear())
                self.play(sampling.swell())
            pixel = sampling.discs.disc_of(self.story.example, sampling.lottery.weights)[0]
            self.say(_("Area shows that chance: twice as far, four times as likely."), pixel)
            said = _(
                "The formula is D squared over the total, "
                "because that is the point’s share of the inertia."
            )
            with self.saying(said):
                self.play(appear(rule))
                self.point_at(rule, 2.5)

    def line_up(self) -> None:
        sampling, groups = self.sampling, self.story.groups
        chances = sampling.lottery.chances_of(groups)
        likeliest = int(chances.argmax())
        with self.beat("slices", _("The same chances line up as slices of a bar."), core=True):
            said = _("Lay all the points’ chances end to end, to make a bar.")
            with self.saying(said):
                flight = sampling.slices.line_up(sampling.lottery.weights, sampling.discs)
                self.play(flight, appear(sampling.slices, self.bar_note))
            said = _("The method can’t see groups, yet this region fills {share} of the bar.")
            with self.saying(said, share=percent(float(chances[likeliest]))):
                block = sampling.slices.block_of(likeliest)
                self.play(sampling.outline(groups == likeliest, block))

    def throw_the_pointer(self) -> None:
        made, panel, sampling = self.story.draws[1], self.panel, self.sampling
        needed = panel.for_candidates if self.story.greedy else panel.for_one_pointer
        coming = [part for part in needed if part not in panel.for_the_rule]
        going = [part for part in panel.for_the_rule if part not in needed]
        if not self.note_stays:
            going.append(self.bar_note)
        if self.story.greedy:
            caption = ngettext(
                "{candidates} pointer lands at random.",
                "{candidates} pointers land at random.",
                self.story.candidates,
            )
            with self.beat("pointer", caption, core=True):
                with self.saying(
                    _("Now throw pointers at random: each picks the point whose slice it hits.")
                ):
                    self.play(vanish(*going), sampling.clear())
                    self.play(appear(*coming).lasting(0.3))
                    self.play(sampling.throw_candidates(made))
                said = _(
                    "Drawing several candidates, as scikit-learn does, is called greedy k-means++."
                )
                self.say(said, panel.table)
            self.keep_the_best(made, core=True)
            return
        caption = _("A pointer lands at random, and picks a point.")
        said = _("Throw a pointer at random, and take the point whose slice it hits.")
        with self.beat("pointer", caption, core=True), self.saying(said):
            clearing = sampling.clear()
            self.play(sampling.throw(made, lap=True), vanish(*going), clearing)
            self.play(sampling.compare(made), appear(*coming).lasting(0.3))

    def keep_the_best(self, made: Draw, core: bool = False) -> None:
        said = _("It tries each, and keeps whichever leaves the least inertia.")
        caption = _("Keep the candidate that cuts the inertia most.")
        with self.beat("keep", caption, core=core), self.saying(said):
            self.play(self.sampling.weigh(made, preview=not core))

    def shrink(self) -> None:
        sampling, made = self.sampling, self.story.draws[1]
        with self.beat("shrink", _("It becomes a centroid, and its neighbours shrink."), core=True):
            with self.saying(
                _("With a centroid there, any point near it gets a smaller D, and a thinner slice.")
            ):
                self.play(sampling.place(made))
                self.play(sampling.shrink().lasting(1.6))
            said = _(
                "That works against crowding, because draws favour places with no centroid yet."
            )
            weights, far = sampling.lottery.weights, sampling.lottery.farthest
            if weights.any():
                block = sampling.slices.block_of(self.story.groups[far])
                self.say(said, [sampling.discs.disc_of(far, weights)[0], block])

    def compare_chances(self, made: Draw) -> None:
        """The draw stays marked, for the beat that follows to place it."""
        sampling, fresh = self.sampling, made is not self.story.draws[1]
        caption = _("Far points are likelier, not certain.")
        farthest = sampling.lottery.farthest
        has_copies = any(sampling.discs.copies_of(row) > 1 for row in (made.point, farthest))
        said = _("This draw passes over the farthest point.")
        if sampling.lottery.is_farthest(made.point):
            said = _("This draw lands on the farthest point.")
        if sampling.lottery.is_the_only_choice(made.point):
            caption = _("Only one spot is left to draw.")
            if made.chance == 1:
                caption = _("Only one point is left to draw.")
        elif has_copies:
            caption = _("Far points are likelier, and equal points add their chances.")
        elif sampling.lottery.is_farthest(made.point):
            caption = _("It drew the farthest point: likeliest, but not certain.")
        with self.beat("chance", caption, core=True, rest=0.7):
            with self.saying(said):
                if fresh:
                    self.play(self._cleared_for_next_draw())
                    self.play(self._thrown(made))
                self.play(sampling.measure(made.point, theme().cluster(made.cluster)))
            with self.saying(_("Why not simply take the farthest every time?"), pause=2):
                self.play(sampling.compare(made, marked=True))
            heavier = sampling.lottery.outweighing_the_farthest(self.story.groups)
            targets = [sampling.slices.box_of(farthest)]
            if heavier is not None:
                targets.append(sampling.slices.block_of(heavier))
            self.say(script.why_not_the_farthest(heavier is not None), *targets)

    def draw_the_rest(self) -> None:
        sampling, k = self.sampling, self.story.run.k
        third, *rest = self.story.draws[2:]
        caption = ngettext(
            "Draw again, until there is {k} centroid.",
            "Draw again, until there are {k} centroids.",
            k,
        )
        if not rest:
            caption = ngettext("That makes {k} centroid.", "That makes {k} centroids.", k)
        shares = 0.85 ** np.minimum(np.arange(len(rest)), 6)
        lengths = shares * min(2.4, _SECONDS_FOR_THE_REST / (shares.sum() or 1))
        said = _("We go on like this, measuring D afresh each time, until we have {k}.")
        if not rest:
            said = _("That point becomes the last centroid, and our start is complete.")
        with self.beat("repeat", caption, rest=0.1), self.saying(said):
            self.play(staggered(sampling.place(third), sampling.shrink(), lag=0.3))
            for made, seconds in zip(rest, lengths.tolist(), strict=True):
                self.play(self._cleared_for_next_draw().lasting(0.17 * seconds))
                self.play(self._thrown(made).lasting(0.53 * seconds))
                placing = staggered(sampling.place(made), sampling.shrink(), lag=0.3)
                self.play(placing.lasting(0.3 * seconds))

    def run_the_loop(self) -> None:
        run, board, discs = self.story.run, self.board, self.sampling.discs
        self.run_panel = RunPanel(run, self.panel_box)
        rounds, middle = Rounds(run, board, self.run_panel), range(1, len(run.rounds) - 1)
        with self.beat("loop", _("From this start, the usual loop takes over."), rest=0.7):
            with self.saying(script.about_the_start(self.story)):
                going = vanish(*self._draw_parts(self.story.greedy))
                self.play(going, discs.swell(None).lasting(0.5), self.sampling.notes.hand_back())
                for number in self.numbers:
                    number.paint(opacity=1)
                spreading = spread_out(board.centroids, self.numbered_arrangement)
                coming = appear(self.run_panel, board.points, *self.numbers)
                self.play(coming, vanish(discs), spreading)
                self.play(in_turn(rounds.assign(0), rounds.update(0)).lasting(1.9))
            with self.saying(script.about_the_end(self.story)):
                if len(middle) > _MOST_ROUNDS_IN_STEPS:
                    self.play(rounds.fast_forward(middle).lasting(2.0))
                elif middle:
                    self.play(rounds.speeding_up(middle, min(2.4, 1.2 * len(middle))))
                self.play(rounds.settle().lasting(1.0))
                self.names = ClusterNames(self.stage, board.centroids, self.story.cluster_names())
                if self.names:
                    self.play(self.names.introduce())
                self.point_at(self.run_panel.inertia)

    def try_candidates(self) -> None:
        """Back to the second draw, as scikit-learn makes it."""
        sampling, board = self.sampling, self.board
        first, second = (
            replace(made, cluster=own.cluster)
            for made, own in zip(self.story.greedy_draws, self.story.draws, strict=False)
        )
        caption = ngettext(
            "Greedy k-means++, as in scikit-learn, draws {candidates} candidate.",
            "Greedy k-means++, as in scikit-learn, draws {candidates} candidates.",
            self.story.candidates,
        )
        with self.beat("candidates", caption):
            with self.saying(_("A single draw can still go badly.")):
                going = vanish(self.run_panel, board.cells, board.points, self.names)
                self.play(going, dim(board.centroids, 0))
                self._rewind(first)
                shown = appear(sampling.discs, *self._draw_parts(greedy=True))
                placing = sampling.place(first)
                self.play(shown, placing, sampling.notes.take_over(sampling.lottery.weights))
            said = _(
                "So the scikit-learn library draws several candidates, which is called "
                "greedy k-means++."
            )
            with self.saying(said):
                self.play(sampling.throw_candidates(second))
        self.keep_the_best(second)

    def count_successes(self) -> None:
        odds = self.story.odds
        rates = SuccessRates(self.layout.body, odds, self.story.candidates, self.layout.is_stacked)
        caption = ngettext(
            "Try {seeds} start of each kind: which reach the best?",
            "Try {seeds} starts of each kind: which reach the best?",
            odds.seeds,
        )
        with self.beat("rates", caption, seeds=odds.seeds):
            with self.saying(_("Does all this pay off?")):
                self._clear_the_stage()
                self.play(appear(rates))
            with self.saying(_("Each dot is a run, and solid ones end near the lowest inertia.")):
                self.play(rates.count())
        plain, textbook, greedy = (percent(odds.reached(init).mean(), 3) for init in odds.trials)
        with self.beat("verdict", verdict(odds), rest=2.0):
            said = _(
                "Random starts get there {plain} of the time, textbook k-means++ {textbook}, "
                "and greedy {greedy}."
            )
            with self.saying(said, plain=plain, textbook=textbook, greedy=greedy):
                self.play(rates.sum_up())
                for tally in rates.tallies:
                    self.point_at(tally.share, 2.0)
            with self.saying(script.moral(odds)):
                self.point_at(max(rates.tallies, key=lambda tally: tally.successes), 3.0)

    def _clear_the_stage(self) -> None:
        board, sampling = self.board, self.sampling
        shown: list[Shape | Part] = [self.stage, board.centroids.trails, *board.centroids.markers]
        if self.story.greedy:
            self.play(vanish(*shown, board.cells, board.points, self.run_panel, self.names))
        else:
            shown += [sampling.discs, sampling.notes, *self._draw_parts(greedy=True)]
            self.play(vanish(*shown), sampling.clear())

    def _cleared_for_next_draw(self) -> Tween:
        wiping = [self.panel.table.wipe()] if self.story.greedy else []
        return together(self.sampling.next_draw(), *wiping)

    def _thrown(self, made: Draw) -> Tween:
        if self.story.greedy:
            thrown = self.sampling.throw_candidates(made)
            return in_turn(thrown, self.sampling.weigh(made)).lasting(2.6)
        return staggered(self.sampling.throw(made), self.sampling.compare(made), lag=1.1)

    def _draw_parts(self, greedy: bool) -> list[Shape | Part]:
        panel = self.panel
        parts: list[Shape | Part] = [panel.title, self.sampling.slices]
        if self.note_stays:
            parts.append(self.bar_note)
        return parts + (panel.for_candidates if greedy else panel.for_one_pointer)

    def _rewind(self, first: Draw) -> None:
        sampling, points = self.sampling, self.story.data.points
        start = self.story.run.start.copy()
        start[first.cluster] = points[first.point]
        keep_on_their_points(sampling.centroids, start)
        self.numbers[first.cluster].paint(opacity=0)
        sampling.lottery = Lottery(points)
        sampling.discs.jump(weights := sampling.lottery.weights_with(first.point))
        sampling.slices.jump(weights)
        same = first.point == self.story.draws[0].point
        # Note: “Draw 2” is the second random draw.
        self.panel.title.set_text(_("Back to draw 2") if same else _("A new start: draw 2"))
        self.panel.farthest.reset()
