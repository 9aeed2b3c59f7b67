"""The second half of `kernel`: spectral clustering, and the two methods side by side."""

import numpy as np

from kmeans_core.algorithm import voronoi
from kmeans_core.arrays import Floats, Ints
from kmeans_core.errors import counted
from kmeans_core.numbers import percent
from kmeans_core.stories.kernel import KernelStory
from kmeans_scenes.clip_scene import ClipScene
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.kernel.lifted_space import LiftedSpace, Pose
from kmeans_scenes.kernel.spectral_views import EigenPlane, SimilarityMatrix, backdrop
from kmeans_scenes.parts.layout import BODY
from kmeans_scenes.parts.marks import note
from kmeans_scenes.parts.motion import appear, morph, vanish
from kmeans_scenes.parts.panel import heading
from kmeans_scenes.parts.points import Points
from kmeans_scenes.parts.rival_marks import links_shape
from kmeans_scenes.parts.score import Score
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.parts.text import Text

_TITLES = BODY.columns(3, gap=36)
_LEFT, _MIDDLE, _RIGHT = Box(BODY.left, BODY.top + 62, BODY.right, BODY.bottom - 84).columns(3, 36)
_FOOT = BODY.bottom - 28
_ZOOM, _RADIUS = 235, 4.5
SIDE_ON = {"pitch": 17.0, "yaw": -52.0, "height": 1.8, "floor": 1.0}


class SpectralBeats(ClipScene[KernelStory]):
    stage: Stage
    cloud: Points
    beside: list[Shape | Part]  # what the first half leaves on the screen, stage and cloud apart

    def link_neighbours(self) -> None:
        story = self.story
        pixels = _on_the_left(story.data.points)
        self._ground, self._links = backdrop(self.stage.box), links_shape(pixels, story.graph.links)
        self._titles = [
            heading(words, box)
            for words, box in zip(
                ("Neighbours", "Similarity matrix", "Leading eigenvectors"), _TITLES, strict=True
            )
        ]
        self._matrix = SimilarityMatrix(
            _MIDDLE, story.graph.links, story.spectral_labels, ("inner", "outer")
        )
        self._plane = EigenPlane(_RIGHT, story.embedding)
        self._feet = [
            Text(words, (box.left, _FOOT), colour=theme().secondary)
            for words, box in (
                (counted(len(story.graph.links), "link"), _LEFT),
                (f"{story.bridges or 'None'} between the rings", _MIDDLE),
            )
        ]
        caption = "Its relative, spectral clustering, links near neighbours."
        with self.beat("neighbours", caption):
            self.play(vanish(*self.beside), self.cloud.recolour(np.full(story.data.n, -1)))
            self.remove(self.stage)
            self.play(
                morph(self._ground, outlines.rectangle(_LEFT)).lasting(1.0),
                self.cloud.reshape(_RADIUS, pixels),
            )
            self.play(appear(*self._titles, self._matrix.frame, self._plane))
            self.play(appear(self._links, self._feet[0]).lasting(0.9))

    def fill_matrix(self) -> None:
        with self.beat("similarity", "Each link is an entry of a similarity matrix.", rest=0.8):
            self.play(self._matrix.fill_from(self.cloud.pixels).lasting(1.6))
            self.play(appear(self._feet[1]))

    def embed(self) -> None:
        story, labels, pixels = self.story, self.story.spectral_labels, self._plane.pixels
        copies = self._copies()
        sites = np.array([pixels[labels == j].mean(0) for j in range(2)])
        sizes = [
            note(counted(int(size), "point"), site + shift, _RIGHT, gap=0, side="on")
            for size, site, shift in zip(
                np.bincount(labels), sites, ((0, -52), (120, 0)), strict=True
            )
        ]
        with self.beat("embed", "Normalised, its eigenvectors shrink each ring to a spot."):
            self.play(copies.reshape(pixels=pixels).lasting(2.0))
            self.play(copies.reshape(15).lasting(0.5), appear(*sizes))
        cut = _cut_between(sites, _RIGHT)
        score = Score("Spectral clustering", story.spectral_match, _FOOT, _RIGHT)
        caption = "There, plain k-means cuts them apart: {match}."
        with self.beat("spectral", caption, match=percent(story.spectral_match)):
            self.play(appear(cut, score), copies.recolour(labels).lasting(0.6))
            self.play(self.cloud.recolour(labels), score.reveal())

    def compare(self) -> None:
        story, run = self.story, self.story.run
        pose = Pose(_ZOOM, _RADIUS, colour=1)
        space = LiftedSpace(story, _MIDDLE, pose, story.lifted_run.centroids)
        copies = self._copies(story.lifted_run.labels)
        flat = Score("k-means", story.flat_match, _FOOT, _LEFT, poor=True, known=True)
        lifted = Score("Kernel k-means", story.lifted_match, _FOOT, _MIDDLE, known=True)
        with self.beat("compare", "Move the points first, and a flat cut is enough.", rest=2.5):
            self.play(
                vanish(self._matrix, self._matrix.frame, self._links, *self._feet),
                appear(backdrop(_MIDDLE)).lasting(0.3),
                self._titles[0].change("In the plane"),
                self._titles[1].change("Lifted"),
            )
            self.play(copies.reshape(pixels=space.camera.place(story.lifted * (1, 1, 0))))
            self.remove(copies)
            self.play(space.change(zoom=124, lift=1, bowl=1, **SIDE_ON).lasting(1.4))
            self.play(space.change(cut=1, curve=1).lasting(0.7), appear(lifted))
            cut = _cut_between(_on_the_left(run.centroids), _LEFT)
            self.play(appear(cut, flat), self.cloud.recolour(run.labels).lasting(0.6))

    def _copies(self, labels: Ints | None = None) -> Points:
        copies = Points(self.stage, labels)
        copies.pixels, copies.radii = self.cloud.pixels, self.cloud.radii
        return copies


def _on_the_left(points: Floats) -> Floats:
    return _LEFT.centre + points * (_ZOOM, -_ZOOM)


def _cut_between(sites: Floats, box: Box) -> Part:
    bounds = box.inset(1).bounds
    cells = (
        Shape(outlines.polygon(corners), fill=theme().tint(j), layer=Layer.CELLS)
        for j, corners in enumerate(voronoi.cells(sites, bounds))
    )
    border = outlines.polyline(voronoi.bisector(sites[0], sites[1], bounds))
    return Part(*cells, Shape(border, stroke=theme().text, width=3, layer=Layer.BORDERS))
