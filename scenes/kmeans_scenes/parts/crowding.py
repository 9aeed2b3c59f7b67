"""Where centroids' badges stand, so that they hide neither the data nor each other."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from kmeans_core.algorithm.distances import nearest
from kmeans_core.arrays import Bools, Floats, Ints
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.parts.motion import between
from kmeans_scenes.parts.stage import Stage

RIM = 5  # pixels of the page's colour round a badge
MARK = 11  # half the width of the cross that stands for a centroid whose badge is elsewhere
ARROW = 64  # from the middle of a far centroid's badge to its arrow's tip
_EDGE = 30
_MOST_NUMBERED = 9
_TINY = 20  # A cluster with fewer points may have half of them covered.
_MOST_INK = 0.1  # the share of a stage that badges may take
_CELL = 10
_DIRECTIONS = outlines.ring_corners((0, 0), 1, sides=24)[:-1]
_OFFSETS = (np.array([62, 80, 102, 128, 160, 200, 250])[:, None, None] * _DIRECTIONS).reshape(-1, 2)


def crowded(k: int) -> bool:
    return k > _MOST_NUMBERED


def pinned(box: Box, pixels: Floats) -> tuple[Floats, Floats]:
    """Where badges stand unless led aside, and from 0 to 1 how far out each centroid is.

    A far centroid's badge stands back from the edge, to leave room for its arrow.
    """
    inside = box.inset(_EDGE).clamp(pixels)
    distances = _lengths(pixels - inside)
    back = np.clip(2 * (distances - _EDGE), 0, 44)
    homes = inside - (pixels - inside) * (back / np.maximum(distances, 1))[:, None]
    return homes, np.minimum(back / 12, 1)


def distinct_marks(stage: Stage) -> Ints:
    """One drawn row for each small square that has any, so that dense data is quick to avoid."""
    order = np.argsort(-stage.radii, kind="stable")
    squares = np.round((stage.pixels[order] - stage.box.centre) / _CELL) @ (1, 10_000)
    return order[np.unique(squares, return_index=True)[1]]


@dataclass(frozen=True)
class Arrangement:
    """Each badge's (k, 2) offset from its centroid, and its size: 1, or 0 where it has no room."""

    offsets: Floats
    sizes: Floats

    def towards(self, other: "Arrangement", shares: Floats | float) -> "Arrangement":
        """Part of the way to another, by one share or one for each badge."""
        each = np.broadcast_to(shares, self.sizes.shape)
        offsets = [between(*ends) for ends in zip(self.offsets, other.offsets, each, strict=True)]
        return Arrangement(np.array(offsets), self.sizes + (other.sizes - self.sizes) * each)


class Arranger:
    """Finds arrangements on one stage for badges of these (k,) `radii`, clear of `words`."""

    def __init__(self, stage: Stage, radii: Floats) -> None:
        self.stage, self.reaches = stage, radii + RIM
        self.words: list[Box] = list(stage.notes)
        self.spare: set[int] = set()  # These lie under any earlier centroid in the same place.
        kept, sizes = distinct_marks(stage), stage.radii
        self.ink, self.ink_radii = stage.pixels[kept], sizes[kept]
        # A point that stands for many is large, and is spoilt before its middle is covered.
        self.margins = 2 + np.maximum(sizes - stage.radius, 0) / 2
        copies = np.bincount(stage.marks)[stage.marks]
        self.weighty = copies >= max(5, 0.01 * len(copies))  # Marks that no badge may cover.
        self._points = stage.data.points[stage.rows]
        area = stage.box.width * stage.box.height
        self._full = crowded(len(radii)) and ((2 * self.reaches) ** 2).sum() > _MOST_INK * area

    def arrange(
        self,
        positions: Floats,
        before: Arrangement | None = None,
        origin: Floats | None = None,
        trails: Sequence[Floats] = (),
    ) -> Arrangement:
        """For centroids at rest. Badges keep the sides that they had `before`, if those serve.

        Points keep their colours while centroids move, so the clusters round the `origin` of a
        motion are kept in sight as well as those round its end. A badge led onto one of the
        `trails`, each a path of pixels, would look like a centroid that stayed behind.
        """
        k = len(positions)
        if self._full:
            return Arrangement(np.zeros((k, 2)), np.zeros(k))
        leads = np.arange(k)
        for j in self.spare:
            leads[j] = (positions == positions[j]).all(1).argmax()
        sites = [positions] if origin is None else [positions, origin]
        groupings = [nearest(self._points, each) for each in sites]
        former = np.zeros((k, 2)) if before is None else before.offsets
        plan = _Plan(self, positions, leads == np.arange(k), groupings, trails)
        # Badges that were at home have the first claim to stay, and the others to their sides.
        order = [j for j in np.argsort(former.any(1), kind="stable").tolist() if leads[j] == j]
        leaving = [j for j in order if not plan.stay(j)]
        for j in sorted(leaving, key=lambda j: not former[j].any()):
            plan.lead_aside(j, former[j])
        return Arrangement((plan.places - plan.homes)[leads], plan.placed[leads].astype(float))


