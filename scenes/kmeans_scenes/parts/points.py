"""The data's points, batched into one outline per cluster."""

from collections.abc import Iterator

import numpy as np
from manim import linear
from numpy.typing import ArrayLike

from kmeans_core.arrays import Bools, Floats, Ints, sample_rows
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.engine.tween import Update
from kmeans_scenes.parts.motion import animation, between, phase
from kmeans_scenes.parts.stage import Stage

_WAVES = 10  # Points that change at about the same time share an outline.
_MOST_FLASHES = 200
_FAINT = 0.2


class Points(Part):
    """Arrays given to its methods have one entry for each row of the data, drawn or not.

    The label -1 is a grey point. `labels`, `pixels` and `radii` hold the drawn rows' present state.
    Pinned points are hollow, and the copies of a point are drawn once if the stage counts them.
    """

    def __init__(self, stage: Stage, labels: Ints | None = None, opacity: float = 1.0) -> None:
        super().__init__()
        self._stage, self._opacity = stage, opacity
        self.pixels = stage.pixels
        self.labels = np.full(len(stage.rows), -1)
        self.radii = stage.radii
        self._hollow = stage.pinned
        self._lit = np.ones(len(stage.rows), bool)
        self.jump(labels)

    def jump(self, labels: Ints | None = None) -> None:
        """Change at once."""
        if labels is not None:
            self.labels = labels[self._stage.rows]
        self.hold(*(shape for shape, _ in self._shapes(self.labels)))

    @animation(1.2, linear)
    def scatter(self) -> Update:
        """Arrive in a sweep from left to right."""
        across = self.pixels[:, 0]
        waves = _waves((across - across.min()) / (np.ptp(across) or 1))
        arrivals = [(w, self._shapes(self.labels, waves == w)) for w in np.unique(waves)]
        self.hold(*(shape for _, shapes in arrivals for shape, _ in shapes))

        def update(progress: float) -> None:
            for wave, shapes in arrivals:
                _fade(shapes, _wave_progress(progress, wave))
            if progress == 1:
                self.jump()

        return update

    @animation(1.0, linear)
    def recolour(self, labels: Ints, when: Floats | None = None, flash: bool = False) -> Update:
        """Switch to new labels. `when` (one per drawn point, 0 to 1) is each point's moment."""
        old, new = self.labels, labels[self._stage.rows]
        switching = old != new
        waves = np.where(switching, _waves(np.zeros(len(old)) if when is None else when), -1)
        flashing = np.zeros(len(old), bool)
        if flash:
            switched = self._stage.one_of_each(switching)
            flashing[switched[sample_rows(len(switched), _MOST_FLASHES)]] = True
        members = [shape for shape, _ in self._shapes(old, ~switching)]
        changes = []
        for wave in np.unique(waves[switching]):
            leaving, arriving = self._shapes(old, waves == wave), self._shapes(new, waves == wave)
            ring = Shape(stroke=theme().text, width=2.5, layer=Layer.MARKS)
            changes.append(
                (wave, leaving, arriving, ring, np.flatnonzero(flashing & (waves == wave)))
            )
            members += [*(shape for shape, _ in leaving + arriving), ring]
        self.hold(*members)
        done = 0.5 if flash else 1.0  # A flash outlasts the change that it marks.
        shown: dict[int, float] = {}

        def update(progress: float) -> None:
            if progress == 1:
                self.jump(labels)
                return
            for wave, leaving, arriving, ring, ringed in changes:
                local = progress if when is None else _wave_progress(progress, wave)
                if shown.get(wave) == local:
                    continue
                shown[wave] = local
                _fade(leaving, 1 - phase(local, 0.1, done))
                _fade(arriving, phase(local, 0, done - 0.1))
                lit = ringed if 0 < local < 1 else ringed[:0]
                radii = self.radii[lit] + 3 + (self._stage.radius + 8) * local
                ring.set_outline(outlines.circles(self.pixels[lit], radii))
                ring.paint(opacity=min(1.0, 2.5 * (1 - local)))

        return update

    @animation(0.5)
    def spotlight(self, lit: Bools | None) -> Update:
        """Fade all but the lit rows; None lights them all again."""
        before = self._lit
        after = np.ones_like(before) if lit is None else lit[self._stage.rows]
        self._lit = np.ones_like(before)
        groups = [
            (self._shapes(self.labels, (before == was) & (after == will)), was, will)
            for was in (False, True)
            for will in (False, True)
        ]
        self._lit = after
        self.hold(*(shape for shapes, _, _ in groups for shape, _ in shapes))

        def update(progress: float) -> None:
            for shapes, was, will in groups:
                _fade(shapes, float(between(max(was, _FAINT), max(will, _FAINT), progress)))
            if progress == 1:
                self.jump()

        return update

    @animation(1.0)
    def reshape(self, radii: ArrayLike | None = None, pixels: Floats | None = None) -> Update:
        """Grow, shrink or move. Both are given per drawn point, in pixels."""
        radii_before, pixels_before = self.radii, self.pixels
        radii_after = np.broadcast_to(self.radii if radii is None else radii, self.radii.shape)
        pixels_after = self.pixels if pixels is None else pixels

        def update(progress: float) -> None:
            self.radii = between(radii_before, radii_after, progress)
            self.pixels = between(pixels_before, pixels_after, progress)
            self.jump()

        return update

    def _shapes(self, labels: Ints, chosen: Bools | bool = True) -> list[tuple[Shape, float]]:
        """The chosen points' outlines, each with its full opacity."""
        shapes = []
        for lit, strength in ((False, _FAINT), (True, 1.0)):
            among = (self._lit == lit) & chosen
            for label in np.unique(labels[among]).tolist():
                rows = self._stage.one_of_each(among & (labels == label))
                opacity, colour = strength * self._opacity, theme().cluster(label)
                for outline in self._outlines(label, rows):
                    shape = Shape(outline, fill=colour, opacity=opacity, layer=Layer.POINTS)
                    shapes.append((shape, opacity))
        return shapes

    def _outlines(self, label: int, rows: Ints) -> Iterator[Floats]:
        """Solid and hollow points apart, since copies of one marker are quick to paint."""
        solid, hollow = rows[~self._hollow[rows]], rows[self._hollow[rows]]
        if len(solid):
            yield outlines.markers(label, self.pixels[solid], self.radii[solid])
        if len(hollow):
            pixels, radii = self.pixels[hollow], self.radii[hollow]
            # An outline that runs backwards cuts a hole.
            holes = outlines.markers(label, pixels, np.maximum(0.72 * radii - 0.6, 0))[::-1]
            yield outlines.joined(outlines.markers(label, pixels, radii), holes)


def _fade(shapes: list[tuple[Shape, float]], share: float) -> None:
    for shape, opacity in shapes:
        shape.paint(opacity=opacity * share)


def _waves(moments: Floats) -> Ints:
    return np.round(np.clip(moments, 0, 1) * (_WAVES - 1)).astype(np.intp)


def _wave_progress(progress: float, wave: int) -> float:
    """Waves start over the first 60% of the animation, and each takes the other 40%."""
    return min(max((progress - 0.6 * wave / (_WAVES - 1)) / 0.4, 0.0), 1.0)
