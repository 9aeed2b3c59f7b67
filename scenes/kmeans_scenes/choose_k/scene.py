"""`choose-k`: inertia always falls, so the elbow and the silhouette have to choose."""

import numpy as np

from kmeans_core.numbers import Figures, fixed, percent, whole
from kmeans_core.stories.choose_k import ChooseKStory
from kmeans_scenes.choose_k.charts import KAxis, KChart
from kmeans_scenes.choose_k.known import known_caption, known_mark, known_sentence
from kmeans_scenes.choose_k.silhouette_fans import SilhouetteFans
from kmeans_scenes.choose_k.splitting import SplittingBoard
from kmeans_scenes.choose_k.verdicts import advice, conclusion, findings
from kmeans_scenes.clip_scene import ClipScene
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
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
        # Note: In place of the elbow's k.
        elbow = story.elbow or pgettext("no elbow", "none")
        return super().facts() | own | {"elbow": elbow, "peak": story.peak}

    def start_with_one(self) -> None:
        board, (inertia,) = self.board, self.charts
        self.add(self.stage)
        with self.beat("one", _("How many clusters are there? Start with one.")):
            with self.saying(
                _(
                    "We have to choose k, and lower inertia is better, "
                    "so why not try every k and take the lowest?"
                )
            ):
                self.play(board.points.scatter(), appear(self.heading, self.axis, inertia))
            with self.saying(
                _("A single centroid has to serve all the points, so inertia starts high.")
            ):
                self.play(board.centroids.drop([0]))
                self.play(board.first_assignment(self.story.run.rounds[0]).lasting(1.1))
                self.play(inertia.extend(1).lasting(0.2), inertia.mark(1).lasting(0.2))
                self.point_at(inertia.pixel(1), 1.2)

    def split_again_and_again(self) -> None:
        caption = _("Add a centroid: the cluster splits, and inertia falls.")
        sentence = _("With two centroids, the distances get shorter overall, and the curve drops.")
        with self.beat("two", caption, core=True), self.saying(sentence):
            self.play(self.go_to(2).lasting(2.2))
        if self.largest > 2:
            shares = 0.9 ** np.arange(self.largest - 2)
            lengths = shares * min(1.6, (4.8 + 0.18 * self.largest) / shares.sum())
            with self.beat("grow", _("For each k, keep the best answer found."), core=True):
                with self.saying(
                    _(
                        "We keep adding centroids, and each time we try several starts, "
                        "so that one unlucky run can’t spoil the curve."
                    )
                ):
                    for k, seconds in enumerate(lengths.tolist(), 3):
                        self.play(self.go_to(k).lasting(seconds))
                if self.story.could_go_on:
                    question = _("If we went on, would it ever turn back up?")
                    self.say(question, self.charts[0].pixel(self.largest), pause=2)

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
            with self.saying(
                _(
                    "The best inertia can never rise, because an extra centroid only gives "
                    "each point one more choice."
                )
            ):
                self.play(draw(treads, stairs).lasting(1.0), rising)
            self.say(
                _("So the lowest inertia just picks the largest k."), inertia.pixel(self.largest)
            )
        self.give_every_point_a_centroid(treads, *falls.values())
        rows = self.axis.rows(2)
        # Note: A chart's title: the share of inertia that the last centroid removes.
        chart = KChart(self.axis, rows[1], _("Cut by the last centroid"), cuts, percent, bars=True)
        bars = (morph(fall, outlines.rectangle(chart.bar(k))) for k, fall in falls.items())
        with self.beat("cuts", _("What share of it does each new centroid cut?"), core=True):
            with self.saying(_("So ask instead how much each new centroid helps.")):
                self.play(vanish(treads), inertia.resize(rows[0]), *bars)
                chart.jump(self.largest)
                self.play(chart.mark(self.k).lasting(0.01), appear(chart), vanish(*falls.values()))
            self.say(
                _(
                    "Each bar is the share of what was left that a new centroid removes: "
                    "for the last one, {cut}."
                ),
                chart.bar(self.largest),
                cut=percent(cuts[self.largest]),
            )
        self.charts.append(chart)

    def give_every_point_a_centroid(self, *steps: Shape) -> None:
        board, inertia = self.board, self.charts[0]
        drawn = self.stage.one_of_each(np.ones(len(self.stage.rows), bool))
        spots, radii = self.stage.pixels[drawn], self.stage.radii[drawn] + 3
        rings = Shape(
            outlines.circles(spots, radii), stroke=theme().text, width=2, layer=Layer.CENTROIDS
        )
        labels = self.story.runs[self.k - 1].labels
        others: list[Shape | Part] = [board.centroids, board.cells, inertia.band, *steps]
        with self.beat("every", _("A centroid on every point would give inertia 0."), rest=0.1):
            with self.saying(
                _("Take that to the end, and give every point a centroid of its own.")
            ):
                self.play(*(dim(part, 0) for part in others))
                self.play(
                    appear(rings),
                    board.points.recolour(np.full_like(labels, -1)).lasting(0.5),
                    self.heading.change(_k_equals(self.story.data.n)),
                    inertia.readout.value.change("0"),
                )
            self.say(
                _("Every distance is zero: a perfect score, which tells us nothing about groups."),
                inertia.readout.value,
            )
            self.hold_still(1.4)
            self.play(
                vanish(rings),
                board.points.recolour(labels).lasting(0.4),
                *(dim(part, 1) for part in others),
                self.heading.change(_k_equals(self.k)),
                inertia.readout.value.change(inertia.read(self.k)),
            )

    def find_the_elbow(self) -> None:
        story, elbow, (inertia, cuts) = self.story, self.story.elbow, self.charts
        if elbow is None:
            caption = _("The cuts never drop sharply: there is no clear elbow.")
            sentence = _("Here no drop is sharp enough, so this test gives no answer.")
            if self.largest == 2:
                caption = _("With only two values of k, there is no elbow.")
                sentence = _(
                    "With a single bar there’s nothing to compare, so this test can’t help."
                )
            with self.beat("elbow", caption, core=True):
                self.say(
                    _(
                        "We look for a k after which these bars suddenly shrink, "
                        "a bend called the elbow."
                    ),
                    cuts.plot,
                )
                with self.saying(sentence):
                    self.play(self.go_to(story.first_choice))
            return
        caption = _("After k = {elbow} the cut drops from {cut} to {next}: the elbow.")
        cut, following = percent(story.cuts[elbow]), percent(story.cuts[elbow + 1])
        with self.beat("elbow", caption, core=True, rest=1.0, cut=cut, next=following):
            with self.saying(
                _("Centroid {elbow} still helps a lot, but the bar after it drops sharply.")
            ):
                self.play(self.go_to(elbow).lasting(2.0))
                self.point_at(cuts.bar(elbow))
            self.say(
                _(
                    "That can mean the main groups each have a centroid, "
                    "and extra ones only split them."
                ),
                cuts.bar(elbow + 1),
            )
            with self.saying(
                _("A drop-off like this is called the elbow, and it’s a natural place to stop.")
            ):
                self.play(appear(*(chart.choose(elbow) for chart in self.charts)))
                self.play(appear(self._verdict(_("Elbow at {elbow}").format(elbow=whole(elbow)))))
                self.point_at(inertia.pixel(elbow))

    def score_one_point(self) -> None:
        story = self.story
        labels = story.runs[self.k - 1].labels
        fans = SilhouetteFans(self.board, labels, story.example, self.axis.outer)
        charts: list[Shape | Part] = [self.axis, *self.charts]
        charts += [chart.choice for chart in self.charts]
        own = _("Take this one, and average its distances to the rest of its own cluster.")
        score = _(
            "Take the second minus the first, and divide by the larger: "
            "that’s called its silhouette."
        )
        if fans.is_alone:
            own = _("This one is alone in its cluster, so it has nothing to measure there.")
            score = _(
                "Comparing the two gives a score called the silhouette, "
                "which for a lone point counts as zero."
            )
        with self.beat("own", _("Another test: how far is a point from its own cluster…")):
            with self.saying(_("For a second opinion, ask how well each point fits where it is.")):
                self.play(*(dim(part, 0) for part in charts))
                self.play(fans.pick())
                self.point_at(self.stage.pixel_of(story.example.row))
            with self.saying(own):
                self.play(fans.to_own())
        with self.beat("next", _("…and from the next nearest, on average?"), rest=0.8):
            with self.saying(_("Now do the same for the nearest other cluster.")):
                self.play(fans.to_next())
            self.say(
                _("For a good fit, this second distance should be much longer."), fans.other_length
            )
        caption = _("That gives its silhouette: 1 is snug, 0 is on the fence.")
        with self.beat("score", caption, rest=0, score=fixed(story.example.score, 2)):
            with self.saying(score):
                self.play(fans.work_out())
            self.say(
                _("Near one, it clearly belongs; near zero, it could go either way."),
                fans.snug,
                fans.fence,
            )
            self.hold_still(0.3 if self.is_narrated else 2.2)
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
            sentence = _("Each new bar is the average silhouette of a sample, at one k.")
        else:
            name, caption = _("Silhouette"), _("Average it over all points, for each k.")
            sentence = _("Each new bar is the average silhouette at one k.")
        scores = story.silhouettes
        chart = KChart(self.axis, rows[2], name, scores, lambda score: fixed(score, 2), bars=True)
        with self.beat("silhouette", caption, sample=sample):
            with self.saying(sentence):
                self.play(*map(KChart.resize, self.charts, rows))
                self.play(chart.mark(self.k).lasting(0.01), appear(chart))
                self.play(chart.extend(self.largest).lasting(1.6))
            with self.saying(
                _(
                    "Unlike inertia, it can get worse with more clusters, "
                    "because splitting a real group leaves points on the fence."
                )
            ):
                self._show_too_many(chart)
        self.charts.append(chart)
        if not story.peak_is_clear:
            caption = _("The highest bars are nearly level: no clear peak.")
            sentence = _("We’d take the tallest bar, but it’s too close to call.")
            with self.beat("peak", caption, rest=0.8), self.saying(sentence):
                self.play(self.go_to(story.peak).lasting(2.0))
            return
        caption = _("The silhouette has its peak at k = {peak}.")
        with (
            self.beat("peak", caption),
            self.saying(_("Higher is better, so this test picks the tallest bar.")),
        ):
            self.play(appear(chart.choose(story.peak)))
            if story.peak != self.k:
                self.play(self.go_to(story.peak).lasting(2.0))
            self.point_at(chart.bar(story.peak))

    def compare(self) -> None:
        story = self.story
        words = findings(story) if story.has_groups else _("No clear k")
        caption, sentence = conclusion(story)
        with self.beat("result", caption, rest=2.2):
            with self.saying(sentence):
                self.play(
                    self.verdict.change(words) if story.elbow else appear(self._verdict(words))
                )
                self.point_at(self.verdict, 2.5)
            with self.saying(advice(story)):
                self.play(self.board.centroids.pulse(range(self.k)))
                self._name_the_clusters()
                self._light_each_cluster()

    def mark_the_known_number(self, known: int) -> None:
        story, mark = self.story, known_mark(known, self.axis, self.charts)
        with self.beat("known", known_caption(story, known), rest=2.2, known=known):
            with self.saying(_("This data comes with {known} known groups, so we can check.")):
                self.play(appear(mark))
                if known <= self.largest and known != self.k:
                    if self.names.labels:
                        self.play(vanish(self.names))
                    self.play(self.go_to(known).lasting(2.0))
                    self._name_the_clusters()
            with self.saying(known_sentence(story, known)):
                if story.suggests_known and story.finds_known_groups and not story.has_groups:
                    # The weak evidence has turned out to be right.
                    self.play(self.verdict.change(findings(story)))
                self.point_at(self.verdict, 3)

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

    def _show_too_many(self, chart: KChart) -> None:
        """Under a voice, visit a larger k whose silhouette is lower, and come back."""
        home, scores = self.k, self.story.silhouettes
        worse = [k for k in scores if k > home and scores[k] < scores[home]]
        if self.is_narrated and worse:
            self.play(self.go_to(worse[-1]).lasting(2.0), chart.mark(worse[-1]).lasting(1.2))
            self.point_at(chart.bar(self.k), 3.2)
            self.play(self.go_to(home).lasting(2.0), chart.mark(home).lasting(1.2))
        else:
            self.point_at(chart.plot, 4)

    def _light_each_cluster(self) -> None:
        """Under a voice, the first few in turn."""
        if self.is_narrated:
            labels, points = self.story.runs[self.k - 1].labels, self.board.points
            turns = (points.spotlight(labels == j).lasting(0.8) for j in range(min(self.k, 5)))
            self.play(in_turn(*turns, points.spotlight(None)))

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
