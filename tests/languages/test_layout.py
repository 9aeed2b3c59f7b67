"""Every scene has room for our translations. A fault says what to shorten, and by how much."""

from dataclasses import replace
from pkgutil import resolve_name

import pytest

from harness import scene_class, story_of, tell, walk_scene
from kmeans_clips.catalogue import CLIPS
from kmeans_clips.languages import OURS
from kmeans_clips.lecture import sections
from kmeans_clips.lecture.chapter import Chapter
from kmeans_clips.lecture.outline import Outline
from kmeans_clips.lecture.programmes import PURPOSES, TITLES
from kmeans_clips.presentation import direction_of
from kmeans_clips.settings import LookSettings
from kmeans_scenes.direction import directed
from kmeans_scenes.words import _

STORIES = {name: lambda name=name: story_of(name) for name in CLIPS}
STORIES |= {
    "loop six": lambda: story_of("loop", "six"),
    "quiz theory": lambda: tell("quiz", questions="theory"),
}
# Five columns are standardised, which adds a unit to the narrowest panels.
SQUARE = [(clip, "customers") for clip in ("loop", "voronoi", "trap", "seeding")]
SQUARE += [("loop", "five columns"), ("voronoi", "five columns")]

pytestmark = pytest.mark.parametrize("language", OURS)


def faults_of(scene, story, direction):
    """Built-in data has no long names, so only a caption has a reason for an ellipsis."""
    played, faults, words = walk_scene(scene, story, direction)
    captions = " ".join(beat.caption for beat in played.beats)
    cut = (each for each in sorted(words) if "…" in each and each not in captions)
    return faults + [f"{each!r} is cut" for each in cut]


def look_in(language):
    return LookSettings.checked({"language": language})


@pytest.mark.parametrize("case", STORIES)
def test_a_clip(language, case):
    story = STORIES[case]()
    scene = scene_class(case.split()[0], story)
    faults = faults_of(scene, story, direction_of(look_in(language)))
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize(("clip", "shape"), SQUARE)
def test_a_square_frame(language, clip, shape):
    story, square = story_of(clip, shape), replace(direction_of(look_in(language)), proportion=1)
    faults = faults_of(scene_class(clip, story), story, square)
    assert not faults, "\n".join(faults)


def test_what_a_lecture_adds(language):
    look = look_in(language)
    chapters = [
        Chapter(name, clip, clip.settings.checked({}), story_of(name), borrowed=name == "trap")
        for name, clip in CLIPS.items()
    ]
    with directed(direction_of(look)):
        leads = sections.leads("k-means", chapters, look)
        # Every lead shows the whole map, so these two have all its labels.
        scenes = [leads[0], leads[list(CLIPS).index("trap")], sections.recap(chapters, look)]
        for name, purpose in PURPOSES.items():
            outline = Outline(purpose=purpose)
            scenes += [sections.opening(_(TITLES[name]), chapters, look, outline)]
            scenes += [sections.question(purpose, chapters, look)]
    faults = [
        fault
        for each in scenes
        for fault in faults_of(resolve_name(each.scene), each.story, direction_of(each.settings))
    ]
    assert not faults, "\n".join(faults)
