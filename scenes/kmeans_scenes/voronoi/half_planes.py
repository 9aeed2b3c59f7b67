"""One cell, cut out of the stage by half-planes, each of which is kept as a thumbnail."""

from collections.abc import Sequence

import numpy as np
from manim.utils.rate_functions import ease_in_out_sine

from kmeans_core.algorithm import voronoi
from kmeans_core.arrays import Floats
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape, set_visibility
from kmeans_scenes.engine.tween import Tween, Update
from kmeans_scenes.parts.bisection import Bisection
from kmeans_scenes.parts.centroids import Badge
from kmeans_scenes.parts.layout import PANEL
from kmeans_scenes.parts.motion import (
    animation,
    appear,
    between,
    dim,
    in_turn,
    phase,
    together,
)
from kmeans_scenes.parts.paint import wash
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.parts.text import Text

_SHELF = Box(PANEL.left, PANEL.top + 130, PANEL.right, PANEL.bottom)
_GAP = 14
_LABEL = 210
_LABELLED = range(3, 6)  # So many thumbnails stand in one column, with room beside them.


class Thumbnail(Part):
    """The stage in small, with the side of one bisector that is nearer to `own`."""

    def __init__(self, whole: Box, slot: Box, pixels: Floats, own: int, rival: int) -> None:
        self._whole, self._slot, self._pair = whole, slot, pixels[[own, rival]]
        outline = outlines.rectangle(slot)
        self.frame = Part(
            Shape(outline, fill=theme().stage, layer=Layer.STAGE),
            Shape(outline, stroke=theme().line, width=2, layer=Layer.BORDERS),
        )
        self._half = Shape(fill=wash(own), layer=Layer.CELLS + 0.5)
        self._edge = Shape(stroke=theme().text, width=2.5, layer=Layer.SPOKES)
        self._dots = [Shape(fill=theme().cluster(j), layer=Layer.POINTS) for j in (own, rival)]
        super().__init__(self._half, self._edge, *self._dots)

    def label(self, rival: int) -> None:
        """Beside it, or below it if it takes the whole width."""
        left, y = self._slot.right + 22, self._slot.centre[1]
        if left > _SHELF.right:
            left, y = self._slot.centre[0] - 92, self._slot.bottom + 56
        words = Text("against", (left, y), colour=theme().secondary, middle=True)
        self.frame.add(words, Badge(rival, (left + words.span + 44, y)))

    def shrunk(self, pixels: Floats, progress: float = 1.0) -> Floats:
        whole, slot = self._whole, self._slot
        scale = np.array([slot.width / whole.width, slot.height / whole.height])
        return between(pixels, slot.centre + (pixels - whole.centre) * scale, progress)

    @animation(0.7)
    def file_away(self, fly: bool = True) -> Update:
        """Shrink from the stage into its slot, or just show there."""
        bounds = self._whole.bounds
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


class CutCell(Part):
    """Cell `own` starts as the whole stage. `corners` are what the cuts so far have left."""

    def __init__(self, stage: Stage, pixels: Floats, own: int, rivals: Sequence[int]) -> None:
        self._stage, self._pixels, self._own = stage, pixels, own
        self.corners = voronoi.box_corners(stage.box.bounds)
        self._fill = Shape(outlines.polygon(self.corners), fill=wash(own), layer=Layer.CELLS + 0.2)
        self._offcut = Shape(fill=wash(own), layer=Layer.CELLS + 0.2)
        self._rim = Shape(stroke=theme().cluster(own), width=5, layer=Layer.SPOKES + 0.6)
        self.bisections = {
            j: Bisection(pixels[own], pixels[j], stage.box, stage.flat) for j in rivals
        }
        self.thumbnails = {
            j: Thumbnail(stage.box, slot, pixels, own, j)
            for j, slot in zip(rivals, _slots(len(rivals), stage.box), strict=False)
        }
        for j in rivals if len(rivals) in (1, *_LABELLED) else ():
            self.thumbnails[j].label(j)
        super().__init__(self._fill, self._offcut, self._rim)

    def cut(self, rival: int) -> Tween:
        marks = self.bisections[rival]
        return in_turn(
            marks.join().lasting(0.35),
            together(marks.spread().lasting(0.45), marks.square().lasting(0.45)),
            self._trim(rival),
            together(
                self.thumbnails[rival].file_away(), dim(marks.marks, 0), dim(marks.line, 0.25)
            ),
        )

    def miss(self, rival: int) -> Tween:
        """A bisector that passes the cell by."""
        marks = self.bisections[rival]
        shown = together(marks.spread(), self.thumbnails[rival].file_away(fly=False))
        return in_turn(shown, dim(marks.line, 0.25))

    def outline(self) -> Tween:
        """Only its real sides: at the stage's edge the cell goes on."""
        ends = np.roll(self.corners, -1, axis=0)
        middles = (self.corners + ends) / 2
        real = (self._stage.box.inset(0.01).clamp(middles) == middles).all(1)
        self._rim.set_outline(outlines.segments(self.corners[real], ends[real]))
        return appear(self._rim)

    @animation(0.55)
    def _trim(self, rival: int) -> Update:
        """The part that is nearer to the rival comes loose and fades."""
        own, other = self._pixels[self._own], self._pixels[rival]
        lost = voronoi.nearer_part(self.corners, other, own)
        self.corners = voronoi.nearer_part(self.corners, own, other)
        self._fill.set_outline(outlines.polygon(self.corners))
        away = 70 * (other - own) / np.hypot(*(other - own))

        def update(progress: float) -> None:
            shown = voronoi.inside_box(lost + away * progress, self._stage.box.bounds)
            self._offcut.set_outline(outlines.polygon(shown)).paint(opacity=1 - progress)

        return update


