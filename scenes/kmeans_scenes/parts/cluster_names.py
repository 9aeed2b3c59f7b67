"""The lecturer's names for clusters, each plainly by its own centroid."""

from collections.abc import Sequence

import numpy as np

from kmeans_core.algorithm.distances import nearest
from kmeans_core.arrays import Floats
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.parts.centroids import Centroids
from kmeans_scenes.parts.crowding import MARK, RIM, distinct_marks
from kmeans_scenes.parts.name_places import FORBIDDEN, Places, choose
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.parts.text import Text

_LINE = 40  # pixels from one line of a name to the next
_GAPS = np.array([4, 14, 30, 50, 72, 96, 124, 156, 195, 245, 310])
_FARTHEST_UNLED = 20  # pixels from a badge's rim


class ClusterNames(Part):
    """Made for `centroids` at rest, clear of them, of each other and of the boxes to `avoid`.

    A name that would hide its cluster stands beside it, with a leader. `labels` has the clusters
    whose names are shown: one that is "" is not, nor one for which there is no room.
    """

    def __init__(
        self, stage: Stage, centroids: Centroids, names: Sequence[str], avoid: Sequence[Box] = ()
    ) -> None:
        super().__init__()
        self.labels: dict[int, Text] = {}
        if not any(names):
            return
        texts = {j: _label(j, name, stage.box.width) for j, name in enumerate(names) if name}
        options = {j: _Options(stage, centroids, j, text, avoid) for j, text in texts.items()}
        for j, i in sorted(choose(options, FORBIDDEN).items()):
            self.labels[j] = texts[j].place(options[j].places[i])
            self.add(self.labels[j])
            if options[j].led[i]:
                line = outlines.segments(*options[j].leaders[i])
                self.add(Shape(line, stroke=theme().cluster(j), width=2, layer=Layer.MARKS))


class _Options(Places):
    def __init__(
        self, stage: Stage, centroids: Centroids, j: int, label: Text, avoid: Sequence[Box]
    ) -> None:
        anchors, radii = _anchors(centroids)
        super().__init__(anchors[j], radii[j] + _GAPS, np.array([[label.span / 2 + 3, _LINE / 2]]))
        gaps = self.gaps_to(anchors) - radii
        own, rival = gaps[:, j], np.delete(gaps, j, axis=1).min(1, initial=np.inf)
        self.led = (own > _FARTHEST_UNLED) | (rival < 1.3 * own + 30)
        ink = distinct_marks(stage)
        clusters = nearest(stage.data.points[stage.rows[ink]], centroids.positions)
        covered = self.gaps_to(stage.pixels[ink]) < stage.radii[ink] + 2
        hidden = covered @ np.where(clusters == j, 1.0, 3.0)
        self.costs = 0.4 * own + 20 * self.led + 25 * np.sqrt(hidden)
        self.costs[(rival < 6) | self.blocked(stage.box, [*stage.notes, *avoid])] += FORBIDDEN


def _anchors(centroids: Centroids) -> tuple[Floats, Floats]:
    """The middle and the radius of each badge, or of the cross where it has no badge."""
    marks = [
        (*each.badge.at, each.badge.radius + RIM) if each.badge.radius else (*each.spot, MARK + 3)
        for each in centroids.markers
    ]
    return np.array(marks)[:, :2], np.array(marks)[:, 2]


def _label(j: int, name: str, width: float) -> Text:
    return Text(
        name,
        (0, 0),
        colour=theme().cluster(j),
        bold=True,
        align="centre",
        middle=True,
        max_width=0.45 * width,
        verbatim=True,
        halo=5,
    )
