from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from harness import (
    blobs,
    scene_class,
    story_of,
    table,
    tell,
    timeline,
    visible_text,
    walk,
    walk_scene,
)
from kmeans_clips.notes import notes_of
from kmeans_core.algorithm.lloyd import kmeans
from kmeans_core.data.builtin import customers
from kmeans_core.search.request import Earlier, Request
from kmeans_core.search.survey import Survey
from kmeans_core.stories import loop
from kmeans_scenes.direction import Direction
from kmeans_scenes.loop import LoopScene
from kmeans_scenes.loop.annotations import Annotations
from kmeans_scenes.parts.board import Board
from kmeans_scenes.parts.stage import Stage

SIX = np.array([1.0, 2, 3, 8, 9, 10])
EIGHT = np.array([[2.0, 10], [2, 5], [8, 4], [5, 8], [7, 5], [6, 4], [1, 2], [4, 9]])


def captions(story, direction=None):
    return {b.name: b.caption for b in timeline("loop", story, direction or Direction()).beats}


def test_the_search_finds_a_watchable_run_that_its_note_reproduces():
    story = story_of("loop")
    run = story.run
    assert 5 <= len(run.rounds) <= 8
    assert run.inertia == pytest.approx(kmeans(story.data.points, 5, restarts=20).inertia)
    assert notes_of(story) == [f"To get this run again: --init random --seed {run.seeding.seed}"]
    again = tell("loop", init="random", seed=run.seeding.seed)
    assert (again.run.start == run.start).all()
    assert (np.diff(run.centroids[:, 0]) > 0).all()
    assert 30 <= timeline("loop", story).duration <= 50


def test_an_earlier_start_is_kept_only_while_it_reaches_the_best():
    request = Request.checked(customers())
    good, trapped = (
        next(run for s in range(50) if test(run := kmeans(request.data.points, 5, "random", s)))
        for test in (lambda run: run.inertia < 24e3, lambda run: run.inertia > 40e3)
    )
    for run, kept in ((good, True), (trapped, False)):
        story = loop.tell(replace(request, earlier=(Earlier(run.start, run.centroids),)))
        assert (sorted(story.run.start.tolist()) == sorted(run.start.tolist())) == kept


def test_six_is_worked_by_hand():
    played, _, words = walk("loop", story_of("loop", "six"))
    assert {"A", "F", "border 5", "border 5.5", "43 → 4 → 4", "Settled in round 2"} <= words
    sums = {"(1 + 2 + 3) ÷ 3 = 2", "(8 + 9 + 10) ÷ 3 = 9"}
    assert sums <= {each.replace("\N{NO-BREAK SPACE}", " ") for each in words}
    assert 30 <= played.duration <= 50


def test_the_panel_shows_each_half_step_of_the_trace():
    story = story_of("loop")
    _, _, words = walk("loop", story)
    first, second = story.run.rounds[:2]
    values = (first.inertia_assigned, first.inertia, second.inertia_assigned, story.run.inertia)
    assert {f"{value:,.0f}" for value in values} <= words
    assert f"The borders follow: {second.switched} points switch." in words


def test_an_empty_cluster_gets_a_beat():
    story = tell("loop", SIX, start="2;9;100")
    assert captions(story)["rescue-1"] == "Centroid 3 has no points, so it takes the farthest."


def test_a_long_run_fast_forwards():
    story = tell("loop", np.random.default_rng(0).uniform(size=(6000, 2)), k=6, seed=1)
    played, faults, words = walk("loop", story)
    skipped = len(story.run.rounds) - 5
    assert skipped > 10
    assert f"Fast-forward through {skipped} rounds." in words
    assert "6,000 points (5,000 drawn) · k = 6 · standardised" in words
    assert (faults, played.duration < 50) == ([], True)


def test_a_pca_view_says_so_and_draws_no_borders():
    story = story_of("loop", "five columns")
    board = Board.settled(Stage(story.data), story.run)
    assert not any(len(shape.points) for shape in board.cells.get_family())
    words = walk("loop", story)[2]
    assert any(each.startswith("PCA") and "%" in each for each in words)
    assert not any("border" in each for each in words)


