"""One update after another, for as long as the preview runs."""

from pathlib import Path
from typing import NoReturn

from kmeans_clips.course.course_file import read_course
from kmeans_clips.course.model import Course
from kmeans_clips.preview.board import Board
from kmeans_clips.preview.mistakes import Mistake, in_course_file
from kmeans_clips.preview.stories import KeptStories
from kmeans_clips.preview.update import Update
from kmeans_clips.preview.watching import Snapshot
from kmeans_clips.preview.workers import WarmWorkers
from kmeans_core.errors import InputError


def follow(file: Path, board: Board, workers: WarmWorkers) -> NoReturn:
    """Until Ctrl-C. It needs the main thread, where workers can be started deaf to that."""
    stories, is_retry = KeptStories(), False
    course: Course | None = None
    while True:
        # Both come before any reading, so that a save or a choice in between is not missed.
        board.wants_update.clear()
        snapshot = Snapshot.of(file)
        faults: list[Mistake] = []
        try:
            course = _with_a_video(read_course(file))
        except Exception as error:
            faults = in_course_file(error, file)
        if course is None:
            with board.editing() as view:
                view.mistakes, view.work = faults, ""
            snapshot.wait_for_change(board.wants_update)
            continue
        pool = workers.pool(snapshot.fonts_and_images)
        update = Update(course, faults, board, stories, pool, may_retry=not is_retry)
        update.start()
        try:
            snapshot.wait_for_change(board.wants_update)
        finally:
            update.cancel()
        is_retry = update.lost_a_worker and not is_retry
        if update.lost_a_worker:
            workers.close()


def _with_a_video(course: Course) -> Course:
    if not course.videos:
        raise InputError(f"{course.file} has only labs. Add a [[clip]] to preview, or run build.")
    return course
