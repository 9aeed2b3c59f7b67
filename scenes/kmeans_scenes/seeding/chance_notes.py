"""What the stage's notes say while its discs show chances."""

import numpy as np

from kmeans_core.arrays import Floats
from kmeans_scenes.direction import theme
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.engine.shape import Part
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.parts.motion import appear, dim, in_turn, together, vanish
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.parts.stage_notes import StageNotes
from kmeans_scenes.parts.text import Text
from kmeans_scenes.seeding.chances import written_chance
from kmeans_scenes.words import _


class ChanceNotes(Part):
    """They take turns with the stage's own, which count rows.

    Discs at the edge overlap, and may hold much of the chance, so a note gives their sum.
    """

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._usual = next(each for each in stage.members if isinstance(each, StageNotes))
        super().__init__()
        self._edge: Text | None = None
        for usual, box in zip(self._usual.members, stage.notes, strict=True):
            text = self._blank_in(box)
            self.add(text)
            if usual is stage.key:
                text.set_text(_("area shows the chance"))
            else:
                self._edge = text
                self._far = np.fromiter(map(stage.is_pinned, range(stage.data.n)), bool)

    def take_over(self, weights: Floats) -> Tween:
        if self._edge is not None:
            self._edge.set_text(self._edge_words(weights))
        return in_turn(dim(self._usual, 0), appear(self)).lasting(0.4)

    def hand_back(self) -> Tween:
        return in_turn(vanish(self), dim(self._usual, 1)).lasting(0.4)

    def follow(self, weights: Floats) -> Tween:
        if self._edge is None or not weights.any():
            return together()
        return self._edge.change(self._edge_words(weights))

    def _edge_words(self, weights: Floats) -> str:
        chance = float(weights[self._far].sum() / weights.sum())
        # Note: The probability of drawing a point that lies outside the picture.
        return _("P(past edge) = {chance}").format(chance=written_chance(min(1.0, chance), 2))

    def _blank_in(self, box: Box) -> Text:
        on_the_left = box.centre[0] < self._stage.box.centre[0]
        return Text(
            "",
            (box.left if on_the_left else box.right, box.centre[1]),
            colour=theme().secondary,
            align="left" if on_the_left else "right",
            middle=True,
            halo=4,
        )
