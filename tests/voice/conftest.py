from types import SimpleNamespace

import numpy as np
import pytest

from kmeans_clips.voice import speaker


@pytest.fixture(autouse=True)
def own_speech_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("KMEANS_CLIPS_CACHE", str(tmp_path / "cache"))


@pytest.fixture
def humming_voice(tmp_path, monkeypatch):
    """A voice folder whose model hums for 0.15 s a letter, and lists what it is asked to say."""
    folder, said = tmp_path / "voice", []
    folder.mkdir()
    (folder / "hum.onnx").write_bytes(b"hum")
    (folder / "hum.onnx.json").write_text("{}")

    def synthesize(words, manner):
        said.append(words)
        yield SimpleNamespace(audio_float_array=np.sin(np.arange(2400 * len(words)) / 9))

    config = SimpleNamespace(sample_rate=16_000, espeak_voice="en")
    model = SimpleNamespace(config=config, synthesize=synthesize)
    monkeypatch.setattr(speaker, "_loaded", lambda *arguments: model)
    return SimpleNamespace(folder=folder, said=said)