class Chord(Part):
    """A segment between two spots of a cut cell, shown in each of its thumbnails as well."""

    def __init__(self, stage: Stage, cell: CutCell) -> None:
        corners, self._thumbnails = cell.corners, list(cell.thumbnails.values())
        centre = (corners.min(0) + corners.max(0)) / 4 + corners.mean(0) / 2
        self._track = between(centre, np.vstack([corners, corners[:1]]), 0.86)
        if stage.flat:
            ends = [self._track[:, 0].min(), self._track[:, 0].max()]
            self._track = np.array([(x, stage.line_y) for x in (*ends, ends[0])])
        top = Layer.CENTROIDS - 0.5
        self._line = Shape(stroke=theme().text, width=5, layer=top)
        self._copies = Shape(stroke=theme().text, width=3, layer=top)
        self._ends = Shape(fill=theme().text, halo=3, layer=top)
        self._flat = stage.flat
        super().__init__(self._line, self._copies, self._ends)

    @animation(0.7)
    def span(self) -> Update:
        return lambda progress: self._show(0.0, progress)

    @animation(2.8, ease_in_out_sine)
    def roam(self) -> Update:
        """The two ends go round the cell, each at a speed of its own."""
        return lambda progress: self._show(progress, 1.0)

    def _show(self, progress: float, drawn: float) -> None:
        shares = (0.05 + 0.55 * progress, 0.42 + 0.68 * progress)
        if self._flat:
            shares = (0.2 * np.sin(np.pi * progress), 0.5 - 0.2 * np.sin(2 * np.pi * progress) ** 2)
        ends = np.array([outlines.leading(self._track, share % 1)[-1] for share in shares])
        line = np.array([ends[0], between(ends[0], ends[1], drawn)])
        self._line.set_outline(outlines.polyline(line))
        self._ends.set_outline(outlines.circles(ends, 11 * phase(drawn, 0, 0.3)))
        copies = (outlines.polyline(each.shrunk(line)) for each in self._thumbnails)
        self._copies.set_outline(outlines.joined(*copies)).paint(opacity=min(1.0, 9 * drawn))


def _slots(count: int, whole: Box) -> list[Box]:
    """The largest boxes of the stage's shape that fit on the shelf, spread over its height."""
    aspect = whole.width / whole.height
    room = _SHELF.width - _LABEL * (count in _LABELLED)

    def width_with(across: int) -> float:
        tallest = (_SHELF.height + _GAP) / -(-count // across) - _GAP
        return min((room + _GAP) / across - _GAP, tallest * aspect)

    across = max(range(1, 5), key=width_with)
    size = np.array([1, 1 / aspect]) * width_with(across)
    steps = np.array([size[0] + _GAP, (_SHELF.height + _GAP) / -(-count // across)])
    first = np.add(_SHELF.bounds[:2], (0, 110 * (count == 1)))
    starts = [first + steps * (i % across, i // across) for i in range(count)]
    return [Box.around([start, start + size]) for start in starts]
