"""Two runs that both stopped, one of them short of the best."""

from typing import NamedTuple

from kmeans_core.numbers import Figures
from kmeans_core.stories.proof import TwoEndings
from kmeans_scenes.direction import theme
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.parts.bar import Bar
from kmeans_scenes.parts.layout import Stack
from kmeans_scenes.parts.motion import appear, together
from kmeans_scenes.parts.panel import Readout
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.proof.grid import tiles
from kmeans_scenes.proof.partition_card import PartitionCard, dots_of
from kmeans_scenes.words import _

_MOST_DOTS = 600
_FIGURES_HEIGHT = 124  # below a card


class Ending(NamedTuple):
    card: PartitionCard
    inertia: Readout
    arrival: Tween


def compare(endings: TwoEndings, stage: Stage, box: Box) -> list[Ending]:
    """The worse run and the better, each above a bar for its inertia."""
    runs = (endings.worse, endings.better)
    figures, shown = Figures(run.inertia for run in runs), dots_of(stage, _MOST_DOTS)
    # Note: Labels before the inertia at which a run ends.
    looks = ((_("Stopped at"), theme().warning), (_("Best found"), theme().text))
    beside, above = tiles(box, 2, 1, gap=32), tiles(box, 1, 2, gap=32)
    places = above if stage.flat else max(beside, above, key=lambda each: _zoom(stage, each[0]))
    sides = []
    for run, (name, colour), place in zip(runs, looks, places, strict=True):
        rows = Stack(place)
        bar = Bar(rows.take_last(36), colour=colour)
        line = rows.take_last(64, gap=24)
        value = Readout(name, figures(run.inertia), line.bottom, line)
        value.value.paint(fill=colour)
        card = PartitionCard(stage, shown, run.labels[stage.rows[shown]], rows.rest, run.centroids)
        arrival = together(appear(card, value, bar), bar.fill_to(run.inertia / runs[0].inertia))
        sides.append(Ending(card, value, arrival))
    return sides


def _zoom(stage: Stage, place: Box) -> float:
    """By how much the stage's points can be scaled to fit a card in this place."""
    cloud = Box.around(stage.pixels).inset(-1)
    return min(place.width / cloud.width, (place.height - _FIGURES_HEIGHT) / cloud.height)
