"""The marks with which `trap` points out what went wrong."""

from collections.abc import Sequence

import numpy as np

from kmeans_core.stories.trap import TrapStory
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.parts.centroids import Centroids
from kmeans_scenes.parts.crowding import MARK
from kmeans_scenes.parts.marks import boxes_round
from kmeans_scenes.parts.text import width_of
from kmeans_scenes.trap.lane import Lane, heading
from kmeans_scenes.trap.lasso import Lassos
from kmeans_scenes.trap.wording import labels

_MOST_UNDER_WORDS = 5  # points
_LEAST_FOR_WORDS = 230_000  # square pixels of a picture
_BOLDER = 1.06  # how much wider words are in bold


class FaultMarks:
    """`lassos` has one for each fault. `fades` says whether the rows outside them must fade.

    They fade where the marks would be lost among many clusters, or words would lie on many points.
    A small or crowded picture has no room for words, so one label at a time takes the place of the
    lane's status: then `labels_outside` is true. Labels keep clear of the clusters' `names`.
    """

    def __init__(self, story: TrapStory, lane: Lane, names: Sequence[Box] = ()) -> None:
        stage, centroids, faults = lane.stage, lane.board.centroids, story.faults
        spots = np.array([marker.spot for marker in centroids.markers])
        if stage.flat:
            spots[:, 1] = stage.line_y  # where their stems cross the line
        # Two colours tell which words belong to which loops.
        self.lassos = [
            Lassos(
                stage,
                [story.groups == group for group in fault.groups],
                colour,
                holding=spots[list(fault.clusters)] if fault is story.shared else spots[:0],
            )
            for fault, colour in zip(faults, (theme().warning, theme().text), strict=False)
        ]
        avoid, hidden = [*stage.notes, *_boxes_of(centroids), *names], 0
        picture = lane.room.picture
        is_small = picture.width * picture.height < _LEAST_FOR_WORDS
        self.labels_outside = bool(faults) and (is_small or lane.crowded)
        for fault, lasso in zip(faults, self.lassos, strict=True):
            if self.labels_outside:
                words = _label(labels(story, fault), lane.status_width, may_break=False)
                lasso.label_outside(heading("", words, lane.room, verbatim=True)[1])
                continue
            others = outlines.joined(*(each.corners for each in self.lassos if each is not lasso))
            words = _label(labels(story, fault), 0.55 * stage.box.width, may_break=True)
            label = lasso.label_with(words, avoid, others)
            avoid.append(label.inset(-16))
            hidden += int((label.clamp(stage.pixels) == stage.pixels).all(1).sum())
        self.fades = bool(faults) and (lane.crowded or hidden > _MOST_UNDER_WORDS)


def _boxes_of(centroids: Centroids) -> list[Box]:
    """Round every badge and cross, and the middle of the line that joins them."""
    boxes = []
    for marker in centroids.markers:
        badge = marker.badge
        boxes += boxes_round([marker.spot, (marker.spot + badge.at) / 2], MARK + 2)
        boxes += boxes_round(badge.at, badge.radius + 4)
    return boxes


def _label(choices: Sequence[str], width: float, may_break: bool) -> str:
    """The first that is no wider than this, or else the last."""

    def fits(words: str) -> bool:
        lines = words.splitlines() if may_break else [words]
        return _BOLDER * max(map(width_of, lines)) <= width

    return next(filter(fits, choices), choices[-1])
