"""Speech in other languages. Nothing here depends on the wording of our own catalogues."""

import pytest

from kmeans_clips.languages.catalogues import load_language
from kmeans_clips.settings import LookSettings
from kmeans_clips.voice import kokoro, phonemes
from kmeans_clips.voice.matching import DEFAULT_VOICES, default_voice, language_code
from kmeans_clips.voice.narration import voice_notes
from kmeans_clips.voice.pacing import usual_seconds
from kmeans_clips.voice.sentences import split_sentences
from kmeans_clips.voice.speaker import Speaker
from kmeans_clips.voice.words import for_voice, spoken
from kmeans_core.errors import InputError
from kmeans_core.numbers import fixed, whole
from kmeans_scenes.direction import Direction, Language, directed

GERMAN = """
msgid ""
msgstr "Language: de\\nContent-Type: text/plain; charset=utf-8\\n"

msgctxt "spoken"
msgid "equals"
msgstr "ist gleich dem Wert"

msgctxt "spoken"
msgid "to the power {exponent}"
msgstr "hoch {exponent}"

msgctxt "spoken"
msgid "in grams"
msgstr "in Gramm"
"""


@pytest.fixture
def german(tmp_path):
    (tmp_path / "de.po").write_text(GERMAN, "utf-8")
    return load_language(tmp_path / "de.po")


def speaking(voice, language):
    (voice.folder / "hum.onnx.json").write_text(f'{{"espeak": {{"voice": "{language}"}}}}')
    return voice.folder


@pytest.mark.parametrize(
    ("locale", "voice", "thousand", "mark"),
    [
        ("es", "es", "mˈil", "oma"),
        ("es_MX", "es", "mˈil", "pˈunto"),
        ("es_MX", "es-419", "mˈil", "pˈunto"),
        ("fr", "fr", "mˈil", "viʁɡyl"),
        ("fr_CA", "fr", "mˈil", "viʁɡyl"),
        ("de_CH", "de", "tˈaʊzənt", "ɔmɑː"),
        ("en", "fr", "mˈil", "viʁɡyl"),
        ("en_DE", "en", "θˈaʊzənd", "pɔɪnt"),
    ],
)
def test_thousands_and_decimals_are_never_confused(locale, voice, thousand, mark):
    language = Language(locale)
    with directed(Direction(language=language)):
        texts = whole(34_437), fixed(34.437, 3), fixed(34_437.005, 3)
    words = (for_voice(text, language, language_code(voice)) for text in texts)
    sounds = ["".join(phonemes.in_language(each, voice)[0]) for each in words]
    found = [(thousand in each, each.count(mark)) for each in sounds]
    assert found == [(True, 0), (False, 1), (True, 1)]


@pytest.mark.parametrize(
    ("locale", "text", "words"),
    [
        ("es", "1 punto, 1 flor y 21 puntos", "un punto, una flor y veintiún puntos"),
        ("es", "200 filas, 1.101 puntos", "doscientas filas, mil ciento un puntos"),
        (
            "es",
            "El 1 gana: 21.879, y 31.000,5",
            "El 1 gana: veintiún mil 879, y 30 y un mil coma 5",
        ),
        ("es", "0,21 puntos o 0.125", "0 coma 21 puntos o 0 punto 125"),
        ("es_MX", "1.005 y 1,005", "1 punto cero cero 5 y 1005"),
        ("es", "x e y, 2y, 3 y 4, y, claro", "x e i griega, 2 i griega, 3 y 4, y, claro"),
        ("es", "k-means de Lloyd", "ka mins de Loid"),
        ("fr", "1 fleur, 21 lignes, 71 lignes", "une fleur, 20 et une lignes, 71 lignes"),
        ("fr", "N + 1 itérations, 1 fois", "N plusse 1 itérations, une fois"),
        ("fr", "Il y a 1\u202f234\u202f567,5 ou 0.125", "Il y a 1234567,5 ou 0,125"),
        ("fr", "x + y, le plus proche", "x plusse i grec, le plus proche"),
        ("fr", "«\u00a0k-means++\u00a0»\u202f?", "ka-minnz plusse plusse?"),
        ("it", "k-means di Lloyd", "k-means di Lloyd"),
        ("el", "Σημεία και κέντρα", "Σημεία και κέντρα"),
    ],
)
def test_each_language_has_its_own_respelling(locale, text, words):
    assert for_voice(text, Language(locale), locale[:2]) == words


@pytest.mark.parametrize(
    "sentences",
    [
        ["Mira aquí.", "¿Cuál es?", "¡Ese!", "Él lo sabe, Sra. Ruiz."],
        ["Son 5.", "¿Por qué?"],
        ["C’est terminé.", "À vous\u202f!", "On dit «\u00a0inertie.\u00a0»", "« Écoutez. »"],
        ["Ask Dr. Lloyd, e.g. Monday.", "Is it 3.5?", "Yes."],
        ["שלום לכולם.", "זה אשכול."],
        [],
    ],
)
def test_a_courses_words_are_split_into_sentences(sentences):
    assert split_sentences(" ".join(sentences)) == sentences


def test_a_lecturers_words_for_symbols_reach_the_voice(tmp_path, humming_voice, german):
    voice = Speaker(speaking(humming_voice, "de"), german)
    voice.say("masse_g = 1.200ⁿ", tmp_path)
    assert humming_voice.said == ["masse in Gramm ist gleich dem Wert 1200 hoch n"]
    assert voice.notes == []


def test_languages_share_neither_speech_nor_estimates(tmp_path, humming_voice, german):
    for language in (Language(), german, Language(), german):
        Speaker(humming_voice.folder, language).say("k = 2", tmp_path)
    assert humming_voice.said == ["k equals 2", "k ist gleich dem Wert 2"]
    with directed(Direction(language=german)):
        assert spoken("k = 2") == "k equals 2"
    assert usual_seconds("k = 2", german) > usual_seconds("k = 2", Language())


def test_each_default_voice_speaks_its_language(german):
    for language in DEFAULT_VOICES.keys() - {"en"}:
        name = default_voice(language)
        assert name in kokoro.NAMES
        assert language_code(kokoro._language_of(name)) == language
    with pytest.raises(InputError, match=r"no voice of its own for German\. Give one with --voice"):
        Speaker(None, german)


def test_a_voice_of_another_language_is_refused_or_noted(humming_voice, german):
    with pytest.raises(InputError, match=r"speaks English, but the words are Spanish.*ef_dora"):
        Speaker(humming_voice.folder, Language("es_MX"))
    (note,) = Speaker(humming_voice.folder, german).notes
    assert "speaks English, but the words are German" in note
    look = LookSettings.checked({"narrate": True, "voice": speaking(humming_voice, "es-419")})
    (note,) = voice_notes(look, [])
    assert "speaks Spanish, but the words are English. Set --language" in note
