"""What a player needs to find its way in a lecture: subtitles and chapter marks."""

import struct
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from mmap import mmap
from pathlib import Path
from typing import Any

import av
from av.container import OutputContainer

from kmeans_clips.formats.subtitles import clock
from kmeans_scenes.theme import Theme
from kmeans_scenes.timeline import Cue

_MILLISECOND = Fraction(1, 1000)
_SHORTEST_LISTED = 10  # seconds; YouTube shows no chapters at all if one is shorter
# FFmpeg takes the track's look from a header in this form.
_STYLES = """[Script Info]
ScriptType: v4.00+
[V4+ Styles]
Format: Name, Fontname, Fontsize, PrimaryColour, BackColour, Alignment
Style: Default,Sans-Serif,18,{text},{page},2
"""


@dataclass(frozen=True)
class Mark:
    title: str
    start: float
    end: float


def subtitle_track(
    cues: Sequence[Cue], theme: Theme, output: OutputContainer
) -> Iterator["av.Packet[Any]"]:
    stream = output.add_stream("mov_text")
    text, page = (f"&H00{c[5:7]}{c[3:5]}{c[1:3]}" for c in (theme.text, theme.page))
    stream.codec_context.subtitle_header = _STYLES.format(text=text, page=page).encode()
    stream.time_base = stream.codec_context.time_base = _MILLISECOND

    def packet_of(cue: Cue) -> "av.Packet[Any]":
        text = cue.text.encode()
        packet: av.Packet[Any] = av.Packet(struct.pack(">H", len(text)) + text)
        packet.stream, packet.time_base = stream, _MILLISECOND
        packet.pts = packet.dts = start = round(1000 * cue.start)
        packet.duration = round(1000 * cue.end) - start
        return packet

    return map(packet_of, cues)


def chapter_track(
    title: str, marks: Sequence[Mark], output: OutputContainer
) -> Iterator["av.Packet[Any]"]:
    """FFmpeg makes this track's packets itself."""
    output.metadata["title"] = title
    output.set_chapters(
        [
            {
                "id": i,
                "start": round(1000 * mark.start),
                "end": round(1000 * mark.end),
                "time_base": _MILLISECOND,
                "metadata": {"title": mark.title},
            }
            for i, mark in enumerate(marks)
        ]
    )
    return iter(())


def switch_subtitles_off(path: Path) -> None:
    """FFmpeg always switches the track on, and players would draw it over the same captions."""
    with path.open("r+b") as file, mmap(file.fileno(), 0) as data:
        handler = data.find(b"hdlr" + bytes(8) + b"sbtl")
        if handler >= 0:
            data[data.rfind(b"tkhd", 0, handler) + 7] &= ~1


def chapter_list(marks: Sequence[Mark]) -> str:
    """In the form that YouTube reads from a description."""
    listed = list(marks)
    while len(listed) > 1 and (short := [i for i, mark in enumerate(listed) if _is_short(mark)]):
        i = min(short[0], len(listed) - 2)  # It joins the next, or else the one before.
        first, second = listed[i : i + 2]
        listed[i : i + 2] = [Mark(f"{first.title} / {second.title}", first.start, second.end)]
    return "".join(
        f"{clock(int(mark.start)).removeprefix('00:')[:-4]} {mark.title}\n" for mark in listed
    )


def _is_short(mark: Mark) -> bool:
    return int(mark.end) - int(mark.start) < _SHORTEST_LISTED
