"""A Piper voice: finding it, and keeping what it has said."""

import hashlib
import json
import os
import re
import wave
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from platformdirs import user_cache_path

from kmeans_clips.files import publish, user_path
from kmeans_clips.voice import sound
from kmeans_clips.voice.words import spoken
from kmeans_core.errors import InputError

if TYPE_CHECKING:
    from piper import PiperVoice

DEFAULT_VOICE = "en_US-ljspeech-medium"
REPOSITORY = "rhasspy/piper-voices"
_NAME = re.compile(r"(([a-z]{2,3})_[A-Z]{2})-(\w+)-(x_low|low|medium|high)")
_BETWEEN_SENTENCES = 0.25  # seconds
# A little slower and steadier than Piper's default, which slurs technical words.
_STYLE = {"length_scale": 1.08, "noise_scale": 0.45, "noise_w_scale": 0.5}
# What is misspoken in English, respelt.
_PRONOUNCED = {
    r"\b[Ee]igen": "eye-gun-",
    r"\b[Kk]-means": "kay means",
    r"\bDBSCAN\b": "dee bee scan",
    r"\bscikit-": "sigh kit ",
    # The letter of a point or an answer, not the article.
    r"(?<=[a-z,] )A\b|\bA(?= (measures|joins|switches|is|and)\b|[.,:?])": "eigh",
}
# One line at a time, and always on one thread: each that runs the model keeps its own heap.
_SPEECH_THREAD = ThreadPoolExecutor(1)


class Speaker:
    """`voice` is a name from Piper's list, a folder that holds one voice, or its .onnx file."""

    def __init__(self, voice: str | Path | None) -> None:
        if not (find_spec("piper") and find_spec("huggingface_hub")):
            raise InputError(
                '--narrate needs the voice extra. In a checkout, run: pip install ".[voice]". '
                "Your own --recordings work without it."
            )
        self._model = _model_file(str(voice or DEFAULT_VOICE))
        self.identity = _digest(self._model, self._model.stat().st_mtime_ns)

    def say(self, caption: str, scratch: Path) -> Path:
        """A sound file of the caption: the one kept from before, if there is one."""
        return _SPEECH_THREAD.submit(self._cached_or_new, spoken(caption), scratch).result()

    def _cached_or_new(self, words: str, scratch: Path) -> Path:
        name = hashlib.sha256(f"{self.identity} {words}".encode()).hexdigest()
        kept = speech_folder() / f"{name[:32]}.wav"
        with suppress(OSError, EOFError, wave.Error):
            sound.seconds(kept)
            return kept
        fresh = scratch / kept.name
        sound.save(sound.levelled(self._synthesised(words)), fresh)
        with suppress(OSError):  # Without a cache, speaking only takes longer next time.
            publish({kept: fresh})
        return fresh

    def _synthesised(self, words: str) -> sound.Samples:
        from piper import SynthesisConfig

        voice = _loaded(self._model, self.identity)
        if voice.config.espeak_voice.startswith("en"):
            for pattern, respelt in _PRONOUNCED.items():
                words = re.sub(pattern, respelt, words)
        rate = voice.config.sample_rate
        pause = np.zeros(round(_BETWEEN_SENTENCES * rate), np.float32)
        sentences = voice.synthesize(words, SynthesisConfig(None, **_STYLE, normalize_audio=True))
        parts = [part for each in sentences for part in (each.audio_float_array, pause)]
        return sound.from_rate(np.concatenate([pause, *parts], dtype=np.float32), rate)


def speech_folder() -> Path:
    return Path(os.environ.get("KMEANS_CLIPS_CACHE") or user_cache_path("kmeans-clips")) / "speech"


def _model_file(voice: str) -> Path:
    path = user_path(voice)
    if not path.exists():
        return _fetched(voice)
    models = sorted(path.glob("*.onnx")) if path.is_dir() else [path]
    if len(models) > 1:
        raise InputError(f"'{path}' holds several voices. Name one, such as --voice {models[0]}.")
    if not models or not _config_of(models[0]).is_file():
        raise InputError(f"'{path}' is no Piper voice: that is NAME.onnx beside NAME.onnx.json.")
    return models[0]


@cache
def _fetched(name: str) -> Path:
    """From Hugging Face's cache, and over the network only the first time."""
    from huggingface_hub import hf_hub_download

    if not (parts := _NAME.fullmatch(name)):
        raise InputError(
            f"There is no voice '{name}'. Give a folder, or a name like {DEFAULT_VOICE}."
        )
    locale, language, speaker, quality = parts.groups()
    model = f"{language}/{locale}/{speaker}/{quality}/{name}.onnx"

    def fetch(offline: bool) -> Path:
        hf_hub_download(REPOSITORY, f"{model}.json", local_files_only=offline)
        return Path(hf_hub_download(REPOSITORY, model, local_files_only=offline))

    with suppress(OSError):
        return fetch(offline=True)
    try:
        return fetch(offline=False)
    except Exception as error:  # The hub and its HTTP client share no narrower class.
        raise InputError(
            f"Cannot fetch the voice {name} from Hugging Face ({type(error).__name__}). Check its "
            f"name and the connection, or put {name}.onnx and {name}.onnx.json from {REPOSITORY} "
            "in a folder and give that to --voice."
        ) from None


@cache
def _loaded(model: Path, identity: str) -> "PiperVoice":
    """`identity` makes it load again when the file has changed."""
    import onnxruntime  # type: ignore[import-untyped]
    from piper import PiperConfig, PiperVoice

    # By default it holds on to memory, and spins on cores that the workers need.
    options = onnxruntime.SessionOptions()
    options.enable_cpu_mem_arena = False
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    try:
        config = PiperConfig.from_dict(json.loads(_config_of(model).read_bytes()))
        session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
        return PiperVoice(session, config)
    except Exception as error:  # ONNX Runtime's errors share no narrower class.
        raise InputError(f"The voice '{model}' is damaged ({type(error).__name__}).") from None


@cache
def _digest(model: Path, modified: int) -> str:
    with model.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256")
    digest.update(_config_of(model).read_bytes())
    digest.update(repr((_STYLE, _PRONOUNCED, _BETWEEN_SENTENCES, sound.LOUDNESS)).encode())
    return digest.hexdigest()


def _config_of(model: Path) -> Path:
    return model.with_name(f"{model.name}.json")
