"""Reading the TOML files that lecturers write."""

import tomllib
from pathlib import Path
from typing import Any

from kmeans_clips.decoding import decode
from kmeans_core.errors import InputError


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(decode(path.read_bytes(), path.name, None))
    except OSError as error:
        raise InputError(f"Cannot read '{path}': {error.strerror}.") from None
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"'{path}' is not valid TOML: {error}.") from None
