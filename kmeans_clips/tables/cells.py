"""What one cell holds: a number, a gap or a word."""

import re
import unicodedata
from enum import Enum
from typing import NamedTuple

_GAP_SPELLINGS = (
    "|na|n/a|n.a.|n.a|nan|-nan|<na>|nat|null|none|nil|missing|\\n|?|:|.|..|...|-|--|---|–|—"
    "|#n/a|#nv|#div/0!|#value!|#ref!|#num!|#name?|#null!"
)
GAPS = frozenset(_GAP_SPELLINGS.split("|"))

CURRENCY = re.compile(r"(?:US|R|A|C)?[$€£¥₹₩₽₺₪]|USD|EUR|GBP|CHF|INR")
# No bare m, k or M: they may stand for millions or thousands.
_MEASURE = r"%|°[CF]?|[kcm]m|[km]?g|ml|lbs?|ms|min|kWh|kcal"
_DECORATED = re.compile(
    rf"(?P<sign>[-+]?) ?(?P<before>%|{CURRENCY.pattern})? ?(?P<inner_sign>[-+]?)"
    r"(?P<digits>[.,]?\d(?:[\d.,' ]*\d)?\.?)(?P<exponent>[eE][-+]?\d+)?(?P<last_sign>-?)"
    rf" ?(?P<after>{_MEASURE}|{CURRENCY.pattern})?"
    r"(?: [ep])?",  # Statistical offices flag estimated and provisional figures.
    re.ASCII,
)
_ONE_UNIT = (
    rf"{_MEASURE}|[kM]?(?:{CURRENCY.pattern})|(?:[kcmµμnd]?[mglLs]|[kMG]?(?:W|Wh|Hz|Pa|J|V))[²³23]?"
    r"|(?i:units?|years?|yrs?|months?|days?|hours?|h|mins|minutes|sec|seconds|in|inch|inches|ft|oz"
    r"|mph|ppm|mmHg|m?mol|bpm|count|pcs|points|pts|percent|deg\w*|\w*(?:metre|meter|gram)s?)"
)
UNIT = re.compile(rf"[(\[].*[)\]]|(?:in )?(?:{_ONE_UNIT})(?:/(?:{_ONE_UNIT}))?")
TRUTH_VALUES = {"true": 1.0, "false": 0.0, "yes": 1.0, "no": 0.0}
_LONGEST_NUMBER = 400
_PLAIN = re.compile(r"[-+]?\d+(?:\.\d+)?")
_TYPOGRAPHY = str.maketrans({"−": "-", "–": "-", "’": "'", "\u200b": None, "\u200e": None})


def _digits_pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?:[{thousands}' ]\d{{3}})+"
    lakhs = rf"[1-9]\d?(?:[{thousands}]\d\d)+[{thousands}]\d{{3}}"
    return re.compile(rf"(?:\d*|{grouped}|{lakhs})(?:[{decimal}]\d*)?")


_DIGITS = {".": _digits_pattern(".", ","), ",": _digits_pattern(",", ".")}


class Exact(str):
    """A number that was stored as a number, so that its point is a decimal point."""

    __slots__ = ()


class Kind(Enum):
    NUMBER = "number"
    GAP = "gap"
    WORD = "word"


class Number(NamedTuple):
    value: float
    unit: str  # Such as $, % or kg, or "".


def text_of(value: object) -> str:
    """A cell of a workbook or a Python object, as text that loses nothing."""
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, float):
        whole = value.is_integer() and abs(value) < 1e16
        return str(int(value)) if whole else Exact(float(value))
    return "" if value is None else str(value)


def is_gap(cell: str) -> bool:
    return cell.strip().lower() in GAPS


def kind_of(cell: str) -> Kind:
    if _PLAIN.fullmatch(cell) or loosely(cell) is not None:
        return Kind.NUMBER
    return Kind.GAP if is_gap(cell) else Kind.WORD


def loosely(cell: str) -> float | None:
    """The value with either decimal mark, for telling what a row or column is."""
    number = parse(cell, ".") or parse(cell, ",")
    return None if number is None else number.value


def parse(cell: str, decimal: str) -> Number | None:
    if isinstance(cell, Exact):
        return Number(float(cell), "")
    text = _plain_characters(cell).strip().removeprefix("'")
    if len(text) > _LONGEST_NUMBER:
        return None
    # An accountant's minus. With a decimal comma, (1,2) is more likely a point.
    owed = decimal == "." and text.startswith("(") and text.endswith(")")
    match = _DECORATED.fullmatch(text[1:-1] if owed else text)
    if match is None or not _DIGITS[decimal].fullmatch(match["digits"]):
        return None
    sign = ("-" if owed else "") + match["sign"] + match["inner_sign"] + match["last_sign"]
    if len(sign) > 1:
        return None
    digits = re.sub(rf"[^\d{decimal}]", "", match["digits"]).replace(",", ".")
    value = float(sign + digits + (match["exponent"] or ""))
    return Number(value, match["before"] or match["after"] or "")


def _plain_characters(cell: str) -> str:
    # Normalising would turn 10² into 102.
    if cell.isascii() or any(unicodedata.category(character) == "No" for character in cell):
        return cell
    return unicodedata.normalize("NFKC", cell).translate(_TYPOGRAPHY)
