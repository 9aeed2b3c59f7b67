"""The error for translated words that do not fit their place. Imports no Manim."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from kmeans_core.errors import InputError


@dataclass(frozen=True)
class Overflow:
    words: str
    english: str  # the message that they translate, or "" if they are made of several
    characters: int  # about how many too many

    def __str__(self) -> str:
        english = " ".join(self.english.split())
        source = f", the translation of “{english}”," if english else ""
        unit = "character" if self.characters == 1 else "characters"
        return f"“{self.words}”{source} must be about {self.characters} {unit} shorter."


class Overlong(InputError):
    @classmethod
    def listing(cls, overflows: Iterable[Overflow]) -> Self:
        lines = "".join(f"\n  {overflow}" for overflow in overflows)
        return cls(
            f"Some words do not fit their place, even at the smallest size:{lines}\n"
            "Give shorter ones in a .po file; kmeans-clips translation writes one to start from. "
            "If your theme has a font of its own, a narrower one may do."
        )
