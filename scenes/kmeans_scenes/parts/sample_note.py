"""The note in a stage's corner that says when only some of its lines are drawn."""

import numpy as np

from kmeans_scenes.direction import theme
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.parts.text import Text
from kmeans_scenes.words import _

_LINE = 46


class SampleNote(Text):
    """It stands at the bottom right, above any of the stage's own notes that reach so far."""

    def __init__(self, stage: Stage) -> None:
        self._words = _("a sample of the lines is drawn")
        at = np.subtract((stage.box.right, stage.box.bottom), 16)
        super().__init__(self._words, at, colour=theme().secondary, align="right", halo=6)
        while any(self.box.trimmed(left=-24).overlaps(note) for note in stage.notes):
            self.place(self.at - (0, _LINE))
        self.room = self.box  # that the words take when they show
        self.set_text("")

    def show_if(self, sampled: bool) -> Tween:
        return self.change(self._words if sampled else "")
