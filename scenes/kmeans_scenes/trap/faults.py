"""The marks with which `trap` points out what went wrong."""

import numpy as np

from kmeans_core.arrays import Bools
from kmeans_core.stories.trap import TrapStory
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.parts.marks import boxes_round
from kmeans_scenes.trap.lane import Lane
from kmeans_scenes.trap.lasso import Lassos

_COUNTS = {1: "one", 2: "two", 3: "three", 4: "four"}
_MOST_UNDER_WORDS = 5  # points


class FaultMarks:
    """`lassos` has one for each fault. `focus` marks the rows that stay lit, if the rest must fade:
    among many clusters the marks would be lost, and words on bright points are hard to read."""

    def __init__(self, story: TrapStory, lane: Lane) -> None:
        stage, centroids, faults = lane.stage, lane.board.centroids, story.faults
        # Two colours tell which words belong to which loops.
        self.lassos = [
            Lassos(stage, [story.groups == group for group in fault.groups], colour)
            for fault, colour in zip(faults, (theme().warning, theme().text), strict=False)
        ]
        wrong = np.isin(story.groups, [group for each in faults for group in each.groups])
        avoid, hidden = boxes_round(centroids.pixels, centroids.badges[0].radius + 6), 0
        for fault, lasso in zip(faults, self.lassos, strict=True):
            lines = (_counted(fault.clusters, "centroid") + ",", _counted(fault.groups, "group"))
            others = outlines.joined(*(each.corners for each in self.lassos if each is not lasso))
            label = lasso.label_with(lines, avoid, others)
            avoid.append(label.inset(-16))
            hidden += int((label.clamp(stage.pixels) == stage.pixels).all(1).sum())
        fade = faults and (lane.crowded or hidden > _MOST_UNDER_WORDS)
        self.focus: Bools | None = wrong if fade else None


def in_words(count: int) -> str:
    return _COUNTS.get(count, str(count))


def _counted(members: tuple[int, ...], noun: str) -> str:
    return f"{in_words(len(members))} {noun}{'s' * (len(members) > 1)}"
