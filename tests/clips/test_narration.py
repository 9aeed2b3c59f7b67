"""What holds for the narration of every clip."""

import numpy as np
import pytest

from harness import frames, narrated, narration_faults, story_of, tell, timeline, walk
from kmeans_clips.catalogue import CLIPS

CASES = {name: lambda name=name: story_of(name) for name in CLIPS}
CASES |= {
    "loop six": lambda: story_of("loop", "six"),
    "voronoi six": lambda: story_of("voronoi", "six"),
    "quiz theory": lambda: tell("quiz", questions="theory"),
}


@pytest.mark.parametrize("case", CASES)
def test_a_voice_explains_each_beat_and_leaves_the_same_picture(case):
    clip, story = case.split()[0], CASES[case]()
    silent = timeline(clip, story)
    assert [fault for beat in silent.beats for fault in narration_faults(beat)] == []
    direction = narrated(silent)
    spoken, faults, _ = walk(clip, story, direction)
    assert faults == []
    assert [beat.narration for beat in spoken.beats] == [beat.narration for beat in silent.beats]
    without = frames(clip, story, [beat.end - 1e-4 for beat in silent.beats])
    under = frames(clip, story, [beat.end - 1e-4 for beat in spoken.beats], direction=direction)
    ends = zip(silent.beats, without, under, strict=True)
    assert [beat.name for beat, a, b in ends if np.abs(a.astype(int) - b).max() > 24] == []


@pytest.mark.parametrize("clip", CLIPS)
def test_a_lecture_has_words_to_lead_in_and_a_principle_to_recall(clip):
    lead, card = CLIPS[clip].introduce(story_of(clip)), CLIPS[clip].recap(story_of(clip))
    assert lead.narration.endswith((".", "?"))
    assert card.narration.endswith(".")
    assert "%" not in card.narration + card.label
