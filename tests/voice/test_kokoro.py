import json
import os
import shutil
from types import SimpleNamespace

import huggingface_hub
import numpy as np
import pytest

from kmeans_clips.voice import kokoro, models, sound, speaker
from kmeans_clips.voice.speaker import Speaker
from kmeans_core.errors import InputError
from kmeans_scenes.direction import Language

SYMBOLS = "$ .,?AIOQWYTabdefhiklmnopstuvwzæðŋɑɐɔəɛɜɡɪɹɾʃʊʌθˈˌː"


@pytest.fixture
def repository(tmp_path):
    """Laid out as Kokoro's is. Each style is its row's number, in thousandths."""
    folder = tmp_path / "repository"
    for name in ("voices", "onnx"):
        (folder / name).mkdir(parents=True)
    np.repeat(np.arange(510) / 1000, 256).astype("<f4").tofile(folder / "voices/af_heart.bin")
    vocabulary = {symbol: token for token, symbol in enumerate(SYMBOLS)}
    (folder / "tokenizer.json").write_text(json.dumps({"model": {"vocab": vocabulary}}))
    (folder / "onnx/model.onnx").write_bytes(b"no model")
    return folder


@pytest.fixture(autouse=True)
def hub(repository, monkeypatch):
    """Serves the repository, and lists what is downloaded."""
    hub = SimpleNamespace(downloads=[], reachable=True)

    def download(name, file, local_files_only=False):
        assert name == kokoro.REPOSITORY
        if file not in hub.downloads:
            if local_files_only or not hub.reachable:
                raise ConnectionError
            hub.downloads.append(file)
        return str(repository / file)

    monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)
    return hub


@pytest.fixture
def said(monkeypatch):
    """The phonemes given to a model that hums 0.02 s for each, between two silences."""
    said = []

    def run(outputs, inputs):
        first, *tokens, last = inputs["input_ids"][0]
        assert first == last == 0
        assert inputs["style"] == pytest.approx(np.full((1, 256), (len(tokens) - 1) / 1000))
        said.append("".join(SYMBOLS[token] for token in tokens))
        return [np.pad(np.sin(np.arange(480 * len(tokens)) / 9), 24_000)[None].astype("f")]

    monkeypatch.setattr(models, "network", lambda model: SimpleNamespace(run=run))
    return said


def test_a_named_voice_is_fetched_once_and_its_speech_is_kept(tmp_path, hub, said):
    file = Speaker("af_heart").say("Five days. Five?", tmp_path)
    assert said == ["fˈIv dˈAz.", "fˈIv?"]
    assert sound.seconds(file) == pytest.approx(15 * 0.02 + kokoro.Kokoro.pause + 0.32, abs=0.05)
    assert sound.loudness(sound.read(file)) == pytest.approx(sound.LOUDNESS, abs=0.5)
    hub.reachable = False
    assert Speaker("af_heart").say("Five days. Five?", tmp_path).read_bytes() == file.read_bytes()
    assert len(said) == 2
    assert hub.downloads == ["voices/af_heart.bin", "tokenizer.json", "onnx/model.onnx"]


def test_only_what_a_folder_lacks_is_fetched(tmp_path, repository, hub):
    flat = tmp_path / "flat"
    flat.mkdir()
    for file in repository.rglob("*.*"):
        shutil.copy(file, flat)
    places = (repository, repository / "voices", repository / "voices/af_heart.bin", flat)
    (identity,) = {Speaker(place).identity for place in places}
    assert hub.downloads == []
    (flat / "model.onnx").unlink()
    assert Speaker(flat).identity == identity
    assert hub.downloads == ["onnx/model.onnx"]


def test_the_name_gives_the_language(tmp_path, repository, said):
    for name in ("bf_emma", "ef_dora", "mine"):
        file = shutil.copy(repository / "voices/af_heart.bin", repository / f"voices/{name}.bin")
        Speaker(file).say("No", tmp_path)
    assert said == ["nˈQ", "nˈo", "nˈO"]
    with pytest.raises(InputError, match=r"several voices.*af_heart\.bin"):
        Speaker(repository)


def test_the_clips_language_picks_the_voice_and_serves_one_without_any(
    tmp_path, repository, hub, said
):
    for name in ("ef_dora", "mine"):
        shutil.copy(repository / "voices/af_heart.bin", repository / f"voices/{name}.bin")
    Speaker(None, Language("es_MX")).say("No", tmp_path)
    Speaker(repository / "voices/mine.bin", Language("es")).say("Dos", tmp_path)
    assert hub.downloads[0] == "voices/ef_dora.bin"
    assert said == ["nˈo", "dˈos"]


def test_no_text_is_too_long_or_too_short(tmp_path, said):
    _, *silent = Speaker("af_heart").say_all(["five " * 200, "", "…", "?"], tmp_path)
    assert max(map(len, said)) <= 510
    assert "".join(said).count("Iv") == 200
    assert list(map(sound.seconds, silent)) == [0, 0, 0]


@pytest.mark.parametrize(
    ("voice", "message"),
    [
        ("af_hart", "no voice 'af_hart'. Did you mean af_heart?"),
        ("voices/mine.bin", "no voice 'voices/mine.bin'. Give a folder"),
        ("jf_alpha", "Japanese and Chinese voices need"),
        ("af_bella", "Cannot fetch voices/af_bella.bin of onnx-community/Kokoro"),
    ],
)
def test_a_voice_that_cannot_be_had_is_explained(hub, voice, message):
    hub.reachable = False
    with pytest.raises(InputError, match=message):
        Speaker(voice)


def test_a_missing_runtime_is_explained(monkeypatch):
    monkeypatch.setattr(speaker, "find_spec", lambda name: name != "onnxruntime")
    with pytest.raises(InputError, match="needs the voice extra"):
        Speaker("af_heart")


@pytest.mark.parametrize("content", [b"", b"<html>", bytes(4096), b"\xff" * 522_240], ids=len)
@pytest.mark.parametrize("file", ["voices/af_heart.bin", "tokenizer.json", "onnx/model.onnx"])
def test_a_damaged_file_is_named(tmp_path, repository, file, content, capfd):
    (repository / file).write_bytes(content)
    with pytest.raises(InputError, match=f"{file.split('/')[-1]}' is damaged"):
        Speaker(repository).say_all(["One.", "Two."], tmp_path)
    assert capfd.readouterr().err == ""


@pytest.mark.skipif(
    "KMEANS_CLIPS_TEST_KOKORO" not in os.environ,
    reason="Set KMEANS_CLIPS_TEST_KOKORO to a voice's name or file. It needs the 326 MB model.",
)
def test_the_real_voice(tmp_path, monkeypatch):
    monkeypatch.undo()
    monkeypatch.setenv("KMEANS_CLIPS_CACHE", str(tmp_path))
    voice = Speaker(os.environ["KMEANS_CLIPS_TEST_KOKORO"])
    short, long = voice.say_all(["23.", "23,879."], tmp_path)
    assert 0.4 < sound.seconds(short) < sound.seconds(long) - 0.8 < 4
    assert sound.loudness(sound.read(long)) == pytest.approx(sound.LOUDNESS, abs=0.5)
