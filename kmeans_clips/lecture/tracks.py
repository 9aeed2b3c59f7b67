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
from kmeans_scenes.timeline import Cue

_MILLISECOND = Fraction(1, 1000)
_NO_STYLES = b"[Script Info]\nScriptType: v4.00+\n"


@dataclass(frozen=True)
class Mark:
    title: str
    start: float
    end: float


def subtitle_track(cues: Sequence[Cue], output: OutputContainer) -> Iterator["av.Packet[Any]"]:
    stream = output.add_stream("mov_text")
    stream.codec_context.subtitle_header = _NO_STYLES
    stream.time_base = stream.codec_context.time_base = _MILLISECOND
    stream.metadata["language"] = "eng"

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
    return "".join(
        f"{clock(int(mark.start)).removeprefix('00:')[:-4]} {mark.title}\n" for mark in marks
    )
