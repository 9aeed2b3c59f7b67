"""The proof as a chain of four links, from one round's inequality to the end of the loop."""

from kmeans_core.numbers import whole
from kmeans_core.stories.proof import ProofStory
from kmeans_core.stories.proof.partitions import partitions_are_rounded, written_partitions
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.parts.formula import Formula
from kmeans_scenes.parts.motion import appear, in_turn, morph, together
from kmeans_scenes.parts.text import Text
from kmeans_scenes.proof.grid import tiles
from kmeans_scenes.words import _

_GAP = 48
_WORDS_HEIGHT = 162  # of a link's two lines, with their margins


class Argument:
    """Each method gives the next animation, in the order in which they are written here."""

    def __init__(self, story: ProofStory, box: Box) -> None:
        self._story, self._boxes = story, tiles(box, across=1, down=4, gap=_GAP)
        self.bound = self._figure(3, _("within N + 1 rounds"))

    def start_from(self, inequality: Formula) -> Tween:
        """The round's inequality rises into the first link."""
        shift = (0, self._foot(0)[1] - 16) - inequality.box.centre * (0, 1)
        rise = (morph(term, term.outline + shift) for term in inequality.terms.values())
        return in_turn(together(*rise), self._link(0, _("A switch lowers inertia")))

    def never_twice(self) -> Tween:
        reason = self._figure(1, _("inertia would have to rise again"), size=38)
        return self._link(1, _("So no partition comes back"), reason)

    def finitely_many(self) -> Tween:
        n, k = self._story.data.n, self._story.run.k
        sign = "≈" if partitions_are_rounded(n, k) else "="
        count = self._figure(2, f"N {sign} {written_partitions(n, k)}")
        return self._link(2, _("And there are only N of them"), count)

    def must_stop(self) -> Tween:
        return self._link(3, _("So the loop must stop"), self.bound, rim=theme().text)

    def really_took(self) -> Tween:
        rounds = whole(len(self._story.run.rounds))
        return self.bound.change(_("within N + 1 rounds; here {rounds}").format(rounds=rounds))

    def _foot(self, index: int) -> tuple[float, float]:
        x, y = self._boxes[index].centre
        return x, y + _WORDS_HEIGHT / 2 - 32

    def _figure(self, index: int, words: str, size: float = 44) -> Text:
        room = self._boxes[index].width - 48
        return Text(words, self._foot(index), size=size, align="centre", max_width=room)

    def _link(self, index: int, claim: str, *detail: Shape | Part, rim: str | None = None) -> Tween:
        box, colours = self._boxes[index], theme()
        (x, y), plate = box.centre, outlines.rectangle(box, 12)
        at = (x, y - _WORDS_HEIGHT / 2 + 56)
        link = Part(
            Shape(plate, fill=colours.stage, stroke=rim or colours.line, layer=Layer.STAGE),
            Text(claim, at, size=40, bold=True, align="centre", max_width=box.width),
            *detail,
        )
        if index:
            arrow = outlines.arrow((x, box.top - _GAP + 9), (x, box.top - 9), head=14)
            link.add(Shape(arrow, stroke=colours.secondary, width=4))
        return appear(link)
