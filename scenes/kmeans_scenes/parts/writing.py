"""Which way a phrase runs. Imports no Manim."""

import re
import unicodedata
from functools import cache

from kmeans_core.numbers import LOCALE

_LEFT_TO_RIGHT_ISOLATE, _RIGHT_TO_LEFT_ISOLATE, _END_OF_ISOLATE = "\u2066", "\u2067", "\u2069"
_ISOLATED = re.compile(f"[\u2066-\u2068].*?{_END_OF_ISOLATE}")
_RUNS_LEFTWARDS = {"L": False, "R": True, "AL": True}  # by Unicode's bidirectional class
_NUMBER = r"[−+]?[0-9]+(?:[.,\u00a0\u202f][0-9]+)*"
_LATIN = r"[A-Za-z][A-Za-z0-9]*(?:[- ][A-Za-z]+)*"
_TERM = rf"(?:\({_NUMBER}(?:[,;] {_NUMBER})+\)|(?:{_NUMBER}(?:{_LATIN})?|{_LATIN})(?:[%²]|\+\+)?)"
_SIGN = "[−+×/÷=≈<>≤≥–]"
_MATHS = re.compile(rf"{_TERM}(?: ?{_SIGN} ?{_TERM})*×?")


def runs_right_to_left(phrase: str) -> bool:
    """As most of its words do, or else as the first.

    The first letter alone would turn round an English caption that starts with a Hebrew name.
    In a language that runs so, one word is enough, however many symbols stand round it.
    """
    if phrase.isascii():
        return False
    votes = []
    for word in _ISOLATED.sub(" ", phrase).split():
        classes = (unicodedata.bidirectional(letter) for letter in word)
        votes += [_RUNS_LEFTWARDS[each] for each in classes if each in _RUNS_LEFTWARDS][:1]
    if any(votes) and _language_runs_right_to_left(LOCALE.get()):
        return True
    if 2 * sum(votes) == len(votes):
        return bool(votes) and votes[0]
    return 2 * sum(votes) > len(votes)


@cache
def _language_runs_right_to_left(locale: str) -> bool:
    from babel import Locale

    return Locale.parse(locale).text_direction == "rtl"


def with_maths_isolated(line: str) -> str:
    """In a line that runs right to left, −3, (1, 2) and 8 − 5 would otherwise be turned round."""

    def isolate(match: re.Match[str]) -> str:
        is_plain = not re.search(f"{_SIGN}|[(²]", match[0])
        return match[0] if is_plain else f"{_LEFT_TO_RIGHT_ISOLATE}{match[0]}{_END_OF_ISOLATE}"

    return _MATHS.sub(isolate, line)


def isolated(name: str) -> str:
    """A name that keeps its own direction inside a message, and leaves that of the message."""
    if runs_right_to_left(name):
        return f"{_RIGHT_TO_LEFT_ISOLATE}{name}{_END_OF_ISOLATE}"
    return name
