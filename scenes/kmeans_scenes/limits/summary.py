"""The closing picture: each answer as a tile, k-means's beside the best rival's."""

from kmeans_core.stories.limits import Case, Rival
from kmeans_core.stories.limits.assumptions import Cause
from kmeans_scenes.direction import theme
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.engine.shape import Part
from kmeans_scenes.limits.names import cause_name, method_name
from kmeans_scenes.limits.rival_marks import marks_of
from kmeans_scenes.limits.stage import case_stage
from kmeans_scenes.parts.cells import Cells
from kmeans_scenes.parts.layout import Stack
from kmeans_scenes.parts.points import Points
from kmeans_scenes.parts.score import SCORE_HEIGHT, Score
from kmeans_scenes.parts.text import Text
from kmeans_scenes.words import _

_TITLE_HEIGHT, _ROW_GAP = 56, 24
_OVERHANG = 8  # The tour's two rows reach this far below their box.


class Tile(Part):
    """An answer above its score: a rival's, or else k-means's. Its `cloud` is not a member."""

    def __init__(self, case: Case, box: Box, rival: Rival | None = None) -> None:
        self.box, stack = box, Stack(box)
        foot = stack.take_last(SCORE_HEIGHT)
        self.stage = stage = case_stage(case, stack.rest.trimmed(bottom=6), ticks=False)
        if rival is None:
            self.cloud = Points(stage, case.run.labels)
            marks: Part = Cells(stage, case.run.centroids)
            score = Score(_("k-means"), case.match, foot, poor=True, known=True)
        else:
            self.cloud = Points(stage, rival.labels)
            marks = marks_of(stage, case, rival)
            score = Score(method_name(rival), rival.match, foot, poor=not case.helped, known=True)
        super().__init__(stage, marks, score)


def tour_tiles(cases: tuple[Case, ...], box: Box) -> tuple[Part, list[Tile]]:
    """Titles and tiles. Each set has a column: its symptom, k-means, and the best rival."""
    symptoms: dict[Cause | None, str] = {
        Cause.STRAIGHT_BORDERS: _("No line fits"),
        # Note: Of a group's shape.
        Cause.ROUND_BLOBS: _("Not round"),
        Cause.SIMILAR_SPREAD: _("Unequal spread"),
    }
    titles, tiles = Part(), []
    for case, column in zip(cases, box.columns(len(cases), gap=32), strict=True):
        stack = Stack(column.trimmed(bottom=-_OVERHANG))
        titles.add(_title(symptoms[case.cause], stack.take(_TITLE_HEIGHT), theme().warning))
        height = (stack.rest.height - _ROW_GAP) / 2
        tiles.append(Tile(case, stack.take(height)))
        tiles.append(Tile(case, stack.take(height, _ROW_GAP), case.rivals[-1]))
    return titles, tiles


def two_tiles(case: Case, box: Box) -> tuple[Part, list[Tile]]:
    """Titles and tiles for one set: k-means on the left, and the best rival on the right."""
    left, right = map(Stack, box.columns(2))
    verdict = _("A better fit") if case.helped else _("The best of the rivals")
    titles = Part(
        _title(cause_name(case).title, left.take(_TITLE_HEIGHT), theme().warning),
        _title(verdict, right.take(_TITLE_HEIGHT), theme().text),
    )
    return titles, [Tile(case, left.rest), Tile(case, right.rest, case.rivals[-1])]


def _title(words: str, box: Box, colour: str) -> Text:
    at = (box.left, box.top + 36)
    return Text(words, at, size=42, bold=True, colour=colour, max_width=box.width)
