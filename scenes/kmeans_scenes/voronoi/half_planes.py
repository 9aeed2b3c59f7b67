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
from kmeans_scenes.parts.bisection import axes_of, is_inside, part_inside
from kmeans_scenes.parts.centroids import Badge
from kmeans_scenes.parts.layout import Layout, Stack
from kmeans_scenes.parts.motion import animation, between
from kmeans_scenes.parts.paint import wash
from kmeans_scenes.parts.panel import heading
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.parts.text import Text
from kmeans_scenes.words import _, pgettext

_HEADING_HEIGHT = 40
_SUBHEADING_HEIGHT = 56
_GAP = 14  # between thumbnails
_LABEL_WIDTH, _LABEL_HEIGHT = 210, 72
_LABELLED_BESIDE = range(2, 6)  # So many thumbnails stand in one column, with room beside them.


class HalfPlaneThumbnail(Part):
    """The `stage` box in small, with the side of one bisector that is nearer to `own`.

    Unless it `shows`, nothing flies to it.
    """

    def __init__(
        self, stage: Box, slot: Box, pixels: Floats, own: int, rival: int, shows: bool
    ) -> None:
        self._stage, self._slot, self._shows = stage, slot, shows
        self._pair, self._rival = pixels[[own, rival]], rival
        outline = outlines.rectangle(slot)
        frame = Part(
            Shape(outline, fill=theme().stage, layer=Layer.STAGE),
            Shape(outline, stroke=theme().line, width=2, layer=Layer.BORDERS),
        )
        self._half = Shape(fill=wash(own), layer=Layer.CELLS + 0.5)
        self._edge = Shape(stroke=theme().text, width=2.5, layer=Layer.SPOKES)
        self._dots = [Shape(fill=theme().cluster(j), layer=Layer.POINTS) for j in (own, rival)]
        self._arrow = Shape(stroke=theme().cluster(rival), width=4, layer=Layer.POINTS)
        super().__init__(frame, self._half, self._edge, self._arrow, *self._dots)

    def label_beside(self) -> None:
        self._label(self._slot.right + 22, self._slot.centre[1])

    def label_below(self) -> None:
        self._label(self._slot.centre[0] - 92, self._slot.bottom + 44)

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
        dots = part_inside(self._pair[0], self._pair[1], self._stage.inset(30))
        # A dot would put a far rival at the edge, perhaps on the wrong side. It gets an arrow.
        is_far = not is_inside(self._pair[1], self._stage)
        shaft = 3 * radius * axes_of(*self._pair)[0]

        def update(progress: float) -> None:
            way = progress if fly and self._shows else 1.0
            self._half.set_outline(outlines.polygon(self.shrunk(half, way)))
            self._edge.set_outline(outlines.polyline(self.shrunk(edge, way)))
            own, rival = self.shrunk(dots, way)
            self._dots[0].set_outline(outlines.circles(own, radius))
            if is_far:
                self._arrow.set_outline(outlines.arrow(rival - shaft, rival, 1.3 * radius))
            else:
                self._dots[1].set_outline(outlines.circles(rival, radius))
            set_visibility(self, progress**2)

        return update

    def _label(self, left: float, y: float) -> None:
        words = pgettext("after 'is nearer to centroid 4', before a rival's badge", "than to")
        text = Text(words, (left, y), colour=theme().secondary, middle=True)
        self.add(text, Badge(self._rival, (left + text.span + 44, y)))


class HalfPlanePanel(Part):
    """The heading for cell `own`, which reads on into the label of each of its `rivals`.

    The `thumbnails`, by rival, join the scene one by one as they fill their slots.
    """

    def __init__(
        self, layout: Layout, stage: Stage, pixels: Floats, own: int, rivals: Sequence[int]
    ) -> None:
        count, stack, grey = len(rivals), Stack(layout.panel), theme().secondary
        aspect = stage.box.width / stage.box.height
        row = stack.take(_HEADING_HEIGHT)
        title = heading(_("Cell {cell}").format(cell=whole(own + 1)), row)
        if layout.is_stacked:
            row, grid = row.trimmed(left=title.span + 20), stack.rest.trimmed(top=20)
            slots = _slots_across(grid, count, aspect)
        else:
            row, grid = stack.take(_SUBHEADING_HEIGHT), stack.rest.trimmed(top=34)
            room = grid.trimmed(right=_LABEL_WIDTH) if count in _LABELLED_BESIDE else grid
            slots = _slots_down(room, count, aspect)

        self.thumbnails = {
            j: HalfPlaneThumbnail(stage.box, slot, pixels, own, j, layout.shows_panel)
            for j, slot in zip(rivals, slots, strict=True)
        }
        if layout.is_stacked:
            share = (grid.width + _GAP) / count
            below = share >= _LABEL_WIDTH and slots[-1].bottom + _LABEL_HEIGHT <= grid.bottom + 1
            beside = share >= slots[0].width + _LABEL_WIDTH + _GAP
        else:
            below, beside = count == 1, count in _LABELLED_BESIDE
        for thumbnail in self.thumbnails.values():
            if beside:
                thumbnail.label_beside()
            elif below:
                thumbnail.label_below()
        if beside or below:
            # Note: Continues the heading “Cell 4”.
            words = _("is nearer to centroid {cell}").format(cell=whole(own + 1))
        else:
            words = _("is nearer to {cell} than to others").format(cell=whole(own + 1))
        subheading = Text(words, (row.left, row.bottom), size=38, colour=grey, max_width=row.width)
        super().__init__(title, subheading)


def _slots_across(box: Box, count: int, aspect: float) -> list[Box]:
    """The largest boxes of this shape that fit in up to three rows, spread over the width."""
    if box.height > 3 * _LABEL_HEIGHT and count * _LABEL_WIDTH <= box.width:
        box = box.trimmed(bottom=_LABEL_HEIGHT)

    def column_width(rows: int) -> float:
        return (box.width + _GAP) / math.ceil(count / rows)

    def width(rows: int) -> float:
        return min(column_width(rows) - _GAP, ((box.height + _GAP) / rows - _GAP) * aspect)

    rows = max(range(1, 4), key=width)
    if count * _LABEL_WIDTH <= box.width:
        rows = 1  # So few are labelled, which takes the room of a second row.
    first = box.left_part(width(rows)).top_part(width(rows) / aspect)
    columns, across, down = math.ceil(count / rows), column_width(rows), first.height + _GAP
    return [first.moved(i % columns * across, i // columns * down) for i in range(count)]


def _slots_down(box: Box, count: int, aspect: float) -> list[Box]:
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
