"""How a story is presented: look, words and speed. Imports no Manim."""

from collections.abc import Mapping
from contextvars import ContextVar
from dataclasses import dataclass, field

from kmeans_scenes.terms import swapped
from kmeans_scenes.theme import DARK, Theme


@dataclass(frozen=True)
class Direction:
    theme: Theme = DARK
    title: str | None = None
    pace: float = 1.0
    captions: bool = True
    terms: Mapping[str, str] = field(default_factory=dict)  # our word to the course's word
    rewordings: Mapping[str, str] = field(default_factory=dict)  # beat name to caption
    least_seconds: Mapping[str, float] = field(default_factory=dict)  # beat name to length

    def in_course_terms(self, text: str) -> str:
        return swapped(text, self.terms) if self.terms else text


# Parts read this, so that they need no theme argument. A ClipScene sets it while it plays.
CURRENT: ContextVar[Direction] = ContextVar("direction")
_PLAIN = Direction()


def direction() -> Direction:
    return CURRENT.get(_PLAIN)


def theme() -> Theme:
    return direction().theme
