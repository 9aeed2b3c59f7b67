import shutil

import numpy as np
import pytest

from kmeans_clips.voice import piper, recordings, sound, speaker
from kmeans_clips.voice.speaker import Speaker
from kmeans_core.errors import InputError
from listening import write_tone


@pytest.mark.parametrize(
    "form",
    [{"level": 0.01}, {"level": 0.99, "rate": 44_100, "channels": 2}, {"silence": 2, "rate": 8000}],
)
def test_any_recording_comes_out_trimmed_and_equally_loud(tmp_path, form):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    ready = recordings.prepared(write_tone(tmp_path / "a.wav", 1.5, **form), scratch)
    assert sound.loudness(sound.read(ready)) == pytest.approx(sound.LOUDNESS, abs=0.3)
    assert sound.seconds(ready) == pytest.approx(1.6, abs=0.12)


def test_a_click_does_not_clip():
    samples = (0.01 * np.sin(np.arange(sound.RATE) / 20)).astype(np.float32)
    samples[20_000] = 0.2
    assert np.abs(sound.levelled(samples)).max() < 0.9


def test_bad_recordings_are_named(tmp_path):
    (tmp_path / "text.mp3").write_text("not a sound")
    with pytest.raises(InputError, match=r"Cannot read the recording .*text\.mp3"):
        recordings.prepared(tmp_path / "text.mp3", tmp_path)
    for seconds in (0, 1):
        with pytest.raises(InputError, match=r"mute\.wav' is silent"):
            recordings.prepared(write_tone(tmp_path / "mute.wav", seconds, level=0), tmp_path)
    with pytest.raises(InputError, match="no folder of recordings"):
        recordings.recordings_of(tmp_path / "absent", "loop")


def test_recordings_are_found_by_clip_and_beat(tmp_path):
    for name in (
        "Loop.Start.WAV",
        "trap.start.wav",
        "._loop.join.wav",
        "loop.txt",
        "loop.jion.ogg",
    ):
        (tmp_path / name).touch()
    assert set(recordings.recordings_of(tmp_path, "loop")) == {"start", "jion"}
    (note,) = recordings.unused(tmp_path, [("loop", ["start", "join"])])
    assert note.startswith("No beat goes with loop.jion.ogg;")
    (tmp_path / "loop.start.mp3").touch()
    with pytest.raises(InputError, match="for one beat"):
        recordings.recordings_of(tmp_path, "loop")


def test_speech_is_kept_by_its_text_and_voice(tmp_path, humming_voice):
    other = shutil.copytree(humming_voice.folder, tmp_path / "other")
    (other / "hum.onnx").write_bytes(b"a deeper hum")
    for voice, text in [
        (humming_voice.folder, "D²"),
        (humming_voice.folder, "k"),
        (other, "k"),
    ] * 2:
        assert sound.seconds(Speaker(voice).say(text, tmp_path)) > 0.1
    assert humming_voice.said == ["D squared", "k", "k"]


def test_the_message_says_how_to_get_the_voice_extra(monkeypatch):
    monkeypatch.setattr(speaker, "find_spec", lambda name: None)
    with pytest.raises(InputError, match=r'pip install "\.\[voice\]"'):
        Speaker(None)


def test_what_is_no_voice_is_refused(tmp_path):
    with pytest.raises(InputError, match="There is no voice 'amy'"):
        Speaker("amy")
    with pytest.raises(InputError, match="holds no voice"):
        Speaker(tmp_path)
    for name in ("a.onnx", "a.onnx.json"):
        (tmp_path / name).write_text("{")
    with pytest.raises(InputError, match="is damaged"):
        Speaker(tmp_path).say("Hello.", tmp_path)


def test_the_real_voice(tmp_path):
    hub = pytest.importorskip("huggingface_hub")
    model = f"en/en_US/ljspeech/medium/{speaker.DEFAULT_VOICES['en']}.onnx"
    try:
        hub.hf_hub_download(piper.REPOSITORY, model)
    except hub.errors.LocalEntryNotFoundError:
        pytest.skip("The voice is not on this machine, and its host cannot be reached.")
    voice = Speaker(None)
    short, long, nothing = (voice.say(text, tmp_path) for text in ("23.", "23,879.", "…"))
    assert 0.4 < sound.seconds(short) < sound.seconds(long) - 0.8 < 4
    assert sound.seconds(nothing) < 1
    assert sound.loudness(sound.read(long)) == pytest.approx(sound.LOUDNESS, abs=0.5)
