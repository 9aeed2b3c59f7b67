"""What holds for every clip in the catalogue."""

from itertools import pairwise

import numpy as np
import pytest

from harness import SHAPES, digest, frames, story_of, timeline, walk
from kmeans_clips.catalogue import CLIPS
from kmeans_core.errors import NothingToShow
from kmeans_scenes.direction import Direction

CASES = [
    (name, shape)
    for name, clip in CLIPS.items()
    for shape in (SHAPES if "data" in clip.settings.model_fields else ["customers"])
]


@pytest.mark.parametrize(("clip", "shape"), CASES)
def test_layout(clip, shape):
    try:
        story = story_of(clip, shape)
    except NothingToShow:
        assert shape != "customers"
        return
    played, faults, _ = walk(clip, story)
    assert faults == []
    beats = played.beats
    assert len({beat.name for beat in beats}) == len(beats)
    assert beats[0].start == 0
    assert all(first.end == second.start for first, second in pairwise(beats))
    core = sum(beat.end - beat.start for beat in beats if beat.core)
    assert 9 <= core <= (20 if shape == "customers" else 26)


@pytest.mark.parametrize("clip", CLIPS)
def test_a_frame_does_not_depend_on_the_frames_drawn_before_it(clip):
    """Workers each draw some stretches of a clip, and must agree with one that draws it all."""
    story = story_of(clip)
    times = np.arange(0, timeline(clip, story).duration, 0.41)
    alone = [digest(frame) for frame in frames(clip, story, times)]
    for worker in (0, 1):
        share = np.flatnonzero(np.arange(len(times)) // 3 % 4 == 2 * worker)
        assert [digest(f) for f in frames(clip, story, times[share])] == [alone[i] for i in share]


@pytest.mark.parametrize("clip", CLIPS)
def test_terms_are_swapped_everywhere(clip):
    direction = Direction(terms={"centroid": "prototype", "inertia": "objective"})
    _, faults, words = walk(clip, story_of(clip), direction)
    assert faults == []
    assert [each for each in words if "centroid" in each.lower() or "inertia" in each.lower()] == []
