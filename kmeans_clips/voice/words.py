"""A caption as it is said. The voice reads plain numbers well, so only symbols are spelt out."""

import re
import unicodedata
from collections.abc import Callable

from kmeans_clips.voice import symbols
from kmeans_scenes.direction import Direction, Language, directed

ENGLISH = Language()
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻ⁿᵏ"
_LOWERED = "₀₁₂₃₄₅₆₇₈₉ᵢⱼₖₜ₊"

_Rule = tuple[str, str | Callable[[re.Match[str]], str]]


def spoken(caption: str, language: Language = ENGLISH) -> str:
    """Takes the language, because speech is made in threads that have no direction."""
    with directed(Direction(language=language)):
        for pattern, replacement in _rules():
            caption = re.sub(pattern, replacement, caption)
    return " ".join(caption.split())


def _rules() -> list[_Rule]:
    """In the order in which they apply."""
    words, units = symbols.symbol_words(), symbols.unit_words()
    unit = "|".join(map(re.escape, units))
    return [
        # After a single letter, as in x_g, it is more likely a subscript.
        (
            rf"(?<=\w\w)(?:_({unit})(?!\w)| ?[(\[]({unit})[)\]])",
            lambda match: f" {units[match[1] or match[2]]} ",
        ),
        (r"(?<=\()(\d+)-(\d+)(?=\))", r"\1→\2"),
        (r"(?<=[a-z]{2})\.(?=[A-Z][a-z])", " "),  # Sepal.Length
        (r"[\[\]]", " "),  # Piper takes what stands in double brackets for phonemes.
        (r"‖([^‖]+)‖", lambda match: f" {symbols.length_of(match[1])} "),
        (rf"(?<=\b10)[{_RAISED}]+", lambda match: f" {symbols.power(match[0], of_ten=True)} "),
        (rf"[{_RAISED}]+", lambda match: f" {symbols.power(match[0])} "),
        (rf"[{_LOWERED}]+", lambda match: f" {unicodedata.normalize('NFKC', match[0])} "),
        (r"(?<=\d)[–](?=\d)", "→"),
        (r"(?<![\w)])-(?=\d)| - (?=\w\b|\d)", "−"),
        (r"\bn_init\b", "n init"),
        (r"(?<=[\d)])\s*/\s*(?=[\d(])", lambda match: f" {symbols.over()} "),
        (r"(?<=\d)(?=[xyz]\b)", " "),
        (r"\b([nk])\(", r"\1×("),
        ("|".join(map(re.escape, words)), lambda match: f" {words[match[0]]} "),
        (r"[α-ωµ]", lambda match: " mu " if match[0] == "µ" else _greek(match)),
        (r"^\s*…", ""),
        (r"…\s*$", ","),
        (r"\s*[…·—–]\s*", ", "),
        (r"[_{}()“”\"]", " "),
        (r"\s+([.,:;?!])(?=\s|$)", r"\1"),
    ]


def _greek(match: re.Match[str]) -> str:
    return f" {unicodedata.name(match[0]).split()[-1].lower().replace('lamda', 'lambda')} "
