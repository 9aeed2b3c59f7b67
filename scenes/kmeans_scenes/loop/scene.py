"""`loop`: assign, update, repeat.

A dozen points or fewer are worked by hand instead, in worked_scene.py.
"""

import numpy as np

from kmeans_core.arrays import Ints
from kmeans_core.stories.loop import LoopStory
from kmeans_scenes.clip_scene import ClipScene
from kmeans_scenes.loop.base_scene import BaseLoopScene, swap
from kmeans_scenes.loop.rulers import Rulers
from kmeans_scenes.loop.worked_scene import WorkedLoopScene
from kmeans_scenes.parts.board import Board
from kmeans_scenes.parts.cluster_names import ClusterNames
from kmeans_scenes.parts.motion import appear, dim, vanish
from kmeans_scenes.parts.rounds import Rounds
from kmeans_scenes.parts.run_panel import ASSIGN, RunPanel
from kmeans_scenes.parts.spokes import Spokes
from kmeans_scenes.parts.squares import Squares
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.words import _, ngettext

# Counts of the rounds between the second and the last.
_MOST_UNHURRIED_ROUNDS = 3  # With more, there is no time to show the spokes again.
_MOST_PLAYED_ROUNDS = 6  # With more, the clip fast-forwards.

_MOST_UNFADED_POINTS = 500
_MOST_SQUARES = 8
_IDEAL_SQUARE_SIDE = 110  # pixels: large enough to see, and small enough to tell apart


