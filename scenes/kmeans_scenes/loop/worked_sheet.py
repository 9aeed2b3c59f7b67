"""The written solution beside the stage, one page at a time."""

from collections.abc import Sequence

import numpy as np

from kmeans_core.algorithm.trace import Round
from kmeans_core.stories.worked import nearest_in
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.loop.distance_table import Contents, CoordinateTable, DistanceTable
from kmeans_scenes.loop.worked_layout import divided
from kmeans_scenes.loop.worked_lines import Entry, Lines, height_of
from kmeans_scenes.parts.motion import appear, in_turn, staggered, together, vanish
from kmeans_scenes.words import _


class Sheet:
    """Each method gives the animation that turns to a page, or writes on it.

    `shown` is what is on the page once the animations asked for so far have played.
    """

    def __init__(self, box: Box, contents: Contents) -> None:
        self._box, self._contents = box, contents
        self._solution, self._story = contents.solution, contents.solution.story
        self._above, self._below = divided(box, contents)
        self._table = DistanceTable(self._above, contents)
        self._top = Part()  # the table of coordinates, until that of distances takes over
        self._lines: list[Part] = []
        self.shown: list[Part | Shape] = []

    @property
    def page(self) -> Part:
        return Part(*self.shown)

    @property
    def footnote(self) -> Part:
        """What stands below the table of coordinates, or that table if nothing had room."""
        return Part(*self.shown[1:] or self.shown)

    def own_distances(self, each: Round) -> list[Box]:
        """Where the table has each point's squared distance to the centroid that it joins."""
        return [self._table.entry_box(*pair).inset(12) for pair in enumerate(each.assigned)]

    def row(self, row: int) -> Box:
        """A point's place in the table of distances."""
        return self._table.row_box(row).inset(8)

    def working_for(self, cluster: int) -> Part:
        """Its entry on a page of working, or the page if that had no room for it."""
        return self._lines[cluster] if cluster < len(self._lines) else self.page

    def turn_to(self, *parts: Part | Shape) -> Tween:
        """What is on both pages stays."""
        old = [part for part in self.shown if part not in parts]
        new = [part for part in parts if part not in self.shown]
        self.shown = list(parts)
        coming = appear(*new).lasting(0.3)
        return in_turn(vanish(*old).lasting(0.25), coming) if old else coming

    def values(self) -> Tween:
        """The points as the file has them."""
        columns = self._contents.values
        self._top = CoordinateTable(self._above, self._contents, columns, _("Coordinates"))
        return self.turn_to(self._top)

    def scaled_values(self) -> Tween:
        # Note: A heading over standardised values, or over a picture of them.
        title = _("Standardised") if self._story.data.scaled else _("Natural logarithms")
        self._top = CoordinateTable(self._above, self._contents, self._contents.coordinates, title)
        return self.turn_to(self._top, *self._footnote(self._solution.scaling()))

    def start(self) -> Tween:
        return self.turn_to(self._top, *self._centroids(self._story.run.rounds[0]))

    def measurements(self, row: int) -> Tween:
        place = self._solution.place(self._story.data.points[row])
        # Note: A heading. Under it, “from {place}” gives a point's coordinates.
        titles = (_("Squared distances"), _("from {place}").format(place=place))
        return self._turn_to_lines(self._solution.measurements(row), titles)

    def means(self, each: Round) -> Tween:
        return self._turn_to_lines(self._solution.means(each), (_("Means"), self._solution.unit))

    def clusters(self) -> Tween:
        unit = _("in the original units") if self._solution.unit else ""
        turning = self._turn_to_lines(
            self._solution.clusters(), (_("Clusters and centroids"), unit)
        )
        return in_turn(turning, self.write_lines(0.4))

    def write_lines(self, seconds: float) -> Tween:
        """The entries of a page of working, one after another."""
        return self._write(self._lines, seconds / max(1, len(self._lines)))

    def empty_table(self, each: Round) -> Tween:
        return self.turn_to(self._table, *self._centroids(each))

    def write_distances(self, each: Round, rows: Sequence[int]) -> Tween:
        entries = self._table.entries(self._story.table(each.before), each.assigned)
        return self._write([entries[row] for row in rows], 0.7 / len(entries))

    def mark_nearest(self, each: Round, rows: Sequence[int]) -> Tween:
        return self._write([self._table.mark(row, int(each.assigned[row])) for row in rows], 0.05)

    def mark_ties(self, each: Round, rows: Sequence[int]) -> Tween:
        """The entries that are as small as the chosen ones."""
        nearest = nearest_in(self._story.table(each.before))
        tied = ((row, j) for row in rows for j in np.flatnonzero(nearest[row]).tolist())
        marks = [self._table.mark(row, j, chosen=False) for row, j in tied]
        return self._write(marks, 0)

    def single_out(self, rows: Sequence[int]) -> Tween:
        return self._write([self._table.band(row) for row in rows], 0)

    def _write(self, parts: Sequence[Part | Shape], lag: float) -> Tween:
        self.shown += parts
        return staggered(*map(appear, parts), lag=lag) if parts else together()

    def _turn_to_lines(self, versions: list[list[Entry]], titles: Sequence[str]) -> Tween:
        page = Lines(self._box, versions, titles)
        self._lines = page.entries
        return self.turn_to(page)

    def _centroids(self, each: Round) -> list[Part]:
        return self._footnote(self._solution.centroids(each.before))

    def _footnote(self, entries: list[Entry]) -> list[Part]:
        """All of them below the table, or else none."""
        fits = entries and height_of(entries, self._below.width) <= self._below.height
        return Lines(self._below, [entries]).entries if fits else []
