"""What holds for every clip in the catalogue."""

import re
from itertools import pairwise

import numpy as np
import pytest

from harness import SHAPES, digest, frames, story_of, tell, timeline, walk
from kmeans_clips.catalogue import CLIPS
from kmeans_clips.rendering import digests
from kmeans_core.errors import NothingToShow
from kmeans_scenes.direction import Direction

CASES = [
    (name, shape)
    for name, clip in CLIPS.items()
    for shape in (SHAPES if "data" in clip.settings.model_fields else ["customers"])
]
REFUSALS = {
    **{("trap", shape): "No trap found" for shape in ("six", "two clusters")},
    **{("restarts", shape): "All 400 starts" for shape in ("six", "two clusters")},
    **{("limits", shape): "already matches" for shape in SHAPES if shape != "customers"},
    ("limits", "ten rows"): "Use -k 5",
    **{("scaling", shape): "takes two that vary" for shape in ("six", "one column")},
    **{("scaling", shape): "about equally" for shape in ("ten rows", "twenty clusters")},
    **{("scaling", shape): "changes little" for shape in ("two clusters", "five columns")},
}


@pytest.mark.parametrize(("clip", "shape"), CASES)
def test_layout(clip, shape):
    if reason := REFUSALS.get((clip, shape)):
        with pytest.raises(NothingToShow, match=reason):
            story_of(clip, shape)
        return
    played, faults, _ = walk(clip, story_of(clip, shape))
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
    times = np.arange(0, timeline(clip, story).duration, 0.83)
    alone = [digest(frame) for frame in frames(clip, story, times)]
    for worker in (0, 1):
        share = np.flatnonzero(np.arange(len(times)) // 3 % 4 == 2 * worker)
        assert [digest(f) for f in frames(clip, story, times[share])] == [alone[i] for i in share]


@pytest.mark.parametrize("clip", CLIPS)
def test_a_story_told_again_has_the_same_digest(clip):
    """Otherwise its chapter would never be found in a lecture's cache."""
    first, again = story_of(clip), tell(clip)
    timeline(clip, first)
    assert digests.digest(first, CLIPS[clip].recap(first)) == digests.digest(
        again, CLIPS[clip].recap(again)
    )


@pytest.mark.parametrize("clip", CLIPS)
def test_terms_are_swapped_everywhere(clip):
    direction = Direction(terms={"centroid": "prototype", "inertia": "objective"})
    _, faults, words = walk(clip, story_of(clip), direction)
    assert faults == []
    assert [each for each in words if "centroid" in each.lower() or "inertia" in each.lower()] == []


@pytest.mark.parametrize(
    ("clip", "terms", "kept"),
    [
        ("limits", {"round": "iteration"}, "round blobs"),
        ("voronoi", {"point": "observation"}, "meet at one point"),
        ("loop", {"start": "initialisation"}, "Start with"),
    ],
)
def test_a_term_keeps_its_other_senses(clip, terms, kept):
    words = walk(clip, story_of(clip), Direction(terms=terms))[2]
    assert any(kept in each for each in words)


@pytest.mark.parametrize("clip", ["seeding", "restarts"])
def test_a_rate_for_k_means_plus_plus_names_its_form(clip):
    words = walk(clip, story_of(clip))[2]
    assert "greedy k-means++" in {each.lower() for each in words}
    assert [
        each for each in words if "%" in each and re.search("(?<!reedy )k-means[+]", each)
    ] == []
