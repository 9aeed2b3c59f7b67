from dataclasses import replace
from functools import cache
from itertools import product
from pkgutil import resolve_name

import numpy as np
import pytest

from harness import blobs, story_of, walk_scene
from kmeans_clips.catalogue import CLIPS
from kmeans_clips.lecture import sections
from kmeans_clips.lecture.chapter import Chapter, section_settings, tell_chapters
from kmeans_clips.lecture.programmes import programme
from kmeans_clips.lecture.wording import lead_into
from kmeans_clips.presentation import direction_of
from kmeans_clips.settings import ClipSettings, LookSettings
from kmeans_core.errors import InputError, NothingToShow
from kmeans_scenes.timeline import LONGEST_CAPTION

LOOK = LookSettings.checked({"terms": "centroid=prototype,inertia=objective"})


@cache
def every_clip(shape="customers"):
    found = []
    for name, clip in CLIPS.items():
        own = shape if "data" in clip.settings.model_fields else "customers"
        try:
            found.append(Chapter(name, clip, clip.settings.checked({}), story_of(name, own)))
        except NothingToShow:
            continue
    return found


def played(section):
    timeline, faults, words = walk_scene(
        resolve_name(section.scene), section.story, direction_of(section.settings)
    )
    assert faults == []
    assert not [each for each in words if "centroid" in each.lower() or "inertia" in each.lower()]
    assert not [each for each in words if each.endswith("…")]
    return timeline, words


@pytest.mark.parametrize("shape", ["customers", "six", "five columns"])
def test_the_opening_a_lead_and_every_card_are_laid_out_well(shape):
    chapters = every_clip(shape)
    played(sections.opening("STAT 301, week 7: clustering without any labels", chapters, LOOK))
    assert f"Chapter 2 of {len(chapters)}" in played(sections.leads("Week 7", chapters, LOOK)[1])[1]
    beats = played(sections.recap(chapters, LOOK))[0].beats
    assert [beat.name for beat in beats[1:-1]] == [each.name for each in chapters]


def test_a_long_lecture_turns_the_page_of_its_map():
    many = [replace(every_clip()[0], name=f"run-{i}") for i in range(17)]
    words = played(sections.leads("Week 7", many, LOOK)[16])[1]
    assert {each for each in words if "run-" in each} == {"Loop: run-15", "Loop: run-16"}


def test_any_clip_can_follow_any_other():
    for previous, chapter in product([None, *every_clip()], every_clip()):
        assert 0 < len(lead_into(chapter, previous)) <= LONGEST_CAPTION


def test_the_recap_states_what_was_computed():
    assert CLIPS["loop"].recap(story_of("loop", "six")).figure == "2"
    assert CLIPS["cost"].recap(story_of("cost")).figure == "1,500"
    assert CLIPS["bisector"].recap(story_of("bisector")).figure == "2x + y = 5"
    trap = story_of("trap")
    assert CLIPS["trap"].recap(trap).figure == f"{trap.unlucky.inertia / trap.good.inertia:.1f}×"
    assert not CLIPS["trap"].recap(story_of("trap", "five columns")).sketch.cells


def test_a_clip_with_nothing_to_show_falls_back_and_says_so(tmp_path):
    np.savetxt(path := tmp_path / "two.csv", blobs(2)[:, :2], delimiter=",")
    settings, said = ClipSettings.checked({"data": path, "k": 2}), []
    cost, trap = tell_chapters(programme("intro", settings, "cost..trap"), said.append)
    assert (cost.borrowed, cost.story.data.n) == (False, 80)
    assert (trap.borrowed, trap.story.data.name, trap.story.run.k) == (True, "customers", 5)
    assert trap.story.data.noun == "built-in customers"
    assert sum(line.startswith("Read 80 rows") for line in said) == 1
    assert any(line.startswith("trap:") and "built-in data instead" in line for line in said)
    assert "built-in data" in played(sections.leads("Week 7", [cost, trap], LOOK)[1])[1]
    assert "built-in data" in played(sections.recap([cost, trap], LOOK))[1]


def test_every_chapter_takes_the_colours_of_the_loop():
    entries = programme("intro", ClipSettings.checked({}), "loop..trap")
    backwards = story_of("loop").run.centroids[::-1]
    entries[0] = replace(entries[0], palette=backwards)
    for chapter in tell_chapters(entries[::-1], print):
        assert chapter.story.run.centroids == pytest.approx(backwards)


def test_a_start_reaches_only_the_clips_that_show_one_run():
    given = ClipSettings.checked({"start": "20,20;80,80;90,20"})
    settings = {entry.name: entry.settings for entry in programme("intro", given)}
    assert settings["loop"].start == given.start
    assert (settings["trap"].start, settings["trap"].k) == (None, 3)
    assert (settings["by-hand"].data, settings["by-hand"].k) == ("six", None)
    assert settings["limits"].data is None
    with pytest.raises(InputError, match="In order they are: loop, mean"):
        programme("theory", given, "trap..mean")


def test_a_chapter_keeps_its_own_pace_but_not_its_own_size():
    look = LookSettings.checked({"pace": 2, "draft": True, "theme": "light", "terms": "a=b,c=d"})
    own = section_settings(
        look, "x", LookSettings.checked({"pace": 1, "size": "100x100", "terms": "c=e"})
    )
    assert (own.pace, own.size, own.draft, own.theme) == (1, None, True, "light")
    assert own.terms == {"a": "b", "c": "e"}
    assert section_settings(look, "x").pace == 2


@pytest.mark.parametrize(
    ("clip", "reason"), [("proof", "lowers inertia"), ("voronoi", "overlap of half-planes")]
)
def test_a_recap_gives_a_reason_that_is_enough(clip, reason):
    assert reason in CLIPS[clip].recap(story_of(clip)).caption
