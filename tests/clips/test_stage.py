"""The stage frames the bulk of any table, and what is drawn on it stays true."""

import numpy as np
import pytest

from harness import PLAIN, blobs, tell, walk
from kmeans_core.algorithm import voronoi
from kmeans_core.data.builtin import BUILT_IN
from kmeans_core.data.dataset import Dataset
from kmeans_scenes.direction import directed
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.parts.cells import Cells
from kmeans_scenes.parts.layout import STAGE
from kmeans_scenes.parts.points import Points
from kmeans_scenes.parts.spokes import Spokes
from kmeans_scenes.parts.squares import Squares
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.parts.text import Text

RNG = np.random.default_rng(0)
TIDY = blobs(4)[:, :2]
SURVEY = RNG.choice(5, (5820, 2), p=[0.4, 0.1, 0.25, 0.2, 0.05])
TABLES = {
    "skewed": RNG.lognormal(0, 1.5, (2000, 2)),
    "skewed in six columns": RNG.lognormal(0, 1.5, (500, 6)),
    "one skewed column": RNG.lognormal(0, 2, (400, 1)),
    "heavy tails, sampled": RNG.standard_cauchy((20_000, 2)),
    "outlier": np.vstack([TIDY, [3, 5000]]),
    "a tenth far out": np.vstack([TIDY, np.full((18, 2), 9999)]),
    "tied": SURVEY,
    "tied with a slip": np.vstack([SURVEY, [99, 2]]),
    "one tied column": SURVEY[:, :1],
    "seven rows": np.array([[1, 2, 3, 11, 12, 13, 900]]).T,
    "nineteen rows": np.append(np.arange(18), 120)[:, None],
    "two rows": np.array([[0, 0], [1, 5]]),
    "a cross": np.array([[0, 0], [1, 0], [-1, 0], [0, 1], [0, -1]]),
}
BOXES = [STAGE, Box(72, 200, 930, 760), Box(512, 200, 1408, 680), Box(512, 0, 1408, 1000)]


@pytest.fixture(autouse=True)
def _directed():
    with directed(PLAIN):
        yield


def dataset(values):
    values = np.asarray(values, dtype=float)
    return Dataset(values, tuple("abcdef"[: values.shape[1]]))


def share_of_the_middle(stage):
    spans = np.ptp(np.quantile(stage.pixels, [0.05, 0.95], axis=0), axis=0)
    shares = spans / (stage.box.width, stage.box.height)
    return shares[0] if stage.flat else shares.max()


def words_on(stage):
    return {member.words for member in stage.get_family() if isinstance(member, Text)}


@pytest.mark.parametrize("name", TABLES)
def test_the_middle_spans_half_the_stage_and_the_rest_is_counted(name):
    data = dataset(TABLES[name])
    for box in BOXES:
        stage = Stage(data, box)
        assert share_of_the_middle(stage) >= 0.5
        assert (stage.box.inset(10).clamp(stage.pixels) == stage.pixels).all()
        true = stage.place(data.points)
        far = (np.abs(stage.pin(true) - true) > 1e-3).any(1)
        assert stage.beyond == far.sum() <= 0.2 * data.n
        assert (stage.pinned == far[stage.rows]).all()
        assert stage.pinned.any() == far.any()
        verb = "lies" if stage.beyond == 1 else "lie"
        assert (f"{stage.beyond:,} {verb} beyond the edge" in words_on(stage)) == far.any()


@pytest.mark.parametrize("name", [*BUILT_IN, "blobs"])
def test_tidy_data_is_shown_whole(name):
    data = dataset(TIDY) if name == "blobs" else BUILT_IN[name]()
    assert (data.bulk == data.corners).all()
    for box in BOXES:
        stage = Stage(data, box)
        assert not stage.beyond
        assert not stage.notes
        assert (stage.radii == stage.radius).all()


def test_only_the_far_one_of_seven_is_pinned():
    stage = Stage(dataset(TABLES["seven rows"]))
    assert stage.pinned.tolist() == [False] * 6 + [True]
    assert stage.pixels[6, 0] - stage.pixels[5, 0] > 100