class _Plan:
    """An arrangement in the making. `groupings` are ways to label the drawn points."""

    def __init__(
        self,
        arranger: Arranger,
        positions: Floats,
        used: Bools,
        groupings: Sequence[Ints],
        trails: Sequence[Floats],
    ) -> None:
        self._arranger, self._stage, self._reaches = arranger, arranger.stage, arranger.reaches
        self._pixels, self._used = self._stage.place(positions), used
        self.homes, farness = pinned(self._stage.box, self._pixels)
        self._far = farness == 1
        self.places, self.placed = self.homes.copy(), np.zeros(len(positions), bool)
        self._covered = np.zeros(len(self._stage.rows), bool)
        self._groupings = groupings
        self._trail_starts = outlines.joined(*(path[:-1] for path in trails))
        self._trail_ends = outlines.joined(*(path[1:] for path in trails))

    def stay(self, j: int) -> bool:
        """Leave a badge on its centroid, if it hides nothing there."""
        home = self.homes[j : j + 1]
        return bool(self._is_free(j, home, 0)[0]) and self._take(j, home[0])

    def lead_aside(self, j: int, former: Floats) -> None:
        """Give a badge the best place that hides nothing, if there is one."""
        room = self._stage.box.inset(self._reaches[j] + 3)
        places = room.clamp(self.homes[j] + np.vstack([former, _OFFSETS]))
        offsets = places - self.homes[j]
        costs = _lengths(offsets) / 60 + self._clutter(j, places)
        # Names go below their points, so badges lean upwards.
        costs += offsets[:, 1] / 600
        if former.any():
            costs += _lengths(offsets - former) / 60
            costs[0] -= 0.6
        allowed = self._is_free(j, places, 6)
        if self._far[j]:
            outwards = self._pixels[j] - self.homes[j]
            costs += np.abs(offsets @ outwards) / _lengths(outwards) / 20
        else:
            allowed &= _lengths(offsets) > self._reaches[j] + MARK + 12
        if self._stage.flat:
            allowed &= offsets[:, 1] < 1  # The stems and the points are below.
        for best in np.flatnonzero(allowed)[np.argsort(costs[allowed], kind="stable")]:
            if self._take(j, places[best]):
                return

    def _take(self, j: int, place: Floats) -> bool:
        """Put a badge there, unless the badges would then cover too much of some cluster."""
        reach = self._reaches[j] - RIM + self._arranger.margins
        covered = self._covered | (_lengths(self._stage.pixels - place) < reach)
        if covered[self._arranger.weighty].any():
            return False
        for labels in self._groupings:
            sizes, hidden = np.bincount(labels), np.bincount(labels, covered)
            if np.where(sizes < _TINY, 2 * hidden > sizes, 5 * hidden >= sizes).any():
                return False
        self.places[j], self.placed[j], self._covered = place, True, covered
        return True

    def _is_free(self, j: int, places: Floats, gap: float) -> Bools:
        """Whether a badge at each place keeps `gap` pixels from badges, marks, arrows and words."""
        reach = self._reaches[j] + gap
        marked = self._used & ~self._far & (np.arange(len(self.homes)) != j)
        arrows = self.placed & self._far
        tips = self._tips(self.places[arrows], self._pixels[arrows])
        free = (_distances(places, np.vstack([self.homes[marked], tips])) > reach + MARK).all(1)
        apart = _distances(places, self.places[self.placed]) - self._reaches[self.placed]
        free &= (apart > reach - RIM - 2).all(1)
        if self._far[j]:
            own = self._tips(places, self._pixels[j])
            free &= (_distances(own, self.places[self.placed]) > reach + MARK).all(1)
        for box in self._arranger.words:
            free &= _lengths(places - box.clamp(places)) > reach
        return np.asarray(free)

    def _clutter(self, j: int, places: Floats) -> Floats:
        """The cost of the points under each place, and of what its leader would run into."""
        ink, radii = self._arranger.ink, self._arranger.ink_radii
        home, reach = self.homes[j], self._reaches[j]
        near = _lengths(ink - home) < _lengths(places - home).max() + reach + radii
        touched = _distances(places, ink[near]) < reach + radii[near] + 2
        costs = 0.9 * np.sqrt(touched @ np.maximum(1, radii[near] / 6) ** 2)
        others = self._used & (np.arange(len(self.homes)) != j)
        marks, badges = self.homes[others], self.places[self.placed]
        starts = self.homes[self.placed]
        # In a neighbour's cell, a badge would seem to name that cell.
        costs[(_distances(places, marks) < _lengths(places - home)[:, None]).any(1)] += 1.5
        # A mark that touches this one is in the way of every leader alike.
        marks = marks[_lengths(marks - home) > MARK + 4]
        costs += 2 * (from_lines(marks, home, places[:, None]) < MARK + 4).sum(1)
        costs += 4 * (from_lines(badges, home, places[:, None]) < reach + 4).sum(1)
        costs += 4 * (from_lines(places[:, None], starts, badges) < reach + 4).sum(1)
        costs += 2 * crosses(home, places[:, None], starts, badges).sum(1)
        to_trails = from_lines(places[:, None], self._trail_starts, self._trail_ends)
        costs += 3 * (to_trails < reach + 8).any(1)
        if self._stage.flat:
            costs += 2 * crosses(home, places[:, None], marks, marks - (0, 1000)).sum(1)
        return np.asarray(costs)

    @staticmethod
    def _tips(places: Floats, targets: Floats) -> Floats:
        ways = targets - places
        return np.asarray(places + ways * ((ARROW - MARK) / _lengths(ways))[:, None])


