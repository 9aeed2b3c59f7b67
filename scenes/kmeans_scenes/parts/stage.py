"""The box in which the data is drawn, and the mapping from the clustered space into it."""

from collections.abc import Sequence

import numpy as np

from kmeans_core.arrays import Bools, Floats, Ints, sample_rows
from kmeans_core.data.bulk import radius_of_one
from kmeans_core.data.dataset import Dataset
from kmeans_core.data.framing import Framing
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.parts.axes import Axes
from kmeans_scenes.parts.layout import STAGE
from kmeans_scenes.parts.stage_notes import NOTE_HEIGHT, StageNotes
from kmeans_scenes.subtitle import MOST_POINTS

_MARGIN = 44
_EDGE = 14  # Far points are pinned this many pixels inside the frame.
_USUAL_AREA = 1216 * 790  # square pixels, for which the points' sizes were chosen
_LARGEST_SINGLE = 13  # the radius of one row
_SMALLEST_HOLLOW = 6  # a radius at which the hole still shows
_MOST_FAR = 50  # far rows that join a sample, which might have missed them all
_MOST_ON_A_LINE = 25  # values that can be marks of different sizes, side by side


class Stage(Part):
    """Frames the bulk of the data. Both axes have one scale, so that bisectors look perpendicular.

    `rows` are the rows drawn and `pixels` where they are drawn: at the edge for those beyond it,
    which are `pinned`. `radius` is a point's usual size. Where the stage is `counted`, the copies
    of a point are one mark, and its entry in `radii` shows their number. `notes` are the boxes of
    the words that explain both, and `key` is the text on areas, for a scene that gives them
    another meaning.

    One column is a number line at height `line_y`: points that would collide pile up round it, and
    centroids ride above them at `rail_y`.

    The stage also makes room for the points in `include`, such as a start given by hand, and on a
    number line for `headroom` (a distance in the clustered space) above the line, as far as that
    does not squash the data. Those in `keep` it shows whatever that costs.
    """

    def __init__(
        self,
        data: Dataset,
        box: Box = STAGE,
        *,
        include: Sequence[Floats] = (),
        keep: Sequence[Floats] = (),
        ticks: bool = True,
        margin: float = _MARGIN,
        headroom: float = 0,
    ) -> None:
        super().__init__()
        self.data, self.axes = data, Axes(data, box, ticks)
        self.box, self.flat = self.axes.box, data.dimensions == 1
        self.rows = sample_rows(data.n, MOST_POINTS)
        self.line_y = self.rail_y = self.box.top + (0.78 if headroom else 0.58) * self.box.height
        self.radius = _usual_radius(len(self.rows), box)
        self.counted = data.repeats.matter and not (self.flat and self._piles_work())
        largest = min(44, 0.065 * min(self.box.width, self.box.height))
        room = self.box.inset(margin)
        if self.counted:
            # Room for the largest mark that there may be, and above it for the key.
            reach = 1.4 * min(largest, _LARGEST_SINGLE * np.sqrt(data.repeats.counts.max()))
            room = self.box.inset(max(margin, reach + 6))
            room = room.trimmed(top=0 if self.flat else min(NOTE_HEIGHT, 0.1 * room.height))
        self._fit(room, self._seen(include), self._seen(keep), headroom)
        self.beyond = int(self._far.sum())  # rows of the whole table
        self._complete_sample()
        self.pixels = self.pin(self.place(data.points[self.rows]))
        self._sizes = np.ones(len(data.repeats.counts))  # of each distinct point, in radii
        if self.counted:
            self._size_by_count(box, largest)
        self.depth_of_pile = 0.0
        frame = outlines.rectangle(self.box)
        self.add(
            Shape(frame, fill=theme().stage, layer=Layer.STAGE),
            Shape(frame, stroke=theme().line, width=2, layer=Layer.BORDERS),
            self.axes,
        )
        if self.flat:
            self._pile_up()
            line = outlines.segments((self.box.left, self.line_y), (self.box.right, self.line_y))
            self.add(
                Shape(line, stroke=theme().secondary, width=2, opacity=0.5, layer=Layer.BORDERS)
            )
        if self.flat and headroom:
            self.rail_y -= 70  # Clear of the smallest squares.
        self.axes.mark(self.place, data.seen[self.rows[~self.pinned]], self.pixels[self.pinned])
        notes = self._notes(self._seen(include))
        self.notes, self.key = notes.places, notes.key
        self.add(notes)

    @property
    def pinned(self) -> Bools:
        return self._far[self.rows]

    @property
    def radii(self) -> Floats:
        return self._radii_of(self.rows)

    @property
    def marks(self) -> Ints:
        """A number for each drawn row, which is the same for rows that are drawn as one."""
        return self.data.repeats.point_of[self.rows] if self.counted else self.rows

    def radius_of(self, row: int) -> float:
        return float(self._radii_of(np.array([row]))[0])

    def is_pinned(self, row: int) -> bool:
        return bool(self._far[row])

    def one_of_each(self, chosen: Bools, kinds: Ints | int = 0) -> Ints:
        """Which of the `chosen` drawn rows to draw, so that no mark is drawn twice. Copies of
        different `kinds`, such as labels, are kept apart."""
        among = np.flatnonzero(chosen)
        if not self.counted:
            return among
        keys = (self.marks + self.data.n * kinds)[among]
        return among[np.sort(np.unique(keys, return_index=True)[1])]

    def place(self, points: Floats) -> Floats:
        """(..., d) in the clustered space to (..., 2) pixels, even beyond the edge; on a number
        line, on the rail."""
        return self._to_pixels(self.data.view.project(points))

    def pin(self, pixels: Floats) -> Floats:
        """Where marks for these places are drawn: the far ones at the edge."""
        return self.box.inset(_EDGE).clamp(pixels)

    def locate(self, pixels: Floats) -> Floats:
        """The inverse of `place`, where the picture is exact (one or two columns)."""
        seen = (pixels - self.box.centre) / (self.zoom, -self.zoom) + self._centre
        return np.asarray(seen[..., : self.data.dimensions])

    def pixel_of(self, row: int) -> Floats:
        """Where a row is drawn, or would be if the sample held it."""
        drawn = np.flatnonzero(self.rows == row)
        if len(drawn):
            return np.asarray(self.pixels[drawn[0]])
        x, y = self.pin(self.place(self.data.points[row]))
        return np.array([x, self.line_y if self.flat else y])

    def true_pixels(self, pixels: Floats) -> Floats:
        """(m, 2) pixels of drawn rows to their true places, which differ for the pinned ones."""
        true, pinned = np.array(pixels, dtype=float), np.flatnonzero(self.pinned)
        if len(pinned):
            same = (true[:, None] == self.pixels[pinned]).all(2)
            found = same.any(1)
            far = self.place(self.data.points[self.rows[pinned[same.argmax(1)[found]]]])
            axes = 1 if self.flat else 2
            true[found, :axes] = far[:, :axes]
        return true

    def reach(self, pixels: Floats, targets: Floats) -> Floats:
        """Where lines from spots to targets end, if they are to be as long as the distance.

        On a number line they run level, to the target's stem. They stop at the stage's edge.
        """
        ends = np.array(np.broadcast_arrays(targets, pixels)[0], dtype=float)
        if self.flat:
            ends[..., 1] = np.asarray(pixels)[..., 1]
        step = ends - pixels
        allowed = self.box.clamp(ends) - pixels
        shares = np.divide(allowed, step, out=np.ones_like(step), where=step != 0)
        return np.asarray(pixels + step * shares.min(-1, keepdims=True))

    def _to_pixels(self, seen: Floats) -> Floats:
        origin = (self.box.centre[0], self.rail_y) if self.flat else self.box.centre
        return np.asarray((seen - self._centre) * (self.zoom, -self.zoom) + origin)

    def _seen(self, groups: Sequence[Floats]) -> Floats:
        return outlines.joined(*(self.data.view.project(each).reshape(-1, 2) for each in groups))

    def _fit(self, room: Box, include: Floats, keep: Floats, headroom: float) -> None:
        most_zoom = (self.line_y - self.box.top - 24) / headroom if headroom else np.inf
        framing = Framing.of(self.data, _size(self.box), _size(room), include, keep, most_zoom)
        self.zoom = framing.zoom  # pixels per unit of distance
        self._centre = framing.centre - (room.centre - self.box.centre) / (self.zoom, -self.zoom)
        inside = _size(self.box.inset(_EDGE))
        self._far = Framing(self._centre, self.zoom).beyond(self.data.seen, inside)

    def _complete_sample(self) -> None:
        """Add rows that a sample must not miss: some far ones, and rare values among repeats."""
        if len(self.rows) == self.data.n:
            return
        far = np.flatnonzero(self._far)
        if self.pinned.sum() < _MOST_FAR:
            self.rows = np.union1d(self.rows, far[sample_rows(len(far), _MOST_FAR)])
        first = self.data.repeats.first
        if self.counted and len(first) <= MOST_POINTS:
            self.rows = np.union1d(self.rows, np.delete(first, self.marks))

    def _size_by_count(self, box: Box, largest: float) -> None:
        drawn, where = np.unique(self.marks, return_index=True)
        counts, pinned = self.data.repeats.counts, self.pinned[where]
        self.radius = _usual_radius(len(drawn), box)
        unit = radius_of_one(
            self.pixels[where][~pinned], counts[drawn[~pinned]], self.radius, largest
        )
        self._sizes = np.sqrt(counts) * min(unit, _LARGEST_SINGLE) / self.radius

    def _radii_of(self, rows: Ints) -> Floats:
        radii = self.radius * self._sizes[self.data.repeats.point_of[rows]]
        hollow = np.clip(radii, _SMALLEST_HOLLOW, _EDGE - 3)
        return np.where(self._far[rows], hollow, np.maximum(radii, min(self.radius, 2.8)))

    def _piles_work(self) -> bool:
        """Whether a number line has room to pile up its copies, or so many piles that they read
        as a histogram."""
        counts = self.data.repeats.counts
        fits = counts.max() * 0.9 * self.radius <= self._room_for_piles()
        return bool(fits or len(counts) > _MOST_ON_A_LINE)

    def _room_for_piles(self) -> float:
        return min(0.34 * self.box.height, self.box.bottom - self.line_y - 24)

    def _pile_up(self) -> None:
        """Spread points that share a stretch of the line above and below it."""
        across = self.pixels[:, 0]
        if self.counted:
            heights, self.depth_of_pile = np.zeros(len(across)), float(self.radii.max())
        else:
            stretches = np.round(across / (2 * self.radius)).astype(int)
            order = np.argsort(stretches, kind="stable")
            ordered, ranks = stretches[order], np.empty(len(order))
            ranks[order] = np.arange(len(order)) - np.searchsorted(ordered, ordered)
            levels = np.ceil(ranks / 2) * np.where(ranks % 2, -1, 1)
            highest = max(1.0, float(np.abs(levels).max()))
            heights = levels * min(2.3 * self.radius, self._room_for_piles() / highest)
            self.depth_of_pile = float(np.abs(heights).max())
        self.pixels = np.column_stack([across, self.line_y + heights])
        self.rail_y = max(self.box.top + 36, self.line_y - self.depth_of_pile - 84)

    def _notes(self, starts: Floats) -> StageNotes:
        drawn = self.one_of_each(np.ones(len(self.rows), bool))
        badges = self.pin(self._to_pixels(starts))
        notes = StageNotes(self.box, self.pixels[drawn], self.radii[drawn], badges, self.flat)
        if self.counted:
            notes.explain_areas()
        if self.beyond:
            notes.count_beyond(self.beyond)
        return notes


def _size(box: Box) -> Floats:
    return np.array([box.width, box.height])


def _usual_radius(marks: int, box: Box) -> float:
    crowding = marks * _USUAL_AREA / (box.width * box.height)
    return float(np.interp(np.log(crowding), np.log([12, 300, 5000]), [_LARGEST_SINGLE, 6.4, 2.8]))
