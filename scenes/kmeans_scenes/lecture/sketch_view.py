"""A sketch, drawn in a small box."""

import math
from collections.abc import Sequence

import numpy as np
from manim import linear

from kmeans_core.algorithm import voronoi
from kmeans_core.arrays import Floats
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape, set_visibility
from kmeans_scenes.engine.tween import Update
from kmeans_scenes.lecture.sketch import PLAIN, WARNING, Sketch
from kmeans_scenes.parts.motion import animation, between, phase
from kmeans_scenes.parts.text import LEADING, Text

_HINT = 0.3  # the visibility of points that wait for their turn


class SketchView(Part):
    def __init__(self, sketch: Sketch, box: Box) -> None:
        self.box, self._sketch = box, sketch
        self._fit()
        crowding = np.log(max(1, len(sketch.dots)))
        radius = np.interp(crowding, np.log([8, 300]), [7, 3]) * (box.height / 270) ** 0.5
        frame = outlines.rectangle(box)
        self._cells, self._points = self._drawn_cells(), self._drawn_points(float(radius))
        self._sites = self._drawn_sites(max(7.0, min(11.0, 2.6 * float(radius))))
        self._paths = [
            (Shape(stroke=_colour(colour), width=2.5, layer=Layer.MARKS), self._place(corners))
            for corners, colour in sketch.paths
        ]
        self._draw_paths(1.0)
        super().__init__(
            Shape(frame, fill=theme().stage, layer=Layer.STAGE),
            Shape(frame, stroke=theme().line, width=2, layer=Layer.BORDERS),
            *(self._cells, self._points, *(shape for shape, _ in self._paths), self._sites),
        )
        if sketch.glyph:
            size = 0.62 * box.height
            self._points.add(
                Text(sketch.glyph, box.centre, size=size, bold=True, align="centre", middle=True)
            )

    @animation(1.6, linear)
    def reveal(self) -> Update:
        """After `hint`: the points, the paths, the centroids, then their cells."""

        def update(progress: float) -> None:
            set_visibility(self._points, _HINT + (1 - _HINT) * phase(progress, 0, 0.3))
            self._draw_paths(phase(progress, 0.2, 0.9))
            set_visibility(self._sites, phase(progress, 0.4, 0.7))
            set_visibility(self._cells, phase(progress, 0.6, 1))

        return update

    @animation(0.6)
    def hint(self) -> Update:
        """Fade in with only the points and the course of the paths, faintly."""
        course = outlines.joined(*(shape.outline for shape, _ in self._paths))
        self.add(Shape(course, stroke=theme().line, width=2, layer=Layer.SPOKES))
        self._draw_paths(0)

        def update(progress: float) -> None:
            set_visibility(self, progress)
            set_visibility(self._points, _HINT * progress)
            set_visibility(self._sites, 0)
            set_visibility(self._cells, 0)

        return update

    @animation(0.8)
    def zoom(self, centre: Floats, scale: float) -> Update:
        shapes = [each for each in self.get_family() if isinstance(each, Shape)]
        offsets = [shape.outline - self.box.centre for shape in shapes]

        def update(progress: float) -> None:
            at = between(self.box.centre, centre, progress)
            for shape, offset in zip(shapes, offsets, strict=True):
                shape.set_outline(at + offset * scale**progress)

        return update

    def _fit(self) -> None:
        sketch = self._sketch
        seen = np.vstack([sketch.dots, sketch.sites, *(corners for corners, _ in sketch.paths)])
        low, high = (seen.min(0), seen.max(0)) if len(seen) else np.zeros((2, 2))
        room = self.box.inset(0.1 * self.box.height)
        needs = (high - low) / (room.width, room.height)
        needs = np.where(sketch.chart & (needs > 0), needs, needs.max() or 1)
        self._middle, self._zoom = (low + high) / 2, np.array([1, -1]) / needs

    def _place(self, dots: Floats) -> Floats:
        return np.asarray((dots - self._middle) * self._zoom + self.box.centre)

    def _drawn_cells(self) -> Part:
        sites = self._place(self._sketch.sites)
        cells = voronoi.cells(sites, self.box.bounds) if self._sketch.cells else []
        edges = [outlines.polygon(corners) for corners in cells]
        fills = (Shape(e, fill=theme().tint(j), layer=Layer.CELLS) for j, e in enumerate(edges))
        border = theme().border
        return Part(
            *fills, Shape(outlines.joined(*edges), stroke=border, width=2, layer=Layer.BORDERS)
        )

    def _drawn_points(self, radius: float) -> Part:
        sketch, points = self._sketch, Part()
        radii = radius * (np.ones(len(sketch.dots)) if sketch.sizes is None else sketch.sizes)
        opacity = 0.3 if sketch.faint else 1.0 if sketch.sizes is None else 0.75
        for colour in np.unique(sketch.colours).tolist():
            own = sketch.colours == colour
            outline = outlines.markers(colour, self._place(sketch.dots[own]), radii[own])
            points.add(Shape(outline, fill=_colour(colour), opacity=opacity, layer=Layer.POINTS))
        return points

    def _drawn_sites(self, radius: float) -> Part:
        discs = (outlines.circles(at, radius) for at in self._place(self._sketch.sites))
        rim, layer = theme().text, Layer.CENTROIDS
        return Part(
            *(
                Shape(disc, fill=_colour(j), stroke=rim, width=2.5, halo=2, layer=layer)
                for j, disc in enumerate(discs, self._sketch.first_site)
            )
        )

    def _draw_paths(self, share: float) -> None:
        for shape, corners in self._paths:
            drawn = corners if share == 1 else outlines.leading(corners, share)
            shape.set_outline(outlines.polyline(drawn) if share else outlines.NOTHING)


