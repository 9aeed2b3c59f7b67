"""`profile`: the plot becomes a table of means, which says what each cluster is."""

from dataclasses import replace

import numpy as np
from manim.utils.rate_functions import smootherstep

from kmeans_core.stories.profile import ProfileStory
from kmeans_scenes.clip_scene import ClipScene
from kmeans_scenes.direction import theme
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.engine.shape import Part, Shape, set_visibility
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.parts.board import Board
from kmeans_scenes.parts.cluster_names import ClusterNames
from kmeans_scenes.parts.distance_bars import DistanceBars
from kmeans_scenes.parts.marks import boxes_round
from kmeans_scenes.parts.motion import appear, draw, in_turn, pause, staggered, together, vanish
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.profile.captions import heading_of, shortened, verdict
from kmeans_scenes.profile.newcomer import RADIUS, Star, place_on, value_list
from kmeans_scenes.profile.row import Row
from kmeans_scenes.profile.table import Frame, Table
from kmeans_scenes.subtitle import describe, distance_unit, noun
from kmeans_scenes.words import N_, _, ngettext


class ProfileScene(ClipScene[ProfileStory]):
    title = N_("What the clusters mean")

    def construct(self) -> None:
        self.ask()
        self.sort_into_rows()
        self.gather_at_the_means()
        self.compare_with_all()
        self.explain_the_columns()
        for j in range(self.story.run.k):
            self.describe_cluster(j)
        self.name_the_clusters()
        self.bring_a_new_point()
        self.measure_its_distances()
        self.give_it_to_the_nearest()
        self.place_it_in_the_table()
        self.show_the_table()

    def setup(self) -> None:
        super().setup()
        story, layout = self.story, self.layout
        self.table, self.frame = Table(story, layout.body), Frame()
        self.page = self.table.pages[0]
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
        caption = ngettext(
            "One cluster. What does it mean?", "{k} clusters. What do they mean?", self.story.run.k
        )
        self.add(*self.opening.parts)
        with self.beat("clusters", caption, core=True):
            self.play(self.opening.centroids.pulse())

    def sort_into_rows(self) -> None:
        table = self.table
        if len(table.pages) > 1:
            caption = _("Each cluster gets a row. Here are the first {last}.")
        elif len(self.story.columns) > 1:
            caption = _("A row for each cluster, and a strip for each column.")
        else:
            caption = _("Each cluster’s points get a row of their own.")
        with self.beat("rows", caption, core=True, last=len(self.page)):
            self._leave_plot(self.opening)
            self.play(together(self._flight_in(self.opening), _late(appear(table.panels[0]))))
            self.play(appear(table.size_heading).lasting(0.4), *(row.count() for row in self.page))
            copies = [
                together(
                    appear(panel),
                    *(row.strips[column].copy_from(row.first_strip) for row in self.page),
                )
                for column, panel in zip(self.story.columns[1:], table.panels[1:], strict=True)
            ]
            self.play(staggered(*copies, appear(table.remark), lag=0.4 / max(len(copies), 1)))
        for row in table.rows[len(self.page) :]:
            row.complete()

    def gather_at_the_means(self) -> None:
        with self.beat("means", _("Take the mean of each, in the data’s own units."), core=True):
            gatherings = (
                together(*(strip.gather() for strip in row.strips.values())) for row in self.page
            )
            self.play(
                staggered(*gatherings, lag=0.6 / len(self.page)), _late(appear(self.table.key))
            )

    def compare_with_all(self) -> None:
        with self.beat("average", _("Compare with the mean of all {n} {noun}."), core=True):
            self.play(self.table.draw_averages())
            self.play(staggered(*(row.grow_bars() for row in self.page), lag=0.4 / len(self.page)))

    def explain_the_columns(self) -> None:
        story = self.story
        if not story.shows_every_column:
            if story.run.k > 1:
                caption = _("Of {columns} columns, the clusters differ most in these {shown}.")
            else:
                caption = _("Of {columns} columns, these are the first {shown}.")
            with self.beat("columns", caption):
                self._frame(self.table.box_of(story.used), theme().text)
        if unused := story.columns[len(story.used) :]:
            caption = ngettext(
                "k-means never saw {column}, but we can look.",
                "k-means never saw these columns, but we can look.",
                len(unused),
            )
            with self.beat(
                "unused", caption, column=shortened(heading_of(story, unused[0]), caption)
            ):
                self._frame(self.table.box_of(unused), theme().text)

    def describe_cluster(self, j: int) -> None:
        row, said = self.table.rows[j], verdict(self.story, j)
        # With several pages, the short cut needs its time to turn them.
        core = j == self.story.most_distinct and len(self.table.pages) == 1
        with self.beat(f"cluster-{j + 1}", said.caption, core=core, rest=0.9, **said.facts):
            self._turn_to(self.table.page_of(j))
            self._single_out(row)
            marked = [row.strips[column] for column in said.columns]
            if marked:
                self.play(staggered(*(strip.mark() for strip in marked), lag=0.3))
            for lines in (row.typical_lines, row.name_lines):
                if lines:
                    self.play(row.write(lines))

    def name_the_clusters(self) -> None:
        if any(self.story.cluster_names()):
            with self.beat("names", _("The names are ours: k-means gives only numbers."), rest=1.2):
                self._return_to_plot()
                self.play(appear(self.names))

    def bring_a_new_point(self) -> None:
        caption = _("Here is a new {point}. Where does it belong?")
        with self.beat("new-point", caption, rest=1.2, point=noun(self.story.data, 1)):
            if not any(self.story.cluster_names()):
                self._return_to_plot()
            self.play(appear(self.values))
            self.play(self.star.drop())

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
        with self.beat("distances", caption, rest=0.8):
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
        with self.beat("nearest", caption, rest=1.0, cluster=j + 1, cluster_name=name):
            self.play(self.bars.single_out(j), vanish(*others), *self.rays.values())
            self.play(self.star.join(j), self.board.centroids.pulse([j]))

    def place_it_in_the_table(self) -> None:
        story, j = self.story, self.story.newcomer.cluster
        row = self.table.rows[j]
        places = [row.strips[each].place_of(story.newcomer.value_in(each)) for each in story.used]
        caption = _("Its cluster’s row tells us what to expect of it.")
        with self.beat(
            "expect", caption, rest=0.05, cluster=j + 1, cluster_name=story.cluster_names()[j]
        ):
            self.page = self.table.page_of(j)
            for each in self.page:
                set_visibility(each, 1)  # Its page may have been turned over.
            fixed = self._fixed_parts()
            for part in fixed:
                set_visibility(part, 0)
            self._leave_plot(self.board, self.bars, self.lines[j], self.names)
            self.play(self._flight_in(self.board), _late(appear(*fixed), 1.2))
            self.play(self.star.fly_to(np.array(places), j))
            self._single_out(row)
            self.hold_still(1.6)
            self.play(vanish(self.star), self._light_all())
            self._turn_to(self.table.pages[0])

    def show_the_table(self) -> None:
        pages = self.table.pages
        for i, page in enumerate(pages):
            if len(pages) > 1:
                caption = _("Clusters {first} to {last}, by size and means.")
            else:
                caption = _("A cluster’s size and means are its profile.")
            with self.beat(
                f"table-{i + 1}" if i else "table",
                caption,
                core=True,
                rest=2.0,
                first=page[0].cluster + 1,
                last=page[-1].cluster + 1,
            ):
                self._turn_to(page)

    def _leave_plot(self, board: Board, *more: Shape | Part) -> None:
        """The plot fades, and leaves the badges and dots that will make the page's rows."""
        for row in self.page:
            row.flight(board)(0)
        self.add(*self.page)
        self.play(vanish(*board.parts, *more))

    def _fixed_parts(self) -> list[Shape | Part]:
        """All of the page that does not fly."""
        return [*self.table.furniture, *(part for row in self.page for part in row.stays_behind)]

    def _flight_in(self, board: Board) -> Tween:
        return staggered(*(row.fly_in(board) for row in self.page), lag=0.7 / len(self.page))

    def _return_to_plot(self) -> None:
        self.play(self._light_all())
        self.play(appear(*self._fixed_parts()).eased(lambda t: 1 - smootherstep(t)).lasting(0.4))
        flights = (row.fly_out(self.board) for row in self.page)
        self.play(staggered(*flights, lag=0.4 / len(self.page)))
        self.play(appear(*self.board.parts))
        self.remove(*self.page)
        for row in self.page:
            row.complete()

    def _turn_to(self, page: list[Row]) -> None:
        if page is not self.page:
            self.play(self._light_all())
            self.play(in_turn(vanish(*self.page), appear(*page)).lasting(0.7))
            self.page = page

    def _frame(self, box: Box, colour: str) -> None:
        self.play(self.frame.move_to_box(box.trimmed(-10, -4, -10, -4), colour))

    def _single_out(self, row: Row) -> None:
        box = row.box.trimmed(left=-12, right=-12)
        self.play(
            self.frame.move_to_box(box, theme().cluster(row.cluster)),
            *(each.emphasise(1 if each is row else 0) for each in self.page),
        )

    def _light_all(self) -> Tween:
        return together(self.frame.hide(), *(row.emphasise(1) for row in self.page)).lasting(0.3)


def _late(tween: Tween, seconds: float = 0.6) -> Tween:
    return in_turn(pause(seconds), tween)
