import json

import av
import pytest
from pptx import Presentation
from pypdf import PdfReader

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
        reword={"start": TWO_LINES, "join": "Unsaid."},
        say={"join": "One of {n} joins. Think why."},
        pace=2,
    )
    spans, beats = heard(render_file(clip, ".mp4")), clip.timing().selection().beats
    reworded, ours, theirs = ([cue.text for cue in beat.cues] for beat in beats)
    assert " ".join(reworded) == TWO_LINES
    assert " ".join(ours) == beats[1].narration != beats[1].caption
    assert theirs == ["One of 6 joins.", "Think why."]
    assert len(spans) == len(humming_voice.said) == 4 + len(beats[1].sentences)
    cues = [cue for beat in beats for cue in beat.cues]
    for start, end in spans:
        assert any(cue.start - 0.03 < start < cue.start + LEAD_IN + 0.12 for cue in cues)
        assert any(cue.start < end < cue.end for cue in cues)
    assert render_file(clip, ".vtt").read_text("utf-8") == as_vtt(beats)


def test_the_script_slides_and_storyboard_hold_the_narration_without_a_voice(pool):
    clip = job_for(pool, beats="start", say={"start": "Pick {k} at will."})
    assert "\nPick 2 at will.\n" in render_file(clip, ".txt").read_text("utf-8")
    (beat,) = json.loads(render_file(clip, ".json").read_text("utf-8"))["beats"]
    assert beat["narration"] == "Pick 2 at will."
    slide = Presentation(render_file(clip, ".pptx")).slides[0]
    assert "Pick 2 at will." in slide.notes_slide.notes_text_frame.text
    (page,) = PdfReader(render_file(clip, ".pdf")).pages
    assert "Pick 2 at will." in page.extract_text()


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
    assert "  loop.start.wav\n[" in script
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
    spoken, recorded = clip.timing().selection().beats
    assert len(clip.timing().utterances([recorded])) == 1
    assert len(humming_voice.said) == len(spoken.sentences)
    assert [cue.text for cue in recorded.cues] == [recorded.caption]