class LoopScene(BaseLoopScene):
    panel_is_the_lesson = False

    @classmethod
    def suited_to(cls, story: LoopStory) -> type[ClipScene[LoopStory]]:
        return WorkedLoopScene if story.worked else cls

    def construct(self) -> None:
        self.show_points()
        self.drop_centroids()
        self.assign_one_point()
        self.assign_all_points()
        self.explain_inertia()
        self.move_to_the_means()
        if len(self.story.run.rounds) > 2:
            self.reassign()
            self.repeat()
        self.settle()
        self.show_result()
        self.compare_with_the_groups(self.panel)

    def setup(self) -> None:
        super().setup()
        run = self.story.run
        self.stage = Stage(self.story.data, self.layout.stage, include=[run.start])
        self.board = Board(self.stage, run.start)
        self.panel = RunPanel(run, self.layout.panel)
        self.rounds = Rounds(run, self.board, self.panel)

    def show_points(self) -> None:
        self.add(self.stage)
        with self.beat("points", self.opening_caption()):
            self.play(self.board.points.scatter())
            self.play(appear(self.panel))

    def assign_one_point(self) -> None:
        story, row, points = self.story, self.story.example, self.board.points
        name = story.data.names[row] if story.data.names else None
        rulers = Rulers(
            self.stage,
            self.board.centroids,
            row,
            story.example_distances,
            name=name,
            has_panel=self.layout.shows_panel,
        )
        is_example = np.arange(story.data.n) == row
        nearest = int(story.run.rounds[0].assigned[row])
        bars = self.distance_bars(self.layout.panel) if rulers.needs_bars else None
        with self.beat("measure", _("A point measures its distance to every centroid…"), rest=0.6):
            opening = swap(self.panel, bars) if bars else self.panel.heading.announce(0, ASSIGN)
            self.play(opening, points.spotlight(is_example))
            self.play(rulers.measure(bars))
        if story.data.view.exact:
            caption = _("…and joins the nearest.")
        else:
            caption = ngettext(
                "…and joins the nearest, measured in {columns} column.",
                "…and joins the nearest, measured in all {columns} columns.",
                story.data.dimensions,
            )
        with self.beat("join", caption, rest=0.1):
            self.play(rulers.keep_only(nearest, bars))
            self.play(points.recolour(np.where(is_example, nearest, -1), flash=True))
            self.hold_still(0.7)
            closing = [swap(bars, self.panel)] if bars else []
            self.play(rulers.clear(nearest), points.spotlight(None), *closing)

    def assign_all_points(self) -> None:
        with self.beat("assign", _("Every point joins its nearest centroid."), core=True):
            self.play(self.rounds.assign(0))

    def explain_inertia(self) -> None:
        first, stage = self.story.run.rounds[0], self.stage
        with self.beat("inertia", _("Inertia adds up every point’s squared distance.")):
            spokes = Spokes(stage, first.assigned, first.before)
            self.play(spokes.grow())
            # In a PCA view a square would not have the area that it stands for.
            shown = self._points_with_squares() if stage.data.view.exact else np.arange(0)
            labels = first.assigned[stage.rows[shown]]
            squares = Squares(stage, stage.pixels[shown], labels, first.before)
            # Squares and spokes lie under the points, so a dense cloud has to fade.
            fading = []
            if len(stage.rows) > _MOST_UNFADED_POINTS:
                lit = np.isin(np.arange(stage.data.n), stage.rows[shown])
                fading.append(self.board.points.spotlight(lit))
            growing = [dim(spokes, 0.35), squares.grow().lasting(1.0)] if len(shown) else []
            if growing or fading:
                self.play(*growing, *fading)
            self.hold_still(1.0)
            if self.layout.shows_panel:
                leaving = squares.gather(self.panel.inertia.box.centre)
            else:
                leaving = vanish(squares).lasting(1.0)
            returning = [self.board.points.spotlight(None)] if fading else []
            self.play(leaving, vanish(spokes), *returning)
            self.remove(squares)

    def move_to_the_means(self) -> None:
        self.rescue_empty_clusters(0)
        with self.beat("update", _("Each centroid moves to the mean of its points."), core=True):
            self.play(self.rounds.update_with_spokes(0))

    def reassign(self) -> None:
        switched = self.story.run.rounds[1].switched
        with self.beat("reassign", self.switching_caption(switched), core=True, switched=switched):
            self.play(self.rounds.clear_spokes())
            self.play(self.rounds.assign(1).lasting(2.0))
        self.rescue_empty_clusters(1)

    def repeat(self) -> None:
        middle = range(2, len(self.story.run.rounds) - 1)
        hurried = len(middle) > _MOST_UNHURRIED_ROUNDS
        too_many = len(middle) > _MOST_PLAYED_ROUNDS
        with self.beat("repeat", _("Update, assign, repeat: inertia falls."), core=True, rest=0.1):
            if hurried:
                self.play(self.rounds.update(1).lasting(1.0))
            else:
                self.play(self.rounds.update_with_spokes(1).lasting(1.5))
                self.play(self.rounds.clear_spokes())
            if too_many:
                self.play(self.rounds.speeding_up(middle[:1], 1.4))
            elif middle:
                self.play(self.rounds.speeding_up(middle, 5.2 if hurried else 4.3))
        if too_many:
            self.fast_forward(middle[1:])

    def fast_forward(self, indices: range) -> None:
        """Skip through these rounds, and slow down for the last of them."""
        skipped = indices[:-1]
        caption = ngettext(
            "Fast-forward through {skipped} round.",
            "Fast-forward through {skipped} rounds.",
            len(skipped),
        )
        with self.beat("fast-forward", caption, core=True, rest=0.1, skipped=len(skipped)):
            self.play(self.rounds.fast_forward(skipped).lasting(2.3))
            self.play(self.rounds.speeding_up(indices[-1:], 1.1))

    def settle(self) -> None:
        # The count of the round before would contradict the caption.
        self.panel.switched.value.set_text("–")
        with self.beat("settle", self.settling_caption(), core=True):
            if len(self.story.run.rounds) == 2:
                self.play(self.rounds.clear_spokes())
            self.play(self.rounds.settle().lasting(2.4))

    def show_result(self) -> None:
        run = self.story.run
        with self.beat("result", self.closing_caption(), rest=2.2):
            self.play(dim(self.board.centroids.trails, 0))
            self.play(Spokes(self.stage, run.labels, run.centroids).grow())
            names = ClusterNames(self.stage, self.board.centroids, self.story.cluster_names())
            if names.labels:
                self.play(appear(names))

    def _points_with_squares(self) -> Ints:
        """From each cluster, the drawn point whose square is nearest to the ideal size."""
        first, stage = self.story.run.rounds[0], self.stage
        labels = first.assigned[stage.rows]
        ends = stage.reach(stage.pixels, stage.place(first.before)[labels])
        misfit = np.abs(np.hypot(*(ends - stage.pixels).T) - _IDEAL_SQUARE_SIDE)
        # A square that starts or ends at the edge would not have the area that it stands for.
        centroids = stage.place(first.before)
        in_sight = (stage.box.clamp(centroids) == centroids).all(1)
        fit = ~stage.pinned & in_sight[labels]
        clusters = np.unique(labels[fit])[:_MOST_SQUARES]
        best = [np.where(fit & (labels == j), misfit, np.inf).argmin() for j in clusters]
        return np.array(best, dtype=int)
