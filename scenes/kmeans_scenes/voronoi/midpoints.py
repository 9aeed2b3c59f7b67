"""On a number line, the values at which the borders stand."""

from itertools import pairwise

import numpy as np

from kmeans_core.arrays import Floats
from kmeans_core.numbers import number
from kmeans_core.stories.voronoi import VoronoiStory
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.parts.bisection import BorderValue


def midpoint_label(story: VoronoiStory, pixels: Floats, i: int, j: int, box: Box) -> BorderValue:
    """For the border between centroids i and j, which are among those drawn at `pixels`."""
    value, span = story.midpoint(i, j), float(np.ptp(story.data.to_units(story.sites)))
    # Values that lie far from 0 need more digits to tell them apart.
    digits = 3 + round(np.log10(max(abs(value) / span, 1)))
    return BorderValue(number(value, digits), pixels[[i, j], 0].mean(), box)


def midpoint_labels(story: VoronoiStory, pixels: Floats, box: Box) -> list[BorderValue]:
    """For as many of the borders as have room, from left to right."""
    shown: list[BorderValue] = []
    for i, j in pairwise(np.argsort(pixels[:, 0]).tolist()):
        label = midpoint_label(story, pixels, i, j, box)
        if not shown or not label.box.inset(-6).overlaps(shown[-1].box):
            shown.append(label)
    return shown
