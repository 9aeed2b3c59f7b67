"""`profile`: the plot becomes a table of means, which says what each cluster is."""

from contextlib import AbstractContextManager
from dataclasses import replace

import numpy as np

from kmeans_core.stories.profile import ProfileStory
from kmeans_scenes.clip_scene import ClipScene
from kmeans_scenes.direction import theme
from kmeans_scenes.engine.shape import Part, Shape, set_visibility
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.parts.board import Board
from kmeans_scenes.parts.cluster_names import ClusterNames
from kmeans_scenes.parts.distance_bars import DistanceBars
from kmeans_scenes.parts.marks import boxes_round
from kmeans_scenes.parts.motion import (
    appear,
    dim,
    draw,
    in_turn,
    pause,
    staggered,
    together,
    vanish,
)
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.profile import script
from kmeans_scenes.profile.captions import heading_of, plain_name, shortened, typical_name, verdict
from kmeans_scenes.profile.newcomer import RADIUS, Star, place_on, value_list
from kmeans_scenes.profile.row import Row
from kmeans_scenes.profile.summary import Summary
from kmeans_scenes.profile.table import Table
from kmeans_scenes.profile.table_view import TableView
from kmeans_scenes.profile.typical import typical_marks
from kmeans_scenes.subtitle import describe, distance_unit, noun
from kmeans_scenes.words import N_, _, ngettext

_LONGEST_REST = 5.5  # seconds of a sentence in which nothing new is shown


