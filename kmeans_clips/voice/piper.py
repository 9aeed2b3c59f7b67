"""Piper: small and quick, with a model for each voice."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Self

from kmeans_clips.voice import models, phonemes, respelling, sound
from kmeans_clips.voice.fetching import fetched
from kmeans_core.errors import InputError

REPOSITORY = "rhasspy/piper-voices"
NAME = re.compile(r"[a-z]{2,3}_[A-Z]{2}-\w+-(x_low|low|medium|high)")
# A little slower and steadier than Piper's default, which slurs technical words.
_STYLE = {"length_scale": 1.08, "noise_scale": 0.45, "noise_w_scale": 0.5}


class Piper:
    pause = 0.25

    def __init__(self, model: Path) -> None:
        config = _config_of(model)
        if not config.is_file():
            raise InputError(
                f"'{model}' is no voice. Piper's is NAME.onnx beside NAME.onnx.json, "
                "and Kokoro's is NAME.bin."
            )
        with models.reading(config):
            self._config = json.loads(config.read_bytes())
            self.language = str(self._config["espeak"]["voice"])
        self._model = model
        self.files: tuple[Path, ...] = (model, config)
        self.manner: object = (_STYLE, respelling.PIPER_SOUNDS)

    @classmethod
    def named(cls, name: str) -> Self:
        locale, rest = name.split("-", 1)
        model = f"{locale.split('_')[0]}/{locale}/{rest.replace('-', '/')}/{name}.onnx"
        fetched(REPOSITORY, f"{model}.json")
        return cls(fetched(REPOSITORY, model))

    def sentences(self, words: str) -> Iterator[sound.Samples]:
        from piper import PiperConfig, PiperVoice, SynthesisConfig

        with models.reading(_config_of(self._model)):
            voice = PiperVoice(models.network(self._model), PiperConfig.from_dict(self._config))
            sentences = voice.phonemize(words)
        style = SynthesisConfig(None, **_STYLE, normalize_audio=False)
        for sentence in sentences:
            for phrase in phonemes.phrases(respelling.clearer(sentence, respelling.PIPER_SOUNDS)):
                samples = voice.phoneme_ids_to_audio(voice.phonemes_to_ids(phrase), style)
                assert not isinstance(samples, tuple)
                # Its sentences vary in loudness, so each is given the same peak.
                peak = max(abs(samples).max(), 1e-4)
                yield sound.from_rate(samples / peak, voice.config.sample_rate)


def voices_in(folder: Path) -> list[Path]:
    return sorted(model for model in folder.glob("*.onnx") if _config_of(model).is_file())


def _config_of(model: Path) -> Path:
    return model.with_name(f"{model.name}.json")
