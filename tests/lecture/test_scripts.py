"""What the ready-made lectures say, from their first word to their last."""

import re
from functools import cache
from pkgutil import resolve_name

import pytest

from harness import narrated, narration_faults, walk_scene
from kmeans_clips.lecture import sections
from kmeans_clips.lecture.chapter import Chapter, tell_chapters
from kmeans_clips.lecture.outline import Outline
from kmeans_clips.lecture.programmes import PURPOSES, programme
from kmeans_clips.lecture.running_order import running_order
from kmeans_clips.presentation import direction_of
from kmeans_clips.settings import ClipSettings, LookSettings
from kmeans_scenes.engine.renderer import dry_run

LOOK = LookSettings.checked({})
OF_THE_LOOP = [
    *("clusters?", r"k(?!-)", "centroids?", "assign", "update", "inertia", "(?<!-)mean"),
    "(?<!are )rounds?(?! blob)",
]
TERMS = {
    "basics": [*OF_THE_LOOP, "gradient", "convex", "partitions?"],
    "intro": [
        *OF_THE_LOOP,
        *("borders?", "bisectors?", "cells?", "half-planes?", "convex", "Voronoi"),
        *("local optim(um|a)", "k-means[+][+]", "restarts?"),
    ],
}


@cache
def played(name):
    """Each section in order, with its scene, its silent timeline, and whether it is a clip."""
    chapters = list(tell_chapters(programme(name, ClipSettings.checked({})), lambda line: None))
    outline, found = Outline(purpose=PURPOSES.get(name)), []
    opening = sections.opening(name, chapters, LOOK, outline)
    for mark, section in running_order(name, opening, chapters, LOOK, outline):
        found.append((*_played(section), False))
        if isinstance(mark, Chapter):
            found.append((*_played(sections.of_chapter(mark, LOOK)), True))
    return found


def _played(section, direction=None):
    scene = resolve_name(section.scene).suited_to(section.story)
    direction = direction or direction_of(section.settings)
    timeline = dry_run(lambda renderer: scene(section.story, direction, renderer=renderer)).timeline
    return section, scene, timeline


@pytest.mark.parametrize("name", TERMS)
def test_each_term_is_defined_before_it_is_used(name):
    """A caption may label the term in the beat that defines it."""
    beats = [beat for _, _, timeline, _ in played(name) for beat in timeline.beats]
    texts = [t for beat in beats for t in (*(s.text for s in beat.sentences), beat.caption)]
    first_uses = {
        term: next(text for text in texts if re.search(rf"(?i)\b{term}(?!\w)", text))
        for term in TERMS[name]
    }
    assert {term: text for term, text in first_uses.items() if "call" not in text} == {}


@pytest.mark.parametrize("name", PURPOSES)
def test_a_short_lecture_keeps_moving_and_ends_on_a_question_within_ten_minutes(name):
    seconds = 0
    for section, scene, silent, is_a_clip in played(name):
        direction = narrated(silent, direction_of(section.settings))
        if is_a_clip:
            seconds += _played(section, direction)[2].duration
            continue
        spoken, faults, _ = walk_scene(scene, section.story, direction)
        assert faults == [fault for beat in spoken.beats for fault in narration_faults(beat)] == []
        seconds += spoken.duration
    assert spoken.beats[-1].narration.endswith("?")
    assert seconds < 9.4 * 60  # Piper is a little slower than the estimate.
