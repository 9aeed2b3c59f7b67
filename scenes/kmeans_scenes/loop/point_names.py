"""The names of a few points, each plainly beside its own."""

from collections.abc import Sequence

import numpy as np

from kmeans_core.arrays import Floats
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.parts.name_places import FORBIDDEN, Places, choose
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.parts.text import Text

_RING = 14  # pixels beyond its point
_BADGE = 30  # its radius, with the rim
_GAPS = np.array([0, 8, 18, 32, 50, 75, 105, 145, 200])
_FARTHEST_UNLED = 46  # pixels from a point's edge


class PointNames(Part):
    """Clear of the points, of each other and of badges at the `stops`, and if possible of `lines`,
    which are (m, 2, 2). A name that could be taken for another point's has a leader to its own.

    The point in row `ringed` gets room for a ring. Points in one place share a label.
    """

    def __init__(
        self, stage: Stage, names: Sequence[str], stops: Floats, lines: Floats, ringed: int
    ) -> None:
        super().__init__()
        radii = stage.radii + np.where(stage.rows == ringed, _RING, 0)
        sharing: dict[int, list[str]] = {}
        for name, pixel in zip(names, stage.pixels, strict=True):
            first = int((np.hypot(*(stage.pixels - pixel).T) < 1).argmax())
            sharing.setdefault(first, []).append(name)
        self.labels = {row: _label(each, stage.box.width) for row, each in sharing.items()}
        options = {
            row: _Options(stage, row, label, radii, stops, lines)
            for row, label in self.labels.items()
        }
        chosen = choose(options)
        leaders = [options[row].leaders[i] for row, i in chosen.items() if options[row].led[i]]
        outline = outlines.joined(*(outlines.segments(*ends) for ends in leaders))
        self.leaders = Shape(outline, stroke=theme().secondary, width=2, layer=Layer.SPOKES)
        self.add(*(self.labels[row].place(options[row].places[i]) for row, i in chosen.items()))
        self.add(self.leaders)


class _Options(Places):
    def __init__(
        self, stage: Stage, row: int, label: Text, radii: Floats, stops: Floats, lines: Floats
    ) -> None:
        pixel, half = stage.pixels[row], np.array([label.span / 2 + 3, 0.5 * label.size])
        # On a number line every name leaves room for the ring, so that they stand level.
        clear = stage.radii[row] + _RING if stage.flat else radii[row]
        super().__init__(pixel, clear + 5 + _GAPS, half[None])
        gaps = self.gaps_to(stage.pixels) - radii
        own, apart = gaps[:, row], np.hypot(*(stage.pixels - pixel).T) >= 1
        rival = np.where(apart, gaps, np.inf).min(1)
        self.led = (own > _FARTHEST_UNLED) | (rival < 1.3 * own + 8)
        if stage.flat:
            # In a row of names below a row of points, each plainly belongs to the one above it.
            straight = (np.abs(self.places[:, 0] - pixel[0]) < 1) & (rival > own) & (own < 40)
            self.led &= ~straight
        self.costs = own + (40 if stage.flat else 4) * (1 - self.directions[:, 1])
        self.costs[self.led] += 50
        passes = (
            np.linalg.norm(self._along[:, :, None] - stage.pixels[apart], axis=3) - radii[apart]
        )
        self.costs[self.led & (passes < 6).any((0, 2))] += 80
        self.costs[self.touches(lines)] += 24
        self.costs[(self.gaps_to(stops) < _BADGE).any(1)] += FORBIDDEN / 4
        self.costs[(rival < 3) | self.blocked(stage.box, stage.notes)] += FORBIDDEN


def _label(names: Sequence[str], width: float) -> Text:
    return Text(
        ", ".join(names),
        (0, 0),
        size=36,
        bold=True,
        align="centre",
        middle=True,
        max_width=0.45 * width,
        verbatim=True,
        halo=5,
    )
