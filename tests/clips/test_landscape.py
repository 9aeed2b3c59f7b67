"""`landscape`: the map is the real one, and the floors are those that the runs reach."""

import numpy as np
import pytest

from harness import blobs, narrated, story_of, tell, timeline, walk
from kmeans_core.algorithm.lloyd import kmeans
from kmeans_core.algorithm.voronoi import area
from kmeans_core.stories.landscape import Descent, Floor
from kmeans_scenes.landscape import script
from kmeans_scenes.landscape.stuck_caption import stuck_caption

POSITIONS = np.random.default_rng(0).uniform(-3, 45, (400, 2))


def holds(polygon, position):
    edges, offsets = np.roll(polygon, -1, axis=0) - polygon, position - polygon
    return (edges[:, 0] * offsets[:, 1] >= edges[:, 1] * offsets[:, 0]).all()


def test_the_twelve_points_have_two_valleys_and_a_walk_into_each():
    story = story_of("landscape")
    valleys = [(basin.inertia, *basin.bottoms[0]) for basin in story.terrain.basins]
    assert valleys == [(611, 15.5, 40.5), (971, 0.5, 28.5)]
    assert [run.inertia for run in story.walks] == [611, 971]
    assert len({tuple(run.centroids[:, 0]) for run in story.walkers}) == 4


def test_basins_tile_the_map_and_say_where_a_real_run_ends():
    terrain = story_of("landscape").terrain
    pieces = [(basin.inertia, piece) for basin in terrain.basins for piece in basin.pieces]
    assert sum(area(piece) for _, piece in pieces) == pytest.approx(48**2)
    for position in POSITIONS:
        assert [end for end, piece in pieces if holds(piece, position)] == [
            terrain.walk(position).inertia
        ]


@pytest.mark.parametrize("level", [700, 1050, 2500, 8000])
def test_contours_enclose_exactly_the_lower_ground(level):
    terrain = story_of("landscape").terrain
    inside = [(((POSITIONS - at) / radii) ** 2).sum(1) < 1 for at, radii in terrain.below(level)]
    assert np.any(inside, axis=0).tolist() == [
        terrain.height(position) < level for position in POSITIONS
    ]


def test_floors_count_real_runs():
    story = story_of("landscape")
    ends = np.array([kmeans(story.data.points, 5, "random", seed).inertia for seed in range(30)])
    assert [each.inertia for each in story.descents] == sorted(ends)
    assert len(story.floors[0].descents) == (ends <= 1.01 * ends.min()).sum()
    assert [run.inertia for run in story.runs] == [floor.inertia for floor in story.shown]
    assert story.runs[1].inertia >= 1.25 * story.runs[0].inertia


def test_floors_that_are_counted_can_be_told_apart():
    story = story_of("landscape")
    assert [len(floor.descents) for floor in story.floors] == [14, 13, 3]
    assert {"23,879", "≈41,501"} <= walk("landscape", story)[2]


def test_the_chart_opens_on_every_start_and_then_zooms_to_the_floors():
    words = walk("landscape", story_of("landscape"))[2]
    assert not any("off the chart" in each for each in words)
    assert {"500k", "50k"} <= words  # ticks before the zoom, and after it


def test_one_far_start_is_left_off_the_chart_and_counted():
    story = tell("landscape", blobs(2)[:, :2], k=2, start="900,900;-900,900", scale=False)
    assert "1 run began off the chart" in walk("landscape", story)[2]


@pytest.mark.parametrize(
    ("ends", "runs", "higher"),
    [
        ([1.5], "1 run gets", "50% more"),
        ([1.5, 1.52], "2 runs get", "about 50% more"),
        ([1.5, 1.9], "2 runs get", "at least 50% more"),
        ([16, 16], "2 runs get", "16 times the"),
        ([16, 16.1], "2 runs get", "about 16 times the"),
        ([16, 20], "2 runs get", "at least 16 times the"),
        ([1e5, 2e5], "2 runs get", "far more"),
    ],
)
def test_a_higher_floor_is_described_no_more_exactly_than_its_runs_agree(ends, runs, higher):
    def floor(inertias):
        return Floor(tuple(Descent(np.array([end]), np.zeros((1, 2, 1))) for end in inertias))

    caption, facts = stuck_caption(floor(ends), floor([1]))
    assert caption.format(**facts) == f"{runs} stuck with {higher} inertia."
    assert facts["higher"] == higher


