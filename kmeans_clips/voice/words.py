"""A caption as it is said. The voice reads plain numbers well, so those stay in digits."""

import re
import unicodedata

from kmeans_clips.voice import symbols
from kmeans_clips.voice.numerals import plain_numbers
from kmeans_clips.voice.respelling import respelt
from kmeans_clips.voice.rules import Rule, rewritten
from kmeans_scenes.direction import Direction, Language, directed

ENGLISH = Language()
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻ⁿᵏ"
_LOWERED = "₀₁₂₃₄₅₆₇₈₉ᵢⱼₖₜ₊"


def for_voice(caption: str, language: Language, voice_language: str) -> str:
    """The clip's language says what is meant, and the voice's how it must be spelt."""
    text = plain_numbers(unicodedata.normalize("NFC", caption), language.locale, voice_language)
    return spoken(respelt(text, voice_language), language)


def spoken(caption: str, language: Language = ENGLISH) -> str:
    """Takes the language, because speech is made in threads that have no direction."""
    with directed(Direction(language=language)):
        return " ".join(rewritten(caption, _rules(code_of(language))).split())


def code_of(language: Language) -> str:
    """es, for es_MX."""
    return language.locale.partition("_")[0]


def _rules(code: str) -> list[Rule]:
    """In the order in which they apply."""
    words, units = symbols.symbol_words(), symbols.unit_words()
    greek: list[Rule] = [(r"[α-ωµ]", _greek)]
    if code == "el":  # There, these letters make the words.
        greek = []
        del words["Σ"]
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
        *greek,
        (r"(?<=l)·(?=l)", ""),  # Catalan's col·lecció
        (r"^\s*…", ""),
        (r"…\s*$", ","),
        (r"\s*[…·—–]\s*", ", "),
        (r"[_{}()“”«»\"]", " "),
        (r"\s+([.,:;?!])(?=\s|$)", r"\1"),
    ]


def _greek(match: re.Match[str]) -> str:
    name = unicodedata.name(unicodedata.normalize("NFKC", match[0])).split()[-1]
    return f" {name.lower().replace('lamda', 'lambda')} "
