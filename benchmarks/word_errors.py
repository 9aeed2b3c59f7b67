"""How much of a voice Whisper mishears: python word_errors.py VOICE [SCRIPT.txt]

VOICE may be "default". For a script that is not in English, add `--language` as for the clip.
The script is one that `-o script.txt` wrote, or any text with a sentence or two on each line.
Each line is spoken and transcribed alone. The rate is the words changed, dropped or added, over
the words said, once Whisper's own rules have evened out case, spelling and numbers on both sides.
Whisper has such rules only for English, so in other languages words are compared by their sounds.
Needs the voice extra, torch and transformers. To time the voice, point KMEANS_CLIPS_CACHE at an
empty folder.
"""

import argparse
import re
import tempfile
import time
from pathlib import Path

from scipy.signal import resample_poly

from kmeans_clips.presentation import language_of
from kmeans_clips.voice import phonemes, sound
from kmeans_clips.voice.speaker import Speaker
from kmeans_clips.voice.words import code_of, for_voice, spoken

WHISPER_RATE = 16_000


def sample_in(code):
    name = "spoken_sample.txt" if code == "en" else f"spoken_sample.{code}.txt"
    return Path(__file__).with_name(name)


def lines_of(script):
    """Of a clip's or a lecture's script, only what stands under the names of its beats."""
    beats = re.findall(r"\.wav\n((?:.+\n?)+)", script)
    lines = "\n".join(beats or [script]).splitlines()
    return [line for line in lines if line.strip() not in ("", "(no words)")]


def edits(said, heard):
    """The fewest words to change, drop or add."""
    row = list(range(len(heard) + 1))
    for count, word in enumerate(said, 1):
        above, row = row, [count]
        for place, other in enumerate(heard):
            row.append(min(above[place] + (word != other), above[place + 1] + 1, row[-1] + 1))
    return row[-1]


class Listener:
    def __init__(self, model, language):
        from transformers import logging, pipeline

        logging.set_verbosity_error()
        self._whisper = pipeline("automatic-speech-recognition", model)
        self._language, self._code = language, code_of(language)

    def hear(self, file):
        samples = resample_poly(sound.read(file), WHISPER_RATE, sound.RATE)
        # Whisper takes more than 30 seconds only with timestamps.
        long = sound.seconds(file) > 30
        options = {"language": self._code, "num_beams": 1}
        return self._whisper(samples, return_timestamps=long, generate_kwargs=options)["text"]

    def words(self, text):
        if self._code != "en":
            return self._sounds(text)
        # Whisper's rules would read "Lloyd's" as "Lloyd is".
        text = re.sub(r"['’]s\b", "s", spoken(text)).replace("’", "'")
        return self._whisper.tokenizer.normalize(text).split()

    def _sounds(self, text):
        """Of each word alone, so that 5 equals "cinco" and no error spreads to a neighbour."""
        if self._code == "fr":  # Whisper groups French digits with full stops.
            text = re.sub(r"(?<=\d)\.(?=\d{3}\b)", "", text)
        said = for_voice(text, self._language, self._code).lower()
        words = re.findall(r"\d+(?:[.,]\d+)?|[^\W\d]+(?:['’]\w+)?", said)
        sentences = (each for word in words for each in phonemes.in_language(word, self._code))
        return re.sub("[ˈˌ-]", "", " ".join(map("".join, sentences))).split()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("voice")
    parser.add_argument("script", nargs="?", type=Path)
    parser.add_argument("--language", default="en")
    parser.add_argument("--whisper", default="openai/whisper-base")
    options = parser.parse_args()
    language = language_of(options.language)
    voice = None if options.voice == "default" else options.voice
    lines = lines_of((options.script or sample_in(code_of(language))).read_text("utf-8"))
    with tempfile.TemporaryDirectory() as scratch:
        start, cpu_start = time.perf_counter(), time.process_time()
        files = Speaker(voice, language).say_all(lines, Path(scratch))
        took, cpu = time.perf_counter() - start, time.process_time() - cpu_start
        seconds = sum(map(sound.seconds, files))
        print(f"{seconds:.0f} s of speech in {took:.1f} s, with {cpu:.1f} s of processor time")
        listener, errors, words = Listener(options.whisper, language), 0, 0
        for line, file in zip(lines, files, strict=True):
            transcript = listener.hear(file).strip()
            said = listener.words(line)
            if wrong := edits(said, listener.words(transcript)):
                print(f"{wrong:2} said  {line}\n   heard {transcript}")
            errors, words = errors + wrong, words + len(said)
    print(f"{errors} errors in {words} words: {errors / words:.1%}")


if __name__ == "__main__":
    main()
