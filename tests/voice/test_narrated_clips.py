import av
import pytest

from harness import story_of
from kmeans_clips.catalogue import CLIPS
from kmeans_clips.formats.subtitles import as_vtt
from kmeans_clips.rendering.job import RenderJob
from kmeans_clips.rendering.outputs import render_file
from kmeans_clips.settings import LookSettings
from kmeans_clips.voice import speaker
from kmeans_clips.voice.narration import LEAD_IN
from listening import heard, write_tone

TWO_LINES = "This caption is far too long for a single line of text. So it has two."


def job_for(pool, **settings):
    look = LookSettings.checked({"size": "160x90", "fps": 5, **settings})
    return RenderJob(pool, CLIPS["loop"].scene, story_of("loop", "six"), look)


def test_each_line_is_heard_while_it_is_shown(pool, humming_voice):
    clip = job_for(
        pool,
        narrate=True,
        voice=humming_voice.folder,
        beats="start..join",
        reword={"start": TWO_LINES},
        pace=2,
    )
    spans, beats = heard(render_file(clip, ".mp4")), clip.timing().selection().beats
    cues = [cue for beat in beats for cue in beat.cues]
    assert len(spans) == len(cues) == len(humming_voice.said) == 4
    for (start, end), cue in zip(spans, cues, strict=True):
        assert cue.start < start < cue.start + LEAD_IN + 0.12
        assert end < cue.end
    assert render_file(clip, ".vtt").read_text("utf-8") == as_vtt(beats)


def test_a_gif_does_not_wait_for_the_voice(pool, humming_voice):
    narrated = job_for(pool, narrate=True, voice=humming_voice.folder, beats="start")
    plain = job_for(pool, beats="start")
    assert render_file(narrated, ".gif").read_bytes() == render_file(plain, ".gif").read_bytes()
    assert humming_voice.said == []
    with av.open(render_file(plain, ".mp4")) as video:
        assert not video.streams.audio


def test_a_recording_named_in_the_script_works_without_piper(pool, tmp_path, monkeypatch):
    monkeypatch.setattr(speaker, "find_spec", lambda name: None)
    script = render_file(job_for(pool, beats="start..measure"), ".txt").read_text("utf-8")
    assert "\n00:00.0 to 00:0" in script
    assert "  loop.start.wav\nStart with 2 centroids.\n" in script
    write_tone(tmp_path / "loop.start.wav", 7)
    clip = job_for(pool, recordings=tmp_path, beats="points..start", lengthen={"start": 3})
    beat = clip.timing().selection().beats[1]
    ((start, end),) = heard(render_file(clip, ".mp4"))
    assert (start, end) == pytest.approx((beat.start + LEAD_IN, beat.start + 7.1), abs=0.05)
    assert beat.end == pytest.approx(end + 0.3, abs=0.05)
    assert clip.notes == []


def test_a_recording_takes_the_place_of_the_voice(pool, tmp_path, humming_voice):
    write_tone(tmp_path / "loop.start.wav", 1)
    voiced = {"narrate": True, "voice": humming_voice.folder, "recordings": tmp_path}
    clip = job_for(pool, beats="points..start", **voiced)
    assert len(clip.timing().utterances(clip.timing().selection().beats)) == 2
    assert humming_voice.said == ["6 points, and no groups yet."]
