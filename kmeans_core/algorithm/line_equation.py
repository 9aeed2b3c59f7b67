"""The equation of the border between two means, as a person would write it."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from decimal import Context, Decimal
from fractions import Fraction

from kmeans_core.errors import InputError
from kmeans_core.numbers import with_power, written

Exact = tuple[Fraction, ...]

_LARGEST_WHOLE = 9999  # Fractions are cleared only while the numbers stay this small.
_LARGEST_COEFFICIENT = 99_999
_ROUNDED_DIGITS = 4


@dataclass(frozen=True)
class LineEquation:
    """`coefficients` · x = `constant`."""

    coefficients: Exact
    constant: Fraction
    rounded: bool = False

    def text(self, names: Sequence[str] = "xyz") -> str:
        """Plain words, such as "2x + y = 5". A rounded equation has "≈"."""
        return " ".join(self._pieces(names, as_text))

    def maths(self, names: Sequence[str] = "xyz") -> str:
        """The same as Typst maths."""
        return " ".join(self._pieces(names, lambda value: as_maths(value) + " "))

    def _pieces(self, names: Sequence[str], write: Callable[[Fraction], str]) -> list[str]:
        pieces = []
        for value, name in zip(self.coefficients, names[: len(self.coefficients)], strict=True):
            if value:
                factor = "" if abs(value) == 1 else write(abs(value))
                pieces += ["−" if value < 0 else "+", factor + name]
        sign, first, *rest = pieces
        return [
            first if sign == "+" else sign + first,
            *rest,
            "≈" if self.rounded else "=",
            write(self.constant).strip(),
        ]


def bisector_equation(first: Iterable[float], second: Iterable[float]) -> LineEquation:
    """The points equally far from two means: 2x + y = 5 for (0, 0) and (4, 2).

    It is exact and in lowest terms unless that takes long numbers. Then the direction is rounded
    to four digits, and the line still passes through the midpoint.
    """
    pairs = list(zip(as_typed(first), as_typed(second), strict=True))
    step, middle = [b - a for a, b in pairs], [(a + b) / 2 for a, b in pairs]
    if not any(step):
        raise InputError("The two means are the same point, so no border lies between them.")
    normal = _lowest_terms(step)
    if max(map(abs, normal)) <= _LARGEST_COEFFICIENT:
        constant = dot(normal, middle)
        *whole, total = _lowest_terms([*normal, constant])
        slanted = len([value for value in normal if value]) > 1  # x = 2.5 is plainer than 2x = 5.
        if slanted and max(map(abs, [*whole, total])) <= _LARGEST_WHOLE:
            return LineEquation(tuple(whole), total)
        return LineEquation(normal, constant)
    largest = max(map(abs, normal))
    short = tuple(to_resolve(value / largest, value / largest) for value in normal)
    constant = to_resolve(dot(short, middle), max(map(abs, step)))
    exact = short == tuple(value / largest for value in normal) and constant == dot(short, middle)
    return LineEquation(short, constant, rounded=not exact)


def as_typed(values: Iterable[float]) -> Exact:
    """The decimals that were meant: 0.1 is a tenth, not the float nearest to it."""
    return tuple(Fraction(repr(float(value))) for value in values)


def dot(first: Iterable[Fraction], second: Iterable[Fraction]) -> Fraction:
    return sum((a * b for a, b in zip(first, second, strict=True)), Fraction(0))


def to_resolve(value: Fraction, size: Fraction) -> Fraction:
    """Rounded at the fourth digit of `size`."""
    return round(value, _ROUNDED_DIGITS - 1 - _decimal(size).adjusted())


def as_text(value: Fraction) -> str:
    """Every digit of a decimal fraction: −2.5, 1700000001, 5×10⁻¹⁰."""
    return with_power(*_scientific(value))


def as_maths(value: Fraction) -> str:
    """`as_text` as Typst maths."""
    mantissa, power = _scientific(value)
    # Typst would put a space after a decimal comma, as it does in a list.
    mantissa = mantissa.replace(",", ' class("normal", comma) ')
    return f"{mantissa} times 10^({power})" if power else mantissa


def _lowest_terms(values: Sequence[Fraction]) -> Exact:
    """Whole numbers in the same ratio, with no common factor and a positive lead."""
    unit = Fraction(
        math.gcd(*(value.numerator for value in values)),
        math.lcm(*(value.denominator for value in values)),
    )
    lead = next(value for value in values if value)
    return tuple(value / (unit if lead > 0 else -unit) for value in values)


def _decimal(value: Fraction) -> Decimal:
    wide = Context(prec=999)
    return wide.divide(value.numerator, value.denominator).normalize(wide)


def _scientific(value: Fraction) -> tuple[str, int]:
    """A power of ten is split off only where it saves a run of zeros."""
    decimal = _decimal(value)
    plain = f"{decimal:f}"
    power = decimal.adjusted() if plain.endswith("0" * 8) or decimal.adjusted() < -4 else 0
    return _ungrouped(f"{_decimal(value / Fraction(10) ** power):f}"), power


def _ungrouped(digits: str) -> str:
    """With the locale's decimal mark. Grouped thousands would read as a list of coordinates."""
    units, point, decimals = digits.partition(".")
    return units.replace("-", "−") + written(f"0{point}{decimals}").removeprefix("0")
