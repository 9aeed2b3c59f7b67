"""A page of several cards, used on a desktop and on a phone."""

import io
import re
import shutil

import pytest
from PIL import Image

MORE = """
[[clip]]
name = "light"
kind = "loop"
columns = ["x", "y"]
beats = "points..assign"
gif = { theme = "light", beats = "start" }

[[card]]
name = "goals"
heading = "Goals"

[[lecture]]
name = "week"
clips = ["goals", "flat é"]
pace = 10

[[lab]]
columns = ["x", "y"]
"""
DEVICES = {
    "desktop": {"viewport": {"width": 1280, "height": 800}},
    "phone": {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True},
}
PLAYING = "[...document.querySelectorAll('video')].map((each) => !each.paused)"


@pytest.fixture(scope="module")
def built(original, tmp_path_factory, shared_pool):
    course = type(original)(shutil.copytree(original.path, tmp_path_factory.mktemp("use") / "é"))
    course.file.write_text(course.file.read_text("utf-8") + MORE, "utf-8")
    course.build()
    return course


@pytest.fixture(params=DEVICES)
def tab(request, browser, built):
    with browser.new_context(offline=True, **DEVICES[request.param]) as context:
        tab, errors = context.new_page(), []
        tab.on("pageerror", errors.append)
        tab.goto((built.out / "index.html").as_uri())
        yield tab
    assert errors == []


def on(device):
    return pytest.mark.parametrize("tab", [device], indirect=True)


def test_a_video_that_starts_pauses_the_one_that_was_playing(tab):
    # With a loop, none can stop merely by reaching its end.
    tab.evaluate("document.querySelectorAll('video').forEach((each) => each.loop = true)")
    tab.locator("#clip-week").get_by_role("button", name="Play from").first.click()
    tab.wait_for_function("document.querySelector('#clip-week video').played.length")
    assert tab.evaluate(PLAYING) == [False, False, True]
    tab.locator("#clip-light video").press("Space")
    tab.wait_for_function("document.querySelector('#clip-light video').played.length")
    assert tab.evaluate(PLAYING) == [False, True, False]


def test_a_paused_gif_keeps_its_own_look(tab, built):
    def brightness(ending):
        gif.scroll_into_view_if_needed()
        shown = f"(img) => img.currentSrc.includes('{ending}?') && img.complete"
        tab.wait_for_function(shown, arg=gif.element_handle())
        return Image.open(io.BytesIO(gif.screenshot())).convert("L").resize((1, 1)).getpixel((0, 0))

    gif = tab.locator("#clip-light .gif img")
    assert brightness(".gif") > 200
    tab.locator("#clip-light .pause").click()
    assert brightness(".png") > 200
    tab.emulate_media(reduced_motion="reduce")
    tab.reload()
    assert brightness(".png") > 200
    assert tab.get_attribute("#clip-light video", "poster").startswith("light.poster.png")
    assert tab.locator("#clip-light .downloads b").all_inner_texts() == ["MP4", "GIF", "PNG", "VTT"]
    assert [path.name for path in built.out.glob("*.paused.png")] == ["light.paused.png"]


@on("desktop")
def test_a_lecture_lists_every_part_under_no_count_of_chapters(tab):
    listed = tab.locator("#clip-week .side li span").all_inner_texts()
    assert (listed[:2], listed[3:]) == (["Opening", "Goals"], ["Recap"])
    assert re.fullmatch(r"A lecture\D+", tab.inner_text("#clip-week header p"))


@on("phone")
def test_every_control_is_large_enough_for_a_finger(tab):
    tab.evaluate("document.querySelectorAll('details').forEach((each) => each.open = true)")
    sides = tab.locator(":is(button, a, summary):visible").evaluate_all(
        "(all) => all.map((each) => [each.textContent, each.offsetWidth, each.offsetHeight])"
    )
    assert ["0:00", 44] in [[text, height] for text, _, height in sides]
    assert [text for text, *lengths in sides if min(lengths) < 44] == []
    assert tab.evaluate("document.documentElement.scrollWidth") == 375


@pytest.mark.parametrize("card", ["light", "week"])
def test_seeking_to_the_start_of_a_cue_shows_that_cue_alone(tab, card):
    shown, cues = tab.locator(f"#clip-{card} video").evaluate("""async (video) => {
      const next = (each, event) => new Promise((done) => each.addEventListener(event, done));
      const element = video.querySelector("track"), track = element.track, shown = [];
      track.mode = "showing";
      await Promise.all([next(element, "load"), video.play()]);
      video.pause();
      for (const cue of track.cues) {
        video.currentTime = cue.startTime;
        await next(video, "seeked");
        shown.push([...track.activeCues].map((each) => each.text));
      }
      return [shown, [...track.cues].map((each) => [each.text])];
    }""")
    assert len(cues) > 2
    assert shown == cues


def test_cards_that_a_build_left_stale_are_marked(tab, built, tmp_path, accessibility_faults):
    def marked(*names):
        course.build(*names)
        tab.goto((course.out / "index.html").as_uri())
        return tab.locator("article:has(.stale)").evaluate_all("(all) => all.map(({id}) => id)")

    course = type(built)(shutil.copytree(built.path, tmp_path / "copy"))
    course.edit(course.data, "1,1,1,5", "1,3,1,5")
    assert marked("lab") == ["clip-flat~20~C3~A9", "clip-light", "clip-week"]
    assert tab.locator(".stale").first.inner_text().startswith("Out of date.")
    assert accessibility_faults(tab) == []
    course.edit(course.data, "1,3,1,5", "1,1,1,5")
    course.lock.write_bytes(built.lock.read_bytes())
    assert marked("line") == ["clip-lab"]  # though `line` itself needed nothing
    assert marked() == []


def test_the_page_links_the_lab_and_its_snippet_embeds_it(tab, built):
    card = tab.locator("#clip-lab")
    card.get_by_text("Put it on your page").click()
    title, snippet = card.locator("h2").inner_text(), card.locator("pre:visible").text_content()
    card.get_by_role("link", name="Open the lab").click()
    tab.wait_for_url("**/lab.html?v=*")
    assert tab.title() == title

    (built.out / "mine.html").write_text(f"<meta charset=utf-8>{snippet}", "utf-8")
    tab.goto((built.out / "mine.html").as_uri())
    assert tab.get_attribute("iframe", "title") == title
    lab = tab.frame_locator("iframe")
    lab.get_by_role("button", name="Step", exact=True).click()
    lab.get_by_text("Round 1").first.wait_for()
