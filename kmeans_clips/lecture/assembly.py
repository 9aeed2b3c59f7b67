"""From chapters to a finished lecture."""

import difflib
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import FIRST_EXCEPTION, Future, ThreadPoolExecutor, wait
from dataclasses import replace
from functools import partial
from pathlib import Path
from threading import Event

from kmeans_clips.formats import mp4, png
from kmeans_clips.formats.script import as_script
from kmeans_clips.formats.subtitles import as_srt, as_vtt
from kmeans_clips.lecture import companions, shots, tracks
from kmeans_clips.lecture.chapter import LEAD, OPENING, RECAP, Chapter
from kmeans_clips.lecture.piece import Piece, make_piece, production_of
from kmeans_clips.lecture.running_order import RunningOrder
from kmeans_clips.lecture.shelf import Shelf, keep, kept
from kmeans_clips.lecture.shots import Shot
from kmeans_clips.rendering import Say
from kmeans_clips.settings import LookSettings
from kmeans_clips.studio import Studio
from kmeans_clips.theme_file import load_theme
from kmeans_clips.voice.narration import speaker_for, voice_notes
from kmeans_core.errors import InputError
from kmeans_scenes.theme import Theme

__all__ = ["CHAPTER_LIST", "Chapter", "assemble", "script"]

CHAPTER_LIST = ".chapters.txt"


def assemble(
    studio: Studio,
    title: str,
    chapters: Iterable[Chapter],
    look: LookSettings,
    *,
    cache: Path | None,
    say: Say,
    theme: Theme | None = None,
) -> dict[str, Path]:
    """Finished scratch files by suffix: .mp4, .vtt, CHAPTER_LIST and .png, a poster.

    Each chapter starts to render as soon as `chapters` gives it. With a `cache` folder, only what
    has changed is rendered. `theme` is the look's, if it has been read already.
    """
    shelf, theme = Shelf(cache, title) if cache else None, theme or load_theme(look.theme)
    film = partial(_film, studio, theme, shelf, say)
    order, opening = _run_through(studio, title, chapters, look, film)
    _say_voice_notes(order, look, say)
    folder = studio.folder()
    files = {end: folder / f"lecture{end}" for end in (".mp4", ".vtt", CHAPTER_LIST, ".png")}
    poster = replace(opening, settings=opening.settings.model_copy(update={"captions": False}))
    png.write(production_of(studio, theme, poster).silent, files[".png"])
    files[".vtt"].write_text(as_vtt(order.beats), encoding="utf-8")
    files[CHAPTER_LIST].write_text(tracks.chapter_list(order.marks), encoding="utf-8")
    _write_video(order, title, theme, files)
    if look.captions:
        tracks.switch_subtitles_off(files[".mp4"])
    if shelf:
        shelf.tidy()
    return files


def script(
    studio: Studio, title: str, chapters: Iterable[Chapter], look: LookSettings, *, say: Say
) -> dict[str, Path]:
    """The words and their times, without drawing a frame: .txt, .vtt and .srt."""
    theme = load_theme(look.theme)

    def rehearse(shot: Shot, stop: Event) -> Piece:
        return make_piece(production_of(studio, theme, shot), filmed=False)

    order, _ = _run_through(studio, title, chapters, look, rehearse)
    _say_voice_notes(order, look, say)
    texts = {
        ".txt": as_script(title, order.named_beats),
        ".vtt": as_vtt(order.beats),
        ".srt": as_srt(order.beats),
    }
    folder = studio.folder()
    for end, text in texts.items():
        (folder / f"lecture{end}").write_text(text, encoding="utf-8")
    return {end: folder / f"lecture{end}" for end in texts}


def _say_voice_notes(order: RunningOrder, look: LookSettings, say: Say) -> None:
    beats: dict[str, list[str]] = {}
    for name, beat in order.named_beats:
        beats.setdefault(name, []).append(beat.name)
    for note in voice_notes(look, beats.items()):
        say(note)


