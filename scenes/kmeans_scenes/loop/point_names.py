"""The names of a few points, each plainly beside its own."""

from collections.abc import Sequence

import numpy as np

from kmeans_core.arrays import Bools, Floats
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.parts.text import Text

_LONGEST_NAME = 14  # characters
_RING = 14  # pixels beyond its point
_BADGE = 30  # its radius, with the rim
_DIRECTIONS = -outlines.ring_corners((0, 0), 1, sides=24)[:-1]  # from below
_GAPS = np.array([0, 8, 18, 32, 50, 75, 105, 145, 200])
_FARTHEST_UNLED = 46  # pixels from a point's edge
_FORBIDDEN = 1000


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
        shares = np.linspace(0, 1, 40)[:, None, None]
        ink = (lines[:, 0] + shares * (lines[:, 1] - lines[:, 0])).reshape(-1, 2)
        sharing: dict[int, list[str]] = {}
        for name, pixel in zip(names, stage.pixels, strict=True):
            first = int((np.hypot(*(stage.pixels - pixel).T) < 1).argmax())
            sharing.setdefault(first, []).append(name)
        self.labels = {row: _label(each, stage.box.width) for row, each in sharing.items()}
        options = {
            row: _Options(stage, row, label, radii, stops, ink)
            for row, label in self.labels.items()
        }
        chosen: dict[int, int] = {}
        # Each later pass lets a name make way for those that were placed after it.
        for row in 3 * sorted(options, key=lambda row: -options[row].costs.min()):
            others = [(options[other], i) for other, i in chosen.items() if other != row]
            chosen[row] = options[row].best(others)
        leaders = [options[row].leaders[i] for row, i in chosen.items() if options[row].led[i]]
        outline = outlines.joined(*(outlines.segments(*ends) for ends in leaders))
        self.leaders = Shape(outline, stroke=theme().secondary, width=2, layer=Layer.SPOKES)
        self.add(*(self.labels[row].place(options[row].places[i]) for row, i in chosen.items()))
        self.add(self.leaders)


class _Options:
    """The places that one name may take, with what each `costs` whatever the other names do."""

    def __init__(
        self, stage: Stage, row: int, label: Text, radii: Floats, stops: Floats, ink: Floats
    ) -> None:
        pixel, self.half = stage.pixels[row], np.array([label.span / 2 + 3, 0.5 * label.size])
        # On a number line every name leaves room for the ring, so that they stand level.
        clear = stage.radii[row] + _RING if stage.flat else radii[row]
        reach = clear + 5 + _GAPS[:, None, None]
        # The box touches the circle with a side where it can, and otherwise with a corner.
        sides = np.clip(1.5 * _DIRECTIONS, -1, 1) * self.half
        self.places = places = (pixel + _DIRECTIONS * reach + sides).reshape(-1, 2)
        gaps = self.gaps_to(stage.pixels) - radii
        own, apart = gaps[:, row], np.hypot(*(stage.pixels - pixel).T) >= 1
        rival = np.where(apart, gaps, np.inf).min(1)
        self.led = (own > _FARTHEST_UNLED) | (rival < 1.3 * own + 8)
        if stage.flat:
            # In a row of names below a row of points, each plainly belongs to the one above it.
            straight = (np.abs(places[:, 0] - pixel[0]) < 1) & (rival > own) & (own < 40)
            self.led &= ~straight
        ends = np.clip(pixel, places - self.half, places + self.half)
        self.leaders = np.stack([np.broadcast_to(pixel, ends.shape), ends], axis=1)
        self._along = pixel + np.linspace(0.2, 1, 9)[:, None, None] * (ends - pixel)

        downwards = np.tile(_DIRECTIONS[:, 1], len(_GAPS))
        self.costs = own + (40 if stage.flat else 4) * (1 - downwards)
        self.costs[self.led] += 50
        passes = (
            np.linalg.norm(self._along[:, :, None] - stage.pixels[apart], axis=3) - radii[apart]
        )
        self.costs[self.led & (passes < 6).any((0, 2))] += 80
        self.costs[(self.gaps_to(ink) < 2).any(1)] += 24
        self.costs[(self.gaps_to(stops) < _BADGE).any(1)] += _FORBIDDEN / 4
        room = stage.box.trimmed(*(self.half + 6), *(self.half + 6))
        blocked = (rival < 3) | (room.clamp(places) != places).any(1)
        for box in stage.notes:
            blocked |= self._overlap(box.centre, np.array([box.width, box.height]) / 2)
        self.costs[blocked] += _FORBIDDEN

    def gaps_to(self, pixels: Floats) -> Floats:
        """(places, m) from the name's box at each place to each of the pixels."""
        outside = np.maximum(np.abs(self.places[:, None] - pixels) - self.half, 0)
        return np.asarray(np.hypot(outside[..., 0], outside[..., 1]))

    def best(self, others: Sequence[tuple["_Options", int]]) -> int:
        """The index of the best place, given the places that other names have."""
        costs = self.costs.copy()
        for other, i in others:
            costs[self._overlap(other.places[i], other.half)] += 2 * _FORBIDDEN
            crossing = (np.abs(self._along - other.places[i]) < other.half).all(2).any(0)
            costs[crossing & self.led] += 100
            if other.led[i]:
                costs[(self.gaps_to(other._along[:, i]) == 0).any(1)] += 100
        return int(costs.argmin())

    def _overlap(self, centre: Floats, half: Floats) -> Bools:
        return np.asarray((np.abs(self.places - centre) < self.half + half + (6, 2)).all(1))


def _label(names: Sequence[str], width: float) -> Text:
    short = (
        name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…" for name in names
    )
    return Text(
        ", ".join(short),
        (0, 0),
        size=36,
        bold=True,
        align="centre",
        middle=True,
        max_width=0.45 * width,
        verbatim=True,
        halo=5,
    )
