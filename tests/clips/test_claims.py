"""What the clips state about awkward tables, against sums done here and by scikit-learn."""

import os
from functools import cache
from itertools import permutations

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans
from sklearn.metrics import silhouette_score
from sklearn.preprocessing import scale

from harness import table, tell, timeline
from kmeans_core.errors import NothingToShow

# More seeds search harder: CLAIM_SEEDS=20 pytest tests/clips/test_claims.py
SEEDS = range(int(os.environ.get("CLAIM_SEEDS", "1")))
KINDS = ("skewed", "tied", "one outlier", "no structure", "too few clusters", "too many clusters")
awkward = pytest.mark.parametrize(("kind", "seed"), [(k, s) for k in KINDS for s in SEEDS])


@cache
def drawn(kind, seed):
    """(values, true groups, k)"""
    rng = np.random.default_rng([seed, KINDS.index(kind)])
    groups = int(rng.integers(3, 5))
    truth = rng.permutation(np.arange(rng.integers(40, 120)) % groups)
    values = rng.normal(rng.uniform(0, 12, (groups, 2))[truth], 0.7)
    if kind == "skewed":
        values = np.exp(values / 2)
    elif kind == "tied":
        values = (values / 2).round()
    elif kind == "one outlier":
        values[0, 0] = 1e4
    elif kind == "no structure":
        values = rng.uniform(size=values.shape)
    return values, truth, groups + {"too few clusters": -1, "too many clusters": 2}.get(kind, 0)


def told(clip, kind, seed):
    """The story and its captions."""
    values, truth, k = drawn(kind, seed)
    story = tell(clip, table(np.column_stack([values, truth])), k=k, truth="group")
    np.testing.assert_allclose(story.data.points, scale(values), atol=1e-9)
    return story, {beat.name: beat.caption for beat in timeline(clip, story).beats}


def match(labels, truth):
    """By trying every pairing."""
    names = range(max(labels.max(), truth.max()) + 1)
    return max((np.array(pairing)[labels] == truth).mean() for pairing in permutations(names))


def inertia(points, labels):
    clusters = (points[labels == j] for j in np.unique(labels))
    return sum(((each - each.mean(0)) ** 2).sum() for each in clusters)


def is_settled(points, run):
    distances = cdist(points, run.centroids)
    means = [points[run.labels == j].mean(0) for j in range(run.k)]
    nearest = np.allclose(distances[np.arange(len(points)), run.labels], distances.min(1))
    return nearest and np.allclose(means, run.centroids)


def endings(kind, seed, init, count):
    values, _, k = drawn(kind, seed)
    fits = (KMeans(k, init=init, n_init=1, tol=0, random_state=s) for s in range(count))
    return np.array([fit.fit(scale(values)).inertia_ for fit in fits])


@awkward
def test_loop(kind, seed):
    story, captions = told("loop", kind, seed)
    points, truth, labels = story.data.points, story.data.truth, story.run.labels
    assert is_settled(points, story.run)
    assert story.run.inertia == pytest.approx(inertia(points, labels))
    assert story.match == pytest.approx(match(labels, truth))
    if captions["result"].startswith("The clusters match"):
        assert story.match >= 0.85
    if story.run.k <= truth.max() + 1 and story.match <= np.bincount(truth).max() / len(truth):
        assert "no better than chance" in captions["result"]
    if story.match > 0.7:
        assert "chance" not in captions["result"]


@awkward
def test_trap(kind, seed):
    try:
        story, _ = told("trap", kind, seed)
    except NothingToShow:
        ends = endings(kind, seed, "random", 30)
        assert ends.max() < 1.25 * ends.min()
        return
    points, truth, labels = story.data.points, story.data.truth, story.unlucky.labels
    assert is_settled(points, story.good)
    assert is_settled(points, story.unlucky)
    assert story.ratio == pytest.approx(
        inertia(points, labels) / inertia(points, story.good.labels)
    )
    assert story.ratio >= 1.25
    if not story.matched:  # The true groups were not found, and are not spoken of.
        truth = story.good.labels
    for cluster in story.shared.clusters if story.shared else ():
        assert (truth[labels == cluster] == story.shared.groups[0]).mean() >= 2 / 3
    for group in story.merged.groups if story.merged else ():
        assert (labels[truth == group] == story.merged.clusters[0]).mean() >= 2 / 3
    if story.carry:
        assert inertia(points, story.carry.run.labels) < inertia(points, labels)


@awkward
def test_restarts(kind, seed):
    ends = endings(kind, seed, "random", 50)
    try:
        story, _ = told("restarts", kind, seed)
    except NothingToShow:
        assert ends.max() <= 1.01 * ends.min()
        return
    assert story.odds.best <= ends.min() * 1.01
    same = story.strategies[0].reached[:50] == (ends <= 1.01 * story.odds.best)
    # Ties and empty clusters may be settled otherwise than scikit-learn settles them.
    assert same.mean() >= (0.7 if kind == "tied" else 0.96)
    assert story.strategies[story.surest[0]].share == max(s.share for s in story.strategies)


