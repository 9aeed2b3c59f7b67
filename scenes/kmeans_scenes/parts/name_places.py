"""Places for names round the marks that they belong to, and a choice that keeps them apart."""

from collections.abc import Mapping, Sequence

import numpy as np

from kmeans_core.arrays import Bools, Floats
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box

FORBIDDEN = 1000
DIRECTIONS = -outlines.ring_corners((0, 0), 1, sides=24)[:-1]  # from below
_APART = (6, 2)  # pixels between words


class Places:
    """The places that one name may take: in every direction from `pixel`, at each of the `reaches`,
    in each of its forms, whose half widths and heights are `halves`.

    A subclass says which are `led` by a line, and what each `costs` whatever the other names do.
    """

    led: Bools
    costs: Floats

    def __init__(self, pixel: Floats, reaches: Floats, halves: Floats) -> None:
        self.forms, rings, ways = np.indices((len(halves), len(reaches), len(DIRECTIONS))).reshape(
            3, -1
        )
        self.half, self.directions = halves[self.forms], DIRECTIONS[ways]
        # The box touches the circle with a side where it can, and otherwise with a corner.
        sides = np.clip(1.5 * self.directions, -1, 1) * self.half
        self.places = pixel + self.directions * reaches[rings, None] + sides
        ends = np.clip(pixel, self.places - self.half, self.places + self.half)
        self.leaders = np.stack([np.broadcast_to(pixel, ends.shape), ends], axis=1)
        self._along = pixel + np.linspace(0.2, 1, 9)[:, None, None] * (ends - pixel)

    def gaps_to(self, pixels: Floats) -> Floats:
        """(places, m) from the name's box at each place to each of the pixels."""
        across, down = (
            np.maximum(np.abs(self.places[:, i, None] - pixels[:, i]) - self.half[:, i, None], 0)
            for i in (0, 1)
        )
        return np.asarray(np.sqrt(across**2 + down**2))

    def touches(self, lines: Floats) -> Bools:
        """Whether the name at each place lies on any of the (m, 2, 2) lines."""
        shares = np.linspace(0, 1, 40)[:, None, None]
        ink = (lines[:, 0] + shares * (lines[:, 1] - lines[:, 0])).reshape(-1, 2)
        return np.asarray((self.gaps_to(ink) < 2).any(1))

    def blocked(self, stage: Box, words: Sequence[Box]) -> Bools:
        """Whether the name at each place leaves the stage or runs into other words."""
        room = np.array([stage.width, stage.height]) / 2 - 6
        blocked = (np.abs(self.places - stage.centre) + self.half > room).any(1)
        for box in words:
            blocked |= self._overlap(box.centre, np.array([box.width, box.height]) / 2)
        return np.asarray(blocked)

    def costs_among(self, others: Sequence[tuple["Places", int]]) -> Floats:
        """The cost of each place, given the places that other names have."""
        costs = self.costs.copy()
        for other, i in others:
            costs[self._overlap(other.places[i], other.half[i])] += 2 * FORBIDDEN
            crossing = (np.abs(self._along - other.places[i]) < other.half[i]).all(2).any(0)
            costs[crossing & self.led] += 100
            if other.led[i]:
                costs[(self.gaps_to(other._along[:, i]) == 0).any(1)] += 100
        return costs

    def _overlap(self, centre: Floats, half: Floats) -> Bools:
        return np.asarray((np.abs(self.places - centre) < self.half + half + _APART).all(1))


def choose(options: Mapping[int, Places], dearest: float = np.inf) -> dict[int, int]:
    """The index of each name's place. One that has none cheaper than `dearest` is left out."""
    chosen: dict[int, int] = {}
    # Each later pass lets a name make way for those that were placed after it.
    for name in 3 * sorted(options, key=lambda name: -options[name].costs.min()):
        chosen.pop(name, None)
        costs = options[name].costs_among([(options[other], i) for other, i in chosen.items()])
        if costs.min() < dearest:
            chosen[name] = int(costs.argmin())
    return chosen
