import re
from dataclasses import replace
from types import SimpleNamespace

import av
import numpy as np
import pytest

from harness import story_of
from kmeans_clips.catalogue import CLIPS
from kmeans_clips.formats import mp4
from kmeans_clips.lecture.assembly import CHAPTER_LIST, assemble, script
from kmeans_clips.lecture.chapter import Chapter
from kmeans_clips.lecture.tracks import Mark, chapter_list
from kmeans_clips.rendering.cache import RenderCache
from kmeans_clips.rendering.segments import Segment
from kmeans_clips.settings import ClipSettings, LookSettings
from kmeans_clips.voice.narration import LEAD_IN, Utterance
from kmeans_core.errors import InputError
from listening import heard, write_tone

SMALL = {"size": "160x90", "fps": 7, "pace": 3}


def chapter(name, shape, **settings):
    own = ClipSettings.checked({"beats": "start", **settings})
    return Chapter(name, CLIPS["loop"], own, story_of("loop", shape))


def chapters():
    return [chapter("small", "six"), chapter("large", "customers", title="Größer")]


def cues_of(vtt):
    found = re.findall(r"00:(\d\d):([\d.]+) --> .*\n(.*)", vtt.read_text("utf-8"))
    return [(60 * int(minutes) + float(seconds), text) for minutes, seconds, text in found]


@pytest.fixture(scope="module")
def built(pool, tmp_path_factory):
    voice, cache = tmp_path_factory.mktemp("voice"), RenderCache(tmp_path_factory.mktemp("cache"))
    for name in ("opening.points", "large.start", "recap.end"):
        write_tone(voice / f"{name}.wav", 2)
    words = {"lead.large": "On we go.", "large.start": "Now {k} of them."}
    look = LookSettings.checked({**SMALL, "recordings": voice, "reword": words})

    def build(parts, look=look):
        said = []
        files = assemble(pool, "Week 7", iter(parts), look, cache=cache, say=said.append)
        return files, re.findall(r"Rendered (\w+)", " ".join(said))

    return SimpleNamespace(files=build(chapters())[0], again=build, cache=cache, look=look)


def test_the_subtitle_track_and_the_sound_follow_the_vtt(built):
    cues = cues_of(built.files[".vtt"])
    with av.open(built.files[".mp4"]) as video:
        packets = [each for each in video.demux(subtitles=0) if each.size > 2]
        track = [(round(float(p.pts * p.time_base), 3), bytes(p)[2:].decode()) for p in packets]
        assert not video.streams.subtitles[0].disposition  # The frames show the captions already.
    assert track == cues
    starts = {text: start for start, text in cues}
    expected = [0, starts["Now 5 of them."], cues[-1][0]]
    sounds = [start - LEAD_IN for start, _ in heard(built.files[".mp4"])]
    assert sounds == pytest.approx(expected, abs=0.03)


def test_chapters_start_with_their_lead_on_an_empty_page(built):
    with av.open(built.files[".mp4"]) as video:
        marks = video.chapters()
        frames = [frame.to_ndarray(format="gray") for frame in video.decode(video=0)]
    titles = [mark["metadata"]["title"] for mark in marks]
    starts = [float(mark["start"] * mark["time_base"]) for mark in marks]
    assert titles == ["Opening", "Lloyd’s loop, by hand", "Größer", "Recap"]
    assert (starts[2], "On we go.") in cues_of(built.files[".vtt"])
    assert float(marks[-1]["end"] * marks[-1]["time_base"]) == pytest.approx(
        len(frames) / 7, abs=1e-3
    )
    for first in (round(7 * start) for start in starts):
        # The encoder leaves a faint trace of what has faded.
        assert np.ptp(frames[max(0, first - 1)]) < 12 and np.ptp(frames[first]) < 12
        assert np.ptp(frames[first + 4]) > 40
    listed = ["00:00 Opening / Lloyd’s loop, by hand", f"00:{int(starts[2])} Größer / Recap"]
    assert built.files[CHAPTER_LIST].read_text("utf-8").splitlines() == listed


def test_only_what_changed_or_was_damaged_renders_again(built):
    files, rendered = built.again(chapters())
    assert rendered == []
    assert files[".mp4"].read_bytes() == built.files[".mp4"].read_bytes()

    before = set(built.cache.folder.iterdir())
    changed = [chapter("small", "six", reword={"start": "Two."}), chapters()[1]]
    assert built.again(changed)[1] == ["small"]

    for new in set(built.cache.folder.iterdir()) - before:
        new.write_bytes(new.read_bytes()[:-90])
    write_tone(built.look.recordings / "large.start.wav", 3)
    assert sorted(built.again(changed)[1]) == ["large", "small"]
    write_tone(built.look.recordings / "large.start.wav", 2)


def test_the_script_has_the_times_of_the_video(pool, built):
    files = script(pool, "Week 7", chapters(), built.look, say=print)
    assert files[".vtt"].read_bytes() == built.files[".vtt"].read_bytes()
    assert "  lead.large.wav\nOn we go.\n" in files[".txt"].read_text("utf-8")


def test_sound_is_in_place_after_ten_minutes(built, tmp_path):
    tone = write_tone(tmp_path / "tone.wav", 0.5, rate=48_000)
    starts = [0.1, 299.987, 599.013]
    track = mp4.sound([Utterance(start, tone) for start in starts], 600)
    mp4.join([Segment(range(7), path=built.files[".mp4"])], tmp_path / "long.mp4", 7, track)
    assert [start for start, _ in heard(tmp_path / "long.mp4")] == pytest.approx(starts, abs=0.03)


@pytest.mark.parametrize(
    ("names", "reword", "message"),
    [
        ([], {}, "at least one clip"),
        (["a", "a"], {}, "'a' twice"),
        (["recap"], {}, "its own 'recap'"),
        (["small"], {"lead.smal": "x"}, "Did you mean 'lead.small'"),
        (["small"], {"small.strat": "x"}, "Did you mean 'start'"),
    ],
)
def test_mistakes_are_named(pool, names, reword, message):
    parts = [replace(chapters()[0], name=name) for name in names]
    with pytest.raises(InputError, match=message):
        script(pool, "Week 7", parts, LookSettings.checked({"reword": reword}), say=print)


@pytest.mark.parametrize(
    ("ends", "listed"),
    [
        ([9.9, 30, 50, 61], ["00:00 A / B", "00:30 C", "00:50 D"]),
        ([12, 15, 19, 40], ["00:00 A", "00:12 B / C / D"]),
        ([10, 20.5, 30.1, 39.9], ["00:00 A", "00:10 B", "00:20 C / D"]),
        ([1, 2, 3, 4], ["00:00 A / B / C / D"]),
    ],
)
def test_youtube_gets_no_chapter_under_ten_seconds(ends, listed):
    marks = list(map(Mark, "ABCD", [0, *ends], ends))
    assert chapter_list(marks).splitlines() == listed
