"""The beats that `loop` plays in the same way on much data and on little."""

import numpy as np

from kmeans_core.errors import counted
from kmeans_core.numbers import percent
from kmeans_core.stories.loop import LoopStory
from kmeans_scenes.clip_scene import ClipScene
from kmeans_scenes.parts.board import Board
from kmeans_scenes.parts.marks import ring
from kmeans_scenes.parts.motion import appear, vanish
from kmeans_scenes.start_names import start_name

_GOOD_MATCH = 0.85


class LoopBeats(ClipScene[LoopStory]):
    title = "Lloyd’s loop"
    board: Board

    @property
    def opening_caption(self) -> str:
        if self.story.data.view.exact:
            return "{n} {noun}, and no groups yet."
        return "{n} {noun} in {columns} columns, seen in a flat view."

    @property
    def closing_caption(self) -> str:
        story, truth = self.story, self.story.data.truth
        if story.match is None or truth is None or story.run.k == 1 or truth.max() == 0:
            return "The result: {clusters}, after {rounds} rounds."
        if not story.beats_chance:
            return "Match with the true groups: {match}, no better than chance."
        if story.run.k != truth.max() + 1:
            return "{clusters} for {groups} true groups: a match of {match}."
        if not story.finds_the_groups:
            return "Match with the true groups: {match}, barely above chance."
        if story.match < _GOOD_MATCH:
            return "The clusters partly match the true groups: {match}."
        return "The clusters match the true groups: {match}."

    def facts(self) -> dict[str, object]:
        story = self.story
        facts = {"columns": story.data.dimensions, "clusters": counted(story.run.k, "cluster")}
        if story.match is not None and story.data.truth is not None:
            facts |= {"match": percent(story.match), "groups": int(story.data.truth.max()) + 1}
        return super().facts() | facts

    def drop_centroids(self) -> None:
        run = self.story.run
        some = "one centroid" if run.k == 1 else "{k} centroids"
        if run.seeding is None:
            caption = f"Start with {some}."
        elif run.seeding.init == "random":
            caption = f"Start with {some}, picked at random."
        else:
            caption = f"Start with {some}, picked by {start_name(run.seeding.init)}."
        with self.beat("start", caption):
            self.play(self.board.centroids.drop())

    def rescue_empty_clusters(self, index: int) -> None:
        each = self.story.run.rounds[index]
        if not each.rescues:
            return
        empty = [rescue.cluster for rescue in each.rescues]
        caption = "Centroid {empty} has no points, so it takes the farthest."
        if len(empty) > 1:
            caption = "Centroids with no points take the farthest ones."
        stage = self.board.stage
        taken = ring(np.array([stage.pixel_of(r.point) for r in each.rescues]), stage.radius + 12)
        with self.beat(f"rescue-{index + 1}", caption, core=True, empty=empty[0] + 1):
            self.play(self.board.centroids.pulse(empty))
            self.play(appear(taken))
            self.play(self.board.points.recolour(each.labels, flash=True))
            self.play(vanish(taken))

    def switching_caption(self, index: int) -> str:
        one = self.story.run.rounds[index].switched == 1
        cause = "The borders follow" if self.story.data.view.exact else "Assign again"
        return cause + (": one point switches." if one else ": {switched} points switch.")

    @property
    def settling_caption(self) -> str:
        if self.story.run.converged:
            return "No point switches, so nothing moves. Done."
        return "We stop here, though points still switch."
