"""What the page works out in JavaScript, against kmeans_core, in Chromium."""

import json
from importlib.resources import files

import numpy as np
import pytest

from harness import blobs
from kmeans_clips.lab.page import lab_page
from kmeans_core.algorithm.distances import squared_distances
from kmeans_core.algorithm.lloyd import kmeans, lloyd
from kmeans_core.algorithm.matching import truth_match
from kmeans_core.data.dataset import Dataset
from kmeans_core.search.request import Request
from kmeans_core.stories.lab import tell
from kmeans_core.stories.naming import Naming
from kmeans_scenes.direction import Direction


@pytest.fixture
def call(page):
    """Calls a function of the lab's scripts on each list of arguments."""
    for name in ("lloyd.js", "groups.js"):
        page.add_script_tag(content=(files("kmeans_clips.lab") / "assets" / name).read_text())

    def on_each(function, cases):
        script = (
            f"(cases) => JSON.stringify(JSON.parse(cases).map((each) => ({function})(...each)))"
        )
        return json.loads(page.evaluate(script, json.dumps(cases, default=np.ndarray.tolist)))

    return on_each


def seeded_case(seed):
    """Points on a small grid tie often. Centroids that are twins, or far off, begin empty."""
    rng = np.random.default_rng(seed)
    n, columns = rng.integers(6, 150), rng.integers(1, 5)
    points = rng.integers(0, 5, (n, columns)) if seed % 4 else rng.normal(size=(n, columns))
    k = rng.integers(1, min(8, len(np.unique(points, axis=0))) + 1)
    start = points[rng.integers(0, n, k)] + 40.0 * (rng.random((k, 1)) < 0.15)
    unit, offset = rng.choice([1, 0.1]), rng.choice([0, 1e9])
    return points * unit + offset, start * unit + offset


def case_on_a_line(seed):
    """So few whole numbers have means that leave a point midway, where it must stay."""
    points = np.random.default_rng(seed).permutation(9)[:5, None].astype(float)
    return points, points[:2]


def test_every_half_step_equals_the_core_with_ties_and_empty_clusters(call):
    cases = [case(seed) for case in (seeded_case, case_on_a_line) for seed in range(250)]
    found = call(
        """(points, start) => [...halfSteps(points, start)].map((step) => ({
          ...step, labels: [...step.labels],
          inertia: inertiaOf(points, step.centroids, step.labels),
        }))""",
        cases,
    )
    later_ties = rescues = 0
    for (points, start), steps in zip(cases, found, strict=True):
        run = lloyd(points, start)
        assert [step["inertia"] for step in steps] == pytest.approx(run.half_steps, rel=1e-12)
        for each, assign, update in zip(run.rounds, steps[::2], steps[1::2], strict=True):
            assert assign["labels"] == each.assigned.tolist()
            assert update["labels"] == each.labels.tolist()
            assert update["centroids"] == each.centroids.tolist()
            assert (assign["switched"], update["rescued"]) == (each.switched, bool(each.rescues))
            rescues += len(each.rescues) > 1
            later_ties += (squared_distances(points, each.before).argmin(1) != each.assigned).any()
    assert min(later_ties, rescues) >= 5


def test_the_match_and_the_names_equal_the_core(call):
    rng, matches, namings = np.random.default_rng(0), [], []
    points = blobs(6, each=15)[:, :2]
    naming = Naming(("a", "b", "", "d", "e", "f"), kmeans(points, 6))
    for seed in range(100):
        k = seed % 9 + 1
        labels = kmeans(points, k, "random", seed).labels
        matches.append((labels, rng.integers(0, rng.integers(1, 12), len(points)), k))
        namings.append((labels, {"names": naming.names, "labels": naming.run.labels}, k))
    assert call("truthMatch", matches) == [truth_match(a, b) for a, b, _ in matches]
    assert call("clusterNames", namings) == [list(naming.of(each[0])) for each in namings]


def prepared_runs(page, story, places):
    """As an ordinary script, the page's names can be reached."""
    page.set_content(lab_page(story, Direction()).replace('<script type="module">', "<script>"))
    return page.evaluate(
        """(places) => places.map(preparedRun).map((run) => ({
          rounds: run.end.round, inertia: run.end.inertia, isEstimate: run.isEstimate,
          labels: [...run.end.labels].map((label) => run.numbers[label]).join(),
        }))""",
        places,
    )


@pytest.mark.parametrize("columns", [2, 7])
def test_prepared_starts_end_as_trace_does_on_answers_that_tie(page, columns):
    values = np.random.default_rng(1).integers(1, 4, (80, columns)).astype(float)
    data = Dataset(values, tuple("abcdefg"[:columns]), scaled=True)
    story = tell(Request.checked(data, 4), 5000)
    found = prepared_runs(page, story, list(range(len(story.starts))))
    for start, run in zip(story.starts, found, strict=True):
        seeding = start.seeding
        traced = kmeans(data.points, len(start.numbers), seeding.init, seeding.seed)
        assert run["rounds"] == len(traced.rounds)
        assert run["inertia"] == pytest.approx(traced.inertia)
    for shown, run in zip(story.runs, found, strict=False):
        assert run["labels"] == ",".join(map(str, shown.labels))


def test_on_a_sample_prepared_starts_keep_the_figures_of_all_rows(page):
    data = Dataset(blobs(3, each=3400)[:, :2], ("x", "y"))
    story = tell(Request.checked(data, 3), 200)
    places = [story.pools[3]["random"][2], story.pools[4]["random"][2]]
    traced, other = prepared_runs(page, story, places)
    assert traced["inertia"] == kmeans(data.points, 3, "random", 2).inertia
    assert other["inertia"] == pytest.approx(
        51 * kmeans(data.points[story.rows], 4, "random", 2).inertia
    )
    assert (traced["isEstimate"], other["isEstimate"]) == (False, True)
    assert "10,200 points (200 drawn)" in page.inner_text("header")
    assert "a sample of 200 rows" in page.inner_text("#notes")
    page.click("#add")
    assert page.inner_text("#inertia").startswith("≈")
    assert page.inner_text("#best").startswith("≈")
    page.click("#back")
    page.click("#step")
    assert "≈" not in page.inner_text(".panel")
