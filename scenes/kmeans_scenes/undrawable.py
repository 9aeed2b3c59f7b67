"""The error for a character that no font can draw. Imports no Manim."""

import unicodedata
from typing import Self

from kmeans_core.errors import InputError
from kmeans_scenes.direction import direction


class Undrawable(InputError):
    character = ""

    @classmethod
    def in_words(cls, character: str, words: str) -> Self:
        """Names the option that the character came from, or else quotes the words round it."""
        given = direction()
        places = {"the title": given.title or ""}
        for beat, caption in given.rewordings.items():
            places[f"the caption of beat '{beat}',"] = caption
        for ours, theirs in given.terms.items():
            places[f"your term for '{ours}',"] = theirs
        found = ((place, text) for place, text in places.items() if character in text)
        place, text = next(found, ("the text", words))
        return cls._at(character, place, text)

    def in_column(self, name: str) -> Self:
        return self._at(self.character, "the column name", name)

    @classmethod
    def _at(cls, character: str, place: str, text: str) -> Self:
        name = f"U+{ord(character):04X} {unicodedata.name(character, '')}".strip()
        message = (
            f"No font here can draw '{character}' ({name}) in {place} '{text}'. Write it another "
            "way, or install a font that has it in plain outlines, such as one of the Noto fonts."
        )
        # Bytes that were not valid text cannot be printed as they are.
        error = cls(message.encode(errors="replace").decode())
        error.character = character
        return error
