"""`.txt`: the script with its times, and the file name for a recording of each beat."""

from collections.abc import Iterable
from pathlib import Path

from kmeans_clips.formats.subtitles import clock
from kmeans_clips.production import Production
from kmeans_clips.voice.recordings import file_name
from kmeans_scenes.timeline import Beat

_HOW = """\
To use your own voice, record any beat as the file named beside it (WAV, MP3, M4A, FLAC or Ogg)
and give the folder to --recordings. A beat waits for a recording that is longer than it.
"""


def write(production: Production, path: Path) -> None:
    beats = [(production.name, beat) for beat in production.cut().beats]
    path.write_text(as_script(production.timeline.title, beats), encoding="utf-8")


def as_script(title: str, beats: Iterable[tuple[str, Beat]]) -> str:
    """Each beat comes with the name of its clip."""
    entries = (
        f"{_time(beat.start)} to {_time(beat.end)}  {file_name(clip, beat.name)}\n"
        f"{beat.caption or '(no words)'}\n"
        for clip, beat in beats
    )
    return "\n".join([f"{title}\n", _HOW, *entries])


def _time(seconds: float) -> str:
    """02:03.4"""
    return clock(round(seconds, 1)).removeprefix("00:")[:-2]
