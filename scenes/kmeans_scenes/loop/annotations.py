"""What a worked example writes on the stage: names, borders and areas."""

from collections.abc import Sequence

import numpy as np

from kmeans_core.algorithm.trace import Trace
from kmeans_core.arrays import Floats
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.engine.shape import Part
from kmeans_scenes.loop.point_names import PointNames
from kmeans_scenes.loop.worked_figures import Coordinates
from kmeans_scenes.loop.worked_squares import depth_in, spots_in
from kmeans_scenes.parts.marks import boxes_round
from kmeans_scenes.parts.squares import Squares
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.parts.text import Text
from kmeans_scenes.words import _


class Annotations:
    """Everything keeps clear of the points, their names and the boxes that it is told to avoid."""

    def __init__(self, stage: Stage, run: Trace, names: Sequence[str], example: int) -> None:
        self._stage = stage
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
        self._write = Coordinates(stage.data.values)

    def borders(self, centroids: Floats, avoid: Sequence[Box]) -> Part:
        """On a number line, the value at which each border stands."""
        stage, labels = self._stage, Part()
        if not stage.flat:
            return labels
        ordered = np.sort(centroids, axis=0)
        middles = (ordered[1:] + ordered[:-1]) / 2
        xs, y = stage.place(middles)[:, 0], stage.box.top + 46
        for middle, x in zip(middles, xs, strict=True):
            # Note: Labels a border on a line with its position.
            words = _("border {value}").format(value=self._write(stage.data.to_units(middle)))
            label = Text(words, (x, y), align="centre", halo=5)
            # Words across two borders could be either's, so they step to one side.
            others = [Box(other - 1, 0, other + 1, y) for other in xs if other != x]
            for shift in np.array([0, -1, 1]) * (label.span / 2 + 10):
                if self._fits(label.place((x + shift, y)).box, [*avoid, *others, *labels.boxes]):
                    labels.add(label)
                    break
        return labels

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
            find = self._outer_corner if len(sides) > 1 else self._middle_spots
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

    def _middle_spots(self, squares: Floats, i: int, width: float) -> Floats:
        """Places in a square that shows alone, from its middle outwards."""
        spots = spots_in(squares[i])
        depths = depth_in(squares[i], spots)
        order = np.argsort(-depths.round(3), kind="stable")
        return np.asarray(spots[order[depths[order] >= max(width / 2, 14) + 4]])

    def _fits(self, box: Box, others: Sequence[Box]) -> bool:
        inside = (self._stage.box.clamp(np.reshape(box.bounds, (2, 2))).ravel() == box.bounds).all()
        return bool(inside) and not any(map(box.inset(-4).overlaps, [*self._taken, *others]))