def test_one_floor_is_called_one_floor():
    played, _, words = walk("landscape", story_of("landscape", "six"))
    assert "All 30 land on one floor." in words
    assert "higher" not in [beat.name for beat in played.beats]
    assert "several starts" not in played.beats[-1].caption


@pytest.mark.parametrize(("values", "k"), [([1, 2, 3, 9], 1), ([1, 1, 5, 5], 2), ([7, 7], 1)])
def test_flat_ground_can_be_drawn(values, k):
    story = tell("landscape", np.array(values, dtype=float)[:, None], k=k)
    assert len(story.floors) == 1
    assert walk("landscape", story)[1] == []


def test_a_start_given_by_hand_is_one_of_the_runs():
    corners = np.array([[0.0, 0], [0, 1], [4, 0], [4, 1]])
    story = tell("landscape", corners, start="2,0;2,1", scale=False)
    assert [floor.inertia for floor in story.floors] == [1, 16]
    assert [[2, 0], [2, 1]] in [each.path[0].tolist() for each in story.descents]


def test_on_a_large_table_the_curves_are_runs_on_all_rows():
    story = tell("landscape", blobs(6, each=600)[:, :2], k=6)
    assert walk("landscape", story)[1] == []
    assert kmeans(story.data.points, 6, "random", 0).inertia in [d.inertia for d in story.descents]


def test_a_spot_is_explained_before_any_valley_even_in_the_gif():
    played, _, words = walk("landscape", story_of("landscape"))
    assert [beat.name for beat in played.beats if beat.core][:2] == ["read", "shade"]
    assert {"centroids at 5 and 40", "centroids at 30 and 40", "centroids at 10 and 20"} <= words


def test_what_is_said_of_the_two_walks():
    story = story_of("landscape")
    best, stuck = story.walks
    middle_clump = np.abs(story.twelve.points[:, 0] - 20) < 5
    assert [set(run.labels[middle_clump]) for run in story.walks] == [{0}, {1}]
    assert min(map(story.terrain.height, POSITIONS)) >= best.inertia
    around = stuck.centroids[:, 0] + np.random.default_rng(0).uniform(-2, 2, (100, 2))
    assert min(map(story.terrain.height, around)) > stuck.inertia


@pytest.mark.parametrize(
    ("values", "k", "verdict", "lesson"),
    [
        ([1, 2, 3, 9], 1, "than the mean", "single bowl"),
        ([0.1, 0.1, 0.1, 0.7, 0.7, 0.7], 2, "right on its centroid", "equally well"),
        ([1, 2, 8, 9], 2, "can’t prove", "equally well"),
        ([0, 1, 19, 20, 21, 22, 39, 40, 41], 2, "can’t prove", "which floor"),
    ],
)
def test_only_a_proven_best_is_called_unbeatable(values, k, verdict, lesson):
    story = tell("landscape", np.array(values, dtype=float)[:, None], k=k)
    assert verdict in script.whether_it_is_the_best(story)
    assert lesson in script.what_to_take_away(story)[0]


def test_a_map_that_could_be_drawn_is_not_called_impossible():
    story = story_of("landscape", "six")
    played, faults, _ = walk("landscape", story, narrated(timeline("landscape", story)))
    said = " ".join(beat.narration for beat in played.beats)
    assert faults == []
    assert "do without a map" in said
    assert "more than one valley" not in said


def test_the_twelve_points_do_not_take_the_datas_noun():
    story = tell("landscape", blobs(2)[:, :2], k=2, noun="penguin")
    played, _, words = walk("landscape", story)
    assert "12 made-up points · k = 2" in words
    beats = [beat.name for beat in played.beats]
    assert not any("penguin" in beat.narration for beat in played.beats[: beats.index("data")])
