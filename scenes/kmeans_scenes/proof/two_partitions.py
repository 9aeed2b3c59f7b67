"""The partitions before and after one round, which show that the same points have several."""

from kmeans_core.arrays import Ints
from kmeans_core.numbers import whole
from kmeans_core.stories.proof import ProofStory
from kmeans_scenes.direction import theme
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.engine.shape import Part
from kmeans_scenes.parts.layout import Stack
from kmeans_scenes.parts.panel import heading
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.parts.text import Text
from kmeans_scenes.proof.grid import tiles
from kmeans_scenes.proof.partition_card import card_of_round
from kmeans_scenes.words import _

_HEADING, _LINE = 44, 48  # heights


class TwoPartitions(Part):
    """`shown` indexes the stage's drawn points."""

    def __init__(self, story: ProofStory, stage: Stage, shown: Ints, box: Box) -> None:
        rows = Stack(box)
        super().__init__(heading(_("Two partitions"), rows.take(_HEADING)))
        at, grey = (box.left, rows.take(_LINE).bottom), theme().secondary
        self.add(Text(_("same data, different groups"), at, colour=grey, max_width=box.width))
        places = tiles(rows.rest.trimmed(top=24), across=1, down=2, gap=8)
        for index, place in enumerate(places, story.index - 1):
            name = _("Round {number}").format(number=whole(index + 1))
            self.add(Text(name, (box.left, place.top + 40), bold=True, max_width=box.width))
            self.add(card_of_round(stage, shown, story.run.rounds[index], place.trimmed(top=56)))
