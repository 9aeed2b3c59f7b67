"""Whether a translation can be filled in as its English message is."""

import re
from collections.abc import Sequence

_PLACEHOLDER = re.compile(r"\{[A-Za-z_]\w*\}")
_MAY_BE_LEFT_OUT = {"{noun}", "{singular}"}  # for a word of the right gender


def placeholder_fault(english: Sequence[str], translated: Sequence[str]) -> str:
    """What is wrong, as the end of a sentence, or "". Each has one text for each plural form."""
    known = {name for text in english for name in _PLACEHOLDER.findall(text)}
    for text in translated:
        used = set(_PLACEHOLDER.findall(text))
        if unknown := sorted(used - known):
            return f"has {unknown[0]}, but may use {', '.join(sorted(known)) or 'no placeholder'}"
        if re.search("[{}]", _PLACEHOLDER.sub("", text)):
            return "has a brace that belongs to no placeholder"
        # A plural form may say its count in a word, but the last serves for any number.
        may_lack = 0 if text is translated[-1] else 1
        needed = set(_PLACEHOLDER.findall(english[-1])) - _MAY_BE_LEFT_OUT
        if len(lacking := sorted(needed - used)) > may_lack:
            return f"lacks {' and '.join(lacking)}"
    return ""
