"""Words as sounds, by the eSpeak that comes with Piper."""

from collections.abc import Iterator, Sequence

# About 15 seconds. A model's memory grows with the length, and Kokoro takes at most 510.
LONGEST = 250


def in_language(words: str, language: str) -> list[list[str]]:
    """The phonemes of each sentence."""
    from piper import PhonemeType, PiperConfig, PiperVoice

    # eSpeak has one state for the whole process, and a PiperVoice holds the lock on it.
    config = PiperConfig(0, 1, 0, language, {}, PhonemeType.ESPEAK)
    return PiperVoice(None, config).phonemize(words)


def phrases(sentence: Sequence[str]) -> Iterator[list[str]]:
    """The sentence whole, or if it is very long in pieces that end at a comma or a word."""
    rest = list(sentence)
    while len(rest) > LONGEST:
        places = range(LONGEST // 3, LONGEST)
        spaces = [place for place in places if rest[place] == " "]
        commas = [place for place in spaces if rest[place - 1] in ",;:"]
        end = (commas or spaces or places)[-1]
        yield rest[: end + 1]
        rest = rest[end + 1 :]
    if rest:
        yield rest
