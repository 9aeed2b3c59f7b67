"""What is heard in each beat, when, and how long the beat must wait for it."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from pathlib import Path

from kmeans_clips.presentation import language_of
from kmeans_clips.settings import LookSettings
from kmeans_clips.voice import sound
from kmeans_clips.voice.pacing import BREATH, following, spread_over, usual_seconds
from kmeans_clips.voice.recordings import prepared, recordings_of, unused
from kmeans_clips.voice.sentences import split_sentences
from kmeans_clips.voice.speaker import Speaker
from kmeans_scenes.direction import Language
from kmeans_scenes.timeline import (
    CAPTION_FADE,
    LONGEST_LINE,
    Beat,
    Cue,
    Voiceover,
    caption_lines,
)

LEAD_IN = 0.1  # seconds from a caption's first frame to its first sound
_LEAD_OUT = 0.3  # and from its last sound to the next caption


@dataclass(frozen=True)
class Utterance:
    start: float
    path: Path


@dataclass(frozen=True)
class _Sound:
    path: Path
    seconds: float
    text: str | None  # None for a recording, whose words only its maker knows


class Narration:
    """A recording runs through its whole beat. The voice keeps time with each sentence's motion."""

    def __init__(
        self, clip: str, beats: Sequence[Beat], settings: LookSettings, scratch: Path
    ) -> None:
        recordings = recordings_of(settings.recordings, clip)
        self._language = language_of(settings.language)
        self._sounds: dict[str, list[_Sound]] = {}
        self._recorded = {beat.name for beat in beats if beat.name.lower() in recordings}
        self.least_seconds: dict[str, float] = {}
        self.voiceovers: dict[str, Voiceover] = {}
        for beat in beats:
            if beat.name in self._recorded:
                self._record(beat, prepared(recordings[beat.name.lower()], scratch))
        if speaker := speaker_for(settings):
            unrecorded = [beat for beat in beats if beat.name not in self._recorded]
            texts = [text for beat in unrecorded for text in _pieces(beat)]
            paths = dict(zip(texts, speaker.say_all(texts, scratch), strict=True))
            for beat in unrecorded:
                if pieces := _pieces(beat):
                    self._speak(
                        beat, [_Sound(paths[t], sound.seconds(paths[t]), t) for t in pieces]
                    )

    def utterances(self, beats: Iterable[Beat]) -> list[Utterance]:
        """In order, at the times that these beats have."""
        return [Utterance(at, each.path) for beat in beats for at, each in self._placed(beat)]

    def subtitled(self, beat: Beat) -> Beat:
        """With cues that carry what is said, where that is known to be other than the caption."""
        placed = self._placed(beat)
        if beat.source == "caption" or not placed or placed[0][1].text is None:
            return beat
        limits = [*(at for at, _ in placed[1:]), beat.end]
        cues = (
            cue
            for (at, each), limit in zip(placed, limits, strict=True)
            for cue in _cues(
                each.text or "", at, min(at + each.seconds + BREATH, limit), self._language
            )
        )
        return replace(beat, cues=tuple(cues))

    def _record(self, beat: Beat, path: Path) -> None:
        seconds = sound.seconds(path)
        text = beat.narration if beat.source == "course" else None
        self._sounds[beat.name] = [_Sound(path, seconds, text)]
        self._run_through(beat, seconds)

    def _speak(self, beat: Beat, sounds: list[_Sound]) -> None:
        self._sounds[beat.name] = sounds
        seconds = [each.seconds for each in sounds]
        if beat.source == "sentences":
            self.voiceovers[beat.name] = following(beat, seconds)
        elif beat.source == "course":
            self._run_through(beat, sum(seconds) + BREATH * (len(seconds) - 1))
        else:
            # A scene shares a beat's least time among the caption's lines by their lengths.
            lengths = [len(cue.text) for cue in beat.cues]
            self.least_seconds[beat.name] = sum(lengths) * max(
                (LEAD_IN + each + _LEAD_OUT) / length
                for each, length in zip(seconds, lengths, strict=True)
            )

    def _run_through(self, beat: Beat, seconds: float) -> None:
        """Speech about as long as ours probably follows it, so the motions spread over it."""
        ours = sum(usual_seconds(sentence.text, self._language) for sentence in beat.sentences)
        if ours and seconds > max(ours / 2, beat.end - beat.start) and len(beat.cues) <= 1:
            span = LEAD_IN + seconds - CAPTION_FADE
            self.voiceovers[beat.name] = spread_over(beat, span, self._language)
        self.least_seconds[beat.name] = LEAD_IN + seconds + _LEAD_OUT

    def _placed(self, beat: Beat) -> list[tuple[float, _Sound]]:
        sounds = self._sounds.get(beat.name, [])
        starts: Iterable[float]
        if beat.name in self._recorded or beat.source == "course":
            gaps = (each.seconds + BREATH for each in sounds)
            starts = accumulate(gaps, initial=beat.start + LEAD_IN)
        elif beat.source == "sentences":
            starts = (beat.start + sentence.start for sentence in beat.sentences)
        else:
            starts = (cue.start + LEAD_IN for cue in beat.cues)
        return list(zip(starts, sounds, strict=False))


def _pieces(beat: Beat) -> list[str]:
    """What the voice says in one go."""
    if beat.source == "sentences":
        return [sentence.text for sentence in beat.sentences]
    if beat.source == "caption":
        return [cue.text for cue in beat.cues]
    return split_sentences(beat.narration)


def _cues(text: str, start: float, end: float, language: Language) -> Iterator[Cue]:
    lines = caption_lines(text, LONGEST_LINE)
    said = list(accumulate((usual_seconds(line, language) or 0.1 for line in lines), initial=0.0))
    for line, (first, last) in zip(lines, pairwise(said), strict=True):
        yield Cue(line, *(start + (end - start) * each / said[-1] for each in (first, last)))


def speaker_for(settings: LookSettings) -> Speaker | None:
    return Speaker(settings.voice, language_of(settings.language)) if settings.narrate else None


def voice_notes(settings: LookSettings, beats: Iterable[tuple[str, Collection[str]]]) -> list[str]:
    """On voices and recordings that go unheard, given each clip's name and its beats."""
    notes = unused(settings.recordings, beats)
    if settings.voice and "narrate" not in settings.model_fields_set:
        notes.insert(0, "--voice is heard only with --narrate.")
    if settings.voice and (speaker := speaker_for(settings)):
        notes += speaker.notes
    return notes
