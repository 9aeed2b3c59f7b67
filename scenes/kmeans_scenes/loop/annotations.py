"""What a worked example writes on the stage: names, borders, averages and areas."""

from collections.abc import Sequence

import numpy as np

from kmeans_core.algorithm.trace import Round, Trace
from kmeans_core.arrays import Floats
from kmeans_core.numbers import number, whole
from kmeans_scenes.direction import theme
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.engine.shape import Part
from kmeans_scenes.parts.marks import boxes_round, note
from kmeans_scenes.parts.squares import Squares
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.parts.text import Text
from kmeans_scenes.words import _, ngettext

_MOST_AVERAGES = 4
_LONGEST_AVERAGE = 48  # characters
_LONGEST_NAME = 14


class Annotations:
    """Everything keeps clear of the points, their names and wherever a centroid ever stops."""

    def __init__(self, stage: Stage, run: Trace, names: Sequence[str]) -> None:
        self._stage, self._names = stage, names
        stops = stage.place(np.concatenate([run.start, *(each.centroids for each in run.rounds)]))
        self._taken = boxes_round(stage.box.inset(30).clamp(stops))
        self._taken += boxes_round(stage.pixels, stage.radius)
        self.names = Part()
        for name, pixel in zip(names, stage.pixels, strict=True):
            short = name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"
            label = note(
                short,
                pixel,
                stage.box,
                gap=stage.radius + 8,
                avoid=self._taken,
                side="below",
                verbatim=True,
            )
            self.names.add(label)
            self._taken.append(label.box)
        self.name_boxes = self.names.boxes
        self._digits = _digits_needed(stage.data.values)

    def borders(self, centroids: Floats) -> Part:
        """On a number line, the value at which each border stands."""
        stage, labels = self._stage, Part()
        if not stage.flat:
            return labels
        ordered = np.sort(centroids, axis=0)
        for middle in (ordered[1:] + ordered[:-1]) / 2:
            words = _("border {value}").format(value=self._written(middle))
            at = (stage.place(middle)[0], stage.box.top + 46)
            label = Text(words, at, align="centre", halo=5)
            if self._fits(label.box, labels.boxes):
                labels.add(label)
        return labels

    def averages(self, each: Round, borders: Part) -> Part:
        """Each moving centroid's mean, written out."""
        stage, lines = self._stage, Part()
        moving = np.flatnonzero((each.before != each.centroids).any(1))
        for j in moving[:_MOST_AVERAGES].tolist():
            near = stage.place(each.centroids[j])
            if stage.flat:
                near[1] = (stage.box.top + stage.rail_y) / 2
            line = note(
                self._average(np.flatnonzero(each.labels == j).tolist(), each.centroids[j]),
                near,
                stage.box.inset(28),
                gap=0 if stage.flat else 40,
                side="on" if stage.flat else "above",
                avoid=[*self._taken, *borders.boxes, *lines.boxes],
                colour=theme().cluster(j),
                size=44 if stage.flat else 36,
                verbatim=True,
            )
            # On a number line they read best in one row, so try that first.
            places = [np.array([line.at[0], near[1]]), line.at] if stage.flat else [line.at]
            for pixel in places:
                if self._fits(line.place(pixel).box, [*borders.boxes, *lines.boxes]):
                    lines.add(line)
                    break
        return lines

    def areas(
        self, squares: Squares, words: Sequence[tuple[str, str]], others: Sequence[Part]
    ) -> Part:
        """Each square's area in its outer corner, if there is room. `words` come with a colour."""
        labels = Part()
        taken = [box for part in others for box in part.boxes]
        for corners, (area, colour) in zip(squares.corners, words, strict=True):
            label = Text(
                area, (0, 0), colour=colour, bold=True, align="centre", middle=True, halo=4
            )
            inwards = corners[1] - corners[3]
            diagonal, needed = np.hypot(*inwards), 0.75 * label.span + 42
            if diagonal >= 1.7 * needed:
                pixel = corners[3] + inwards / diagonal * needed
                # If a badge is in the way, slide along the square's far side.
                for share in (0, 0.15, 0.3):
                    label.place(pixel + share * (corners[2] - corners[3]))
                    if self._fits(label.box, [*taken, *labels.boxes]):
                        labels.add(label)
                        break
        return labels

    def _average(self, rows: list[int], mean: Floats) -> str:
        """The fullest form that is short enough: a sum of values, a sum of names, or words."""
        data, count, result = self._stage.data, whole(len(rows)), self._written(mean)
        if data.log:
            return _("mean of the logarithms, at {mean}").format(mean=result)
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
        return next(fitting, words.format(count=count, mean=result))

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
