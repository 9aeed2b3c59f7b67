"""JSON in which numpy arrays may stand for lists."""

import json
from collections.abc import Iterator

import numpy as np


def json_pieces(value: object) -> Iterator[str]:
    """The text, piece by piece, so that only one array at a time becomes a list."""
    if isinstance(value, dict):
        yield "{"
        for i, (key, entry) in enumerate(value.items()):
            if i:
                yield ", "
            yield f"{json.dumps(key)}: "
            yield from json_pieces(entry)
        yield "}"
    elif isinstance(value, list) and value and isinstance(value[0], dict):
        for i, entry in enumerate(value):
            yield ",\n " if i else "[\n "
            yield from json_pieces(entry)
        yield "]"
    elif isinstance(value, np.ndarray):
        yield json.dumps(value.tolist(), separators=(",", ":"))
    else:
        yield json.dumps(value, allow_nan=False)
