"""Whether a translation can be filled in as its English message is."""

import re
from collections.abc import Collection, Sequence

_PLACEHOLDER = re.compile(r"\{\w+\}")
_MAY_BE_LEFT_OUT = {"{noun}", "{singular}"}  # for a word of the right gender


def placeholder_fault(
    english: Sequence[str], translated: Sequence[str], for_many: Collection[int] = ()
) -> str:
    """What is wrong, as the end of a sentence, or "". Each has one text for each plural form.

    A form may say its count in a word, unless it is the last or among those `for_many` counts.
    """
    known = {name for text in english for name in _PLACEHOLDER.findall(text)}
    needed = set(_PLACEHOLDER.findall(english[-1])) - _MAY_BE_LEFT_OUT
    for form, text in enumerate(translated):
        used = set(_PLACEHOLDER.findall(text))
        if unknown := sorted(used - known):
            return f"has {unknown[0]}, but may use {', '.join(sorted(known)) or 'no placeholder'}"
        if re.search("[{}]", _PLACEHOLDER.sub("", text)):
            return "has a brace that belongs to no placeholder"
        may_lack = 0 if form in (*for_many, len(translated) - 1) else 1
        if len(lacking := sorted(needed - used)) > may_lack:
            return f"lacks {' and '.join(lacking)}"
    return ""
