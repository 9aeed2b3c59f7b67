"""Which files of the output folder a build wrote, and from what.

It lies in the output folder, so it stays true when course.lock is deleted, pulled or cloned.
The folder of answers has its own, so that either folder may be deleted without the other.
"""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from kmeans_clips.course.fingerprints import Fingerprint
from kmeans_clips.course.folder import publish_texts
from kmeans_clips.course.model import WORKING_FOLDER, Course
from kmeans_clips.files import publish, set_aside
from kmeans_clips.page.description import Description
from kmeans_clips.rendering.digests import file_digest
from kmeans_core.errors import InputError


class Origin(BaseModel):
    """What a file was made from."""

    fingerprint: Fingerprint


class _Written(BaseModel):
    course: str
    # By the digest of the content: what is in place, and what is about to replace it.
    contents: dict[str, Origin]


class _Notes(BaseModel):
    readings: dict[str, str] = {}
    descriptions: dict[str, Description] = {}
    described_from: dict[str, str] = {}


class _Record(BaseModel):
    format: Literal[1] = 1
    files: dict[str, _Written] = {}
    courses: dict[str, _Notes] = {}


class Manifest:
    def __init__(self, course: Course) -> None:
        self._course, self._name = course, course.file.name
        self._records = {folder: _read(folder) for folder in (course.answers, course.out)}
        self._digests: dict[str, str] = {}
        self.notes = self._records[course.out].courses.setdefault(self._name, _Notes())

    def origin(self, file: str) -> Origin | None:
        """How the file now in place was made, if this course made it and it is whole."""
        written = self._written(file).get(file)
        if written is None or written.course != self._name:
            return None
        return written.contents.get(self.digest(file))

    def digest(self, file: str) -> str:
        """Of what the file now holds; empty if there is none."""
        if file not in self._digests:
            path = self._course.path_of(file)
            self._digests[file] = file_digest(path) if path.is_file() else ""
        return self._digests[file]

    def is_taken(self, file: str) -> bool:
        """Whether the name belongs to the user, or to another course file of this folder."""
        if not os.path.lexists(self._course.path_of(file)):
            return False
        written = self._written(file).get(file)
        if written is None or not self._course.path_of(file).is_file():
            return True
        other = self._course.file.parent / written.course
        return written.course != self._name and other.is_file()

    def is_altered(self, file: str) -> bool:
        """Whether a build wrote a file of this name, but not what it now holds."""
        written, found = self._written(file).get(file), self.digest(file)
        return written is not None and bool(found) and found not in written.contents

    def files(self) -> list[str]:
        known = (file for record in self._records.values() for file in record.files)
        return [file for file in sorted(known) if self.origin(file)]

    def publish(self, finished: Mapping[str, tuple[Path, Origin]]) -> list[str]:
        """Record the files, then put them in place: a kill in between leaves both versions known.

        Returns a note on each altered file that had to be moved aside.
        """
        for file in finished:
            self._digests.pop(file, None)  # The render took a while.
            self.check_free(file)
        notes = [note for file in finished for note in self._set_aside(file)]
        for file, (path, origin) in finished.items():
            written, found = self._written(file).get(file), self._digests.pop(file, None)
            in_place = {found: written.contents[found]} if written and found else {}
            contents = in_place | {file_digest(path): origin}
            self._written(file)[file] = _Written(course=self._name, contents=contents)
        self.save()
        publish({self._course.path_of(file): path for file, (path, _) in finished.items()})
        return notes

    def check_free(self, file: str) -> None:
        if self.is_taken(file):
            raise InputError(
                f"{self._course.path_of(file)} was not written by this build, so it stays as it "
                "is. Move it, or choose another name."
            )

    def save(self) -> None:
        used = {
            folder: each for folder, each in self._records.items() if each.files or each.courses
        }
        publish_texts({_list_in(f): each.model_dump_json(indent=1) for f, each in used.items()})

    def _written(self, file: str) -> dict[str, _Written]:
        """The files that builds wrote in this one's folder."""
        return self._records[self._course.folder_of(file)].files

    def _set_aside(self, file: str) -> list[str]:
        """Damage and a user's edit look the same, so neither is destroyed."""
        if not self.is_altered(file):
            return []
        path, self._digests[file] = self._course.path_of(file), ""
        if not path.lstat().st_size:
            return []
        aside = set_aside(path, "altered")
        return [f"{path} was edited or damaged after it was built. That copy is now {aside}."]


def _list_in(folder: Path) -> Path:
    return folder / WORKING_FOLDER / "written.json"


def _read(folder: Path) -> _Record:
    try:
        return _Record.model_validate_json(_list_in(folder).read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        return _Record()
    except ValidationError:
        raise InputError(
            f"{_list_in(folder)}, the list of files that builds wrote, is damaged or from a newer "
            f"kmeans-clips. Restore it, or move the folder {folder} away and build again."
        ) from None
