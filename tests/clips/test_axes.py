"""Ticks, the names of axes, and what becomes of a lecturer's own words."""

import subprocess
import sys
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from harness import blobs, story_of, table, tell, timeline
from kmeans_clips.course.fingerprints import _data_digest
from kmeans_clips.loading import load_data
from kmeans_clips.settings import ClipSettings
from kmeans_core.data.builtin import customers, moons
from kmeans_core.data.dataset import Dataset
from kmeans_core.errors import InputError
from kmeans_scenes.direction import Direction, directed
from kmeans_scenes.parts.axis_names import axis_name, shortened
from kmeans_scenes.parts.layout import STAGE, Box
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.parts.text import Text
from kmeans_scenes.parts.ticks import ColumnTicks
from kmeans_scenes.parts.writing import isolated, runs_right_to_left
from kmeans_scenes.subtitle import describe, distance_unit

UNASSIGNED = "\u0378"  # so that no installed font has it
NOISE = np.random.default_rng(0).normal(size=(200, 4))


def texts(data, box=STAGE, **options):
    family = Stage(data, box, **options).axes.get_family()
    return [each for each in family if isinstance(each, Text) and each.words]


def labels(values, most=8, **options):
    data = Dataset(np.array(values, dtype=float)[:, None], ("x",), **options)
    return list(ColumnTicks(data, 0).at_most(most).values())


def two_factors(sign=1, names=("bonus_miles", "age", "trips", "balance")):
    """The first and the third column follow one factor, and the second follows another."""
    a, b, c, d = NOISE.T
    return Dataset(np.column_stack([5 * a, 2 * b, sign * 4 * a + 0.1 * c, 0.1 * d]), names)


def test_the_customers_have_axes_and_a_short_subtitle():
    assert {"income", "spending", "20", "80"} <= {each.words for each in texts(customers())}
    assert describe(customers(), 5) == "300 customers · k = 5"
    assert texts(moons()) == []


@pytest.mark.parametrize(
    ("settings", "digest"),
    [
        ({}, "a2991821019a651a"),
        ({"axis_names": ["a", "b"]}, "72745b9590c370d5"),
        ({"scale": True}, "ac23326cb276e2f4"),
        ({"columns": "1"}, "1023faa2c793a1d7"),
    ],
)
def test_the_customers_keep_the_digest_that_locks_hold(settings, digest):
    assert _data_digest(load_data(ClipSettings.checked(settings))) == digest


def test_on_a_low_stage_a_short_name_shares_the_row_of_its_ticks():
    box = Box(0, 0, 860, 560)
    assert Stage(customers(), box).box.height > 510
    row = [each for each in texts(customers(), box) if each.box.top > 510]
    assert {"income", "20", "60"} <= {each.words for each in row}
    assert not any(a.box.overlaps(b.box) for a, b in combinations(row, 2))


def test_a_distance_names_its_unit_unless_it_is_that_of_the_axes():
    values, names = np.exp(NOISE), tuple("abcd")
    assert distance_unit(Dataset(values, names)) == ""
    assert distance_unit(Dataset(values, names, log=True)) == "in natural logarithms"
    flat = Dataset(values, names, scaled=True).flattened()
    assert distance_unit(flat) == "in standard deviations"


def test_years_are_whole_and_ungrouped():
    assert labels([2020, 2021, 2022]) == ["2020", "2021", "2022"]
    assert labels([2020, 2021, 2022], log=True, scaled=True) == ["2020", "2021", "2022"]
    assert labels([2019.9, 2021.25, 2022.1]) == ["2020", "2021", "2022"]
    assert labels([2021, 2021]) == ["2021"]
    assert axis_name(Dataset(NOISE[:, :2], ("2005.0", "2006.0")), 0) == "2005"
    assert "3,000" in labels([1000, 2500, 4000])


def test_whole_numbers_get_whole_ticks():
    assert labels([0, 1, 1, 0]) == ["0", "1"]
    assert labels([1, 2, 3], 12) == ["1", "2", "3"]
    assert "1.5" in labels([1, 2.1, 3])


def test_ticks_cover_the_bulk_and_not_an_outlier():
    ticks = labels([*np.linspace(0, 100, 200), 1e6], scaled=True)
    assert len(ticks) >= 3
    assert max(map(float, ticks)) <= 200


def test_a_logarithmic_axis_starts_at_its_zero():
    assert labels([0, 3, 10, 30, 100, 300, 1000], 4, log=True, scaled=True)[:2] == ["0", "10"]


def test_a_pca_axis_names_its_heaviest_columns_with_their_signs():
    assert axis_name(two_factors(), 0) == "more bonus miles and trips →"
    assert axis_name(two_factors(-1), 0) == "more bonus miles, less trips →"
    assert axis_name(two_factors().flattened(), 1) == "more age →"
    assert axis_name(two_factors(), 0, lambda words: len(words) < 20) == "more bonus miles →"


@pytest.mark.parametrize("seed", range(5))
def test_the_column_named_first_grows_along_its_axis(seed):
    data = Dataset(NOISE @ np.random.default_rng(seed).normal(size=(4, 6)), tuple("uvwxyz"))
    for axis, along in enumerate(data.view.project(data.points).T):
        column = data.columns.index(axis_name(data, axis).removeprefix("more ")[0])
        assert np.corrcoef(along, data.values[:, column])[0, 1] > 0


