"""The beats of `seeding` in which the centroids are drawn."""

import numpy as np

from kmeans_core.algorithm.trace import Draw
from kmeans_core.stories.seeding import SeedingStory
from kmeans_scenes.clip_scene import ClipScene
from kmeans_scenes.direction import theme
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.parts.motion import appear, in_turn, staggered, together, vanish
from kmeans_scenes.seeding.draw_panel import CandidateTable, written_chance
from kmeans_scenes.seeding.picking import Picking

_SECONDS_FOR_THE_REST = 9.0


class DrawBeats(ClipScene[SeedingStory]):
    title = "k-means++"
    picking: Picking
    table: CandidateTable

    def facts(self) -> dict[str, object]:
        candidates = len(self.story.greedy_draws[1].candidates)
        return super().facts() | {"candidates": candidates, "columns": self.story.data.dimensions}

    def draw_the_first(self) -> None:
        picking, panel, first = self.picking, self.picking.panel, self.story.draws[0]
        colour = theme().cluster(first.cluster)
        with self.beat("first", "The first centroid is any point, all equally likely."):
            self.play(picking.single_out(first.point, colour))
            self.play(panel.drawn.value.change(written_chance(first.chance), colour))
            self.wait(0.8)
            self.play(picking.place(first))

    def measure_one_point(self) -> None:
        picking, panel, row = self.picking, self.picking.panel, self.story.example
        caption = "D is a point’s distance to its nearest centroid."
        if not self.story.data.view.exact:
            caption = "D: distance to the nearest centroid, in all {columns} columns."
        with self.beat("distance", caption, rest=0.1):
            going = [panel.uniform, panel.uniform_legend, *[panel.drawn] * self.story.greedy]
            self.play(vanish(*going), picking.next_draw(rescale=False))
            self.play(picking.single_out(row, theme().text), appear(panel.legend))
            self.play(picking.measure(row, theme().text))
            self.play(appear(panel.rule, panel.farthest))

    def swell(self) -> None:
        picking = self.picking
        with self.beat("swell", "Area shows chance, which grows with distance squared.", core=True):
            self.play(picking.clear())
            self.play(picking.discs.swell(picking.lottery.weights).lasting(2.0))

    def line_up(self) -> None:
        picking = self.picking
        with self.beat("slices", "The same chances line up as slices of a bar.", core=True):
            flight = picking.slices.line_up(picking.lottery.weights, picking.stage, picking.discs)
            self.play(flight, appear(picking.slices, picking.panel.bar_note))

    def throw_the_pointer(self) -> None:
        made = self.story.draws[1]
        if self.story.greedy:
            with self.beat("pointer", "{candidates} pointers land at random.", core=True):
                self.play(vanish(self.picking.panel.legend))
                self.play(appear(self.table).lasting(0.3))
                self.play(self.thrown_candidates(made))
            self.keep_the_best(made, core=True)
            return
        with self.beat("pointer", "A pointer lands at random, and picks a point.", core=True):
            self.play(self.picking.throw(made, lap=True))
            self.play(self.picking.compare(made))

    def thrown_candidates(self, made: Draw) -> Tween:
        chances = map(self.picking.lottery.chance, made.candidates)
        entries = staggered(*(self.table.drawn(*each) for each in enumerate(chances)), lag=0.45)
        throw = staggered(self.picking.throw(made), entries, lag=1.2)
        return in_turn(throw, self.picking.compare(made))

    def keep_the_best(self, made: Draw, core: bool = False) -> None:
        with self.beat("keep", "Keep the candidate that lowers the total most.", core=core):
            self.play(self.picking.weigh(made, self.table, preview=not core))

    def shrink(self) -> None:
        with self.beat("shrink", "It becomes a centroid, and its neighbours shrink.", core=True):
            self.play(self.picking.place(self.story.draws[1]))
            self.play(self.picking.shrink().lasting(1.6))

    def compare_chances(self, made: Draw) -> None:
        """The draw stays marked, for the beat that follows to place it."""
        picking, fresh = self.picking, made is not self.story.draws[1]
        lucky = picking.lottery.is_farthest(made.point)
        caption = "Far points are likelier, not certain."
        if picking.lottery.is_the_last_spot(made.point):
            caption = f"Only one {'point' if made.chance == 1 else 'spot'} is left to draw."
        elif lucky:
            caption = "It drew the farthest point: likeliest, but not certain."
        with self.beat("chance", caption, core=True, rest=1.0):
            if fresh:
                self.play(self._cleared_for_next_draw())
                self.play(self._thrown(made))
            self.play(picking.measure(made.point, theme().cluster(made.cluster)))
            self.play(picking.compare(made, marked=True))

    def draw_the_rest(self) -> None:
        picking, (third, *rest) = self.picking, self.story.draws[2:]
        caption = "Draw again, until there are {k} centroids."
        if not rest:
            caption = "That makes {k} centroids."
        shares = 0.85 ** np.minimum(np.arange(len(rest)), 6)
        lengths = shares * min(2.9, _SECONDS_FOR_THE_REST / (shares.sum() or 1))
        with self.beat("repeat", caption, rest=0.1):
            self.play(staggered(picking.place(third), picking.shrink(), lag=0.3))
            for made, seconds in zip(rest, lengths.tolist(), strict=True):
                self.play(self._cleared_for_next_draw().lasting(0.17 * seconds))
                self.play(self._thrown(made).lasting(0.53 * seconds))
                placing = staggered(picking.place(made), picking.shrink(), lag=0.3)
                self.play(placing.lasting(0.3 * seconds))

    def _cleared_for_next_draw(self) -> Tween:
        wiping = [self.table.wipe()] if self.story.greedy else []
        return together(self.picking.next_draw(), *wiping)

    def _thrown(self, made: Draw) -> Tween:
        if self.story.greedy:
            thrown = self.thrown_candidates(made)
            return in_turn(thrown, self.picking.weigh(made, self.table)).lasting(2.6)
        return staggered(self.picking.throw(made), self.picking.compare(made), lag=1.1)
