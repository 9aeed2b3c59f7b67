"""`mean`: why the update moves a centroid to the mean."""

import numpy as np

from kmeans_core.arrays import Floats, Ints
from kmeans_core.numbers import whole
from kmeans_core.stories.mean import MeanStory
from kmeans_scenes.clip_scene import ClipScene
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.mean.bowl import Bowl
from kmeans_scenes.mean.chord import Chord, Hump
from kmeans_scenes.mean.excerpt import Excerpt
from kmeans_scenes.mean.probe import MeanProbe
from kmeans_scenes.parts.board import Board
from kmeans_scenes.parts.centroids import Badge
from kmeans_scenes.parts.cluster_names import ClusterNames
from kmeans_scenes.parts.formula import Formula
from kmeans_scenes.parts.layout import Stack
from kmeans_scenes.parts.marks import boxes_round, note
from kmeans_scenes.parts.motion import (
    appear,
    between,
    dim,
    in_turn,
    morph,
    staggered,
    together,
    vanish,
)
from kmeans_scenes.parts.points import Points
from kmeans_scenes.parts.sample_note import SampleNote
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.parts.tethers import needs_squares
from kmeans_scenes.parts.text import Text
from kmeans_scenes.parts.writing import isolated
from kmeans_scenes.subtitle import distance_unit
from kmeans_scenes.words import N_, _, ngettext, pgettext

_EAST, _CENTRE = np.array([1.0, 0.0]), np.zeros(2)
_UNIT_HEIGHT, _KEY_HEIGHT = 56, 50
_LONGEST_NAME = 22  # characters, for a caption
_UPHILL = -0.8 * _EAST
_LEVELS = np.sqrt(np.linspace(0, 1, 7)[1:])  # at even steps of the total