@pytest.mark.parametrize(
    ("values", "settings"),
    [
        (SIX, {"start": "2;9;100"}),
        (SIX, {"start": "1;2"}),
        (SIX, {"k": 6}),
        (SIX + 1.7e9, {"start": "1700000004;1700000006"}),
        (np.array([0.0, 2, 4]), {"start": "1;3"}),
        (np.array([7.0]), {"k": 1}),
        (np.array([1.0, 1, 1, 5, 5, 5]), {"k": 2}),
        (np.array([[0.0, 0], [0, 1], [4, 0], [4, 1]]), {"start": "2,0;2,1"}),
        (np.column_stack([np.linspace(0.001, 0.004, 30), np.full(30, 5)]), {"k": 3}),
        (blobs(3, columns=4, each=4)[:, :4], {"k": 3, "columns": "all"}),
        (blobs(3)[:, :2], {"k": 1}),
        (blobs(3)[:, :2], {"start": "0,0;0.000000001,0;900,900"}),
        (np.exp(2 * blobs(4)[:, :2]).round(), {"k": 4, "log": True}),
    ],
)
def test_small_and_odd_inputs_lay_out_cleanly(values, settings):
    assert walk("loop", tell("loop", values, scale=False, **settings))[1] == []


def test_ticks_differ_from_each_other_far_from_zero():
    words = walk("loop", tell("loop", SIX + 1.7e9, start="1700000004;1700000006"))[2]
    assert len({each for each in words if each.startswith("1,700,000,0")}) >= 2
    assert "border 1,700,000,005.5" in words


def test_users_words_stay_as_typed_even_under_terms():
    values = table(blobs(3), "R&D <5% a // b #c centroid", "Größe $x$ " * 8)
    story = tell("loop", values, k=3, truth="group")
    words = walk("loop", story, Direction(title="#centroid *1*", terms={"centroid": "mean"}))[2]
    assert {"R&D <5% a // b #c centroid", "#centroid *1*"} <= words
    assert any(each.startswith("Größe $x$ Größe") and each.endswith("…") for each in words)


def test_label_names_the_point_that_is_singled_out():
    values = table(blobs(3)) | {"who": [f"shop {i}" for i in range(120)]}
    story = tell("loop", values, k=3, truth="group", label="who")
    assert f"shop {story.example}" in walk("loop", story)[2]


def test_a_short_logarithmic_axis_that_starts_at_zero_has_ticks():
    rng = np.random.default_rng(0)
    values = np.column_stack([rng.uniform(200, 300, 60), 10 ** rng.uniform(2, 5, 60)])
    values[0, 0], values[:20, 1] = 101, 0
    words = walk("loop", tell("loop", values, k=2, log=True))[2]
    assert {"0", "1,000"} <= words


def test_a_match_by_chance_is_called_that():
    assert captions(tell("loop", data="rings"))["result"].endswith("50%, no better than chance.")


def test_the_panel_never_counts_switches_under_the_caption_that_none_switch():
    story, shown = story_of("loop"), set()

    class Watched(LoopScene):
        def play(self, *animations, **options):
            if self.time >= settle.start:
                shown.add(self.panel.switched.value.words)
            super().play(*animations, **options)

    settle = next(beat for beat in timeline("loop", story).beats if beat.name == "settle")
    walk_scene(Watched, story)
    assert shown == {"–", "0"}


def test_a_point_alone_in_its_cluster_is_no_distance_from_it():
    values = EIGHT * 1.1
    story = tell("loop", values, start="2.2,11;5.5,8.8;1.1,2.2")
    assert story.table(story.run.start)[0, np.argmin(story.table(story.run.start)[0])] == 0
    assert [words for words in walk("loop", story)[2] if "×10" in words] == []


def test_a_match_that_one_big_cluster_nearly_has_is_not_praised():
    values = np.append(np.random.default_rng(0).normal(size=200), 40)
    story = tell("loop", {"x": values, "g": np.arange(201) > 192}, k=2, truth="g")
    assert captions(story)["result"].endswith("97%, barely above chance.")


