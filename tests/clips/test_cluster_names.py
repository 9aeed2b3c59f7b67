"""Where the lecturer's names for clusters stand, and when the clips show them."""

from itertools import combinations

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from harness import blobs, scene_class, story_of, table, tell, timeline, visible_text
from kmeans_clips.page.description import _facts
from kmeans_core.data import builtin
from kmeans_core.stories.naming import Naming
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.engine.renderer import dry_run
from kmeans_scenes.parts.board import Board
from kmeans_scenes.parts.centroids import Centroids
from kmeans_scenes.parts.cluster_names import ClusterNames
from kmeans_scenes.parts.layout import STAGE
from kmeans_scenes.parts.name_forms import forms_of
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.parts.text import Text

SMALL = Box(100, 100, 900, 620)
SHORT, LONG = "Kind {}", "{} people who spend all that they earn"


def named(shape, box, template):
    story = story_of("loop", shape)
    board = Board.settled(Stage(story.data, box), story.run)
    words = [template.format(j + 1) for j in range(story.run.k)]
    return story, board, ClusterNames(board.stage, board.centroids, words)


def gaps(box, pixels):
    return np.linalg.norm(box.clamp(pixels) - pixels, axis=1)


@pytest.mark.parametrize("shape", ["customers", "six", "one column", "twenty clusters"])
@pytest.mark.parametrize(("box", "template"), [(STAGE, SHORT), (SMALL, LONG)])
def test_names_collide_with_nothing_and_those_left_out_are_counted(shape, box, template):
    story, board, names = named(shape, box, template)
    stage, labels = board.stage, story.run.labels[board.stage.rows]
    texts = [each for each in names.get_family() if isinstance(each, Text)]
    assert not any(a.box.overlaps(b.box) for a, b in combinations(texts, 2))
    badges = np.array([each.at for each in board.centroids.badges if each.radius]).reshape(-1, 2)
    for text in (line for label in names.labels.values() for line in label.lines):
        assert Box.around([stage.box.bounds, text.box.bounds]) == stage.box
        assert (gaps(text.box, badges) > 24).all()
        assert (gaps(text.box, board.centroids.pixels) > 10).all()
        hidden = np.bincount(labels, gaps(text.box, stage.pixels) == 0)
        assert (hidden <= 0.25 * np.bincount(labels)).all()
    if lacking := story.run.k - len(names.labels):
        assert shape == "twenty clusters"
        assert any(text.words.startswith(f"no room for {lacking} name") for text in texts)


@pytest.mark.parametrize("shape", ["customers", "six", "two clusters"])
def test_with_room_a_name_is_whole_and_nearest_to_its_own_centroid(shape):
    story, board, names = named(shape, STAGE, SHORT)
    assert [each.words for each in names.labels.values()] == [
        f"Kind {j + 1}" for j in range(story.run.k)
    ]
    middles = [Box.around([b.bounds for b in each.boxes]).centre for each in names.labels.values()]
    assert cdist(middles, board.centroids.pixels).argmin(1).tolist() == list(range(story.run.k))


def test_empty_names_draw_nothing():
    board = named("six", STAGE, SHORT)[1]
    assert not ClusterNames(board.stage, board.centroids, ["", ""])
    assert list(ClusterNames(board.stage, board.centroids, ["", "Keen"]).labels) == [1]


def test_a_name_is_not_cut_to_the_start_of_another():
    name = "Customers who come back every week"
    assert any(form.is_cut for form in forms_of(name, "#FFFFFF", ["Others"]))
    forms = forms_of(name, "#FFFFFF", ["Customers who come back every year"])
    assert {form.words for form in forms} == {name}


def test_a_cluster_that_swallows_another_loses_its_name():
    values = blobs(3, each=100)[np.r_[0:100, 100:120, 200:300]]
    run = tell("loop", table(values), k=3, columns="1,2").run
    large, small, far = (int(run.labels[row]) for row in (0, 100, 120))
    merged = np.where(run.labels == small, large, run.labels)
    merged[-1] = small
    names = Naming(("A", "B", "C"), run).of(merged)
    assert (names[large], names[small], names[far]) == ("", "", "ABC"[far])


@pytest.mark.parametrize(
    "clip", ["voronoi", "seeding", "mean", "restarts", "landscape", "cost", "limits", "quiz"]
)
def test_names_show_only_while_the_centroids_are_where_a_run_ends(clip):
    data, words = ("moons", ["Ann", "Bo"]) if clip == "limits" else ("iris", ["Ann", "Bo", "Cy"])
    story, seen = tell(clip, data=data, names=words), set()

    class Watched(scene_class(clip, story)):
        def play(self, *animations, **options):
            super().play(*animations, **options)
            if shown := {text[0] for text in visible_text(self, False)} & set(words):
                seen.update(shown)
                family = self.get_mobject_family_members()
                (*_, centroids) = (each for each in family if isinstance(each, Centroids))
                points = story.data.points
                labels = cdist(points, centroids.positions).argmin(1)
                means = [points[labels == j].mean(0) for j in range(len(words))]
                assert np.allclose(means, centroids.positions)

    dry_run(lambda renderer: Watched(story, renderer=renderer))
    assert seen == set(words)


def test_a_course_page_gives_sizes_with_their_names():
    facts = dict(_facts(tell("loop", data="six", names="Casual,")))
    assert facts["Cluster sizes"] == "Casual: 3 · 3"


@pytest.mark.parametrize("first", [0, 1])
def test_limits_names_the_wide_group(first):
    data = builtin.BUILT_IN["uneven"]()
    wide = np.argmax([data.points[data.truth == j].std(0).sum() for j in (0, 1)])
    order = np.argsort(data.truth != first, kind="stable")
    (x, y), kinds = data.points[order].T, np.where(data.truth[order] == wide, "wild", "tame")
    story = tell("limits", {"x": x, "y": y, "kind": kinds}, truth="kind", scale=False)
    captions = {beat.name: beat.caption for beat in timeline("limits", story).beats}
    assert captions["halfway"].endswith("the edge of wild.")
    assert captions["cause"].startswith("The spreads differ: wild is")
