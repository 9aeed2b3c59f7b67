"""Writing to the output folder, one build at a time."""

import os
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from kmeans_clips.course.model import WORKING_FOLDER, Course
from kmeans_clips.files import publish
from kmeans_clips.notes import Say
from kmeans_core.errors import InputError


def check_writable(*folders: Path) -> None:
    for folder in folders:
        found = next(each for each in (folder, *folder.absolute().parents) if each.exists())
        if not found.is_dir():
            raise InputError(f"Cannot build into '{folder}': '{found}' is not a folder. Move it.")
        if not os.access(found, os.W_OK):
            raise InputError(
                f"Cannot build: the folder '{found.absolute()}' is read-only. Make it writable, "
                "or work in a copy."
            )


@contextmanager
def build_lock(course: Course, say: Say) -> Iterator[None]:
    """The system lets go of this lock when its process ends, however it ends."""
    from filelock import FileLock, Timeout

    course.cache.mkdir(parents=True, exist_ok=True)
    publish_texts({course.cache / ".gitignore": "*\n"})
    busy = FileLock(course.cache / "busy")
    try:
        busy.acquire(blocking=False)
    except Timeout:
        say(f"Another build is writing to {course.out}. Waiting for it to finish.")
        busy.acquire()
    try:
        yield
    finally:
        busy.release()


def remove_partial_files(course: Course, began: float) -> None:
    """Those are hidden files that a killed build was still copying."""
    answers = (course.answers, course.answers / WORKING_FOLDER)
    for folder in {course.out, course.working, course.cache, course.lock.parent, *answers}:
        for part in folder.glob(".kmeans-clips-????????.part"):
            with suppress(OSError):
                if part.stat().st_mtime < began:
                    part.unlink()


def publish_texts(texts: Mapping[Path, str]) -> None:
    publish({target: text.encode() for target, text in texts.items()})


@contextmanager
def temporary_copies(texts: Mapping[Path, str]) -> Iterator[dict[Path, Path]]:
    """For each target, a temporary file that holds its text."""
    with tempfile.TemporaryDirectory() as folder:
        files = {target: Path(folder) / f"{i}{target.suffix}" for i, target in enumerate(texts)}
        for target, file in files.items():
            file.write_bytes(texts[target].encode())
        yield files
