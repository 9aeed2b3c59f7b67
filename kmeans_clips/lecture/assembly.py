"""From chapters to a finished lecture."""

from collections.abc import Callable, Iterable
from concurrent.futures import FIRST_EXCEPTION, Future, wait
from dataclasses import replace
from functools import partial
from pathlib import Path
from threading import Event

from tqdm import tqdm

from kmeans_clips.formats import mp4, png
from kmeans_clips.formats.script import as_script
from kmeans_clips.formats.subtitles import as_srt, as_vtt
from kmeans_clips.lecture import sections, sidecars, tracks
from kmeans_clips.lecture.chapter import LEAD, Chapter
from kmeans_clips.lecture.outline import PLAIN, Outline
from kmeans_clips.lecture.part_names import check_parts
from kmeans_clips.lecture.running_order import running_order
from kmeans_clips.lecture.section_video import (
    SectionVideo,
    render_section,
    section_job,
    time_section,
)
from kmeans_clips.lecture.sections import Section
from kmeans_clips.lecture.timeline import LectureTimeline
from kmeans_clips.lecture.wording import titles
from kmeans_clips.notes import Say
from kmeans_clips.presentation import direction_of
from kmeans_clips.rendering.cache import RenderCache
from kmeans_clips.rendering.job import RenderJob
from kmeans_clips.rendering.pool import WorkerPool
from kmeans_clips.rendering.progress import JobThreads, SharedProgress
from kmeans_clips.settings import LookSettings
from kmeans_clips.voice.narration import speaker_for, voice_notes
from kmeans_scenes.direction import Direction, directed
from kmeans_scenes.theme import Theme

CHAPTER_LIST = ".chapters.txt"
_CHAPTER_WEIGHT = 8  # In the progress bar: about how many leads take as long.


def assemble(
    pool: WorkerPool,
    title: str,
    chapters: Iterable[Chapter],
    look: LookSettings,
    *,
    cache: RenderCache | None,
    say: Say,
    theme: Theme | None = None,
    outline: Outline = PLAIN,
) -> dict[str, Path]:
    """Finished scratch files by suffix: .mp4, .vtt, CHAPTER_LIST and .png, a poster.

    Each chapter starts to render as soon as `chapters` gives it. With a `cache`, only the beats
    that have changed are rendered. `theme` is the look's, if it has been read already.
    """
    direction = direction_of(look, theme)
    theme = direction.theme
    job_for = partial(section_job, pool, theme, cache)
    folder = pool.folder()
    files = {end: folder / f"lecture{end}" for end in (".mp4", ".vtt", CHAPTER_LIST, ".png")}
    with directed(direction):
        render = partial(_render, say)
        timeline, opening = _make_sections(pool, title, chapters, look, outline, job_for, render)
    say_voice_notes(timeline, look, say)
    poster = replace(
        opening, settings=opening.settings.model_copy(update={"captions": False, "skip": ()})
    )
    png.write(job_for(poster), files[".png"])
    files[".vtt"].write_text(as_vtt(timeline.beats), encoding="utf-8")
    files[CHAPTER_LIST].write_text(tracks.chapter_list(timeline.marks), encoding="utf-8")
    _write_video(timeline, title, direction, files)
    if look.draws_captions:
        tracks.switch_subtitles_off(files[".mp4"])
    return files


def script(
    pool: WorkerPool,
    title: str,
    chapters: Iterable[Chapter],
    look: LookSettings,
    *,
    say: Say,
    outline: Outline = PLAIN,
) -> dict[str, Path]:
    """The words and their times, without drawing a frame: .txt, .vtt and .srt."""
    direction = direction_of(look)
    job_for = partial(section_job, pool, direction.theme, None)
    with directed(direction):
        timeline, _ = _make_sections(pool, title, chapters, look, outline, job_for, time_section)
        texts = {
            ".txt": as_script(title, timeline.named_beats),
            ".vtt": as_vtt(timeline.beats),
            ".srt": as_srt(timeline.beats),
        }
    say_voice_notes(timeline, look, say)
    folder = pool.folder()
    for end, text in texts.items():
        (folder / f"lecture{end}").write_text(text, encoding="utf-8")
    return {end: folder / f"lecture{end}" for end in texts}


