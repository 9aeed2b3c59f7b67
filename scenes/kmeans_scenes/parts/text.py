"""A label: one line of text, or a few where there is room."""

import math
import re
from collections.abc import Iterator
from typing import Literal, Self

import numpy as np
from manim import linear
from numpy.typing import ArrayLike

from kmeans_scenes.direction import direction, theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import SMALLEST_TEXT, Box, Layer
from kmeans_scenes.engine.shape import Shape
from kmeans_scenes.engine.tween import Update
from kmeans_scenes.line_breaks import halves, one_line, unbroken, wrapped
from kmeans_scenes.overflow import Overflow
from kmeans_scenes.parts.motion import animation, phase
from kmeans_scenes.parts.typeset import Typeset, typeset_text
from kmeans_scenes.parts.writing import isolated, runs_right_to_left
from kmeans_scenes.words import Message

Align = Literal["left", "centre", "right"]
ALIGNMENT = {"left": 0.0, "centre": 0.5, "right": 1.0}
LEADING = 40  # pixels from one baseline to the next, at the smallest size
_CAP_HEIGHT = 0.727
_CONTROL_CHARACTERS = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_WORD = re.compile(r"[^\W\d_]{2}")
_SHORTEST_NAME = 6  # characters that are left of one


def width_of(words: str) -> float:
    """In pixels, at the smallest size."""
    words, style = _printable(words), (400, False, theme().font, theme().font_files)
    if not words:
        return 0.0
    return typeset_text(words, runs_right_to_left(words), *style).width * SMALLEST_TEXT


def _printable(words: str) -> str:
    """Control characters are invisible, but a font would draw them as boxes."""
    return _CONTROL_CHARACTERS.sub("", one_line(words))


def _with_shorter_names(words: str) -> Iterator[str]:
    """A message with ever less of the lecturer's names in it. Figures and our words stay whole."""
    if not isinstance(words, Message):
        return
    names = {
        key: value.strip("\u2067\u2069")
        for key, value in words.values.items()
        if type(value) is str and sum(map(str.isalpha, value)) > _SHORTEST_NAME
    }
    for kept in range(max(map(len, names.values()), default=0) - 2, _SHORTEST_NAME - 1, -1):
        cut = {
            key: isolated(name[:kept].rstrip() + "…")
            for key, name in names.items()
            if len(name) > kept + 1
        }
        yield words.template.format_map(words.values | cut)


class Text(Shape):
    """Words whose last line stands on the baseline at `at`, or centred on its height if `middle`.

    Words wider than `max_width` shrink to the smallest size, and then take up to `max_lines`.
    After that the names in a message are shortened, and at last the words themselves; a scene
    refuses to show a translation so. `verbatim` marks a user's words, which `--terms` must not
    touch. `tabular` digits do not jitter. A line of a longer text is told if that runs `leftwards`.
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
        max_lines: int = 1,
        tabular: bool = False,
        verbatim: bool = False,
        leftwards: bool | None = None,
        halo: float = 0,
        layer: float = Layer.TEXT,
    ) -> None:
        super().__init__(fill=colour or theme().text, halo=halo, layer=layer)
        self.at = np.asarray(at, dtype=float)
        self._style = (600 if bold else 400, tabular, theme().font, theme().font_files)
        self._full_size, self._max_width, self._max_lines = size, max_width, max_lines
        self._align, self._middle, self._upwards = align, middle, upwards
        self._verbatim, self._leftwards = verbatim, leftwards
        self._room = max_width / min(size, SMALLEST_TEXT)  # in ems
        self.set_text(words)

    def set_text(self, words: str) -> Self:
        self._given, self._lacking = words, 0
        self.lines = self._fitted(words)
        self.words = " ".join(self.lines)
        typesets = [self._typeset(line) for line in self.lines]
        width = max(each.width for each in typesets)
        largest = self._full_size if len(typesets) == 1 else min(self._full_size, SMALLEST_TEXT)
        self.size = min(largest, self._max_width / max(width, 1e-9))
        self.span = width * self.size  # in pixels
        rises = LEADING / SMALLEST_TEXT * np.arange(len(typesets))[::-1]
        if self._middle:
            rises = rises - (rises[0] + _CAP_HEIGHT) / 2
        inks = (
            outlines.joined(*each.pieces.values()) - (each.width * ALIGNMENT[self._align], rise)
            for each, rise in zip(typesets, rises, strict=True)
        )
        ink = outlines.joined(*inks) * self.size
        self._ink = ink[:, ::-1] * (1, -1) if self._upwards else ink
        return self.place(self.at)

    def place(self, at: ArrayLike, scale: float = 1.0) -> Self:
        self.at = np.asarray(at, dtype=float)
        return self.set_outline(self._ink * scale + self.at)

    def overflow(self, frame: Box) -> Overflow | None:
        """What is lost of our own words, to `max_width` or beyond the frame, if they show."""
        given = self._given
        is_ours = isinstance(given, Message) or (not self._verbatim and _WORD.search(given))
        if not (is_ours and len(self.points) and self.fill_rgbas[0, 3] > 0):
            return None
        box = self.box
        outside = max(0, frame.left - box.left) + max(0, box.right - frame.right)
        lacking = self._lacking + math.ceil(len(self.words) * outside / box.width)
        if not lacking or not box.overlaps(frame):
            return None
        english = given.english if isinstance(given, Message) else ""
        return Overflow(self._in_course_terms(given), english, lacking)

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

    def _in_course_terms(self, words: str) -> str:
        return _printable(words if self._verbatim else direction().in_course_terms(words))

    def _typeset(self, line: str) -> Typeset:
        if not line:
            return Typeset({}, 0.0)
        leftwards = runs_right_to_left(self._given) if self._leftwards is None else self._leftwards
        return typeset_text(line, leftwards, *self._style)

    def _width(self, line: str) -> float:
        return self._typeset(line).width

    def _fitted(self, given: str) -> list[str]:
        words = self._in_course_terms(given)
        if lines := self._whole(words):
            return lines
        shortest = words
        for shortest in map(self._in_course_terms, _with_shorter_names(given)):
            if lines := self._whole(shortest):
                return lines
        kept = len(shortest)
        while kept and not self._whole(shortest[:kept].rstrip()):
            kept = self._fewer(shortest, kept)
        self._lacking = len(shortest) - kept
        kept = len(words)
        while kept and not (lines := self._whole(words[:kept].rstrip() + "…")):
            kept = self._fewer(words, kept)
        return lines or ["…"]

    def _fewer(self, words: str, kept: int) -> int:
        """The next number of characters to try, when `kept` are too many."""
        share = self._max_lines * self._room / (self._width(words[:kept].rstrip() + "…") or 1)
        return max(0, min(kept - 1, int(kept * share) + 1))

    def _whole(self, words: str) -> list[str]:
        """Lines that hold the words and break none of them, or no lines if there are none such."""
        if not words or self._width(words) <= self._room:
            return [words]
        if self._max_lines == 1:
            return []
        if max(map(self._width, lines := halves(words))) <= self._room:
            return lines
        if any(self._width(piece.strip()) > self._room for piece in unbroken(words)):
            return []
        lines = wrapped(words, self._room, self._width)
        return lines if len(lines) <= self._max_lines else []
