"""Only the beats that changed are drawn, and the files are those of a fresh render."""

import os
from itertools import accumulate, pairwise
from unittest.mock import Mock

import numpy as np
import pytest
from PIL import Image

from harness import story_of
from kmeans_clips.catalogue import CLIPS
from kmeans_clips.lecture.outline import Card
from kmeans_clips.lecture.sections import of_card
from kmeans_clips.rendering.cache import RenderCache
from kmeans_clips.rendering.cache_keys import CacheKeys
from kmeans_clips.rendering.job import RenderJob
from kmeans_clips.rendering.outputs import render_file
from kmeans_clips.rendering.segmenting import segments_of, shown_times
from kmeans_clips.rendering.selection import BeatSelection
from kmeans_clips.settings import LookSettings
from kmeans_scenes.direction import Direction
from kmeans_scenes.lecture.cards import RecapStory
from kmeans_scenes.timeline import Beat
from listening import write_tone

LONGER = "A caption that takes a good deal longer to read, {k} times."


def job_for(pool, cache, shape="customers", **settings):
    look = LookSettings.checked({"size": "160x90", "fps": 7, "beats": "start..update", **settings})
    return RenderJob(pool, CLIPS["loop"].scene, story_of("loop", shape), look, cache=cache)


@pytest.fixture(scope="module")
def filled(pool, tmp_path_factory):
    cache = RenderCache(tmp_path_factory.mktemp("segments"))
    for suffix in (".mp4", ".gif"):
        render_file(job_for(pool, cache), suffix)
    return cache


@pytest.mark.parametrize(
    ("suffix", "edit", "redrawn"),
    [
        (".mp4", {}, []),
        (".mp4", {"reword": {"measure": LONGER}}, ["measure"]),
        (".mp4", {"reword": {"points": LONGER}, "say": {"join": "Unheard."}}, []),
        (".mp4", {"lengthen": {"start": 7.77}}, ["start"]),
        (".mp4", {"skip": "measure"}, ["join"]),
        (".mp4", {"recordings": "join"}, ["join"]),
        # A GIF stores a beat's first frame as a change from the frame before.
        (".gif", {"reword": {"measure": LONGER}}, ["measure", "join"]),
    ],
)
def test_an_edit_draws_its_own_beat_and_gives_a_fresh_file(
    pool, filled, tmp_path, suffix, edit, redrawn
):
    if beat := edit.get("recordings"):
        write_tone(tmp_path / f"loop.{beat}.wav", 9)
        edit = {"recordings": tmp_path}
    job = job_for(pool, filled, **edit)
    file = render_file(job, suffix)
    assert file.read_bytes() == render_file(job_for(pool, None, **edit), suffix).read_bytes()
    beats = job.timing().selection().beats
    frames = sum(7 * (beat.end - beat.start) for beat in beats if beat.name in redrawn)
    assert bool(job.frames_drawn) == bool(redrawn)
    assert job.frames_drawn <= frames + 3 * len(redrawn)


@pytest.mark.parametrize(
    "edit",
    [{"theme": "light"}, {"size": "400x226"}, {"captions": False}, {"shape": "two clusters"}],
    ids=str,
)
def test_what_changes_every_frame_finds_none_in_the_cache(pool, filled, edit):
    job = job_for(pool, filled, beats="join", **edit)
    render_file(job, ".mp4")
    assert job.frames_drawn >= 7 * job.timing().selection().duration


def test_a_recap_in_another_order_has_another_key():
    loop = story_of("loop")
    card, look = CLIPS["loop"].recap(loop), Direction()

    def key(names):
        story = RecapStory(data=loop.data, runs=(), cards=dict.fromkeys(names, card))
        return CacheKeys("recap", story, look).of_timeline(look)

    assert key("ab") == key("ab") != key("ba")


def test_nothing_is_kept_once_an_image_that_a_worker_may_hold_is_replaced(pool, tmp_path):
    cache, image = RenderCache(tmp_path / "segments"), tmp_path / "map.png"
    look = LookSettings.checked({"size": "160x90"})

    def kept_after(colour):
        Image.new("RGB", (40, 20), colour).save(image)
        card = of_card("Week", Card(name="map", heading="Map", image=image), look)
        render_file(RenderJob(pool, card.scene, card.story, card.settings, cache=cache), ".png")
        return set(cache.folder.iterdir())

    assert kept_after("red") == kept_after("blue") != set()


def test_a_cache_that_is_read_only_still_serves(tmp_path, monkeypatch):
    cache = RenderCache(tmp_path / "segments")
    cache.store("a", b"a")
    monkeypatch.setattr(os, "utime", Mock(side_effect=PermissionError))
    assert cache.load("a") == b"a"


def test_the_files_used_longest_ago_go_first_and_no_others(tmp_path):
    cache = RenderCache(tmp_path / "segments")
    for age, key in enumerate("abc"):
        cache.store(key, key.encode() * 1000)
        os.utime(cache.folder / f"{key}.kept", (0, 100 - age))
    (cache.folder / "notes.txt").write_text("mine" * 1000)
    assert cache.load("c")
    cache.trim(2500)
    assert sorted(path.stem for path in cache.folder.iterdir()) == ["a", "c", "notes"]
    assert RenderCache(cache.folder, reuses=False).load("a") is None


def test_a_cache_that_cannot_be_written_only_forgets(tmp_path):
    (tmp_path / "file").touch()
    cache = RenderCache(tmp_path / "file" / "segments")
    cache.store("a", b"a")
    cache.trim()
    assert cache.load("a") is None


@pytest.mark.parametrize("fps", [5, 24, 60])
def test_every_frame_is_within_one_of_its_time_and_no_segment_has_only_one(fps):
    rng = np.random.default_rng(fps)
    for _ in range(100):
        edges = list(accumulate([*rng.exponential(2, 12).round(2) + 0.01, 1.0], initial=0.0))
        beats = [Beat(str(i), a, b, "", ()) for i, (a, b) in enumerate(pairwise(edges))]
        segments = segments_of(BeatSelection(beats), fps)
        times = shown_times(segments)
        assert min(segment.shown for segment in segments) > 1
        assert len(times) == round(edges[-1] * fps)
        assert np.abs(np.multiply(times, fps) - np.arange(len(times))).max() <= 0.501
