"""A worked example in writing. Where there are several versions, the fullest comes first."""

from string import ascii_uppercase

import numpy as np

from kmeans_core.algorithm.trace import Round
from kmeans_core.arrays import Floats, Ints
from kmeans_core.numbers import number, whole
from kmeans_core.stories.loop import LoopStory
from kmeans_core.stories.worked import means_and_deviations, row_names
from kmeans_scenes.loop.worked_figures import Coordinates, Distances
from kmeans_scenes.loop.worked_lines import JOINED, Entry
from kmeans_scenes.subtitle import column_names, distance_unit
from kmeans_scenes.words import _

_LONGEST_NAME = 14  # characters
_MOST_ON_THE_STAGE, _MOST_WHEN_NARROW = 76, 36  # characters, of all names together


class Solution:
    """All working is in the clustered space, so that each figure follows from those before it.

    Points go by their `names`. These are letters if the table's own would crowd the stage or
    are alike once shortened, and then the `row_heads` say which letter is whose.
    """

    def __init__(self, story: LoopStory, narrow: bool = False) -> None:
        self.story, self._data = story, story.data
        self.names = self.row_heads = short = list(map(_shortened, row_names(story.data)))
        crowded = len("".join(short)) > (_MOST_WHEN_NARROW if narrow else _MOST_ON_THE_STAGE)
        if crowded or len(set(short)) < len(short):
            self.names = list(ascii_uppercase[: len(short)])
            self.row_heads = [f"{a}. {name}" for a, name in zip(self.names, short, strict=True)]
        self.columns = list(map(_shortened, column_names(story.data)))
        self.unit = distance_unit(story.data)
        self.distance = Distances(story)
        self.place, self.in_units = Coordinates(story.data.points), Coordinates(story.data.values)

    def centroids(self, positions: Floats) -> list[Entry]:
        return [Entry(j, [_at(self.place, position)]) for j, position in enumerate(positions)]

    def scaling(self) -> list[Entry]:
        """What standardising subtracts and divides by, or nothing if the data is not scaled."""
        if not self._data.scaled:
            return []
        means, deviations = means_and_deviations(self._data)
        write = self.place if self._data.log else self.in_units
        lines = [
            # Note: A label, then each column's mean.
            _("Mean {values}").format(values=write(means)),
            # Note: A label, then each column's standard deviation, dividing by n and not n − 1.
            _("SD, over n {values}").format(values=write(deviations)),
        ]
        return [Entry(None, lines)]

    def measurements(self, row: int) -> list[list[Entry]]:
        """One point's squared distances to the starting centroids."""
        start, point = self.story.run.start, self._data.points[row]
        full, brief = [], []
        for j, squared in enumerate(self.story.table(start)[row]):
            pairs = zip(self.place.each(point), self.place.each(start[j]), strict=True)
            terms = (_joined(f"({own} {_term(other, '−')})²") for own, other in pairs)
            result = self.distance(squared)
            # The line on the stage has the distance itself.
            root = float(np.sqrt(squared))
            length = number(root, 3)
            if len(point) > 1:
                result += f" {'=' if length == number(root, 9) else '≈'} {length}²"
            outcome = _joined(f"{self.distance.sign(squared)} {result}")
            full.append(Entry(j, [f"{' + '.join(terms)} {outcome}"]))
            brief.append(Entry(j, [result]))
        return [full, brief]

    def means(self, each: Round) -> list[list[Entry]]:
        versions = (self._mean(j, each.labels, mean) for j, mean in enumerate(each.centroids))
        return [list(version) for version in zip(*versions, strict=True)]

    def clusters(self) -> list[list[Entry]]:
        """The result, with the centroids back in the file's units."""
        run, names = self.story.run, self.story.cluster_names()
        versions = []
        for j, centroid in enumerate(self._data.to_units(run.centroids)):
            members, place = self._members(j, run.labels), _at(self.in_units, centroid)
            heading = f"{names[j]}: {members}" if names[j] else members
            versions.append(
                [
                    Entry(j, [place], heading),
                    Entry(j, [f"{heading} {_joined(place) if len(centroid) < 3 else place}"]),
                    Entry(j, [], heading),
                ]
            )
        return [list(version) for version in zip(*versions, strict=True)]

    def _mean(self, j: int, labels: Ints, mean: Floats) -> list[Entry]:
        points, members = self._data.points[labels == j], self._members(j, labels)
        place = self.place(mean)
        brief = [Entry(j, [place], members), Entry(j, [f"{members}: {place}"])]
        brief.append(Entry(j, [place]) if len(mean) < 3 else Entry(j, [], members))
        if len(points) == 1:
            return [brief[0], brief[0], *brief]
        division = f"÷{JOINED}{whole(len(points))}"
        sums = []
        for column, values in enumerate(points.T):
            first, *rest = (self.place.one(value, column) for value in values)
            terms = " ".join([first, *(_joined(_term(each, "+")) for each in rest)])
            sign = self.place.sign([mean[column], *values], [column] * (len(values) + 1))
            name = f"{self.columns[column]}: " if len(mean) > 1 else ""
            sums.append(f"{name}({terms}) {division} {sign}{JOINED}{self.place.each(mean)[column]}")
        outcome = f"{self.place.sign(mean, range(len(mean)))}{JOINED}{place}"
        totals = f"{self.place(points.sum(0))} {division}"
        in_short = [f"{totals} {_joined(outcome)}"] if len(mean) < 3 else [totals, outcome]
        return [Entry(j, sums, members), Entry(j, in_short, members), *brief]

    def _members(self, j: int, labels: Ints) -> str:
        return ", ".join(_joined(self.names[row]) for row in np.flatnonzero(labels == j))


def _at(write: Coordinates, place: Floats) -> str:
    """A bare number beside a badge would not read as a place."""
    # Note: Where a centroid stands: at (2, 3).
    return write(place) if len(place) > 1 else _("at {place}").format(place=write(place))


def _term(figure: str, operator: str) -> str:
    """A negative number turns the operator round."""
    if not figure.startswith("−"):
        return f"{operator} {figure}"
    return f"{'−' if operator == '+' else '+'} {figure[1:]}"


def _joined(words: str) -> str:
    return words.replace(" ", JOINED)


def _shortened(name: str) -> str:
    """Both ends stay, since names often differ only in one of them."""
    if len(name) <= _LONGEST_NAME:
        return name
    return f"{name[: _LONGEST_NAME - 6].rstrip()}…{name[-5:].lstrip()}"
