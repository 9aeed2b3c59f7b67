"""The beats and captions that `LoopScene` and `WorkedLoopScene` share."""

import math
from typing import Any

from kmeans_core.numbers import percent, whole
from kmeans_core.stories.loop import LoopStory
from kmeans_scenes.clip_scene import ClipScene
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Layer
from kmeans_scenes.engine.shape import Part, Shape, set_visibility
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.loop.comparison import (
    table_caption,
    table_in_the_body,
    table_in_the_panel,
    table_verdict,
)
from kmeans_scenes.parts.board import Board
from kmeans_scenes.parts.distance_bars import DistanceBars
from kmeans_scenes.parts.layout import Box
from kmeans_scenes.parts.marks import ring
from kmeans_scenes.parts.motion import appear, in_turn, vanish
from kmeans_scenes.parts.text import Text
from kmeans_scenes.start_names import start_name
from kmeans_scenes.subtitle import distance_unit
from kmeans_scenes.words import N_, _, ngettext

_GOOD_MATCH = 0.85  # Below this share of the points, the caption says "partly".


def swap(old: Part, new: Part) -> Tween:
    """One panel makes way for another."""
    set_visibility(new, 0)
    return in_turn(vanish(old).lasting(0.25), appear(new).lasting(0.3))


class BaseLoopScene(ClipScene[LoopStory]):
    """A subclass makes the `board` in its `setup`."""

    title = N_("Lloyd’s loop")
    can_stack = True
    board: Board

    def facts(self) -> dict[str, object]:
        story, k = self.story, self.story.run.k
        facts: dict[str, object] = {
            "columns": story.data.dimensions,
            # Only a course's reworded captions use this one.
            "clusters": ngettext("{k} cluster", "{k} clusters", k).format(k=whole(k)),
        }
        if story.match is not None:
            facts |= {"match": percent(story.match), "groups": story.true_groups}
        return super().facts() | facts

    def opening_caption(self) -> str:
        if self.story.data.view.exact:
            return _("{n} {noun}, and no groups yet.")
        return ngettext(
            "{n} {noun} in {columns} column, seen in a flat view.",
            "{n} {noun} in {columns} columns, seen in a flat view.",
            self.story.data.dimensions,
        )

    def drop_centroids(self, *with_them: Tween) -> None:
        k, seeding = self.story.run.k, self.story.run.seeding
        facts: dict[str, Any] = {}
        if seeding is None:
            caption = ngettext("Start with one centroid.", "Start with {k} centroids.", k)
        elif seeding.init == "random":
            caption = ngettext(
                "Start with one centroid, picked at random.",
                "Start with {k} centroids, picked at random.",
                k,
            )
        else:
            facts["method"] = start_name(seeding.init)
            caption = ngettext(
                "Start with one centroid, picked by {method}.",
                "Start with {k} centroids, picked by {method}.",
                k,
            )
        with self.beat("start", caption, **facts):
            self._introduce_centroids(*with_them)

    def centroid_label(self, j: int) -> Text | None:
        """The word beside the first centroid to fall, where the stage has room for it."""
        return None

    def _introduce_centroids(self, *with_them: Tween) -> None:
        centroids, k = self.board.centroids, self.story.run.k
        choice = _("We choose how many clusters to look for: we call that k, and today it’s {k}.")
        self.say(choice, self.header.subtitle)
        for marker in centroids.markers:
            set_visibility(marker, 0)
        # A badge that stands aside would leave it unclear what the word names.
        first = min(range(k), key=lambda j: math.dist(centroids.badges[j].at, centroids.pixels[j]))
        label = self.centroid_label(first)
        term = _("Each cluster gets a marker, called a centroid, as our guess at its centre.")
        with self.saying(term):
            self.play(centroids.drop([first]))
            if label is None:
                self.point_at(centroids.badges[first].at)
            else:
                self.play(appear(label).lasting(0.3))
        with self.saying(self._how_they_were_picked()):
            others = [j for j in range(k) if j != first]
            self.play(centroids.drop(others) if others else centroids.pulse(), *with_them)
        if label is not None:
            self.hold_still(0.5)
            self.play(vanish(label).lasting(0.2))

    def _how_they_were_picked(self) -> str:
        seeding = self.story.run.seeding
        if seeding is None:
            return _("This time, the start was chosen by hand.")
        if seeding.init == "random" or self.story.run.k == 1:
            return _("We know no better yet, so each starts on a point picked at random.")
        if seeding.init == "d2":
            return _("They start on random points, spread out by a method called k-means++.")
        return _("They start on random points, spread out by a method called greedy k-means++.")

    def distance_bars(self, box: Box) -> DistanceBars:
        data, distances = self.story.data, self.story.example_distances
        return DistanceBars(box, distances, unit=distance_unit(data), view=data.view)

    def rescue_empty_clusters(self, index: int, core: bool = True) -> None:
        """Plays only if the round with this index leaves a centroid without points."""
        each, stage = self.story.run.rounds[index], self.board.stage
        if not each.rescues:
            return
        empty = [rescue.cluster for rescue in each.rescues]
        rows = [rescue.point for rescue in each.rescues]
        rings = Part(*(ring(stage.pixel_of(row), stage.radius_of(row) + 12) for row in rows))
        if len(empty) == 1:
            caption = _("Centroid {empty} has no points, so it takes the farthest.")
            trouble = _("No point chose centroid {empty}, so its cluster is empty.")
            remedy = _(
                "Rather than waste it, we give it a point that is far from its own centroid."
            )
        else:
            caption = _("Centroids with no points take the farthest ones.")
            trouble = _("No point chose these centroids, so their clusters are empty.")
            remedy = _("Rather than waste them, we give each a point far from its own centroid.")
        with self.beat(f"rescue-{index + 1}", caption, core=core, empty=empty[0] + 1):
            with self.saying(trouble):
                self.play(self.board.centroids.pulse(empty))
                self.point_at([self.board.centroids.badges[j].at for j in empty])
            with self.saying(remedy):
                self.play(appear(rings))
                self.play(self.board.points.recolour(each.labels, flash=True))
                self.play(vanish(rings))

    def switching_caption(self, switched: int) -> str:
        if self.story.data.view.exact:
            return ngettext(
                "The borders follow: one point switches.",
                "The borders follow: {switched} points switch.",
                switched,
            )
        # A PCA view draws no borders.
        return ngettext(
            "Assign again: one point switches.", "Assign again: {switched} points switch.", switched
        )

    def settling_caption(self) -> str:
        if self.story.run.converged:
            return _("No point switches, so nothing moves. Done.")
        return _("We stop here, though points still switch.")

    def closing_caption(self) -> str:
        story, k = self.story, self.story.run.k
        if story.match is None or k == 1 or story.true_groups == 1:
            return ngettext(
                "The result: {k} cluster, after {rounds} rounds.",
                "The result: {k} clusters, after {rounds} rounds.",
                k,
            )
        if not story.beats_chance:
            return _("Match with the true groups: {match}, no better than chance.")
        if k != story.true_groups:
            return ngettext(
                "{k} cluster for {groups} true groups: a match of {match}.",
                "{k} clusters for {groups} true groups: a match of {match}.",
                k,
            )
        if not story.finds_the_groups:
            return _("Match with the true groups: {match}, barely above chance.")
        if story.match < _GOOD_MATCH:
            return _("The clusters partly match the true groups: {match}.")
        return _("The clusters match the true groups: {match}.")

    def compare_with_the_groups(self, panel: Part | None = None) -> None:
        """The last beat, which plays only if the data has named groups.

        The table takes the place of `panel` if it fits there, and else that of the whole picture.
        """
        story = self.story
        if not story.compares_groups:
            return
        caption, facts = table_caption(story)
        with self.beat("groups", caption, rest=3.0, **facts):
            with self.saying(_("Let’s compare the clusters with the true groups more closely.")):
                if panel is not None and (table := table_in_the_panel(story, self.layout)):
                    self.play(swap(panel, table))
                else:
                    table, picture = table_in_the_body(story, self.layout)
                    self._clear_the_body()
                    self.play(appear(table, picture))
            with self.saying(_("This table counts how many of each group landed in each cluster.")):
                self.play(table.fill_in())
            with self.saying(table_verdict(story)):
                if story.mix:
                    self.play(appear(frames := table.frames(story.mix)))
                self.point_at(frames if story.mix else table, 4)

    def _clear_the_body(self) -> None:
        """Behind a blank sheet, since fading each part would bring its hidden members back."""
        outline = outlines.rectangle(self.layout.body.inset(-12))
        self.play(appear(Shape(outline, fill=theme().page, layer=Layer.TEXT + 1)).lasting(0.4))
        self.remove(*(each for each in self.mobjects if each not in (self.header, self._caption)))
