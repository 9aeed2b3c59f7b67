"""`landscape`: inertia has valleys, and the start decides which one a run reaches."""

from itertools import pairwise

import numpy as np
from manim import linear

from kmeans_core.algorithm.distances import squared_distances
from kmeans_core.algorithm.trace import Trace
from kmeans_core.arrays import Floats
from kmeans_core.numbers import whole
from kmeans_core.stories.landscape import LandscapeStory
from kmeans_core.stories.landscape.terrain import path_of
from kmeans_scenes.clip_scene import ClipScene
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.landscape import script
from kmeans_scenes.landscape.centring import start_centred
from kmeans_scenes.landscape.floors import Floors
from kmeans_scenes.landscape.small_case import SmallCase
from kmeans_scenes.landscape.stuck_caption import stuck_caption
from kmeans_scenes.landscape.walkers import Walkers
from kmeans_scenes.parts.board import Board
from kmeans_scenes.parts.centroids import Centroids
from kmeans_scenes.parts.cluster_names import ClusterNames
from kmeans_scenes.parts.crowding import crowded
from kmeans_scenes.parts.layout import Stack
from kmeans_scenes.parts.marks import ring
from kmeans_scenes.parts.motion import appear, dim, draw, staggered, together, vanish
from kmeans_scenes.parts.points import Points
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.parts.text import Text
from kmeans_scenes.subtitle import describe
from kmeans_scenes.words import N_, _, ngettext

_CHART_WIDTH = 958
# Spots on the map, as (centroid 1, centroid 2).
_SLID_UP, _SLID_ACROSS, _ASKED = np.array([(5.0, 40), (30, 40), (10, 20)])
_HIGH_AND_LOW = np.array([(3.0, 7), (17, 39)])


