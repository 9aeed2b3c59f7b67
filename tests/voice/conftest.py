from types import SimpleNamespace

import numpy as np
import pytest

from kmeans_clips.voice import sound
from kmeans_clips.voice.piper import Piper


@pytest.fixture(autouse=True)
def own_speech_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("KMEANS_CLIPS_CACHE", str(tmp_path / "cache"))


@pytest.fixture
def humming_voice(tmp_path, monkeypatch):
    """A voice folder whose model hums for 0.15 s a letter, and lists what it is asked to say."""
    folder, said = tmp_path / "voice", []
    folder.mkdir()
    (folder / "hum.onnx").write_bytes(b"hum")
    (folder / "hum.onnx.json").write_text('{"espeak": {"voice": "en"}}')

    def sentences(self, words):
        said.append(words)
        yield np.sin(np.arange(round(0.15 * sound.RATE) * len(words)) / 27).astype(np.float32)

    monkeypatch.setattr(Piper, "sentences", sentences)
    return SimpleNamespace(folder=folder, said=said)
