"""How a story is presented: look, words and speed. Imports no Manim."""

import re
from collections.abc import Mapping
from contextvars import ContextVar
from dataclasses import dataclass, field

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
        """Swap terms, with their plurals, capitals and articles. `{placeholders}` stay."""
        if not self.terms:
            return text
        terms = {ours.lower(): theirs for ours, theirs in self.terms.items()}
        words = "|".join(map(re.escape, sorted(terms, key=len, reverse=True)))

        def swap(match: re.Match[str]) -> str:
            article, word, plural = match.groups()
            new = terms[word.lower()]
            if word[0].isupper():
                new = new[0].upper() + new[1:]
            if plural:
                new = _plural(new)
            if article:
                return f"{article[0]}{'n' if new[0].lower() in 'aeiou' else ''} {new}"
            return new

        return re.sub(rf"(?<![\w{{-])(an? )?({words})(s)?\b", swap, text, flags=re.IGNORECASE)


def _plural(word: str) -> str:
    if re.search("[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "x", "ch", "sh")) else "s")


# Parts read this, so that they need no theme argument. A ClipScene sets it while it plays.
CURRENT: ContextVar[Direction] = ContextVar("direction")
_PLAIN = Direction()


def direction() -> Direction:
    return CURRENT.get(_PLAIN)


def theme() -> Theme:
    return direction().theme
