"""A course's stories, each told once and with what the lock remembers."""

from dataclasses import dataclass

from kmeans_clips.course.changes import changes
from kmeans_clips.course.fingerprints import digest
from kmeans_clips.course.lock import Entry
from kmeans_clips.course.memory import entry_of, kept_start, recall, reminded
from kmeans_clips.course.model import Source
from kmeans_clips.course.plan import Plan
from kmeans_core.story import Story


@dataclass(frozen=True, eq=False)
class Told:
    source: Source
    story: Story
    entry: Entry
    changes: list[str]

    @property
    def digest(self) -> str:
        return digest([(run.start, run.centroids) for run in self.entry.run])


class Teller:
    def __init__(self, plan: Plan) -> None:
        self._inputs, self._sources = plan.inputs, plan.course.sources
        self._lock = dict(plan.lock)  # as the build found it, whichever clip finishes first
        self._told: dict[Source, Told] = {}

    def tell(self, source: Source) -> Told:
        if source not in self._told:
            self._told[source] = self._tell(source)
        return self._told[source]

    def _tell(self, source: Source) -> Told:
        clip, inputs = source.clip, self._inputs.story_digest(source)
        before, memory = self._lock.get(source.name), None
        request = clip.request(source.settings, self._inputs.data(source))
        if request:
            memory = recall(before, clip.name, inputs, request, self._siblings(source))
            request = reminded(request, memory)
        story = clip.tell(source.settings, request)
        entry = entry_of(clip.name, inputs, request, story, memory)
        new_start = any(
            not kept_start(run.start, before.run if before else ()) for run in entry.run
        )
        return Told(source, story, entry, changes(before, entry, new_start))

    def _siblings(self, source: Source) -> list[Entry]:
        """The entries of the clips on the same data."""
        data = getattr(source.settings, "data", None)
        names = (each.name for each in self._sources if getattr(each.settings, "data", 0) == data)
        return [self._lock[name] for name in names if name in self._lock]
