"""Many thin lines, one for each distance, drawn in the order in which they are counted."""

import numpy as np
from manim import linear

from kmeans_core.arrays import Floats, Ints
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Layer
from kmeans_scenes.engine.shape import Part, Shape, set_visibility
from kmeans_scenes.engine.tween import Update
from kmeans_scenes.parts.motion import animation

MOST_LINES = 1500
_BATCHES = 30


class Web(Part):
    """A line from each start to its end, in the colour of a cluster (-1 for a pair of points).

    Given `arch`, the lines are arcs of at most that height, as pairs on a number line need.
    """

    def __init__(
        self, starts: Floats, ends: Floats, clusters: Ints, opacity: float, arch: float = 0
    ) -> None:
        curves = outlines.segments(starts, ends).reshape(-1, 4, 2)
        if arch:
            spans = np.abs(curves[:, 3, 0] - curves[:, 0, 0])
            lifts = spans * min(0.66, 1.33 * arch / (spans.max() or 1))
            curves[:, 1:3] = curves[:, [0, 3]] - np.outer(lifts, (0, 1))[:, None]
        width = 3.0 if len(curves) <= 70 else 1.4
        self._batches = [
            Part(
                *(
                    Shape(
                        curves[batch[clusters[batch] == j]].reshape(-1, 2),
                        stroke=theme().cluster(j) if j >= 0 else theme().warning,
                        width=width,
                        opacity=opacity,
                        layer=Layer.SPOKES,
                    )
                    for j in np.unique(clusters[batch]).tolist()
                )
            )
            for batch in np.array_split(np.arange(len(curves)), min(_BATCHES, len(curves)))
        ]
        super().__init__(*self._batches)

    @animation(2.6, linear)
    def draw(self) -> Update:
        def update(progress: float) -> None:
            for i, batch in enumerate(self._batches):
                reached = progress * len(self._batches) >= i + 0.5
                set_visibility(batch, 1.0 if reached else 0.0)

        return update


def opacity_for(lines: int) -> float:
    """An opacity at which this many lines still let the points show."""
    return float(np.interp(np.log(lines), np.log([20, 300, MOST_LINES]), [0.9, 0.35, 0.2]))