def say_voice_notes(timeline: LectureTimeline, look: LookSettings, say: Say) -> None:
    beats: dict[str, list[str]] = {}
    for scene in timeline.scenes:
        beats.setdefault(scene.name, []).extend(scene.beat_names)
    for part, _, beat in (key.rpartition(".") for key in look.skip):
        if part in beats:  # A lead that is skipped is no scene.
            beats[part].append(beat)
    for note in voice_notes(look, beats.items()):
        say(note)


def _make_sections(
    pool: WorkerPool,
    title: str,
    chapters: Iterable[Chapter],
    look: LookSettings,
    outline: Outline,
    job_for: Callable[[Section, Event], RenderJob],
    make: Callable[[RenderJob], SectionVideo],
) -> tuple[LectureTimeline, Section]:
    """The whole lecture, and its opening."""
    speaker_for(look)  # A missing voice is reported before any work is done.
    listed: list[Chapter] = []
    clips: dict[str, Future[SectionVideo]] = {}
    # Enough that no worker waits while a section is being timed or spoken.
    threads = JobThreads(2 + pool.workers // 2)

    progress = SharedProgress(title)

    def start(section: Section, weight: int = 1) -> Future[SectionVideo]:
        advance = progress.part(weight)

        def made() -> SectionVideo:
            job = job_for(section, threads.cancelled)
            job.progress.listener = advance
            video = make(job)
            advance(1)
            return video

        return threads.submit(made)

    try:
        for chapter in chapters:
            listed.append(chapter)
            if chapter.name not in look.skip:
                clips[chapter.name] = start(sections.of_chapter(chapter, look), _CHAPTER_WEIGHT)
        check_parts(listed, look, outline)
        shown = [each for each in listed if each.name in clips]
        opening = sections.opening(title, shown, look, outline)
        parts: list[tuple[str | Chapter, list[Future[SectionVideo]]]] = []
        for mark, section in running_order(title, opening, listed, look, outline):
            tasks = [start(section)] if section else []
            parts.append((mark, [*tasks, clips[mark.name]] if isinstance(mark, Chapter) else tasks))
        tasks = [task for _, its_tasks in parts for task in its_tasks]
        progress.show()
        for finished in wait(tasks, return_when=FIRST_EXCEPTION).done:
            finished.result()
        names = iter(titles([each.result().title for each in clips.values()], shown))
        marked = [
            (mark if isinstance(mark, str) else next(names), [task.result() for task in its_tasks])
            for mark, its_tasks in parts
        ]
        return LectureTimeline(marked), opening
    finally:
        threads.cancel()
        progress.close()


def _render(say: Say, job: RenderJob) -> SectionVideo:
    video = render_section(job)
    if job.frames_drawn and job.name != LEAD:
        whole, drawn = video.frames / video.fps, job.frames_drawn / video.fps
        part = f"{drawn:.0f} of " if job.frames_drawn < video.frames else ""
        with tqdm.external_write_mode():
            say(f"Rendered {job.name}: {part}{whole:.0f} s.")
    job.spec.story_file.unlink()
    return video


def _write_video(
    timeline: LectureTimeline, title: str, direction: Direction, files: dict[str, Path]
) -> None:
    cues = [cue for beat in timeline.beats for cue in beat.cues]
    others: list[mp4.Track] = [
        *mp4.sound(timeline.utterances, timeline.duration),
        partial(tracks.subtitle_track, cues, direction.theme),
        partial(tracks.chapter_track, title, timeline.marks),
        partial(sidecars.digest_comment, [files[".vtt"], files[CHAPTER_LIST]]),
    ]
    mp4.join(timeline.segments, files[".mp4"], timeline.fps, others, direction.language.locale)
