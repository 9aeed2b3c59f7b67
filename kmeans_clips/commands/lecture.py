"""`kmeans-clips lecture`."""

from itertools import tee
from pathlib import Path
from typing import Any

import click

from kmeans_clips.commands.options import from_options, jobs_option, output_option, parameters, say
from kmeans_clips.files import check_suffix, check_targets, publish
from kmeans_clips.lecture.programmes import PURPOSES, TITLES, programme
from kmeans_clips.settings import ClipSettings, LectureSettings

_DRAWN, _WRITTEN = (".mp4", ".png"), (".txt", ".vtt", ".srt")
_NOT_HERE = ("beats", "max_size", "once")


class _Settings(LectureSettings, ClipSettings):
    """The lecture's own, and those that it hands to its clips."""


@click.command(
    short_help="Clips joined into one video, with chapters.",
    params=[
        click.Argument(["name"], type=click.Choice(list(TITLES))),
        *(each for each in parameters(_Settings) if each.name not in _NOT_HERE),
        output_option("The .mp4, its script (.txt), subtitles (.vtt, .srt) or poster (.png)."),
        jobs_option(),
    ],
)
@click.option("--beats", "chapters", metavar="A..B", help="Some chapters, or the core of each.")
def lecture(
    name: str, chapters: str | None, targets: tuple[Path, ...], jobs: int | None, **options: Any
) -> None:
    """Join clips into one video, with an opening, a lead into each chapter and a recap.

    Subtitles (.vtt) and a list of chapters (.chapters.txt) are written beside the video.
    """
    from kmeans_clips.lecture.assembly import assemble, script
    from kmeans_clips.lecture.chapter import tell_chapters
    from kmeans_clips.lecture.outline import Outline
    from kmeans_clips.lecture.sidecars import set_aside_foreign
    from kmeans_clips.loading import source_file
    from kmeans_clips.presentation import check_language, direction_of
    from kmeans_clips.rendering.pool import WorkerPool, default_workers
    from kmeans_scenes.direction import directed
    from kmeans_scenes.words import _

    settings = from_options(_Settings, options)
    wanted = _formats(name, targets)
    check_targets(list(wanted), source_file(settings))
    check_language(settings.language, settings.noun, say)
    sources = programme(name, settings, chapters)
    files, outline = {}, Outline(settings.subtitle, purpose=PURPOSES.get(name))
    with WorkerPool(jobs or default_workers([settings.size])) as pool:
        told = tell_chapters(sources, say)
        with directed(direction_of(settings)):
            title = settings.title or _(TITLES[name])
        if set(wanted.values()) & set(_DRAWN):
            told, again = tee(told)
            files = assemble(pool, title, again, settings, cache=None, say=say, outline=outline)
        if set(wanted.values()) - files.keys():
            files = script(pool, title, told, settings, say=say, outline=outline) | files
        unnamed = {path: files[suffix] for path, suffix in wanted.items() if path not in targets}
        for video in (target for target in targets if wanted[target] == ".mp4"):
            beside = {path: unnamed[path] for path in _beside(video) if path in unnamed}
            say(*set_aside_foreign(video, beside))
        publish(unnamed | {target.resolve(): files[wanted[target]] for target in targets})
    for target in wanted:
        click.echo(target)


def _formats(name: str, targets: tuple[Path, ...]) -> dict[Path, str]:
    """Each file to write, with its format."""
    if not targets:
        raise click.UsageError(f"Name a file to write, for example -o {name}.mp4.")
    wanted = {}
    for target in targets:
        check_suffix(target, (*_DRAWN, *_WRITTEN))
        wanted[target] = suffix = target.suffix.lower()
        if suffix == ".mp4":
            wanted |= _beside(target)
    return wanted


def _beside(video: Path) -> dict[Path, str]:
    from kmeans_clips.lecture.assembly import CHAPTER_LIST

    return {video.with_name(video.stem + end): end for end in (".vtt", CHAPTER_LIST)}
