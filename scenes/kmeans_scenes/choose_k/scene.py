"""`choose-k`: inertia always falls, so the elbow and the silhouette have to choose."""

import numpy as np

from kmeans_core.numbers import Figures, fixed, percent, whole
from kmeans_core.stories.choose_k import WEAK_SILHOUETTE, ChooseKStory
from kmeans_scenes.choose_k.charts import KAxis, KChart
from kmeans_scenes.choose_k.known import known_caption, known_mark
from kmeans_scenes.choose_k.silhouette_fans import SilhouetteFans
from kmeans_scenes.choose_k.splitting import SplittingBoard
from kmeans_scenes.clip_scene import ClipScene
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.parts.motion import (
    appear,
    dim,
    draw,
    in_turn,
    morph,
    pause,
    staggered,
    together,
    vanish,
)
from kmeans_scenes.parts.panel import heading
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.parts.text import Text
from kmeans_scenes.subtitle import describe
from kmeans_scenes.words import N_, _, ngettext, pgettext

_PANEL_WIDTH = 642
_HEADING = 68  # its height, above the charts


class ChooseKScene(ClipScene[ChooseKStory]):
    title = N_("Choosing k")

    def construct(self) -> None:
        self.start_with_one()
        self.split_again_and_again()
        self.measure_the_falls()
        self.find_the_elbow()
        self.score_one_point()
        self.find_the_peak()
        self.compare()
        if self.story.known:
            self.mark_the_known_number(self.story.known)

    def setup(self) -> None:
        super().setup()
        story = self.story
        self.k, self.largest = 1, len(story.runs)
        stage, self.panel = self.layout.body.split(_PANEL_WIDTH)
        self.stage = Stage(story.data, stage)
        self.board = SplittingBoard(self.stage, story)
        self.heading = heading(_k_equals(1), self.panel)
        self.axis = KAxis(self.panel.trimmed(top=_HEADING), self.largest)
        figures, (row,) = Figures(story.inertias.values()), self.axis.rows(1)
        self.charts = [KChart(self.axis, row, _("Inertia"), story.inertias, figures)]

    def subtitle(self) -> str:
        return describe(self.story.data)

    def facts(self) -> dict[str, object]:
        story = self.story
        own = {"k": self.k, "inertia": story.inertias[self.k], "largest": self.largest}
        elbow = story.elbow or pgettext("no elbow", "none")
        return super().facts() | own | {"elbow": elbow, "peak": story.peak}

    def start_with_one(self) -> None:
        board, (inertia,) = self.board, self.charts
        self.add(self.stage)
        with self.beat("one", _("How many clusters are there? Start with one.")):
            self.play(board.points.scatter(), appear(self.heading, self.axis, inertia))
            self.play(board.centroids.drop([0]))
            self.play(board.first_assignment(self.story.run.rounds[0]).lasting(1.1))
            self.play(inertia.extend(1).lasting(0.2), inertia.mark(1).lasting(0.2))

    def split_again_and_again(self) -> None:
        with self.beat("two", _("Add a centroid: a cell splits, and inertia falls."), core=True):
            self.play(self.go_to(2).lasting(2.2))
        if self.largest > 2:
            shares = 0.9 ** np.arange(self.largest - 2)
            lengths = shares * min(1.6, (4.8 + 0.18 * self.largest) / shares.sum())
            with self.beat("grow", _("For each k, keep the best answer found."), core=True):
                for k, seconds in enumerate(lengths.tolist(), 3):
                    self.play(self.go_to(k).lasting(seconds))

    def measure_the_falls(self) -> None:
        inertia, cuts = self.charts[0], self.story.cuts
        falls = {k: Shape(fill=theme().warning) for k in cuts}
        treads = Shape(stroke=theme().secondary, width=2)
        steps = [(inertia.pixel(k - 1), inertia.pixel(k)) for k in cuts]
        stairs = [corner for a, b in steps for corner in (a, (b[0], a[1]), b)]
        for fall, (above, below) in zip(falls.values(), steps, strict=True):
            riser = Box(below[0] - 5, above[1], below[0] + 5, below[1])
            fall.set_outline(outlines.rectangle(riser))
        with self.beat("falls", _("Inertia always falls, so it cannot choose k."), core=True):
            rising = staggered(*map(appear, falls.values()), lag=1.2 / len(falls))
            self.play(draw(treads, stairs).lasting(1.0), rising)
        rows = self.axis.rows(2)
        chart = KChart(self.axis, rows[1], _("Cut by the last centroid"), cuts, percent, bars=True)
        bars = (morph(fall, outlines.rectangle(chart.bar(k))) for k, fall in falls.items())
        with self.beat("cuts", _("What share of it does each new centroid cut?"), core=True):
            self.play(vanish(treads), inertia.resize(rows[0]), *bars)
            chart.jump(self.largest)
            self.play(chart.mark(self.k).lasting(0.01), appear(chart), vanish(*falls.values()))
        self.charts.append(chart)

    def find_the_elbow(self) -> None:
        story, elbow = self.story, self.story.elbow
        if elbow is None:
            caption = _("The cuts never drop sharply: there is no clear elbow.")
            if self.largest == 2:
                caption = _("With only two values of k, there is no elbow.")
            with self.beat("elbow", caption, core=True):
                self.play(self.go_to(story.first_choice))
            return
        caption = _("After k = {elbow} the cut drops from {cut} to {next}: the elbow.")
        cut, following = percent(story.cuts[elbow]), percent(story.cuts[elbow + 1])
        with self.beat("elbow", caption, core=True, rest=1.0, cut=cut, next=following):
            self.play(self.go_to(elbow).lasting(2.0))
            self.play(appear(*(chart.choose(elbow) for chart in self.charts)))
            self.play(appear(self._verdict(_("Elbow at {elbow}").format(elbow=whole(elbow)))))

    def score_one_point(self) -> None:
        story = self.story
        labels = story.runs[self.k - 1].labels
        fans = SilhouetteFans(self.board, labels, story.example, self.axis.outer)
        charts: list[Shape | Part] = [self.axis, *self.charts]
        charts += [chart.choice for chart in self.charts]
        with self.beat("own", _("Another test: how far is a point from its own cluster…")):
            self.play(*(dim(part, 0) for part in charts))
            self.play(fans.to_own())
        with self.beat("next", _("…and from the next nearest, on average?"), rest=0.8):
            self.play(fans.to_next())
        caption = _("That gives its silhouette: 1 is snug, 0 is on the fence.")
        with self.beat("score", caption, rest=0, score=fixed(story.example.score, 2)):
            self.play(fans.work_out())
            self.hold_still(2.2)
            self.play(fans.clear())
            self.play(*(dim(part, 1) for part in charts))

    def find_the_peak(self) -> None:
        story, rows = self.story, self.axis.rows(3)
        sample = story.silhouette_rows
        if sample < story.data.n:
            name = _("Silhouette (sample of {sample})").format(sample=whole(sample))
            caption = ngettext(
                "Average it over a sample of {sample} point, for each k.",
                "Average it over a sample of {sample} points, for each k.",
                sample,
            )
        else:
            name, caption = _("Silhouette"), _("Average it over all points, for each k.")
        scores = story.silhouettes
        chart = KChart(self.axis, rows[2], name, scores, lambda score: fixed(score, 2), bars=True)
        with self.beat("silhouette", caption, sample=sample):
            self.play(*map(KChart.resize, self.charts, rows))
            self.play(chart.mark(self.k).lasting(0.01), appear(chart))
            self.play(chart.extend(self.largest).lasting(1.6))
        self.charts.append(chart)
        if not story.peak_is_clear:
            with self.beat(
                "peak", _("The highest bars are nearly level: no clear peak."), rest=0.8
            ):
                self.play(self.go_to(story.peak).lasting(2.0))
            return
        with self.beat("peak", _("The silhouette has its peak at k = {peak}.")):
            self.play(appear(chart.choose(story.peak)))
            if story.peak != self.k:
                self.play(self.go_to(story.peak).lasting(2.0))

    def compare(self) -> None:
        story = self.story
        words = _findings(story)
        if story.silhouettes[story.peak] <= WEAK_SILHOUETTE:
            caption = _("Every silhouette is low: there may be no clear groups.")
            words = _("No clear groups")
        elif not story.has_groups:
            caption = _("These clusters do not stand apart: no clear groups found.")
            words = _("No clear groups")
        elif not story.peak_is_clear and story.elbow:
            caption = _("No clear peak, but the elbow suggests k = {elbow}.")
        elif not story.peak_is_clear:
            caption = _("No clear elbow and no clear peak. You must judge.")
        elif story.peak == self.largest and story.could_go_on:
            caption = _("The silhouette peaks at the last k tried: try more.")
        elif story.elbow is None:
            caption = _("No clear elbow, but the silhouette suggests k = {peak}.")
        elif story.elbow == story.peak:
            caption = _("Here the elbow and the silhouette agree: k = {peak}.")
        else:
            caption = _("The elbow says {elbow}, the silhouette {peak}. You must judge.")
        with self.beat("result", caption, rest=2.2):
            self.play(self.verdict.change(words) if story.elbow else appear(self._verdict(words)))
            self.play(self.board.centroids.pulse(range(self.k)))
            self._name_the_clusters()

    def mark_the_known_number(self, known: int) -> None:
        with self.beat("known", known_caption(self.story, known), rest=2.2, known=known):
            self.play(appear(known_mark(known, self.axis, self.charts)))
            if self.story.finds_known_groups and not self.story.has_groups:
                # "No clear groups" would now stand over a picture of the true ones.
                self.play(self.verdict.change(_findings(self.story)))
            if known <= self.largest and known != self.k:
                if self.names.labels:
                    self.play(vanish(self.names))
                self.play(self.go_to(known).lasting(2.0))
                self._name_the_clusters()

    def go_to(self, k: int) -> Tween:
        old, self.k = self.k, k
        if old == k:
            return self.board.centroids.pulse(range(k))
        inertia = self.charts[0]
        return together(
            self.board.change(old, k),
            in_turn(pause(0.33), self.heading.change(_k_equals(k))),  # as the readouts change
            inertia.extend(max(k, inertia.reached)),
            *(chart.mark(k) for chart in self.charts),
        )

    def _name_the_clusters(self) -> None:
        self.names = self.board.names(self.k)
        if self.names.labels:
            self.play(appear(self.names))

    def _verdict(self, words: str) -> Text:
        at = (self.panel.right, self.heading.at[1])
        self.verdict = Text(
            words, at, size=38, colour=theme().warning, bold=True, align="right", max_width=480
        )
        return self.verdict


def _k_equals(k: int) -> str:
    return f"k = {whole(k)}"


def _findings(story: ChooseKStory) -> str:
    if story.elbow and story.peak_is_clear:
        words = _("Elbow at {elbow} · Peak at {peak}")
    elif story.elbow:
        words = _("Elbow at {elbow} · No clear peak")
    elif story.peak_is_clear:
        words = _("Peak at {peak}")
    else:
        words = _("No clear peak")
    return words.format(elbow=whole(story.first_choice), peak=whole(story.peak))
