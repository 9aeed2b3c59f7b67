"""The stories of a list of clips, told so that they belong together."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from kmeans_clips.catalogue import Clip
from kmeans_clips.lecture.chapter import Chapter
from kmeans_clips.loading import reading_report
from kmeans_clips.notes import notes_of
from kmeans_clips.rendering import Say
from kmeans_clips.settings import DataSettings, LookSettings, RunSettings
from kmeans_core.arrays import Floats
from kmeans_core.data.builtin import BUILT_IN
from kmeans_core.data.dataset import Dataset
from kmeans_core.errors import NothingToShow
from kmeans_core.search.request import Earlier, Request
from kmeans_core.stories.loop import teaching_run


@dataclass(frozen=True)
class Entry:
    """A chapter that is still to be told. `earlier` and `palette` are as in a Request."""

    name: str
    clip: Clip
    settings: LookSettings
    earlier: tuple[Earlier, ...] = ()
    palette: Floats | None = None


def tell_chapters(entries: Sequence[Entry], say: Say) -> Iterator[Chapter]:
    """One at a time, so that the first can render while the next is worked out.

    Each table is read once. Clips on the same data share the colours of its `loop`, and one that
    has nothing to show falls back to the built-in data.
    """
    teller = _Teller(entries, say)
    for entry in entries:
        teller.request(entry)  # Mistakes in the data or the options show before anything renders.
    return map(teller.tell, entries)


class _Teller:
    def __init__(self, entries: Sequence[Entry], say: Say) -> None:
        self._entries, self._say = entries, say
        self._tables: dict[str, Dataset | None] = {}
        self._palettes: dict[tuple[Dataset, int], Floats] = {}

    def tell(self, entry: Entry) -> Chapter:
        try:
            return self._told(entry, self.request(entry))
        except NothingToShow as refusal:
            stand_in = _on_built_in_data(entry)
            if stand_in.settings.model_dump() == entry.settings.model_dump():
                raise
            self._say(f"{entry.name}: {refusal} This chapter uses the built-in data instead.")
        request = self.request(stand_in)
        if request:  # The noun keeps the source on screen, in the header, all through the clip.
            data = replace(request.data, noun=f"built-in {request.data.noun}")
            request = replace(request, data=data, palette=self._palette(request))
        return replace(self._told(stand_in, request), borrowed=True)

    def request(self, entry: Entry) -> Request | None:
        settings = entry.settings
        key = repr([getattr(settings, name, None) for name in DataSettings.model_fields])
        if key not in self._tables:
            self._tables[key] = data = entry.clip.load(settings)
            if data and getattr(settings, "data", None) not in BUILT_IN:
                for line in reading_report(data):
                    self._say(line)
        request = entry.clip.request(settings, self._tables[key])
        return request and replace(request, earlier=entry.earlier, palette=entry.palette)

    def _told(self, entry: Entry, request: Request | None) -> Chapter:
        if request and request.palette is None:
            request = replace(request, palette=self._palette(request))
        story = entry.clip.tell(entry.settings, request)
        for note in notes_of(story, found_runs=False):
            self._say(f"{entry.name}: {note}")
        return Chapter(entry.name, entry.clip, entry.settings, story)

    def _palette(self, request: Request) -> Floats:
        """Where the lecture's `loop` ends on this data, or where one would."""
        key = (request.data, request.k)
        if key not in self._palettes:
            loops = (self.request(each) for each in self._entries if each.clip.name == "loop")
            same = (each for each in loops if each and (each.data, each.k) == key)
            self._palettes[key] = teaching_run(next(same, Request(*key)))[0].centroids
        return self._palettes[key]


def _on_built_in_data(entry: Entry) -> Entry:
    given = entry.settings.model_fields_set - RunSettings.model_fields.keys()
    settings = type(entry.settings).model_validate(
        {key: getattr(entry.settings, key) for key in given}
    )
    return Entry(entry.name, entry.clip, settings)
