"""Which voice goes with which language."""

from babel import Locale

from kmeans_core.errors import InputError

DEFAULT_VOICES = {
    "en": "en_US-ljspeech-medium",
    "es": "ef_dora",
    "fr": "ff_siwis",
    "hi": "hf_alpha",
    "it": "if_sara",
    "pt": "pf_dora",
}


def default_voice(language: str) -> str:
    if language not in DEFAULT_VOICES:
        raise InputError(
            f"--narrate has no voice of its own for {_name(language)}. Give one with --voice: "
            "https://huggingface.co/rhasspy/piper-voices lists names like de_DE-thorsten-medium. "
            "Or use your own --recordings without --narrate."
        )
    return DEFAULT_VOICES[language]


def language_code(espeaks: str) -> str:
    """pt, for eSpeak's pt-br."""
    code = espeaks.lower().partition("-")[0]
    return {"cmn": "zh"}.get(code, code)


def mismatch_notes(voice: str, voice_language: str, language: str) -> list[str]:
    """Raises where the words are surely not the voice's, and a voice for them is at hand.

    An English clip may have the course's own words, and a language without a voice may borrow one.
    """
    if voice_language == language:
        return []
    fact = f"The voice {voice} speaks {_name(voice_language)}, but the words are {_name(language)}"
    if language == "en":
        return [f"{fact}. Set --language to change them."]
    if language in DEFAULT_VOICES:
        raise InputError(f"{fact}. Leave out --voice, or give {DEFAULT_VOICES[language]}.")
    return [f"{fact}, so listen before you publish."]


def _name(language: str) -> str:
    return str(Locale("en").languages.get(language, language))
