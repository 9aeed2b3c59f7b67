"""Lines from points to their centroids."""

import numpy as np

from kmeans_core.arrays import Bools, Floats, Ints, sample_rows
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.engine.tween import Update
from kmeans_scenes.parts.motion import animation, between
from kmeans_scenes.parts.stage import Stage

MOST_SPOKES = 300
_DASH = 9  # pixels


def spoke_lines(starts: Floats, ends: Floats, pinned: Bools) -> Floats:
    """A pinned point's spoke is dashed, because its length is not the distance."""
    if not pinned.any():
        return outlines.segments(starts, ends)
    steps = (ends - starts)[pinned]
    lengths = np.hypot(*steps.T)
    along = np.arange(0, lengths.max(), 2 * _DASH)
    spoke, dash = np.nonzero(along < lengths[:, None])
    first, last = (
        starts[pinned][spoke] + steps[spoke] * np.minimum(at / lengths[spoke], 1)[:, None]
        for at in (along[dash], along[dash] + _DASH)
    )
    solid = outlines.segments(starts[~pinned], ends[~pinned])
    return outlines.joined(solid, outlines.segments(first, last))


def aims(stage: Stage, targets: Floats, pinned: Bools) -> Floats:
    """A pinned point aims at its centroid's place on the stage, which may be at the edge too."""
    return np.where(pinned[:, None], stage.pin(targets), targets) if pinned.any() else targets


class Tied(Part):
    """Something that reaches from points to the centroids at (k, d) `positions`."""

    positions: Floats

    def jump(self, positions: Floats, length: float = 1.0, /) -> None:
        """Change at once. `length` is the share drawn, from each point."""
        raise NotImplementedError

    @animation(0.7)
    def grow(self) -> Update:
        return lambda progress: self.jump(self.positions, progress)

    @animation(1.2)
    def follow(self, positions: Floats) -> Update:
        start = self.positions
        return lambda progress: self.jump(between(start, positions, progress))


class Spokes(Tied):
    """`labels` has one entry per row of the data; a point labelled -1 gets no spoke."""

    def __init__(self, stage: Stage, labels: Ints, positions: Floats) -> None:
        self._stage = stage
        drawn = labels[stage.rows]
        joined = stage.one_of_each(drawn >= 0, drawn)
        chosen = joined[sample_rows(len(joined), MOST_SPOKES)]
        self._pixels, self._labels = stage.pixels[chosen], drawn[chosen]
        self._pinned = stage.pinned[chosen]
        width, opacity = (3.0, 0.8) if len(chosen) <= 40 else (1.5, 0.4)
        self._fans = [
            Shape(stroke=theme().cluster(j), width=width, opacity=opacity, layer=Layer.SPOKES)
            for j in range(len(positions))
        ]
        super().__init__(*self._fans)
        self.jump(positions)

    def jump(self, positions: Floats, length: float = 1.0) -> None:
        self.positions = positions
        targets = aims(self._stage, self._stage.place(positions)[self._labels], self._pinned)
        ends = between(self._pixels, self._stage.reach(self._pixels, targets), length)
        for j, fan in enumerate(self._fans):
            own = (self._labels == j) & (length > 0)
            fan.set_outline(spoke_lines(self._pixels[own], ends[own], self._pinned[own]))
