"""Whether a first row that holds numbers, such as years, names the columns."""

from itertools import pairwise

from kmeans_clips.tables.cells import Kind, kind_of, loosely
from kmeans_clips.tables.grid import Row


def is_numeric_header(first: Row, rest: list[Row], numeric: list[int]) -> bool | None:
    """None if the file does not settle it. `numeric` are the columns of numbers."""
    words = sum(kind_of(first[at]) is Kind.WORD for at in numeric if at < len(first))
    columns = [at for at in numeric if _numbers(first, [at])]
    values, below = _numbers(first, columns), [n for row in rest for n in _numbers(row, columns)]
    if not below or words > len(values):
        return bool(below)
    steps = {round(after - before, 9) for before, after in pairwise(values)}
    unnamed_index = not first[0].strip() and all(row[0].strip() for row in rest)
    if all(map(_is_year, values)) and not all(map(_is_year, below)):
        in_sequence = bool(steps) and all(0 < abs(step) <= 10 for step in steps)
        apart = not any(1000 <= value <= 3000 for value in below)
        if words or unnamed_index or (in_sequence and (apart or len(values) > 2)):
            return True
        unusual = apart or sum(map(_is_year, below)) < len(below) / 2
        if in_sequence or (unusual and kind_of(first[0]) is Kind.WORD):
            return None
    whole = [value.is_integer() for value in values + below]
    above_fractions = all(whole[: len(values)]) and sum(whole) - len(values) <= len(below) / 5
    # What pandas writes for a frame without column names.
    from_zero = [first[at] for at in columns] == [str(at) for at in range(len(values))]
    if from_zero and (unnamed_index or (above_fractions and steps and rest[4:])):
        return True
    # Doses, ages or wavelengths rise from left to right, and are unlike the rows below.
    unlike = values[-1] > max(below) or values[:2] == [1, 2]  # Questions are numbered from 1.
    labelled_steps = len(steps) == 1 and kind_of(first[0]) is Kind.WORD and unlike
    rising = len(values) > 2 and min(steps) > 0 and (above_fractions or labelled_steps)
    return None if words or rising or (unnamed_index and 0 not in numeric) else False


def _numbers(row: Row, columns: list[int]) -> list[float]:
    return [value for at in columns if at < len(row) and (value := loosely(row[at])) is not None]


def _is_year(value: float) -> bool:
    return value.is_integer() and 1800 <= value < 2100
