"""The beats on spectral clustering, and its comparison with kernel k-means."""

from collections.abc import Sequence

import numpy as np

from kmeans_core.algorithm import voronoi
from kmeans_core.arrays import Floats, Ints
from kmeans_core.numbers import percent, whole
from kmeans_core.stories.kernel import INNER, OUTER, KernelStory
from kmeans_scenes.clip_scene import ClipScene
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.kernel.lifted_space import SIDE_ON, LiftedSpace, Pose
from kmeans_scenes.kernel.spectral_views import EigenPlane, SimilarityMatrix, backdrop
from kmeans_scenes.parts.layout import Stack
from kmeans_scenes.parts.links import links_shape
from kmeans_scenes.parts.marks import note
from kmeans_scenes.parts.motion import appear, morph, vanish
from kmeans_scenes.parts.panel import heading
from kmeans_scenes.parts.points import Points
from kmeans_scenes.parts.score import SCORE_BASELINE, Score
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.parts.text import Text
from kmeans_scenes.words import _, ngettext, pgettext

_TITLE_HEIGHT, _FOOT_HEIGHT = 62, 84
_FLAT_ZOOM, _LIFTED_ZOOM = 235, 124  # pixels per unit
_POINT_RADIUS = 4.5


class SpectralSection:
    """Takes over the scene's stage and points, and shows three pictures side by side.

    Each picture has a title above it, and a count or a score at its foot.
    """

    def __init__(self, scene: ClipScene[KernelStory], stage: Stage, cloud: Points) -> None:
        self._scene, self._story, self._stage, self._cloud = scene, scene.story, stage, cloud
        story, stack = scene.story, Stack(scene.layout.body)
        title_boxes = stack.take(_TITLE_HEIGHT).columns(3, gap=36)
        self._feet = stack.take_last(_FOOT_HEIGHT).columns(3, gap=36)
        self._left, self._middle, self._right = stack.rest.columns(3, gap=36)

        titles = (_("Neighbours"), _("Similarity matrix"), _("Leading eigenvectors"))
        self._titles = [heading(*each) for each in zip(titles, title_boxes, strict=True)]
        links = story.graph.links
        self._links = links_shape(self._on_the_left(story.data.points), links)
        rings = (pgettext("ring", "inner"), pgettext("ring", "outer"))
        self._matrix = SimilarityMatrix(self._middle, links, story.spectral_labels, rings)
        self._plane = EigenPlane(self._right, story.embedding)

    def link_neighbours(self, leaving: Sequence[Shape | Part]) -> None:
        scene, story, count = self._scene, self._story, len(self._story.graph.links)
        words = ngettext("{count} link", "{count} links", count).format(count=whole(count))
        self._link_count = _footnote(words, self._feet[0])
        ground = backdrop(self._stage.box)
        caption = _("Its relative, spectral clustering, links near neighbours.")
        with scene.beat("neighbours", caption):
            with scene.saying(
                _("A related method, called spectral clustering, moves the points in another way.")
            ):
                scene.play(vanish(*leaving), self._cloud.recolour(np.full(story.data.n, -1)))
                scene.remove(self._stage)
                scene.play(
                    morph(ground, outlines.rectangle(self._left)).lasting(1.0),
                    self._cloud.reshape(_POINT_RADIUS, self._on_the_left(story.data.points)),
                )
            with scene.saying(_("First it links each point to a few of its nearest neighbours.")):
                scene.play(appear(self._titles[0], self._links, self._link_count).lasting(0.9))

    def fill_matrix(self) -> None:
        scene = self._scene
        self._bridge_count = _footnote(_("None between the rings"), self._feet[1])
        with scene.beat("similarity", _("Each link is an entry of a similarity matrix."), rest=0.8):
            with scene.saying(_("Then it makes a table, with a row and a column for every point.")):
                scene.play(appear(self._titles[1], self._matrix.frame))
            with scene.saying(
                _("Each link puts a mark in this table, which is called a similarity matrix.")
            ):
                scene.play(self._matrix.fill_from(self._cloud.pixels).lasting(1.6))
            with scene.saying(
                _("Sorted by ring, it has two empty blocks, because no link crosses the gap.")
            ):
                scene.play(appear(self._bridge_count))
                scene.point_at(self._matrix.between_groups, 3.0)

    def embed(self) -> None:
        scene, story = self._scene, self._story
        labels, pixels, copies = story.spectral_labels, self._plane.pixels, self._copies()
        sites = np.array([pixels[labels == j].mean(0) for j in (INNER, OUTER)])
        sizes = []
        for j, shift in ((INNER, (0, -52)), (OUTER, (120, 0))):
            count = int(np.count_nonzero(labels == j))
            words = ngettext("{count} point", "{count} points", count).format(count=whole(count))
            sizes.append(note(words, sites[j] + shift, self._right, gap=0, side="on"))
        with scene.beat("embed", _("Normalised, its eigenvectors shrink each ring to a spot.")):
            with scene.saying(
                _(
                    "From the matrix come new coordinates, called eigenvectors, "
                    "that keep linked points close together."
                )
            ):
                scene.play(appear(self._titles[2], self._plane))
            with scene.saying(
                _(
                    "Each ring shrinks to its own spot, because links pull it together, "
                    "and none ties it to the other."
                )
            ):
                scene.play(copies.reshape(pixels=pixels).lasting(2.0))
                scene.play(copies.reshape(15).lasting(0.5), appear(*sizes))
        cut = _cut_between(sites, self._right)
        score = Score(_("Spectral clustering"), story.spectral_match, self._feet[2])
        caption = _("There, plain k-means cuts them apart: {match}.")
        with scene.beat("spectral", caption, match=percent(story.spectral_match)):
            with scene.saying(_("Two spots are the easiest job that k-means could have.")):
                scene.play(appear(cut, score), copies.recolour(labels).lasting(0.6))
            with scene.saying(_("Carry the colours back, and each ring is one cluster.")):
                scene.play(self._cloud.recolour(labels), score.reveal())

    def compare(self) -> None:
        """Plain and kernel k-means take the first two pictures, beside spectral clustering."""
        scene, story, run = self._scene, self._story, self._story.run
        pose = Pose(_FLAT_ZOOM, _POINT_RADIUS, colour=1)
        space = LiftedSpace(story, self._middle, pose, story.lifted_run.centroids)
        copies = self._copies(story.lifted_run.labels)
        flat = Score(_("k-means"), story.flat_match, self._feet[0], poor=True, known=True)
        lifted = Score(_("Kernel k-means"), story.lifted_match, self._feet[1], known=True)
        counts = (self._link_count, self._bridge_count)
        caption = _("Move the points first, and a flat cut is enough.")
        with scene.beat("compare", caption, rest=2.5):
            with scene.saying(
                _("So both methods first move the points, to a space where the groups lie apart.")
            ):
                scene.play(
                    vanish(self._matrix, self._matrix.frame, self._links, *counts),
                    appear(backdrop(self._middle)).lasting(0.3),
                    self._titles[0].change(_("In the plane")),
                    self._titles[1].change(_("Lifted")),
                )
                scene.play(copies.reshape(pixels=space.camera.place(story.lifted * (1, 1, 0))))
                scene.remove(copies)
                scene.play(space.change(zoom=_LIFTED_ZOOM, lift=1, bowl=1, **SIDE_ON).lasting(1.4))
                scene.play(space.change(cut=1, curve=1).lasting(0.7), appear(lifted))
            cut = _cut_between(self._on_the_left(run.centroids), self._left)
            with scene.saying(
                _("The cut is flat in all three pictures: only the space has changed.")
            ):
                scene.play(appear(cut, flat), self._cloud.recolour(run.labels).lasting(0.6))
            scene.say(
                _("But we must choose that space, and what suits rings may not suit your data."),
                self._titles[1],
                self._titles[2],
            )

    def _copies(self, labels: Ints | None = None) -> Points:
        copies = Points(self._stage, labels)
        copies.pixels, copies.radii = self._cloud.pixels, self._cloud.radii
        return copies

    def _on_the_left(self, points: Floats) -> Floats:
        return self._left.centre + points * (_FLAT_ZOOM, -_FLAT_ZOOM)


def _footnote(words: str, box: Box) -> Text:
    return Text(words, (box.left, box.bottom - SCORE_BASELINE), colour=theme().secondary)


def _cut_between(sites: Floats, box: Box) -> Part:
    bounds = box.inset(1).bounds
    cells = (
        Shape(outlines.polygon(corners), fill=theme().tint(j), layer=Layer.CELLS)
        for j, corners in enumerate(voronoi.cells(sites, bounds))
    )
    border = outlines.polyline(voronoi.bisector(sites[0], sites[1], bounds))
    return Part(*cells, Shape(border, stroke=theme().text, width=3, layer=Layer.BORDERS))