def _lengths(vectors: Floats) -> Floats:
    return np.asarray(np.sqrt(vectors[..., 0] ** 2 + vectors[..., 1] ** 2))


def _distances(first: Floats, second: Floats) -> Floats:
    """(m, 2) and (n, 2) pixels to (m, n)."""
    across, down = first[:, :1] - second[:, 0], first[:, 1:] - second[:, 1]
    return np.asarray(np.sqrt(across**2 + down**2))


def from_lines(pixels: Floats, starts: Floats, ends: Floats) -> Floats:
    """The distances of pixels from line segments, broadcast together."""
    ways = ends - starts
    shares = ((pixels - starts) * ways).sum(-1) / np.maximum((ways**2).sum(-1), 1e-9)
    return _lengths(pixels - starts - np.clip(shares, 0, 1)[..., None] * ways)


def crosses(a: Floats, b: Floats, c: Floats, d: Floats) -> Bools:
    """Whether the segments from a to b cross those from c to d, broadcast together."""

    def side(start: Floats, end: Floats, pixel: Floats) -> Floats:
        way, to = end - start, pixel - start
        return np.asarray(way[..., 0] * to[..., 1] - way[..., 1] * to[..., 0])

    return np.asarray((side(a, b, c) * side(a, b, d) < 0) & (side(c, d, a) * side(c, d, b) < 0))
