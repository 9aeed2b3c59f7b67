"""`scaling`: why columns in different units are standardised."""

from dataclasses import replace

import numpy as np

from kmeans_core.numbers import percent, whole
from kmeans_core.stories.scaling import ScalingStory
from kmeans_scenes.clip_scene import ClipScene
from kmeans_scenes.parts.centroids import Centroids
from kmeans_scenes.parts.crowding import crowded
from kmeans_scenes.parts.layout import Stack
from kmeans_scenes.parts.marks import boxes_round
from kmeans_scenes.parts.motion import appear, dim, in_turn, vanish
from kmeans_scenes.scaling.columns import name_of, share_in_words
from kmeans_scenes.scaling.example import Terms, Triangle, ranges
from kmeans_scenes.scaling.figures import STEP_HEIGHT, rest_of_the_bar, step
from kmeans_scenes.scaling.plot import Graph, Plot
from kmeans_scenes.scaling.result import Result
from kmeans_scenes.scaling.share_bar import BAR_ROWS, ShareBar
from kmeans_scenes.subtitle import describe
from kmeans_scenes.words import N_, _, ngettext

_PANEL_WIDTH = 560
_SLIDE = 1.8  # seconds for a change of scale
_QUICK = 0.25  # seconds for a fade of a whole plot, each frame of which is costly in a GIF
_MOST, _NEARLY_ALL = 0.8, 0.95


