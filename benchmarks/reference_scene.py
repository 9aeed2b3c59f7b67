"""The reference clip of stock_manim.py, rebuilt from our parts: the same points and timeline."""

import reference

from kmeans_scenes.clip_scene import ClipScene
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.parts.board import Board
from kmeans_scenes.parts.motion import appear
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.parts.text import Text
from kmeans_scenes.timeline import Beat, Timeline


class ReferenceScene(ClipScene):
    title = "Lloyd’s loop"

    def construct(self):
        run = self.story.run
        board = Board(Stage(self.story.data, Box(82, 135, 1838, 999)), run.start)
        label = Text("Start", (82, 1054))
        self.add(board.stage, board.cells)
        self.play(appear(board.points, board.centroids, self.header, label).lasting(1))
        for index in range(reference.ROUNDS):
            each = run.rounds[min(index, len(run.rounds) - 1)]
            self.play(board.points.recolour(each.labels).lasting(1))
            self.wait(0.5)
            glide = board.centroids.glide(each.centroids, trail=False)
            self.play(glide.lasting(1), board.cells.slide(each.centroids).lasting(1))
            label.set_text(f"Round {index + 1}: inertia {each.inertia:,.1f}")
            self.wait(0.5)
        self.wait(2)

    @property
    def timeline(self):
        # One beat without a caption, so that no reading time changes the reference's 21 seconds.
        return Timeline(self.title, (Beat("all", 0, self.time, "", ()),))
