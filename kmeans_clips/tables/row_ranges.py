"""The value of --rows: reading it, and writing it for a message."""

import re
from collections.abc import Iterable

from kmeans_core.errors import InputError


class RowRanges:
    def __init__(self, text: str) -> None:
        self._spans: list[tuple[int, int | None]] = []
        for part in text.split(","):
            match = re.fullmatch(r"\s*(\d{1,9})\s*(?:(-|–|\.\.)\s*(\d{0,9}))?\s*", part)
            if not match or not 1 <= int(match[1]) <= int(match[3] or match[1]):
                raise InputError(f"--rows cannot have {part!r}. Write it like 2-5,7 or 3-.")
            last = int(match[3] or match[1]) if match[3] or not match[2] else None
            self._spans.append((int(match[1]), last))
        self.first = min(first for first, _ in self._spans)
        self.last_named = max(last or first for first, last in self._spans)

    def __contains__(self, row: int) -> bool:
        return any(first <= row <= (last or row) for first, last in self._spans)


def rows_option(first: int, last: int | None, without: Iterable[int]) -> str:
    """The option that takes the rows from `first` to `last`, or to the end, but for some."""
    parts = []
    for gap in sorted(row for row in without if first <= row <= (last or row)):
        parts += [f"{first}-{gap - 1}"] if first < gap else []
        first = gap + 1
    parts += [f"{first}-{last or ''}"] if first <= (last or first) else []
    text = ",".join(parts if len(parts) <= 40 else [*parts[:3], "..."])
    return "--rows " + re.sub(r"\b(\d+)-\1\b", r"\1", text)
