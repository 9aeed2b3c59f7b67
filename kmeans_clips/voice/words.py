"""A caption as it is said. The voice reads plain numbers well, so only symbols are spelt out."""

import re
import unicodedata
from collections.abc import Callable

_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻ⁿᵏ"
_LOWERED = "₀₁₂₃₄₅₆₇₈₉ᵢⱼₖₜ₊"
_SYMBOLS = {
    "%": "percent",
    "=": "equals",
    "≠": "is not",
    "≈": "about",
    "≤": "is at most",
    "≥": "is at least",
    "<": "is less than",
    ">": "is greater than",
    "+": "plus",
    "−": "minus",
    "±": "plus or minus",
    "×": "times",
    "÷": "divided by",
    "→": "to",
    "√": "the square root of",
    "Σ": "the sum of",
    "∑": "the sum of",
    "∇": "the gradient of",
    "∞": "infinity",
    "°": "degrees",
    "½": "one half",
    "ᵀ": "transpose",
    "&": "and",
}
# As they stand at the end of a column's name: bill_length_mm, Annual Income (k$).
_UNITS = {
    "mm": "millimetres",
    "cm": "centimetres",
    "km": "kilometres",
    "mg": "milligrams",
    "g": "grams",
    "kg": "kilograms",
    "%": "percent",
    "$": "dollars",
    "k$": "thousands of dollars",
    "€": "euros",
    "£": "pounds",
}
_UNIT = "|".join(map(re.escape, _UNITS))


def _power(match: re.Match[str]) -> str:
    exponent = unicodedata.normalize("NFKC", match[0])
    return {"2": " squared ", "3": " cubed "}.get(exponent, f" to the power {exponent} ")


def _unit(match: re.Match[str]) -> str:
    return f" in {_UNITS[match[1] or match[2]]} "


def _greek(match: re.Match[str]) -> str:
    return f" {unicodedata.name(match[0]).split()[-1].lower().replace('lamda', 'lambda')} "


# In this order.
_RULES: tuple[tuple[str, str | Callable[[re.Match[str]], str]], ...] = (
    # After a single letter, as in x_g, it is more likely a subscript.
    (rf"(?<=\w\w)(?:_({_UNIT})(?!\w)| ?[(\[]({_UNIT})[)\]])", _unit),
    (r"(?<=\()(\d+)-(\d+)(?=\))", r"\1 to \2"),
    (r"(?<=[a-z]{2})\.(?=[A-Z][a-z])", " "),  # Sepal.Length
    (r"[\[\]]", " "),  # Piper takes what stands in double brackets for phonemes.
    (r"‖([^‖]+)‖", r" the length of \1 "),
    (rf"(?<=\b10)[{_RAISED}]+", lambda m: f" to the power {unicodedata.normalize('NFKC', m[0])} "),
    (rf"[{_RAISED}]+", _power),
    (rf"[{_LOWERED}]+", lambda match: f" {unicodedata.normalize('NFKC', match[0])} "),
    (r"(?<=\d)[–](?=\d)", " to "),
    (r"(?<![\w)])-(?=\d)| - (?=\w\b|\d)", " minus "),
    (r"\bn_init\b", "n init"),
    (r"(?<=[\d)])\s*/\s*(?=[\d(])", " over "),
    (r"(?<=\d)(?=[xyz]\b)", " "),
    (r"\b([nk])\(", r"\1 times ("),
    ("|".join(map(re.escape, _SYMBOLS)), lambda match: f" {_SYMBOLS[match[0]]} "),
    (r"[α-ωµ]", lambda match: " mu " if match[0] == "µ" else _greek(match)),
    (r"^\s*…", ""),
    (r"…\s*$", ","),
    (r"\s*[…·—–]\s*", ", "),
    (r"[_{}()“”\"]", " "),
    (r"\s+([.,:;?!])(?=\s|$)", r"\1"),
)


def spoken(caption: str) -> str:
    for pattern, replacement in _RULES:
        caption = re.sub(pattern, replacement, caption)
    return " ".join(caption.split())
