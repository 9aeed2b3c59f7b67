"""When each beat, caption and sentence is on screen, in seconds. Imports no Manim."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from kmeans_scenes.line_breaks import PAUSES, SENTENCE_ENDS, breaks, length, one_line

LONGEST_CAPTION = 60
LONGEST_LINE = 80  # Of subtitles, and of a caption of ours that a lecturer's words have lengthened.
READING_SPEED = 17  # letters a second
SHORTEST_READING = 1.5
THINKING_TIME = 10.0  # seconds after a spoken quiz question
CAPTION_FADE = 0.2  # Each beat opens with it, before anything moves.
TIME_DIGITS = 9  # Beyond these, a time depends on the order in which it was added up.


@dataclass(frozen=True)
class Cue:
    """One line of caption, or of subtitles."""

    text: str
    start: float
    end: float


@dataclass(frozen=True)
class Sentence:
    """A piece of narration, and the motion that it describes."""

    text: str
    start: float  # from the start of its beat
    motion: float  # seconds
    pause: float = 0.0  # to think in, after a question


@dataclass(frozen=True)
class Voiceover:
    """The time that a beat leaves for a voice, with one figure for each of its sentences."""

    seconds: tuple[float, ...]
    motions: tuple[float, ...]  # the seconds that the picture takes without a voice
    follows_script: bool = True  # If other words are said, the picture points at nothing.


@dataclass(frozen=True)
class Beat:
    name: str
    start: float
    end: float
    caption: str
    cues: tuple[Cue, ...]  # the caption, in lines short enough for subtitles
    core: bool = False  # part of the short cut that a GIF shows
    facts: Mapping[str, str] = field(default_factory=dict)  # placeholders for a rewording
    after_still: float = 0.0  # seconds that the beat goes on after the frame that stands for it
    sentences: tuple[Sentence, ...] = ()  # the scene's own
    narration: str = ""  # what is said
    source: Literal["sentences", "caption", "course"] = "caption"  # of the narration
    digest: str = ""  # of its pictures and their times, if a cache has asked for it

    @property
    def still(self) -> float:
        return self.end - self.after_still - 1e-4


@dataclass(frozen=True)
class Timeline:
    title: str
    beats: tuple[Beat, ...]

    @property
    def duration(self) -> float:
        return self.beats[-1].end


def reading_time(line: str) -> float:
    return max(SHORTEST_READING, length(line) / READING_SPEED)


def caption_lines(caption: str, longest: int = LONGEST_CAPTION) -> list[str]:
    """Break a caption into as few lines as fit, evenly and after punctuation where it can."""
    text = one_line(caption)
    if length(text) <= longest:
        return [text] if text else []
    count = math.ceil(length(text) / longest)
    bonus = dict.fromkeys(SENTENCE_ENDS, 24) | dict.fromkeys(PAUSES, 12)
    cut = min(
        (i for i in breaks(text[: longest + 1]) if length(text[:i]) <= longest),
        key=lambda i: abs(length(text[:i]) - length(text) / count) - bonus.get(text[i - 1], 0),
        default=len(text) // count,
    )
    return [text[:cut], *caption_lines(text[cut:], longest)]
