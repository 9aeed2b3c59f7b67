"""One half of the closing picture: a side's clusters, its bar and its match."""

from kmeans_core.numbers import percent
from kmeans_core.stories.scaling import ScalingStory, Side
from kmeans_scenes.direction import theme
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.parts.cluster_names import ClusterNames
from kmeans_scenes.parts.layout import Stack
from kmeans_scenes.parts.motion import appear
from kmeans_scenes.parts.panel import heading
from kmeans_scenes.parts.text import Text, width_of
from kmeans_scenes.parts.writing import isolated
from kmeans_scenes.scaling.plot import Plot
from kmeans_scenes.scaling.share_bar import BAR_ROWS, ShareBar
from kmeans_scenes.subtitle import translated_name
from kmeans_scenes.words import _


class Result:
    def __init__(self, story: ScalingStory, side: Side, box: Box) -> None:
        self._story, self._side = story, side
        rows = Stack(box)
        self._top = rows.take(64)
        self.heading = heading(_title(side), self._top)
        self._room = self._top.width - self.heading.span - 32
        self.bar = ShareBar(story, side, rows.take_last(BAR_ROWS))
        self.plot = Plot(story, rows.rest.trimmed(bottom=22), side.run.labels)

    def come_from(self, source: Plot) -> Tween:
        """The points leave their places in another plot."""
        points, stage = self.plot.points, self.plot.stage
        points.pixels = source.pixels_of(stage.rows)
        points.jump()
        return points.reshape(pixels=stage.pixels)

    def complete(self) -> Tween:
        plot, side = self.plot, self._side
        centroids = plot.centroids(side)
        parts = [plot.stage, plot.names, plot.cells(side), centroids, self.bar]
        if side.run is self._story.run:
            parts.append(ClusterNames(plot.stage, centroids, self._story.cluster_names()))
        return appear(self.heading, *parts)

    def match(self, share: float) -> Text:
        """It names the column of true groups where there is room."""
        data = self._story.data
        # Note: How well the clusters match the known groups in this column.
        words = _("matches {column}: {share}").format(
            column=isolated(translated_name(data, data.truth_column)), share=percent(share)
        )
        if data.is_built_in or not data.truth_column or width_of(words) > self._room:
            words = _("matches known groups: {share}").format(share=percent(share))
        return self.readout(words)

    def readout(self, words: str) -> Text:
        """Beside the heading."""
        at, grey = (self._top.right, self.heading.at[1]), theme().secondary
        return Text(
            words, at, colour=grey, align="right", max_width=self._room, max_lines=2, verbatim=True
        )


def _title(side: Side) -> str:
    if side.data.scaled:
        return _("Standardised")
    return _("Not scaled") if side.data.log else _("As measured")
