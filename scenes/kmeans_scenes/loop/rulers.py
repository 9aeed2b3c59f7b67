"""One point's distance to every centroid."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from kmeans_core.arrays import Bools, Floats
from kmeans_core.numbers import number
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.parts.centroids import Centroids
from kmeans_scenes.parts.crowding import MARK, pinned
from kmeans_scenes.parts.distance_bars import DistanceBars, written
from kmeans_scenes.parts.marks import boxes_round, note, ring
from kmeans_scenes.parts.motion import appear, between, draw, in_turn, staggered, together, vanish
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.parts.text import Text
from kmeans_scenes.subtitle import distance_unit
from kmeans_scenes.words import _

_MOST_LABELLED = 5
_MOST_STRAYS = 2  # With more numbers off their lines, it is not plain which is whose.
_SHARES = (0.55, 0.45, 0.65, 0.35, 0.75, 0.25, 0.82)  # of the way along a line, best first
_BRACKET_STEP = 42  # the least that keeps their numbers apart


class Rulers:
    """A ring on the point in `row` and a line to each centroid, whose (k,) `distances` it shows.

    Of more than five lines, only the shortest three carry their length. A line that is shorter than
    its distance is dashed. If numbers would disagree with the lines or the axes, or have no room,
    there are none and it `needs_bars`. With no panel for bars, it writes them with their unit.
    """

    def __init__(
        self,
        stage: Stage,
        centroids: Centroids,
        row: int,
        distances: Floats,
        *,
        name: str | None = None,
        avoid: Sequence[Box] = (),
        has_panel: bool = True,
    ) -> None:
        pixel, k = stage.pixel_of(row), len(distances)
        radius = stage.radius_of(row) + 12
        self._point = Part(ring(pixel, radius))
        taken = [*avoid, *stage.notes, *boxes_round([badge.at for badge in centroids.badges])]
        taken += boxes_round(pixel, radius + 2) + boxes_round(centroids.pixels, MARK)
        if name:
            label = note(name, pixel, stage.box, gap=radius + 10, avoid=taken, verbatim=True)
            self._point.add(label)
            taken.append(label.box)
        solid, unit = _true_to_length(stage, centroids), distance_unit(stage.data)
        badges = np.array([badge.at for badge in centroids.badges])
        ends = np.where(
            pinned(stage.box, centroids.pixels)[1][:, None] > 0, badges, centroids.pixels
        )
        order = np.argsort(distances, kind="stable").tolist()
        paths = {j: _path(stage, pixel, ends[j], rank, k) for rank, j in enumerate(order)}
        labelled = order if k <= _MOST_LABELLED else order[:3]
        lengths: dict[int, Part] = {}
        strays, plain = 0, solid.all() and not unit
        numbers = [number(each, 3) for each in distances] if plain else written(distances)
        for j in labelled if plain or not has_panel else ():
            words, colour = numbers[j], theme().cluster(j)
            if solid[j]:
                others = [paths[other] for other in labelled if other != j]
                length = _on_its_line(words, colour, stage, paths[j], others, taken)
                strays += length is None
                lengths[j] = length or _near_its_line(words, colour, stage, paths[j], taken)
            else:
                lengths[j] = _beyond_its_badge(words, colour, stage, pixel, badges[j], taken)
            taken.append(lengths[j].boxes[-1])
        if has_panel and strays > _MOST_STRAYS:
            lengths = {}
        self.needs_bars = not lengths
        if lengths and unit:
            ink = np.vstack([_along(path) for path in paths.values()])
            self._point.add(_unit_note(unit, stage, taken, ink))

        self._rulers: dict[int, list[Shape | Part]] = {}  # by cluster: the line, perhaps its length
        self._drawing: dict[int, Tween] = {}
        for j, path in paths.items():
            line = Shape(stroke=theme().cluster(j), width=4 if j in labelled else 2)
            self._rulers[j] = [line]
            steps = [draw(line, _from_the_ring(path, radius), dashed=not solid[j])]
            if j in lengths:
                self._rulers[j].append(lengths[j])
                steps.append(appear(lengths[j]).lasting(0.3))
            self._drawing[j] = in_turn(*steps)

    def measure(self, bars: DistanceBars | None = None) -> Tween:
        """Draw the lines, shortest first, each with its bar."""
        lag = min(0.35, 1.6 / len(self._drawing))
        lines = staggered(*self._drawing.values(), lag=lag)
        return in_turn(appear(self._point), together(lines, bars.grow(lag)) if bars else lines)

    def one_by_one(self, bars: DistanceBars | None = None) -> Tween:
        """As `measure`, but in the centroids' order, which does not give the nearest away."""
        lines = [
            together(line, bars.grow_one(j)) if bars and j in bars.clusters else line
            for j, line in sorted(self._drawing.items())
        ]
        return in_turn(appear(self._point), staggered(*lines, lag=min(0.4, 1.6 / len(lines))))

    def keep_only(self, nearest: int, bars: DistanceBars | None = None) -> Tween:
        others = (ruler for j, ruler in self._rulers.items() if j != nearest)
        fading = vanish(*(member for ruler in others for member in ruler))
        return together(fading, bars.single_out(nearest)) if bars else fading

    def clear(self, nearest: int) -> Tween:
        return vanish(self._point, *self._rulers[nearest])


