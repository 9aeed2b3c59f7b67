"""`.vtt` and `.srt`: subtitles, of what is said or else of the captions."""

import html
import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from kmeans_clips.rendering.job import RenderJob
from kmeans_scenes.timeline import Beat, Cue

SUFFIXES = (".vtt", ".srt")
HAS_SOUND = True  # They have the video's times.


def write(job: RenderJob, path: Path) -> None:
    form = as_srt if path.suffix == ".srt" else as_vtt
    path.write_text(form(job.timing(HAS_SOUND).selection().beats), encoding="utf-8")


def as_vtt(beats: Iterable[Beat]) -> str:
    cues = (f"\n{_span(cue, '.')}\n{html.escape(cue.text, quote=False)}\n" for cue in _cues(beats))
    return "WEBVTT\n" + "".join(cues)


def as_srt(beats: Iterable[Beat]) -> str:
    return "".join(
        f"{i}\n{_span(cue, ',')}\n{_untagged(cue.text)}\n\n"
        for i, cue in enumerate(_cues(beats), 1)
    )


def _untagged(text: str) -> str:
    """SubRip has no escapes, so an invisible word joiner keeps <b> or {\\an8} from being a tag."""
    return re.sub(r"<(?=[A-Za-z/])|\{(?=\\)|--(?=>)", "\\g<0>\u2060", text)


def _cues(beats: Iterable[Beat]) -> list[Cue]:
    """A browser that seeks to where one cue ends and the next starts shows both, so none touch."""
    cues = [cue for beat in beats for cue in beat.cues]
    return [_ending_before(later.start, cue) for cue, later in pairwise(cues)] + cues[-1:]


def _ending_before(time: float, cue: Cue) -> Cue:
    millisecond_before = (round(1000 * time) - 1) / 1000
    return replace(cue, end=max(cue.start, min(cue.end, millisecond_before)))


def _span(cue: Cue, decimal_mark: str) -> str:
    return f"{clock(cue.start)} --> {clock(cue.end)}".replace(".", decimal_mark)


def clock(seconds: float) -> str:
    """01:02:03.456"""
    minutes, milliseconds = divmod(round(1000 * seconds), 60_000)
    return f"{minutes // 60:02}:{minutes % 60:02}:{milliseconds / 1000:06.3f}"
