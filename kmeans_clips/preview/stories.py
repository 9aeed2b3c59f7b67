"""The stories that a build would tell now, kept until their data, settings or lock change."""

from concurrent.futures import CancelledError
from dataclasses import dataclass, replace
from threading import Event, Lock

from kmeans_clips.course.fingerprints import Inputs
from kmeans_clips.course.lock import read_lock
from kmeans_clips.course.model import Course, Item
from kmeans_clips.course.plan import converted_lock
from kmeans_clips.course.stories import CourseStories, CourseStory
from kmeans_clips.loading import reading_report
from kmeans_clips.notes import notes_of

_MOST_KEPT = 32  # Each holds its table.


@dataclass(frozen=True)
class _Kept:
    key: str
    told: CourseStory
    notes: list[str]


class KeptStories:
    def __init__(self) -> None:
        self._kept: dict[tuple[str, bool], _Kept] = {}  # the one used last comes last
        # A search cannot be stopped, and the next update may well need its result.
        self._telling = Lock()

    def of(
        self, course: Course, item: Item, inputs: Inputs, cancelled: Event
    ) -> tuple[list[CourseStory], list[str]]:
        """One for each of the item's sources, and the notes on them for the lecturer."""
        said: list[str] = []
        lock = converted_lock(read_lock(course.lock), course, inputs)
        stories = CourseStories(course, inputs, lock, said.append)
        tell = stories.chapter if item.is_lecture else stories.tell
        told, notes = [], []
        for source in item.sources:
            slot, key = (source.name, item.is_lecture), stories.key_of(source)
            with self._telling:
                if cancelled.is_set():
                    raise CancelledError
                kept = self._kept.pop(slot, None)
                if kept is None or kept.key != key:
                    said.clear()
                    story, data = tell(source), inputs.tables.data(source)
                    report = reading_report(data) if data else []
                    remarks = [] if item.is_lecture else notes_of(story.story)
                    kept = _Kept(key, story, [*report, *said, *remarks])
                self._kept = dict([*self._kept.items(), (slot, kept)][-_MOST_KEPT:])
            told.append(replace(kept.told, source=source))  # which has the present look
            notes += kept.notes
        return told, notes
