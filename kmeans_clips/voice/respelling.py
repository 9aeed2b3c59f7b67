"""Words that a voice misreads or slurs, spelt so that it says them well."""

from kmeans_clips.voice import french, spanish
from kmeans_clips.voice.rules import Rule, rewritten

_ENGLISH: list[Rule] = [
    (r"\b[Ee]igen", "eye-gun-"),
    (r"\b[Kk]-means", "kay means"),
    (r"\bDBSCAN\b", "dee bee scan"),
    (r"\bscikit-", "sigh kit "),
    # The letter of a point or an answer, not the article.
    (r"(?<=[a-z,=→] )A\b|(?<=_)A\b|\bA(?= (measures|joins|switches|is|and)\b|[.,:?)…])", "eigh"),
]
_WORDS = {"en": _ENGLISH, "es": spanish.WORDS, "fr": french.WORDS}
# eSpeak leaves the end of "centroid" unstressed, and both engines then swallow it.
SOUNDS = {"ɛntɹɔɪd": "ɛntɹˌɔɪd"}
# With a short m, Piper's "k-means" is heard as "k-neens".
PIPER_SOUNDS = {**SOUNDS, "kˈeɪ mˈiːnz": "kˈeɪ mmˈiːnz"}


def respelt(text: str, voice_language: str = "en") -> str:
    """Before symbols become words, since they show that a y or a "plus" is part of a formula."""
    return rewritten(text, _WORDS.get(voice_language, ()))


def clearer(phonemes: list[str], sounds: dict[str, str]) -> list[str]:
    """What no spelling can ask for. Some voices have phonemes of several letters."""
    joined = "|".join(phonemes)
    for slurred, clear in sounds.items():
        joined = joined.replace("|".join(slurred), "|".join(clear))
    return joined.split("|") if phonemes else []
