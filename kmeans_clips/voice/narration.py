"""What is heard in each beat, and how long the beat must wait for it."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from kmeans_clips.settings import LookSettings
from kmeans_clips.voice import sound
from kmeans_clips.voice.recordings import prepared, recordings_of, unused
from kmeans_clips.voice.speaker import Speaker
from kmeans_scenes.timeline import Beat

LEAD_IN = 0.1  # seconds from a caption's first frame to its first sound
_BREATH = 0.3  # and from its last sound to the next caption


@dataclass(frozen=True)
class Utterance:
    start: float
    path: Path


class Narration:
    """A recording runs through its whole beat. The voice says each line as it appears."""

    def __init__(
        self, clip: str, beats: Sequence[Beat], settings: LookSettings, scratch: Path
    ) -> None:
        recordings = recordings_of(settings.recordings, clip)
        speaker = speaker_for(settings)
        self._sounds: dict[str, list[Path]] = {}
        self.least_seconds: dict[str, float] = {}
        for beat in beats:
            if recording := recordings.get(beat.name.lower()):
                self._add(beat, [prepared(recording, scratch)], [1.0])
            elif speaker and beat.cues:
                lines = [cue.text for cue in beat.cues]
                # A scene shares a beat's least time among its lines by their lengths.
                shares = [len(line) / sum(map(len, lines)) for line in lines]
                self._add(beat, [speaker.say(line, scratch) for line in lines], shares)

    def utterances(self, beats: Iterable[Beat]) -> list[Utterance]:
        """In order, at the times that these beats have."""
        found = []
        for beat in beats:
            starts = [cue.start for cue in beat.cues] or [beat.start]
            pairs = zip(starts, self._sounds.get(beat.name, ()), strict=False)
            found += [Utterance(start + LEAD_IN, path) for start, path in pairs]
        return found

    def _add(self, beat: Beat, sounds: list[Path], shares: list[float]) -> None:
        self._sounds[beat.name] = sounds
        needs = [LEAD_IN + sound.seconds(path) + _BREATH for path in sounds]
        self.least_seconds[beat.name] = max(n / s for n, s in zip(needs, shares, strict=True))


def speaker_for(settings: LookSettings) -> Speaker | None:
    return Speaker(settings.voice) if settings.narrate else None


def voice_notes(settings: LookSettings, beats: Iterable[tuple[str, Collection[str]]]) -> list[str]:
    """On voices and recordings that go unheard, given each clip's name and its beats."""
    notes = unused(settings.recordings, beats)
    if settings.voice and "narrate" not in settings.model_fields_set:
        notes.insert(0, "--voice is heard only with --narrate.")
    return notes
