"""One standard deviation of each plotted column, drawn from the mean."""

import numpy as np

from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.engine.tween import Update
from kmeans_scenes.parts.motion import animation
from kmeans_scenes.scaling.example import colour_of
from kmeans_scenes.scaling.plot import Plot, Scales

_END = 10  # pixels to each side of the stroke that ends a bar


class Spreads(Part):
    """Two bars, which standardising makes equally long."""

    def __init__(self, plot: Plot) -> None:
        self._plot, self._scales = plot, plot.scales
        self._bars = [Shape(stroke=colour_of(axis), width=6, halo=2) for axis in (0, 1)]
        super().__init__(*self._bars)

    @animation(0.5)
    def grow(self) -> Update:
        return lambda progress: self._draw(self._scales, progress)

    @animation(1.8)
    def rescale(self, scales: Scales) -> Update:
        start, self._scales = self._scales, scales
        return lambda progress: self._draw(start.towards(scales, progress), 1)

    def _draw(self, scales: Scales, reach: float) -> None:
        box, steps = self._plot.box, np.diag(reach * self._plot.spreads * scales.zoom)
        mean, sideways = box.clamp(scales.mean), reach * _END * np.eye(2)[::-1]
        for bar, end, side in zip(self._bars, box.clamp(mean + steps), sideways, strict=True):
            bar.set_outline(outlines.segments([mean, end - side], [end, end + side]))
