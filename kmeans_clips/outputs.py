"""Checking the files asked for, and writing them."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path

from tqdm import tqdm

from kmeans_clips.files import publish_named
from kmeans_clips.formats import FORMATS, HEARD
from kmeans_clips.production import Production, Progress
from kmeans_core.errors import InputError


def check_formats(targets: Sequence[Path]) -> None:
    for target in targets:
        if target.suffix.lower() not in FORMATS:
            raise InputError(f"Cannot write '{target}': end its name in {', '.join(FORMATS)}.")


def check_targets(targets: Sequence[Path], source: Path | None) -> None:
    """Refuse at once what would fail, or do harm, after a long render."""
    for target in targets:
        if source and source.exists() and target.exists() and target.samefile(source):
            raise InputError(f"'{target}' is the data file. Give the output another name.")
        if target.is_dir():
            raise InputError(f"Cannot write '{target}': it is a folder.")
        folder = next(parent for parent in target.resolve().parents if parent.exists())
        if not folder.is_dir():
            raise InputError(f"Cannot write '{target}': '{folder}' is not a folder.")
        if not os.access(folder, os.W_OK):
            raise InputError(f"Cannot write '{target}': the folder is read-only. Choose another.")


def make(production: Production, suffix: str) -> Path:
    """One format, as a finished file in the studio's scratch folder."""
    path = production.studio.folder() / f"clip{suffix.lower()}"
    if path.suffix not in HEARD:
        production = production.silent
    import_module(f"kmeans_clips.formats.{FORMATS[path.suffix]}").write(production, path)
    return path


def write_outputs(production: Production, targets: Sequence[Path]) -> None:
    finished = {}
    for target in targets:
        with progress_bar(target.name) as production.progress:
            finished[target] = make(production, target.suffix)
    publish_named(finished)


@contextmanager
def progress_bar(name: str) -> Iterator[Progress]:
    """On standard error, if that is a terminal."""
    with tqdm(desc=name, unit="frame", leave=False, disable=None, delay=0.2) as bar:

        def show(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        yield show
