"""From a clip's settings to the files that were asked for."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from kmeans_clips.answer_keys import is_key, refusal_of_key, write_keys
from kmeans_clips.catalogue import Clip
from kmeans_clips.files import check_suffix, check_targets, publish_named
from kmeans_clips.formats.registry import FORMATS
from kmeans_clips.loading import source_file
from kmeans_clips.notes import Say
from kmeans_clips.presentation import check_language
from kmeans_clips.rendering.job import RenderJob
from kmeans_clips.rendering.pool import WorkerPool, default_workers
from kmeans_clips.rendering.stories import tell_story
from kmeans_clips.settings import LookSettings, RunSettings
from kmeans_core.errors import InputError
from kmeans_core.stories.story import Story
from kmeans_scenes.direction import directed


@contextmanager
def open_job(
    clip: Clip,
    settings: LookSettings,
    targets: Sequence[Path],
    say: Say,
    *,
    table: object = None,
    workers: int | None = None,
) -> Iterator[RenderJob]:
    """A job with a pool of its own, once the targets have been found writable."""
    _check_outputs(clip, settings, targets)
    check_language(settings.language, getattr(settings, "noun", ()), say)
    with WorkerPool(workers or default_workers([settings.size])) as pool:
        yield RenderJob(pool, clip.scene, tell_story(clip, settings, say, table), settings)


def write_only_keys(
    clip: Clip, settings: LookSettings, targets: Sequence[Path], say: Say, table: object = None
) -> Story:
    """Nothing is drawn, so no worker starts."""
    _check_outputs(clip, settings, targets)
    story = tell_story(clip, settings, say, table)
    for note in write_keys(story, targets):
        say(note)
    return story


def render_file(job: RenderJob, suffix: str) -> Path:
    """One format, as a finished file in the pool's scratch folder."""
    path = job.pool.folder() / f"clip{suffix.lower()}"
    with directed(job.direction):
        FORMATS[path.suffix].write(job, path)
    return path


def write_outputs(job: RenderJob, targets: Sequence[Path]) -> None:
    finished = {}
    for target in targets:
        with job.progress.bar(target.name):
            finished[target] = render_file(job, target.suffix)
    publish_named(finished)


def _check_outputs(clip: Clip, settings: LookSettings, targets: Sequence[Path]) -> None:
    for target in targets:
        check_suffix(target, FORMATS)
        if is_key(target) and (refusal := refusal_of_key(clip)):
            raise InputError(refusal)
    check_targets(targets, source_file(settings) if isinstance(settings, RunSettings) else None)
