"""Our terms, and a course's own words in their place. Imports no Manim."""

import re
from collections.abc import Mapping, Sequence

# Phrases in which one of our terms is an ordinary word with another meaning.
_OTHER_SENSES = (
    r"round(?= blobs| groups)|(?<=not )round",
    r"(?<=meet at one )point",
    r"start(?= with\b| anywhere| small)|(?<=you )start|(?<=centroids )start",
    r"(?<=loop )runs?|run(?= the loop)",
    r"draws(?= straight)",
    r"step(?= away| downhill)",
)
# Points that are not the table's rows, and so keep their name when the rows have a noun.
_MADE_UP_POINTS = r"(?<=twelve )points|(?<=four other )points|(?<=made-up )points?"


def with_noun(text: str, singular: str, plural: str) -> str:
    """With the rows' own noun for "point"."""
    return swapped(text, {"point": singular, "points": plural}, (*_OTHER_SENSES, _MADE_UP_POINTS))


def swapped(
    text: str, terms: Mapping[str, str], other_senses: Sequence[str] = _OTHER_SENSES
) -> str:
    """With their plurals, capitals and articles. `{placeholders}` stay."""
    kept = {match.start() for match in re.finditer("|".join(other_senses), text, re.IGNORECASE)}

    def swap(match: re.Match[str]) -> str:
        if match.start(2) in kept:
            return match[0]
        article, word, plural = match.groups()
        new = _theirs(word, terms)
        if plural:
            new = plural_of(new)
        if article:
            return f"{article[0]}{'n' if new[0].lower() in 'aeiou' else ''} {new}"
        return new

    return re.sub(rf"(?<![\w{{-])(an? )?({_any_of(terms)})(s)?\b", swap, text, flags=re.IGNORECASE)


def swapped_as_written(text: str, terms: Mapping[str, str]) -> str:
    """Whole words with their capitals, for a language whose plurals and articles we do not know."""
    if not terms:
        return text
    pattern = rf"(?<![\w{{-])(?:{_any_of(terms)})(?!\w)"
    return re.sub(pattern, lambda match: _theirs(match[0], terms), text, flags=re.IGNORECASE)


def _any_of(terms: Mapping[str, str]) -> str:
    """A pattern for our words, in which the longest comes first."""
    return "|".join(map(re.escape, sorted(map(str.lower, terms), key=len, reverse=True)))


def _theirs(word: str, terms: Mapping[str, str]) -> str:
    """With a capital where ours has one."""
    new = {ours.lower(): theirs for ours, theirs in terms.items()}[word.lower()]
    return new[0].upper() + new[1:] if word[0].isupper() else new


def plural_of(word: str) -> str:
    if re.search("[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "x", "ch", "sh")) else "s")
