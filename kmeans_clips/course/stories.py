"""A course's stories, each told once and with what the lock remembers."""

from contextlib import suppress
from dataclasses import dataclass

from kmeans_clips.course.changes import changes
from kmeans_clips.course.cluster_names import check_names
from kmeans_clips.course.fingerprints import Inputs
from kmeans_clips.course.lock import Entry
from kmeans_clips.course.memory import (
    entry_of,
    following,
    has_columns,
    kept_starts,
    recall,
    with_memory,
)
from kmeans_clips.course.model import Course
from kmeans_clips.lecture.chapter import Chapter
from kmeans_clips.notes import Say
from kmeans_clips.rendering.digests import digest
from kmeans_clips.rendering.sources import Source
from kmeans_clips.rendering.stories import Series
from kmeans_core.errors import InputError, NothingToShow
from kmeans_core.search.request import Request
from kmeans_core.stories.story import Story


@dataclass(frozen=True, eq=False)
class CourseStory:
    """With its new entry in the lock, and how that differs from the old one."""

    source: Source
    story: Story
    entry: Entry
    changes: list[str]
    borrowed: bool = False  # from the built-in data
    request: Request | None = None  # with what the lock remembers

    @property
    def chapter(self) -> Chapter:
        source = self.source
        name = source.name.rpartition("/")[2]
        return Chapter(name, source.clip, source.settings, self.story, self.borrowed)


class CourseStories:
    def __init__(self, course: Course, inputs: Inputs, lock: dict[str, Entry], say: Say) -> None:
        self._say = say
        self._inputs, self._sources = inputs, course.sources
        self._leader_of, self._followed_by = course.leader_of, course.followed_by
        self._lock = dict(lock)  # as the build found it, whichever clip finishes first
        self._told: dict[Source, CourseStory] = {}

    def tell(self, source: Source) -> CourseStory:
        if source not in self._told:
            self._told[source] = self._tell(source)
        return self._told[source]

    def chapter(self, source: Source) -> CourseStory:
        """As `tell`, but with a lecture's fallback for a clip that has nothing to show."""
        try:
            return self.tell(source)
        except NothingToShow:
            fallback = Series([source], self._inputs.tables, self._say).tell(source)
        entry = Entry(kind=source.clip.name, inputs=self._inputs.story_digest(source))
        return CourseStory(source, fallback.story, entry, [], fallback.borrowed)

    def key_of(self, source: Source) -> str:
        """Of all that its story is told from, so that one with the same key need not be told."""
        entries = [self._lock.get(source.name), *self._siblings(source)]
        guides = (self._leader_of(source), self._followed_by(source))
        return digest(
            self._inputs.unparsed_digest(source),
            [entry and entry.model_dump() for entry in entries],
            [guide and self.key_of(guide) for guide in guides],
        )

    def _tell(self, source: Source) -> CourseStory:
        clip, inputs = source.clip, self._inputs.story_digest(source)
        before, memory = self._lock.get(source.name), None
        request = clip.request(source.settings, self._inputs.tables.data(source))
        siblings = self._siblings(source)
        if request:
            is_named = bool(getattr(source.settings, "names", ()))
            memory = recall(before, clip.name, inputs, request, siblings, is_named)
            if leader := self._leader_of(source):
                with suppress(InputError):  # The leader reports its own faults.
                    memory = following(self.tell(leader).entry, memory, request)
            if (loop := self._followed_by(source)) and self.tell(loop).entry.k == request.k:
                memory = self.tell(loop).entry.told_from
            request = with_memory(request, memory)
        story = clip.tell(source.settings, request)
        is_as_before = before and (before.inputs, before.told_from) == (inputs, memory)
        if request and story.naming and not is_as_before:
            # Without an entry of its own, a clip answers to those that it took its colours from.
            alike = [each for each in siblings if has_columns(each, request.data)]
            check_names(story.naming, request.data, [before] if before else alike)
        entry = entry_of(clip.name, inputs, request, story, memory)
        is_follower = self._followed_by(source)  # Its loop reports the same changes.
        changed = [] if is_follower else changes(before, entry, kept_starts(request, story))
        return CourseStory(source, story, entry, changed, request=request)

    def _siblings(self, source: Source) -> list[Entry]:
        """The entries of the clips on the same data."""
        data = getattr(source.settings, "data", None)
        names = (each.name for each in self._sources if getattr(each.settings, "data", 0) == data)
        return [self._lock[name] for name in names if name in self._lock]
