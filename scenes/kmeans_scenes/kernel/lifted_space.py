"""The rings in three dimensions: floor, bowl, points, centroids and the flat cut between them."""

from dataclasses import dataclass, replace

import numpy as np

from kmeans_core.algorithm import voronoi
from kmeans_core.arrays import Floats
from kmeans_core.stories.kernel import KernelStory, lift
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape, set_visibility
from kmeans_scenes.engine.tween import Update
from kmeans_scenes.kernel.camera import Camera
from kmeans_scenes.parts.centroids import Badge
from kmeans_scenes.parts.formula import Formula
from kmeans_scenes.parts.motion import animation, between
from kmeans_scenes.theme import mix

_RIM = 1.15  # the bowl's radius
_CUT_REACH, _CUT_ANCHOR = 1.7, np.array([0, 0, 1.9])
_BEHIND, _CUT, _IN_FRONT = Layer.POINTS - 0.4, Layer.POINTS - 0.2, Layer.POINTS
SIDE_ON = {"pitch": 17.0, "yaw": -52.0, "height": 1.8, "floor": 1.0}  # fields of a Pose


def _grid(reach: float, lines: int) -> Floats:
    """(2 * lines, 2, 2) the ends of a square grid's lines."""
    along = np.array([[(at, -reach), (at, reach)] for at in np.linspace(-reach, reach, lines)])
    return np.concatenate([along, along[..., ::-1]])


def _on_bowl(paths: Floats) -> Floats:
    return lift(paths.reshape(-1, 2)).reshape(*paths.shape[:-1], 3)


_FLOOR = _grid(2.5, 11) @ np.eye(2, 3)
_CIRCLE = outlines.ring_corners((0, 0), 1, sides=36)
_PARALLELS = _on_bowl(_RIM * np.sqrt([0.25, 0.5, 0.75, 1])[:, None, None] * _CIRCLE)
_MERIDIANS = _on_bowl(_CIRCLE[:-1:3, None] * np.linspace(0, _RIM, 10)[:, None])


@dataclass(frozen=True)
class Pose:
    """The camera's settings, and then how far each thing has come, from 0 to 1."""

    zoom: float
    radius: float  # of a point
    pitch: float = 90
    yaw: float = 0
    height: float = 0
    floor: float = 0
    spoke: float = 0  # the line from the origin to the example point
    example: float = 0  # that point's lift, ahead of the rest
    lift: float = 0
    bowl: float = 0
    badges: float = 0
    cut: float = 0
    colour: float = 0
    curve: float = 0  # where the cut meets the bowl


