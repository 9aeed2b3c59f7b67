"""A probe among one cluster's points, and everything that follows it as it moves."""

from collections.abc import Callable

import numpy as np

from kmeans_core.arrays import Floats, Ints
from kmeans_core.numbers import Figures
from kmeans_core.stories.mean import MeanStory
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.mean.bowl import Bowl
from kmeans_scenes.parts.formula import Formula
from kmeans_scenes.parts.motion import between
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.parts.tethers import Tethers
from kmeans_scenes.parts.text import Text

_MOST_SPOKES = 30
_MOST_LANES = 12
_RADIUS = 22


class MeanProbe:
    """`stage` shows only the cluster. `pulls` are the arrows x − v, and `average` is their mean."""

    def __init__(self, story: MeanStory, stage: Stage, bowl: Bowl, value: Text, at: Floats) -> None:
        self._story, self._stage, self._bowl, self._value = story, stage, bowl, value
        self.figures = Figures(story.total(np.array([[0.0, 0], [1, 0]])).tolist())
        colour = theme().cluster(story.cluster)
        self._disc = Shape(fill=theme().text, halo=4, layer=Layer.CENTROIDS)
        self._stem = Shape(stroke=theme().text, width=3)
        self._letter_outline = Formula("v", (0, 0), size=46).terms[""].outline
        self._letter_outline -= (self._letter_outline.min(0) + self._letter_outline.max(0)) / 2
        self._letter = Shape(fill=theme().page, layer=Layer.CENTROIDS)
        self.marker = Part(self._stem, self._disc, self._letter)
        chosen = _all_round(stage, stage.place(story.mean))
        labels = np.full(stage.data.n, -1)
        labels[stage.rows[chosen]] = story.cluster
        self.spokes = Tethers(stage, labels, self._positions(at))
        self._tips = _in_lanes(stage) if stage.flat else stage.pixels[chosen]
        self._rims = 0.0 if stage.flat else stage.radii[chosen, None] + 2
        self.lines = len(self._tips)
        width, opacity = (2.0, 0.75) if len(self._tips) > 12 else (4.0, 1.0)
        self.pulls = Shape(stroke=colour, width=width, opacity=opacity, layer=Layer.SPOKES)
        self.average = Shape(stroke=theme().text, width=8, halo=3, layer=Layer.MARKS + 0.5)
        self._merging = Shape(stroke=theme().text, width=2)
        self.jump(at)

    def jump(self, offset: Floats) -> None:
        self.offset, stage = offset, self._stage
        self.pixel = pixel = stage.place(self._story.probe(offset))
        self._disc.set_outline(outlines.circles(pixel, _RADIUS))
        self._letter.set_outline(self._letter_outline + pixel)
        if stage.flat:
            foot = (pixel[0], stage.line_y + stage.depth_of_pile + 18)
            self._stem.set_outline(outlines.segments(pixel, foot))
        self.spokes.jump(self._positions(offset))
        self.pulls.set_outline(self._arrows(self._tails, self._tips))
        self.average.set_outline(outlines.arrow(pixel, stage.place(self._story.mean), head=26))
        self._bowl.mark(offset)
        self._value.set_text(self.figures(float(self._story.total(offset))))

    def move(self, path: Callable[[float], Floats], seconds: float) -> Tween:
        return Tween(lambda progress: self.jump(path(progress)), seconds=seconds)

    def go(self, offset: Floats, seconds: float) -> Tween:
        start = self.offset
        return self.move(lambda progress: between(start, offset, progress), seconds)

    def reach_out(self) -> Tween:
        def update(progress: float) -> None:
            tips = between(self._tails, self._tips, progress)
            self.pulls.set_outline(self._arrows(self._tails, tips))

        return Tween(update, self.pulls, seconds=1.0)

    def merge(self) -> Tween:
        """Copies of the arrows close up into their average, which ends at the mean."""
        mean = self._stage.place(self._story.mean)

        def update(progress: float) -> None:
            tails = between(self._tails, np.broadcast_to(self.pixel, self._tips.shape), progress)
            tips = between(self._tips, np.broadcast_to(mean, self._tips.shape), progress)
            self._merging.set_outline(self._arrows(tails, tips)).paint(opacity=min(1, 8 * progress))

        return Tween(update, self._merging, seconds=1.1).removing()

    @property
    def farthest_tip(self) -> Floats:
        return np.asarray(self._tips[np.hypot(*(self._tips - self._tails).T).argmax()])

    @property
    def _tails(self) -> Floats:
        return self._stage.reach(self._tips, self.pixel)

    def _positions(self, offset: Floats) -> Floats:
        return np.tile(self._story.probe(offset), (self._story.run.k, 1))

    def _arrows(self, tails: Floats, tips: Floats) -> Floats:
        """They stop at a point's rim, where their heads can be seen."""
        steps = tips - tails
        lengths = np.maximum(np.hypot(*steps.T), 1e-9)[:, None]
        ends = tips - steps * np.minimum(1, self._rims / lengths)
        return outlines.joined(*map(outlines.arrow, tails, ends))


def _evenly(total: int, most: int) -> Ints:
    """Up to `most` evenly spaced indices below `total`."""
    count = min(total, most)
    return ((np.arange(count) + 0.5) * total / count).astype(np.intp)


def _all_round(stage: Stage, mean: Floats) -> Ints:
    """A few points from every side of the mean, so that their pulls look balanced there too."""
    shown = np.flatnonzero(~stage.pinned)
    across, down = (stage.pixels[shown] - mean).T
    order = np.argsort(np.arctan2(down, across), kind="stable")
    return np.asarray(shown[order[_evenly(len(shown), _MOST_SPOKES)]])


def _in_lanes(stage: Stage) -> Floats:
    """Tips above evenly ranked points, each at a height of its own so that no arrow is hidden."""
    across = np.sort(stage.pixels[~stage.pinned, 0])
    ranks = _evenly(len(across), _MOST_LANES)
    lanes = np.linspace(stage.line_y - stage.depth_of_pile, stage.rail_y + _RADIUS, len(ranks) + 2)
    return np.column_stack([across[ranks], lanes[1:-1]])
