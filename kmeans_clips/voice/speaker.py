"""A neural voice of either engine, and keeping what it has said."""

import hashlib
import os
import shutil
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from difflib import get_close_matches
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from threading import Lock
from typing import Protocol

import numpy as np
from loky import cpu_count

from kmeans_clips.files import cache_folder, publish, user_path
from kmeans_clips.voice import kokoro, piper, respelling, sound
from kmeans_clips.voice.matching import DEFAULT_VOICES, default_voice, language_code, mismatch_notes
from kmeans_clips.voice.models import reading
from kmeans_clips.voice.words import ENGLISH, code_of, for_voice
from kmeans_core.errors import InputError
from kmeans_scenes.direction import Language

_PACKAGES = ("huggingface_hub", "onnxruntime", "piper")
# Every caller shares these threads. Each needs memory for a sentence, so there are only a few,
# and any further cores help within a sentence.
_THREADS = ThreadPoolExecutor(min(cpu_count(), 4), "speech")
_BEING_SAID: dict[str, Lock] = {}


class Engine(Protocol):
    files: tuple[Path, ...]
    language: str  # as eSpeak calls it
    manner: object  # everything besides its files that shapes the sound
    pause: float  # seconds between sentences

    def sentences(self, words: str) -> Iterator[sound.Samples]: ...


class Speaker:
    """`voice` is a name of Piper's or Kokoro's, a folder that holds one voice, or its file."""

    def __init__(self, voice: str | Path | None, language: Language = ENGLISH) -> None:
        if not all(map(find_spec, _PACKAGES)):
            raise InputError(
                '--narrate needs the voice extra. In a checkout, run: pip install ".[voice]". '
                "Your own --recordings work without it."
            )
        code = code_of(language)
        self._engine = engine = _engine(str(voice or default_voice(code)), code)
        self._language, self._voice_language = language, language_code(engine.language)
        self.notes = mismatch_notes(str(voice), self._voice_language, code)
        contents = [_file_digest(file, file.stat().st_mtime_ns) for file in engine.files]
        self.identity = _digest(
            contents, engine.manner, engine.pause, respelling.SOUNDS, sound.LOUDNESS
        )

    def say(self, text: str, scratch: Path) -> Path:
        return self.say_all([text], scratch)[0]

    def say_all(self, texts: Iterable[str], scratch: Path) -> list[Path]:
        """A sound file in `scratch` for each text. Any thread may call it."""
        lines = [for_voice(text, self._language, self._voice_language) for text in texts]
        # The longest go first, so that no core is left alone with one at the end.
        different = sorted(dict.fromkeys(lines), key=len, reverse=True)
        files = _THREADS.map(lambda words: self._cached_or_new(words, scratch), different)
        file_of = dict(zip(different, files, strict=True))
        return [file_of[words] for words in lines]

    def _cached_or_new(self, words: str, scratch: Path) -> Path:
        name = f"{_digest(self.identity, words)[:32]}.wav"
        kept, fresh = speech_folder() / name, scratch / name
        with _BEING_SAID.setdefault(name, Lock()):
            if not fresh.exists():
                with suppress(OSError):  # The cache may be deleted before the line is mixed in.
                    shutil.copyfile(kept, fresh)
            if sound.is_whole(fresh):
                return fresh
            sound.save(sound.levelled(self._synthesised(words)), fresh)
            with suppress(OSError):  # Without a cache, speaking only takes longer next time.
                publish({kept: fresh})
        return fresh

    def _synthesised(self, words: str) -> sound.Samples:
        pause = np.zeros(round(self._engine.pause * sound.RATE), np.float32)
        parts = [part for each in self._engine.sentences(words) for part in (each, pause)]
        return np.concatenate([pause, *parts])


def speech_folder() -> Path:
    return cache_folder() / "speech"


def _engine(voice: str, language: str) -> Engine:
    path = user_path(voice)
    if os.path.exists(path):  # noqa: PTH110  (Path's own method fails on a very long name.)
        file = _only_voice_in(path) if path.is_dir() else path
        return kokoro.Kokoro.at(file, language) if file.suffix == ".bin" else piper.Piper(file)
    if voice in kokoro.NAMES:
        return kokoro.Kokoro.named(voice)
    if piper.NAME.fullmatch(voice):
        return piper.Piper.named(voice)
    close = get_close_matches(voice, [*kokoro.NAMES, DEFAULT_VOICES["en"]], n=1, cutoff=0.7)
    advice = f"Give a folder, a file, or a name like {DEFAULT_VOICES['en']} or af_heart."
    if close:
        advice = f"Did you mean {close[0]}?"
    raise InputError(f"There is no voice '{voice}'. {advice}")


def _only_voice_in(folder: Path) -> Path:
    voices = piper.voices_in(folder) or kokoro.voices_in(folder)
    if not voices:
        raise InputError(
            f"'{folder}' holds no voice. Piper's is NAME.onnx beside NAME.onnx.json, "
            "and Kokoro's is NAME.bin."
        )
    if len(voices) > 1:
        raise InputError(f"'{folder}' holds several voices. Name one, such as --voice {voices[0]}.")
    return voices[0]


@cache
def _file_digest(path: Path, modified: int) -> str:
    """`modified` makes it read again when the file has changed."""
    with reading(path), path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()
