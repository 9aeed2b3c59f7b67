"""`mean`: why the update moves a centroid to the mean."""

import numpy as np

from kmeans_core.arrays import Floats, Ints
from kmeans_core.numbers import whole
from kmeans_core.stories.mean import MeanStory
from kmeans_scenes.clip_scene import ClipScene
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Shape
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.mean.bowl import Bowl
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
    draw,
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
from kmeans_scenes.words import N_, _, ngettext

_EAST, _CENTRE = np.array([1.0, 0.0]), np.zeros(2)
_UNIT_HEIGHT = 56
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
        self.conclude()

    def setup(self) -> None:
        super().setup()
        story = self.story
        left, right = self.layout.body.split(752)
        rows = Stack(right)
        total_row = rows.take(48)
        unit = distance_unit(story.data)
        words = _("distances {unit}").format(unit=unit) if unit else ""
        at = (right.right, rows.take(_UNIT_HEIGHT if unit else 0).bottom)
        self.unit = Text(words, at, colour=theme().secondary, align="right", max_width=right.width)
        self.solution_row = rows.take_last(94, gap=28)
        self.gradient_row = rows.take_last(84)
        self.board = Board.settled(Stage(story.data, self.layout.body), story.run)
        excerpt = Excerpt.of(story.data, story.members)
        rim = story.probe(outlines.ring_corners((0, 0), 1, sides=4))
        farthest = story.reach + np.abs(excerpt.bulk - story.data.view.project(story.mean)).max()
        headroom = farthest if needs_squares(excerpt) else 0
        self.stage = Stage(excerpt, left, keep=[rim], headroom=headroom)
        if self.stage.flat:
            self.stage.rail_y = self.stage.box.top + 110  # Leaves room below for the pulls.
        self.bowl = Bowl(story, rows.rest.trimmed(top=32 if unit else 64))
        self.total = self._formula("f(v) = inline(sum) ‖x_i - v‖^2 =", total_row)
        at, room = (total_row.right, total_row.bottom), total_row.right - self.total.box.right - 14
        self.value = Text("", at, size=52, bold=True, align="right", tabular=True, max_width=room)
        self.probe = MeanProbe(story, self.stage, self.bowl, self.value, -_EAST)

    def facts(self) -> dict[str, object]:
        return super().facts() | {"size": self.story.size, "lowest": self.story.lowest}

    def show_clusters(self) -> None:
        self.add(self.board.stage)
        with self.beat("clusters", _("Each centroid sits at the mean of its points. Why?")):
            self.play(self.board.points.scatter(), appear(self.board.cells))
            self.play(self.board.centroids.drop())
            board = self.board
            self.names = ClusterNames(board.stage, board.centroids, self.story.cluster_names())
            if self.names:
                self.play(self.names.introduce())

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
            self.play(vanish(*self.board.parts[1:], self.names, overview.axes).lasting(0.7))
            shrink = morph(frame, outlines.rectangle(stage.box)).lasting(1.2)
            self.play(points.reshape(stage.radii, stage.pixels).lasting(1.2), shrink)
            self.play(appear(stage, self.bowl.floor))
            self.remove(frame)

    def place_the_probe(self) -> None:
        probe, bowl = self.probe, self.bowl
        rise = Tween(lambda height: bowl.mark(probe.offset, height), bowl.marker, seconds=1.2)
        self.sample_note = SampleNote(self.stage)
        show_if = self.sample_note.show_if(probe.lines < self.story.size)
        with self.beat("probe", _("Put a probe anywhere, and add up its squared distances.")):
            self.play(appear(probe.marker))
            self.play(probe.spokes.grow().lasting(1.0), appear(self.total), show_if)
            self.play(rise, appear(self.value, self.unit))

    def sweep(self) -> None:
        def across(progress: float) -> Floats:
            self.bowl.trace(2 * progress - 1)
            return between(-_EAST, _EAST, progress)

        caption = _("As the probe moves, the total falls, then rises.")
        if self.stage.flat:
            caption = _("As the probe moves, the total traces a bowl.")
        with self.beat("sweep", caption, core=True):
            self.add(self.bowl.section)
            self.play(self.probe.move(across, 2.4))
            if self.stage.flat:
                self.play(self.probe.go(_UPHILL, 1.0), vanish(self.probe.spokes))

    def circle(self) -> None:
        def round_the_back(progress: float) -> Floats:
            angle = np.pi * progress
            radius = float(between(1, -_UPHILL[0], progress**3))
            return np.multiply(radius, [np.cos(angle), np.sin(angle)])

        stage, colour = self.stage, theme().cluster(self.story.cluster)
        reach = self.story.reach * stage.zoom  # in pixels
        rings = outlines.circles(stage.place(self.story.mean), _LEVELS * reach)
        levels = [
            Shape(ring, stroke=colour, width=2, opacity=0.22, layer=Layer.BORDERS)
            for ring in np.split(rings, len(_LEVELS))
        ]
        pairs = zip(self.bowl.surface(_LEVELS), levels, strict=True)
        with self.beat("bowl", _("The same in every direction: a bowl."), core=True):
            rising = staggered(*(appear(*pair) for pair in pairs), lag=0.3)
            self.play(together(vanish(self.probe.spokes), dim(self.sample_note, 0)).lasting(0.25))
            self.play(self.probe.move(round_the_back, 2.2), rising)

    def show_pulls(self) -> None:
        source = (
            "{{slope: nabla f(v)}} {{rest: = -2 inline(sum)}} "  # not shown as words
            "{{pull: (x_i - v)}} {{zero: = 0}}"
        )
        self.gradient = self._formula(source, self.gradient_row)
        with self.beat("pulls", _("Each point pulls the probe towards itself."), core=True):
            pull = appear(self.gradient.terms["pull"])
            self.play(self.probe.reach_out(), pull, dim(self.sample_note, 1))

    def show_gradient(self) -> None:
        probe, terms = self.probe, self.gradient.terms
        middle = (probe.pixel + self.stage.place(self.story.mean)) / 2
        self.average = note(
            _("average pull"),
            middle,
            self.stage.box,
            gap=26,
            avoid=[*boxes_round(probe.pixel), *self.stage.notes],
        )
        caption = _("The gradient is minus twice the sum of the pulls.")
        with self.beat("gradient", caption, core=True):
            self.play(probe.merge(), dim(probe.pulls, 0.45), dim(self.points, 0.45))
            self.add(probe.average)
            self.play(appear(self.average, self.bowl.tangent, terms["slope"], terms["rest"]))

    def descend(self) -> None:
        with self.beat("descend", _("Where the pulls cancel, the gradient is zero…"), core=True):
            self.play(self.probe.go(_CENTRE, 1.7), vanish(self.average))
            self.play(
                appear(self.gradient.terms["zero"]), dim(self.probe.pulls, 1), dim(self.points, 1)
            )

    def solve(self) -> None:
        size = f'"{whole(self.story.size)}"'
        source = f"v = {{{{mean: inline(1 / {size} sum) x_i = mu}}}}"  # not shown as words
        solution = self._formula(source, self.solution_row)
        self.badge = Badge(self.story.cluster, self.probe.pixel, Layer.CENTROIDS + 0.5)
        with self.beat("mean", _("…and that is exactly at the mean."), core=True, rest=1.6):
            self.play(appear(solution))
            self.play(appear(self.badge), appear(self._name_the_mean()))

    def show_convexity(self) -> None:
        bowl = self.bowl
        ends = bowl.place(np.outer([-0.9, 0.55], _EAST))
        chord = Shape(stroke=theme().text, width=3, halo=2)
        knots = Shape(outlines.circles(ends, 7), fill=theme().text)

        def slide(progress: float) -> None:
            now = bowl.place(np.outer(between([-0.9, 0.55], [-0.35, 0.95], progress), _EAST))
            chord.set_outline(outlines.polyline(now))
            knots.set_outline(outlines.circles(now, 7))

        with self.beat("convex", _("The bowl is convex: it sags below every chord."), rest=0.1):
            self.play(appear(knots), draw(chord, ends))
            self.play(Tween(slide, seconds=1.6))
            self.hold_still(0.6)
            self.play(vanish(chord, knots))

    def conclude(self) -> None:
        probe = self.probe
        with self.beat("no-other-dip", _("So it has no other dip: every step away costs more.")):
            self.play(vanish(probe.average, self.bowl.tangent, probe.pulls), appear(probe.spokes))
            self.play(probe.go(0.6 * _EAST, 1.1))
            self.hold_still(0.3)
            self.play(probe.go(-0.6 * _EAST, 1.5))
        with self.beat("lowest", _("No place has a lower total than the mean."), rest=2.2):
            self.play(in_turn(probe.go(_CENTRE, 1.2), appear(self.bowl.tangent)))

    def _name_the_mean(self) -> Text:
        at = self.probe.pixel - (0, 44)
        name = Text(_("mean"), at, size=40, bold=True, align="centre", halo=8)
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
