"""The lecturer's cut: skipped beats, a subtitle and cards."""

from pathlib import Path

import av
import numpy as np
import pytest
from PIL import Image, ImageSequence

from harness import story_of, walk_scene
from kmeans_clips.catalogue import CLIPS
from kmeans_clips.course.course_file import read_course
from kmeans_clips.course.fingerprints import Inputs
from kmeans_clips.lecture import sections
from kmeans_clips.lecture.assembly import CHAPTER_LIST, assemble, script
from kmeans_clips.lecture.chapter import tell_chapters
from kmeans_clips.lecture.outline import Card
from kmeans_clips.preview.mistakes import in_item
from kmeans_clips.rendering.job import RenderJob
from kmeans_clips.rendering.outputs import render_file
from kmeans_clips.settings import LookSettings
from kmeans_core.errors import InputError
from kmeans_scenes.lecture.card import CardScene
from listening import write_tone

COURSE = """\
[defaults]
data = "six"
size = "160x90"
fps = 5

[[clip]]
name = "first"
kind = "loop"
beats = "points..start"

[[card]]
name = "goals"
heading = "Goals <b> {k}"
lines = ["Name a point", "R&D"]

[[card]]
name = "map"
heading = "The survey"
image = "map.png"
say = "We went here."

[[lecture]]
name = "week"
subtitle = "STAT 301"
clips = ["goals", "first", "map"]
skip = ["first.start", "lead", "opening.clusters", "recap"]
"""


def pictures(path):
    if path.suffix == ".gif":
        with Image.open(path) as gif:
            each = ImageSequence.Iterator(gif)
            held = [[np.array(f.convert("RGB"))] * (f.info["duration"] // 100) for f in each]
            return np.concatenate(held).astype(float)
    with av.open(path) as video:
        return np.array(
            [frame.to_ndarray(format="rgb24") for frame in video.decode(video=0)], float
        )


@pytest.mark.parametrize("suffix", [".mp4", ".gif"])
def test_skipped_beats_are_left_out_and_faded_across(pool, suffix):
    given = {
        "size": "320x180",
        "fps": 10,
        "beats": "start..update",
        "skip": "measure, join,assign,square,where",
    }
    job = RenderJob(pool, CLIPS["loop"].scene, story_of("loop"), LookSettings.checked(given))
    beats = job.timing().selection().beats
    assert [beat.name for beat in beats] == ["start", "inertia", "update"]
    shown = pictures(render_file(job, suffix))
    assert len(shown) == round(10 * beats[-1].end)
    cut = int(10 * beats[1].start)
    steps = np.abs(np.diff(shown[cut - 1 : cut + 7], axis=0)).mean((1, 2, 3))
    assert steps.max() < 0.45 * np.abs(shown[cut + 6] - shown[cut - 1]).mean()


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"skip": "mesure"}, "Did you mean 'measure'"),
        ({"skip": "join", "beats": "join"}, "no beat"),
    ],
)
def test_a_wrong_skip_is_an_error(pool, given, message):
    job = RenderJob(pool, CLIPS["loop"].scene, story_of("loop"), LookSettings.checked(given))
    with pytest.raises(InputError, match=message):
        job.timing().selection()


@pytest.fixture
def course_file(tmp_path):
    Image.new("RGB", (400, 200), "red").save(tmp_path / "map.png")
    (tmp_path / "course.toml").write_text(COURSE)
    return tmp_path / "course.toml"


def test_cards_go_where_they_are_listed_and_parts_may_be_skipped(pool, course_file, monkeypatch):
    monkeypatch.chdir(course_file.parent)  # which is not the workers' folder
    week = read_course(Path(course_file.name)).items[-1]
    given = (pool, "Week", list(tell_chapters(week.sources, print)), week.main.look)
    text = script(*given, say=print, outline=week.outline)[".txt"].read_text("utf-8")
    names = [word.removesuffix(".wav") for word in text.split() if word.endswith(".wav")]
    assert names == ["opening.points", "goals.card", "first.points", "map.card"]
    assert "\nGoals <b> {k}. Name a point. R&D.\n" in text
    assert "\nWe went here.\n" in text
    files = assemble(*given, cache=None, say=print, outline=week.outline)
    assert "The survey" in files[CHAPTER_LIST].read_text("utf-8")
    assert pictures(files[".mp4"])[-8, 55, 80] == pytest.approx([255, 0, 0], abs=12)


def script_of(pool, course_file, say=print):
    week = read_course(course_file).items[-1]
    given = (pool, "Week", list(tell_chapters(week.sources, print)), week.main.look)
    return script(*given, say=say, outline=week.outline)[".txt"].read_text("utf-8")


def test_a_key_needs_no_quotes_and_a_skipped_beat_may_keep_its_recording(pool, course_file):
    cut = COURSE.replace('"lead",', '"goals.card",')
    course_file.write_text(f'{cut}recordings = "."\nsay = {{ first.points = "Ours." }}')
    for beat in ("first.start", "map.card"):
        write_tone(course_file.with_name(f"{beat}.wav"), 1)
    notes = []
    text = script_of(pool, course_file, notes.append)
    assert ("\nOurs.\n" in text, "goals.card" in text, notes) == (True, False, [])


def test_a_mistake_in_a_card_names_the_card_and_its_line(pool, course_file):
    course_file.write_text(COURSE.replace("We went", "{we} went"))
    with pytest.raises(InputError, match=r"In the part map: .* has no \{we\}") as raised:
        script_of(pool, course_file)
    assert in_item(raised.value, read_course(course_file).items[-1], course_file).line[0] == 20


@pytest.mark.parametrize("edit", ["STAT 301", "R&D", "We went", "image"])
def test_an_edit_to_a_card_or_the_subtitle_makes_the_lecture_stale(course_file, edit):
    def fingerprint():
        week = read_course(course_file).items[-1]
        return Inputs({}).fingerprint(week, week.main, [None])

    before = fingerprint()
    if edit == "image":
        Image.new("RGB", (400, 200), "blue").save(course_file.with_name("map.png"))
    else:
        course_file.write_text(COURSE.replace(edit, "Other"))
    assert fingerprint() != before


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("map.png", "lost.png", r"line 19, card 'map': There is no image"),
        ('heading = "The survey"', "", "needs the key 'heading'"),
        ('name = "map"', 'name = "first"', "An earlier table has this name"),
    ],
)
def test_a_faulty_card_is_named(course_file, old, new, message):
    course_file.write_text(COURSE.replace(old, new))
    with pytest.raises(InputError, match=message):
        read_course(course_file)


def test_long_lines_wrap_and_too_many_words_are_refused():
    def walked(line):
        card = Card("x", "A heading that is long " * 3, (line,) * 6)
        return walk_scene(CardScene, sections.of_card("Week", card, LookSettings()).story)

    _, faults, words = walked("Several words that go on " * 4)
    assert (faults, [each for each in words if each.endswith("…")]) == ([], [])
    with pytest.raises(InputError, match="too long"):
        walked("Several words that go on " * 20)