def caveat(words: str, box: Box) -> Text:
    """A warning in a picture's corner."""
    at = (box.right - 14, box.bottom - 16)
    colour, room = theme().warning, box.width - 28
    return Text(
        words, at, colour=colour, bold=True, align="right", max_width=room, max_lines=2, halo=6
    )


def labelled_tiles(
    labels: Sequence[str], area: Box, most_across: int, size: float, label_height: float
) -> tuple[list[Box], list[Text]]:
    """A box for each picture, and its label. If one needs two lines, all pictures give way."""
    boxes = _tiles(len(labels), area, most_across, label_height)
    room = boxes[0].width + 24
    texts = [
        Text(words, (0, 0), size=size, bold=True, align="centre", max_width=room, max_lines=2)
        for words in labels
    ]
    if any(len(text.lines) > 1 for text in texts):
        label_height -= 10  # They are at the smallest size, so can stand closer.
        boxes = _tiles(len(labels), area, most_across, label_height + LEADING)
    for box, text in zip(boxes, texts, strict=True):
        baseline = box.bottom + label_height - 8 + LEADING * (len(text.lines) - 1)
        text.place((box.centre[0], baseline))
    return boxes, texts


def _tiles(count: int, area: Box, most_across: int, label_height: float) -> list[Box]:
    """Boxes for pictures in centred rows, each with room for a label below it."""
    rows = math.ceil(count / most_across)
    across, gap = math.ceil(count / rows), 36
    width = min(820, (area.width + gap) / across - gap)
    height = min(0.86 * width, (area.height + gap) / rows - gap - label_height)
    pitch = np.array([width + gap, height + label_height + gap])
    boxes = []
    for i in range(count):
        row, column = divmod(i, across)
        in_row = min(across, count - row * across)
        corner = area.centre + (np.array([column - in_row / 2, row - rows / 2]) * pitch + gap / 2)
        boxes.append(Box.around(np.array([corner, corner + np.array([width, height])])))
    return boxes


def _colour(index: int) -> str:
    return {PLAIN: theme().text, WARNING: theme().warning}.get(index) or theme().cluster(index)
