"""Places for names round the marks that they belong to, and a choice that keeps them apart."""

from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np

from kmeans_core.algorithm.voronoi import box_corners
from kmeans_core.arrays import Bools, Floats
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.parts.crowding import crosses

FORBIDDEN = 1000
_DIRECTIONS = -outlines.ring_corners((0, 0), 1, sides=24)[:-1]  # from below
_STEP = 12  # pixels between the spots at which a line is tested


class Places:
    """The places that one name may take: in every direction from `pixel`, at each of the `reaches`,
    in each of its forms, whose half widths and heights are `halves`.

    A subclass says which are `led` by a line, and what each `costs` whatever the other names do.
    """

    led: Bools
    costs: Floats
    apart = (6, 2)  # pixels from other words, across and down
    struck_through = 100  # the cost of a leader that runs through a name

    def __init__(self, pixel: Floats, reaches: Floats, halves: Floats) -> None:
        counts = (len(halves), len(reaches), len(_DIRECTIONS))
        self.forms, rings, ways = np.indices(counts).reshape(3, -1)
        self.half, self.directions = halves[self.forms], _DIRECTIONS[ways]
        # The box touches the circle with a side where it can, and otherwise with a corner.
        sides = np.clip(1.5 * self.directions, -1, 1) * self.half
        self.places = pixel + self.directions * reaches[rings, None] + sides
        ends = np.clip(pixel, self.places - self.half, self.places + self.half)
        self.leaders = np.stack([np.broadcast_to(pixel, ends.shape), ends], axis=1)
        self._along = pixel + np.linspace(0.2, 1, 9)[:, None, None] * (ends - pixel)

    def box(self, i: int) -> Box:
        return Box.around([self.places[i] - self.half[i], self.places[i] + self.half[i]])

    def gaps_to(self, pixels: Floats) -> Floats:
        """(places, m) from the name's box at each place to each of the pixels."""
        across, down = (
            np.maximum(np.abs(self.places[:, i, None] - pixels[:, i]) - self.half[:, i, None], 0)
            for i in (0, 1)
        )
        return np.asarray(np.sqrt(across**2 + down**2))

    def touches(self, lines: Floats) -> Bools:
        """Whether the name at each place lies on any of the (m, 2, 2) lines."""
        ways = lines[:, 1] - lines[:, 0]
        counts = np.clip(np.hypot(*ways.T) // _STEP + 1, 1, 200).astype(int)
        line = np.repeat(np.arange(len(lines)), counts)
        shares = (np.arange(len(line)) - np.searchsorted(line, line) + 0.5) / counts[line]
        return np.asarray((self.gaps_to(lines[line, 0] + shares[:, None] * ways[line]) < 2).any(1))

    def leads_through(self, box: Box) -> Bools:
        """Whether each place has a leader that enters the box, and so crosses a diagonal."""
        corners = box_corners(box.bounds)[:, None]
        through = crosses(self.leaders[:, 0], self.leaders[:, 1], corners[:2], corners[2:])
        return np.asarray(self.led & through.any(0))

    def blocked(self, stage: Box, words: Sequence[Box]) -> Bools:
        """Whether the name at each place leaves the stage or runs into other words."""
        room = np.array([stage.width, stage.height]) / 2 - 6
        blocked = (np.abs(self.places - stage.centre) + self.half > room).any(1)
        for box in words:
            blocked |= self._overlap(box.centre, np.array([box.width, box.height]) / 2)
        return np.asarray(blocked)

    def clashes(self, other: "Places", i: int) -> Floats:
        """What each place costs in addition, once another name has its place `i`."""
        costs = np.where(self._overlap(other.places[i], other.half[i]), 2.0 * FORBIDDEN, 0)
        costs[self.leads_through(other.box(i))] += self.struck_through
        if other.led[i]:
            costs[self.touches(other.leaders[i : i + 1])] += self.struck_through
            costs[
                self.led & crosses(self.leaders[:, 0], self.leaders[:, 1], *other.leaders[i])
            ] += 60
        return costs

    def _overlap(self, centre: Floats, half: Floats) -> Bools:
        return np.asarray((np.abs(self.places - centre) < self.half + half + self.apart).all(1))


def choose(options: Mapping[int, Places], dearest: float = np.inf) -> dict[int, int]:
    """The index of each name's place. One that has none cheaper than `dearest` is left out."""
    chosen: dict[int, int] = {}

    @cache
    def clashes(name: int, other: int, place: int) -> Floats:
        return options[name].clashes(options[other], place)

    # Each later pass lets a name make way for those that were placed after it.
    for name in 3 * sorted(options, key=lambda name: -options[name].costs.min()):
        chosen.pop(name, None)
        costs = sum((clashes(name, *each) for each in chosen.items()), options[name].costs)
        if costs.min() < dearest:
            chosen[name] = int(costs.argmin())
    return chosen
