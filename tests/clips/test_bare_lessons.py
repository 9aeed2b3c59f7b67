"""The clips that do not stack, without header and caption: their panels are their lessons."""

import pytest

from harness import story_of, walk
from kmeans_scenes.direction import Direction

BARE = Direction(bare=True)
_DATA_CLIPS = ("mean", "proof", "landscape", "restarts", "cost", "choose-k", "quiz")


@pytest.mark.parametrize(
    ("clip", "shape"),
    [
        *((clip, "customers") for clip in ("bisector", "kernel", "limits", *_DATA_CLIPS)),
        *((clip, "five columns") for clip in ("proof", "choose-k")),
    ],
)
def test_a_bare_clip_is_laid_out(clip, shape):
    assert walk(clip, story_of(clip, shape), BARE)[1] == []


@pytest.mark.parametrize(
    ("shape", "remark"),
    [
        ("six", "Question 2 of 3 · built-in data"),
        ("five columns", "Question 1 of 3 · in this flat view"),
    ],
)
def test_a_bare_quiz_says_on_its_card_what_the_header_would(shape, remark):
    _, faults, words = walk("quiz", story_of("quiz", shape), BARE)
    assert faults == []
    assert remark in words
