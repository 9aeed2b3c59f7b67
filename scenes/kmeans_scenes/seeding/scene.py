"""`seeding`: k-means++, draw by draw."""

from dataclasses import replace

from kmeans_core.algorithm.trace import Draw, Init
from kmeans_core.search.odds import Odds
from kmeans_core.stories.seeding import Lottery
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.parts.board import Board
from kmeans_scenes.parts.crowding import crowded
from kmeans_scenes.parts.layout import BODY, PANEL, STAGE
from kmeans_scenes.parts.motion import appear, dim, in_turn, staggered, vanish
from kmeans_scenes.parts.rounds import Rounds
from kmeans_scenes.parts.run_panel import RunPanel
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.parts.tally import Tally
from kmeans_scenes.parts.text import Text
from kmeans_scenes.seeding.draw_panel import BLANK, CandidateTable
from kmeans_scenes.seeding.draws import DrawBeats
from kmeans_scenes.seeding.picking import Picking
from kmeans_scenes.start_names import start_heading

_BAR_HEIGHT = 46
_ABOVE_THE_BAR = STAGE.bottom - 90
_MOST_ROUNDS_IN_STEPS = 5


class SeedingScene(DrawBeats):
    def construct(self) -> None:
        self.show_points()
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
        room, ticks = replace(STAGE, bottom=_ABOVE_THE_BAR), not crowded(self.story.run.k)
        self.stage = stage = Stage(self.story.data, room, ticks=ticks)
        self.board = Board(stage, self.story.run.start)
        self.board.centroids.hide()
        # Clusters are numbered by where they end, which would read as the order of the draws.
        self.numbers = [badge.number.paint(opacity=0) for badge in self.board.centroids.badges]
        bar = Box(stage.box.left, STAGE.bottom - _BAR_HEIGHT, stage.box.right, STAGE.bottom)
        self.picking = Picking(stage, self.board.centroids, bar)
        self.table = CandidateTable(len(self.story.greedy_draws[1].candidates))

    def show_points(self) -> None:
        panel = self.picking.panel
        self.add(self.stage)
        with self.beat("points", "Where should {k} centroids start?"):
            self.play(appear(self.picking.discs).lasting(0.9))
            self.play(appear(panel.title, panel.uniform, panel.uniform_legend, panel.drawn))

    def run_the_loop(self) -> None:
        run, board, discs = self.story.run, self.board, self.picking.discs
        self.run_panel = RunPanel(run, replace(PANEL, bottom=_ABOVE_THE_BAR))
        rounds, middle = Rounds(run, board, self.run_panel), range(1, len(run.rounds) - 1)
        with self.beat("loop", "From this start, the usual loop takes over.", rest=0.7):
            self.play(vanish(*self._draw_parts()), discs.swell(None).lasting(0.5))
            for number in self.numbers:
                number.paint(opacity=1)
            self.play(appear(self.run_panel, board.points, *self.numbers), vanish(discs))
            self.play(in_turn(rounds.assign(0), rounds.update(0)).lasting(1.9))
            if len(middle) > _MOST_ROUNDS_IN_STEPS:
                self.play(rounds.fast_forward(middle).lasting(2.0))
            elif middle:
                self.play(rounds.speeding_up(middle, min(2.4, 1.2 * len(middle))))
            self.play(rounds.settle().lasting(1.0))

    def try_candidates(self) -> None:
        """Back to the second draw, as scikit-learn makes it."""
        picking, panel, board = self.picking, self.picking.panel, self.board
        first, second = (
            replace(made, cluster=own.cluster)
            for made, own in zip(self.story.greedy_draws, self.story.draws, strict=False)
        )
        caption = "Greedy k-means++, as in scikit-learn, draws {candidates} candidates."
        with self.beat("candidates", caption):
            self.play(vanish(self.run_panel, board.cells, board.points), dim(board.centroids, 0))
            self._rewind(first)
            shown = (panel.title, panel.rule, panel.farthest, panel.bar_note, self.table)
            self.play(appear(picking.discs, picking.slices, *shown), picking.place(first))
            self.play(self.thrown_candidates(second))
        self.keep_the_best(second)

    def count_successes(self) -> None:
        odds, count = self.story.odds, len(self.story.greedy_draws[1].candidates)
        ways: dict[Init, str] = {
            "random": "all points equally likely",
            "d2": "one draw each time",
            "k-means++": f"scikit-learn: {count} candidates",
        }
        tops = [BODY.top + 76 + 244 * i for i in range(len(ways))]
        tallies = [
            Tally(
                replace(BODY, top=top, bottom=top + 224),
                start_heading(init),
                detail,
                odds.reached(init),
            )
            for top, (init, detail) in zip(tops, ways.items(), strict=True)
        ]
        caption = "Try {seeds} seeds of each: which reach the best?"
        with self.beat("rates", caption, seeds=odds.seeds):
            self.clear_the_stage()
            self.play(appear(_rates_heading(), *tallies))
            self.play(staggered(*(tally.count() for tally in tallies), lag=0.8))
        with self.beat("verdict", _verdict(odds), rest=2.0):
            self.play(*(tally.sum_up() for tally in tallies))

    def clear_the_stage(self) -> None:
        board, picking = self.board, self.picking
        shown: list[Shape | Part] = [self.stage, board.centroids.trails, *board.centroids.markers]
        if self.story.greedy:
            self.play(vanish(*shown, board.cells, board.points, self.run_panel))
        else:
            shown += [picking.discs, self.table, *self._draw_parts()]
            self.play(vanish(*shown), picking.clear())

    def _draw_parts(self) -> list[Shape | Part]:
        panel = self.picking.panel
        chances = [self.table] if self.story.greedy else [panel.legend, panel.drawn]
        shared = (panel.title, panel.rule, panel.farthest, panel.bar_note, self.picking.slices)
        return [*shared, *chances]

    def _rewind(self, first: Draw) -> None:
        picking, points = self.picking, self.story.data.points
        start = self.story.run.start.copy()
        start[first.cluster] = points[first.point]
        picking.centroids.jump(start)
        self.numbers[first.cluster].paint(opacity=0)
        picking.lottery = Lottery(points)
        picking.discs.jump(weights := picking.lottery.weights_with(first.point))
        picking.slices.jump(weights)
        same = first.point == self.story.draws[0].point
        picking.panel.title.set_text("Back to draw 2" if same else "A new start: draw 2")
        picking.panel.farthest.value.set_text(BLANK)


def _rates_heading() -> Text:
    words = "Runs that end within 1% of the lowest inertia found"
    return Text(words, (BODY.left, BODY.top + 40), size=40, max_width=BODY.width)


def _verdict(odds: Odds) -> str:
    if all(odds.reached(init).all() for init in odds.trials):
        return "Here every start reaches the best: there is no gain."
    single, greedy = odds.gain("d2", over="random"), odds.gain("k-means++", over="random")
    if greedy > 0 and single > 0:
        if odds.reached("k-means++").all():
            return "Here both forms of k-means++ reach the best more often."
        return "k-means++ improves the odds, but guarantees nothing."
    if greedy > 0:
        return "Here only the greedy form shows a clear gain."
    if single > 0:
        return "Here only the textbook form shows a clear gain."
    most = max(odds.reached(init).sum() for init in odds.trials)
    if min(single, greedy) < 0 and odds.reached("random").sum() == most:
        return "Here there is no gain: random starts do at least as well."
    return "Here k-means++ shows no clear gain over random starts."
