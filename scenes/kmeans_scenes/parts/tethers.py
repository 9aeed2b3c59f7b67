"""Spokes that can swing from one centroid to another."""

import numpy as np

from kmeans_core.arrays import Bools, Floats, Ints, sample_rows
from kmeans_core.data.dataset import Dataset
from kmeans_core.stories.loop import WORKED_ROWS
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.engine.tween import Update
from kmeans_scenes.parts.motion import animation, between
from kmeans_scenes.parts.spokes import MOST_SPOKES, Tied, aims, spoke_lines
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.theme import mix


def needs_squares(data: Dataset) -> bool:
    """A few points on a number line share one height, where spokes would hide each other."""
    return data.dimensions == 1 and data.n <= WORKED_ROWS


class Tethers(Tied):
    """A spoke, or a square on it, from drawn points to their centroids in (k, d) `positions`.

    `labels` and `later` have one entry per row of the data. Points on which they differ are in
    `switching` and swing from the one to the other; the rest are in `staying`. A point
    labelled -1 gets no spoke.
    """

    def __init__(
        self,
        stage: Stage,
        labels: Ints,
        positions: Floats,
        later: Ints | None = None,
    ) -> None:
        self._stage, self._squares = stage, needs_squares(stage.data)
        pairs = np.column_stack([labels, labels if later is None else later])[stage.rows]
        switches = pairs[:, 0] != pairs[:, 1]
        moving = stage.one_of_each(switches, pairs[:, 1])
        still = stage.one_of_each(~switches & (pairs[:, 0] >= 0), pairs[:, 1])
        moving = moving[sample_rows(len(moving), MOST_SPOKES // 3)]
        chosen = np.append(moving, still[sample_rows(len(still), MOST_SPOKES - len(moving))])
        self._pixels, self._pairs = stage.pixels[chosen], pairs[chosen]
        self._pinned = stage.pinned[chosen]
        if self._squares:
            # A square keeps its true size, and the stage's edge cuts it off.
            self._pixels = stage.true_pixels(self._pixels)
        self.staying, self.switching = Part(), Part()
        self._fans = []
        for old, new in np.unique(self._pairs, axis=0).tolist():
            few = len(chosen) <= 24
            width, opacity = (3.0, 0.8) if few else (2.0, 0.7) if old != new else (1.5, 0.45)
            colour = theme().cluster(old)
            line = Shape(stroke=colour, width=width, opacity=opacity, layer=Layer.SPOKES)
            face = Shape(fill=colour, opacity=0.14, layer=Layer.SPOKES)
            self._fans.append(((self._pairs == (old, new)).all(1), old, new, line, face))
            (self.staying if old == new else self.switching).add(face, line)
        super().__init__(self.staying, self.switching)
        self._swung = 0.0
        self.jump(positions)

    def jump(self, positions: Floats, length: float = 1.0) -> None:
        self.positions = positions
        old_targets, new_targets = self._stage.place(positions)[self._pairs.T]
        targets = between(old_targets, new_targets, self._swung)
        if self._squares:
            targets[:, 1] = self._pixels[:, 1]
        elif self._stage.flat:
            # Level spokes would be lost in a pile of points, so there they rise to the centroid.
            targets = self._stage.pin(targets)
        else:
            targets = self._stage.reach(self._pixels, aims(self._stage, targets, self._pinned))
        ends = between(self._pixels, targets, length)
        for own, old, new, line, face in self._fans:
            colour = mix(theme().cluster(old), theme().cluster(new), self._swung)
            outline = self._outline(own, ends[own]) if length else outlines.NOTHING
            line.set_outline(outline).paint(stroke=colour)
            if self._squares:
                face.set_outline(outline).paint(fill=colour)

    @animation(1.5)
    def swing(self) -> Update:
        def update(progress: float) -> None:
            self._swung = progress
            self.jump(self.positions)

        return update

    def _outline(self, own: Bools, ends: Floats) -> Floats:
        pixels = self._pixels[own]
        if not self._squares:
            return spoke_lines(pixels, ends, self._pinned[own])
        # Left to right, so that all wind one way and overlaps leave no holes.
        lefts, rights = np.minimum(pixels, ends), np.maximum(pixels, ends)
        up = (lefts - rights)[:, ::-1]
        corners = self._stage.box.clamp(np.stack([lefts, rights, rights + up, lefts + up], axis=1))
        on_stage = corners[:, 0, 0] < corners[:, 1, 0]
        return outlines.joined(*map(outlines.polygon, corners[on_stage]))
