"""Putting files in place so that none is ever seen half written."""

import itertools
import os
import secrets
import shutil
from collections.abc import Mapping
from pathlib import Path


def publish(finished: Mapping[Path, Path]) -> None:
    """Copy each finished file (the value) to its target (the key).

    All are copied under hidden names first, so a full disk leaves every earlier file as it was.
    A target that is a link is replaced, and the file that it led to stays as it is.
    """
    staged: dict[Path, Path] = {}
    try:
        for target, source in finished.items():
            target.parent.mkdir(parents=True, exist_ok=True)
            staged[target] = target.with_name(f".kmeans-clips-{secrets.token_hex(4)}.part")
            shutil.copyfile(source, staged[target])
        for target, hidden in staged.items():
            hidden.replace(target)
    finally:
        for hidden in staged.values():
            hidden.unlink(missing_ok=True)


def publish_named(finished: Mapping[Path, Path]) -> None:
    """For targets that the user named, where a link keeps pointing at the file."""
    publish({target.resolve(): source for target, source in finished.items()})


def set_aside(path: Path, word: str) -> Path:
    """Rename it to the first of NAME.WORD-1.EXT, NAME.WORD-2.EXT and so on that is free."""
    names = (path.with_stem(f"{path.stem}.{word}-{n}") for n in itertools.count(1))
    return path.rename(next(name for name in names if not os.path.lexists(name)))


def user_path(typed: str | os.PathLike[str]) -> Path:
    """A path in which ~ may stand for a home folder. Path's own method fails on `~$book.xlsx`."""
    return Path(os.path.expanduser(typed))  # noqa: PTH111
