"""Maths whose terms can be coloured and moved one by one."""

import re
from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from kmeans_scenes.direction import theme
from kmeans_scenes.engine.geometry import SMALLEST_TEXT, Box, Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.parts.text import ALIGNMENT, Align
from kmeans_scenes.parts.typeset import typeset_maths

_TERM = re.compile(r"\{\{(\w+):(.*?)\}\}")


def quoted(words: str) -> str:
    """Words for a formula's source, in which a translation's own marks are not markup."""
    return '"' + re.sub(r'["\\]', r"\\\g<0>", words) + '"'


class Formula(Part):
    """Typst maths on the baseline at `at`. `{{name: x^2}}` makes a term; the rest is "".

    The source is markup: write numbers and our own words into it, never a user's text.
    """

    def __init__(
        self,
        source: str,
        at: ArrayLike,
        *,
        size: float = 54,
        colour: str | None = None,
        colours: Mapping[str, str] | None = None,
        align: Align = "left",
        max_width: float = np.inf,
        halo: float = 0,
    ) -> None:
        super().__init__()
        names = ["", *dict.fromkeys(match[1] for match in _TERM.finditer(source))]
        # Typst's output has no names, so each term is marked by a fill with its own blue value.
        marked = _TERM.sub(
            lambda match: f"#text(fill: rgb(0, 0, {names.index(match[1])}), ${match[2].strip()}$)",
            source,
        )
        typeset = typeset_maths(f"#${marked}$")
        self.words = source
        self.size = max(min(size, SMALLEST_TEXT), min(size, max_width / typeset.width))
        self.span = typeset.width * self.size
        origin = np.subtract(at, (self.span * ALIGNMENT[align], 0))
        self.terms = {
            names[index]: Shape(
                outline * self.size + origin,
                fill=(colours or {}).get(names[index], colour or theme().text),
                halo=halo,
                layer=Layer.TEXT,
            )
            for index, outline in typeset.pieces.items()
        }
        self.add(*self.terms.values())

    @property
    def box(self) -> Box:
        return Box.around(np.concatenate([term.outline for term in self.terms.values()]))