class LandscapeScene(ClipScene[LandscapeStory]):
    title = N_("The landscape of inertia")

    def construct(self) -> None:
        self.show_twelve_points()
        self.turn_centroids_into_a_dot()
        self.read_one_spot()
        self.shade_the_map()
        self.walk_into_both_valleys()
        self.drop_many_walkers()
        self.mirror_the_valleys()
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
        self.header.subtitle.set_text(describe(story.twelve, 2, _("12 made-up points")))
        self.valley_colours = (theme().cluster(2), theme().warning)  # the lowest, and a higher one
        self.case = SmallCase(story.twelve, story.terrain, self.layout.body)
        chart_box, side = self.layout.body.split(self.layout.body.width - _CHART_WIDTH - 50, gap=50)
        rows = Stack(side)
        heading_row = rows.take(62)
        self.stage_box = rows.rest
        self.stage = Stage(story.data, self.stage_box)
        self.board = Board(self.stage, story.run.centroids, Points(self.stage))
        starts = (each.path[0] for each in story.descents)
        self.one_start = Centroids(self.stage, max(starts, key=self._least_gap))
        self.floors = Floors(chart_box, story.floors, story.shown)
        at = (self.stage.box.left, heading_row.top + 34)
        self.heading = Text("", at, size=40, bold=True, max_width=self.stage.box.width)

    def facts(self) -> dict[str, object]:
        return super().facts() | {"runs": len(self.story.descents)}

    def show_twelve_points(self) -> None:
        line = self.case.line
        self._make_room = start_centred(self.layout.body.inset(8), self.case.line_box, *line.parts)
        with self.beat("twelve", _("A small case: twelve points, two centroids.")):
            with self.saying(_("Here’s a tiny example: twelve points on a line, in three clumps.")):
                self.play(appear(line.stage, line.points).lasting(0.8))
            with self.saying(
                _("We give it two centroids, so two numbers say where they both are.")
            ):
                self.play(appear(line.centroids, line.cells).lasting(0.8))

    def turn_centroids_into_a_dot(self) -> None:
        case = self.case
        with self.beat("spot", _("Their two positions make one spot on a map."), rest=0.1):
            with self.saying(
                _("Give each centroid an axis, and those two numbers make one spot on a map.")
            ):
                self.play(self._make_room)
                self.play(appear(case.map), case.carry_badges_to_the_axes())
                self.play(appear(case.dot, case.reading, *case.guides))
            with self.saying(_("Slide centroid two along the line, and the spot goes up.")):
                self.play(case.move(_SLID_UP).lasting(1.5))
            with self.saying(_("Slide centroid one, and it goes across.")):
                self.play(case.move(_SLID_ACROSS).lasting(1.5))

    def read_one_spot(self) -> None:
        case, (first, second) = self.case, _ASKED.tolist()
        target = ring(case.map.place(_ASKED), 24)
        with self.beat("read", _("One spot places both centroids."), core=True, rest=0.2):
            with self.saying(_("So where would the centroids be, for this spot?"), pause=2):
                self.play(appear(target).lasting(0.3))
            # Note: The positions of two centroids on a line.
            with self.saying(_("At {first} and {second}."), first=first, second=second):
                self.play(case.move(_ASKED).lasting(1.2))
            with self.saying(
                _("The map doesn’t show the data: each spot is one way to place both centroids.")
            ):
                self.play(vanish(target).lasting(0.2))
                self.point_at(case.map.place(case.position), 2.4)
                self.point_at([badge.at for badge in case.line.centroids.badges], 2.4)

    def shade_the_map(self) -> None:
        case, swatches = self.case, []
        bottoms = np.concatenate([basin.bottoms for basin in self.story.terrain.basins])
        with self.beat("shade", _("Shade each spot by its inertia: a landscape."), core=True):
            with self.saying(
                _(
                    "Each has its own inertia, so let’s shade it: "
                    "strongly if that’s high, and faintly if it’s low."
                )
            ):
                self.play(
                    appear(case.readout, case.key).lasting(0.3), vanish(case.reading).lasting(0.3)
                )
                if self.is_narrated:
                    for position in _HIGH_AND_LOW:
                        swatches.append(case.map.swatch(position))
                        self.play(case.move(position).lasting(1.1))
                        self.play(appear(swatches[-1]).lasting(0.4))
            with self.saying(
                _("Do that everywhere, and we get a landscape, whose height is inertia.")
            ):
                to_the_start = case.move(self.story.walks[0].start[:, 0])
                self.play(case.map.flood(), *map(vanish, swatches), to_the_start)
            self.say(_("These are its valleys, and we want the lowest."), case.map.place(bottoms))

    def walk_into_both_valleys(self) -> None:
        case, (first, second) = self.case, self.story.walks
        self.trails = Part()
        with self.beat("downhill", _("Each round of the loop is a step downhill."), core=True):
            with self.saying(
                _(
                    "The loop can’t see this map, but it walks downhill, "
                    "because neither step can raise inertia."
                )
            ):
                self.point_at(case.map.place(case.position), 2.2)
                self._walk(first, self.valley_colours[0])
            with self.saying(_("It stops here, and no spot on the map is lower.")):
                self._plant_flag(first, self.valley_colours[0])
        caption = _("A start close by gets stuck in a higher valley.")
        with self.beat("stuck", caption, core=True):
            with self.saying(
                _("If we begin just a little way off, will it end in the same valley?"), pause=2
            ):
                self.play(case.move(second.start[:, 0]).lasting(0.5))
            with self.saying(_("No, because this time centroid two wins the middle clump.")):
                self._walk(second, self.valley_colours[1])
            with self.saying(
                _("The ground rises all around, so it’s stuck in what we call a local optimum.")
            ):
                self._plant_flag(second, self.valley_colours[1])

    def drop_many_walkers(self) -> None:
        case = self.case
        paths = [case.map.place(path_of(run)[..., 0]) for run in self.story.walkers]
        self.walkers = Walkers(paths, 9)
        with self.beat("walkers", _("Start anywhere, and the loop finds a valley."), core=True):
            with self.saying(_("Now let’s try starts all over the map.")):
                leave = vanish(self.trails, case.dot, *case.guides, *case.badges)
                self.play(leave, appear(self.walkers))
            with self.saying(_("They all go downhill, and gather in just four places.")):
                self.play(self.walkers.walk().lasting(2.0))

    def mirror_the_valleys(self) -> None:
        case, terrain = self.case, self.story.terrain
        with self.beat("mirror", _("Swap the centroids, and each valley has a twin."), core=True):
            with self.saying(_("But half of this map mirrors the other.")):
                corners = case.map.place([(terrain.low,) * 2, (terrain.high,) * 2])
                fold = Shape(stroke=theme().text, width=3, halo=2)
                fade = dim(self.walkers, 0.35)
                self.play(fade, appear(case.dot), draw(fold, corners, dashed=True))
            with self.saying(
                _("That’s because swapping the two centroids gives the very same clusters.")
            ):
                twins = zip(terrain.basins, self.valley_colours, strict=True)
                self.play(
                    case.move(case.position[::-1]).lasting(1.2),
                    *(appear(case.flag(b.bottoms[1], b.inertia, colour)) for b, colour in twins),
                )

    def colour_the_basins(self) -> None:
        pairs = zip(self.story.terrain.basins, self.valley_colours, strict=True)
        best, worse = (self.case.map.region(basin, colour) for basin, colour in pairs)
        caption = _("Where you start decides which valley you reach.")
        with self.beat("basins", caption, core=True, rest=1.0):
            with self.saying(_("All these starts lead to the best answer.")):
                self.play(appear(best).lasting(0.6))
            with self.saying(_("And all these lead to the worse one.")):
                self.play(appear(worse).lasting(0.6))
            with self.saying(
                _("The start decides it, because after that, nothing is left to chance.")
            ):
                self.play(dim(self.walkers, 0.8))

    def turn_to_the_data(self) -> None:
        k, d = self.story.run.k, self.story.data.dimensions
        if k * d > 2 and k > 1:
            caption = ngettext(
                "Now {k} centroids in {d} column: a map of {dimensions} dimensions.",
                "Now {k} centroids in {d} columns: a map of {dimensions} dimensions.",
                d,
            )
        else:
            caption = _("Now {n} {noun}, with k = {k}.")
        columns = ngettext("{d} column", "{d} columns", d).format(d=whole(d))
        kept = (self.header, self._caption)
        old = [
            each for each in self.mobjects if isinstance(each, Shape | Part) and each not in kept
        ]
        shown = (self.stage, self.board.points, self.one_start)
        self._make_room = start_centred(self.layout.body, self.stage_box, *shown)
        with self.beat("data", caption, d=d, dimensions=k * d, columns=columns):
            with self.saying(_("Now let’s turn to our own points, with k set to {k}.")):
                self.play(vanish(*old), self.header.subtitle.change(self.subtitle()))
                self.play(appear(self.stage, self.board.points).lasting(0.8))
            with self.saying(script.why_there_is_no_map(k * d)):
                markers = staggered(*map(appear, self.one_start.markers), lag=0.25)
                self.play(markers.lasting(min(markers.run_time, 1.5)))

    def let_the_runs_fall(self) -> None:
        story, stage = self.story, self.stage
        paths = [stage.box.inset(8).clamp(stage.place(each.path)) for each in story.descents]
        size = 4.5 if crowded(story.run.k) else 7
        own = [path[:, j] for path in paths for j in range(story.run.k)]
        self.swarm = Walkers(own, size, trails=False)
        caption = ngettext(
            "Drop {runs} start, and plot its inertia.",
            "Drop {runs} starts, and plot the inertia of each.",
            len(story.descents),
        )
        with self.beat("starts", caption, rest=0.1):
            with self.saying(
                _("But we can still try {runs} starts, and chart the height of each: its inertia.")
            ):
                self.play(self._make_room)
                self.play(
                    vanish(*self.one_start.markers),
                    dim(self.board.points, 0.45),
                    self.heading.change(_("The centroids of all runs")),
                    appear(self.swarm, self.floors).lasting(0.9),
                )
            self.say(
                _("Their centroids are drawn here, over the faded points."),
                self.stage.box.inset(16),
            )
            self.say(_("Will the runs all end equally low?"), pause=2)
        with (
            self.beat("fall", _("Every run goes down until it settles."), rest=0.2),
            self.saying(
                _(
                    "Each curve is one run: it never rises, "
                    "and once the run has settled, it stays flat."
                )
            ),
        ):
            self.play(Tween(self._fall, seconds=4.5).eased(linear))
        with self.beat("floors", self._floors_caption(), floors=len(story.floors)):
            with self.saying(_("A height where runs come to rest, or near it, is called a floor.")):
                if self.floors.needs_zoom:
                    self.play(self.floors.zoom_in())
                self.play(self.floors.rule())
            self.say(script.what_the_floors_show(story), self.floors.ends)

    def show_the_lowest_floor(self) -> None:
        story, board, colour = self.story, self.board, self.valley_colours[0]
        count = len(story.floors[0].descents)
        if len(story.floors) == 1:
            heading, caption = _("The only floor found"), _("This clustering lies on that floor.")
        else:
            heading = _("The lowest floor")
            caption = ngettext(
                "{count} of the {runs} reaches the lowest of them.",
                "{count} of the {runs} reach the lowest of them.",
                count,
            )
        with self.beat("lowest", caption, count=count):
            with self.saying(script.who_ends_lowest(story)):
                self.play(self.floors.single_out(story.floors[0], colour), vanish(self.swarm))
                self.play(
                    self.heading.change(heading, colour),
                    dim(board.points, 1),
                    appear(board.centroids),
                )
                self.play(board.points.recolour(story.run.labels), board.cells.grow())
                self._name_the_clusters(story.run)
            with self.saying(script.whether_it_is_the_best(story)):
                self.point_at(self.floors.labels[0], 2.4)
                self.wait(1.0)

    def show_a_higher_floor(self) -> None:
        (lowest, floor), run = self.story.shown, self.story.runs[1]
        board, colour = self.board, self.valley_colours[1]
        caption, facts = stuck_caption(floor, lowest)
        sentence = _(
            "Up here, the clusters are looser overall, but more rounds won’t help, "
            "because this is the bottom of another valley."
        )
        with self.beat("higher", caption, core=False, rest=1.2, **facts), self.saying(sentence):
            self.play(self.floors.single_out(floor, colour), vanish(self.names))
            self.play(
                self.heading.change(_("A higher floor"), colour),
                board.centroids.glide(run.centroids, trail=False),
                board.cells.slide(run.centroids).lasting(1.2),
                board.points.recolour(run.labels).lasting(1.2),
            )
            self._name_the_clusters(run)
            self.point_at(self.floors.labels[1], 2.4)

    def conclude(self) -> None:
        caption = _("The start decides the floor, so try several starts.")
        if self.story.run.k == 1:
            caption = _("With one centroid there is only one valley: the mean.")
        elif len(self.story.floors) == 1:
            caption = _("These starts end equally low. On other data they may not.")
        finding, advice = script.what_to_take_away(self.story)
        with self.beat("result", caption, rest=1.5):
            with self.saying(finding):
                self.play(self.floors.label_the_rest(), self.board.centroids.pulse())
            self.say(advice, self.floors.labels[0])

    def _name_the_clusters(self, run: Trace) -> None:
        self.names = ClusterNames(self.stage, self.board.centroids, self.story.cluster_names(run))
        if self.names:
            self.play(appear(self.names))

    def _walk(self, run: Trace, colour: str) -> None:
        case = self.case
        for before, after in pairwise(path_of(run)[..., 0]):
            ends, step = case.map.place([before, after]), Shape(stroke=colour, width=5, halo=2)
            self.trails.add(step, Shape(outlines.circles(ends[0], 7), fill=colour, halo=2))
            self.add(self.trails)
            self.play(together(case.move(after), draw(step, ends).lasting(1.0)).lasting(0.85))

    def _plant_flag(self, run: Trace, colour: str) -> None:
        flag = self.case.flag(self.case.position, run.inertia, colour)
        self.play(appear(flag))
        self.point_at(flag, 2.2)

    def _least_gap(self, centroids: Floats) -> float:
        """The squared distance, in pixels, between the two centroids that are drawn closest."""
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
            return ngettext(
                "They come to rest on {floors} floor.",
                "They come to rest on {floors} different floors.",
                len(floors),
            )
        if floors[0].level:
            return _("All {runs} land on one floor.")
        return _("All {runs} land on one floor, give or take 1%.")