def eight(**settings):
    values = {"x": EIGHT[:, 0], "y": EIGHT[:, 1], "who": [f"Student {i}" for i in range(8)]}
    return tell("loop", values, label="who", start="2,10;5,8;1,2", **settings)


STORIES = {
    "eight": lambda: eight(scale=False),
    "twelve in four columns": lambda: tell("loop", blobs(3, 4, each=4)[:, :4], k=3, columns="all"),
} | {
    shape: lambda shape=shape: story_of("loop", shape)
    for shape in ("customers", "six", "one column", "five columns", "ten rows")
}


@pytest.mark.parametrize("name", STORIES)
def test_every_screen_has_the_same_beats_and_lays_out_cleanly(name):
    story = STORIES[name]()
    usual = captions(story)
    for direction in (Direction(proportion=1), Direction(proportion=16 / 9), Direction(bare=True)):
        played, faults, _ = walk("loop", story, direction)
        assert (direction, faults) == (direction, [])
        assert [beat.name for beat in played.beats] == list(usual)


def words_on_the_stage_while_measuring(story):
    """The words inside the stage, and all words, as the beat "join" begins."""
    found = []

    class Watched(scene_class("loop", story)):
        def beat(self, name, *args, **options):
            if name == "join":
                found.extend(
                    (words, box.overlaps(self.stage.box))
                    for words, box, _, is_badge in visible_text(self)
                    if not is_badge
                )
            return super().beat(name, *args, **options)

    walk_scene(Watched, story)
    return {words for words, inside in found if inside}, {words for words, _ in found}


@pytest.mark.parametrize("shape", ["five columns", "two clusters", "ten rows"])
def test_a_distance_that_is_no_length_on_the_axes_is_a_bar_with_its_unit(shape):
    inside, everywhere = words_on_the_stage_while_measuring(story_of("loop", shape))
    assert not any(words[0].isdigit() for words in inside)
    assert {"Its distances", "in standard deviations"} <= everywhere


def test_a_distance_in_the_axes_units_stands_on_its_line():
    story = eight(scale=False)
    inside, everywhere = words_on_the_stage_while_measuring(story)
    assert {f"{distance:.3g}" for distance in story.example_distances} <= inside
    assert "Its distances" not in everywhere


def test_without_a_panel_the_distances_and_their_unit_are_on_the_stage():
    story = story_of("loop", "five columns")
    words = walk("loop", story, Direction(bare=True))[2]
    assert {f"{story.example_distances.min():.2f}", "Distances in standard deviations"} <= words


def test_the_example_is_never_a_far_point():
    values = np.random.default_rng(0).lognormal(sigma=1.5, size=(400, 2))
    story = tell("loop", values, k=3)
    assert not Stage(story.data).is_pinned(story.example)


@pytest.mark.parametrize("seed", range(4))
def test_a_name_is_nearest_to_its_own_point_or_is_led_to_it(seed):
    story = tell("loop", np.random.default_rng(seed).normal(size=(12, 2)), k=3, seed=0)
    stage, names = Stage(story.data), [f"Student {i}" for i in range(12)]
    labels = Annotations(stage, story.run, names, story.example).names
    for row, label in labels.labels.items():
        gaps = np.hypot(*(label.box.clamp(stage.pixels) - stage.pixels).T)
        led = (np.hypot(*(labels.leaders.outline - stage.pixels[row]).T) < 1).any()
        assert gaps.min() > stage.radius
        assert gaps.argmin() == row or led
    assert not any(a.box.overlaps(b.box) for a, b in combinations(labels.labels.values(), 2))


def test_on_a_large_table_of_ratings_the_run_still_reaches_the_best():
    for seed in range(4):
        rng = np.random.default_rng(seed)
        cells = rng.choice(25, 6000, p=rng.dirichlet(np.ones(25)))
        story = tell("loop", np.column_stack(np.divmod(cells, 5)), k=3)
        assert story.run.inertia <= 1.01 * Survey(story.data.points, 3).best_run.inertia
