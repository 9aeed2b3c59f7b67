"""What each rival method sees in the data: touching discs, ellipses or links."""

import numpy as np
from manim import linear

from kmeans_core.arrays import Floats, sample_rows
from kmeans_core.search.rivals import DbscanAnswer, MixtureAnswer, SpectralAnswer
from kmeans_core.stories.limits import Case, Rival
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.engine.tween import Tween, Update
from kmeans_scenes.parts.links import links_shape
from kmeans_scenes.parts.motion import animation, appear, between, in_turn, phase, together
from kmeans_scenes.parts.points import Points
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.theme import mix

_DEVIATIONS = 2
_WAVES = 24  # The discs grow in this many batches, along the chains of neighbours.
_MOST_DISCS, _MOST_LINKS = 600, 1600


def contour(stage: Stage, mean: Floats, covariance: Floats) -> Floats:
    """A closed path two standard deviations from a mean, kept inside the stage."""
    axes = stage.data.view.axes * (stage.zoom, -stage.zoom)
    variances, vectors = np.linalg.eigh(axes.T @ covariance @ axes)
    # The symmetric square root has no rotation, so contours morph without spinning.
    root = vectors * np.sqrt(variances.clip(0)) @ vectors.T * _DEVIATIONS
    centre = stage.place(mean)
    if stage.flat:
        centre[1], root[1, 1] = stage.line_y, stage.depth_of_pile + 24
    return stage.box.clamp(outlines.ring_corners((0, 0), 1, sides=72) @ root + centre)


def round_contours(stage: Stage, case: Case) -> list[Floats]:
    """The blobs that k-means takes its clusters for: round, and all of one size."""
    dimensions = case.data.dimensions
    covariance = np.eye(dimensions) * case.run.inertia / (case.data.n * dimensions)
    return [contour(stage, centroid, covariance) for centroid in case.run.centroids]


class RivalMarks(Part):
    """Complete when made. `reveal` builds it up while the points take the rival's colours."""

    def __init__(self, stage: Stage, case: Case, rival: Rival) -> None:
        super().__init__()
        self._stage, self._case, self._rival = stage, case, rival

    def reveal(self, points: Points) -> Tween:
        return in_turn(appear(self).lasting(1.0), points.recolour(self._rival.labels))


class DbscanDiscs(RivalMarks):
    """Discs that touch where two points are within DBSCAN's radius."""

    def __init__(self, stage: Stage, case: Case, rival: Rival, answer: DbscanAnswer) -> None:
        super().__init__(stage, case, rival)
        self._reached, self._radius = answer.reached, answer.radius * stage.zoom / 2
        self._waves: list[tuple[Shape, float, Floats]] = []
        # In a PCA view or a pile, the discs that touch would not be the neighbours.
        most = _MOST_DISCS if case.data.dimensions == 2 else 0
        rows = sample_rows(len(stage.rows), most)
        labels, waves = rival.labels[stage.rows][rows], np.round(answer.reached[rows] * _WAVES)
        for label, wave in sorted(set(zip(labels.tolist(), waves.tolist(), strict=True))):
            if label >= 0:
                tint = mix(theme().stage, theme().cluster(label), 0.26)
                pixels = stage.pixels[rows][(labels == label) & (waves == wave)]
                self._waves.append((Shape(fill=tint, layer=Layer.CELLS), wave / _WAVES, pixels))
        self.add(*(discs for discs, _, _ in self._waves))
        self._grown = [-1.0] * len(self._waves)
        self._show(1)

    def reveal(self, points: Points) -> Tween:
        colouring = points.recolour(self._rival.labels, self._reached)
        return together(self._spread().lasting(1.7), colouring.lasting(2.2))

    @animation(1.7, linear)
    def _spread(self) -> Update:
        return self._show

    def _show(self, progress: float) -> None:
        for i, (discs, moment, pixels) in enumerate(self._waves):
            grown = phase(progress, 0.8 * moment, 0.8 * moment + 0.2)
            if grown != self._grown[i]:
                self._grown[i] = grown
                outline = outlines.circles(pixels if grown else pixels[:0], self._radius * grown)
                discs.set_outline(self._stage.box.inset(1).clamp(outline))


class MixtureEllipses(RivalMarks):
    """The mixture's components, which are shown growing out of k-means's round blobs."""

    def __init__(self, stage: Stage, case: Case, rival: Rival, mixture: MixtureAnswer) -> None:
        super().__init__(stage, case, rival)
        circles = round_contours(stage, case)
        self._ellipses = []
        for j, mean, covariance in zip(
            rival.numbers.tolist(), mixture.means, mixture.covariances, strict=False
        ):
            path = contour(stage, mean, covariance)
            rim = Shape(outlines.polyline(path), stroke=theme().cluster(j), width=4)
            inside = Shape(rim.outline, fill=theme().cluster(j), opacity=0.14, layer=Layer.CELLS)
            self._ellipses.append((rim, inside, circles[j], path))
            self.add(inside, rim)

    def reveal(self, points: Points) -> Tween:
        self._show(0)
        fitting = Tween(self._show, self, seconds=1.3)
        return in_turn(appear(self), fitting, points.recolour(self._rival.labels).lasting(0.7))

    def _show(self, progress: float) -> None:
        for rim, inside, circle, path in self._ellipses:
            outline = outlines.polyline(between(circle, path, progress))
            rim.set_outline(outline)
            inside.set_outline(outline)


def marks_of(stage: Stage, case: Case, rival: Rival) -> RivalMarks:
    answer = rival.answer
    if isinstance(answer, DbscanAnswer):
        return DbscanDiscs(stage, case, rival, answer)
    if isinstance(answer, MixtureAnswer):
        return MixtureEllipses(stage, case, rival, answer)
    assert isinstance(answer, SpectralAnswer)
    marks = RivalMarks(stage, case, rival)
    marks.add(links_shape(stage.pixels, answer.links[sample_rows(len(answer.links), _MOST_LINKS)]))
    return marks
