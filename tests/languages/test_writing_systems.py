"""Chinese and Hebrew from a lecturer's .po file. `make test` installs a font for Chinese."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from harness import story_of, walk
from kmeans_clips.languages.catalogues import load_language
from kmeans_scenes.direction import Direction, directed
from kmeans_scenes.line_breaks import wrapped
from kmeans_scenes.parts.caption import Caption
from kmeans_scenes.parts.layout import WIDE
from kmeans_scenes.parts.text import Text
from kmeans_scenes.theme import DARK
from kmeans_scenes.timeline import reading_time

HERE = Path(__file__).parent
CHINESE = Direction(language=load_language(HERE / "zh.po"))
# Typst has this font built in.
HEBREW = Direction(replace(DARK, font="Libertinus Serif"), language=load_language(HERE / "he.po"))


def place_of(part, line):
    """How far from its left end a line has the ink of this part, as that is drawn on its own."""
    ink, whole = Text(part, (0, 0), size=line.size).outline, line.outline
    for start in range(len(whole) - len(ink) + 1):
        there = whole[start : start + len(ink)]
        if np.allclose(there - there[0], ink - ink[0], atol=0.05):
            return there[:, 0].min() - line.box.left
    raise AssertionError(f"{part!r} is not drawn as it is on its own")


@pytest.mark.parametrize(("direction", "heading"), [(CHINESE, "第 1 轮"), (HEBREW, "סבב 1")])
def test_a_clip_shows_the_messages_and_a_long_caption_on_two_lines(direction, heading):
    played, faults, words = walk("loop", story_of("loop"), direction)
    assert faults == []
    assert heading in words
    caption = next(beat.caption for beat in played.beats if beat.name == "where")
    rows = sorted((each for each in words if each in caption and len(each) > 9), key=caption.find)
    assert len(rows) == 2
    assert "".join(rows).replace(" ", "") == caption.replace(" ", "")


def test_chinese_breaks_between_characters_but_not_before_a_stop_or_within_a_number():
    assert wrapped("质心移动。惯性是1,250。", 8) == ["质心移", "动。惯性", "是", "1,250。"]


def test_chinese_is_given_twice_the_time_for_each_character():
    assert reading_time("字" * 34) == reading_time("a" * 68) == 4


@pytest.mark.parametrize("maths", ["−3.5", "(1, 2)", "8 − 5 = 3", "k-means++", "2x + y", "10–20"])
def test_maths_keeps_its_own_direction_in_hebrew(maths):
    with directed(HEBREW):
        line = Text(f"לפני {maths} אחרי", (0, 0))
        assert place_of("אחרי", line) < place_of(maths, line) < place_of("לפני", line)


def test_a_line_with_no_hebrew_in_it_runs_as_its_caption_does():
    with directed(HEBREW):
        words = f"{'מילה ' * 14}{'Lloyd ' * 14}MacQueen?"
        last = Caption(WIDE.caption).set_text(words).members[-1]
        assert last.words.isascii()
        assert place_of("?", last) == pytest.approx(0)
