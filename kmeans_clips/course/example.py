"""The courses that come with the product: the example that `init` writes, and the demo."""

import os
from dataclasses import replace
from importlib.resources import files
from pathlib import Path

from kmeans_clips.course.course_file import DEFAULT_NAME, course_of
from kmeans_clips.course.folder import publish_texts
from kmeans_clips.course.model import Course
from kmeans_clips.files import user_path
from kmeans_clips.languages import is_po_file
from kmeans_clips.presentation import language_of
from kmeans_core.data.builtin import customers
from kmeans_core.errors import InputError
from kmeans_scenes.direction import Direction, directed
from kmeans_scenes.words import _

MAIN_CLIPS = ("loop", "voronoi", "trap", "seeding")
_DATA_NAMES = ("customers.csv", "example-customers.csv")


def write_example(folder: Path) -> list[Path]:
    """A course file and its data. Nothing that is there already is overwritten."""
    course = folder / DEFAULT_NAME
    if os.path.lexists(folder) and not folder.is_dir():
        raise InputError(f"'{folder}' is a file. Name a folder for the course.")
    data = next((folder / name for name in _DATA_NAMES if not os.path.lexists(folder / name)), None)
    if os.path.lexists(course) or data is None:
        there = course if os.path.lexists(course) else folder / _DATA_NAMES[-1]
        raise InputError(f"{there} exists already, and stays as it is. Name another folder.")
    text = files(__package__).joinpath("example.toml").read_text("utf-8")
    texts = {course: text.replace(_DATA_NAMES[0], data.name), data: _example_table()}
    publish_texts(texts)
    return list(texts)


def demo_course(out: Path, draft: bool, language: str = "en") -> Course:
    with directed(Direction(language=language_of(language))):
        title = _("k-means in four clips")
    if is_po_file(language):
        language = str(user_path(language).absolute())
    document = {
        "title": title,
        "defaults": {"formats": ["mp4", "gif"], "draft": draft, "language": language},
        "clip": [{"kind": kind} for kind in MAIN_CLIPS],
    }
    course = replace(course_of(document, out.parent / "demo"), out=out)
    return replace(course, lock=course.working / "demo.lock")


def _example_table() -> str:
    data = customers()
    assert data.truth is not None
    rows = (
        f"{number},{income:.1f},{spending:.1f},{'ABCDE'[group]}\n"
        for number, ((income, spending), group) in enumerate(
            zip(data.values, data.truth, strict=True), 1
        )
    )
    return "id,income,spending,segment\n" + "".join(rows)
