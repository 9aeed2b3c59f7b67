"""A start that is drawn point by point: swollen points, their bar, and the panel, in step."""

import numpy as np

from kmeans_core.algorithm.trace import Draw
from kmeans_core.arrays import Bools, Floats
from kmeans_core.data.dataset import Dataset
from kmeans_core.numbers import whole
from kmeans_core.stories.seeding import Lottery
from kmeans_scenes.direction import direction, theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.parts.centroids import Centroids
from kmeans_scenes.parts.marks import boxes_round, note
from kmeans_scenes.parts.motion import appear, draw, in_turn, morph, staggered, together, vanish
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.parts.swelling import Swelling
from kmeans_scenes.parts.text import Text
from kmeans_scenes.seeding.candidate_table import candidate_name
from kmeans_scenes.seeding.chance_notes import ChanceNotes
from kmeans_scenes.seeding.chances import BLANK
from kmeans_scenes.seeding.draw_panel import DrawPanel, draw_title
from kmeans_scenes.seeding.group_outline import GroupOutline
from kmeans_scenes.seeding.slices import Pointer, Slices
from kmeans_scenes.words import _, ngettext

_MOST_AVOIDED = 60  # Among more discs than this, a label only covers as few as it can.


class SamplingView:
    """Each method gives one animation, laid out for the present picture: play it before the next.

    `lottery` holds the draws made so far. Marks stay until `place` or `clear`.
    """

    def __init__(
        self, stage: Stage, discs: Swelling, centroids: Centroids, slices: Slices, panel: DrawPanel
    ) -> None:
        self.stage, self.centroids, self.slices, self.panel = stage, centroids, slices, panel
        self.discs, self.notes = discs, ChanceNotes(stage)
        self.lottery = Lottery(stage.data.points)
        self._marks: list[Shape | Part] = []
        self._taken: list[Box] = []
        self._candidates: list[Part] = []

    def chance_of(self, row: int) -> tuple[float, int]:
        """The chance that a draw lands on this row's disc, and how many rows share the disc."""
        copies = self.discs.copies_of(row)
        return min(1.0, copies * self.lottery.chance(row)), copies

    def swell(self) -> Tween:
        weights = self.lottery.weights
        return together(self.discs.swell(weights).lasting(2.0), self.notes.take_over(weights))

    def single_out(self, row: int, colour: str) -> Tween:
        """Ring a point while all still have their plain size."""
        pixel, radius = self.discs.disc_of(row, None)
        dot = Shape(outlines.circles(pixel, max(5, radius)), fill=colour, halo=2)
        self._marks.append(dot)
        circle = self._ringed(row, pixel, radius + 16, colour)
        if self.lottery.made:
            self._taken += _boxes_along(*self._line_from(row))
        return appear(dot, circle, *self._name(row, pixel, radius + 16, colour)).lasting(0.3)

    def measure(self, row: int, colour: str) -> Tween:
        """The line from a point to its nearest centroid."""
        pixel, end = self._line_from(row)
        line = Shape(stroke=colour, width=4, halo=2, layer=Layer.MARKS - 0.5)
        self._marks.append(line)
        label = self._label("D", (pixel + end) / 2, 12, colour, 44)
        self._taken += _boxes_along(pixel, end)
        return in_turn(draw(line, [pixel, end]).lasting(0.5), appear(label).lasting(0.25))

    def outline(self, rows: Bools, block: Box) -> Tween:
        """A group, and its block of the bar."""
        colour = theme().text
        frame = Shape(outlines.rectangle(block, 4), stroke=colour, width=4)
        weights = self.lottery.weights
        radius = self.discs.disc_of(int((weights * rows).argmax()), weights)[1]
        marks: list[Shape | Part] = [GroupOutline(self.stage, rows, colour, radius=radius), frame]
        self._marks += marks
        return appear(*marks)

    def throw(self, made: Draw, lap: bool = False) -> Tween:
        """Each pointer lands on a slice, which flies up to its point."""
        colour, several = theme().cluster(made.cluster), len(made.candidates) > 1
        throws, self._candidates = [], []
        rings = [self._ringed(row, *self._round(row), colour) for row in made.candidates]
        if not several:
            # The name leaves room for the marks that may follow it.
            self._taken += _boxes_along(*self._line_from(made.point))
            self._taken += boxes_round(*self._round(self.lottery.farthest))
        for i, (row, share) in enumerate(zip(made.candidates, made.pointers, strict=True)):
            landing = self.slices.landing(self.lottery.weights, row, share)
            pointer, lit = Pointer(self.slices.box, landing, colour), self.slices.box_of(row)
            piece = Shape(outlines.rectangle(lit), fill=colour)
            tag = candidate_name(i) if several else ""
            pixel, reach = self._round(row)
            found: list[Shape | Part] = [rings[i], *self._name(row, pixel, reach, colour, tag)]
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
        chances = enumerate(self.chance_of(row)[0] for row in made.candidates)
        entries = staggered(*(self.panel.table.drawn(*each) for each in chances), lag=0.45)
        return in_turn(staggered(self.throw(made), entries, lag=1.2), self.compare(made))

    def compare(self, made: Draw, marked: bool = False) -> Tween:
        """The drawn point's chance, next to that of the farthest."""
        row = self.lottery.farthest
        steps = [self.panel.farthest.state(*self.chance_of(row))]
        if len(made.candidates) == 1:
            colour = theme().cluster(made.cluster)
            steps.append(self.panel.drawn.state(*self.chance_of(made.point), colour))
        if marked and not any(map(self.lottery.is_farthest, made.candidates)):
            text = theme().text
            # It stands out from the bar, where a block's percentage could hide it.
            tall = self.slices.box_of(row).trimmed(top=-8, bottom=-8)
            piece = Shape(outlines.rectangle(tall), fill=text)
            disc = self._lit_disc(self._disc(row), row, text)
            self._marks += [piece, disc]
            pixel, reach = self._round(row)
            circle = self._ringed(row, pixel, reach, text)
            words = _farthest_label(self.stage.data)
            label = self._label(words, pixel, reach + 6, text, 36)
            steps.append(appear(piece, disc, circle, label))
        return together(*steps)

    def weigh(self, made: Draw, preview: bool = False) -> Tween:
        """What each candidate would save; all but the best then go."""
        table, steps = self.panel.table, []
        for i, share in enumerate(self.lottery.shares_left(made).tolist()):
            step = [table.cuts(i, 1 - share)]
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
        return together(self._resized(rescale=False), self._wiped())

    def next_draw(self, rescale: bool = True) -> Tween:
        """What is left of the weight stretches to fill the bar again."""
        panel, count = self.panel, len(self.centroids.badges)
        steps = [panel.title.change(draw_title(len(self.lottery.made) + 1, count))]
        steps.append(self._wiped())
        if rescale:
            steps.append(self._resized(rescale=True).lasting(0.7))
        return together(*steps)

    def clear(self) -> Tween:
        marks, self._marks, self._taken = self._marks, [], []
        return vanish(*marks)

    def _wiped(self) -> Tween:
        """A finished draw's chances are no longer those of the discs."""
        readouts = (self.panel.drawn, self.panel.farthest)
        return together(*(each.wipe() for each in readouts if each.value.words != BLANK))

    def _resized(self, rescale: bool) -> Tween:
        weights = self.lottery.weights
        discs = self.discs.swell(weights, rescale).lasting(1.0)
        return together(discs, self.slices.resize(weights, rescale), self.notes.follow(weights))

    def _line_from(self, row: int) -> tuple[Floats, Floats]:
        """Its ends, from a point to its nearest centroid."""
        pixel = self.stage.pixel_of(row)
        centroid = self.centroids.pixels[self.lottery.nearest_cluster(row)]
        return pixel, self.stage.reach(pixel, centroid)

    def _lit_disc(self, outline: Floats, row: int, colour: str) -> Shape:
        """A row beyond the edge stays hollow, or it would seem to lie where it is drawn."""
        if self.stage.is_pinned(row):
            return Shape(outline, stroke=colour, width=3)
        return Shape(outline, fill=colour, halo=2)

    def _round(self, row: int) -> tuple[Floats, float]:
        """The centre and radius of a ring round this row's swollen disc."""
        pixel, radius = self.discs.disc_of(row, self.lottery.weights)
        return pixel, max(22, radius + 14)

    def _ringed(self, row: int, pixel: Floats, radius: float, colour: str) -> Part:
        shade = Shape(
            outlines.circles(pixel, radius),
            fill=theme().stage,
            opacity=0.88 if radius < 45 else 0.3,  # A large ring must not blot out the data.
            layer=Layer.POINTS + 0.2,
        )
        # Thicker than the usual ring, which is lost in a dense cloud of discs.
        rim = Shape(outlines.circles(pixel, radius), stroke=colour, width=6, halo=3)
        circle = Part(shade, rim)
        if self.stage.is_pinned(row):
            circle.add(self._arrow_to(row, pixel, min(0.6 * radius, 30), colour))
        self._marks.append(circle)
        self._taken += boxes_round(pixel, radius)
        return circle

    def _arrow_to(self, row: int, pixel: Floats, reach: float, colour: str) -> Shape:
        """It points to where a row beyond the edge truly lies."""
        way = self.stage.place(self.stage.data.points[row]) - pixel
        if self.stage.flat:
            way[1] = 0
        way *= reach / np.hypot(*way)
        return Shape(outlines.arrow(pixel - way, pixel + way), stroke=colour, width=4, halo=2)

    def _rise(self, lit: Box, row: int, colour: str) -> Tween:
        """A copy of the slice turns back into its disc."""
        start = outlines.polygon(np.take(lit.bounds, [(2, 3), (0, 3), (0, 1), (2, 1)]))
        disc = self._lit_disc(start, row, colour)
        self._marks.append(disc)
        self._candidates[-1].add(disc)
        return morph(disc, self._disc(row)).lasting(0.5)

    def _disc(self, row: int) -> Floats:
        pixel, radius = self.discs.disc_of(row, self.lottery.weights)
        return outlines.circles(pixel, max(5, radius))

    def _name(self, row: int, near: Floats, reach: float, colour: str, tag: str = "") -> list[Text]:
        """The tag, or else the row's own name if it has one. A shared disc says its count."""
        data, copies = self.stage.data, self.discs.copies_of(row)
        words = tag or (data.names[row] if data.names else "")
        if copies > 1:
            template = ngettext("{count} point", "{count} points", copies)
            if tag:
                template = _("{candidate} (×{count})")
            words = direction().in_course_terms(template).format(candidate=tag, count=whole(copies))
        return [self._label(words, near, reach + 6, colour, 38)] if words else []

    def _label(self, words: str, near: Floats, gap: float, colour: str, size: float) -> Text:
        placed = [made.cluster for made in self.lottery.made]
        badges = [self.centroids.badges[j].at for j in placed]
        avoid = [*self._taken, *self.stage.notes, *self.notes.boxes, *boxes_round(badges)]
        avoid += boxes_round(self.centroids.pixels[placed], 14)
        if len(self.discs.radii) <= _MOST_AVOIDED and self.stage.counted:
            for pixel, radius in zip(self.discs.pixels, self.discs.radii.tolist(), strict=True):
                avoid += boxes_round(pixel, radius)
        label = note(
            words,
            near,
            self.stage.box,
            gap=gap,
            avoid=avoid,
            pixels=self.discs.pixels,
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
        # Note: Labels the point that is farthest from the centroids.
        return _("farthest")
    words = ngettext(
        "farthest in {columns} column", "farthest in {columns} columns", data.dimensions
    )
    return words.format(columns=whole(data.dimensions))


def _boxes_along(start: Floats, end: Floats) -> list[Box]:
    """A line, for labels to avoid. A square box would count as a mark that they might name."""
    return [box.trimmed(left=-1) for box in boxes_round(np.linspace(start, end, 40), 3)]
