"""A lecture's recap: a picture and a figure for each card, ending as one slide."""

from kmeans_scenes.clip_scene import ClipScene
from kmeans_scenes.direction import theme
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.engine.shape import Part
from kmeans_scenes.lecture.cards import RecapCard, RecapStory
from kmeans_scenes.lecture.sketch_view import SketchView, caveat, tiles
from kmeans_scenes.parts.motion import appear, dim, staggered
from kmeans_scenes.parts.text import Text
from kmeans_scenes.words import N_, _

_EARLIER = 0.5  # the visibility of a card that has had its turn


class RecapScene(ClipScene[RecapStory]):
    title = N_("What we have seen")

    def construct(self) -> None:
        self.lay_out_cards()
        for name, card in self.story.cards.items():
            self.recall(name, card)
        self.show_all()

    def subtitle(self) -> str:
        return _("Recap") if self.story.data.view.exact else _("Recap · points in a PCA view")

    def lay_out_cards(self) -> None:
        cards = self.story.cards
        boxes = tiles(len(cards), self.layout.body, 3, label_height=58)
        self.pictures = {
            name: SketchView(card.sketch, box)
            for (name, card), box in zip(cards.items(), boxes, strict=True)
        }
        self.shown: list[Part] = []
        with self.beat("begin", _("Let us look back at what we found."), rest=0.1):
            self.play(staggered(*(each.hint() for each in self.pictures.values()), lag=0.2))

    def recall(self, name: str, card: RecapCard) -> None:
        picture = self.pictures[name]
        figure = _figure(card, picture.box)
        facts = {"figure": card.figure, **card.others}
        with self.beat(name, card.caption, core=False, rest=1.0, **facts):
            earlier = (dim(card, _EARLIER) for card in self.shown[-2:])
            self.play(*earlier, staggered(picture.reveal(), appear(figure), lag=1.0))
        self.shown += [picture, figure]

    def show_all(self) -> None:
        with self.beat("end", _("That is k-means. Thank you for watching."), rest=2.5):
            self.play(*(dim(card, 1).lasting(0.8) for card in self.shown))


def _figure(card: RecapCard, box: Box) -> Part:
    """The words under a picture. They give way to a figure that needs the room."""
    baseline = box.bottom + 50
    figure = Text(card.figure, (box.left, baseline), size=42, bold=True, max_width=box.width)
    words = Text(card.words, (box.left + figure.span + 12, baseline), colour=theme().secondary)
    fits = figure.span + words.span < box.width + 8
    shown = [figure, words] if fits else [figure]
    return Part(*shown, caveat(card.caveat, box))
