"""`scaling`: both best runs, the shares, the refusals, and what the picture claims."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment
from scipy.spatial import Delaunay
from scipy.spatial.distance import pdist
from sklearn.cluster import KMeans
from sklearn.datasets import load_wine
from sklearn.metrics import confusion_matrix
from sklearn.preprocessing import scale

from harness import blobs, narrated, narration_faults, story_of, table, tell, timeline, walk
from kmeans_clips.catalogue import CLIPS
from kmeans_clips.course.memory import entry_of, recall, with_memory
from kmeans_core.errors import NothingToShow
from kmeans_scenes.parts.layout import STAGE
from kmeans_scenes.parts.text import Text
from kmeans_scenes.scaling.plot import Graph, Plot
from kmeans_scenes.scaling.spreads import Spreads

WINE = load_wine()


def animals(seed=0):
    """Grams and millimetres, where only the millimetres tell two of three kinds apart."""
    rng, kind = np.random.default_rng(seed), np.repeat([0, 1, 2], 50)
    centres = np.array([(39, 3700), (49, 3700), (47, 5100)])
    return np.column_stack([rng.normal(centres[kind], (2, 400)), kind])


def told(values, **settings):
    return tell("scaling", table(values), **{"k": 3, "truth": "group", "columns": "all"} | settings)


def agreement(first, second):
    counts = confusion_matrix(first, second)
    return counts[linear_sum_assignment(-counts)].sum()


def test_both_sides_agree_with_scikit_learn():
    story = story_of("scaling")
    for side, points in ((story.measured, WINE.data), (story.standardised, scale(WINE.data))):
        best = KMeans(3, n_init=20, random_state=0, tol=0).fit(points)
        assert side.run.inertia == pytest.approx(best.inertia_, rel=0.01)
        assert side.match == agreement(side.run.labels, WINE.target) / 178
        squares = np.array([pdist(column[:, None], "sqeuclidean").sum() for column in points.T])
        assert side.shares == pytest.approx(squares / squares.sum())
    assert story.changed.sum() == 178 - agreement(story.measured.run.labels, story.run.labels)
    assert [WINE.feature_names[each] for each in story.plotted] == ["proline", "flavanoids"]


@pytest.mark.parametrize("settings", [{}, {"scale": False}, {"seed": 1}])
def test_one_side_is_the_run_of_loop_and_bears_the_names(settings):
    values = animals()
    story = told(values, names="A,B,C", **settings)
    loop = tell("loop", table(values), k=3, truth="group", **settings)
    side = story.standardised if settings.get("scale", True) else story.measured
    assert (side.run.labels == loop.run.labels).all()
    assert story.cluster_names(side.run) == ("A", "B", "C")
    assert story.measured.match < 0.8 < 0.9 < story.standardised.match


def test_a_start_that_ends_in_a_trap_is_set_aside():
    values = blobs(4, spread=0.2) * (1000, 1, 1)
    # Two share the first group, and one has the last two groups to itself.
    start = [*values[[0, 1, 40], :2], values[80:, :2].mean(0)]
    story = told(values, k=4, start=start)
    assert story.standardised.match == 1
    assert "misses the best" in story.notes[0]


def test_the_lock_keeps_the_colours_of_both_sides_after_an_edit():
    clip, values = CLIPS["scaling"], animals()
    settings = clip.settings.checked({"k": 3})
    first, edited = (
        clip.request(settings, clip.load(settings, rows[:, :2])) for rows in (values, values[:-4])
    )
    # Not the order from left to right, which a story without a memory would come to as well.
    first = replace(first, palette=clip.tell(settings, first).run.centroids[[2, 0, 1]])
    before = clip.tell(settings, first)
    entry = entry_of("scaling", "old", first, before, None)
    memory = recall(entry, "scaling", "new", edited, [], is_named=False)
    after = clip.tell(settings, with_memory(edited, memory))
    for (old, _), (new, _) in zip(before.runs_with_data, after.runs_with_data, strict=True):
        assert (old.labels[:-4] == new.labels).mean() > 0.85


@pytest.mark.parametrize(
    ("values", "settings", "reason"),
    [
        (animals()[:, 1:], {}, "takes two that vary"),
        (animals() * (0, 1, 1), {}, "takes two that vary"),
        (animals() * (150, 1, 1), {}, "about equally"),
        (animals(), {"k": 1}, "Use -k 2"),
        (blobs(2) * (100, 1, 1), {"k": 2}, "moves 1 of 80 rows"),
        (np.exp(blobs(4) * (0.1, 0.1, 0)), {"log": True}, "leave out --log"),
    ],
)
def test_it_refuses_where_the_units_do_not_matter(values, settings, reason):
    with pytest.raises(NothingToShow, match=reason):
        told(values, **settings)


def test_borders_are_drawn_only_where_they_hold_every_point():
    wine, two = story_of("scaling"), told(animals())
    assert not any(map(len, Plot(wine, STAGE).cells(wine.standardised).polygons))
    for story, side in ((wine, wine.measured), (two, two.measured), (two, two.standardised)):
        plot = Plot(story, STAGE)
        shown = ~plot.stage.pinned
        for j, corners in enumerate(plot.cells(side).polygons):
            inside = Delaunay(corners).find_simplex(plot.stage.pixels[shown]) >= 0
            assert (inside == (side.run.labels[shown] == j)).all()


def test_one_scale_draws_distances_as_k_means_measures_them():
    story = told(animals())
    plot = Plot(story, STAGE, ticks=True)
    for side in (story.measured, story.standardised):
        drawn = plot.pixels(plot.values, plot.one_scale(side.data.scaled))
        ratios = pdist(drawn) / pdist(side.data.points)
        assert np.allclose(ratios, ratios[0])


def test_a_column_that_shares_its_weight_is_not_said_to_decide_alone():
    values = animals()
    story = told(np.column_stack([values[:, 1] * 0.9, values]))
    played, _, words = walk("scaling", story)
    beats = {beat.name: beat for beat in played.beats}
    assert beats["stripes"].caption == "measure 3 and measure 1 outweigh the rest."
    assert "measure 1 (not drawn)" in words
    assert "left to right" not in beats["assign"].narration
    assert "stripes" not in beats["stripes"].narration


def test_the_voice_says_flat_only_of_a_cloud_that_is():
    for stretch, is_flat in ((1, True), (20, False)):
        beats = timeline("scaling", told(animals() * (stretch, 1, 1))).beats
        assert any("almost flat" in beat.narration for beat in beats) == is_flat


def test_a_named_row_is_followed_by_name():
    story = told(animals())
    names = tuple(f"Animal {row}" for row in range(story.data.n))
    story = replace(story, data=replace(story.data, names=names))
    played, faults, words = walk("scaling", story, narrated(timeline("scaling", story)))
    assert faults + [fault for beat in played.beats for fault in narration_faults(beat)] == []
    assert names[story.example] in words
    assert any(f"Take {names[story.example]}," in beat.narration for beat in played.beats)


def test_the_bars_of_one_standard_deviation_end_at_one_on_both_axes():
    values = animals()
    plot = Plot(told(values), STAGE, ticks=True)
    spreads, scales = Spreads(plot), plot.one_scale(standardised=True)
    spreads.rescale(scales).prepare()(1)
    across, up = (bar.outline for bar in spreads.members)
    corner = plot.pixels((values.mean(0) + values.std(0))[[1, 0]], scales)
    assert (across[:, 0].max(), up[:, 1].min()) == pytest.approx(tuple(corner))
    assert np.ptp(across[:, 0]) == pytest.approx(np.ptp(up[:, 1]))


def test_logarithms_far_rows_and_a_constant_column_are_drawn_cleanly():
    values = np.vstack([blobs(4) * (1, 0.05, 1), (30, 0.1, 0)])
    values = np.column_stack([np.full(len(values), 7), np.exp(values[:, :2]), values[:, 2]])
    story = told(values, k=5, log=True)
    _, faults, words = walk("scaling", story)
    assert faults == []
    assert {"log(measure 2)", "1 lies beyond the edge"} <= words
    assert story.standardised.shares.tolist() == [0, 0.5, 0.5]


def test_the_count_of_far_rows_follows_the_scale():
    story = told(np.vstack([animals(), (120, 4000, 0)]), k=4)
    plot = Plot(story, STAGE, ticks=True)
    graph, notes = Graph(plot), []
    (note,) = (each for each in plot.stage.get_family() if isinstance(each, Text))
    for scales in (plot.one_scale(standardised=False), plot.usual):
        graph.slide_to(scales).prepare()(1)
        notes.append(note.words)
    assert notes == ["", "1 lies beyond the edge"]
