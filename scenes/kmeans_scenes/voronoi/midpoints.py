"""On a number line, the values at which the borders stand."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from kmeans_core.arrays import Floats
from kmeans_core.numbers import number
from kmeans_core.stories.voronoi import VoronoiStory
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.parts.bisection import BorderValue
from kmeans_scenes.parts.stage import Stage


def midpoint_label(story: VoronoiStory, pixels: Floats, i: int, j: int, box: Box) -> BorderValue:
    """For the border between centroids i and j, which are among those drawn at `pixels`."""
    value, span = story.midpoint(i, j), float(np.ptp(story.data.to_units(story.landmarks)))
    # Values that lie far from 0 need more digits to tell them apart.
    digits = 3 + round(np.log10(max(abs(value) / span, 1)))
    return BorderValue(number(value, digits), pixels[[i, j], 0].mean(), box)


def midpoint_labels(story: VoronoiStory, pixels: Floats, stage: Stage) -> list[BorderValue]:
    """For as many of the borders as have room, from left to right."""
    shown: list[BorderValue] = []
    # The labels stand above any note at the foot of the stage.
    foot = min((note.top + 10 for note in stage.notes if note.top > stage.line_y), default=np.inf)
    box = replace(stage.box, bottom=min(stage.box.bottom, foot))
    for i, j in pairwise(np.argsort(pixels[:, 0]).tolist()):
        if not box.left <= pixels[[i, j], 0].mean() <= box.right:
            continue
        label = midpoint_label(story, pixels, i, j, box)
        if not shown or not label.box.inset(-6).overlaps(shown[-1].box):
            shown.append(label)
    return shown
