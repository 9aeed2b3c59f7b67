"""Marks that show where and why k-means misses the true groups."""

import numpy as np
from manim import linear

from kmeans_core.algorithm import voronoi
from kmeans_core.arrays import Bools, Floats, Ints
from kmeans_core.numbers import number
from kmeans_core.stories.limits import Case
from kmeans_core.stories.limits.assumptions import Diagnosis
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.engine.tween import Tween, Update
from kmeans_scenes.limits.labels import Label
from kmeans_scenes.limits.rival_marks import contour, round_contours
from kmeans_scenes.parts.centroids import Centroids
from kmeans_scenes.parts.marks import boxes_round, ring
from kmeans_scenes.parts.motion import animation, appear, draw, phase, staggered, together
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.subtitle import column_names
from kmeans_scenes.theme import mix
from kmeans_scenes.words import _

_SWING = np.radians(70)
_ARROW = 60  # pixels


class WrongMarks(Part):
    """A rim round the wrong ones of the drawn points. Rims that touch merge into one."""

    def __init__(self, stage: Stage, wrong: Bools) -> None:
        self._stage, warning = stage, theme().warning
        self._radii = 1.6 * stage.radii + 3
        self._rim = Shape(fill=warning, layer=Layer.SPOKES)
        self._inside = Shape(fill=mix(theme().stage, warning, 0.25), layer=Layer.SPOKES)
        super().__init__(self._rim, self._inside)
        self.jump(wrong)

    def jump(self, wrong: Bools) -> None:
        shown = self._stage.one_of_each(wrong)
        pixels, radius = self._stage.pixels[shown], self._radii[shown]
        self._rim.set_outline(outlines.circles(pixels, radius + 3))
        self._inside.set_outline(outlines.circles(pixels, radius))


def wrong_label(stage: Stage, centroids: Centroids, wrong: Bools) -> Part:
    """Says what the rims mean, beside one of the outermost of the `wrong` drawn points."""
    pixels = stage.pixels[wrong]
    if not len(pixels):
        return Part()
    outermost = (pixels @ outlines.ring_corners((0, 0), 1, sides=8)[:-1].T).argmax(0)
    return Label(
        stage,
        _("wrong group"),
        pixels[outermost],
        gap=1.6 * stage.radii[wrong].max() + 16,
        avoid=_badges(centroids),
        colour=theme().warning,
    )


class SwingingBorder(Part):
    """The border between two groups tries other angles. Points on its wrong side are marked."""

    def __init__(self, stage: Stage, case: Case, diagnosis: Diagnosis) -> None:
        self._stage = stage
        own, other = stage.place(case.run.centroids[[diagnosis.group, diagnosis.other]])
        self._pivot, self._facing = (own + other) / 2, np.arctan2(*(own - other)[::-1])
        groups = case.groups[stage.rows]
        self._sides = np.select([groups == diagnosis.group, groups == diagnosis.other], [1, -1], 0)
        self._line = Shape(stroke=theme().text, width=5, halo=2)
        self._wrong = WrongMarks(stage, self._sides > 0)
        super().__init__(self._wrong, self._line)
        self._turn(0)

    @animation(2.4, linear)
    def swing(self) -> Update:
        def update(progress: float) -> None:
            there, back = phase(progress, 0, 0.4), phase(progress, 0.4, 1)
            self._turn(_SWING * (there - 1.7 * back))

        return update

    def _turn(self, angle: float) -> None:
        stage, pivot = self._stage, self._pivot
        normal = np.array([np.cos(self._facing + angle), np.sin(self._facing + angle)])
        ends = voronoi.bisector(pivot + normal, pivot - normal, stage.box.inset(3).bounds)
        self._line.set_outline(outlines.polyline(ends))
        wrong = (stage.pixels - pivot) @ normal * self._sides < 0
        self._wrong.jump(wrong)


