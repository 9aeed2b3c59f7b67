import shutil
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from kmeans_clips.voice import phonemes, sound, speaker
from kmeans_clips.voice.piper import Piper
from kmeans_clips.voice.respelling import PIPER_SOUNDS, clearer, respelt
from kmeans_clips.voice.speaker import Speaker


def test_each_text_gets_its_own_sound_and_is_said_once(tmp_path, humming_voice):
    texts = ["ab", "abcdef", "ab", "abcd", " ab "]
    files = Speaker(humming_voice.folder).say_all(texts, tmp_path)
    hums = [0.15 * len(text.strip()) for text in texts]
    assert list(map(sound.seconds, files)) == pytest.approx(hums, abs=0.2)
    assert sorted(humming_voice.said) == ["ab", "abcd", "abcdef"]
    assert Speaker(humming_voice.folder).say_all([], tmp_path) == []


def test_threads_share_the_cores_and_say_nothing_twice(tmp_path, humming_voice, monkeypatch):
    hum, speaking, crowds = Piper.sentences, set(), []

    def slowly(self, words):
        speaking.add(threading.get_ident())
        time.sleep(0.05)
        crowds.append(len(speaking))
        speaking.remove(threading.get_ident())
        return hum(self, words)

    def say(caller):
        scratch = tmp_path / str(caller)
        scratch.mkdir()
        files = Speaker(humming_voice.folder).say_all(texts, scratch)
        return tuple(file.read_bytes() for file in files)

    monkeypatch.setattr(Piper, "sentences", slowly)
    texts = ["a", "ab", "abc", "abcd"]
    with ThreadPoolExecutor(3) as threads, ThreadPoolExecutor(5) as callers:
        monkeypatch.setattr(speaker, "_THREADS", threads)
        assert len(set(callers.map(say, range(5)))) == 1
    assert sorted(humming_voice.said) == texts
    assert 1 < max(crowds) <= 3


def test_without_a_cache_a_line_keeps_its_take(tmp_path, humming_voice, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("KMEANS_CLIPS_CACHE", str(tmp_path / "file"))
    voice = Speaker(humming_voice.folder)
    assert voice.say("ab", tmp_path) == voice.say("ab", tmp_path)
    assert humming_voice.said == ["ab"]


def test_a_line_outlasts_the_cache(tmp_path, humming_voice):
    voice = Speaker(humming_voice.folder)
    voice.say("ab", tmp_path).unlink()
    file = voice.say("ab", tmp_path)
    shutil.rmtree(speaker.speech_folder())
    assert sound.load(file).any()
    assert humming_voice.said == ["ab"]


@pytest.mark.parametrize("length", [0, 20, 1000, 1001])
def test_a_line_that_is_cut_short_in_the_cache_is_said_again(tmp_path, humming_voice, length):
    voice = Speaker(humming_voice.folder)
    file = voice.say("ab", tmp_path)
    whole = file.read_bytes()
    file.unlink()
    (kept,) = speaker.speech_folder().iterdir()
    kept.write_bytes(whole[:length])
    assert voice.say("ab", tmp_path).read_bytes() == kept.read_bytes() == whole


@pytest.mark.parametrize("sentence", ["abc de, " * 200, "abcde " * 200, "a" * 900, "ab", ""])
def test_a_long_sentence_is_cut_at_its_commas_or_words(sentence):
    pieces = ["".join(piece) for piece in phonemes.phrases(sentence)]
    assert "".join(pieces) == sentence
    assert all(0 < len(piece) <= phonemes.LONGEST for piece in pieces)
    assert all(piece[-2:] == sentence[-2:] for piece in pieces)


def test_a_quiet_sound_is_levelled_without_the_limiter():
    samples = (0.01 * np.sin(np.arange(sound.RATE) / 20)).astype(np.float32)
    levelled = sound.levelled(samples)
    assert levelled == pytest.approx(samples * levelled.max() / samples.max(), abs=1e-6)
    assert sound.loudness(levelled) == pytest.approx(sound.LOUDNESS, abs=0.1)


def test_a_letter_is_respelt_and_an_article_is_not():
    assert respelt("A point joins A.") == "A point joins eigh."


@pytest.mark.parametrize("language", ["en-us", "en"])
def test_slurred_words_are_found_among_espeaks_sounds(language):
    (sentence,) = phonemes.in_language(respelt("A centroid, k-means centroids."), language)
    sounds = "".join(clearer(sentence, PIPER_SOUNDS))
    assert (sounds.count("ˌɔɪd"), sounds.count("mm")) == (2, 1)
