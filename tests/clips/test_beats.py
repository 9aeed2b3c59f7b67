import pytest

from harness import story_of, timeline, walk, walk_scene
from kmeans_scenes.clip_scene import ClipScene
from kmeans_scenes.direction import Direction
from kmeans_scenes.parts.text import Text
from kmeans_scenes.timeline import caption_lines


def test_a_long_rewording_becomes_two_captions_with_the_storys_numbers():
    words = "We begin with {k} centroids among {n} shoppers. Nobody has told them where to stand."
    played, faults, _ = walk("loop", story_of("loop"), Direction(rewordings={"start": words}))
    assert [cue.text for cue in played.beats[1].cues] == [
        "We begin with 5 centroids among 300 shoppers.",
        "Nobody has told them where to stand.",
    ]
    assert faults == []


def test_a_beat_can_be_lengthened_whatever_the_pace():
    start = timeline("loop", story_of("loop"), Direction(pace=2, least_seconds={"start": 9})).beats[
        1
    ]
    assert start.end - start.start == pytest.approx(9)


def test_pace_scales_everything_but_never_hurries_a_caption():
    story = story_of("loop")
    usual = timeline("loop", story).duration
    assert timeline("loop", story, Direction(pace=0.5)).duration == pytest.approx(2 * usual)
    quick = Direction(pace=4, captions=False)
    assert timeline("loop", story, quick).duration == pytest.approx(usual / 4)
    assert walk("loop", story, Direction(pace=4))[1] == []


def test_terms_keep_capitals_plurals_articles_and_placeholders():
    swap = Direction(terms={"centroid": "anchor", "inertia": "cost"}).in_course_terms
    assert swap("Inertia {inertia}: a centroid, two centroids, an inertia.") == (
        "Cost {inertia}: an anchor, two anchors, a cost."
    )


def test_a_caption_without_spaces_is_still_cut_to_fit():
    assert [len(line) for line in caption_lines("字" * 100)] == [25] * 4


def test_the_layout_check_notices_faults():

    class Careless(ClipScene):
        def construct(self):
            with self.beat("only", "Look."):
                self.add(Text("one", (500, 500)), Text("two", (510, 505)))
                self.add(Text("tiny", (900, 500), size=20), Text("outside", (1880, 500)))

    assert [fault.split(" at ")[0] for fault in walk_scene(Careless, story_of("loop"))[1]] == [
        "'tiny' is only 20 px",
        "'outside' leaves the frame",
        "'one' overlaps 'two'",
    ]
