"""How long the picture gives to each sentence of a beat."""

from collections.abc import Sequence

from kmeans_clips.voice.words import ENGLISH, code_of, spoken
from kmeans_scenes.direction import Language
from kmeans_scenes.timeline import Beat, Voiceover

BREATH = 0.35  # seconds after a sentence
# Of the default voices. Any other language is taken to be as quick as English.
_LETTERS_A_SECOND = {"en": 15.5, "es": 16.0, "fr": 17.0}
_LETTERS_IN_A_DIGIT = 7


def usual_seconds(text: str, language: Language) -> float:
    """About how long it takes to say."""
    letters = sum(_LETTERS_IN_A_DIGIT if each.isdigit() else 1 for each in spoken(text, language))
    return letters / _LETTERS_A_SECOND.get(code_of(language), _LETTERS_A_SECOND["en"])


def following(beat: Beat, seconds: Sequence[float]) -> Voiceover:
    """For a voice that takes these seconds to say the beat's own sentences."""
    return Voiceover(tuple(each + BREATH for each in seconds), _motions(beat))


def spread_over(beat: Beat, seconds: float, language: Language) -> Voiceover:
    """For speech whose sentences we cannot match to ours: each motion gets its usual share."""
    usual = [usual_seconds(sentence.text, language) for sentence in beat.sentences]
    shares = tuple(seconds * each / sum(usual) for each in usual)
    return Voiceover(shares, _motions(beat), follows_script=False)


def estimated(beats: Sequence[Beat], language: Language = ENGLISH) -> dict[str, Voiceover]:
    """To look at a narrated clip without speaking it."""
    return {
        beat.name: following(beat, [usual_seconds(each.text, language) for each in beat.sentences])
        for beat in beats
    }


def _motions(beat: Beat) -> tuple[float, ...]:
    return tuple(sentence.motion for sentence in beat.sentences)
