"""A lecturer's .po file, as editors save it, and the command that writes one."""

import re

import pytest
from click.testing import CliRunner

from kmeans_clips.cli import main
from kmeans_clips.languages.catalogues import load_translation
from kmeans_clips.languages.locales import track_code
from kmeans_core.errors import InputError

ONE = "{count} point switches to a nearer centroid."
MANY = "{count} points switch to a nearer centroid."
POLISH = "nplurals=3; plural=n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<12 || n%100>14) ? 1 : 2;"
COPY = 'msgid "Copy"\nmsgstr "Übernehmen"\n'
POEDIT = r"""# Übersetzung
#, fuzzy
msgid ""
msgstr ""
"PO-Revision-Date: gestern\n"
"Language: de_DE\n"
"Content-Type: text/plain; charset=UTF-8\n"
"Plural-Forms: nplurals=2; plural=(n != 1);\n"
"X-Generator: Poedit 3.4\n"

#------ my part
#: kmeans_clips/page/templates/card.html:12
msgid ""
"Co"
"py"
msgstr ""
"Über"
"nehmen \"so\""

#, fuzzy, python-brace-format
#| msgid "Halt"
msgid "Pause"
msgstr "{kaputt"

#, fuzzy
#~| msgid "Older"
#~ msgid "Play"
#~ msgstr "Spielen"

msgid "Nothing of ours"
msgstr "{kaputt"
"""

pytestmark = pytest.mark.usefixtures("ours")


def po(body, language="de", *header):
    lines = "".join(f'"{line}\\n"\n' for line in (f"Language: {language}", *header))
    return f'msgid ""\nmsgstr ""\n{lines}\n{body}'


def plural(*texts):
    given = "".join(f'msgstr[{i}] "{text}"\n' for i, text in enumerate(texts))
    return f'msgid "{ONE}"\nmsgid_plural "{MANY}"\n{given}'


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new), "utf-8")


def run(*arguments):
    return CliRunner().invoke(main, ["translation", *map(str, arguments)], catch_exceptions=False)


def words(path):
    return load_translation(path).language.translations


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "mine.po"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.mark.parametrize(
    "content",
    [
        po(COPY).encode("utf-8-sig"),
        po(COPY).replace("\n", "\r\n").encode("utf-16"),
        po(COPY, "de", "Content-Type: text/plain; charset=ISO-8859-1").encode("latin-1"),
        po(COPY, "de", "Content-Type: text/plain; charset=ISO-8859-1").encode("utf-8"),
        po(COPY, "de", "Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;"),
        po(f'msgid "Copy"\nmsgstr ""\n\n{COPY}'),
    ],
    ids=["mark", "utf-16", "charset", "saved again", "template", "added at the end"],
)
def test_the_way_of_saving_makes_no_difference(saved, content):
    plain = load_translation(saved(po(COPY))).language
    assert plain.translations.gettext("Copy") == "Übernehmen"
    assert load_translation(saved(content)).language == plain


def test_fuzzy_obsolete_and_unknown_messages_are_left_out_and_counted(saved):
    loaded = load_translation(saved(POEDIT))
    shown = map(loaded.language.translations.gettext, ("Copy", "Pause", "Play"))
    assert list(shown) == ['Übernehmen "so"', "Pause", "Play"]
    missing, total = re.search(r"leaves (\S+) of (\S+) messages", loaded.note).groups()
    assert (
        loaded.language.missing == int(missing.replace(",", "")) == int(total.replace(",", "")) - 1
    )
    assert "1 translation marked fuzzy" in loaded.note
    assert "1 message that we no longer have" in loaded.note


@pytest.mark.parametrize("header", [[f"Plural-Forms: {POLISH}"], []])
def test_three_plural_forms(saved, header):
    polish = words(saved(po(plural("jeden", "{count} a", "{count} b"), "pl", *header)))
    shown = [polish.ngettext(ONE, MANY, n) for n in (1, 22, 5)]
    assert shown == ["jeden", "{count} a", "{count} b"]


