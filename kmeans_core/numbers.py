"""Numbers as they are written on screen and in messages."""

import math
from collections.abc import Iterable
from contextvars import ContextVar
from decimal import Decimal, localcontext
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # Babel is loaded on first use, so that --help stays quick.
    from babel import Locale
    from babel.numbers import NumberPattern

# Decides the decimal mark and the grouping. A scene sets it while it plays.
LOCALE: ContextVar[str] = ContextVar("locale", default="en")
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def number(value: float, digits: int = 4) -> str:
    """About `digits` significant digits and no trailing zeros: 4, 53.2, 44,448, 8.918×10¹²."""
    if value and not 1e-4 <= abs(value) < 10.0 ** max(8, digits):
        mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
        return with_power(written(_trimmed(mantissa)), int(exponent))
    return written(_trimmed(f"{value:z.{_decimals(value, digits)}f}"))


def fixed(value: float, decimals: int) -> str:
    return written(f"{value:z.{decimals}f}")


def whole(count: int) -> str:
    return written(str(count))


def percent(share: float, digits: int = 2) -> str:
    """85%, 0.44%. Never 100% unless it is all."""
    decimals = _decimals(100 * share, digits)
    while share < 1 and round(100 * share, decimals) >= 100:
        decimals += 1
    pattern = _locale(LOCALE.get()).percent_formats[None]
    figure = written(_trimmed(f"{100 * share:z.{decimals}f}"))
    return f"{pattern.prefix[0]}{figure}{pattern.suffix[0]}"


def list_separator() -> str:
    """What stands between two numbers: a semicolon where the decimal mark is a comma."""
    return "; " if "," in written("0.5") else ", "


def written(digits: str) -> str:
    """Exactly these digits, such as "-1200.50", with the locale's marks and a real minus sign."""
    pattern = _pattern(len(digits.partition(".")[2]))
    with localcontext(prec=len(digits) + 1):
        return str(pattern.apply(Decimal(digits), _locale(LOCALE.get()))).replace("-", "−")


@cache
def _locale(name: str) -> "Locale":
    from babel import Locale

    return Locale.parse(name)


@cache
def _pattern(decimals: int) -> "NumberPattern":
    from babel.numbers import parse_pattern

    return parse_pattern(f"#,##0.{'0' * decimals}".removesuffix("."))


class Figures:
    """One format for a series of values, such as a run's inertias, so that digits line up.

    It keeps four digits of the smallest value, and up to two more if neighbours would look equal.
    """

    def __init__(self, values: Iterable[float]) -> None:
        series = sorted({abs(value) for value in values if value}) or [0.0]
        largest = series[-1]
        smallest = max(series[0], largest * 1e-5)
        plain = largest == 0 or (smallest >= 1e-3 and largest < 1e8)
        self._power = 0 if plain else math.floor(math.log10(smallest))
        shown = [value / 10.0**self._power for value in series]
        fewest = _decimals(smallest / 10.0**self._power, 4)
        decimals = next(
            (
                d
                for d in range(fewest, fewest + 3)
                if len({round(v, d) for v in shown}) == len(shown)
            ),
            fewest,
        )
        while decimals and all(round(v, decimals) == round(v, decimals - 1) for v in shown):
            decimals -= 1
        self._decimals = decimals

    def __call__(self, value: float) -> str:
        return with_power(fixed(value / 10.0**self._power, self._decimals), self._power)

    def change(self, before: float, after: float) -> str:
        """The signed difference between the two values as written, or "" if they look equal."""
        unit = 10.0**self._power
        step = round(after / unit, self._decimals) - round(before / unit, self._decimals)
        return ("+" if step > 0 else "") + self(step * unit) if step else ""


def _decimals(value: float, digits: int) -> int:
    return max(0, digits - 1 - math.floor(math.log10(abs(value)))) if value else 0


def _trimmed(text: str) -> str:
    return text.rstrip("0").rstrip(".") if "." in text else text


def with_power(mantissa: str, power: int) -> str:
    mantissa = mantissa.replace("-", "−")
    return f"{mantissa}×10{str(power).translate(_SUPERSCRIPTS)}" if power else mantissa
