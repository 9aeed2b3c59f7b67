"""The ways to set a cluster's name: on one line, on several, or cut short."""

from collections.abc import Sequence
from itertools import combinations, pairwise

import numpy as np

from kmeans_core.arrays import Floats
from kmeans_scenes.engine.shape import Part
from kmeans_scenes.parts.text import Text

_LINE = 40  # pixels from one line to the next
_WIDE = 220  # pixels. A name that is wider may take another line, or be cut.
_MOST_LINES = 3


class NameForm(Part):
    """Centred lines. It `is_cut` if they do not say the whole name."""

    def __init__(self, name: str, lines: Sequence[str], colour: str, max_width: float) -> None:
        self.lines = [
            Text(
                line,
                (0, 0),
                colour=colour,
                bold=True,
                align="centre",
                middle=True,
                max_width=max_width,
                verbatim=True,
                halo=5,
            )
            for line in lines
        ]
        super().__init__(*self.lines)
        self.words = " ".join(line.words for line in self.lines)
        self.is_cut = self.words.endswith("…") and self.words != name
        self.half = np.array([max(line.span for line in self.lines) + 6, _LINE * len(lines)]) / 2

    def place(self, centre: Floats) -> None:
        for i, line in enumerate(self.lines):
            line.place(centre + np.array([0, _LINE * (i - (len(self.lines) - 1) / 2)]))


def forms_of(name: str, colour: str, others: Sequence[str]) -> list[NameForm]:
    """The widest first. A name is not cut to what one of the `others` also starts with."""
    words, forms = name.split(), [NameForm(name, [name], colour, np.inf)]
    for count in range(2, min(len(words), _MOST_LINES) + 1):
        if 2 * forms[-1].half[0] > _WIDE:
            forms.append(NameForm(name, _balanced(words, count), colour, np.inf))
    for width in (2 * _WIDE, _WIDE):
        if 2 * forms[0].half[0] > 1.2 * width:
            cut = NameForm(name, [name], colour, width)
            if not any(other.startswith(cut.words[:-1]) for other in others):
                forms.append(cut)
    return forms


def _balanced(words: Sequence[str], count: int) -> list[str]:
    ways = (
        [" ".join(words[start:end]) for start, end in pairwise((0, *breaks, len(words)))]
        for breaks in combinations(range(1, len(words)), count - 1)
    )
    return min(ways, key=lambda lines: sum(len(line) ** 2 for line in lines))
