"""Dashed loops round groups of points, with a few words on what is wrong there."""

from collections.abc import Sequence

import numpy as np

from kmeans_core.arrays import Bools, Floats
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.engine.shape import Part, Shape, set_visibility
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.parts.motion import appear, draw, staggered, together
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.parts.text import Text

_DIRECTIONS = outlines.ring_corners((0, 0), 1, sides=72)
_LINE = 40


class Lassos(Part):
    """One loop for each of `groups`, which mark rows of the data. `rows` marks them all.

    Each loop also goes round the pixels in `holding`.
    """

    def __init__(self, stage: Stage, groups: Sequence[Bools], colour: str, holding: Floats) -> None:
        self._stage, self._colour = stage, colour
        self.rows: Bools = np.logical_or.reduce(groups)
        self._paths = [
            stage.box.inset(5).clamp(_loop_round(*_marks(stage, g), holding)) for g in groups
        ]
        self._loops = [Shape(stroke=colour, width=4, halo=1.5) for _ in groups]
        self.corners, self._label = np.vstack(self._paths), Part()
        super().__init__(*self._loops, self._label)

    def label_with(self, words: str, avoid: Sequence[Box], others: Floats) -> Box:
        """Put the words where they hide least, with a leader line to the nearest loop.

        They keep their line breaks, unless one row fits better. `others` are the corners of other
        loops.
        """
        layouts = [[self._text(line) for line in each] for each in (words.splitlines(), [words])]
        if layouts[1][0].span > 0.8 * self._stage.box.width:
            layouts.pop()
        places = [self._clearest(_half_size(texts), avoid, others) for texts in layouts]
        texts, (_, centre) = min(zip(layouts, places, strict=True), key=lambda each: each[1][0])
        half = _half_size(texts)
        for i, text in enumerate(texts):
            text.place(centre + np.array([0, _LINE * (i + 0.5) - half[1]]))
        box = Box.around([centre - half, centre + half])
        ends = box.inset(-2).clamp(self.corners)
        closest = np.hypot(*(ends - self.corners).T).argmin()
        leader = outlines.segments(ends[closest], self.corners[closest])
        self._label.add(*texts, Shape(leader, stroke=self._colour, width=3, halo=1.5))
        set_visibility(self._label, 0)
        return box

    def label_outside(self, text: Text) -> None:
        """Use words that stand beside the stage, and belong to the loops by their colour."""
        self._label.add(text.paint(fill=self._colour))
        set_visibility(self._label, 0)

    def throw(self) -> Tween:
        pairs = zip(self._loops, self._paths, strict=True)
        loops = together(*(draw(loop, path, dashed=True).lasting(0.9) for loop, path in pairs))
        return staggered(loops, appear(self._label), lag=0.6)

    def _text(self, words: str) -> Text:
        return Text(
            words,
            (0, 0),
            colour=self._colour,
            bold=True,
            align="centre",
            middle=True,
            verbatim=True,
            halo=5,
        )

    def _clearest(self, half: Floats, avoid: Sequence[Box], others: Floats) -> tuple[float, Floats]:
        """The cost and the centre of the best place for a label reaching `half` to each side."""
        stage = self._stage
        low, high = np.reshape(stage.box.inset(12).bounds, (2, 2)) + np.outer([1, -1], half)
        across, up = np.linspace(low, high, 40).T
        places = np.stack(np.meshgrid(across, up), axis=-1).reshape(-1, 2)

        def gaps(targets: Floats) -> Floats:
            x, y = (
                np.maximum(np.abs(line[:, None] - each) - reach, 0) ** 2
                for line, each, reach in zip((across, up), targets.T, half, strict=True)
            )
            return np.asarray(np.sqrt(x + y[:, None]).reshape(len(places), -1))

        to_loops = gaps(self.corners)
        own, ends = to_loops.min(1), self.corners[to_loops.argmin(1)]
        cost = np.abs(own - 14) / 4 + np.where(own < 4, 200, 0)
        # Words whose middle is far from the loops seem to be about some other cluster.
        cost += np.hypot(*(places - self.corners.mean(0)).T) / 20
        # Inside another fault's loop they would seem to be about that.
        for path in (*self._paths, *others.reshape(-1, len(_DIRECTIONS), 2)):
            cost[((path.min(0) < places) & (places < path.max(0))).all(1)] += 100
        marks = stage.one_of_each(np.ones(len(stage.rows), bool))
        marks = marks[:: 1 + len(marks) // 250]
        cost += 7 * np.sqrt((gaps(stage.pixels[marks]) < stage.radii[marks] + 4).sum(1))
        starts = np.clip(ends, places - half, places + half)
        leaders = np.linspace(starts, ends, 6)
        if len(others):
            foreign = gaps(others).min(1)
            cost += np.maximum(own + 24 - foreign, 0) / 2 + np.where(foreign < 6, 200, 0)
        for box in avoid:
            reach = half + np.array([box.width, box.height]) / 2
            cost[(np.abs(places - box.centre) < reach).all(1)] += 1000
            cost[(box.clamp(leaders) == leaders).all(2).any(0)] += 30
        return float(cost.min()), places[cost.argmin()]


def _half_size(texts: Sequence[Text]) -> Floats:
    return np.array([max(text.span for text in texts) / 2 + 6, _LINE * len(texts) / 2])


def _marks(stage: Stage, group: Bools) -> tuple[Floats, float]:
    """A group's pixels, without those pinned to the edge, and the radius of its largest mark."""
    drawn = group[stage.rows] & ~stage.pinned
    if not drawn.any():  # The drawn sample may hold none of a small group.
        return np.array([stage.pixel_of(int(group.argmax()))]), stage.radius
    return stage.pixels[drawn], float(stage.radii[drawn].max())


def _loop_round(pixels: Floats, radius: float, holding: Floats) -> Floats:
    """An ellipse round all marks but the stragglers, and round all of `holding`."""
    centre = pixels.mean(0)
    variances, axes = np.linalg.eigh(np.cov(pixels.T, bias=True) + 9 * np.eye(2))
    spreads = np.sqrt(variances)
    own, held = (np.hypot(*((each - centre) @ axes / spreads).T) for each in (pixels, holding))
    reach = held.max(initial=np.quantile(own, 0.9, method="higher"))
    radii = np.maximum(reach * spreads + max(12, radius + 8), 30)
    return np.asarray(_DIRECTIONS @ (axes * radii) @ axes.T + centre)