class AssumedShapes:
    """The round, equal blobs that k-means assumes, and the outline that some groups really have."""

    def __init__(self, stage: Stage, case: Case, centroids: Centroids, groups: list[int]) -> None:
        assumed = round_contours(stage, case)
        real = [contour(stage, case.shapes.means[j], case.shapes.covariances[j]) for j in groups]
        self._assumed = [(Shape(stroke=theme().text, width=3.5), path) for path in assumed]
        self._real = [(Shape(stroke=theme().warning, width=6, halo=2), path) for path in real]
        avoid, lines = _badges(centroids), [*assumed, *real]
        self._real_label = Label(
            stage,
            _("true shape"),
            _clearest(real, assumed),
            gap=10,
            avoid=avoid,
            lines=lines,
            colour=theme().warning,
        )
        self._assumed_label = Label(
            stage,
            # Note: Labels the round shape that k-means assumes.
            _("assumed"),
            _clearest(assumed, real),
            gap=10,
            avoid=[*avoid, *self._real_label.boxes],
            lines=lines,
        )

    @property
    def parts(self) -> list[Shape | Part]:
        shapes = (shape for shape, _path in self._assumed + self._real)
        return [*shapes, self._assumed_label, self._real_label]

    def outline_assumed(self) -> Tween:
        drawing = together(*(draw(shape, path, dashed=True) for shape, path in self._assumed))
        return staggered(drawing.lasting(1.0), appear(self._assumed_label), lag=0.5)

    def outline_real(self) -> Tween:
        drawing = together(*(draw(shape, path) for shape, path in self._real))
        return staggered(drawing.lasting(1.1), appear(self._real_label), lag=0.6)


def _clearest(paths: list[Floats], others: list[Floats]) -> Floats:
    """The third of these paths' corners that are furthest from the others, outer ones first."""
    corners = np.vstack(paths)
    gaps = np.linalg.norm(corners[:, None] - np.vstack(others), axis=2).min(1)
    inside = [(Box.around(other).clamp(corners) == corners).all(1) for other in others]
    outside = ~np.any(inside, axis=0)
    return np.asarray(corners[np.lexsort((gaps, outside))[::-1][: len(corners) // 3]])


def far_marks(stage: Stage, far: Ints) -> Part:
    """Rings round these rows. Pinned points look no farther than the edge, so the farthest is
    labelled with the value that makes it far."""
    drawn = np.isin(stage.rows, far)
    pixels, radius = stage.pixels[drawn], stage.radius + 16
    marks = Part(ring(pixels, radius, theme().warning))
    if not stage.pinned[drawn].any():
        return marks
    data, rows = stage.data, stage.rows[drawn & stage.pinned]
    away = np.abs(data.points[rows] - np.median(data.points[stage.rows], axis=0))
    index, column = np.unravel_index(away.argmax(), away.shape)
    row = int(rows[index])
    # Note: A far point's value in one column.
    words = _("{value} in {column}").format(
        value=number(float(data.values[row, column]), 6), column=column_names(data)[column]
    )
    label = Label(
        stage,
        words,
        stage.pixel_of(row),
        gap=radius + 10,
        avoid=boxes_round(pixels, radius),
        colour=theme().warning,
        verbatim=True,
    )
    return Part(marks, label)


def halfway(stage: Stage, centroids: Centroids, pair: list[int]) -> Part:
    """The line between two centroids, with its halves marked equal."""
    first, second = centroids.pixels[pair]
    step = second - first
    across = np.array([-step[1], step[0]]) / (np.hypot(*step) or 1) * 14
    ticks, middle = first + np.outer([0.27, 0.73], step), first + step / 2
    outline = outlines.joined(
        outlines.segments(first, second), outlines.segments(ticks - across, ticks + across)
    )
    avoid = [*boxes_round([first, second]), *boxes_round(ticks, 14), *_badges(centroids)]
    return Part(
        Shape(outline, stroke=theme().text, width=4, halo=2),
        Shape(outlines.circles(middle, 10), fill=theme().text, halo=3),
        # Note: Labels the border halfway between two centroids.
        Label(stage, _("halfway"), middle, gap=22, avoid=avoid),
    )


def mean_mark(stage: Stage, mean: Floats) -> Part:
    """A cross or, where far points pull the mean beyond the edge, an arrow towards it."""
    pixel = stage.place(mean)
    spot, arms = stage.pin(pixel), np.array([[14, 14], [14, -14]])
    if beyond := np.hypot(*(pixel - spot)):
        tip, spot = spot, spot - _ARROW * (pixel - spot) / beyond
        mark = outlines.arrow(spot, tip, head=20)
    else:
        mark = outlines.segments(pixel - arms, pixel + arms)
    return Part(
        Shape(mark, stroke=theme().text, width=7, halo=4, layer=Layer.CENTROIDS),
        # Note: A group's mean.
        Label(stage, _("its mean"), spot, gap=28),
    )


def shared_mean(stage: Stage, centroids: Centroids, card: Box) -> Part:
    """Words for two groups whose means lie so close that they look like one."""
    pixels = centroids.pixels
    if len(pixels) != 2 or np.hypot(*(pixels[0] - pixels[1])) > 20:
        return Part()
    return Label(stage, _("both means"), pixels[0], gap=26, avoid=[*_badges(centroids), card])


def _badges(centroids: Centroids) -> list[Box]:
    return boxes_round([badge.at for badge in centroids.badges])
