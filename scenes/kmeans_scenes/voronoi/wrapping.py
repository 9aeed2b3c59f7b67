"""Drawings of what convex cells rule out: one cluster that wraps around another."""

import numpy as np

from kmeans_core.arrays import Floats
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape, set_visibility
from kmeans_scenes.engine.tween import Update
from kmeans_scenes.parts.layout import Stack
from kmeans_scenes.parts.motion import animation, between, phase
from kmeans_scenes.parts.text import Text
from kmeans_scenes.theme import mix
from kmeans_scenes.words import _

_WORDS_HEIGHT = 90
# In radii of a drawing.
_CORE, _REACH, _THICKNESS = 0.36, 0.87, 0.26


class Wrapping(Part):
    """A ring and a crescent in the colour of cluster `outer`, each with cluster `inner` in its
    hollow. For a number line (`flat`), two stretches with a third between them.

    The `hollows` are the boxes of the inner clusters. The `reason` and `rule` are shown later.
    """

    def __init__(self, box: Box, outer: int, inner: int, flat: bool) -> None:
        rows = Stack(box)
        above, below = rows.take(_WORDS_HEIGHT), rows.take_last(_WORDS_HEIGHT)
        room = rows.rest
        if flat:
            radius = 0.4 * room.width
            centres = np.array([room.centre])
            apart = np.array([0.76 * radius, 0])
            wrappers = [_stretch(room.centre + side * apart, radius) for side in (-1, 1)]
            cores = [_stretch(room.centre, radius)]
            rule = _("No cluster can lie on both sides of another")
        else:
            is_wide = room.width > room.height
            step = np.array([room.width, 0] if is_wide else [0, room.height]) / 4
            centres = room.centre + np.outer([-1, 1], step)
            radius = 0.86 * min(step.max(), min(room.width, room.height) / 2)
            wrappers = [_ring(centres[0], radius), _crescent(centres[1], radius)]
            cores = [outlines.circles(centre, _CORE * radius) for centre in centres]
            rule = _("No cluster can wrap around another")
        self.hollows = [Box.around(core) for core in cores]
        self._centres, self._reach = centres, np.array([_REACH * radius, 0])
        self._lines = Shape(stroke=theme().text, width=5, halo=2)
        self._ends = Shape(fill=theme().text, halo=3)
        self._crosses = Shape(stroke=theme().warning, width=9, halo=5, layer=Layer.CENTROIDS)
        reason = _("The line would leave its own cell")
        self.reason = _centred(reason, below, 40, theme().warning)
        self.rule = _centred(rule, above, 46, theme().text)
        super().__init__(
            _cluster(wrappers, outer),
            _cluster(cores, inner),
            self._lines,
            self._ends,
            self._crosses,
        )

    @animation(1.0)
    def cross(self) -> Update:
        """Join two spots of the outer cluster, and mark where the line runs through the inner."""
        starts, ends = self._centres - self._reach, self._centres + self._reach
        arms = np.array([(24, 24), (24, -24)])
        crosses = (outlines.segments(centre - arms, centre + arms) for centre in self._centres)
        self._crosses.set_outline(outlines.joined(*crosses))

        def update(progress: float) -> None:
            self._lines.set_outline(outlines.segments(starts, between(starts, ends, progress)))
            spots = np.vstack([starts, ends])
            self._ends.set_outline(outlines.circles(spots, 11 * phase(progress, 0, 0.2)))
            set_visibility(self._crosses, phase(progress, 0.5, 1))

        return update


def _cluster(pieces: list[Floats], j: int) -> Shape:
    colour = theme().cluster(j)
    fill = mix(theme().page, colour, 0.4)
    return Shape(outlines.joined(*pieces), fill=fill, stroke=colour, width=4, layer=Layer.CELLS)


def _centred(words: str, row: Box, size: float, colour: str) -> Text:
    return Text(
        words,
        row.centre,
        size=size,
        colour=colour,
        bold=True,
        align="centre",
        middle=True,
        max_width=row.width,
    )


def _ring(centre: Floats, radius: float) -> Floats:
    """The inner circle runs the other way, which makes it a hole."""
    hole = outlines.circles(centre, (1 - _THICKNESS) * radius)[::-1]
    return outlines.joined(outlines.circles(centre, radius), hole)


def _crescent(centre: Floats, radius: float) -> Floats:
    """Open at the top, and as thick as the ring where the line meets it."""
    shares = np.linspace(0, 1, 80)
    angles = np.radians(270 * shares - 45)
    rim = radius * np.column_stack([np.cos(angles), np.sin(angles)])
    inside = rim * (1 - 2 * _THICKNESS * np.sin(np.pi * shares))[:, None]
    return outlines.polygon(centre + np.vstack([rim, inside[::-1]]))


def _stretch(centre: Floats, radius: float) -> Floats:
    half = np.array([0.3 * radius, 60])
    return outlines.rectangle(Box.around([centre - half, centre + half]), 40)