class LiftedSpace(Part):
    """The cut lies halfway between two (2, 3) sites. Points take the colour of their side."""

    def __init__(self, story: KernelStory, box: Box, pose: Pose, sites: Floats) -> None:
        self._story, self._box, self.pose = story, box, pose
        self._sites = self._centroids = sites
        grey, white = theme().secondary, theme().text
        self._floor = Shape(stroke=theme().line, width=2, layer=Layer.CELLS)
        self._shadows = Shape(fill=grey, layer=Layer.BORDERS)
        self._bowl = Shape(stroke=grey, width=1.5, layer=Layer.SPOKES)
        self._cut = Shape(fill=mix(theme().stage, white, 0.45), layer=_CUT)
        self._cut_grid = Shape(stroke=white, width=1.5, layer=_CUT)
        self._curve = Shape(stroke=white, width=4, layer=_CUT)
        self._spoke = Shape(stroke=white, width=4, halo=2)
        self._r = Formula("r", (0, 0), size=52, align="centre", halo=4).terms[""]
        self._r_outline = self._r.outline
        self._sides = [Shape(fill=grey), Shape(fill=grey)]
        self._badges = [Badge(j, (0, 0)) for j in range(2)]
        super().__init__(self._floor, self._shadows, self._bowl, self._cut, self._cut_grid)
        self.add(self._curve, self._spoke, self._r, *self._sides, *self._badges)
        self._draw()

    @property
    def camera(self) -> Camera:
        pose = self.pose
        return Camera(self._box, pose.zoom, pose.pitch, pose.yaw, pose.height)

    @animation(1.0)
    def change(self, /, **fields: float) -> Update:
        """Move some fields of the pose. Changes to different fields may overlap."""
        start = {name: getattr(self.pose, name) for name in fields}

        def update(progress: float) -> None:
            now = {name: float(between(start[name], fields[name], progress)) for name in fields}
            self.pose = replace(self.pose, **now)
            self._draw()

        return update

    @animation(1.0)
    def glide(self, centroids: Floats) -> Update:
        start = self._centroids

        def update(progress: float) -> None:
            self._centroids = between(start, centroids, progress)
            self._draw()

        return update

    @animation(1.0)
    def recut(self) -> Update:
        """The cut follows the centroids."""
        start = self._sites

        def update(progress: float) -> None:
            self._sites = between(start, self._centroids, progress)
            self._draw()

        return update

    def _draw(self) -> None:
        pose, camera = self.pose, self.camera
        raised = np.array([1, 1, pose.lift])
        self._floor.set_outline(camera.lines(_FLOOR)).paint(opacity=pose.floor)
        wires = outlines.joined(*(camera.lines(each * raised) for each in (_PARALLELS, _MERIDIANS)))
        self._bowl.set_outline(wires).paint(opacity=0.3 * pose.bowl)
        centre, radius = self._story.circle
        curve = camera.place(lift(outlines.ring_corners(centre, radius)) * raised)
        self._curve.set_outline(outlines.polyline(outlines.leading(curve, pose.curve)))
        for badge, centroid in zip(self._badges, self._centroids * raised, strict=True):
            badge.place(camera.place(centroid), 1 + 0.5 * (1 - pose.badges))
            set_visibility(badge, pose.badges)
        normal, middle = self._sites[1] - self._sites[0], self._sites.mean(0)
        normal = normal / np.linalg.norm(normal)
        self._draw_spoke(camera)
        self._draw_cut(camera, normal, middle)
        self._draw_points(camera, normal, middle)

    def _draw_spoke(self, camera: Camera) -> None:
        ends = camera.place([(0, 0, 0), self._story.lifted[self._story.example] * (1, 1, 0)])
        self._spoke.set_outline(outlines.polyline(outlines.leading(ends, self.pose.spoke)))
        self._r.set_outline(self._r_outline + between(ends[0], ends[1], 0.62) - (4, 10))
        self._r.paint(opacity=self.pose.spoke)

    def _draw_cut(self, camera: Camera, normal: Floats, middle: Floats) -> None:
        first = np.cross((0, 1, 0), normal)
        along = np.array([first, np.cross(normal, first)]) / np.linalg.norm(first)
        origin = _CUT_ANCHOR - normal * (normal @ (_CUT_ANCHOR - middle))
        reach = _CUT_REACH * (0.5 + 0.5 * self.pose.cut)
        corners = voronoi.box_corners((-reach, -reach, reach, reach)) @ along + origin
        cut = voronoi.inside_box(camera.place(corners), self._box.inset(2).bounds)
        self._cut.set_outline(outlines.polygon(cut)).paint(opacity=0.36 * self.pose.cut)
        self._cut_grid.set_outline(camera.lines(_grid(reach, 7) @ along + origin))
        self._cut_grid.paint(opacity=0.35 * self.pose.cut)

    def _draw_points(self, camera: Camera, normal: Floats, middle: Floats) -> None:
        pose, lifted = self.pose, self._story.lifted
        lifts = np.full(len(lifted), float(pose.lift))
        lifts[self._story.example] = max(pose.lift, pose.example)
        points = np.column_stack([lifted[:, :2], lifted[:, 2] * lifts])
        pixels, radii = camera.place(points), pose.radius * camera.nearness(points) ** 2
        shadows = outlines.circles(camera.place(lifted * (1, 1, 0)), 0.5 * pose.radius)
        self._shadows.set_outline(shadows).paint(opacity=0.3 * pose.lift)
        sides = np.where((lifted - middle) @ normal > 0, 1, 0)
        near_side = 1 if (camera.eye - middle) @ normal > 0 else 0
        for j, shape in enumerate(self._sides):
            marker = j if pose.colour > 0.5 else 0
            shape.set_outline(outlines.markers(marker, pixels[sides == j], radii[sides == j]))
            shape.paint(fill=mix(theme().secondary, theme().cluster(j), pose.colour))
            shape.z_index = _IN_FRONT if j == near_side else _BEHIND
