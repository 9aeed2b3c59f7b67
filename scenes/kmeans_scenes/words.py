"""Marks what a student reads, and gives it in the clip's language. Imports no Manim.

A message is a whole sentence or label, with {placeholders} for numbers and names. Choose between
whole messages, and never build one from pieces: other languages put the pieces in another order.
"""

from typing import Self

from kmeans_core.numbers import whole
from kmeans_scenes.direction import direction


class Message(str):
    """Words that know their message, so that a label can shorten a name in them and not ours."""

    english: str
    template: str
    values: dict[str, object]  # of the placeholders, once they are filled

    @classmethod
    def of(cls, english: str, template: str, values: dict[str, object] | None = None) -> Self:
        message = cls(template if values is None else template.format_map(values))
        message.english, message.template, message.values = english, template, values or {}
        return message

    def format(self, /, **values: object) -> str:  # type: ignore[override]
        return Message.of(self.english, str(self), values)


def _(message: str) -> str:
    return Message.of(message, direction().language.translations.gettext(message))


def ngettext(singular: str, plural: str, count: int) -> str:
    return Message.of(singular, direction().language.translations.ngettext(singular, plural, count))


def pgettext(sense: str, message: str) -> str:
    """For a short message that could mean several things."""
    return Message.of(message, direction().language.translations.pgettext(sense, message))


def N_(message: str) -> str:
    """Marks a message that is defined before the language is known. Pass it to `_` when shown."""
    return message


def in_words(count: int) -> str:
    """A small count as a word, and any other in digits."""
    # Note: These stand before “centroids” or “groups”.
    words = {1: _("one"), 2: _("two"), 3: _("three"), 4: _("four")}
    return words.get(count) or whole(count)
