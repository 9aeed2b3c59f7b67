"""The run panel, its curve and the distance bars, in tall boxes and in wide, low ones."""

from itertools import combinations

import numpy as np
import pytest

from harness import story_of
from kmeans_scenes.parts.curve import InertiaCurve
from kmeans_scenes.parts.distance_bars import DistanceBars
from kmeans_scenes.parts.layout import PANEL, Box
from kmeans_scenes.parts.run_panel import RunPanel
from kmeans_scenes.parts.text import Text

BOXES = [PANEL, *(Box(0, 0, 896, height) for height in (140, 215, 220, 300, 440))]
SLIGHT = np.array([100, 99.2, 98.5, 98.2, 98, 98])


def texts(part):
    return [each for each in part.get_family() if isinstance(each, Text) and each.words]


def check_words(part, box):
    for text in texts(part):
        corners = np.reshape(text.box.bounds, (2, 2))
        assert (box.inset(-12).clamp(corners) == corners).all(), text.words
        assert "…" not in text.words
    for first, second in combinations(texts(part), 2):
        assert not first.box.overlaps(second.box), (first.words, second.words)


@pytest.mark.parametrize("box", BOXES)
def test_the_run_panel_fits_its_box(box):
    panel = RunPanel(story_of("loop").run, box)
    panel.heading.title.set_text("Settled in round 12")
    panel.inertia.set_text("201,934")
    panel.switched.value.set_text("63")
    check_words(panel, box)
    assert np.ptp(panel.curve.pixels, axis=0).min() > 50


def test_a_slight_fall_is_zoomed_and_says_so():
    curve = InertiaCurve(Box(0, 0, 500, 300), SLIGHT)
    assert np.ptp(curve.pixels[:, 1]) > 150
    assert not any("Zoomed" in text.words for text in texts(curve))
    curve.jump(1)
    assert "Zoomed: falls 2% in all" in [text.words for text in texts(curve)]


def test_a_curve_is_never_zoomed_in_silence_or_without_need():
    assert not InertiaCurve(Box(0, 0, 80, 300), SLIGHT).zoomed
    assert not InertiaCurve(Box(0, 0, 500, 40), SLIGHT, numbered=False).zoomed
    assert not InertiaCurve(Box(0, 0, 500, 300), SLIGHT - 95).zoomed
    assert not InertiaCurve(Box(0, 0, 500, 300), np.array([5.0, 5, 5, 5])).zoomed


def test_two_zoomed_curves_share_their_scale():
    first, second = (
        InertiaCurve(Box(0, 0, 500, 300), steps, top=100, lowest=97, rounds=3)
        for steps in (SLIGHT, np.array([99.2, 98.5, 98, 97]))
    )
    assert first.zoomed
    assert first.pixels[[1, 2, 4], 1] == pytest.approx(second.pixels[:3, 1])


@pytest.mark.parametrize("box", BOXES)
@pytest.mark.parametrize("k", [1, 3, 20])
def test_bars_are_as_long_as_the_nearest_distances(box, k):
    distances = np.random.default_rng(k).uniform(1, 20, k)
    view = story_of("loop", "five columns").data.view
    bars = DistanceBars(box, distances, unit="in standard deviations", view=view)
    check_words(bars, box)
    count = len(bars.clusters)
    assert count >= min(k, 3)
    assert set(bars.clusters) == set(distances.argsort()[:count])
    scales = [bars.extents[j].width / distances[j] for j in bars.clusters]
    assert scales == pytest.approx([scales[0]] * count)
    assert (f"Nearest {count} of {k}" in [text.words for text in texts(bars)]) == (count < k)


def test_the_two_shortest_bars_never_read_the_same():
    bars = DistanceBars(PANEL, np.array([4.81, 4.83, 21.1]))
    assert {"4.81", "4.83", "21.10"} <= {text.words for text in texts(bars)}
