"""Rewriting a text by a list of regular expressions."""

import re
from collections.abc import Callable, Iterable

Rule = tuple[str, str | Callable[[re.Match[str]], str]]

OPERATOR = "[+−=≤≥<>×]"
WHOLE_NUMBER = r"(?<![\w–/×-])(?<!\d[.,])"  # Not decimals, nor the end of a range or a fraction.


def rewritten(text: str, rules: Iterable[Rule]) -> str:
    """Each rule sees what the earlier ones have left."""
    for pattern, replacement in rules:
        text = re.sub(pattern, replacement, text)
    return text
