"""The note in a stage's corner that says when only some of its lines are drawn."""

import numpy as np

from kmeans_scenes.direction import theme
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.parts.text import Text
from kmeans_scenes.words import _


class SampleNote(Text):
    def __init__(self, stage: Stage) -> None:
        at = np.subtract((stage.box.right, stage.box.bottom), 16)
        super().__init__("", at, colour=theme().secondary, align="right", halo=6)

    def show_if(self, sampled: bool) -> Tween:
        return self.change(_("a sample of the lines is drawn") if sampled else "")
