"""`.txt`: the script with its times, and the file name for a recording of each beat."""

from collections.abc import Iterable
from pathlib import Path

from kmeans_clips.formats.subtitles import clock
from kmeans_clips.rendering.job import RenderJob
from kmeans_clips.voice.recordings import file_name
from kmeans_scenes.timeline import Beat
from kmeans_scenes.words import _

SUFFIXES = (".txt",)
HAS_SOUND = True  # It has the video's times.

_HOW = """\
To use your own voice, record any beat as the file named beside it (WAV, MP3, M4A, FLAC or Ogg)
and give the folder to --recordings. A beat waits for a recording that is longer than it.
Words in square brackets are the caption on screen, and are not read out.
"""


def write(job: RenderJob, path: Path) -> None:
    timing = job.timing(HAS_SOUND)
    beats = [(job.name, beat) for beat in timing.selection().beats]
    path.write_text(as_script(timing.timeline.title, beats), encoding="utf-8")


def as_script(title: str, beats: Iterable[tuple[str, Beat]]) -> str:
    """Each beat comes with the name of its clip."""
    entries = (_entry(clip, beat) for clip, beat in beats)
    return "\n".join([f"{title}\n", _HOW, *entries])


def _entry(clip: str, beat: Beat) -> str:
    span = _("{start} to {end}").format(start=_time(beat.start), end=_time(beat.end))
    words = beat.narration or _("(no words)")
    if beat.caption not in ("", beat.narration):
        words = f"[{beat.caption}]\n{words}"
    return f"{span}  {file_name(clip, beat.name)}\n{words}\n"


def _time(seconds: float) -> str:
    """02:03.4"""
    return clock(round(seconds, 1)).removeprefix("00:")[:-2]
