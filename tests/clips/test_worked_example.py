"""The still of every beat of a worked example, against the same sums done in fractions,
and what is said meanwhile."""

import re
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

import numpy as np
import pytest

from harness import narrated, narration_faults, scene_class, tell, timeline, walk, walk_scene
from kmeans_scenes.direction import Direction
from kmeans_scenes.loop.worked_figures import Coordinates, Distances
from kmeans_scenes.loop.worked_lines import JOINED
from kmeans_scenes.parts.squares import Squares

POINTS = [(2, 10), (2, 5), (8, 4), (5, 8), (7, 5), (6, 4), (1, 2), (4, 9)]
NAMES = [f"A{i}" for i in range(1, 9)]


def textbook(labels=NAMES, **settings):
    xs, ys = zip(*POINTS, strict=True)
    start = [labels[0], labels[3], labels[6]]
    return tell("loop", {"name": labels, "x": xs, "y": ys}, label="name", start=start, **settings)


def pages(story, direction=None):
    """For each beat, the rows of words on the sheet as it ends; the timeline; and the most
    squares that ever show together."""
    found, squares = {}, [0]

    class Watched(scene_class("loop", story)):
        def play(self, *animations, **options):
            super().play(*animations, **options)
            showing = [m for m in self.mobjects if isinstance(m, Squares) and m.visibility]
            squares.append(sum(len(each.corners) for each in showing))
            rows = {}
            for text in self.get_mobject_family_members():
                shows = getattr(text, "words", "") and text.visibility and len(text.points)
                if shows and text.box.overlaps(self.boxes.sheet):
                    rows.setdefault(round(text.at[1]), []).append(
                        (text.at[0], text.words.replace(JOINED, " "))
                    )
            lines = [" ".join(words for _, words in sorted(rows[y])) for y in sorted(rows)]
            found[len(self.timeline.beats)] = lines

    played, faults, _ = walk_scene(Watched, story, direction or Direction())
    assert faults == []
    return {beat.name: found[i] for i, beat in enumerate(played.beats)}, played, max(squares)


def rounded(value, decimals):
    exact = Decimal(value.numerator) / value.denominator
    return f"{exact.quantize(Decimal(10) ** -decimals, ROUND_HALF_UP).normalize():f}"


def test_every_round_has_all_its_distances_and_means():
    shown, played, squares = pages(textbook(scale=False, names="North,East,South"))
    centroids = [tuple(map(Fraction, POINTS[i])) for i in (0, 3, 6)]
    updates = ["update", "update-2", "update-3", "result"]
    for assign, update in zip(["assign", "reassign", "repeat", "settle"], updates, strict=True):
        places = [f"({rounded(a, 3)}, {rounded(b, 3)})" for a, b in centroids]
        assert " ".join(f"{j} {place}" for j, place in enumerate(places, 1)) in shown[assign]
        groups = [[], [], []]
        for name, (x, y) in zip(NAMES, POINTS, strict=True):
            row = [(x - a) ** 2 + (y - b) ** 2 for a, b in centroids]
            assert f"{name} {x} {y} {' '.join(rounded(each, 2) for each in row)}" in shown[assign]
            groups[row.index(min(row))].append((name, x, y))
        for j, group in enumerate(groups):
            names, *columns = zip(*group, strict=True)
            centroids[j] = tuple(Fraction(sum(each), len(each)) for each in columns)
            assert any(line.endswith(", ".join(names)) for line in shown[update])
            for axis, values, mean in zip("xy", columns, centroids[j], strict=True):
                sign = "=" if 1000 % mean.denominator == 0 else "≈"
                total = f"{axis}: ({' + '.join(map(str, values))}) ÷ {len(values)}"
                if update != "result" and len(values) > 1:
                    assert f"{total} {sign} {rounded(mean, 3)}" in shown[update]
    assert shown["result"][1:3] == ["1 North: A1, A4, A8", "(3.667, 9)"]
    assert squares == 1
    said = {beat.name: beat.narration for beat in played.beats}
    assert "from 67 to 37, because" in said["update"]
    assert "A8 switches to centroid 1, because 5 is less than 13." in said["reassign"]
    assert "With A4 now in cluster 1" in said["update-3"]
    assert "inertia of about 14.33" in said["result"]
    assert sum(beat.end - beat.start for beat in played.beats if beat.core) < 22


