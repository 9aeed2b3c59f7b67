"""The lab in other languages, in Chromium: nothing in it is left in English."""

import re
from functools import cache
from pathlib import Path

import pytest
from babel.messages.extract import extract_from_dir
from babel.support import NullTranslations

import kmeans_clips
from kmeans_clips.lab.page import lab_page
from kmeans_clips.lab.words import messages
from kmeans_clips.languages import OURS
from kmeans_core.data.builtin import customers, iris, six
from kmeans_core.search.request import Request
from kmeans_core.stories.lab import tell
from kmeans_scenes.direction import Direction, Language, directed
from pseudo_language import PSEUDO, PseudoLanguage, unmarked_in_page


@cache
def story_of(data):
    return tell(Request.checked(data()), 5000)


def test_nothing_that_a_student_does_shows_unmarked_text(student):
    page = student.page
    page.set_content(lab_page(story_of(customers), PSEUDO))
    assert page.get_attribute("html", "lang") == "fr"
    student.finish()
    assert student.read("inertia") == "23\N{NARROW NO-BREAK SPACE}879"
    assert re.fullmatch(r"100\s%", student.read("match"))
    found = unmarked_in_page(page)
    for button in ("free", "add", "remove", "trap", "add", "add", "random", "unlucky"):
        student.press(button)
        found |= unmarked_in_page(page)
        student.finish()
        found |= unmarked_in_page(page)
    assert found == set()


def test_every_message_is_marked_and_used():
    with directed(PSEUDO):
        table = messages()
    texts = [each for m in table.values() for each in ([m] if isinstance(m, str) else m.values())]
    assert [text for text in texts if re.search("[A-Za-z]", re.sub(r"{\w+}", "", text))] == []
    assets = Path(kmeans_clips.__file__).parent / "lab/assets"
    source = "".join(path.read_text("utf-8") for path in assets.glob("*.js"))
    literals = set(re.findall(r'"(\w+)"', source))
    assert set(re.findall(r'say\("(\w+)"', source)) <= table.keys()
    in_template = set(re.findall(r"\w+", (assets / "lab.html").read_text("utf-8")))
    chosen_by_name = {"d2", "k-means++", "trapSolved", "freeSolved"}
    assert table.keys() - literals - in_template <= chosen_by_name


def test_nor_is_text_unmarked_in_a_pca_view(student):
    student.page.set_content(lab_page(story_of(iris), PSEUDO))
    student.finish()
    assert "," in student.read("inertia")
    # The names of the columns are the data's own.
    assert all("(cm) →" in text for text in unmarked_in_page(student.page))


def test_nor_in_a_browser_without_scripts(browser):
    with browser.new_context(java_script_enabled=False, offline=True) as context:
        page = context.new_page()
        page.set_content(lab_page(story_of(six), PSEUDO))
        assert unmarked_in_page(page) == set()


def test_plurals_follow_the_language(student):
    class Polish(NullTranslations):
        def ngettext(self, singular, plural, count):
            few = count % 10 in (2, 3, 4) and count % 100 not in (12, 13, 14)
            return "{count} " + ("środek" if count == 1 else "środki" if few else "środków")

    class PolishLanguage(Language):
        translations = Polish()

    student.page.set_content(lab_page(story_of(six), Direction(language=PolishLanguage("pl"))))
    captions = []
    for buttons in (["remove"], ["add"], ["add"] * 3):
        student.press(*buttons, "spread")
        captions.append(student.read("caption"))
    assert captions == ["1 środek", "2 środki", "5 środków"]


@pytest.mark.parametrize("language", OURS)
def test_our_translations_fit_a_narrow_phone(visit, language):
    student = visit("--language", language, size=(320, 640))
    for button in ("step", "trap", "clear"):
        student.press(button)
        assert student.page.evaluate("document.documentElement.scrollWidth") <= 320


def test_a_locale_with_a_region_becomes_a_language_tag():
    page = lab_page(story_of(six), Direction(language=PseudoLanguage("pt_BR")))
    assert '<html lang="pt-BR" dir="ltr">' in page


def test_a_translation_stays_text(page):
    class Tagged(NullTranslations):
        def gettext(self, message):
            return f'"><i>{message}</script>'

    class TaggedLanguage(Language):
        translations = Tagged()

    page.set_content(lab_page(story_of(six), Direction(language=TaggedLanguage())))
    assert page.inner_text("#reset") == '"><i>Reset</script>'
    assert page.inner_text("#play") == '"><i>Play</script>'
    assert page.locator("i").count() == 0


@pytest.mark.parametrize(
    ("folder", "some"),
    [
        ("lab", {"Left arrow", "Points that switched", "Step", "Given start", "Get trapped"}),
        ("page", {"Clips", "Copied {snippet} for {place}", "Poster", "Link to the video"}),
    ],
)
def test_babel_extracts_the_messages_of_code_and_templates(folder, some):
    methods = [("**.py", "python"), ("**.html", "jinja2")]
    found = extract_from_dir(Path(kmeans_clips.__file__).parent / folder, methods)
    assert some <= {message for _file, _line, message, _comments, _context in found}
