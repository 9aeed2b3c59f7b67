"""`scaling`: why columns in different units are standardised."""

from dataclasses import replace
from typing import Any

import numpy as np

from kmeans_core.numbers import percent, whole
from kmeans_core.stories.scaling import ScalingStory
from kmeans_scenes.clip_scene import ClipScene
from kmeans_scenes.parts.axis_names import shortened
from kmeans_scenes.parts.centroids import Centroids
from kmeans_scenes.parts.crowding import crowded
from kmeans_scenes.parts.layout import Stack
from kmeans_scenes.parts.marks import boxes_round
from kmeans_scenes.parts.motion import appear, dim, in_turn, vanish
from kmeans_scenes.scaling import wording
from kmeans_scenes.scaling.columns import name_of, share_in_words, spoken_name_of
from kmeans_scenes.scaling.example import Terms, Triangle, ranges
from kmeans_scenes.scaling.figures import STEP_HEIGHT, rest_of_the_bar, step
from kmeans_scenes.scaling.plot import Graph, Plot
from kmeans_scenes.scaling.result import Result
from kmeans_scenes.scaling.share_bar import BAR_ROWS, ShareBar
from kmeans_scenes.scaling.spreads import Spreads
from kmeans_scenes.subtitle import describe
from kmeans_scenes.words import N_, _, ngettext

_PANEL_WIDTH = 560
_SLIDE = 1.8  # seconds for a change of scale
_QUICK = 0.25  # seconds for a fade of a whole plot, each frame of which is costly in a GIF
_FLAT = 0.1  # of the usual height
_NAME = 24  # characters of a row's name