def test_an_axis_claims_no_more_than_its_loadings_show():
    alike = Dataset(np.outer(NOISE[:, 0], np.linspace(1, 1.1, 30)), tuple(map(str, range(30))))
    assert axis_name(alike, 0) == "more 29, among many columns →"
    assert axis_name(alike, 1) == ""


@pytest.mark.parametrize("size", [(1872, 1032), (1216, 790), (896, 480), (720, 300), (420, 300)])
@pytest.mark.parametrize("flat", [False, True])
def test_a_pca_view_shows_its_share_and_keeps_most_of_its_room(size, flat):
    data = two_factors(names=("very long " * 9, "b " * 50, "c", "d"))
    data, box = data.flattened() if flat else data, Box(0, 0, *size)
    shown = texts(data, box, ticks=False)
    assert sum("%" in each.words and "…" not in each.words for each in shown) == 1
    assert sum(each.words.endswith("→") for each in shown) == (2 if box.width > 700 else 0)
    stage = Stage(data, box).box
    assert stage.width * stage.height > 0.78 * box.width * box.height
    boxes = [stage, *(each.box for each in shown)]
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))


def test_long_names_keep_the_part_in_which_they_differ():
    start = "Share of the population with access to electricity in the whole of the year, "
    names = (start + "rural (per cent)", start + "urban (per cent)")
    words = [each.words for each in texts(Dataset(NOISE[:, :2], names))]
    for part in ("rural", "urban"):
        assert any(each.startswith("Share of") and part in each for each in words)


@pytest.mark.parametrize(
    "names",
    [
        ("measurement_of_the_left_wing_mm", "measurement_of_the_right_wing_mm"),
        ("averagehouseholdincome2019", "averagehouseholdincome2020"),
        ("income per head", "income per head after tax"),
        ("A rather long name", "Something else entirely"),
    ],
)
def test_shortened_names_fit_and_still_differ(names):
    for length in range(8, 35):
        first, second = (shortened(name, names, length) for name in names)
        assert first != second
        assert max(len(first), len(second)) <= length


def test_a_phrase_runs_as_most_of_its_words_do():
    assert runs_right_to_left("גיל (years)")
    assert runs_right_to_left("k-means مع بيانات حقيقية")
    assert not runs_right_to_left("דני is nearest to centroid 2.")
    assert not runs_right_to_left(f"more {isolated('גובה של ילד')} →")
    assert not runs_right_to_left("12 → 5")


def test_a_hebrew_phrase_starts_at_the_right_and_ends_at_the_left():
    ink = Text("אב גד.", (0, 0), size=100).outline
    assert np.abs(ink[ink[:, 0] < 20, 1]).max() < 20  # the full stop
    ink = Text("ל יייי", (0, 0), size=100).outline
    assert ink[ink[:, 1].argmin(), 0] > 0.6 * ink[:, 0].max()  # the one tall letter


@pytest.mark.parametrize("unseen", "\u200d\u200c\ufe0f\u00ad\u200f\ufeff\x01")
def test_invisible_characters_are_no_error_and_take_no_room(unseen):
    assert Text(f"a{unseen}b", (0, 0)).span == pytest.approx(Text("ab", (0, 0)).span, abs=1)


@pytest.mark.parametrize("font", ["Inter", "Libertinus Serif"])
@pytest.mark.parametrize("bold", [False, True])
def test_a_character_in_no_font_is_named(font, bold):
    with directed(Direction(theme=replace(Direction().theme, font=font))):
        assert Text("Größe → Ύψος", (0, 0), bold=bold).span > 0
        with pytest.raises(InputError, match=r"U\+0378.* in the text 'Größe "):
            Text(f"Größe {UNASSIGNED} cm", (0, 0), bold=bold)


def test_the_error_says_where_the_character_is():
    with pytest.raises(InputError, match="in the title"):
        timeline("loop", story_of("loop"), Direction(title=f"a{UNASSIGNED}"))
    with pytest.raises(InputError, match="in the caption of beat 'points'"):
        timeline("loop", story_of("loop"), Direction(rewordings={"points": UNASSIGNED}))
    with pytest.raises(InputError, match=f"in the column name 'a{UNASSIGNED}'"):
        timeline("loop", tell("loop", table(blobs(2), f"a{UNASSIGNED}", "b"), k=2, truth="group"))
    with pytest.raises(InputError, match=r"U\+DCE9"):
        Text("caf\udce9", (0, 0))


def test_the_rules_need_no_manim():
    modules = "kmeans_scenes.parts.axis_names, kmeans_scenes.parts.ticks"
    code = f"import sys, {modules}; sys.exit('manim' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_ticks_reach_the_stragglers_that_a_wide_stage_has_room_for():
    values = np.vstack([NOISE[:, :2], [(-6.5, 0), (0, 500)]])
    data = Dataset(values, ("x", "y"))
    stage = Stage(data, Box(0, 0, 1900, 700))
    assert data.bulk[0, 0] > -4 and not stage.is_pinned(200)
    below = [
        each.at[0] for each in texts(data, Box(0, 0, 1900, 700)) if each.at[1] > stage.box.bottom
    ]
    assert min(below) < stage.place(np.array([-4.5, 0]))[0]
