"""A start that is drawn point by point: swollen points, their bar, and the panel, in step."""

import numpy as np

from kmeans_core.algorithm.trace import Draw
from kmeans_core.arrays import Floats
from kmeans_core.data.dataset import Dataset
from kmeans_core.numbers import whole
from kmeans_core.stories.seeding import Lottery
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.parts.centroids import Centroids
from kmeans_scenes.parts.marks import boxes_round, note, ring
from kmeans_scenes.parts.motion import appear, draw, in_turn, morph, staggered, together, vanish
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.parts.swelling import Swelling
from kmeans_scenes.parts.text import Text
from kmeans_scenes.seeding.draw_panel import (
    BLANK,
    DrawPanel,
    candidate_name,
    draw_title,
    written_chance,
)
from kmeans_scenes.seeding.slices import Pointer, Slices
from kmeans_scenes.words import _, ngettext


class SamplingView:
    """Each method gives one animation, laid out for the present picture: play it before the next.

    `lottery` holds the draws made so far. Marks stay until `place` or `clear`.
    """

    def __init__(
        self, stage: Stage, centroids: Centroids, slices: Slices, panel: DrawPanel
    ) -> None:
        self.stage, self.centroids, self.slices, self.panel = stage, centroids, slices, panel
        self.discs = Swelling(stage)
        self.lottery = Lottery(stage.data.points)
        self._marks: list[Shape | Part] = []
        self._taken: list[Box] = []
        self._candidates: list[Part] = []

    def single_out(self, row: int, colour: str) -> Tween:
        """Ring a point while all still have their plain size."""
        pixel, radius = self.stage.pixel_of(row), self.stage.radius
        dot = Shape(outlines.circles(pixel, max(5, radius)), fill=colour, halo=2)
        self._marks.append(dot)
        circle = self._ringed(row, colour, radius + 16)
        return appear(dot, circle, *self._name(row, colour, radius + 22)).lasting(0.3)

    def measure(self, row: int, colour: str) -> Tween:
        """The line from a point to its nearest centroid."""
        pixel = self.stage.pixel_of(row)
        end = self.stage.reach(pixel, self.centroids.pixels[self.lottery.nearest_cluster(row)])
        line = Shape(stroke=colour, width=4, halo=2, layer=Layer.MARKS - 0.5)
        self._marks.append(line)
        label = self._label("D", (pixel + end) / 2, 12, colour, 44)
        self._taken += boxes_round(np.linspace(pixel, end, 40), 3)
        return in_turn(draw(line, [pixel, end]).lasting(0.5), appear(label).lasting(0.25))

    def throw(self, made: Draw, lap: bool = False) -> Tween:
        """Each pointer lands on a slice, which flies up to its point."""
        colour, several = theme().cluster(made.cluster), len(made.candidates) > 1
        throws, self._candidates = [], []
        rings = [self._ringed(row, colour) for row in made.candidates]
        for i, (row, share) in enumerate(zip(made.candidates, made.pointers, strict=True)):
            pointer, lit = Pointer(self.slices.box, share, colour), self.slices.box_of(row)
            piece = Shape(outlines.rectangle(lit), fill=colour)
            tag = candidate_name(i) if several else ""
            found: list[Shape | Part] = [
                rings[i],
                *self._name(row, colour, self._reach(row) + 6, tag),
            ]
            self._marks += [pointer, piece]
            self._candidates.append(Part(pointer, piece, *found))
            throws.append(
                in_turn(
                    pointer.throw(lap).lasting(1.5 if lap else 0.7),
                    appear(piece).lasting(0.15),
                    self._rise(lit, row, colour),
                    appear(*found).lasting(0.2),
                )
            )
        return staggered(*throws, lag=0.45)

    def throw_candidates(self, made: Draw) -> Tween:
        """As `throw`, while the table fills with their chances."""
        chances = enumerate(map(self.lottery.chance, made.candidates))
        entries = staggered(*(self.panel.table.drawn(*each) for each in chances), lag=0.45)
        return in_turn(staggered(self.throw(made), entries, lag=1.2), self.compare(made))

    def compare(self, made: Draw, marked: bool = False) -> Tween:
        """The drawn point's chance, next to that of the farthest."""
        row = self.lottery.farthest
        steps = [self.panel.farthest.value.change(written_chance(self.lottery.chance(row)))]
        if len(made.candidates) == 1:
            colour = theme().cluster(made.cluster)
            steps.append(self.panel.drawn.value.change(written_chance(made.chance), colour))
        if marked and not any(map(self.lottery.is_farthest, made.candidates)):
            text = theme().text
            piece = Shape(outlines.rectangle(self.slices.box_of(row)), fill=text)
            disc = Shape(self._disc(row), fill=text, halo=2)
            self._marks += [piece, disc]
            circle = self._ringed(row, text)
            words = _farthest_label(self.stage.data)
            label = self._label(words, self.stage.pixel_of(row), self._reach(row) + 6, text, 36)
            steps.append(appear(piece, disc, circle, label))
        return together(*steps)

    def weigh(self, made: Draw, preview: bool = False) -> Tween:
        """What each candidate would leave; all but the best then go."""
        table, steps = self.panel.table, []
        for i, share in enumerate(self.lottery.shares_left(made).tolist()):
            step = [table.leaves(i, share)]
            if preview:
                left = self.lottery.weights_with(made.candidates[i])
                step.append(self.discs.swell(left, rescale=False).lasting(0.8))
            steps.append(together(*step))
        kept = made.candidates.index(made.point)
        losers = [m for i, each in enumerate(self._candidates) if i != kept for m in each.members]
        ending = [table.keep(kept, theme().cluster(made.cluster)), vanish(*losers)]
        if preview:
            left = self.lottery.weights_with(made.point)
            ending.append(self.discs.swell(left, rescale=False).lasting(0.6))
        return in_turn(staggered(*steps, lag=1.05 if preview else 0.1), together(*ending))

    def place(self, made: Draw) -> Tween:
        """The drawn point becomes a centroid."""
        self.lottery = self.lottery.after(made)
        return together(self.clear(), self.centroids.drop([made.cluster]))

    def shrink(self) -> Tween:
        """At the old scale, so that only the new centroid's neighbours change."""
        return self._resized(rescale=False)

    def next_draw(self, rescale: bool = True) -> Tween:
        """What is left of the weight stretches to fill the bar again."""
        panel, count = self.panel, len(self.centroids.badges)
        steps = [panel.title.change(draw_title(len(self.lottery.made) + 1, count))]
        shown = (each for each in (panel.drawn, panel.farthest) if each.value.words != BLANK)
        steps += [each.value.change(BLANK, theme().text) for each in shown]
        if rescale:
            steps.append(self._resized(rescale=True).lasting(0.7))
        return together(*steps)

    def clear(self) -> Tween:
        marks, self._marks, self._taken = self._marks, [], []
        return vanish(*marks)

    def _resized(self, rescale: bool) -> Tween:
        weights = self.lottery.weights
        discs = self.discs.swell(weights, rescale).lasting(1.0)
        return together(discs, self.slices.resize(weights, rescale))

    def _radius(self, row: int) -> float:
        return float(self.discs.radius_of(self.lottery.weights[row]))

    def _reach(self, row: int) -> float:
        return max(22, self._radius(row) + 14)

    def _ringed(self, row: int, colour: str, radius: float | None = None) -> Part:
        pixel, radius = self.stage.pixel_of(row), radius or self._reach(row)
        shade = Shape(
            outlines.circles(pixel, radius),
            fill=theme().stage,
            opacity=0.7,
            layer=Layer.POINTS + 0.2,
        )
        circle = Part(shade, ring(pixel, radius, colour))
        self._marks.append(circle)
        self._taken += boxes_round(pixel, radius)
        return circle

    def _rise(self, lit: Box, row: int, colour: str) -> Tween:
        """A copy of the slice turns back into its disc."""
        start = outlines.polygon(np.take(lit.bounds, [(2, 3), (0, 3), (0, 1), (2, 1)]))
        disc = Shape(start, fill=colour, halo=2)
        self._marks.append(disc)
        self._candidates[-1].add(disc)
        return morph(disc, self._disc(row)).lasting(0.5)

    def _disc(self, row: int) -> Floats:
        return outlines.circles(self.stage.pixel_of(row), max(5, self._radius(row)))

    def _name(self, row: int, colour: str, gap: float, tag: str = "") -> list[Text]:
        """The tag, or else the row's own name if it has one."""
        names = self.stage.data.names
        words = tag or (names[row] if names else "")
        return [self._label(words, self.stage.pixel_of(row), gap, colour, 38)] if words else []

    def _label(self, words: str, near: Floats, gap: float, colour: str, size: float) -> Text:
        badges = [self.centroids.badges[made.cluster].at for made in self.lottery.made]
        label = note(
            words,
            near,
            self.stage.box,
            gap=gap,
            avoid=[*self._taken, *boxes_round(badges)],
            pixels=self.stage.pixels,
            colour=colour,
            size=size,
            verbatim=True,
        )
        self._marks.append(label)
        self._taken.append(label.box)
        return label


def _farthest_label(data: Dataset) -> str:
    """In a PCA view the farthest point need not look it, so the label says where it is."""
    if data.view.exact:
        return _("farthest")
    words = ngettext(
        "farthest in {columns} column", "farthest in {columns} columns", data.dimensions
    )
    return words.format(columns=whole(data.dimensions))
