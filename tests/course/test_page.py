"""out/index.html and its snippets, in Chromium with no network."""

import shutil
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from markdown_it import MarkdownIt

from kmeans_clips.page.card import Card, Download
from kmeans_clips.page.description import Description, Moment
from kmeans_clips.page.index import page_html
from kmeans_scenes.direction import directed
from pseudo_language import PSEUDO, unmarked_in_page

TITLE = 'R&D <b>5%</b> "a" [1]* `x` {{ k }} </script>'


REWORDED = "points = 'If a <i>< b', start = 'Start with {k} centroids.'"


@pytest.fixture(scope="module")
def built(original, tmp_path_factory, shared_pool):
    course = type(original)(shutil.copytree(original.path, tmp_path_factory.mktemp("page") / "é"))
    course.edit(course.file, "[defaults]", f"title = '{TITLE}'\n[defaults]")
    own = f"title = '{TITLE}'\nscale = false\nbeats = 'points..start'\nreword = {{ {REWORDED} }}"
    course.edit(course.file, '["x", "y"]', f'["x", "y"]\n{own}')
    course.build()
    return course


@pytest.fixture
def tab(page, built):
    page.goto((built.out / "index.html").as_uri())
    page.evaluate("document.querySelectorAll('details').forEach((each) => each.open = true)")
    return page


def snippets(tab, place):
    tab.get_by_role("button", name=place, exact=True).click()
    return tab.locator("code:visible", has_text="flat").all_text_contents()


@pytest.mark.parametrize(("width", "scheme"), [(1280, "dark"), (320, "light")])
def test_it_is_accessible_and_fits(tab, accessibility_faults, width, scheme):
    tab.set_viewport_size({"width": width, "height": 700})
    tab.emulate_media(color_scheme=scheme)
    assert accessibility_faults(tab) == []
    assert tab.evaluate("document.documentElement.scrollWidth") <= width


def test_a_users_words_stay_text(tab):
    assert tab.title() == tab.inner_text("h1") == tab.locator("h2").first.inner_text() == TITLE
    assert tab.locator(".description span").first.inner_text() == "If a <i>< b"
    assert (tab.locator("i, h1 b, h2 b").count(), tab.locator("script").count()) == (0, 1)


def test_a_time_plays_the_video_from_there_with_its_captions(tab):
    tab.evaluate("document.querySelector('track').track.mode = 'showing'")
    tab.get_by_role("button", name="Play from").nth(1).click()
    tab.wait_for_function("document.querySelector('video').played.length")
    assert tab.evaluate("document.querySelector('video').currentTime") > 1
    tab.wait_for_function("document.querySelector('track').track.cues.length")
    first = "document.querySelector('track').track.cues[0].getCueAsHTML().textContent"
    assert tab.evaluate(first) == "If a <i>< b"


def test_a_gif_can_be_paused_and_starts_so_for_those_who_ask(tab):
    def wait_for(ending):
        tab.locator(".gif").scroll_into_view_if_needed()
        shown = "document.querySelector('.gif img')"
        tab.wait_for_function(f"{shown}.currentSrc.includes('{ending}?') && {shown}.naturalWidth")

    wait_for(".gif")
    tab.get_by_role("button", name="Pause the GIF").press("Enter")
    wait_for(".png")
    tab.emulate_media(reduced_motion="reduce")
    tab.reload()
    wait_for(".png")
    tab.get_by_role("button", name="Play the GIF").tap()
    wait_for(".gif")


def test_copy_puts_the_snippet_on_the_clipboard(tab):
    tab.context.grant_permissions(["clipboard-read", "clipboard-write"])
    video = snippets(tab, "Moodle and Canvas")[0]
    tab.get_by_role("button", name="Copy Video").click()
    tab.get_by_role("button", name="Copied Video").wait_for()
    assert tab.evaluate("navigator.clipboard.readText()") == video


def test_the_snippets_work_where_they_are_pasted(tab, built):
    markdown, html = snippets(tab, "GitHub and Markdown"), snippets(tab, "HTML")
    assert snippets(tab, "Quarto") == [f"```{{=html}}\n{each}\n```" for each in html]
    body = "".join([*html, *map(MarkdownIt().render, markdown)])
    (built.out / "mine.html").write_text(f"<meta charset=utf-8>{body}", "utf-8")
    tab.goto((built.out / "mine.html").as_uri())
    tab.wait_for_function("document.querySelector('video[controls]').videoWidth === 160")
    assert tab.evaluate("[...document.images].map((each) => each.naturalWidth)") == [160] * 3
    linked = tab.evaluate("[...document.querySelectorAll('video a')].map((a) => a.pathname)")
    assert [path.rpartition(".")[2] for path in linked] == ["mp4", "png", "vtt"]  # for Quarto
    alt = f"Animation: {TITLE}. If a <i>< b Start with 2 centroids"
    assert tab.locator("img").first.get_attribute("alt").startswith(alt)
    words = MarkdownIt().parseInline(markdown[0])[0].children[0].children
    assert "".join(word.content for word in words).startswith(alt)
    assert tab.locator("script, b, i").count() == 0


