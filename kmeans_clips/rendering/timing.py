"""When a scene's beats happen: at its own speed, or waiting for a voice."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from kmeans_clips.rendering.scene_spec import SceneSpec
from kmeans_clips.rendering.selection import BeatSelection, index_of
from kmeans_clips.settings import LookSettings
from kmeans_clips.voice.narration import Narration, Utterance
from kmeans_scenes.timeline import Beat, Timeline

Play = Callable[[SceneSpec], Timeline]  # without drawing


@dataclass(frozen=True)
class Timing:
    """A timeline, with the scene that follows it and the narration that it leaves room for."""

    spec: SceneSpec
    timeline: Timeline
    chosen_beats: str | None  # as in the settings
    narration: Narration | None = None
    skipped: tuple[str, ...] = ()

    def selection(self, default: str = "all") -> BeatSelection:
        return BeatSelection.of(self.timeline, self.chosen_beats or default, self.skipped)

    def utterances(self, beats: Sequence[Beat]) -> list[Utterance]:
        """What is heard during these beats of a selection."""
        return self.narration.utterances(beats) if self.narration else []


def silent_timing(play: Play, spec: SceneSpec, settings: LookSettings) -> Timing:
    timeline = play(spec)
    for name in (*settings.reword, *settings.lengthen, *settings.say, *settings.skip):
        index_of(timeline.beats, name)  # Raises for a misspelt beat.
    return Timing(spec, timeline, settings.beats, skipped=settings.skip)


def voiced_timing(
    play: Play, silent: Timing, clip: str, settings: LookSettings, scratch: Path
) -> Timing:
    """Speak the narration, then play the scene again so that it waits for each sentence."""
    narration = Narration(clip, silent.selection().source, settings, scratch)
    least = dict(silent.spec.direction.least_seconds)
    for name, seconds in narration.least_seconds.items():
        least[name] = max(seconds, least.get(name, 0))
    spec = silent.spec.with_direction(least_seconds=least, voiceovers=narration.voiceovers)
    timeline = play(spec)
    timeline = replace(timeline, beats=tuple(map(narration.subtitled, timeline.beats)))
    return replace(silent, spec=spec, timeline=timeline, narration=narration)
