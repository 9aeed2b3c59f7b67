"""How much of a voice Whisper mishears: python word_errors.py VOICE [SCRIPT.txt]

The script is one that `-o script.txt` wrote, or any text with a sentence or two on each line.
Each line is spoken and transcribed alone. The rate is the words changed, dropped or added, over
the words said, once Whisper's own rules have evened out case, spelling and numbers on both sides.
Needs the voice extra, torch and transformers. To time the voice, point KMEANS_CLIPS_CACHE at an
empty folder.
"""

import argparse
import re
import tempfile
import time
from pathlib import Path

from scipy.signal import resample_poly

from kmeans_clips.voice import sound
from kmeans_clips.voice.speaker import Speaker
from kmeans_clips.voice.words import spoken

SAMPLE = Path(__file__).with_name("spoken_sample.txt")
WHISPER_RATE = 16_000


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
    def __init__(self, model):
        from transformers import logging, pipeline

        logging.set_verbosity_error()
        self._whisper = pipeline("automatic-speech-recognition", model)

    def hear(self, file):
        samples = resample_poly(sound.read(file), WHISPER_RATE, sound.RATE)
        # Whisper takes more than 30 seconds only with timestamps.
        long = sound.seconds(file) > 30
        options = {"language": "en", "num_beams": 1}
        return self._whisper(samples, return_timestamps=long, generate_kwargs=options)["text"]

    def words(self, text):
        # Whisper's rules would read "Lloyd's" as "Lloyd is".
        text = re.sub(r"['’]s\b", "s", spoken(text)).replace("’", "'")
        return self._whisper.tokenizer.normalize(text).split()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("voice")
    parser.add_argument("script", nargs="?", type=Path, default=SAMPLE)
    parser.add_argument("--whisper", default="openai/whisper-base")
    options = parser.parse_args()
    lines = lines_of(options.script.read_text("utf-8"))
    with tempfile.TemporaryDirectory() as scratch:
        start, cpu_start = time.perf_counter(), time.process_time()
        files = Speaker(options.voice).say_all(lines, Path(scratch))
        took, cpu = time.perf_counter() - start, time.process_time() - cpu_start
        seconds = sum(map(sound.seconds, files))
        print(f"{seconds:.0f} s of speech in {took:.1f} s, with {cpu:.1f} s of processor time")
        listener, errors, words = Listener(options.whisper), 0, 0
        for line, file in zip(lines, files, strict=True):
            said, heard = listener.words(line), listener.words(listener.hear(file))
            if wrong := edits(said, heard):
                print(f"{wrong:2} said  {' '.join(said)}\n   heard {' '.join(heard)}")
            errors, words = errors + wrong, words + len(said)
    print(f"{errors} errors in {words} words: {errors / words:.1%}")


if __name__ == "__main__":
    main()
