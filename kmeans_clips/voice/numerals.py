"""Numbers as a voice must be given them: 34.437 is large in Spain and small in Mexico."""

import re
from functools import cache

from babel import Locale, UnknownLocaleError

_NO_BREAK_SPACES = "\u00a0\u202f"
# eSpeak takes a comma for a group mark in these, although they write it as the decimal mark.
_NEED_A_POINT = ("ka", "kk", "lb")


def plain_numbers(text: str, locale: str, voice_language: str) -> str:
    """From the locale's marks to no grouping, and the decimal mark that the voice expects."""
    group, decimal = _marks(locale)
    if voice_language == "en" and (group, decimal) == _marks("en"):
        return text
    groups = _NO_BREAK_SPACES + (" " if group.isspace() else group)
    grouped = rf"(?<!\d)(?<!\d[.,])[1-9]\d{{0,2}}(?:[{groups}]\d{{3}})+(?!\d)"
    text = re.sub(grouped, lambda match: re.sub(r"\D", "", match[0]), text)
    if voice_language == "es":  # Both marks are in use, and each is said by its own name.
        return text
    expected = "." if voice_language in _NEED_A_POINT else _marks(voice_language)[1]
    return re.sub(rf"(?<=\d){re.escape(decimal)}(?=\d)", expected, text)


@cache
def _marks(locale: str) -> tuple[str, str]:
    """For groups and for decimals."""
    try:
        symbols = Locale.parse(locale).number_symbols["latn"]
    except (ValueError, UnknownLocaleError):  # eSpeak has languages that Babel lacks.
        return _marks("en")
    return symbols["group"], symbols["decimal"]
