"""Reading the user's files, and putting ours in place so that none is seen half written."""

import itertools
import os
import secrets
import shutil
import sys
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from kmeans_core.errors import InputError

Stamp = tuple[int, ...] | None  # None for a file that is missing


def check_suffix(target: Path, known: Collection[str]) -> None:
    if target.suffix.lower() not in known:
        raise InputError(f"Cannot write '{target}': end its name in {', '.join(known)}.")


def check_targets(targets: Sequence[Path], source: Path | None) -> None:
    """Refuse at once what would fail, or do harm, after a long render."""
    for target in targets:
        if is_data_file(target, source):
            raise InputError(f"'{target}' is the data file. Give the output another name.")
        if target.is_dir():
            raise InputError(f"Cannot write '{target}': it is a folder.")
        folder = next(parent for parent in target.resolve().parents if parent.exists())
        if not folder.is_dir():
            raise InputError(f"Cannot write '{target}': '{folder}' is not a folder.")
        if not os.access(folder, os.W_OK):
            raise InputError(f"Cannot write '{target}': the folder is read-only. Choose another.")


def is_data_file(target: Path, source: Path | None) -> bool:
    """Without a `source`, the data may come from a file that is redirected to standard input."""
    with suppress(OSError, ValueError, AttributeError):
        found = source.stat() if source else os.fstat(sys.stdin.fileno())
        return os.path.samestat(found, target.stat())
    return False


def publish(finished: Mapping[Path, Path | bytes]) -> None:
    """Put each finished file or content (the value) at its target (the key).

    All are copied under hidden names first, so a full disk leaves every earlier file as it was.
    A target that is a link is replaced, and the file that it led to stays as it is.
    """
    staged: dict[Path, Path] = {}
    try:
        for target, source in finished.items():
            target.parent.mkdir(parents=True, exist_ok=True)
            staged[target] = target.with_name(f".kmeans-clips-{secrets.token_hex(4)}.part")
            if isinstance(source, bytes):
                staged[target].write_bytes(source)
            else:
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


def stamp_of(path: Path) -> Stamp:
    """It changes whenever the file is saved or replaced."""
    with suppress(OSError, ValueError):  # A name may be too long or hold a null.
        status = path.stat()
        return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
    return None


def cache_folder() -> Path:
    """For what can be made again, and so may be deleted at any time."""
    return Path(os.environ.get("KMEANS_CLIPS_CACHE") or user_cache_path("kmeans-clips"))


def user_path(typed: str | os.PathLike[str]) -> Path:
    """A path in which ~ may stand for a home folder. Path's own method fails on `~$book.xlsx`."""
    return Path(os.path.expanduser(typed))  # noqa: PTH111


def read_bytes(source: Path | None) -> bytes:
    """None is standard input."""
    if source is None and (sys.stdin is None or sys.stdin.isatty()):
        raise InputError("Nothing is piped to standard input. Pipe a table in, or name a file.")
    if source and source.is_dir():
        raise InputError(f"{source} is a folder. Name a table file in it.")
    try:
        return source.read_bytes() if source else sys.stdin.buffer.read()
    except FileNotFoundError:
        raise InputError(f"There is no file {source}. Check its name and folder.") from None
    except OSError as error:
        raise InputError(f"{source} cannot be read: {error.strerror}.") from None