def test_standardised_values_are_listed_before_they_are_used():
    shown = pages(textbook())[0]
    scaled = (POINTS - np.mean(POINTS, axis=0)) / np.std(POINTS, axis=0)
    listed = [line.replace("−", "-").split()[1:] for line in shown["scale"] if line[0] == "A"]
    np.testing.assert_allclose(np.array(listed, dtype=float), scaled, atol=5e-4)
    assert "A1 2 10" in shown["points"]
    assert "Mean (4.375, 5.875)" in shown["scale"]
    assert "(1.5, 3.5)" in shown["result"]


@pytest.mark.parametrize(
    ("values", "start", "beat", "rule"),
    [([0, 2, 4], "3;1", "tie-1", "lower number"), ([0, 2, 6], "0;3", "tie-2", "stays")],
)
def test_a_tie_is_explained(values, start, beat, rule):
    played = pages(tell("loop", np.array(values, dtype=float), start=start))[1]
    ties = {each.name: each.caption for each in played.beats if each.name.startswith("tie")}
    assert list(ties) == [beat]
    assert rule in ties[beat]


def test_long_names_give_way_to_letters_in_a_square_frame():
    story = textbook([f"Wilhelmina {i} Montgomery" for i in range(8)], scale=False)
    shown = pages(story, Direction(proportion=1))[0]
    assert any(line.startswith("H. Wilhe") and line.endswith("4 9") for line in shown["points"])
    assert "1 A, D, H" in shown["result"]


def test_a_shortened_name_is_said_in_full():
    names = ["Bosnia and Herzegovina", "Saint Kitts and Nevis", "Trinidad and Tobago"]
    story = tell("loop", {"name": names, "x": [1, 2, 9]}, label="name", k=2)
    measure = timeline("loop", story).beats[2]
    assert "…" in measure.caption
    assert names[story.example] in measure.narration


def test_figures_round_as_at_school_and_tell_the_nearest_apart():
    assert Distances(textbook(scale=False))(53.125) == "53.13"
    close = tell("loop", np.array([0, 5.0001, 10, 20]), start="0;10")
    assert Distances(close)(5.0001**2) != Distances(close)(4.9999**2)
    values = np.array([[1200.0, 0.00125], [3400, 0.5]])
    assert Coordinates(values)(values[0]) == "(1,200; 0.00125)"


TERMS = (r"k(?!-)", "centroids?", "assign", "inertia", "update", "(?<!-)means?", "rounds?")
STORIES = {
    "six": lambda: tell("loop", data="six"),
    "logarithms, standardised": lambda: textbook(log=True),
    "one cluster": lambda: tell("loop", data="six", k=1),
    "a tie and an empty cluster": lambda: tell("loop", data="six", start="1;3;100"),
    "long figures": lambda: tell("loop", np.array([1, 2, 3, 8, 9.3]) * 1e7, start="1e7;2e7"),
    "a flat view": lambda: tell(
        "loop", np.random.default_rng(0).random((6, 4)), k=2, columns="all"
    ),
}


@pytest.mark.parametrize("name", STORIES)
def test_each_term_is_defined_where_it_is_first_used(name):
    story = STORIES[name]()
    silent, texts = timeline("loop", story), []
    for beat in silent.beats:
        texts += [*(sentence.text for sentence in beat.sentences), beat.caption]
    for term in (*TERMS, "borders?", "standardis\\w+"):
        uses = [text for text in texts if re.search(rf"(?i)\b{term}\b", text)]
        assert "call" in uses[0] if uses else term not in TERMS
    assert [fault for beat in silent.beats for fault in narration_faults(beat)] == []
    assert walk("loop", story, narrated(silent))[1] == []


@pytest.mark.parametrize(
    ("start", "phrases"),
    [
        ("4;6", ["6 divided by 3, which is 2", "falls from 43 to 4, because"]),
        ("2;9", ["Inertia stays at 4"]),
        ("1;2", ["2 points switch: B goes to centroid 1, because 1 is less than 19.36"]),
    ],
)
def test_the_figures_that_are_said_are_those_of_the_run(start, phrases):
    beats = timeline("loop", tell("loop", data="six", start=start)).beats
    said = " ".join(beat.narration for beat in beats)
    assert [phrase for phrase in phrases if phrase not in said] == []