class MeanScene(ClipScene[MeanStory]):
    title = N_("Why the mean?")

    def construct(self) -> None:
        self.show_clusters()
        self.take_one_cluster()
        self.place_the_probe()
        self.sweep()
        if not self.stage.flat:
            self.circle()
        self.show_pulls()
        self.show_gradient()
        self.descend()
        self.solve()
        self.show_convexity()
        self.rule_out_another_dip()
        self.conclude()

    def setup(self) -> None:
        super().setup()
        story = self.story
        left, right = self.layout.body.split(752)
        rows = Stack(right)
        total_row = rows.take(48)
        unit = distance_unit(story.data)
        # Note: {unit} is “in standard deviations” or “in natural logarithms”.
        words = _("distances {unit}").format(unit=unit) if unit else ""
        at = (right.right, rows.take(_UNIT_HEIGHT if unit else 0).bottom)
        self.unit = Text(words, at, colour=theme().secondary, align="right", max_width=right.width)
        self.solution_row = rows.take_last(84, gap=20)
        self.gradient_row = rows.take_last(80)
        key, grey = rows.take_last(_KEY_HEIGHT), theme().secondary
        left_end, right_end, half = (key.left, key.bottom), (key.right, key.bottom), key.width / 2
        # Note: The ground plane of a picture in three dimensions.
        self.floor_key = Text(_("floor: the same plot"), left_end, colour=grey, max_width=half)
        self.height_key = Text(
            _("height: the total"), right_end, colour=grey, align="right", max_width=half - 16
        )
        self.surface: list[Part] = []
        self.board = Board.settled(Stage(story.data, self.layout.body), story.run)
        excerpt = Excerpt.of(story.data, story.members)
        rim = story.probe(outlines.ring_corners((0, 0), 1, sides=4))
        farthest = story.reach + np.abs(excerpt.bulk - story.data.view.project(story.mean)).max()
        headroom = farthest if needs_squares(excerpt) else 0
        self.stage = Stage(excerpt, left, keep=[rim], headroom=headroom)
        if self.stage.flat:
            self.stage.rail_y = self.stage.box.top + 110  # Leaves room below for the pulls.
        self.bowl = Bowl(story, rows.rest.trimmed(top=24 if unit else 44))
        self.total = self._formula("f(v) = inline(sum) ‖x_i - v‖^2 =", total_row)
        at, room = (total_row.right, total_row.bottom), total_row.right - self.total.box.right - 14
        self.value = Text("", at, size=52, bold=True, align="right", tabular=True, max_width=room)
        self.probe = MeanProbe(story, self.stage, self.bowl, self.value, -_EAST)

    def facts(self) -> dict[str, object]:
        return super().facts() | {"size": self.story.size, "lowest": self.story.lowest}

    def show_clusters(self) -> None:
        self.add(self.board.stage)
        with self.beat("clusters", _("Each centroid sits at the mean of its points. Why?")):
            board = self.board
            with self.saying(_("Here, every centroid is at the mean of its points.")):
                self.play(board.points.scatter(), appear(board.cells))
                self.play(board.centroids.drop())
                self.names = ClusterNames(board.stage, board.centroids, self.story.cluster_names())
                if self.names:
                    self.play(self.names.introduce())
            chosen = board.centroids.pixels[self.story.cluster]
            self.say(_("For these same groups, could another spot give a lower inertia?"), chosen)

    def take_one_cluster(self) -> None:
        overview, stage = self.board.stage, self.stage
        self.points = points = Points(stage, np.full(stage.data.n, self.story.cluster))
        points.pixels, points.radii = _as_drawn_on(overview, self.story.members[stage.rows])
        points.jump()
        outline, colours = outlines.rectangle(overview.box), theme()
        frame = Shape(outline, fill=colours.stage, stroke=colours.line, width=2, layer=Layer.STAGE)
        caption = ngettext(
            "Take one cluster, of {size} point.",
            "Take one cluster, of {size} points.",
            self.story.size,
        )
        name = self.story.cluster_names()[self.story.cluster]
        if 0 < len(name) <= _LONGEST_NAME:
            caption = ngettext(
                "Take one cluster: “{cluster_name}”, {size} point.",
                "Take one cluster: “{cluster_name}”, {size} points.",
                self.story.size,
            )
        with self.beat("cluster", caption, cluster_name=isolated(name)):
            self.add(points, frame)
            self.remove(overview)
            self.add(overview.axes)
            with self.saying(_("Let’s zoom in on one cluster.")):
                self.play(vanish(*self.board.parts[1:], self.names, overview.axes).lasting(0.6))
                shrink = morph(frame, outlines.rectangle(stage.box)).lasting(1.1)
                self.play(points.reshape(stage.radii, stage.pixels).lasting(1.1), shrink)
                self.play(appear(stage).lasting(0.3))
                self.remove(frame)
            with self.saying(_("We lay a copy flat, like a floor.")):
                floor = self.bowl.lay_the_floor(stage)
                self.play(staggered(floor, appear(self.floor_key), lag=0.8))

    def place_the_probe(self) -> None:
        probe, bowl = self.probe, self.bowl
        rise = Tween(lambda height: bowl.mark(probe.offset, height), bowl.marker, seconds=1.2)
        self.sample_note = SampleNote(self.stage)
        show_if = self.sample_note.show_if(probe.lines < self.story.size)
        with self.beat("probe", _("Put a probe anywhere, and add up its squared distances.")):
            with self.saying(_("Try any spot: we call it the probe, or v.")):
                self.play(appear(probe.marker))
                self.point_at(probe.pixel)
            with self.saying(_("This formula squares each point’s distance to it, and adds up.")):
                self.play(probe.spokes.grow().lasting(1.0), appear(self.total), show_if)
                self.point_at(self.total, 2.8)
            with self.saying(
                _("That total is this cluster’s part of the inertia, drawn as a height.")
            ):
                self.play(rise, appear(self.value, self.unit, self.height_key))

    def sweep(self) -> None:
        def across(progress: float) -> Floats:
            self.bowl.trace(2 * progress - 1)
            return between(-_EAST, _EAST, progress)

        caption = _("As the probe moves, the total falls, then rises.")
        if self.stage.flat:
            caption = _("As the probe moves, the total traces a bowl.")
        with self.beat("sweep", caption, core=True):
            self.add(self.bowl.section)
            self.say(
                _("Where would the probe give the smallest total?"),
                self.probe.pixel,
                pause=2,
            )
            with self.saying(_("The total dips somewhere in the middle, then climbs.")):
                self.play(self.probe.move(across, 2.4))
            if self.stage.flat:
                with self.saying(_("The curve is a bowl, and we want its very bottom.")):
                    self.play(self.probe.go(_UPHILL, 1.0), vanish(self.probe.spokes))

    def circle(self) -> None:
        def round_the_back(progress: float) -> Floats:
            return np.array([np.cos(np.pi * progress), np.sin(np.pi * progress)])

        stage, colour = self.stage, theme().cluster(self.story.cluster)
        reach = self.story.reach * stage.zoom  # in pixels
        rings = outlines.circles(stage.place(self.story.mean), _LEVELS * reach)
        levels = [
            Shape(ring, stroke=colour, width=2, opacity=0.22, layer=Layer.BORDERS)
            for ring in np.split(rings, len(_LEVELS))
        ]
        levels[-1].paint(opacity=0.6)  # The probe travels along this one.
        self.surface = self.bowl.surface(_LEVELS)
        *inner, rim = (appear(*pair) for pair in zip(self.surface, levels, strict=True))
        with self.beat("bowl", _("The same in every direction: a bowl."), core=True):
            with self.saying(_("All along this ring, the total stays the same.")):
                self.play(
                    together(vanish(self.probe.spokes), dim(self.sample_note, 0)).lasting(0.25)
                )
                self.play(self.probe.move(round_the_back, 1.5), rim)
            with self.saying(_("Smaller rings are lower, so they make a bowl.")):
                self.play(staggered(*inner[::-1], lag=0.15), self.probe.go(_UPHILL, 0.7))

    def show_pulls(self) -> None:
        source = (
            "{{slope: nabla f(v)}} {{rest: = -2 inline(sum)}} "  # not shown as words
            "{{pull: (x_i - v)}} {{zero: = 0}}"
        )
        self.gradient = self._formula(source, self.gradient_row)
        with self.beat("pulls", _("Each point pulls the probe towards itself."), core=True):
            pull = self.gradient.terms["pull"]
            with self.saying(_("To find the bottom, imagine each point pulling on the probe.")):
                self.play(self.probe.reach_out(), dim(self.sample_note, 1))
            with self.saying(_("Each pull is an arrow: that point’s position, minus v.")):
                self.play(appear(pull))
                self.point_at(pull, 2.4)
            self.say(
                _("Far ones pull harder, because a step takes more off a big square."),
                self.probe.farthest_tip,
            )

    def show_gradient(self) -> None:
        probe, terms = self.probe, self.gradient.terms
        middle = (probe.pixel + self.stage.place(self.story.mean)) / 2
        self.average = note(
            # Note: Labels an arrow: each point pulls on the probe.
            _("average pull"),
            middle,
            self.stage.box,
            gap=26,
            avoid=[*boxes_round(probe.pixel), *self.stage.notes],
        )
        caption = _("The gradient is minus twice the sum of the pulls.")
        with self.beat("gradient", caption, core=True):
            with self.saying(
                _("Each pull leads down one square, so their average leads down the sum.")
            ):
                self.play(probe.merge(), dim(probe.pulls, 0.45), dim(self.points, 0.45))
                self.add(probe.average)
                self.play(appear(self.average).lasting(0.3))
            with self.saying(
                _("The uphill slope, called the gradient, is minus two times the sum of the pulls.")
            ):
                self.play(appear(self.bowl.tangent, terms["slope"], terms["rest"]))
                self.point_at(terms["slope"], 2.0)
                self.point_at(Part(terms["rest"], terms["pull"]), 2.4)

    def descend(self) -> None:
        probe, zero = self.probe, self.gradient.terms["zero"]
        with (
            self.beat("descend", _("Where the pulls cancel, the gradient is zero…"), core=True),
            self.saying(_("We go down until the pulls balance and the slope is zero.")),
        ):
            self.play(probe.go(_CENTRE, 1.7), vanish(self.average))
            self.play(appear(zero), dim(probe.pulls, 1), dim(self.points, 1))

    def solve(self) -> None:
        size = f'"{whole(self.story.size)}"'
        source = f"v = {{{{mean: inline(1 / {size} sum) x_i = mu}}}}"  # not shown as words
        solution = self._formula(source, self.solution_row)
        probe, zero = self.probe, self.gradient.terms["zero"]
        busy = (probe.pulls, self.points)
        self.badge = Badge(self.story.cluster, self.probe.pixel, Layer.CENTROIDS + 0.5)
        with self.beat("mean", _("…and that is exactly at the mean."), core=True, rest=0.6):
            with self.saying(
                _("Each arrow ends at a point, so the average arrow always ends at the mean.")
            ):
                self.play(appear(self.badge), appear(self._name_the_mean()))
                if self.is_narrated:
                    self.play(
                        probe.go(_UPHILL, 1.2), dim(zero, 0), *(dim(each, 0.45) for each in busy)
                    )
            with self.saying(_("So only at the mean do the pulls balance.")):
                if self.is_narrated:
                    self.play(probe.go(_CENTRE, 1.4))
                    self.play(*(dim(each, 1) for each in (zero, *busy)))
            with self.saying(
                _("In symbols it’s mu: add up the positions, and divide by how many.")
            ):
                self.play(appear(solution))
                self.point_at(solution)
                self.wait(1.0)

    def show_convexity(self) -> None:
        bowl, chord = self.bowl, Chord(self.bowl, (-0.9, 0.55))
        caption = _("The bowl is convex: it sags below any line across it.")
        with self.beat("convex", caption, rest=0.1):
            with self.saying(_("Could there be a second dip?")):
                self.play(*self._dim_all_but_the_section(0.2), vanish(bowl.tangent))
            with self.saying(
                _(
                    "No, squared distances make a bowl that sags below any line across it: "
                    "we call that convex."
                )
            ):
                self.play(appear(chord))
                self.play(chord.slide((-0.45, 0.95)))
            self.hold_still(0.4)
            self.play(vanish(chord).lasting(0.3))

    def rule_out_another_dip(self) -> None:
        probe, hump = self.probe, Hump(self.bowl)
        with self.beat("no-other-dip", _("So it has no other dip: every step away costs more.")):
            with self.saying(_("A second dip would need a hump, rising above such a line.")):
                self.play(hump.rise())
                self.hold_still(1.0)
            with self.saying(_("So from the mean, every way is up.")):
                self.play(hump.flatten(), vanish(probe.average, probe.pulls), appear(probe.spokes))
                self.play(probe.go(0.6 * _EAST, 0.8), *self._dim_all_but_the_section(1))
                self.play(probe.go(-0.6 * _EAST, 1.0))

    def conclude(self) -> None:
        with (
            self.beat("lowest", _("No place has a lower total than the mean."), rest=1.2),
            self.saying(_("That holds in every cluster, so update can never raise inertia.")),
        ):
            self.play(in_turn(self.probe.go(_CENTRE, 1.2), appear(self.bowl.tangent)))
            self.point_at(self.value)
            self.wait(1.0)

    def _dim_all_but_the_section(self, visibility: float) -> list[Tween]:
        return [dim(part, visibility) for part in (*self.surface, self.bowl.marker)]

    def _name_the_mean(self) -> Text:
        at = self.probe.pixel - (0, 44)
        name = Text(pgettext("label", "mean"), at, size=40, bold=True, align="centre", halo=8)
        if any(map(name.box.overlaps, self.stage.notes)):
            name.place(self.probe.pixel + np.array([name.span / 2 + 40, 14]))
        return name

    def _formula(self, source: str, row: Box) -> Formula:
        """It stands on the row's bottom edge."""
        colour = theme().cluster(self.story.cluster)
        colours = {"slope": theme().warning, "pull": colour, "mean": colour}
        at = (row.left, row.bottom)
        return Formula(source, at, size=50, colours=colours, max_width=row.width)


def _as_drawn_on(stage: Stage, rows: Ints) -> tuple[Floats, Floats]:
    """The pixels and radii of these rows. One that the stage's sample leaves out has no size."""
    marks = stage.data.repeats.point_of[rows] if stage.counted else rows
    index = np.full(stage.data.n, -1)
    index[stage.marks] = np.arange(len(stage.rows))
    drawn = index[marks] >= 0
    elsewhere = stage.box.clamp(stage.place(stage.data.points[rows]))
    pixels = np.where(drawn[:, None], stage.pixels[index[marks]], elsewhere)
    return pixels, np.where(drawn, stage.radii[index[marks]], 0)
