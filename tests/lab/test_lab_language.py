"""The lab in a pseudo-language, in Chromium: nothing in it is left in English."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from babel.messages.extract import extract_from_dir
from babel.support import NullTranslations

import kmeans_clips
from kmeans_clips.lab.page import lab_page
from kmeans_core.algorithm.lloyd import kmeans, lloyd
from kmeans_core.data.builtin import customers, iris, six
from kmeans_core.search.request import Request
from kmeans_core.stories.lab import tell
from kmeans_scenes.direction import Direction, Language
from pseudo_language import PSEUDO, PseudoLanguage, unmarked_in_page


def story_of(data):
    return tell(Request.checked(data), 5000)


@pytest.fixture
def visit(page, tmp_path):
    def go(story, direction=PSEUDO):
        (path := tmp_path / "lab.html").write_text(lab_page(story, direction), "utf-8")
        page.emulate_media(reduced_motion="reduce")
        page.goto(path.as_uri())
        return page

    return go


def unmarked_on_the_way_to_the_end(page):
    found = unmarked_in_page(page)
    while page.get_attribute("#step", "aria-disabled") == "false":
        page.keyboard.press("ArrowRight")
        found |= unmarked_in_page(page)
    return found


def test_no_step_of_any_kind_of_start_shows_unmarked_text(visit):
    page = visit(story_of(customers()))
    assert page.get_attribute("html", "lang") == "fr"
    found = unmarked_on_the_way_to_the_end(page)
    assert page.inner_text("#inertia") == "23\N{NARROW NO-BREAK SPACE}879"
    for kind in ("unlucky", "random", "k-means++"):
        page.click(f'[data-pool="{kind}"]')
        found |= unmarked_on_the_way_to_the_end(page)
    page.click("#play")
    assert found | unmarked_in_page(page) == set()


def test_nor_do_used_up_starts_or_a_missing_trap(visit):
    page = visit(story_of(six()))
    page.locator('[data-pool="unlucky"]').dispatch_event("click")
    found = unmarked_in_page(page)
    for _ in range(11):
        page.locator('[data-pool="k-means++"]').dispatch_event("click")
    assert "10" in page.inner_text("#caption")
    assert found | unmarked_in_page(page) == set()


@pytest.mark.parametrize("best", [0, 2, 2.4, 2.49, 2.5])
def test_nor_do_the_rarer_starts_and_endings(visit, best):
    data = six()
    rescued = lloyd(data.points, np.array([[2], [9], [100]]))
    stopped = lloyd(data.points, np.array([[1], [2], [3]]), max_rounds=1)
    restarted = kmeans(data.points, 3, restarts=2)
    assert (rescued.inertia, stopped.converged) == (2.5, False)
    runs, pools = (rescued, stopped, restarted), {"random": (1, 2), "unlucky": ()}
    page = visit(replace(story_of(data), runs=runs, pools=pools, best=best))
    for _ in runs:
        assert unmarked_on_the_way_to_the_end(page) == set()
        page.click('[data-pool="random"]')


def test_nor_does_a_pca_view(visit):
    page = visit(story_of(iris()))
    assert page.locator("figcaption").is_visible()
    # The names of the columns are the data's own.
    assert all("(cm) →" in text for text in unmarked_on_the_way_to_the_end(page))


def test_nor_does_a_browser_without_scripts(browser):
    with browser.new_context(java_script_enabled=False, offline=True) as context:
        page = context.new_page()
        page.set_content(lab_page(story_of(six()), PSEUDO))
        assert unmarked_in_page(page) == set()


def test_a_locale_with_a_region_becomes_a_language_tag(visit):
    page = visit(story_of(six()), Direction(language=PseudoLanguage("pt_BR")))
    assert page.get_attribute("html", "lang") == "pt-BR"


def test_a_translation_stays_text(visit):
    class Tagged(NullTranslations):
        def gettext(self, message):
            return f'"><i>{message}</script>'

    class TaggedLanguage(Language):
        translations = Tagged()

    page = visit(story_of(six()), Direction(language=TaggedLanguage()))
    assert page.inner_text("#reset") == '"><i>Reset</script>'
    assert page.locator("i").count() == 0


@pytest.mark.parametrize(
    ("folder", "some"),
    [
        ("lab", {"Left arrow", "Points that switched", "Step", "Given start", "Pause"}),
        ("page", {"Clips", "Copied {snippet} for {place}", "Poster", "Link to the video"}),
    ],
)
def test_babel_extracts_the_messages_of_code_and_templates(folder, some):
    methods = [("**.py", "python"), ("**.html", "jinja2")]
    found = extract_from_dir(Path(kmeans_clips.__file__).parent / folder, methods)
    assert some <= {message for _file, _line, message, _comments, _context in found}