class ScalingScene(ClipScene[ScalingStory]):
    title = N_("Why scale the columns")

    def construct(self) -> None:
        self.show_points()
        self.drop_centroids()
        self.measure_one_distance()
        self.square_the_gaps()
        self.use_one_scale()
        self.assign()
        self.show_stripes()
        self.show_shares()
        self.subtract_the_mean()
        self.divide_by_the_spread()
        self.run_again()
        self.compare()
        self.show_changes()
        self.show_matches()
        self.conclude()

    def setup(self) -> None:
        super().setup()
        box, self.panel = self.layout.body.split(_PANEL_WIDTH)
        self.plot = Plot(self.story, box, ticks=True)
        self.graph = Graph(self.plot)
        self.flat = self.plot.one_scale(standardised=False)
        self.rows = Stack(self.panel)

    def subtitle(self) -> str:
        """It says neither that the data is standardised nor that it is not, since both show."""
        data = self.story.data
        line = describe(replace(data, scaled=False, show_axes=False), self.story.run.k)
        if data.dimensions == 2:
            return line
        drawn = _("two of {columns} columns drawn").format(columns=whole(data.dimensions))
        return f"{line} · {drawn}"

    def facts(self) -> dict[str, object]:
        story = self.story
        column, other = (name_of(story.data, each) for each in story.plotted)
        changed = int(story.changed.sum())
        return super().facts() | {"column": column, "other": other, "changed": changed}

    def show_points(self) -> None:
        plot = self.plot
        self.add(plot.stage, plot.names, self.graph)
        self.ranges = ranges(self.story, self.panel)
        with self.beat("points", _("We give each axis a scale of its own."), core=True, rest=0.9):
            self.play(plot.points.scatter())
            self.play(appear(self.ranges))

    def drop_centroids(self) -> None:
        self.centroids = self.plot.centroids(self.story.measured)
        with self.beat("centroids", _("On the numbers as they are, k-means ends here.")):
            self.play(self.centroids.drop())

    def measure_one_distance(self) -> None:
        story, plot = self.story, self.plot
        self.triangle = triangle = Triangle(story, plot)
        self.terms = terms = Terms(story, self.panel)
        # Among many centroids the triangle would be lost, so the others step out for a while.
        markers, own = self.centroids.markers, self.centroids.markers[story.example_cluster]
        self.hidden = [each for each in markers if each is not own and crowded(len(markers))]
        with self.beat("distance", _("How far is this point from its centroid?"), rest=0.8):
            self.play(dim(plot.points, 0.45), appear(triangle), *(dim(m, 0) for m in self.hidden))
            self.play(triangle.draw_distance())
        badges = boxes_round([each.badge.at for each in markers if each not in self.hidden])
        self.lengths = triangle.lengths([*badges, *plot.stage.notes])
        with self.beat("gaps", _("Take the distance apart, column by column."), rest=1.0):
            self.play(in_turn(vanish(self.ranges), appear(terms.heading)))
            for axis, (term, length) in enumerate(zip(terms.terms, self.lengths, strict=True)):
                self.play(in_turn(triangle.draw_leg(axis), appear(length, term.label, term.figure)))

    def square_the_gaps(self) -> None:
        terms = self.terms
        caption = _("Square and add: {column} is {share} of the sum.")
        with self.beat("squares", caption, rest=1.6, share=share_in_words(terms.share)):
            self.play(terms.heading.change(_("Each gap, squared")))
            for axis, term in enumerate(terms.terms):
                self.play(in_turn(terms.square(axis), term.weigh()))
            for term in terms.others:
                self.play(in_turn(appear(term.label, term.figure), term.weigh()))

    def use_one_scale(self) -> None:
        plot, side, flat = self.plot, self.story.measured, self.flat
        caption = _("But k-means sees both columns on one scale.")
        with self.beat("one-scale", caption, core=True, rest=0.9):
            self.play(vanish(*self.lengths), dim(plot.points, 1))
            self.play(
                self.graph.slide_to(flat),
                self.triangle.rescale(flat),
                self.centroids.glide(plot.sites(side, side.run.centroids, flat), trail=False),
                run_time=_SLIDE,
            )

    def assign(self) -> None:
        points, box = self.plot.points, self.plot.box
        with self.beat("assign", _("Each point joins its nearest centroid."), rest=0.6):
            self.play(vanish(self.triangle), *(dim(each, 1) for each in self.hidden))
            when = (points.pixels[:, 0] - box.left) / box.width
            self.play(points.recolour(self.story.measured.run.labels, when).lasting(1.4))

    def show_stripes(self) -> None:
        story, plot, side = self.story, self.plot, self.story.measured
        second = name_of(story.data, int(story.widest_first[1]))
        sites = plot.sites(side, side.run.centroids, plot.usual)
        with self.beat("stripes", _who_decides(story), core=True, rest=0.8, second=second):
            self.play(
                self.graph.slide_to(plot.usual),
                self.centroids.glide(sites, trail=False),
                run_time=1.5,
            )
            self.cells = plot.cells(side)
            if side.has_borders:
                self.play(appear(self.cells).lasting(_QUICK))

    def show_shares(self) -> None:
        story = self.story
        self.bar = ShareBar(story, story.measured, self.rows.take(BAR_ROWS))
        self.remainder = rest_of_the_bar(story, self.bar.labelled, self.rows.rest)
        share = share_in_words(story.measured.shares.max())
        caption = _("Over all pairs, {column} is {share} of the sum.")
        with self.beat("shares", caption, rest=1.4, share=share):
            self.play(vanish(*self.terms.parts))
            self.play(self.bar.fill())
            self.play(appear(self.remainder))

    def subtract_the_mean(self) -> None:
        story, plot, flat = self.story, self.plot, self.flat
        box = self.rows.take(STEP_HEIGHT, gap=140)
        self.steps = [step(story, _("Subtract the mean"), story.means, box)]
        with self.beat("centre", _("To standardise, subtract each column’s mean…"), rest=1.0):
            grey = plot.points.recolour(np.full(story.data.n, -1)).lasting(0.5)
            self.play(vanish(self.cells, self.centroids), grey)
            self.play(self.graph.slide_to(flat).lasting(1.2))
            self.play(appear(*self.steps), self.graph.mark_the_mean())
            rulers = plot.square_rulers(flat, centred=True)
            names = plot.rename(_("{column} − mean"))
            self.play(self.graph.rescale(flat, rulers), names, run_time=1.0)

    def divide_by_the_spread(self) -> None:
        story, plot = self.story, self.plot
        box = self.rows.take(STEP_HEIGHT, gap=64)
        self.steps.append(step(story, _("Divide by the spread"), story.spreads, box))
        scales = plot.one_scale(standardised=True)
        rulers = plot.square_rulers(scales, centred=True, divided=True)
        caption = _("Divide each column by its standard deviation.")
        with self.beat("divide", caption, core=True, rest=0.9):
            self.play(appear(self.steps[-1]), vanish(self.remainder))
            self.play(
                self.graph.rescale(scales, rulers),
                self.bar.change_to(story.standardised),
                plot.rename(_("{column}, standardised")),
                run_time=_SLIDE,
            )

    def run_again(self) -> None:
        plot, side = self.plot, self.story.standardised
        run, points = side.run, plot.points
        self.centroids = Centroids(plot.stage, plot.sites(side, run.start))
        self.cells = plot.cells(side)
        caption = _("Now the columns have an equal say. Run k-means again.")
        with self.beat("run-again", caption, rest=1.0):
            self.play(self.centroids.drop())
            self.play(points.recolour(run.rounds[0].labels).lasting(0.6))
            settle = self.centroids.glide(plot.sites(side, run.centroids), trail=False)
            self.play(settle, points.recolour(run.labels), run_time=1.4)
            if side.has_borders:
                self.play(appear(self.cells).lasting(_QUICK))

    def compare(self) -> None:
        story, plot = self.story, self.plot
        sides = zip((story.measured, story.standardised), self.layout.body.columns(2), strict=True)
        self.results = left, right = [Result(story, side, box) for side, box in sides]
        with self.beat("compare", _("Same data, same k: different clusters."), core=True, rest=1.4):
            around = (plot.stage, plot.names, self.graph, self.cells, self.centroids)
            self.play(vanish(*around, self.bar, *self.steps).lasting(_QUICK))
            self.remove(plot.points)
            self.play(left.come_from(plot), right.come_from(plot))
            self.play(left.complete(), right.complete(), run_time=_QUICK)

    def show_changes(self) -> None:
        changed = self.story.changed
        caption = ngettext(
            "{changed} of the {n} points changes cluster.",
            "{changed} of the {n} points change cluster.",
            int(changed.sum()),
        )
        has_match = self.story.measured.match is not None
        moved = _("{share} changed cluster").format(share=percent(float(changed.mean())))
        with self.beat("changed", caption, core=not has_match, rest=0.1):
            self.play(*(each.plot.points.spotlight(changed) for each in self.results))
            if not has_match:
                self.play(appear(self.results[1].readout(moved)))
            self.hold_still(2.2)
            self.play(*(each.plot.points.spotlight(None) for each in self.results))

    def show_matches(self) -> None:
        matches = self.story.measured.match, self.story.standardised.match
        if matches[0] is None or matches[1] is None:
            return
        before, after = percent(matches[0]), percent(matches[1])
        if before == after:
            caption = _("The match with known groups stays at {after}.")
        elif matches[1] > matches[0]:
            caption = _("The match with known groups rises to {after}.")
        else:
            caption = _("Here the match with known groups falls to {after}.")
        left, right = self.results
        with self.beat("match", caption, core=True, rest=1.2, before=before, after=after):
            self.play(in_turn(appear(left.match(matches[0])), appear(right.match(matches[1]))))

    def conclude(self) -> None:
        caption = _("Scaling is a choice: columns in one unit may not need it.")
        with self.beat("choice", caption, rest=2.0):
            pass


def _who_decides(story: ScalingStory) -> str:
    """A column that merely follows another could assign the rows too, so its share counts."""
    first, second = story.measured.shares[story.widest_first[:2]]
    if first >= _MOST and story.decided_by_widest == 1:
        return _("Stripes: {column} alone decides.")
    if first >= _MOST and story.decided_by_widest >= _NEARLY_ALL:
        return _("Stripes: {column} decides almost alone.")
    if len(story.widest_first) > 2 and first + second >= _NEARLY_ALL:
        return _("{column} and {second} outweigh the rest.")
    return _("The wider a column’s spread, the more say it has.")
