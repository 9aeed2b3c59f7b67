"""What a worked example writes on the stage: names, borders, averages and areas."""

from collections.abc import Sequence

import numpy as np

from kmeans_core.algorithm.trace import Round, Trace
from kmeans_core.arrays import Floats
from kmeans_core.numbers import number, whole
from kmeans_scenes.direction import theme
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.engine.shape import Part
from kmeans_scenes.loop.point_names import PointNames
from kmeans_scenes.loop.worked_squares import depth_in, spots_in
from kmeans_scenes.parts.marks import boxes_round, note, ring
from kmeans_scenes.parts.squares import Squares
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.parts.text import Text
from kmeans_scenes.words import _, ngettext

_MOST_AVERAGES = 4
_LONGEST_AVERAGE = 48  # characters
_WIDE_STAGE = 900  # pixels, enough for two large averages in a row


class Annotations:
    """Everything keeps clear of the points, their names and the boxes that it is told to avoid."""

    def __init__(self, stage: Stage, run: Trace, names: Sequence[str], example: int) -> None:
        self._stage, self._names = stage, names
        visited = np.array([run.start, *(each.centroids for each in run.rounds)])
        stops = stage.box.inset(30).clamp(stage.place(visited))
        # The lines that a name should not lie on: the example's rulers, trails and last spokes.
        lines = [(stage.pixels[example], stop) for stop in stops[0]]
        lines += zip(stops[:-1].reshape(-1, 2), stops[1:].reshape(-1, 2), strict=True)
        lines += zip(stage.pixels, stops[-1][run.labels], strict=True)
        self.names = PointNames(stage, names, stops.reshape(-1, 2), np.array(lines), example)
        self.name_boxes = [label.box for label in self.names.labels.values()]
        self._taken = [*self.name_boxes, *stage.notes, *boxes_round(stage.pixels, stage.radius)]
        if stage.flat:
            # Words on a number line stay while the centroids move.
            self._taken += boxes_round(stops)
        self._digits = _digits_needed(stage.data.values)

    def borders(self, centroids: Floats, avoid: Sequence[Box]) -> Part:
        """On a number line, the value at which each border stands."""
        stage, labels = self._stage, Part()
        if not stage.flat:
            return labels
        ordered = np.sort(centroids, axis=0)
        middles = (ordered[1:] + ordered[:-1]) / 2
        xs, y = stage.place(middles)[:, 0], stage.box.top + 46
        for middle, x in zip(middles, xs, strict=True):
            words = _("border {value}").format(value=self._written(middle))
            label = Text(words, (x, y), align="centre", halo=5)
            # Words across two borders could be either's, so they step to one side.
            others = [Box(other - 1, 0, other + 1, y) for other in xs if other != x]
            for shift in np.array([0, -1, 1]) * (label.span / 2 + 10):
                if self._fits(label.place((x + shift, y)).box, [*avoid, *others, *labels.boxes]):
                    labels.add(label)
                    break
        return labels

    def averages(self, each: Round, avoid: Sequence[Box]) -> Part:
        """Each moving centroid's mean, written out."""
        lines = Part()
        moving = np.flatnonzero((each.before != each.centroids).any(1))
        for j in moving[:_MOST_AVERAGES].tolist():
            rows, mean = np.flatnonzero(each.labels == j).tolist(), each.centroids[j]
            for words in self._wordings(rows, mean):
                if line := self._average(words, j, mean, [*avoid, *lines.boxes]):
                    lines.add(line)
                    break
        return lines

    def areas(
        self, squares: Squares, words: Sequence[tuple[str, str]], avoid: Sequence[Box]
    ) -> Part:
        """Each square's area, if there is a place where it can be no other's. `words` come with a
        colour."""
        labels = Part()
        sides = np.hypot(*(squares.corners[:, 1] - squares.corners[:, 0]).T)
        # Small squares have the least choice, so they choose first.
        for i in np.argsort(sides, kind="stable").tolist():
            area, colour = words[i]
            label = Text(
                area, (0, 0), colour=colour, bold=True, align="centre", middle=True, halo=4
            )
            find = self._outer_corner if self._stage.flat else self._plain_spots
            # A number right beside a name would read as a part of it.
            taken = [*avoid, *labels.boxes, *(box.trimmed(-18, 0, -18) for box in self.name_boxes)]
            for pixel in find(squares.corners, i, label.span):
                if self._fits(label.place(pixel).box, taken):
                    labels.add(label)
                    break
        return labels

    def _outer_corner(self, squares: Floats, i: int, width: float) -> Floats:
        """On a number line the squares nest, and only this corner of each is its own."""
        corners = squares[i]
        inwards = corners[1] - corners[3]
        diagonal, needed = np.hypot(*inwards), 0.75 * width + 42
        if diagonal < 1.7 * needed:
            return np.empty((0, 2))
        # If a badge is in the way, slide along the square's far side.
        slides = np.array([[0], [0.15], [0.3]]) * (corners[2] - corners[3])
        return np.asarray(corners[3] + inwards / diagonal * needed + slides)

    def _plain_spots(self, squares: Floats, i: int, width: float) -> Floats:
        """Places in square i, best first: in no other square, or else beside its own point."""
        spots, needed = spots_in(squares[i]), max(width / 2, 14) + 4
        depths = np.array([depth_in(square, spots) for square in squares])
        alone = np.delete(depths, i, axis=0).max(0, initial=-np.inf) < -needed / 2
        distances = np.linalg.norm(spots[:, None] - self._stage.pixels, axis=2)
        own, rival = distances[:, i], np.delete(distances, i, axis=1).min(1, initial=np.inf)
        beside_its_own = (own < needed + 70) & (2 * own < rival)
        central = (depths[i] > 0.7 * depths[i].max()) & (rival > needed + 50)
        plain = (alone & (central | (1.5 * own < rival))) | beside_its_own
        ranks = np.where(alone, -depths[i], own)
        order = np.argsort(ranks.round(3), kind="stable")
        return np.asarray(spots[order[(plain & (depths[i] >= needed))[order]]])

    def _average(self, words: str, j: int, mean: Floats, avoid: Sequence[Box]) -> Text | None:
        """The words near cluster j's new mean, or None if there is no room for them."""
        stage = self._stage
        near = stage.box.inset(30).clamp(stage.place(mean))
        if stage.flat:
            near[1] = (stage.box.top + stage.rail_y) / 2
        line = note(
            words,
            near,
            stage.box.inset(min(28, 0.02 * stage.box.width)),
            gap=0 if stage.flat else 40,
            side="on" if stage.flat else "above",
            avoid=[*self._taken, *avoid],
            colour=theme().cluster(j),
            size=44 if stage.flat and stage.box.width > _WIDE_STAGE else 36,
            verbatim=True,
        )
        if line.words != words:
            return None
        if not stage.flat and (near == stage.place(mean)).all():
            # The centroid is not there yet, so the words need a mark to point at.
            line.add(ring(near, 8, theme().cluster(j)))
        # On a number line they read best in one row, so try that first.
        places = [np.array([line.at[0], near[1]]), line.at] if stage.flat else [line.at]
        return line if any(self._fits(line.place(at).box, avoid) for at in places) else None

    def _wordings(self, rows: list[int], mean: Floats) -> list[str]:
        """The fullest first: a sum of values, a sum of names, then words."""
        data, count, result = self._stage.data, whole(len(rows)), self._written(mean)
        if data.log:
            return [_("mean of the logarithms, at {mean}").format(mean=result)]
        sums = [" + ".join(self._names[row] for row in rows)]
        if self._stage.flat:
            sums.insert(0, " + ".join(self._written(data.points[row]) for row in rows))
        if data.view.exact:
            formulas = [f"({each}) ÷ {count} = {result}" for each in sums]
            words = ngettext(
                "mean of {count} point = {mean}", "mean of {count} points = {mean}", len(rows)
            )
        else:
            # A mean of many columns has too many coordinates to write.
            formulas = [f"({each}) ÷ {count}" for each in sums]
            words = ngettext("mean of {count} point", "mean of {count} points", len(rows))
        fitting = (formula for formula in formulas if len(formula) <= _LONGEST_AVERAGE)
        return [*fitting, words.format(count=count, mean=result)]

    def _written(self, point: Floats) -> str:
        values = [number(value, self._digits) for value in self._stage.data.to_units(point)]
        return values[0] if len(values) == 1 else f"({', '.join(values)})"

    def _fits(self, box: Box, others: Sequence[Box]) -> bool:
        inside = (self._stage.box.clamp(np.reshape(box.bounds, (2, 2))).ravel() == box.bounds).all()
        return bool(inside) and not any(map(box.inset(-4).overlaps, [*self._taken, *others]))


def _digits_needed(values: Floats) -> int:
    """Enough to tell the (n, d) values apart, however far from 0 they lie."""
    spans = np.ptp(values, axis=0)
    offsets = np.abs(values).max(0) / np.where(spans > 0, spans, 1)
    return 4 + int(np.log10(max(1.0, offsets.max())))