class ScalingScene(ClipScene[ScalingStory]):
    title = N_("Why scale the columns")

    def construct(self) -> None:
        self.show_points()
        self.drop_centroids()
        self.measure_one_distance()
        self.take_it_apart()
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
        self.state_the_rule()
        self.conclude()

    def setup(self) -> None:
        super().setup()
        box, self.panel = self.layout.body.split(_PANEL_WIDTH)
        self.plot = Plot(self.story, box, ticks=True)
        self.graph = Graph(self.plot)
        self.flat = self.plot.one_scale(standardised=False)
        self.rows = Stack(self.panel)
        story = self.story
        named = zip(
            ("column", "other", "second"), (*story.plotted, story.widest_first[1]), strict=True
        )
        self.spoken: dict[str, Any] = {key: spoken_name_of(story.data, each) for key, each in named}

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
            sentence = _("Here are our points: {column} across, and {other} up.")
            with self.saying(sentence, **self.spoken):
                self.play(plot.points.scatter())
                for name in plot.axis_names:
                    self.point_at(name, 1.0)
            sentence = _("Does it matter that the numbers for {column} spread more widely?")
            with self.saying(sentence, **self.spoken):
                self.play(appear(self.ranges))
                self.point_at(self.ranges.members[2], 2.6)

    def drop_centroids(self) -> None:
        self.centroids = self.plot.centroids(self.story.measured)
        with (
            self.beat("centroids", _("On the numbers as they are, k-means ends here.")),
            self.saying(wording.first_run(self.story)),
        ):
            self.play(self.centroids.drop())

    def measure_one_distance(self) -> None:
        story, plot = self.story, self.plot
        self.triangle = triangle = Triangle(story, plot)
        # Among many centroids the triangle would be lost, so the others step out for a while.
        markers, own = self.centroids.markers, self.centroids.markers[story.example_cluster]
        self.hidden = [each for each in markers if each is not own and crowded(len(markers))]
        badges = boxes_round([each.badge.at for each in markers if each not in self.hidden])
        avoid = [*badges, *plot.stage.notes]
        name = story.data.names[story.example] if story.data.names else ""
        self.row_name = [triangle.tag(shortened(name, (), _NAME), avoid)] if name else []
        self.lengths = triangle.lengths([*avoid, *(each.box for each in self.row_name)])
        if name:
            sentence = _("Take {name}, and the line to its centroid.")
        else:
            sentence = _("Take this point, and the line to its centroid.")
        with (
            self.beat("distance", _("How far is this point from its centroid?"), rest=0.8),
            self.saying(sentence, name=name),
        ):
            others = (dim(each, 0) for each in self.hidden)
            self.play(dim(plot.points, 0.45), appear(triangle, *self.row_name), *others)
            self.play(triangle.draw_distance())

    def take_it_apart(self) -> None:
        self.terms = terms = Terms(self.story, self.panel)
        across, up = (each.words for each in self.lengths)
        with self.beat("gaps", _("Take the distance apart, column by column."), rest=1.0):
            with self.saying(_("It splits into a gap for each column.")):
                self.play(in_turn(*map(self.triangle.draw_leg, (0, 1))))
            self.say(_("Which of these two counts for more?"), *self.triangle.legs, pause=2)
            # Note: The lengths of two gaps.
            with self.saying(_("They measure {across} and {up}."), across=across, up=up):
                self.play(in_turn(vanish(self.ranges), appear(terms.heading)))
                for term, length in zip(terms.terms, self.lengths, strict=True):
                    self.play(appear(length, term.label, term.figure))

    def square_the_gaps(self) -> None:
        terms = self.terms
        caption = _("Square and add: {column} is {share} of the sum.")
        with self.beat("squares", caption, rest=1.6, share=share_in_words(terms.share)):
            with self.saying(
                _("K-means knows nothing of units: it just squares the gaps and adds.")
            ):
                self.play(terms.heading.change(_("Each gap, squared")))
                for axis, term in enumerate(terms.terms):
                    self.play(in_turn(terms.square(axis), term.weigh()))
                for term in terms.others:
                    self.play(in_turn(appear(term.label, term.figure), term.weigh()))
            self.say(wording.largest_square(terms.share), terms.terms[0], **self.spoken)

    def use_one_scale(self) -> None:
        plot, side, flat = self.plot, self.story.measured, self.flat
        caption = _("But k-means uses one ruler for both columns.")
        with self.beat("one-scale", caption, core=True, rest=0.9):
            with self.saying(_("Here is what k-means sees, with one ruler for both axes.")):
                self.play(vanish(*self.lengths, *self.row_name), dim(plot.points, 1))
                self.play(
                    self.graph.slide_to(flat),
                    self.triangle.rescale(flat),
                    self.centroids.glide(plot.sites(side, side.run.centroids, flat), trail=False),
                    run_time=_SLIDE,
                )
            if flat.zoom[1] / plot.usual.zoom[1] < _FLAT:
                self.say(_("The cloud is squashed almost flat."))

    def assign(self) -> None:
        points, box = self.plot.points, self.plot.box
        with (
            self.beat("assign", _("Each point joins its nearest centroid."), rest=0.6),
            self.saying(wording.what_nearest_means(self.story)),
        ):
            others = (dim(each, 1) for each in self.hidden)
            self.play(vanish(self.triangle, *self.terms.parts), *others)
            when = (points.pixels[:, 0] - box.left) / box.width
            colours = points.recolour(self.story.measured.run.labels, when).lasting(1.4)
            self.play(colours, appear(self.ranges))

    def show_stripes(self) -> None:
        story, plot, side = self.story, self.plot, self.story.measured
        second = name_of(story.data, int(story.widest_first[1]))
        sites = plot.sites(side, side.run.centroids, plot.usual)
        caption, sentence = wording.who_decides(story)
        with (
            self.beat("stripes", caption, core=True, rest=0.8, second=second),
            self.saying(sentence, **self.spoken),
        ):
            self.play(
                self.graph.slide_to(plot.usual),
                self.centroids.glide(sites, trail=False),
                run_time=1.5,
            )
            self.cells = plot.cells(side)
            if side.has_borders:
                self.play(appear(self.cells).lasting(_QUICK))
            if story.has_stripes:
                self.point_at(plot.axis_names[1])

    def show_shares(self) -> None:
        story = self.story
        self.bar = ShareBar(story, story.measured, self.rows.take(BAR_ROWS))
        self.remainder = rest_of_the_bar(story, self.bar.labelled, self.rows.rest)
        share = share_in_words(story.measured.shares.max())
        caption = _("Of all squared distances, {column} is {share}.")
        with self.beat("shares", caption, rest=1.4, share=share):
            with self.saying(_("This bar does the same sum for every pair of points.")):
                self.play(vanish(self.ranges))
                self.play(self.bar.fill())
                self.play(appear(self.remainder))
            sentence = _(
                "A column’s share is big because its numbers spread widely, not because it matters."
            )
            self.say(sentence, self.bar)

    def subtract_the_mean(self) -> None:
        story, plot, flat = self.story, self.plot, self.flat
        box = self.rows.take(STEP_HEIGHT, gap=140)
        self.steps = [step(story, _("Subtract the mean"), story.means, box)]
        with self.beat("centre", _("To standardise, subtract each column’s mean…"), rest=1.0):
            with self.saying(_("The usual cure is called standardising.")):
                grey = plot.points.recolour(np.full(story.data.n, -1)).lasting(0.5)
                self.play(vanish(self.cells, self.centroids), grey)
                self.play(self.graph.slide_to(flat).lasting(1.2))
            with self.saying(_("First, shift each column so that its average is zero.")):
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
        self.spreads = Spreads(plot)
        caption = _("Divide each column by its standard deviation.")
        with self.beat("divide", caption, core=True, rest=0.9):
            sentence = _("The typical distance from that average is called the standard deviation.")
            with self.saying(sentence):
                self.play(appear(self.steps[-1]), vanish(self.remainder), self.spreads.grow())
                self.point_at([self.spreads, self.steps[-1]], 3.6)
            with self.saying(wording.division(story)):
                self.play(
                    self.graph.rescale(scales, rulers),
                    self.spreads.rescale(scales),
                    self.bar.change_to(story.standardised),
                    # Note: {column} is a column's name, of any gender: let no word agree with it.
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
            with self.saying(
                _("So when we cluster again, {other} counts as much as {column}."), **self.spoken
            ):
                self.play(vanish(self.spreads), self.centroids.drop())
                self.play(points.recolour(run.rounds[0].labels).lasting(0.6))
                settle = self.centroids.glide(plot.sites(side, run.centroids), trail=False)
                self.play(settle, points.recolour(run.labels), run_time=1.4)
                if side.has_borders:
                    self.play(appear(self.cells).lasting(_QUICK))
            if not side.has_borders:
                self.say(
                    _("Colours can mix, because the columns we can’t see count too."), self.bar
                )

    def compare(self) -> None:
        story, plot = self.story, self.plot
        sides = zip((story.measured, story.standardised), self.layout.body.columns(2), strict=True)
        self.results = left, right = [Result(story, side, box) for side, box in sides]
        with (
            self.beat("compare", _("Same data, same k: different clusters."), core=True, rest=1.4),
            self.saying(_("Now compare the clusters, before and after.")),
        ):
            around = (plot.stage, plot.names, self.graph, self.cells, self.centroids)
            self.play(vanish(*around, self.bar, *self.steps).lasting(_QUICK))
            self.remove(plot.points)
            self.play(left.come_from(plot), right.come_from(plot))
            self.play(left.complete(), right.complete(), run_time=_QUICK)

    def show_changes(self) -> None:
        changed = self.story.changed
        count = int(changed.sum())
        caption = ngettext(
            "{changed} of the {n} {noun} changes cluster.",
            "{changed} of the {n} {noun} change cluster.",
            count,
        )
        sentence = ngettext(
            "The bright dot has switched cluster, though we changed only the scale.",
            "The bright dots have switched cluster, though we changed only the scale.",
            count,
        )
        has_match = self.story.measured.match is not None
        moved = _("{share} changed cluster").format(share=percent(float(changed.mean())))
        with self.beat("changed", caption, core=not has_match, rest=0.1):
            with self.saying(sentence):
                self.play(*(each.plot.points.spotlight(changed) for each in self.results))
                if not has_match:
                    self.play(appear(self.results[1].readout(moved)))
                self.hold_still(2.2)
            self.play(*(each.plot.points.spotlight(None) for each in self.results))

    def show_matches(self) -> None:
        first, second = self.story.measured.match, self.story.standardised.match
        if first is None or second is None:
            return
        before, after = percent(first), percent(second)
        caption, sentence = wording.change_of_match(first, second)
        readouts = [self.results[0].match(first), self.results[1].match(second)]
        with (
            self.beat("match", caption, core=True, rest=1.2, before=before, after=after),
            self.saying(sentence),
        ):
            self.play(in_turn(*map(appear, readouts)))
            for each in readouts:
                self.point_at(each, 2.4)

    def state_the_rule(self) -> None:
        caption, sentence = wording.rule(self.story)
        with self.beat("rule", caption):
            self.say(sentence, *(each.bar for each in reversed(self.results)))

    def conclude(self) -> None:
        left, right = self.results
        caption = _("Mixed units: standardise. One shared unit: it’s a choice.")
        with self.beat("choice", caption, rest=2.0):
            sentence = _(
                "But columns in one unit, like kilometres east and north, may be better left alone."
            )
            self.say(sentence, left.heading)
            sentence = _(
                "There, a wider spread can mean something, "
                "and stretching a narrow column may magnify noise."
            )
            self.say(sentence, left.bar, right.bar)
