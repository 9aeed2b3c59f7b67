"""`landscape`: inertia has valleys, and the start decides which one a run reaches."""

import numpy as np
from manim import linear

from kmeans_core.algorithm.distances import squared_distances, times
from kmeans_core.arrays import Floats
from kmeans_core.errors import counted
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.excess import excess
from kmeans_scenes.landscape.aside import displace
from kmeans_scenes.landscape.floors import Floors
from kmeans_scenes.landscape.map import MapBeats, valley_colours
from kmeans_scenes.landscape.walkers import Walkers
from kmeans_scenes.parts.board import Board
from kmeans_scenes.parts.centroids import Centroids
from kmeans_scenes.parts.crowding import crowded, shrink_if_crowded
from kmeans_scenes.parts.layout import BODY
from kmeans_scenes.parts.motion import appear, dim, staggered, vanish
from kmeans_scenes.parts.points import Points
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.parts.text import Text
from kmeans_scenes.subtitle import describe

_CHART = Box(BODY.left, BODY.top, 1030, BODY.bottom)
_SIDE = Box(1080, BODY.top + 62, BODY.right, BODY.bottom)


class LandscapeScene(MapBeats):
    title = "The landscape of inertia"

    def construct(self) -> None:
        self.show_twelve_points()
        self.turn_centroids_into_a_pixel()
        self.shade_the_map()
        self.walk_into_both_valleys()
        self.drop_many_walkers()
        self.colour_the_basins()
        self.turn_to_the_data()
        self.let_the_runs_fall()
        self.show_the_lowest_floor()
        if len(self.story.shown) > 1:
            self.show_a_higher_floor()
        self.conclude()

    def setup(self) -> None:
        super().setup()
        story = self.story
        self.header.subtitle.set_text(describe(story.twelve, 2))
        self.set_up_the_map()
        self.stage = Stage(story.data, _SIDE)
        self.board = Board(self.stage, story.run.centroids, Points(self.stage))
        starts = (each.path[0] for each in story.descents)
        self.one_start = Centroids(self.stage, max(starts, key=self._least_gap))
        for centroids in (self.board.centroids, self.one_start):
            shrink_if_crowded(centroids)
        self.floors = Floors(_CHART, story.floors, story.shown, "Inertia")
        at = (self.stage.box.left, BODY.top + 34)
        self.heading = Text("", at, size=40, bold=True, max_width=self.stage.box.width)

    def facts(self) -> dict[str, object]:
        return super().facts() | {"runs": len(self.story.descents)}

    def turn_to_the_data(self) -> None:
        story = self.story
        dimensions = story.run.k * story.data.dimensions
        caption = "Now {n} {noun}, with k = {k}."
        if dimensions > 2 and story.run.k > 1:
            caption = "Now {k} centroids in {columns}: a map of {dimensions} dimensions."
        columns = counted(story.data.dimensions, "column")
        kept = (self.header, self._caption)
        old = [
            each for each in self.mobjects if isinstance(each, Shape | Part) and each not in kept
        ]
        shown = (self.stage, self.board.points, self.one_start)
        self._make_room = displace(_SIDE, *shown, scale=BODY.height / _SIDE.height)
        with self.beat("data", caption, dimensions=dimensions, columns=columns):
            self.play(vanish(*old), self.header.subtitle.change(self.subtitle()))
            self.play(appear(self.stage, self.board.points).lasting(0.8))
            markers = staggered(*map(appear, self.one_start.markers), lag=0.25)
            self.play(markers.lasting(min(markers.run_time, 1.5)))

    def let_the_runs_fall(self) -> None:
        story, stage = self.story, self.stage
        paths = [stage.box.inset(8).clamp(stage.place(each.path)) for each in story.descents]
        size = 4.5 if crowded(story.run.k) else 7
        own = [path[:, j] for path in paths for j in range(story.run.k)]
        self.swarm = Walkers(own, size, trails=False)
        with self.beat("starts", "Drop {runs} starts, and plot the inertia of each.", rest=0.1):
            self.play(self._make_room)
            self.play(
                vanish(*self.one_start.markers),
                dim(self.board.points, 0.45),
                self.heading.change("The centroids of all runs"),
                appear(self.swarm, self.floors).lasting(0.9),
            )
        with self.beat("fall", "Every run goes down until it settles.", rest=0.2):
            self.play(Tween(self._fall, seconds=4.5).eased(linear))
        with self.beat("floors", self._floors_caption(), floors=len(story.floors)):
            self.play(self.floors.rule())

    def show_the_lowest_floor(self) -> None:
        story, board, colour = self.story, self.board, valley_colours()[0]
        count = len(story.floors[0].descents)
        alone = len(story.floors) == 1
        caption = (
            f"{{count}} of the {{runs}} {'reaches' if count == 1 else 'reach'} the lowest of them."
        )
        with self.beat(
            "lowest", "This clustering lies on that floor." if alone else caption, count=count
        ):
            self.play(self.floors.single_out(story.floors[0], colour), vanish(self.swarm))
            self.play(
                self.heading.change(
                    "The only floor found" if alone else "The lowest floor", colour
                ),
                dim(board.points, 1),
                appear(board.centroids),
            )
            self.play(board.points.recolour(story.run.labels), board.cells.grow())
            self.wait(1.0)

    def show_a_higher_floor(self) -> None:
        (lowest, floor), run = self.story.shown, self.story.runs[1]
        board, colour, count = self.board, valley_colours()[1], len(floor.descents)
        higher = excess(times(floor.inertia, lowest.inertia))
        if not floor.level and higher[0].isdigit():
            narrow = floor.descents[-1].inertia <= 1.05 * floor.inertia
            higher = f"{'about' if narrow else 'at least'} {higher}"
        caption = (
            f"{{count}} {'run gets' if count == 1 else 'runs get'} stuck with {{higher}} inertia."
        )
        with self.beat("higher", caption, count=count, higher=higher, rest=1.2):
            self.play(self.floors.single_out(floor, colour))
            self.play(
                self.heading.change("A higher floor", colour),
                board.centroids.glide(run.centroids, trail=False),
                board.cells.slide(run.centroids).lasting(1.2),
                board.points.recolour(run.labels).lasting(1.2),
            )

    def conclude(self) -> None:
        caption = "The start decides the floor, so try several starts."
        if self.story.run.k == 1:
            caption = "With one centroid there is only one valley: the mean."
        elif len(self.story.floors) == 1:
            caption = "These starts end equally low. On other data they may not."
        with self.beat("result", caption, rest=1.5):
            self.play(self.floors.label_the_rest(), self.board.centroids.pulse())

    def _least_gap(self, centroids: Floats) -> float:
        """Between two of them on the stage, squared."""
        pixels = self.stage.place(centroids)
        gaps = squared_distances(pixels, pixels)[np.triu_indices(len(pixels), 1)]
        return float(gaps.min(initial=np.inf))

    def _fall(self, progress: float) -> None:
        # Most happens in the first rounds, so they get most of the time.
        rounds = (1 + self.floors.rounds) ** progress - 1
        self.floors.jump(rounds)
        self.swarm.jump(rounds)

    def _floors_caption(self) -> str:
        floors = self.story.floors
        if len(floors) > 1:
            return "They come to rest on {floors} different floors."
        return "All {runs} land on one floor" + ("." if floors[0].level else ", give or take 1%.")
