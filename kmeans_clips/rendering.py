"""From a clip's settings to its story and a production, for the command and the Python call."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from kmeans_clips.catalogue import Clip
from kmeans_clips.loading import reading_report, source_file
from kmeans_clips.notes import notes_of
from kmeans_clips.outputs import check_formats, check_targets
from kmeans_clips.production import Production
from kmeans_clips.settings import LookSettings, RunSettings
from kmeans_clips.studio import Studio, default_workers
from kmeans_core.stories.story import Story

Say = Callable[[str], None]


def tell_story(clip: Clip, settings: LookSettings, say: Say, table: object = None) -> Story:
    data = clip.load(settings, table)
    for line in reading_report(data) if data else ():
        say(line)
    story = clip.tell(settings, clip.request(settings, data))
    for note in notes_of(story):
        say(note)
    return story


@contextmanager
def produce(
    clip: Clip,
    settings: LookSettings,
    targets: Sequence[Path],
    say: Say,
    *,
    table: object = None,
    jobs: int | None = None,
) -> Iterator[Production]:
    """A production in a studio of its own, once the targets have been found writable."""
    check_formats(targets)
    check_targets(targets, source_file(settings) if isinstance(settings, RunSettings) else None)
    with Studio(jobs or default_workers([settings.size])) as studio:
        yield Production(studio, clip.scene, tell_story(clip, settings, say, table), settings)
