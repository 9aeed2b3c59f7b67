"""Telling one clip's story, or those of a series of clips so that they belong together."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from kmeans_clips.catalogue import Clip
from kmeans_clips.loading import reading_report
from kmeans_clips.notes import Say, notes_of
from kmeans_clips.rendering.sources import Source, TableCache
from kmeans_clips.settings import LookSettings, RunSettings
from kmeans_core.algorithm.trace import Trace
from kmeans_core.data.builtin import BUILT_IN
from kmeans_core.data.dataset import Dataset
from kmeans_core.errors import NothingToShow
from kmeans_core.search.request import Request
from kmeans_core.stories.story import Story


def tell_story(clip: Clip, settings: LookSettings, say: Say, table: object = None) -> Story:
    data = clip.load(settings, table)
    for line in reading_report(data) if data else ():
        say(line)
    story = clip.tell(settings, clip.request(settings, data))
    for note in notes_of(story):
        say(note)
    return story


@dataclass(frozen=True)
class SeriesStory:
    story: Story
    settings: LookSettings  # that it was told with
    borrowed: bool = False  # whether built-in data took the place of the lecturer's


class Series:
    """Clips on the same data share the colours of its `loop`.

    One that has nothing to show falls back to the built-in data.
    """

    def __init__(self, sources: Sequence[Source], tables: TableCache, say: Say) -> None:
        self._sources, self._tables, self._say = sources, tables, say
        self._reported: set[Dataset] = set()
        self._loops: dict[tuple[Dataset, int], Trace] = {}
        for source in sources:
            self._request(source)  # Mistakes in the data or options show before anything renders.

    def tell(self, source: Source) -> SeriesStory:
        try:
            return SeriesStory(self._story(source, self._request(source)), source.settings)
        except NothingToShow as refusal:
            fallback = _on_built_in_data(source)
            if fallback.settings.model_dump() == source.settings.model_dump():
                raise
            self._say(f"{source.name}: {refusal} This chapter uses the built-in data instead.")
        request = self._request(fallback)
        if request:
            # The header shows the noun all through the clip. `subtitle.noun` translates it.
            data = replace(request.data, noun=f"built-in {request.data.noun}")
            request = replace(request, data=data, palette=self._loop(request).centroids)
        return SeriesStory(self._story(fallback, request), fallback.settings, borrowed=True)

    def _request(self, source: Source) -> Request | None:
        data = self._tables.data(source)
        is_built_in = getattr(source.settings, "data", None) in BUILT_IN
        if data and not is_built_in and data not in self._reported:
            self._reported.add(data)
            for line in reading_report(data):
                self._say(line)
        request = source.clip.request(source.settings, data)
        return request and replace(request, palette=source.palette)

    def _story(self, source: Source, request: Request | None) -> Story:
        if request and request.palette is None:
            request = replace(request, palette=self._loop(request).centroids)
        story = source.clip.tell(source.settings, request)
        if request and story.naming:
            story = replace(story, naming=replace(story.naming, run=self._loop(request)))
        for note in notes_of(story, found_runs=False):
            self._say(f"{source.name}: {note}")
        return story

    def _loop(self, request: Request) -> Trace:
        """The run of the series' `loop` on this data, or the one that it would have."""
        from kmeans_core.stories.loop import teaching_run  # A single clip needs no other's story.

        key = (request.data, request.k)
        if key not in self._loops:
            leaders = [each for each in self._sources if each.starts_by_hand]
            leaders += [each for each in self._sources if each.clip.name == "loop"]
            loops = map(self._request, leaders)
            same = (each for each in loops if each and (each.data, each.k) == key)
            self._loops[key] = teaching_run(next(same, Request(*key)))[0]
        return self._loops[key]


def _on_built_in_data(source: Source) -> Source:
    given = source.settings.model_fields_set - RunSettings.model_fields.keys()
    settings = type(source.settings).model_validate(
        {key: getattr(source.settings, key) for key in given}
    )
    return Source(source.name, source.clip, settings)
