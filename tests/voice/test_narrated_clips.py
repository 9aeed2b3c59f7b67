import av
import pytest

from harness import story_of
from kmeans_clips.catalogue import CLIPS
from kmeans_clips.formats.subtitles import as_vtt
from kmeans_clips.outputs import make
from kmeans_clips.production import Production
from kmeans_clips.settings import LookSettings
from kmeans_clips.voice import speaker
from kmeans_clips.voice.narration import LEAD_IN
from listening import heard, write_tone

TWO_LINES = "This caption is far too long for a single line of text. So it has two."


def production(studio, **settings):
    look = LookSettings.checked({"size": "160x90", "fps": 5, **settings})
    return Production(studio, CLIPS["loop"].scene, story_of("loop", "six"), look)


def test_each_line_is_heard_while_it_is_shown(studio, humming_voice):
    clip = production(
        studio,
        narrate=True,
        voice=humming_voice.folder,
        beats="start..join",
        reword={"start": TWO_LINES},
        pace=2,
    )
    spans, beats = heard(make(clip, ".mp4")), clip.cut().beats
    cues = [cue for beat in beats for cue in beat.cues]
    assert len(spans) == len(cues) == len(humming_voice.said) == 4
    for (start, end), cue in zip(spans, cues, strict=True):
        assert cue.start < start < cue.start + LEAD_IN + 0.12
        assert end < cue.end
    assert make(clip, ".vtt").read_text("utf-8") == as_vtt(beats)


def test_a_gif_does_not_wait_for_the_voice(studio, humming_voice):
    narrated = production(studio, narrate=True, voice=humming_voice.folder, beats="start")
    plain = production(studio, beats="start")
    assert make(narrated, ".gif").read_bytes() == make(plain, ".gif").read_bytes()
    assert humming_voice.said == []
    with av.open(make(plain, ".mp4")) as video:
        assert not video.streams.audio


def test_a_recording_named_in_the_script_works_without_piper(studio, tmp_path, monkeypatch):
    monkeypatch.setattr(speaker, "find_spec", lambda name: None)
    script = make(production(studio, beats="start..measure"), ".txt").read_text("utf-8")
    assert "\n00:00.0 to 00:0" in script
    assert "  loop.start.wav\nStart with 2 centroids.\n" in script
    write_tone(tmp_path / "loop.start.wav", 7)
    clip = production(studio, recordings=tmp_path, beats="points..start", lengthen={"start": 3})
    beat = clip.cut().beats[1]
    ((start, end),) = heard(make(clip, ".mp4"))
    assert (start, end) == pytest.approx((beat.start + LEAD_IN, beat.start + 7.1), abs=0.05)
    assert beat.end == pytest.approx(end + 0.3, abs=0.05)
    assert clip.notes == []


def test_a_recording_takes_the_place_of_the_voice(studio, tmp_path, humming_voice):
    write_tone(tmp_path / "loop.start.wav", 1)
    voiced = {"narrate": True, "voice": humming_voice.folder, "recordings": tmp_path}
    clip = production(studio, beats="points..start", **voiced)
    assert len(clip.utterances(clip.cut().beats)) == 2
    assert humming_voice.said == ["6 points, and no groups yet."]
