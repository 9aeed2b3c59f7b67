"""Names that the user types: a range of them, and a hint for one that is misspelt."""

from collections.abc import Callable, Iterable, Sequence
from difflib import get_close_matches


def name_range(choice: str, names: Sequence[str]) -> tuple[str, str]:
    """The first and last name of `A..B`, `A..`, `..B` or `A`. They may not be among `names`."""
    first, dots, last = (part.strip() for part in choice.partition(".."))
    first = first or names[0]
    if not dots:
        return first, first
    return first, last or names[-1]


def did_you_mean(
    word: str,
    names: Iterable[str],
    cutoff: float = 0.6,
    spell: Callable[[str], str] = "'{}'".format,
) -> str:
    """A sentence to append to a message, or nothing if no name is as similar as `cutoff`."""
    close = get_close_matches(word, list(names), 1, cutoff)
    return f" Did you mean {spell(close[0])}?" if close else ""
