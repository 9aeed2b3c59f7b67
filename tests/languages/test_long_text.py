"""Longer words wrap or get room, and those of a message are never cut."""

import numpy as np
import pytest
from PIL import Image

from harness import digest, frames, story_of, timeline, walk
from kmeans_clips.catalogue import CLIPS
from kmeans_clips.formats import png
from kmeans_clips.languages.catalogues import load_language
from kmeans_clips.rendering.job import RenderJob
from kmeans_clips.settings import LookSettings
from kmeans_core.errors import InputError
from kmeans_scenes.direction import Direction
from kmeans_scenes.lecture.sketch_view import labelled_tiles
from kmeans_scenes.line_breaks import wrapped
from kmeans_scenes.parts.chrome import Header
from kmeans_scenes.parts.layout import WIDE, stacked
from kmeans_scenes.parts.text import Text
from kmeans_scenes.timeline import CAPTION_FADE, caption_lines
from kmeans_scenes.words import _

TWO_CUES = "We begin with two centroids among six people. Nobody has told them where to stand."
MANY_CUES = " ".join(f"This is sentence number {i} of a very long caption." for i in range(7))


def reworded(caption, **options):
    return Direction(rewordings={"start": caption}, **options)


@pytest.mark.parametrize("proportion", [9 / 16, 1])
def test_a_caption_of_two_cues_stays_whole_on_screen(proportion):
    story, direction = story_of("loop", "six"), reworded(TWO_CUES, proportion=proportion)
    played, faults, words = walk("loop", story, direction)
    assert faults == []
    assert TWO_CUES in words if proportion < 1 else set(caption_lines(TWO_CUES)) <= words
    change = played.beats[1].cues[1].start
    shown = frames("loop", story, [change - 0.001, change + CAPTION_FADE / 2], direction=direction)
    assert digest(shown[0]) == digest(shown[1])


def test_a_longer_caption_comes_cue_by_cue_but_is_whole_for_a_still():
    story = story_of("loop", "six")
    video, faults, words = walk("loop", story, reworded(MANY_CUES))
    assert faults == []
    assert {cue.text for cue in video.beats[1].cues} <= words
    still, _faults, words = walk("loop", story, reworded(MANY_CUES, for_stills=True))
    rows = sorted(
        (each for each in words if each in MANY_CUES and len(each) > 9), key=MANY_CUES.rfind
    )
    assert " ".join(rows) == MANY_CUES
    assert still == video


def test_a_png_is_drawn_with_the_whole_caption(pool, tmp_path):
    story, path = story_of("loop", "six"), tmp_path / "start.png"
    settings = {"size": "480x270", "beats": "start", "reword": {"start": MANY_CUES}}
    png.write(RenderJob(pool, CLIPS["loop"].scene, story, LookSettings.checked(settings)), path)
    direction = reworded(MANY_CUES, for_stills=True)
    time = timeline("loop", story, direction).beats[1].still
    assert np.array_equal(Image.open(path), frames("loop", story, [time], direction=direction)[0])


def test_a_name_gives_way_before_the_words_round_it():
    words = _("{name}: {size}").format(name="A very long name of a cluster", size="1,250")
    shown = Text(words, (0, 0), max_width=330)
    assert shown.words.startswith("A very")
    assert shown.words.endswith("…: 1,250")
    assert shown.span <= 330


def test_a_translation_that_cannot_fit_is_named_with_how_much_to_cut(tmp_path):
    def timed(button):
        header = 'msgid ""\nmsgstr "Language: de\\n"\n'
        (path := tmp_path / "de.po").write_text(f'{header}\nmsgid "Assign"\nmsgstr "{button}"\n')
        return timeline("loop", story_of("loop"), Direction(language=load_language(path)))

    words = "Zuordnung aller Punkte"
    with pytest.raises(InputError, match=f"“{words}”, the translation of “Assign”") as error:
        timed(words)
    too_many = int(str(error.value).split("about ")[1].split()[0])
    assert 8 <= too_many <= 12
    assert timed(words[:-too_many]).beats


@pytest.mark.parametrize("layout", [WIDE, stacked(1)])
def test_a_long_subtitle_takes_two_lines(layout):
    subtitle = "12.000 estudiantes (se dibujan 5.000) · k = 12 · logaritmos · datos estandarizados"
    header = Header("El algoritmo de Lloyd", subtitle, layout.header)
    assert (header.subtitle.words, len(header.subtitle.lines)) == (subtitle, 2)
    assert not header.subtitle.box.overlaps(header.title.box)
    assert header.subtitle.box.bottom < layout.body.top


def test_pictures_give_way_to_a_label_of_two_lines():
    words = ["Elegir el número de grupos", *["Coste"] * 14]
    boxes, labels = labelled_tiles(words, WIDE.body, 5, 36, label_height=62)
    assert [each.words for each in labels] == words
    assert not any(label.box.overlaps(box) for label in labels for box in boxes)
    assert boxes[0].height < labelled_tiles(words[1:], WIDE.body, 5, 36, 62)[0][0].height


def test_a_no_break_space_holds():
    assert wrapped("vaut 34\u202f437\u00a0?", 10) == ["vaut", "34\u202f437\u00a0?"]
    assert caption_lines("Ici 34\u202f437 pts", 11) in (
        ["Ici 34\u202f437", "pts"],
        ["Ici", "34\u202f437 pts"],
    )