def test_corrections_lie_over_ours_and_take_our_plural_rule(saved):
    loaded = load_translation(saved(po(plural("uno", "{count} más"), "es-MX")))
    assert loaded.language.translations.ngettext(ONE, MANY, 7) == "{count} más"
    assert loaded.language.translations.gettext("Copy") == "«Copy»"
    assert (loaded.language.locale, loaded.language.missing) == ("es_MX", 0)
    assert loaded.note.endswith("changes 1 of our messages.")


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        ("", "is not a .po file"),
        ("x,y\n1,2\n", "is not a .po file"),
        (b"\xde\x12\x04\x95\0\0\0\0", "is not a .po file"),
        (COPY, "names no known language"),
        (po(COPY, "German"), "names no known language"),
        (po(COPY).encode("cp1252"), "Save it as UTF-8"),
        (po('msgid "Copy"\nmsgstr "Kopie\n'), "line 6: cannot read"),
        (po('msgid "Copy"\nmsgstr „Kopie“\n'), "line 6: cannot read"),
        (po(f'msgid "Play"\n\n{COPY}'), "line 7: each msgid needs one msgstr"),
        (po(f'{COPY}\nmsgid "Copy"\nmsgstr "Kopie"'), "“Copy” differs from that on line 5"),
        (po(COPY, "de", "Plural-Forms: nplurals=2; plural=n;"), "faulty Plural-Forms"),
        (po(COPY, "de", "Plural-Forms: nplurals=2; plural=n<>1;"), "faulty Plural-Forms"),
        (po(plural("a", "{count}"), "pl"), "has 2 plural forms, but needs 3"),
        (po(plural("a", "{count}", "{count}")), "has 3 plural forms, but needs 2"),
        (po(plural("один", "{count}", "{count}"), "ru"), "lacks {count}"),  # It serves for 21.
        (po('msgid "Video: {title}"\nmsgstr "{Titel}"'), "“Video: {title}” has {Titel}"),
        (po('msgid "Video: {title}"\nmsgstr "{title"'), "line 5: the translation of “Video"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) and "msgid" not in value else "",
)
def test_a_fault_is_one_clear_error(saved, content, complaint):
    with pytest.raises(InputError, match=rf"mine\.po.*{re.escape(complaint)}"):
        load_translation(saved(content))


@pytest.mark.parametrize(
    ("given", "locale", "code"),
    [
        ("pt_BR.UTF-8", "pt_BR", "por"),
        ("sr@latin", "sr_Latn", "srp"),
        ("zh_CN", "zh_Hans_CN", "zho"),
        ("fr", "fr", "fra"),
        ("ar", "ar", "ara"),
        ("fil", "fil", "fil"),
    ],
)
def test_names_of_languages(saved, given, locale, code):
    assert load_translation(saved(po("", given))).language.locale == locale
    assert track_code(locale) == code


def test_a_new_language_starts_empty_and_no_file_is_overwritten(tmp_path):
    path = tmp_path / "pl.po"
    assert run(path, "--language", "pl").stdout == f"{path}\n"
    text = path.read_text("utf-8")
    assert "#: kmeans_scenes/loop/scene.py" in text and 'msgstr[2] ""' in text
    assert words(path).gettext("Copy") == "Copy"
    again = run(path, "--language", "de")
    assert (again.exit_code, path.read_text("utf-8")) == (2, text)
    assert "is up to date" in run(path, "--update").stderr


def test_an_untouched_copy_follows_our_later_corrections(tmp_path, ours):
    run(path := tmp_path / "es.po", "--language", "es")
    edit(path, "«Copy»", "Suyo")
    edit(ours, "«Copy»", "Nuestro")
    edit(ours, "«Pause»", "Corregido")
    assert [words(path).gettext(each) for each in ("Copy", "Pause")] == ["Suyo", "Corregido"]
    assert load_translation(path).note.endswith("changes 1 of our messages.")
    run(path, "--update")
    text = path.read_text("utf-8")
    assert "Suyo" in text and "Corregido" in text and "Nuestro" not in text


def test_an_update_loses_nothing(saved):
    path = saved(POEDIT)
    assert run(path, "--update").exit_code == 0
    assert path.with_name("mine.before-1.po").read_text("utf-8") == POEDIT
    text = path.read_text("utf-8")
    assert '#~ msgid "Nothing of ours"\n#~ msgstr "{kaputt"' in text
    assert '#, fuzzy\nmsgid "Pause"\nmsgstr "{kaputt"' in text
    assert "my part" in text and "# Übersetzung" in text and "Spielen" in text
    assert words(path).gettext("Copy") == 'Übernehmen "so"'
    assert "--update" not in load_translation(path).note
