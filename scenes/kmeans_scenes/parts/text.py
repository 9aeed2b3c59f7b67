"""One line of text."""

import re
from typing import Literal, Self

import numpy as np
from manim import linear
from numpy.typing import ArrayLike

from kmeans_scenes.direction import direction, theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import SMALLEST_TEXT, Layer
from kmeans_scenes.engine.shape import Shape
from kmeans_scenes.engine.tween import Update
from kmeans_scenes.parts.motion import animation, phase
from kmeans_scenes.parts.typeset import Typeset, typeset_text

Align = Literal["left", "centre", "right"]
ALIGNMENT = {"left": 0.0, "centre": 0.5, "right": 1.0}
_CAP_HEIGHT = 0.727
_CONTROL_CHARACTERS = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def width_of(words: str) -> float:
    """In pixels, at the smallest size."""
    words, style = _one_line(words), (400, False, theme().font, theme().font_files)
    return typeset_text(words, *style).width * SMALLEST_TEXT if words else 0.0


def _one_line(words: str) -> str:
    """Control characters are invisible, but a font would draw them as boxes."""
    return _CONTROL_CHARACTERS.sub("", " ".join(words.split()))


class Text(Shape):
    """Words that stand on the baseline at `at`, or are centred on its height if `middle`.

    Words wider than `max_width` shrink to the smallest size, and then are shortened. `verbatim`
    marks a user's words, which `--terms` must not touch. `tabular` digits do not jitter.
    """

    def __init__(
        self,
        words: str,
        at: ArrayLike,
        *,
        size: float = SMALLEST_TEXT,
        colour: str | None = None,
        bold: bool = False,
        align: Align = "left",
        middle: bool = False,
        upwards: bool = False,
        max_width: float = np.inf,
        tabular: bool = False,
        verbatim: bool = False,
        halo: float = 0,
        layer: float = Layer.TEXT,
    ) -> None:
        super().__init__(fill=colour or theme().text, halo=halo, layer=layer)
        self.at = np.asarray(at, dtype=float)
        self._style = (600 if bold else 400, tabular, theme().font, theme().font_files)
        self._full_size, self._max_width, self._verbatim = size, max_width, verbatim
        self._align, self._middle, self._upwards = align, middle, upwards
        self.set_text(words)

    def set_text(self, words: str) -> Self:
        self._given = words
        if not self._verbatim:
            words = direction().in_course_terms(words)
        self.words = self._fitted(_one_line(words))
        typeset = self._typeset(self.words)
        self.size = min(self._full_size, self._max_width / max(typeset.width, 1e-9))
        self.span = typeset.width * self.size  # in pixels
        anchor = (typeset.width * ALIGNMENT[self._align], -_CAP_HEIGHT / 2 if self._middle else 0)
        ink = (outlines.joined(*typeset.pieces.values()) - anchor) * self.size
        self._ink = ink[:, ::-1] * (1, -1) if self._upwards else ink
        return self.place(self.at)

    def place(self, at: ArrayLike, scale: float = 1.0) -> Self:
        self.at = np.asarray(at, dtype=float)
        return self.set_outline(self._ink * scale + self.at)

    @animation(0.3, linear)
    def change(self, words: str, colour: str | None = None) -> Update:
        """Fade to other words. Nothing happens if they and their colour are the same."""
        opacity = self._opacity
        same = words == self._given and colour in (None, self._fill)

        def update(progress: float) -> None:
            if progress >= 0.4 and (words, colour or self._fill) != (self._given, self._fill):
                self.set_text(words).paint(fill=colour)
            if not same:
                self.paint(
                    opacity=opacity * (1 - phase(progress, 0, 0.4) + phase(progress, 0.4, 1))
                )

        return update

    def _typeset(self, words: str) -> Typeset:
        return typeset_text(words, *self._style) if words else Typeset({}, 0.0)

    def _fitted(self, words: str) -> str:
        room = self._max_width / min(self._full_size, SMALLEST_TEXT)
        shown, kept = words, len(words)
        while kept and (width := self._typeset(shown).width) > room:
            kept = min(kept - 1, int(kept * room / width) + 1)
            shown = words[:kept].rstrip() + "…"
        return shown
