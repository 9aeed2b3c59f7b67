import numpy as np
import pytest
from babel.support import NullTranslations
from scipy.optimize import linprog
from sklearn.cluster import DBSCAN
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from harness import (
    blobs,
    narrated,
    narration_faults,
    story_of,
    table,
    tell,
    timeline,
    walk,
    walk_scene,
)
from kmeans_core.algorithm.lloyd import kmeans
from kmeans_core.algorithm.matching import numbers_like, truth_match
from kmeans_core.data import builtin
from kmeans_core.errors import NothingToShow
from kmeans_core.stories import limits
from kmeans_scenes.direction import Direction, Language
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.limits.inertia_card import InertiaCard
from kmeans_scenes.limits.labels import Label
from kmeans_scenes.limits.scene import LimitsScene
from kmeans_scenes.parts.stage import Stage


def own(points, groups, **settings):
    values = table(np.column_stack([points, groups]))
    return tell("limits", values, truth="group", columns="all", scale=False, **settings)


def beats_of(story):
    played, faults, words = walk("limits", story)
    assert faults == []
    assert [fault for beat in played.beats for fault in narration_faults(beat)] == []
    assert walk("limits", story, narrated(played))[1] == []
    return {beat.name: beat.caption for beat in played.beats}, words


@pytest.fixture(scope="module")
def cases():
    return {case.built_in: case for case in story_of("limits").cases}


@pytest.mark.parametrize(
    ("name", "match", "cause", "cures"),
    [
        ("moons", 0.75, "straight borders", ["dbscan"]),
        ("rings", 0.5, "straight borders", ["dbscan"]),
        ("stretched", 0.62, "round blobs", ["dbscan", "mixture"]),
        ("uneven", 0.8, "similar spread", ["mixture"]),
    ],
)
def test_each_lesson_happens(cases, name, match, cause, cures):
    case = cases[name]
    assert case.run.converged
    assert case.match == pytest.approx(truth_match(case.run.labels, case.data.truth))
    assert case.match == pytest.approx(match, abs=0.02)
    assert case.diagnosis.cause == cause
    assert case.true_inertia > case.run.inertia
    assert [rival.answer.key for rival in case.rivals] == cures
    for rival in case.rivals:
        assert rival.match == truth_match(rival.answer.labels, case.data.truth) > 0.94
    assert case.rivals[-1].match >= 0.99


@pytest.mark.parametrize("name", ["moons", "rings"])
def test_no_line_at_all_separates_the_curved_groups(cases, name):
    data = cases[name].data
    signed = np.column_stack([data.points, np.ones(data.n)]) * (2 * data.truth - 1)[:, None]
    line = linprog(np.zeros(3), A_ub=signed, b_ub=-np.ones(data.n), bounds=(None, None))
    assert "infeasible" in line.message


def test_straight_lines_could_part_the_long_groups(cases):
    points, truth = cases["stretched"].data.points, cases["stretched"].data.truth
    assert LinearDiscriminantAnalysis().fit(points, truth).score(points, truth) >= 0.99


@pytest.mark.parametrize("seed", range(8))
def test_what_is_said_of_a_built_in_set_holds_from_any_start(seed):
    def losses(data):
        labels = kmeans(data.points, 2, "random", seed).labels
        wrong = numbers_like(labels, data.truth)[labels] != data.truth
        return np.array([wrong[data.truth == j].mean() for j in range(2)])

    assert losses(builtin.moons()) == pytest.approx([0.25, 0.25], abs=0.1)
    assert losses(builtin.rings()).mean() == pytest.approx(0.5, abs=0.05)
    uneven = builtin.uneven()
    tight = np.argmin([uneven.points[uneven.truth == j].std(0).sum() for j in range(2)])
    assert np.flatnonzero(losses(uneven)).tolist() == [1 - tight]


def test_the_tour_says_nothing_twice_and_takes_under_four_and_a_half_minutes():
    story = story_of("limits")
    spoken = walk("limits", story, narrated(timeline("limits", story)))[0]
    sentences = [each.text for beat in spoken.beats for each in beat.sentences]
    assert len(set(sentences)) == len(sentences)
    assert spoken.duration < 270


@pytest.mark.parametrize(
    ("name", "method"), [("rings", "called DBSCAN"), ("uneven", "called a Gaussian mixture")]
)
def test_a_set_on_its_own_introduces_its_rival(name, method):
    story = tell("limits", data=name)
    assert "summary" in beats_of(story)[0]
    assert method in timeline("limits", story).beats[-2].narration


def test_only_curved_groups_have_their_mean_outside(cases):
    assert [name for name, case in cases.items() if case.hollow is not None] == ["moons", "rings"]


def test_the_printed_call_gives_the_labels_shown(cases):
    answer = cases["stretched"].rivals[0].answer
    assert answer.call == f"DBSCAN(eps={answer.radius}, min_samples=4)"
    again = DBSCAN(answer.radius, min_samples=4).fit_predict(builtin.stretched().points)
    assert (again == answer.labels).all()


def test_a_tour_names_its_beats_after_the_data():
    names = [beat.name for beat in timeline("limits", story_of("limits")).beats]
    prefixes = list(dict.fromkeys(name.split("-")[0] for name in names))
    assert prefixes == ["moons", "rings", "stretched", "uneven", "summary"]


