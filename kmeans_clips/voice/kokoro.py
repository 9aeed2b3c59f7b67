"""Kokoro: one large model that sounds more natural, and a small file for each voice."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Self

import numpy as np

from kmeans_clips.voice import models, phonemes, respelling, sound
from kmeans_clips.voice.fetching import fetched
from kmeans_core.errors import InputError

REPOSITORY = "onnx-community/Kokoro-82M-v1.0-ONNX"
_VOICES = {
    "af": "alloy aoede bella heart jessica kore nicole nova river sarah sky",
    "am": "adam echo eric fenrir liam michael onyx puck santa",
    "bf": "alice emma isabella lily",
    "bm": "daniel fable george lewis",
    "ef": "dora",
    "em": "alex santa",
    "ff": "siwis",
    "hf": "alpha beta",
    "hm": "omega psi",
    "if": "sara",
    "im": "nicola",
    "jf": "alpha gongitsune nezumi tebukuro",
    "jm": "kumo",
    "pf": "dora",
    "pm": "alex santa",
    "zf": "xiaobei xiaoni xiaoxiao xiaoyi",
    "zm": "yunjian yunxi yunxia yunyang",
}
NAMES = [f"{kind}_{name}" for kind, names in _VOICES.items() for name in names.split()]
# By the first letter of a voice's name, as eSpeak calls them.
_LANGUAGES = {"a": "en-us", "b": "en", "e": "es", "f": "fr", "h": "hi", "i": "it", "p": "pt-br"}
_MODEL, _TOKENIZER = "onnx/model.onnx", "tokenizer.json"
_RATE = 24_000
_SPEED = 0.92  # Its own speed is that of a newsreader, too quick for a new idea.
_STYLE_SHAPE = (1, 256)
# Kokoro learnt its own symbols for some of eSpeak's sounds. They are replaced in this order.
_EVERYWHERE = {"aɪ": "I", "aʊ": "W", "eɪ": "A", "ɔɪ": "Y", "dʒ": "ʤ", "tʃ": "ʧ", "c\u0327": "ç"}
_ENGLISH = {
    **_EVERYWHERE,
    "ɚɹ": "əɹ",
    "ɚ": "əɹ",
    "r": "ɹ",
    "x": "k",
    "ʔˌn\u0329": "tᵊn",
    "ʔn\u0329": "tᵊn",
    "ʔ": "t",
    "ʲ": "",
}
_SYMBOLS = {
    "en-us": {**_ENGLISH, "oʊ": "O", "ɜːɹ": "ɜɹ", "ɜː": "ɜɹ", "ː": "", "o": "ɔ", "ɾ": "T"},
    "en": {**_ENGLISH, "əʊ": "Q", "eə": "ɛː", "iə": "ɪə"},
}


class Kokoro:
    pause = 0.3

    def __init__(self, voice: Path, folders: tuple[Path, ...] = (), language: str = "en") -> None:
        """The model and its tokenizer come from `folders`, or else from Hugging Face.

        `language` is for a voice whose name does not give one.
        """
        self.language = _language_of(voice.stem, language)
        self._symbols = _SYMBOLS.get(self.language, _EVERYWHERE)
        with models.reading(voice):
            self._styles = np.frombuffer(voice.read_bytes(), "<f4").reshape(-1, *_STYLE_SHAPE)
            if len(self._styles) < phonemes.LONGEST or not (abs(self._styles) < 100).all():
                raise ValueError
        tokenizer = _found(_TOKENIZER, folders)
        with models.reading(tokenizer):
            self._tokens = dict(json.loads(tokenizer.read_bytes())["model"]["vocab"])
        self._model = _found(_MODEL, folders)
        self.files: tuple[Path, ...] = (voice, tokenizer, self._model)
        self.manner: object = (self.language, self._symbols, _SPEED)

    @classmethod
    def named(cls, name: str) -> Self:
        _language_of(name)  # A voice that cannot be used is not fetched.
        return cls(fetched(REPOSITORY, f"voices/{name}.bin"))

    @classmethod
    def at(cls, voice: Path, language: str) -> Self:
        """In a copy of the repository, the other files are one folder up."""
        folder = voice.absolute().parent
        folders = (folder, folder.parent) if folder.name == "voices" else (folder,)
        return cls(voice, folders, language)

    def sentences(self, words: str) -> Iterator[sound.Samples]:
        for sentence in phonemes.in_language(words, self.language):
            sounds = "".join(respelling.clearer(sentence, respelling.SOUNDS)).strip()
            for espeaks, own in self._symbols.items():
                sounds = sounds.replace(espeaks, own)
            if any(map(str.isalpha, sounds)):
                known = [symbol for symbol in sounds if symbol in self._tokens]
                yield from map(self._phrase, phonemes.phrases(known))

    def _phrase(self, symbols: list[str]) -> sound.Samples:
        inputs = {
            "input_ids": np.array([[0, *map(self._tokens.get, symbols), 0]], np.int64),
            "style": self._styles[len(symbols) - 1],  # There is one for each length.
            "speed": np.array([_SPEED], np.float32),
        }
        samples = models.network(self._model).run(None, inputs)[0].ravel()
        return sound.trimmed(sound.from_rate(samples, _RATE))


def voices_in(folder: Path) -> list[Path]:
    # A name that begins with a dot is what macOS leaves beside a file on a memory stick.
    return sorted([*folder.glob("[!.]*.bin"), *folder.glob("voices/[!.]*.bin")])


def _language_of(name: str, wanted: str = "en") -> str:
    """A file that is named in some other way speaks the wanted language, or else American."""
    if not re.match(r"[jz" + "".join(_LANGUAGES) + "][fm]_", name):
        fitting = (each for each in _LANGUAGES.values() if each.partition("-")[0] == wanted)
        return next(fitting, _LANGUAGES["a"])
    letter = name[0]
    if letter not in _LANGUAGES:
        raise InputError(
            f"The voice {name} cannot be used: Kokoro's Japanese and Chinese voices need "
            "dictionaries that kmeans-clips does not have. Choose another, such as af_heart."
        )
    return _LANGUAGES[letter]


def _found(file: str, folders: tuple[Path, ...]) -> Path:
    places = (folder / name for folder in folders for name in (file, Path(file).name))
    return next((place for place in places if place.is_file()), None) or fetched(REPOSITORY, file)