def _run_through(
    studio: Studio,
    title: str,
    chapters: Iterable[Chapter],
    look: LookSettings,
    make: Callable[[Shot, Event], Piece],
) -> tuple[RunningOrder, Shot]:
    """Make every piece, from enough threads that no worker waits while one rehearses or speaks."""
    speaker_for(look)  # A missing voice is reported before any work is done.
    told: list[Chapter] = []
    clips: list[Future[Piece]] = []
    threads, stop = ThreadPoolExecutor(2 + studio.workers // 2), Event()
    try:
        for chapter in chapters:
            _check_name(chapter, told)
            told.append(chapter)
            clips.append(threads.submit(make, shots.of_chapter(chapter, look), stop))
        _check_tables(told, look)
        opening = shots.opening(title, told, look)
        tasks = [threads.submit(make, opening, stop)]
        for lead, clip in zip(shots.leads(title, told, look), clips, strict=True):
            tasks += [threads.submit(make, lead, stop), clip]
        tasks.append(threads.submit(make, shots.recap(told, look), stop))
        for finished in wait(tasks, return_when=FIRST_EXCEPTION).done:
            finished.result()
        return RunningOrder([task.result() for task in tasks], told), opening
    finally:
        stop.set()
        threads.shutdown(wait=False, cancel_futures=True)  # Ctrl-C must not wait for a chapter.


def _film(
    studio: Studio, theme: Theme, shelf: Shelf | None, say: Say, shot: Shot, stop: Event
) -> Piece:
    def give_up_if_stopped(done: int, total: int) -> None:
        if stop.is_set():
            raise InterruptedError

    production = production_of(studio, theme, shot)
    production.progress = give_up_if_stopped
    place = shelf.place_for(production) if shelf else None
    piece = kept(place, studio.folder()) if place else None
    if piece is None:
        piece = make_piece(production)
        if place:
            keep(piece, place, studio.folder())
        if shot.name != LEAD:
            say(f"Rendered {shot.name}: {piece.frames / piece.fps:.0f} s.")
    production.take.story_file.unlink()
    return piece


def _write_video(order: RunningOrder, title: str, theme: Theme, files: dict[str, Path]) -> None:
    cues = [cue for beat in order.beats for cue in beat.cues]
    others: list[mp4.Track] = [
        *mp4.sound(order.utterances, order.duration),
        partial(tracks.subtitle_track, cues, theme),
        partial(tracks.chapter_track, title, order.marks),
        partial(companions.noted, [files[".vtt"], files[CHAPTER_LIST]]),
    ]
    videos = [piece.video for piece in order.pieces if piece.video]
    mp4.join(videos, files[".mp4"], order.fps, others)


def _check_name(chapter: Chapter, earlier: Sequence[Chapter]) -> None:
    if chapter.name in (OPENING, LEAD, RECAP):
        raise InputError(f"A lecture has its own '{chapter.name}'. Give that clip another name.")
    if any(chapter.name == each.name for each in earlier):
        raise InputError(f"The lecture has '{chapter.name}' twice. Give one of them another name.")


def _check_tables(chapters: Sequence[Chapter], look: LookSettings) -> None:
    """A misspelt beat must not be passed over. Each scene checks the names that reach it."""
    if not chapters:
        raise InputError("A lecture needs at least one clip.")
    parts = [f"{name}." for name in (OPENING, *(each.name for each in chapters), RECAP)]
    leads = [f"{LEAD}.{beat}" for beat in shots.lead_beats(chapters)]
    for key in (*look.reword, *look.lengthen):
        if key not in leads and not key.startswith(tuple(parts)):
            nearest = difflib.get_close_matches(key, parts + leads, 1)
            hint = f" Did you mean '{nearest[0]}'?" if nearest else ""
            raise InputError(
                f"This lecture has no beat '{key}'.{hint} Write PART.BEAT, such as "
                f"{OPENING}.points or {leads[0]}; its script lists them all."
            )
