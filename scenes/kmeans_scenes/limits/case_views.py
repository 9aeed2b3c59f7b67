"""Views of one data set that k-means gets wrong: its stage, its panel and its summary tiles."""

import numpy as np

from kmeans_core.arrays import Bools
from kmeans_core.stories.limits import Case, Rival
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.parts.cells import Cells
from kmeans_scenes.parts.layout import PANEL, STAGE
from kmeans_scenes.parts.panel import heading
from kmeans_scenes.parts.points import Points
from kmeans_scenes.parts.rival_marks import marks_of
from kmeans_scenes.parts.score import ROW, Score
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.parts.text import Text
from kmeans_scenes.theme import mix

_IN_THE_DATA = {"overlap": "the groups overlap", "far points": "far points", "units": "the units"}


def case_stage(case: Case, box: Box = STAGE) -> Stage:
    """A stage that draws the rows which the rivals were given, and no others."""
    large = box.width > STAGE.width / 2
    stage = Stage(case.data, box, ticks=box == STAGE, margin=44 if large else 20)
    stage.radius = stage.radius if large else min(stage.radius, 3.0)
    kept = np.isin(stage.rows, case.rows)
    stage.rows, stage.pixels = stage.rows[kept], stage.pixels[kept]
    return stage


class WrongMarks(Part):
    """A rim round the wrong ones of the drawn points. Rims that touch merge into one."""

    def __init__(self, stage: Stage, wrong: Bools) -> None:
        self._stage, warning = stage, theme().warning
        self._rim = Shape(fill=warning, layer=Layer.SPOKES)
        self._inside = Shape(fill=mix(theme().stage, warning, 0.25), layer=Layer.SPOKES)
        super().__init__(self._rim, self._inside)
        self.jump(wrong)

    def jump(self, wrong: Bools) -> None:
        pixels, radius = self._stage.pixels[wrong], 1.6 * self._stage.radius + 3
        self._rim.set_outline(outlines.circles(pixels, radius + 3))
        self._inside.set_outline(outlines.circles(pixels, radius))


def cause_of(case: Case) -> tuple[str, str]:
    """What kind of trouble it is, and its name."""
    if case.diagnosis is None:
        return "Cause", "not clear"
    if case.diagnosis.cause in _IN_THE_DATA:
        return "Cause", _IN_THE_DATA[case.diagnosis.cause]
    return "Broken assumption", case.diagnosis.cause


class CasePanel(Part):
    """The true groups in small, each method's match with them, and what went wrong."""

    def __init__(self, case: Case, stage: Stage) -> None:
        grey, left = theme().secondary, PANEL.left
        first = PANEL.bottom - 96 - ROW * (1 + len(case.rivals)) + 20
        self._inset = Box(left, PANEL.top + 62, PANEL.right, first - 112)
        self._stage, self._cause = stage, cause_of(case)
        self.truth = Points(stage, case.groups)
        self.own = Score("k-means", case.match, first, poor=True)
        self.rivals = {
            rival: Score(rival.answer.name, rival.match, first + ROW * (i + 1))
            for i, rival in enumerate(case.rivals)
        }
        at = (left, PANEL.bottom - 6)
        self._name = Text("–", at, size=46, bold=True, max_width=PANEL.width)
        frame = outlines.rectangle(self._inset)
        super().__init__(
            heading("True groups"),
            Shape(frame, fill=theme().stage, stroke=theme().line, width=2, layer=Layer.STAGE),
            Text("Match with them", (left, first - 58), bold=True),
            self.own,
            *self.rivals.values(),
            Text(self._cause[0], (left, PANEL.bottom - 60), colour=grey),
            self._name,
        )

    def keep_truth(self) -> Tween:
        """A copy of the points on the stage shrinks into the panel."""
        around, room = Box.around(self._stage.pixels), self._inset.inset(16)
        scale = min(room.width / (around.width or 1), room.height / (around.height or 1), 1)
        pixels = (self._stage.pixels - around.centre) * scale + room.centre
        return self.truth.reshape(max(1.8, 0.55 * self._stage.radius), pixels)

    def name_cause(self) -> Tween:
        return self._name.change(self._cause[1], theme().warning)


class Tile(Part):
    """An answer above its score: a rival's, or else k-means's. Its `cloud` is not a member."""

    def __init__(self, case: Case, box: Box, rival: Rival | None = None) -> None:
        self.stage = stage = case_stage(case, Box(box.left, box.top, box.right, box.bottom - 78))
        y = box.bottom - 28
        if rival is None:
            self.cloud = Points(stage, case.run.labels)
            marks: Part = Cells(stage, case.run.centroids)
            score = Score("k-means", case.match, y, box, poor=True, known=True)
        else:
            self.cloud = Points(stage, rival.labels)
            marks = marks_of(stage, case, rival)
            score = Score(rival.answer.name, rival.match, y, box, poor=not case.helped, known=True)
        super().__init__(stage, marks, score)