def test_a_video_with_an_address_of_its_own_links_to_no_file_without_one(course, page):
    course.edit(course.file, '["x", "y"]', '["x", "y"]\nurl = "https://u.edu/f (1)?a=1&b=2"')
    course.build()
    page.goto((course.out / "index.html").as_uri())
    texts = page.locator("pre").all_text_contents()
    assert texts[1] == "[Video: Lloyd’s loop](https://u.edu/f%20%281%29?a=1&b=2)"
    assert 'src="https://u.edu/f%20%281%29?a=1&amp;b=2"' in texts[2]
    assert "flat" not in texts[2]


def test_a_reload_over_http_shows_the_new_pictures_though_the_old_ones_are_cached(course, browser):
    class Caching(SimpleHTTPRequestHandler):
        def end_headers(self):
            is_page = self.path == "/"
            self.send_header("Cache-Control", "no-store" if is_page else "max-age=86400")
            super().end_headers()

        def log_message(self, *arguments):
            pass

    def shown():
        """The bytes that the browser has for the poster, the video and the GIF."""
        return tab.evaluate("""() => Promise.all(
          [document.querySelector("video").poster, document.querySelector("video source").src,
           document.querySelector(".gif img").src].map(async (address) =>
            [...new Uint8Array(await (await fetch(address)).arrayBuffer())]))""")

    def in_place():
        names = ("poster.png", "mp4", "gif")
        return [list((course.out / f"flat é.{name}").read_bytes()) for name in names]

    handler = partial(Caching, directory=course.out)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server, browser.new_context() as context:
        Thread(target=server.serve_forever, daemon=True).start()
        tab, old = context.new_page(), in_place()
        tab.goto(f"http://127.0.0.1:{server.server_port}/")
        assert shown() == old
        course.edit(course.data, "1,1,1", "1,4,1")
        course.build()
        assert shown() == old  # So the cache is on.
        tab.reload()
        assert shown() == in_place()
        server.shutdown()
    assert all(before != after for before, after in zip(old, in_place(), strict=True))


def test_alt_text_is_short(course, page):
    course.edit(course.file, '["x", "y"]', '["x", "y"]\ngif = { beats = "core", pace = 10 }')
    course.build()
    page.goto((course.out / "index.html").as_uri())
    assert 60 < len(page.locator(".gif img").get_attribute("alt")) <= 120


@pytest.fixture
def pseudo_tab(page, tmp_path):
    """A card of each kind in the pseudo-language. What the cards are given has no Latin word."""
    moments = [Moment(start=0, text="Раз."), Moment(start=61.5, text="Два.")]
    about = Description(
        title="Цикл",
        summary="Шаги.",
        size=(160, 90),
        duration=70,
        captions_drawn=False,
        captions=moments,
        facts={"Данные": "6"},
        gif_alt="Анимация.",
    )

    def card(name, about, *suffixes, **rest):
        paths = [tmp_path / f"{name}.{suffix}" for suffix in suffixes]
        for path in paths:
            path.write_bytes(bytes(1_200_000 if path.suffix == ".mp4" else 10))
        return Card(name, about, [Download(path, None, "0") for path in paths], **rest)

    cards = [
        card("1", about, "mp4", "gif", "png", "vtt"),
        card("2", about, "png"),
        card("3", about, "gif"),
        card("4", about.model_copy(update={"chapters": moments}), "mp4"),
        card("5", Description(title="Опыт", summary="Шаги."), "html", is_stale=True),
    ]
    with directed(PSEUDO):
        (tmp_path / "index.html").write_text(page_html("Курс", cards), "utf-8")
    page.goto((tmp_path / "index.html").as_uri())
    page.evaluate("document.querySelectorAll('details').forEach((each) => each.open = true)")
    return page


def test_in_a_pseudo_language_only_the_files_endings_stay_as_they_are(pseudo_tab):
    found = unmarked_in_page(pseudo_tab)
    pseudo_tab.click(".pause")
    pseudo_tab.locator(".copy").first.click()
    pseudo_tab.wait_for_selector("#status:not(:empty)", state="attached")
    assert found | unmarked_in_page(pseudo_tab) == {"MP4", "GIF", "PNG", "VTT", "HTML"}
    assert pseudo_tab.get_attribute("html", "lang") == "fr"
    assert pseudo_tab.locator('track[srclang="fr"][label="français"]').count() == 1


def test_snippets_in_a_pseudo_language_show_no_unmarked_text(pseudo_tab):
    places = pseudo_tab.locator("#clip-1 .place")
    markdown, html = (places.nth(i).locator("code").all_text_contents() for i in (0, 1))
    pseudo_tab.set_content("".join([*html, *map(MarkdownIt().render, markdown)]))
    assert pseudo_tab.locator('track[srclang="fr"][label="français"]').count() == 1
    assert unmarked_in_page(pseudo_tab) == set()
