"""What `loop` says on more than a dozen points, and what its picture shows meanwhile."""

import re
from dataclasses import replace

import pytest

from harness import (
    blobs,
    narrated,
    narration_faults,
    story_of,
    tell,
    timeline,
    visible_text,
    walk,
    walk_scene,
)
from kmeans_clips.catalogue import CLIPS
from kmeans_core.algorithm.lloyd import lloyd
from kmeans_scenes.direction import Direction
from kmeans_scenes.loop import LoopScene

TERMS = (r"k(?!-)", "centroids?", "assign", "inertia", "update", "(?<!-)means?", "rounds?")


def cut_short():
    story = story_of("loop")
    return replace(story, runs=(lloyd(story.data.points, story.run.start, max_rounds=3),))


STORIES = {
    "customers": lambda: story_of("loop"),
    "one column": lambda: story_of("loop", "one column"),
    "one cluster": lambda: tell("loop", blobs(3)[:, :2], k=1),
    "empty cluster": lambda: tell("loop", blobs(3)[:, :2], start="0,0;1,0;900,900", scale=False),
    "no axes": lambda: tell("loop", data="rings", init="k-means++", seed=1),
    "cut short": cut_short,
}


def script(story):
    return " ".join(beat.narration for beat in timeline("loop", story).beats)


@pytest.mark.parametrize("name", STORIES)
def test_each_term_is_defined_where_it_is_first_used(name):
    story = STORIES[name]()
    silent, lead = timeline("loop", story), CLIPS["loop"].introduce(story)
    texts = [lead.lead, lead.narration]
    for beat in silent.beats:
        texts += [*(sentence.text for sentence in beat.sentences), beat.caption]
    for term in TERMS:
        assert "call" in next(text for text in texts if re.search(rf"(?i)\b{term}\b", text))
    assert [fault for beat in silent.beats for fault in narration_faults(beat)] == []
    assert walk("loop", story, narrated(silent))[1] == []


def test_the_narrated_clip_is_under_three_minutes():
    story = story_of("loop")
    assert timeline("loop", story, narrated(timeline("loop", story))).duration < 175


def test_scaling_and_a_flat_view_are_mentioned_only_where_they_apply():
    for phrase in ("evened out", "flat view"):
        assert phrase in script(story_of("loop", "five columns"))
        assert phrase not in script(story_of("loop"))


def test_the_points_said_to_be_split_start_apart_and_end_together():
    story = story_of("loop")
    assert len(set(story.run.labels[story.split_at_first])) == 1
    assert len(set(story.run.rounds[0].assigned[story.split_at_first])) > 1
    assert "split" not in script(STORIES["one cluster"]())


def test_the_inertia_is_right_when_one_centroid_has_moved():
    story = story_of("loop")
    first, mover = story.run.rounds[0], story.first_mover[0]
    halfway = first.before.copy()
    halfway[mover] = story.data.points[first.labels == mover].mean(0)
    inertia = ((story.data.points - halfway[first.labels]) ** 2).sum()
    assert f"{inertia:,.0f}" in walk("loop", story)[2]


@pytest.mark.parametrize("direction", [Direction(), Direction(proportion=16 / 9)])
def test_a_readout_first_shows_in_the_beat_that_gives_it_a_value(direction):
    first_shown = {}

    class Watched(LoopScene):
        def beat(self, name, *args, **options):
            self.present = name
            return super().beat(name, *args, **options)

        def play(self, *animations, **options):
            super().play(*animations, **options)
            for words, *_rest in visible_text(self):
                first_shown.setdefault(words, self.present)

    walk_scene(Watched, story_of("loop"), direction)
    readouts = ("Assign", "Inertia", "Points that switched")
    assert [first_shown[words] for words in readouts] == ["assign", "inertia", "reassign"]
