"""The panel beside the stage: the true groups, the scores and the cause."""

import numpy as np

from kmeans_core.stories.limits import Case, Rival
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.limits.names import cause_name, method_name
from kmeans_scenes.parts.layout import Stack
from kmeans_scenes.parts.motion import appear, in_turn
from kmeans_scenes.parts.panel import heading
from kmeans_scenes.parts.points import Points
from kmeans_scenes.parts.score import SCORE_HEIGHT, Score
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.parts.text import Text
from kmeans_scenes.words import _

_HEADING_HEIGHT, _LINE_HEIGHT, _SCORE_GAP = 62, 54, 16


class CasePanel(Part):
    """The true groups in small, each method's match with them, and what went wrong.

    The `cause` and the `rivals` are not members: each joins the scene when it is introduced.
    """

    def __init__(self, case: Case, stage: Stage, box: Box) -> None:
        stack = Stack(box)
        title = stack.take(_HEADING_HEIGHT)
        name_line = stack.take_last(_LINE_HEIGHT, gap=6)
        kind_line = stack.take_last(_LINE_HEIGHT + 6)
        rival_rows = {
            rival: stack.take_last(SCORE_HEIGHT, _SCORE_GAP) for rival in reversed(case.rivals)
        }
        kmeans_row = stack.take_last(SCORE_HEIGHT, _SCORE_GAP)
        self.room_for_rivals = Box(
            box.left, kmeans_row.bottom + _SCORE_GAP, box.right, kind_line.top
        )
        match_line = stack.take_last(_LINE_HEIGHT, gap=14)
        self._inset = stack.rest

        self._stage, cause = stage, cause_name(case)
        self.truth = Points(stage, case.groups)
        self.kmeans = Score(_("k-means"), case.match, kmeans_row, poor=True)
        self.rivals = {
            rival: Score(method_name(rival), rival.match, rival_rows[rival])
            for rival in case.rivals
        }
        at = (box.left, name_line.bottom)
        self.cause = Part(
            Text(cause.kind, (box.left, kind_line.bottom), colour=theme().secondary),
            Text(cause.name, at, size=46, bold=True, colour=theme().warning, max_width=box.width),
        )
        frame = outlines.rectangle(self._inset)
        super().__init__(
            heading(_("True groups"), title),
            Shape(frame, fill=theme().stage, stroke=theme().line, width=2, layer=Layer.STAGE),
            # Note: A noun: the share of points whose cluster is their true group.
            Text(_("Match with them"), (box.left, match_line.bottom), bold=True),
            self.kmeans,
        )

    def keep_truth(self) -> Tween:
        """A copy of the points on the stage shrinks into the panel."""
        around, room = Box.around(self._stage.pixels), self._inset.inset(16)
        scale = min(room.width / (around.width or 1), room.height / (around.height or 1), 1)
        pixels = (self._stage.pixels - around.centre) * scale + room.centre
        shrunk = scale if self._stage.counted else 0.55  # Large marks would run together.
        return self.truth.reshape(np.maximum(1.8, shrunk * self._stage.radii), pixels)

    def name_cause(self) -> Tween:
        return appear(self.cause)

    def add_score(self, rival: Rival) -> Tween:
        score = self.rivals[rival]
        return in_turn(appear(score).lasting(0.2), score.reveal())
