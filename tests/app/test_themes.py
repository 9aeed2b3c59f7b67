import shutil

import fontpkg_inter
import numpy as np
import pytest
from PIL import Image

from harness import frames, story_of, timeline, walk
from kmeans_clips.theme_file import load_theme
from kmeans_core.errors import InputError
from kmeans_scenes.direction import Direction
from kmeans_scenes.theme import LIGHT, THEMES, contrast

# A theme as stored under format 1. It must open like this in every later release.
FORMAT_1 = """
format = 1
base = "light"
page = "#FFFDF7"
stage = "#F4F0E6"
text = "#1B2A4A"
secondary = "#555"
warning = "firebrick"
clusters = ["#002F6C", "#8A1538"]
font = "fonts/house.ttf"
"""


def theme_from(folder, text, encoding="utf-8"):
    (folder / "theme.toml").write_text(text, encoding=encoding)
    return load_theme(folder / "theme.toml")


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_built_in_themes_have_enough_contrast(theme):
    for ground in (theme.page, theme.stage):
        for ink in (theme.text, theme.secondary, theme.warning, *theme.clusters):
            assert contrast(ink, ground) >= 4.5
    for j, colour in enumerate(theme.clusters):
        assert contrast(colour, theme.tint(j)) >= 3
        assert contrast(theme.ink_on(colour), colour) >= 4.5


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_stored_theme_opens_whole(tmp_path, encoding):
    (tmp_path / "fonts").mkdir()
    shutil.copy(next(fontpkg_inter.ROOT.glob("files/*Italic*")), tmp_path / "fonts/house.ttf")
    theme = theme_from(tmp_path, FORMAT_1, encoding)
    colours = (theme.page, theme.stage, theme.text, theme.secondary, theme.warning)
    assert colours == ("#FFFDF7", "#F4F0E6", "#1B2A4A", "#555555", "#B22222")
    assert theme.clusters[:3] == ("#002F6C", "#8A1538", LIGHT.clusters[0])
    assert theme.font_files == (str(tmp_path / "fonts/house.ttf"),)


def test_colours_and_font_reach_the_frame(tmp_path):
    story = story_of("loop")
    end = [timeline("loop", story).beats[-1].still]
    plain, serif = (
        frames("loop", story, end, direction=Direction(theme_from(tmp_path, text)))[0]
        for text in (
            'page = "white"\nclusters = ["#002F6C"]',
            'page = "white"\nfont = "Libertinus Serif"',
        )
    )
    assert plain[0, 0].tolist() == [255, 255, 255]
    assert (plain == (0x00, 0x2F, 0x6C)).all(2).any()
    assert (plain[:30] != serif[:30]).any()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            'base = "light"\nclusters = ["#F0E442"]',
            r"#F0E442 in 'clusters' has a contrast of 1\.2.*Try #",
        ),
        ('clustres = ["red"]', "Did you mean 'clusters'"),
        ('page = "#12"', "'page' cannot be '#12'"),
        ('font = "No Such Sans"', "not installed"),
        ('font = "absent.ttf"', "is missing"),
        ("page = #fff", "not valid TOML.*line 1"),
        ("format = 2", "'format' cannot be 2"),
    ],
)
def test_a_wrong_theme_is_explained(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        theme_from(tmp_path, text)


@pytest.mark.parametrize("name", ["crest.png", "crest é.svg"])
def test_a_logo_stands_at_the_top_right_in_its_own_colours(tmp_path, name):
    Image.new("RGB", (300, 100), "#E00020").save(tmp_path / "crest.png")
    shape = '<rect width="30" height="10" fill="#E00020"/>'
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 30 10">{shape}</svg>'
    (tmp_path / "crest é.svg").write_text(svg)
    direction = Direction(theme_from(tmp_path, f'logo = "{name}"'))
    (frame,) = frames("loop", story_of("loop"), [3], (960, 540), direction)
    down, across = np.nonzero((frame == (0xE0, 0x00, 0x20)).all(2))
    assert (np.ptp(across), np.ptp(down)) == pytest.approx((96, 32), abs=2)
    assert (across.max(), down.max()) == pytest.approx((924, 56), abs=3)
    assert walk("loop", story_of("loop"), direction)[1] == []


@pytest.mark.parametrize("name", ["gone.png", "theme.toml"])
def test_a_logo_that_is_no_image_is_named(tmp_path, name):
    with pytest.raises(InputError, match=f"{name}' is missing, or is not a PNG"):
        theme_from(tmp_path, f'logo = "{name}"')


def test_an_empty_title_removes_it_from_the_frame_alone():
    played, _, words = walk("trap", story_of("trap"), Direction(title=""))
    assert played.title == "Where you start matters"
    assert played.title not in words
