"""Which way a phrase runs. Imports no Manim."""

import re
import unicodedata

_RIGHT_TO_LEFT_ISOLATE, _END_OF_ISOLATE = "\u2067", "\u2069"
_ISOLATED = re.compile(f"[\u2066-\u2068].*?{_END_OF_ISOLATE}")
_RUNS_LEFTWARDS = {"L": False, "R": True, "AL": True}  # by Unicode's bidirectional class


def runs_right_to_left(phrase: str) -> bool:
    """As most of its words do, or else as the first.

    The first letter alone would turn round an English caption that starts with a Hebrew name.
    """
    if phrase.isascii():
        return False
    votes = []
    for word in _ISOLATED.sub(" ", phrase).split():
        classes = (unicodedata.bidirectional(letter) for letter in word)
        votes += [_RUNS_LEFTWARDS[each] for each in classes if each in _RUNS_LEFTWARDS][:1]
    if 2 * sum(votes) == len(votes):
        return bool(votes) and votes[0]
    return 2 * sum(votes) > len(votes)


def isolated(name: str) -> str:
    """A name that keeps its own direction inside a message, and leaves that of the message."""
    if runs_right_to_left(name):
        return f"{_RIGHT_TO_LEFT_ISOLATE}{name}{_END_OF_ISOLATE}"
    return name