@awkward
def test_seeding(kind, seed):
    story, captions = told("seeding", kind, seed)
    points = story.data.points
    for count, draw in enumerate(story.draws[1:], 1):
        placed = points[[each.point for each in story.draws[:count]]]
        squares = cdist(points, placed, "sqeuclidean").min(1)
        assert draw.chance == pytest.approx(squares[draw.point] / squares.sum())
    if start := story.crowded:
        means = [points[story.groups == j].mean(0) for j in range(story.run.k)]
        before, after = (
            cdist(at, means).argmin(1) for at in (start.run.start, start.run.centroids)
        )
        assert is_settled(points, start.run)
        assert len(start.crowd) > 1
        assert {*before[start.crowd], *after[start.crowd]} == {start.shared}
        assert start.empty not in before
        assert inertia(points, start.run.labels) > 1.01 * inertia(points, story.groups)
    random, textbook, greedy = (story.odds.reached(init).mean() for init in story.odds.trials)
    claims = {
        "every start": min(random, textbook, greedy) == 1,
        "improves the odds": random < min(textbook, greedy),
        "both forms": random < min(textbook, greedy),
        "only the greedy": random < greedy,
        "only the textbook": random < textbook,
        "at least as well": random >= max(textbook, greedy),
        "no clear gain": max(textbook, greedy) < random + 0.1,
    }
    assert [holds for words, holds in claims.items() if words in captions["verdict"]] == [True]


@awkward
def test_limits(kind, seed):
    values, truth, k = drawn(kind, seed)
    try:
        story, captions = told("limits", kind, seed)
    except NothingToShow as refusal:
        best = match(KMeans(k, n_init=30, random_state=0).fit_predict(scale(values)), truth)
        reasons = {
            "Use -k": k != truth.max() + 1,
            "already matches": best > 0.9,
            "because of its start": best > 0.8,
            "No method": best < 0.6,
        }
        assert [holds for words, holds in reasons.items() if words in str(refusal)] == [True]
        return
    (case,) = story.cases
    assert case.match == pytest.approx(match(case.run.labels, truth))
    if "new starts won’t" in captions.get("inertia", ""):
        assert inertia(scale(values), truth) > inertia(scale(values), case.run.labels)
    if "another method suits" in captions["summary"]:
        assert case.rivals[-1].match > max(case.match, np.bincount(truth).max() / len(truth))
    if case.diagnosis and case.diagnosis.cause == "far points":
        rest = np.delete(np.arange(len(truth)), case.diagnosis.far)
        cured = KMeans(k, n_init=30, random_state=0).fit_predict(scale(values[rest]))
        assert match(cured, truth[rest]) == pytest.approx(case.diagnosis.cured_match, abs=0.03)
    elif kind == "one outlier":
        assert case.diagnosis is None


@awkward
def test_choose_k(kind, seed):
    story, captions = told("choose-k", kind, seed)
    points = story.data.points
    inertias = [inertia(points, run.labels) for run in story.runs]
    assert list(story.inertias.values()) == pytest.approx(inertias, abs=1e-9)
    assert (np.diff(inertias) < 0).all()
    scores = {run.k: silhouette_score(points, run.labels) for run in story.runs[1:]}
    assert story.silhouettes == pytest.approx(scores, abs=1e-6)
    if "agree" in captions["result"] or "silhouette suggests" in captions["result"]:
        assert scores[story.peak] > np.median(list(scores.values())) + 0.02


@awkward
def test_landscape(kind, seed):
    story, _ = told("landscape", kind, seed)
    for descent in story.descents:
        assert (np.diff(descent.half_steps) <= 1e-9).all()
        squares = cdist(story.data.points, descent.path[-1], "sqeuclidean").min(1)
        assert descent.inertia == pytest.approx(squares.sum())
    lowest = min(each.inertia for each in story.descents)
    reaching = [each for each in story.descents if each.inertia <= 1.01 * lowest]
    assert len(story.floors[0].descents) == len(reaching)


@awkward
def test_mean(kind, seed):
    story, _ = told("mean", kind, seed)
    members, offset = story.data.points[story.members], np.array([0.3, -0.8])
    assert story.mean == pytest.approx(members.mean(0))
    assert story.total(offset) == pytest.approx(((members - story.probe(offset)) ** 2).sum())


@awkward
def test_proof(kind, seed):
    story, _ = told("proof", kind, seed)
    points, endings = story.data.points, story.endings
    before, assigned, updated = story.sums
    assert before == pytest.approx(inertia(points, story.previous.labels))
    assert updated == pytest.approx(inertia(points, story.round.labels))
    assert before > assigned >= updated
    assert story.example_distances[0] > story.example_distances[1]
    assert is_settled(endings.data.points, endings.worse)
    assert endings.worse.inertia > endings.better.inertia


@awkward
def test_voronoi(kind, seed):
    story, _ = told("voronoi", kind, seed)
    assert is_settled(story.data.points, story.run)
    if story.meeting is not None:
        distances = cdist([story.meeting], story.sites[list(story.trio)])[0]
        assert distances == pytest.approx(distances[0])


@awkward
def test_quiz(kind, seed):
    story, _ = told("quiz", kind, seed)
    first, pick = story.next_round, story.pick
    own = first.data.points[first.run.rounds[0].labels == first.cluster]
    choices = np.vstack([first.marks, first.run.start[first.cluster]])
    assert choices[first.answer] == pytest.approx(own.mean(0))
    assert is_settled(story.stuck.data.points, story.stuck.trap.unlucky)
    points = pick.data.points
    squares = cdist(points, pick.placed, "sqeuclidean").min(1)
    chances = [squares[(points == points[row]).all(1)].sum() / squares.sum() for row in pick.rows]
    assert pick.chances == pytest.approx(chances)
    assert pick.answer == np.argmax(chances)
