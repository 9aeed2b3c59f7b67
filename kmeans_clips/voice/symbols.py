"""The words for symbols, units and powers, in the clip's language."""

import unicodedata

from kmeans_scenes.words import pgettext


def symbol_words() -> dict[str, str]:
    # Note: The voice says this for Σ, before a formula.
    total = pgettext("spoken", "the sum of")
    return {
        # Note: The voice says this for %, after a number.
        "%": pgettext("spoken", "percent"),
        # Note: The voice says this for =, as in "with k = 5" and "2 + 3 = 5".
        "=": pgettext("spoken", "equals"),
        # Note: The voice says this for ≠.
        "≠": pgettext("spoken", "is not"),
        # Note: The voice says this for ≈, before a number.
        "≈": pgettext("spoken", "about"),
        # Note: The voice says this for ≤.
        "≤": pgettext("spoken", "is at most"),
        # Note: The voice says this for ≥.
        "≥": pgettext("spoken", "is at least"),
        # Note: The voice says this for <.
        "<": pgettext("spoken", "is less than"),
        # Note: The voice says this for >.
        ">": pgettext("spoken", "is greater than"),
        # Note: The voice says this for +.
        "+": pgettext("spoken", "plus"),
        # Note: The voice says this for −, between numbers or before one.
        "−": pgettext("spoken", "minus"),
        # Note: The voice says this for ±.
        "±": pgettext("spoken", "plus or minus"),
        # Note: The voice says this for ×, as in 2 × 3.
        "×": pgettext("spoken", "times"),
        # Note: The voice says this for ÷.
        "÷": pgettext("spoken", "divided by"),
        # Note: The voice says this between two values: 4–6, or 9 → 5.
        "→": pgettext("spoken", "to"),
        # Note: The voice says this for √, before a number.
        "√": pgettext("spoken", "the square root of"),
        "Σ": total,
        "∑": total,
        # Note: The voice says this for ∇, before a function.
        "∇": pgettext("spoken", "the gradient of"),
        # Note: The voice says this for ∞.
        "∞": pgettext("spoken", "infinity"),
        # Note: The voice says this for °, after a number.
        "°": pgettext("spoken", "degrees"),
        # Note: The voice says this for ½.
        "½": pgettext("spoken", "one half"),
        # Note: The voice says this for ᵀ, after a matrix or vector.
        "ᵀ": pgettext("spoken", "transpose"),
        # Note: The voice says this for &.
        "&": pgettext("spoken", "and"),
    }


def unit_words() -> dict[str, str]:
    """For the units that end a column's name: bill_length_mm, Annual Income (k$)."""
    return {
        # Note: The voice says this after a column's name, for (mm).
        "mm": pgettext("spoken", "in millimetres"),
        # Note: The voice says this after a column's name, for (cm).
        "cm": pgettext("spoken", "in centimetres"),
        # Note: The voice says this after a column's name, for (km).
        "km": pgettext("spoken", "in kilometres"),
        # Note: The voice says this after a column's name, for (mg).
        "mg": pgettext("spoken", "in milligrams"),
        # Note: The voice says this after a column's name, for (g).
        "g": pgettext("spoken", "in grams"),
        # Note: The voice says this after a column's name, for (kg).
        "kg": pgettext("spoken", "in kilograms"),
        # Note: The voice says this after a column's name, for (%).
        "%": pgettext("spoken", "in percent"),
        # Note: The voice says this after a column's name, for ($).
        "$": pgettext("spoken", "in dollars"),
        # Note: The voice says this after a column's name, for (k$).
        "k$": pgettext("spoken", "in thousands of dollars"),
        # Note: The voice says this after a column's name, for (€).
        "€": pgettext("spoken", "in euros"),
        # Note: The voice says this after a column's name, for (£).
        "£": pgettext("spoken", "in pounds"),
    }


def power(raised: str, of_ten: bool = False) -> str:
    exponent = unicodedata.normalize("NFKC", raised)
    if exponent == "2" and not of_ten:
        # Note: The voice says this for ², as in D².
        return pgettext("spoken", "squared")
    if exponent == "3" and not of_ten:
        # Note: The voice says this for ³, as in n³.
        return pgettext("spoken", "cubed")
    # Note: The voice says this for any other power, as in 10¹². The exponent may be a letter.
    return pgettext("spoken", "to the power {exponent}").format(exponent=exponent)


def length_of(vector: str) -> str:
    # Note: The voice says this for ‖x − y‖.
    return pgettext("spoken", "the length of {vector}").format(vector=vector)


def over() -> str:
    # Note: The voice says this for the bar of a fraction, as in 3/4.
    return pgettext("spoken", "over")