class ProfileScene(ClipScene[ProfileStory]):
    title = N_("What the clusters mean")

    def construct(self) -> None:
        self.ask()
        self.meet_a_typical_point()
        self.sort_into_rows()
        self.gather_at_the_means()
        self.compare_with_all()
        self.explain_the_choice_of_columns()
        self.explain_the_unused_columns()
        for j in range(self.story.run.k):
            self.describe_cluster(j)
        self.show_that_members_vary()
        self.name_the_clusters()
        self.bring_a_new_point()
        self.measure_its_distances()
        self.give_it_to_the_nearest()
        self.place_it_in_the_table()
        self.show_the_table()
        self.show_the_other_pages()
        self.sum_up_the_pages()

    def setup(self) -> None:
        super().setup()
        story, layout = self.story, self.layout
        self.table = Table(story, layout.body)
        self.view = TableView(self, self.table)
        middle = layout.stage.moved(layout.body.centre[0] - layout.stage.centre[0], 0)
        self.opening, self.board = (
            Board.settled(Stage(story.data, box), story.run) for box in (middle, layout.stage)
        )
        self.star = Star(place_on(self.board.stage, story.newcomer.point))
        avoid = boxes_round(self.star.at, 2 * RADIUS)
        self.names = ClusterNames(
            self.board.stage, self.board.centroids, story.cluster_names(), avoid
        )
        self.values = value_list(story, layout.panel)

    def subtitle(self) -> str:
        """The usual one would suggest that the table's figures are standardised, or logarithms."""
        data = self.story.data
        plain = describe(replace(data, scaled=False, log=False, show_axes=False), self.story.run.k)
        return " · ".join([plain, _("clustered on logarithms")]) if data.log else plain

    def facts(self) -> dict[str, object]:
        story = self.story
        return super().facts() | {"columns": story.data.dimensions, "shown": len(story.used)}

    def ask(self) -> None:
        k, centroids = self.story.run.k, self.opening.centroids
        caption = ngettext("One cluster. What does it mean?", "{k} clusters. What do they mean?", k)
        found = ngettext(
            "With k set to one, all our points share a single cluster.",
            "K-means has given us {k} numbered clusters.",
            k,
        )
        question = ngettext("What kind of point is in it?", "What kind of point is in each?", k)
        self.add(*self.opening.parts)
        with self.beat("clusters", caption, core=True):
            with self.saying(found):
                self.play(centroids.pulse())
            if not self.story.data.view.exact:
                self.say(_("This is only a flat view of {columns} columns."))
            self.say(question, np.array([badge.at for badge in centroids.badges]))

    def meet_a_typical_point(self) -> None:
        story, board, j = self.story, self.opening, self.story.largest
        mark, label = typical_marks(story, j, board.stage)
        caption = _("The member nearest a centroid is called typical.")
        name = typical_name(story, j)
        definition = _(
            "A centroid is only an average, so we take the nearest real member, "
            "called the typical point."
        )
        with self.beat("typical", caption, rest=0.05, cluster=j + 1, typical=name):
            with self.saying(_("Let’s meet one, from cluster {cluster}.")):
                if self.is_narrated:
                    self.play(board.points.spotlight(story.run.labels == j))
            with self.saying(definition):
                self.point_at(board.centroids.markers[j].spot, 3)
                # The centroid's badge would hide it, and so would its neighbours.
                faded = board.points.spotlight(np.zeros(story.data.n, dtype=bool))
                self.play(dim(board.centroids, 0), faded, appear(mark))
            with self._saying(script.who_is_typical(story, j)):
                self.play(appear(label))
                self._keep_pointing_at(label)
            self.hold_still(0.2 if self.is_narrated else 1.1)
            self.play(vanish(mark, label), dim(board.centroids, 1), board.points.spotlight(None))

    def sort_into_rows(self) -> None:
        story, table = self.story, self.table
        if len(table.pages) > 1:
            caption = _("Each cluster gets a row. Here are the first {last}.")
        elif len(story.columns) > 1:
            caption = _("A row for each cluster, and a strip for each column.")
        else:
            caption = _("Each cluster’s points get a row of their own.")
        if len(table.pages) > 1:
            sentence = _(
                "One example isn’t enough, so let’s line up {last} clusters at a time, by {column}."
            )
        else:
            sentence = _("One example isn’t enough, so let’s line up the points by {column}.")
        with self.beat("rows", caption, core=True, last=len(self.view.page)):
            with self.saying(sentence, column=plain_name(story, story.columns[0])):
                self.view.leave_plot(self.opening)
                self.play(
                    together(self.view.flight_in(self.opening), _late(appear(table.panels[0])))
                )
            with self.saying(_("We count them, because a cluster may be a crowd or a handful.")):
                counts = (row.count() for row in self.view.page)
                self.play(appear(table.size_heading).lasting(0.4), *counts)
                self.point_at(self._sizes(), 2.2)
            self._fill_the_other_strips()
        for row in table.rows[len(self.view.page) :]:
            row.complete()

    def _fill_the_other_strips(self) -> None:
        table, others = self.table, self.story.columns[1:]
        if not others:
            self.play(appear(table.remark))
            return
        copies = [
            together(
                appear(panel),
                *(row.strips[column].copy_from(row.first_strip) for row in self.view.page),
            )
            for column, panel in zip(others, table.panels[1:], strict=True)
        ]
        sentence = ngettext(
            "Then we line them up by {column}.",
            "Then we line them up in {count} more columns.",
            len(others),
        )
        with self.saying(sentence, column=plain_name(self.story, others[0]), count=len(others)):
            self.play(staggered(*copies, appear(table.remark), lag=0.4 / len(copies)))

    def gather_at_the_means(self) -> None:
        table, units = self.table, script.why_these_units(self.story.data)
        with self.beat("means", _("Take the mean of each, in the data’s own units."), core=True):
            with self.saying(_("Now each strip of dots boils down to its mean.")):
                gatherings = (
                    together(*(strip.gather() for strip in row.strips.values()))
                    for row in self.view.page
                )
                self.play(
                    staggered(*gatherings, lag=0.6 / len(self.view.page)), _late(appear(table.key))
                )
            self.say(units, [strip.mean_mark for strip in self.view.page[0].strips.values()])

    def compare_with_all(self) -> None:
        column = script.leading_columns(self.story, 0)[0]
        cell = script.figures(self.story, 0, column)
        mean = self.view.page[0].strips[column].mean_mark
        # Note: {column} is a column's name, of any gender: let no word agree with it.
        question = _("But is a mean {column} of {mean} high, or low?")
        answer = _("To tell, we need the mean of all points: {overall}.")
        # Note: {noun} is the rows' plural, of any gender. Write “points” instead if others must
        # agree.
        with self.beat("average", _("Compare with the mean of all {n} {noun}."), core=True):
            with self._saying(script.Line(question, cell), pause=2):
                self.point_at(mean, 3)
                self._keep_pointing_at(mean)
            with self._saying(script.Line(answer, cell)):
                self.play(self.table.draw_averages())
                self.point_at(self.table.average_of(column), 3)
            with self.saying(script.how_to_read_the_bars(self.story)):
                bars = (row.grow_bars() for row in self.view.page)
                self.play(staggered(*bars, lag=0.4 / len(self.view.page)))

    def explain_the_choice_of_columns(self) -> None:
        story = self.story
        if story.shows_every_column:
            return
        if story.run.k > 1:
            caption = _("Of {columns} columns, these {shown} best set the clusters apart.")
            sentence = _(
                "K-means used all {columns} columns, but we keep the most telling, "
                "because a short table is easier to read."
            )
        else:
            caption = _("Of {columns} columns, these are the first {shown}.")
            sentence = _("K-means used all {columns} columns, but we have room for only {shown}.")
        with self.beat("columns", caption), self.saying(sentence):
            self.view.frame_round(self.table.box_of(story.used), theme().text)
            self.point_at([self.table.heading_box(column) for column in story.used], 3)

    def explain_the_unused_columns(self) -> None:
        story = self.story
        if not (unused := story.columns[len(story.used) :]):
            return
        caption = ngettext(
            "k-means never saw {column}, but we can look.",
            "k-means never saw these columns, but we can look.",
            len(unused),
        )
        sentence = ngettext(
            "We did not cluster on {column}, but it can help with the description.",
            "We did not cluster on these columns, but they can help with the description.",
            len(unused),
        )
        with (
            self.beat("unused", caption, column=shortened(heading_of(story, unused[0]), caption)),
            self.saying(sentence, column=plain_name(story, unused[0])),
        ):
            self.view.frame_round(self.table.box_of(unused), theme().text)

    def describe_cluster(self, j: int) -> None:
        story = self.story
        row, said = self.table.rows[j], verdict(story, j)
        # With several pages, the short cut has no time to turn them.
        core = j == story.most_distinct and len(self.table.pages) == 1
        with self.beat(f"cluster-{j + 1}", said.caption, core=core, rest=0.9, **said.facts):
            first, *others = script.description(story, j)
            # The caption may name a second column that the voice has no time for.
            named = [first.column] if others else [first.column, *said.columns]
            with self._saying(first):
                self.view.turn_to(self.table.page_of(j))
                self.view.single_out(row)
                self.view.mark(row, *named)
                self._keep_pointing_at(_means_of(row))
            for line in others:
                with self._saying(line):
                    self.view.mark(row, line.column)
            if identity := script.identity(story, j):
                with self.saying(identity):
                    for words in filter(None, (row.typical_lines, row.name_lines)):
                        self.play(row.write(words))
            if caution := script.caution(story, j):
                self.say(caution, row.size_figure)

    def show_that_members_vary(self) -> None:
        if not (varied := self.story.most_varied):
            return
        j, column = varied
        row = self.table.rows[j]
        strip, name = row.strips[column], plain_name(self.story, column)
        least, most = map(column.rounding.in_full, column.extremes[j])
        bracket = Shape(stroke=theme().text, width=4, halo=2)
        caption = _("Members vary: here, from {least} to {most}.")
        with self.beat(
            "vary", caption, rest=0.05, cluster=j + 1, column=name, least=least, most=most
        ):
            with self.saying(_("But a mean describes the group, and individuals vary.")):
                self.view.turn_to(self.table.page_of(j))
                self.view.single_out(row)
                self.point_at(strip.mean_mark, 2.5)
            with self.saying(
                _("Within cluster {cluster}, {column} ranges from {least} to {most}.")
            ):
                self.play(draw(bracket, strip.bracket()).lasting(0.6), strip.brighten(1))
                self._keep_pointing_at(bracket)
            self.hold_still(0.2 if self.is_narrated else 1.0)
            self.play(vanish(bracket), strip.brighten(0))

    def name_the_clusters(self) -> None:
        if not any(self.story.cluster_names()):
            return
        with self.beat("names", _("The names are ours: k-means gives only numbers."), rest=1.2):
            with self.saying(_("Back on the plot, we can put words to what we found.")):
                self.view.return_to_plot(self.board)
            with self.saying(script.whose_the_names_are()):
                self.play(appear(self.names))
                self.point_at(list(self.names.labels.values()), 3)

    def bring_a_new_point(self) -> None:
        # Note: {singular} is a row's noun, of any gender. Write “point” if others must agree.
        caption = _("Here is a new {singular}. Where does it belong?")
        one = noun(self.story.data, 1)
        with self.beat("new-point", caption, rest=0.8, point=one, singular=one):
            with self.saying(_("Now suppose that a new point turns up.")):
                if not any(self.story.cluster_names()):
                    self.view.return_to_plot(self.board)
                self.play(appear(self.values), self.star.drop())
            if self.story.run.k > 1:
                self.say(_("Which cluster would you put it in?"), self.star.at, pause=2)

    def measure_its_distances(self) -> None:
        data, newcomer, stage = self.story.data, self.story.newcomer, self.board.stage
        self.bars = DistanceBars(
            self.layout.panel, newcomer.distances, unit=distance_unit(data), view=data.view
        )
        # Lengths in a flat view are not the distances, and on a number line they would overlap.
        measured = self.bars.clusters if data.dimensions == 2 else []
        ends = stage.reach(self.star.at, self.board.centroids.pixels)
        self.lines: dict[int, Shape] = {}
        self.rays: dict[int, Tween] = {}  # for the lines that are yet to be drawn
        for j in {*measured, newcomer.cluster}:
            path = [self.star.at, ends[j]]
            if stage.flat:
                path.append(np.array([ends[j, 0], stage.line_y]))
            self.lines[j] = Shape(stroke=theme().cluster(j), width=4, halo=2)
            self.rays[j] = draw(self.lines[j], path)
        if data.view.exact:
            caption = _("Measure its distance to each centroid.")
        else:
            caption = _("Measure its distance to each centroid, in all {columns} columns.")
        with (
            self.beat("distances", caption, rest=0.8),
            self.saying(script.how_to_place_a_newcomer(data)),
        ):
            self.play(in_turn(vanish(self.values), appear(self.bars)).lasting(0.6))
            self.play(self.bars.grow(0.1), staggered(*(self.rays.pop(j) for j in measured)))

    def give_it_to_the_nearest(self) -> None:
        j = self.story.newcomer.cluster
        if name := self.story.cluster_names()[j]:
            caption = _("Centroid {cluster} is nearest, so it joins “{cluster_name}”.")
        else:
            caption = _("Centroid {cluster} is nearest, so it joins cluster {cluster}.")
        others = [line for each, line in self.lines.items() if each != j]
        name = shortened(name, caption)
        with (
            self.beat("nearest", caption, rest=0.7, cluster=j + 1, cluster_name=name),
            self.saying(_("The closest wins: number {cluster}.")),
        ):
            self.play(self.bars.single_out(j), vanish(*others), *self.rays.values())
            self.play(self.star.join(j), self.board.centroids.pulse([j]))

    def place_it_in_the_table(self) -> None:
        story, j = self.story, self.story.newcomer.cluster
        row = self.table.rows[j]
        places = np.array(
            [row.strips[each].place_under(story.newcomer.value_in(each)) for each in story.used]
        )
        caption = _("Its cluster’s means are only a rough guide to it.")
        stars = ngettext(
            "Back in the table, a star marks its own value.",
            "Back in the table, stars mark its own values.",
            len(places),
        )
        caveat = _("It needn’t match the means, because this cluster only had to be the nearest.")
        with self.beat(
            "expect", caption, rest=0.05, cluster=j + 1, cluster_name=story.cluster_names()[j]
        ):
            self.view.page = self.table.page_of(j)
            for each in self.view.page:
                set_visibility(each, 1)  # Its page may have been turned over.
            fixed = self.view.fixed_parts()
            for part in fixed:
                set_visibility(part, 0)
            with self.saying(stars):
                self.view.leave_plot(self.board, self.bars, self.lines[j], self.names)
                self.play(self.view.flight_in(self.board), _late(appear(*fixed), 1.2))
                self.play(self.star.fly_to(places, j).lasting(0.8))
            with self.saying(caveat):
                self.view.single_out(row)
                self.point_at([*boxes_round(places, 6)], 2.2)
            self.hold_still(0.2 if self.is_narrated else 1.2)
            self.play(vanish(self.star), self.view.light_all())
            self.view.turn_to(self.table.pages[0])

    def show_the_table(self) -> None:
        story = self.story
        recipe = _(
            "So, to describe a cluster, give its size and its means against the mean of all, "
            "called its profile, and add a typical member."
        )
        averages = Part(*map(self.table.average_of, story.columns))
        caption = _("A cluster’s size and means are its profile.")
        with self.beat("table", caption, core=True, rest=2.0, first=1, last=len(self.view.page)):
            self.say(recipe, self._sizes(), Part(*map(_means_of, self.view.page)), averages)
            if not any(story.cluster_names()):
                j = story.easiest_to_name(len(self.view.page))
                question = _("What would you call cluster {cluster}?")
                with self.saying(question, pause=2, cluster=j + 1):
                    self.point_at(self.view.page[j].box.inset(8), 4)
                self.say(script.whose_the_names_are(), _means_of(self.view.page[j]))

    def show_the_other_pages(self) -> None:
        caption = _("Clusters {first} to {last}, by size and means.")
        for number, page in enumerate(self.table.pages[1:], 2):
            first, last = page[0].cluster + 1, page[-1].cluster + 1
            with (
                self.beat(f"table-{number}", caption, core=True, rest=1.2, first=first, last=last),
                self.saying(_("Here are the profiles of clusters {first} to {last}.")),
            ):
                self.view.turn_to(page)

    def sum_up_the_pages(self) -> None:
        if len(self.table.pages) == 1:
            return
        summary = Summary(self.story, self.layout.body)
        with self.beat("summary", _("All {k} clusters, by size and means."), core=True, rest=2.0):
            with self.saying(_("And here are all {k} together, as a report would print them.")):
                self.play(in_turn(vanish(*self.view.page, *self.table.furniture), appear(summary)))
            if summary.shades:
                self.say(_("A shaded mean is one that sets its cluster apart."), summary.shades[0])

    def _sizes(self) -> Part:
        return Part(self.table.size_heading, *(row.size_figure for row in self.view.page))

    def _keep_pointing_at(self, target: Shape | Part) -> None:
        """Long names and figures can stretch a sentence far beyond its motion."""
        while self.is_narrated and self._sentence_end - self.time > _LONGEST_REST:
            self.point_at(target, _LONGEST_REST)

    def _saying(self, line: script.Line, pause: float = 0.0) -> AbstractContextManager[None]:
        return self.saying(line.words, pause=pause, **line.facts)


def _late(tween: Tween, seconds: float = 0.6) -> Tween:
    return in_turn(pause(seconds), tween)


def _means_of(row: Row) -> Part:
    return Part(*(strip.mean_mark for strip in row.strips.values()))