def _true_to_length(stage: Stage, centroids: Centroids) -> Bools:
    """For each centroid, whether a line to it is whole: not flattened, nor cut off by the edge."""
    in_sight = pinned(stage.box, centroids.pixels)[1] == 0
    return np.asarray(in_sight & stage.data.view.exact)


def _path(stage: Stage, pixel: Floats, target: Floats, rank: int, count: int) -> Floats:
    end = stage.reach(pixel, target)
    if not stage.flat:
        return np.array([pixel, end])
    y = _bracket_y(stage, rank, count)
    return np.array([pixel, (pixel[0], y), (end[0], y), (end[0], stage.rail_y)])


def _from_the_ring(path: Floats, radius: float) -> Floats:
    """Lines that met at the point would hide it."""
    length = float(np.hypot(*(path[1] - path[0])))
    if length <= radius:
        return path
    return np.vstack([between(path[0], path[1], radius / length), path[1:]])


def _along(path: Floats) -> Floats:
    return np.vstack([np.linspace(*ends, 80) for ends in pairwise(path)])


def _unit_note(unit: str, stage: Stage, taken: list[Box], ink: Floats) -> Text:
    # Note: {unit} is “in standard deviations” or “in natural logarithms”.
    words, box = _("Distances {unit}").format(unit=unit), stage.box
    top, grey = (box.centre[0], box.top + 40), theme().secondary
    return note(words, top, box, gap=0, avoid=taken, pixels=ink, colour=grey, side="on")


def _on_its_line(
    words: str, colour: str, stage: Stage, path: Floats, others: list[Floats], taken: list[Box]
) -> Part | None:
    """A number in a gap in its own line where no other line passes, if there is such a place."""
    start, end = path[1:3] if stage.flat else path
    label = Text(words, start, size=36, colour=colour, bold=True, align="centre", middle=True)
    ink = [_along(other) for other in others]
    for share in _SHARES:
        box = label.place(between(start, end, share)).box.inset(-6)
        crossed = any((box.clamp(pixels) == pixels).all(1).any() for pixels in ink)
        inside = (stage.box.inset(label.span / 2).clamp(label.at) == label.at).all()
        if inside and not crossed and not any(map(box.overlaps, taken)):
            gap = Shape(outlines.rectangle(box, 10), fill=theme().stage, layer=Layer.MARKS + 0.5)
            return Part(gap, label)
    return None


def _near_its_line(words: str, colour: str, stage: Stage, path: Floats, taken: list[Box]) -> Part:
    start, end = path[1:3] if stage.flat else path
    middle = between(start, end, _SHARES[0])
    return Part(note(words, middle, stage.box, gap=0, avoid=taken, colour=colour, side="on"))


def _beyond_its_badge(
    words: str, colour: str, stage: Stage, pixel: Floats, badge: Floats, taken: list[Box]
) -> Part:
    """On a dashed line a number would be taken for its length."""
    near = (badge[0] + (76 if badge[0] >= pixel[0] else -76), badge[1])
    return Part(note(words, near, stage.box, gap=0, avoid=taken, colour=colour, side="on"))


def _bracket_y(stage: Stage, rank: int, count: int) -> float:
    """On a number line the rulers would hide each other, so each is a bracket of its own height."""
    needed = _BRACKET_STEP * (min(count, _MOST_LABELLED) - 1)
    if stage.rail_y - stage.box.top - 110 < needed <= stage.box.bottom - stage.rail_y - 80:
        # With no room above the badges, the brackets meet their stems below them.
        return stage.rail_y + 48 + max(0, needed - _BRACKET_STEP * rank)
    step = min(70, (stage.rail_y - stage.box.top - 110) / max(1, count - 1))
    return max(stage.box.top + 50, stage.rail_y - 56 - step * rank)
