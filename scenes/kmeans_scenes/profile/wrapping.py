"""A user's names and headings, broken into lines."""

import re

from kmeans_scenes.parts.text import width_of

LINE = 40  # pixels from one baseline to the next
# After a space, an underscore, a slash or a hyphen between letters, and inside camelCase.
_BREAKS = re.compile(r"(?<=[ _/])|(?<=[^\W\d][-.])|(?<=[a-z])(?=[A-Z])")


def wrapped(words: str, width: float, most: int) -> list[str]:
    """At the smallest size. Of too many lines the middle goes: names often differ at the end."""
    pieces = [
        part for piece in _BREAKS.split(" ".join(words.split())) for part in _cut(piece, width)
    ]
    lines: list[str] = []
    for piece in pieces:
        if lines and width_of(lines[-1] + piece) <= width:
            lines[-1] += piece
        else:
            lines.append(piece)
    if len(lines) > most:
        # `Text` shortens a single line by itself.
        lines = [*lines[: most - 1], _ending(pieces, width)] if most > 1 else ["".join(pieces)]
    return [line.strip() for line in lines]


def _cut(piece: str, width: float) -> list[str]:
    """A word that no line can hold, in parts that one can."""
    if len(piece) <= 1 or width_of(piece) <= width:
        return [piece] if piece else []
    half = len(piece) // 2
    return _cut(piece[:half], width) + _cut(piece[half:], width)


def _ending(pieces: list[str], width: float) -> str:
    ending = pieces[-1]
    for piece in pieces[-2::-1]:
        if width_of(f"…{piece}{ending}") > width:
            break
        ending = piece + ending
    return f"…{ending}"
