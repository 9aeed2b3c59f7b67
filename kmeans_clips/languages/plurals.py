"""A .po file's rule for choosing among the plural forms of a message."""

import gettext
import re
from dataclasses import dataclass
from typing import Self

_COUNTS = (*range(201), 1000, 1_000_000)


@dataclass(frozen=True)
class PluralRule:
    forms: int
    expression: str
    for_many: frozenset[int]  # the forms that serve for a count above 2, and so must show it

    @classmethod
    def parsed(cls, header: str) -> Self | None:
        """None unless it gives one of its forms for every count."""
        match = re.fullmatch(r"nplurals\s*=\s*([1-9])\s*;\s*plural\s*=\s*([^;]+);?", header)
        if not match:
            return None
        try:
            form_of = gettext.c2py(match[2])
            chosen = [form_of(count) for count in _COUNTS]
        except (ValueError, ArithmeticError, SyntaxError):
            return None
        if not set(chosen) <= set(range(int(match[1]))):
            return None
        return cls(int(match[1]), match[2].strip(), frozenset(chosen[3:]))

    @property
    def header(self) -> str:
        return f"nplurals={self.forms}; plural={self.expression};"
