"""Where a line may break, in writing with spaces and without. Imports no Manim."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from itertools import pairwise

# A no-break space holds together a French number, or a word and its question mark.
_BREAKING_SPACE = re.compile(r"[^\S\u00a0\u202f]+")
_NEVER_FIRST = "、。，．：；？！）］｝」』】〉》”’…·ー々%.,:;?!)]\u2069"
_NEVER_LAST = "（［｛「『【〈《“‘([\u2067"
SENTENCE_ENDS, PAUSES = ".?!。？！", ":;,：；，、"


def one_line(text: str) -> str:
    return _BREAKING_SPACE.sub(" ", text).strip()


def length(text: str) -> int:
    """In letters. A Chinese character is as wide as two, and takes as long to read."""
    return len(text) if text.isascii() else len(text) + sum(map(_is_wide, text))


def breaks(text: str) -> list[int]:
    """The indices at which a line may end: before a space, or beside a Chinese character."""
    return [i for i, pair in enumerate(pairwise(text), 1) if _may_part(*pair)]


def unbroken(text: str) -> list[str]:
    """The pieces between the breaks. A space goes with the piece after it."""
    return [text[start:end] for start, end in pairwise([0, *breaks(text), len(text)])]


def wrapped(text: str, room: float, measure: Callable[[str], float] = length) -> list[str]:
    """Each line as full as it can be. A word that no line can hold is broken anywhere."""
    lines: list[str] = []
    for piece in _pieces(one_line(text), room, measure):
        if lines and measure(lines[-1] + piece) <= room:
            lines[-1] += piece
        elif piece.strip():
            lines.append(piece.lstrip())
    return [line.rstrip() for line in lines]


def halves(text: str) -> list[str]:
    """Broken nearest to the middle, or at punctuation not far from it. One word stays whole."""

    def unevenness(i: int) -> float:
        bonus = 6 if text[i - 1] in f".。{PAUSES}" else 0
        return abs(length(text[:i]) - length(text) / 2) - bonus

    cut = min(breaks(text), key=unevenness, default=None)
    return [text] if cut is None else [text[:cut], text[cut:].lstrip()]


def _pieces(text: str, room: float, measure: Callable[[str], float]) -> Iterator[str]:
    for piece in unbroken(text):
        if measure(piece.lstrip()) <= room:
            yield piece
        else:
            starts = [i for i, letter in enumerate(piece) if not i or not _is_accent(letter)]
            yield from (piece[start:end] for start, end in pairwise([*starts, len(piece)]))


def _may_part(before: str, after: str) -> bool:
    if " " in (before, after):
        return after == " "
    is_held = before in _NEVER_LAST or after in _NEVER_FIRST or _is_accent(after)
    return not is_held and (_is_wide(before) or _is_wide(after))


def _is_wide(character: str) -> bool:
    return unicodedata.east_asian_width(character) in ("W", "F")


def _is_accent(character: str) -> bool:
    return unicodedata.category(character).startswith("M")