def test_a_table_of_nearly_one_value_shows_the_others():
    values = np.zeros((1000, 2))
    values[:8] = np.column_stack([[1, 2, 3, 4, 5, 6, 7, 1e6], [3, 1, 4, 1, 5, 2, 6, 0]])
    stage = Stage(dataset(values))
    assert stage.beyond == 1
    assert np.ptp(stage.pixels[~stage.pinned, 1]) > stage.box.height / 2
    assert np.isfinite(Stage(dataset(np.ones((30, 2)))).pixels).all()


def test_a_start_is_shown_only_if_that_does_not_squash_the_data():
    data = dataset(TIDY)
    near, far = data.corners[1] + 0.5, data.corners[1] + 7
    stage = Stage(data, include=[np.array([far, near])])
    assert share_of_the_middle(stage) >= 0.5
    assert (stage.pin(stage.place(near)) == stage.place(near)).all()
    assert (stage.pin(stage.place(far)) != stage.place(far)).any()
    kept = Stage(data, keep=[far])
    assert (kept.pin(kept.place(far)) == kept.place(far)).all()


def test_repeats_are_drawn_once_with_areas_that_balance_at_the_mean():
    data = dataset(np.repeat(SURVEY, 10, axis=0))
    stage = Stage(data)
    drawn = stage.one_of_each(np.ones(len(stage.rows), bool))
    pixels, radii = stage.pixels[drawn], stage.radii[drawn]
    assert len(drawn) == 25
    assert len(Points(stage).members[0].outline) == 25 * 16
    balance = np.average(pixels, axis=0, weights=radii**2)
    assert balance == pytest.approx(stage.place(data.points.mean(0)))
    a, b = np.triu_indices(25, 1)
    assert (np.hypot(*(pixels[a] - pixels[b]).T) > 1.4 * (radii[a] + radii[b])).all()
    assert "area shows the number of rows" in words_on(stage)


def test_a_sample_misses_no_rare_value():
    values = np.vstack([np.repeat(SURVEY, 20, axis=0), [2.5, 2.5]])
    assert len(values) - 1 in Stage(dataset(values)).rows


def test_a_number_line_keeps_its_piles_while_they_fit():
    few, many = Stage(dataset(SURVEY[:30, :1])), Stage(dataset(SURVEY[:, :1]))
    assert len(np.unique(few.pixels, axis=0)) == 30
    assert len(np.unique(many.pixels, axis=0)) == len(np.unique(many.radii)) == 5


def test_a_pinned_point_is_hollow_and_its_spoke_dashed():
    data = dataset(TABLES["outlier"])
    stage, labels = Stage(data), np.append(np.full(data.n - 1, -1), 1)
    outline = Points(stage, labels).members[1].outline
    outer, inner = (voronoi.area(half[::4]) for half in np.split(outline, 2))
    assert 0.2 * outer < inner < 0.6 * outer
    lines = Spokes(stage, labels, np.zeros((2, 2))).members[1].outline.reshape(-1, 4, 2)
    assert len(lines) > 10
    assert lines[0, 0] == pytest.approx(stage.pixels[-1])
    square = Squares(stage, stage.pixels[-1:], labels[-1:], np.zeros((2, 2)))
    assert not len(square.members[0].outline)


def test_a_square_to_a_far_centroid_is_cut_off_and_not_shrunk():
    stage = Stage(dataset(TABLES["seven rows"]))
    square = Squares(stage, stage.pixels[5:6], np.array([0]), np.array([[500.0]]))
    face = square.members[0].box
    assert (face.top, face.right) == pytest.approx((stage.box.top, stage.box.right))


def test_cells_keep_their_true_borders():
    data = dataset(TABLES["seven rows"])
    stage = Stage(data)
    cells = Cells(stage, np.array([[2.0], [12], [900]]))
    assert stage.locate(cells.polygons[0].max(0)) == pytest.approx([7])
    assert not len(cells.polygons[2])


@pytest.mark.parametrize("name", ["outlier", "tied with a slip", "seven rows"])
def test_the_loop_runs_on_every_row(name):
    story = tell("loop", TABLES[name], k=3)
    assert story.run.sizes.sum() == len(TABLES[name])
    assert any("beyond the edge" in words for words in walk("loop", story)[2])
