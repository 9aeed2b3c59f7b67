"""The panel that keeps a small picture of each half-plane that a cell lies in."""

import math
from collections.abc import Sequence

import numpy as np

from kmeans_core.algorithm import voronoi
from kmeans_core.arrays import Floats
from kmeans_core.numbers import whole
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape, set_visibility
from kmeans_scenes.engine.tween import Update
from kmeans_scenes.parts.centroids import Badge
from kmeans_scenes.parts.layout import Stack
from kmeans_scenes.parts.motion import animation, between
from kmeans_scenes.parts.paint import wash
from kmeans_scenes.parts.panel import heading
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.parts.text import Text
from kmeans_scenes.words import _, ngettext, pgettext

_HEADING_HEIGHT = 40
_SUBHEADING_HEIGHT = 56
_GAP = 14  # between thumbnails
_LABEL_WIDTH = 210
_LABELLED_BESIDE = range(3, 6)  # So many thumbnails stand in one column, with room beside them.


class HalfPlaneThumbnail(Part):
    """The `stage` box in small, with the side of one bisector that is nearer to `own`.

    Its `frame` is a part of its own, which shows while the slot is still empty.
    """

    def __init__(self, stage: Box, slot: Box, pixels: Floats, own: int, rival: int) -> None:
        self._stage, self._slot = stage, slot
        self._pair, self._rival = pixels[[own, rival]], rival
        outline = outlines.rectangle(slot)
        self.frame = Part(
            Shape(outline, fill=theme().stage, layer=Layer.STAGE),
            Shape(outline, stroke=theme().line, width=2, layer=Layer.BORDERS),
        )
        self._half = Shape(fill=wash(own), layer=Layer.CELLS + 0.5)
        self._edge = Shape(stroke=theme().text, width=2.5, layer=Layer.SPOKES)
        self._dots = [Shape(fill=theme().cluster(j), layer=Layer.POINTS) for j in (own, rival)]
        super().__init__(self._half, self._edge, *self._dots)

    def label_beside(self) -> None:
        self._label(self._slot.right + 22, self._slot.centre[1])

    def label_below(self) -> None:
        self._label(self._slot.centre[0] - 92, self._slot.bottom + 56)

    def shrunk(self, pixels: Floats, progress: float = 1.0) -> Floats:
        """Where pixels of the stage are in the thumbnail, or on their way to it."""
        stage, slot = self._stage, self._slot
        scale = np.array([slot.width / stage.width, slot.height / stage.height])
        return between(pixels, slot.centre + (pixels - stage.centre) * scale, progress)

    @animation(0.7)
    def fill_slot(self, fly: bool = True) -> Update:
        """Shrink from the stage into its slot, or just show there."""
        bounds = self._stage.bounds
        half = voronoi.nearer_part(voronoi.box_corners(bounds), *self._pair)
        edge = voronoi.bisector(self._pair[0], self._pair[1], bounds)
        radius = float(np.clip(self._slot.width / 26, 5, 12))

        def update(progress: float) -> None:
            way = progress if fly else 1.0
            self._half.set_outline(outlines.polygon(self.shrunk(half, way)))
            self._edge.set_outline(outlines.polyline(self.shrunk(edge, way)))
            for dot, pixel in zip(self._dots, self.shrunk(self._pair, way), strict=True):
                dot.set_outline(outlines.circles(pixel, radius))
            set_visibility(self, progress**2)

        return update

    def _label(self, left: float, y: float) -> None:
        words = pgettext("before a rival centroid's badge", "against")
        text = Text(words, (left, y), colour=theme().secondary, middle=True)
        self.frame.add(text, Badge(self._rival, (left + text.span + 44, y)))


class HalfPlanePanel(Part):
    """The heading for cell `own`, and an empty slot for each of its `rivals`.

    The `thumbnails`, by rival, join the scene one by one as they fill their slots.
    """

    def __init__(
        self, box: Box, stage: Stage, pixels: Floats, own: int, rivals: Sequence[int]
    ) -> None:
        count, stack = len(rivals), Stack(box)
        title = heading(_("Cell {cell}").format(cell=whole(own + 1)), stack.take(_HEADING_HEIGHT))
        row = stack.take(_SUBHEADING_HEIGHT)
        words = _subheading(count, stage.flat)
        subheading = Text(words, (row.left, row.bottom), size=38, colour=theme().secondary)

        grid = stack.rest.trimmed(top=34)
        if count in _LABELLED_BESIDE:
            grid = grid.trimmed(right=_LABEL_WIDTH)
        slots = _slots(grid, count, stage.box.width / stage.box.height)
        self.thumbnails = {
            j: HalfPlaneThumbnail(stage.box, slot, pixels, own, j)
            for j, slot in zip(rivals, slots, strict=True)
        }
        for thumbnail in self.thumbnails.values():
            if count == 1:
                thumbnail.label_below()
            elif count in _LABELLED_BESIDE:
                thumbnail.label_beside()
        super().__init__(title, subheading, *(each.frame for each in self.thumbnails.values()))


def _subheading(count: int, flat: bool) -> str:
    if flat:
        words = ngettext("lies within {count} half-line", "lies within {count} half-lines", count)
    else:
        words = ngettext("lies within {count} half-plane", "lies within {count} half-planes", count)
    return words.format(count=whole(count))


def _slots(box: Box, count: int, aspect: float) -> list[Box]:
    """The largest boxes of this shape that fit in up to four columns, spread over the height."""

    def row_height(columns: int) -> float:
        return (box.height + _GAP) / math.ceil(count / columns)

    def width(columns: int) -> float:
        return min((box.width + _GAP) / columns - _GAP, (row_height(columns) - _GAP) * aspect)

    columns = max(range(1, 5), key=width)
    first = box.left_part(width(columns)).top_part(width(columns) / aspect)
    if count == 1:
        return [first.moved(0, 110)]  # Alone, it stands nearer to the middle.
    across, down = first.width + _GAP, row_height(columns)
    return [first.moved(i % columns * across, i // columns * down) for i in range(count)]
