"""A lecture's recap: a picture and a principle for each chapter, on as few slides as fit."""

import math

from kmeans_scenes.clip_scene import ClipScene
from kmeans_scenes.engine.shape import Part
from kmeans_scenes.lecture.cards import RecapCard, RecapStory
from kmeans_scenes.lecture.sketch_view import SketchView, caveat, labelled_tiles
from kmeans_scenes.parts.motion import appear, dim, staggered, vanish
from kmeans_scenes.words import N_, _

_EARLIER = 0.5  # the visibility of a card that has had its turn
_MOST_ON_A_SLIDE = 6


class RecapScene(ClipScene[RecapStory]):
    title = N_("What we have seen")

    def construct(self) -> None:
        self.begin()
        for name, card in self.story.cards.items():
            self.recall(name, card)
        self.show_all()

    def subtitle(self) -> str:
        return _("Recap") if self.story.data.view.exact else _("Recap · points in a PCA view")

    def begin(self) -> None:
        self.shown: list[Part] = []
        caption = _("Let us look back at what we found.")
        with self.beat("begin", caption, rest=0.1), self.saying(_("Here is what to take away.")):
            self.lay_out_cards(next(iter(self.story.cards)))

    def lay_out_cards(self, first: str) -> None:
        """The slide that starts with this chapter."""
        names = list(self.story.cards)
        names = names[names.index(first) :]
        names = names[: math.ceil(len(names) / math.ceil(len(names) / _MOST_ON_A_SLIDE))]
        words = [self.story.cards[name].label for name in names]
        boxes, labels = labelled_tiles(words, self.layout.body, 3, 38, label_height=58)
        self.labels = dict(zip(names, labels, strict=True))
        self.pictures = {
            name: SketchView(self.story.cards[name].sketch, box)
            for name, box in zip(names, boxes, strict=True)
        }
        self.play(staggered(*(each.hint() for each in self.pictures.values()), lag=0.2))

    def recall(self, name: str, card: RecapCard) -> None:
        facts = {"figure": card.figure, **card.others}
        with self.beat(name, card.caption, core=False, rest=1.0, **facts):
            if name not in self.pictures:
                self.play(vanish(*self.shown))
                self.shown = []
                self.lay_out_cards(name)
            picture = self.pictures[name]
            label = Part(self.labels[name], caveat(card.caveat, picture.box))
            earlier = (dim(card, _EARLIER) for card in self.shown[-2:])
            with self.saying(card.narration):
                self.play(*earlier, staggered(picture.reveal(), appear(label), lag=1.0))
                self.point_at(Part(picture, label), 3)
        self.shown += [picture, label]

    def show_all(self) -> None:
        if self.story.is_the_end:
            caption, rest = _("That is k-means. Thank you for watching."), 2.5
            said = _("Those are the main ideas. Thank you for watching.")
        else:
            caption, rest = _("One question, before you go."), 1.0
            said = _("Before you go, here is a question to try for yourself.")
        with self.beat("end", caption, rest=rest), self.saying(said):
            self.play(*(dim(card, 1).lasting(0.8) for card in self.shown))