def test_beat_names_do_not_change_with_the_language():
    class Vague(NullTranslations):
        def gettext(self, message):
            return "something"

    class VagueLanguage(Language):
        translations = Vague()

    story = tell("limits", data="stretched")
    played = walk("limits", story, Direction(language=VagueLanguage("fr")))[0]
    assert [beat.name for beat in played.beats][-3:] == ["dbscan", "mixture", "summary"]


def test_clusters_take_the_numbers_of_their_groups_and_spare_ones_follow():
    labels, groups = np.array([0, 1, 1, 2, 2, -1]), np.array([1, 1, 1, 0, 0, 0])
    assert numbers_like(labels, groups).tolist() == [2, 1, 0]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"data": "customers"}, "already matches"),
        ({"data": "six"}, "already matches"),
        ({"data": "moons", "k": 3}, "Use -k 2"),
        ({"data": "customers", "start": "23,35;55,80;105,70;75,25;85,25"}, "because of its start"),
    ],
)
def test_it_refuses_where_shape_is_not_the_trouble(settings, cause):
    with pytest.raises(NothingToShow, match=cause):
        tell("limits", **settings)


@pytest.mark.parametrize("shares", [(1 / 3, 1 / 3, 1 / 3), (0.9, 0.1)])
def test_it_refuses_groups_that_were_dealt_at_random(shares):
    rng = np.random.default_rng(0)
    with pytest.raises(NothingToShow, match=r"No method tried finds.*chance alone gives"):
        own(rng.normal(size=(300, 2)), rng.choice(len(shares), 300, p=shares))


def test_a_far_row_is_blamed_and_not_the_straight_borders():
    grids = [(x + 20 * g, y + 10 * (g % 2), g) for g in range(3) for x, y in np.ndindex(5, 5)]
    values = np.array([*grids, (999_999, 0, 0)], float)
    story = own(values[:, :2], values[:, 2])
    assert story.cases[0].diagnosis.far.tolist() == [75]
    assert beats_of(story)[0]["cause"] == "Leave out 1 far point, and k-means matches 100%."


def test_the_units_are_blamed_where_standardising_cures_it():
    rng, groups = np.random.default_rng(0), np.repeat([0, 1], 60)
    points = np.column_stack([rng.normal(4000, 800, 120), rng.normal(14 + 5 * groups, 0.4)])
    cause = beats_of(own(points, groups))[0]["cause"]
    assert cause == "The units are to blame: standardised, it matches 100%."


def test_the_gaps_between_whole_numbers_do_not_make_a_group_hollow():
    rng, groups = np.random.default_rng(0), np.repeat([0, 1], 200)
    story = own(rng.integers(1, 5, (400, 2)) + groups[:, None], groups)
    captions, _ = beats_of(story)
    assert "mean" not in captions
    assert captions["cause"].startswith("The groups overlap")
    assert captions["summary"].startswith("None of the three")


def test_one_column_at_a_large_offset():
    rng = np.random.default_rng(0)
    values = np.append(rng.normal(0, 1.5, 160), rng.normal(4, 0.2, 40)) + 1.7e9
    story = own(values, np.repeat([0, 1], [160, 40]))
    assert story.cases[0].diagnosis.cause == "similar spread"
    assert story.cases[0].helped
    assert "halfway" in beats_of(story)[0]


def test_large_data_is_run_in_full_and_its_sample_is_named(monkeypatch):
    monkeypatch.setattr(limits, "SAMPLE_ROWS", 250)
    data = builtin.moons()
    story = own(data.values, data.truth)
    assert len(story.run.labels) == 300
    assert {len(rival.answer.labels) for rival in story.cases[0].rivals} == {250}
    assert any("sample of 250" in each for each in beats_of(story)[1])


@pytest.mark.parametrize(
    ("points", "groups"),
    [
        (blobs(2, each=5)[:, :2], [0] * 5 + [1] * 4 + [2]),
        (np.column_stack([np.arange(40) % 4, np.ones(40)]), np.arange(40) % 2),
    ],
    ids=["ten rows and a group of one", "duplicates and a constant column"],
)
def test_awkward_data_plays(points, groups):
    assert "summary" in beats_of(own(points, groups))[0]


def test_no_label_of_the_tour_covers_a_point():
    covered = {}

    class Watched(LimitsScene):
        def play(self, *animations, **options):
            super().play(*animations, **options)
            for label in self.get_mobject_family_members():
                if isinstance(label, Label):
                    pixels = self.stage.pixels
                    gaps = np.hypot(*(label.box.clamp(pixels) - pixels).T)
                    covered[label] = (gaps < self.stage.radii).sum()

    assert walk_scene(Watched, story_of("limits"))[1] == []
    assert list(covered.values()) == [0] * 11


def test_the_inertias_move_to_the_panel_only_to_uncover_points(cases):
    box, spare = Box(100, 140, 1300, 880), Box(1340, 560, 1840, 820)
    everywhere = np.random.default_rng(0).uniform(0, (12, 7), (400, 2))
    full = Stage(tell("loop", everywhere, k=2, scale=False).data, box)
    assert InertiaCard(full, 379.4, 398.3, spare).box == spare
    assert InertiaCard(full, 379.4, 398.3, spare.top_part(80)).box.overlaps(box)
    assert InertiaCard(Stage(cases["uneven"].data, box), 379.4, 398.3, spare).box.overlaps(box)
