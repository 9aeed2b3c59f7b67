"""One bar, divided among the columns by their shares of the squared distances."""

from kmeans_core.arrays import Floats
from kmeans_core.numbers import percent
from kmeans_core.stories.scaling import ScalingStory, Side
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape, set_visibility
from kmeans_scenes.engine.tween import Update
from kmeans_scenes.parts.motion import animation, between, phase
from kmeans_scenes.parts.text import Text
from kmeans_scenes.scaling.columns import name_of, share_in_words
from kmeans_scenes.theme import mix
from kmeans_scenes.words import _

BAR_ROWS = 110  # pixels, with the heading
_HEIGHT = 62
_PADDING = 16


class ShareBar(Part):
    """The widest column comes first, in the warning colour until it is standardised."""

    def __init__(self, story: ScalingStory, side: Side, box: Box) -> None:
        self._data, self._side, self._box = story.data, side, box.bottom_part(_HEIGHT)
        self._order = story.widest_first
        self._segments = [Shape(fill=theme().text, layer=Layer.POINTS) for _column in self._order]
        self._heading = Text(
            _("Share of the squared distances"),
            (box.left, box.top + 28),
            colour=theme().secondary,
            max_width=box.width,
        )
        self._labels = self._labels_of(side)
        super().__init__(self._heading, *self._segments, self._labels)
        self._draw(side.shares, self._colours(side))

    @property
    def labelled(self) -> int:
        return len(self._labels.members)

    @animation(1.2)
    def fill(self) -> Update:
        side, colours = self._side, self._colours(self._side)

        def update(progress: float) -> None:
            self._draw(side.shares * progress, colours)
            set_visibility(self._heading, phase(progress, 0, 0.3))
            set_visibility(self._labels, phase(progress, 0.8, 1))

        return update

    @animation(1.8)
    def change_to(self, side: Side) -> Update:
        before, old, new = self._side, self._labels, self._labels_of(side)
        self._side, self._labels = side, new
        colours = list(zip(self._colours(before), self._colours(side), strict=True))

        def update(progress: float) -> None:
            shares = between(before.shares, side.shares, progress)
            self._draw(shares, [mix(*pair, progress) for pair in colours])
            labels = old if progress < 0.5 else new
            self.hold(self._heading, *self._segments, labels)
            set_visibility(labels, 1 - phase(progress, 0, 0.15) + phase(progress, 0.85, 1))

        return update

    def _draw(self, shares: Floats, colours: list[str]) -> None:
        for segment, box, colour in zip(self._segments, self._boxes(shares), colours, strict=True):
            segment.set_outline(outlines.rectangle(box)).paint(fill=colour)

    def _boxes(self, shares: Floats) -> list[Box]:
        box, widths = self._box, shares[self._order] * self._box.width
        return [
            Box(right - width, box.top, right, box.bottom)
            for right, width in zip(box.left + widths.cumsum(), widths, strict=True)
        ]

    def _colours(self, side: Side) -> list[str]:
        greys = [mix(theme().page, theme().text, share) for share in (0.85, 0.36)]
        colours = [greys[i % 2] for i in range(len(self._order))]
        return colours if side.data.scaled else [theme().warning, *colours[1:]]

    def _labels_of(self, side: Side) -> Part:
        """Each segment says as much as fits. Equal ones without any room say it once."""
        labels = Part()
        segments = zip(self._order, self._boxes(side.shares), self._colours(side), strict=True)
        for column, box, colour in segments:
            share = share_in_words(side.shares[column])
            full = _("{column} {share}").format(column=name_of(self._data, column), share=share)
            for words in (full, share) if box.width > 4 * _PADDING else ():
                at, ink = (box.left + _PADDING, box.centre[1]), theme().ink_on(colour)
                label = Text(words, at, colour=ink, bold=True, middle=True, verbatim=True)
                if label.span <= box.width - 2 * _PADDING:
                    labels.add(label)
                    break
        if side.data.scaled and not labels.members:
            return self._one_label(percent(side.shares.max()))
        return labels

    def _one_label(self, share: str) -> Part:
        """Beside the heading, or else under the bar, so that it hides no segment."""
        # Note: Each column's share.
        box, words = self._box, _("{share} each").format(share=share)
        label = Text(words, (box.right, self._heading.at[1]), bold=True, align="right")
        if self._heading.span + label.span + _PADDING > box.width:
            label.place((box.right, box.bottom + 52))
        return Part(label)
