"""The preview's page, in Chromium."""

import pytest
from playwright.sync_api import expect

SLOW = {"timeout": 60_000}


@pytest.fixture
def tab(page, preview):
    page.context.set_offline(False)
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(preview.address)
    expect(page.locator("#status")).to_have_text("Up to date", **SLOW)
    return page


def choose(tab, beat):
    tab.locator(f'li[data-name="{beat}"] button').click()


def copied(tab, button):
    tab.get_by_role("button", name=button).click()
    expect(tab.locator("#remark")).to_contain_text("Copied")
    return tab.evaluate("navigator.clipboard.readText()")


def test_an_edit_shows_in_place_and_a_mistake_keeps_the_picture(tab, preview, accessibility_faults):
    choose(tab, "start")
    still = tab.locator("#still")
    before = still.get_attribute("src")
    preview.save('reword.start = "<img src=x> & {k} more"')
    expect(tab.locator("#caption")).to_have_text("<img src=x> & 2 more", **SLOW)
    expect(still).not_to_have_attribute("src", before, **SLOW)
    expect(still).to_have_js_property("naturalWidth", 160)
    expect(tab.locator("h1")).to_have_text("Week <i>one</i>")
    assert (copied(tab, "Copy name"), copied(tab, "{k} 2")) == ("start", "{k}")

    good = still.get_attribute("src")
    preview.save('reword.start = "<b>{kay}"')
    expect(tab.locator("#mistakes pre")).to_have_text('Line 14reword.start = "<b>{kay}"', **SLOW)
    expect(tab.get_by_role("alert")).to_contain_text("has no {kay}")
    expect(still).to_have_attribute("src", good)
    expect(still).to_have_js_property("naturalWidth", 160)
    assert accessibility_faults(tab) == []

    preview.save()
    expect(still).to_have_attribute("src", before, **SLOW)
    expect(tab.get_by_role("alert")).to_be_empty()
    tab.reload()
    expect(tab.locator("#name")).to_have_text("start")


def test_the_draft_plays_and_keeps_its_beat_when_an_earlier_one_grows(tab, preview):
    choose(tab, "start")
    tab.get_by_role("button", name="Play draft").click()
    video = tab.locator("video")
    expect(video).to_have_js_property("paused", False)
    expect(video).to_have_js_property("videoWidth", 160)
    video.evaluate("video => video.pause()")
    start = preview.settled()["draft"]["starts"]["start"]
    into_beat = video.evaluate("video => video.currentTime") - start
    assert into_beat > 0
    preview.save("lengthen.points = 20")
    draft = preview.settled(lambda state: state["draft"]["starts"]["start"] > 19)["draft"]
    expect(video).to_have_attribute("src", f"files/{draft['file']}")
    expect(video).to_have_js_property("readyState", 4)
    expected = draft["starts"]["start"] + into_beat
    assert video.evaluate("video => video.currentTime") == pytest.approx(expected, abs=0.1)
    expect(video).to_have_js_property("paused", True)


def test_a_lecture_names_its_beats_with_their_parts(tab, preview, accessibility_faults):
    expect(tab.locator("nav button")).to_have_text(["first", "week"])
    tab.get_by_role("button", name="week", exact=True).click()
    state = preview.settled(lambda state: state["item"] == "week")
    names = [beat["name"] for beat in state["beats"]]
    assert (names[0], names[-1]) == ("lead.first", "first.start")
    assert list(state["draft"]["starts"]) == names
    expect(tab.locator("#beats code")).to_have_text(names)
    choose(tab, "first.start")
    assert copied(tab, "Copy name") == '"first.start"'
    tab.emulate_media(color_scheme="dark")
    assert accessibility_faults(tab) == []
