"""Weka's ARFF format as rows of cells."""

import re
from io import StringIO

from kmeans_clips.tables.cells import text_of
from kmeans_clips.tables.grid import Grid
from kmeans_core.errors import InputError

ARFF_OPENING = re.compile(r"(?:\s*%.*\n)*\s*@relation\s", re.IGNORECASE)


def arff_grid(text: str, name: str) -> Grid:
    from scipy.io.arff import ArffError, loadarff

    try:
        records, meta = loadarff(StringIO(text))
    except (ArffError, ValueError, IndexError, NotImplementedError, StopIteration) as error:
        raise InputError(
            f"{name} cannot be read as ARFF ({str(error) or 'no data'}). Save it as CSV."
        ) from None
    rows = [[heading.strip("'\"") for heading in meta.names()]]
    rows += [[text_of(cell) for cell in record] for record in records.tolist()]
    # SciPy passes over extra cells, such as the 500 of 1,500.
    for number, line in enumerate(text.split("\n"), 1):
        if re.fullmatch(r"[^%@'\"]*", line) and line.rstrip(", ").count(",") >= len(rows[0]):
            raise InputError(
                f"Line {number} of {name} has more values than attributes. Correct it."
            )
    return Grid(name, lambda: iter(rows))
