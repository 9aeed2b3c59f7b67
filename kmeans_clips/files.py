"""Putting files in place so that none is ever seen half written."""

import os
import secrets
import shutil
from collections.abc import Mapping
from pathlib import Path


def publish(finished: Mapping[Path, Path]) -> None:
    """Copy each finished file (the value) to its target (the key).

    All are copied under hidden names first, so a full disk leaves every earlier file as it was.
    """
    staged: dict[Path, Path] = {}
    try:
        for target, source in finished.items():
            real = target.resolve()  # A link keeps pointing at the file.
            real.parent.mkdir(parents=True, exist_ok=True)
            staged[real] = real.with_name(f".kmeans-clips-{secrets.token_hex(4)}.part")
            shutil.copyfile(source, staged[real])
        for target, hidden in staged.items():
            hidden.replace(target)
    finally:
        for hidden in staged.values():
            hidden.unlink(missing_ok=True)


def user_path(typed: str | os.PathLike[str]) -> Path:
    """A path in which ~ may stand for a home folder. Path's own method fails on `~$book.xlsx`."""
    return Path(os.path.expanduser(typed))  # noqa: PTH111
