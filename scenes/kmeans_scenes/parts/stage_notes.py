"""The words in a stage's corner that explain its hollow marks and their sizes."""

import numpy as np

from kmeans_core.arrays import Floats
from kmeans_core.numbers import whole
from kmeans_scenes.direction import theme
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.engine.shape import Part
from kmeans_scenes.parts.text import Text
from kmeans_scenes.words import _, ngettext

NOTE_HEIGHT = 44
_BADGE_REACH = 70  # pixels, with the arrow of one that waits at the edge


class StageNotes(Part):
    """Each note goes where it covers the fewest marks. `places` are their boxes."""

    def __init__(self, box: Box, pixels: Floats, radii: Floats, badges: Floats, flat: bool) -> None:
        super().__init__()
        self._box, self._flat = box, flat
        self._pixels, self._radii, self._badges = pixels, radii, badges
        self.places: list[Box] = []
        self.key: Text | None = None

    def explain_areas(self) -> None:
        self.key = self.write(_("area shows the number of rows"))

    def count_beyond(self, count: int) -> None:
        # Note: Of points, outside the picture.
        note = ngettext("{count} lies beyond the edge", "{count} lie beyond the edge", count)
        self.write(note.format(count=whole(count)))

    def write(self, words: str) -> Text | None:
        text = Text(words, (0, 0), colour=theme().secondary, middle=True, halo=4)
        room = self._box.trimmed(20, 8, 20, 8)
        if text.span > room.width or room.height < 4 * NOTE_HEIGHT:
            return None  # A thumbnail has no room for words.
        top, bottom = room.top_part(NOTE_HEIGHT), room.bottom_part(NOTE_HEIGHT)
        # The bottom right is left to a scene's own note, and a number line's top to its borders.
        upper, lower = (
            [top.left_part(text.span), top.right_part(text.span)],
            [bottom.left_part(text.span)],
        )
        # One line further in, words clear the pinned points or another note.
        upper += [each.moved(0, NOTE_HEIGHT) for each in upper]
        lower += [each.moved(0, -NOTE_HEIGHT) for each in lower]
        place = min(lower + upper if self._flat else upper + lower, key=self._cost)
        self.places.append(place)
        self.add(text.place((place.left, place.centre[1])))
        return text

    def _cost(self, place: Box) -> float:
        if any(place.overlaps(other) for other in self.places):
            return np.inf
        marks, badges = (np.hypot(*(place.clamp(at) - at).T) for at in (self._pixels, self._badges))
        return float((marks < self._radii).sum() + 20 * (badges < _BADGE_REACH).sum())
