"""For each clip, the picture and the figure by which a lecture remembers it."""

from dataclasses import replace
from functools import singledispatch

import numpy as np

from kmeans_core.algorithm.distances import costs
from kmeans_core.numbers import counted, number, percent
from kmeans_core.sketch import (
    GREY,
    PLAIN,
    WARNING,
    Sketch,
    circle,
    clustered,
    curve,
    sketched_rows,
    spots_of,
    with_cells,
)
from kmeans_core.stories.bisector import BisectorStory
from kmeans_core.stories.choose_k import ChooseKStory
from kmeans_core.stories.cost import CostStory
from kmeans_core.stories.kernel import KernelStory
from kmeans_core.stories.landscape import LandscapeStory
from kmeans_core.stories.lecture import Lesson
from kmeans_core.stories.limits import LimitsStory
from kmeans_core.stories.loop import LoopStory
from kmeans_core.stories.mean import MeanStory
from kmeans_core.stories.proof import ProofStory
from kmeans_core.stories.quiz import QuizStory
from kmeans_core.stories.restarts import RestartsStory
from kmeans_core.stories.seeding import SeedingStory
from kmeans_core.stories.story import Story
from kmeans_core.stories.trap import TrapStory
from kmeans_core.stories.voronoi import VoronoiStory

_SAMPLED = "on a sample"


@singledispatch
def lesson_of(story: Story) -> Lesson:
    """A clip with no entry here gets its points for a picture, and no card in the recap."""
    spots = spots_of(story.data)
    return Lesson(Sketch(spots, np.full(len(spots), GREY)))


@lesson_of.register
def _loop(story: LoopStory) -> Lesson:
    run, data = story.run, story.data
    stops = data.view.project(np.array([run.start, *(each.centroids for each in run.rounds)]))
    trails = tuple((stops[:, j], PLAIN) for j in range(run.k))
    sketch = with_cells(data, run) if story.worked else replace(clustered(data, run), paths=trails)
    verb = "settled" if run.converged else "stopped"
    caption = f"Assign, update, repeat: it {verb} in round {{figure}}."
    return Lesson(sketch, str(len(run.rounds)), "rounds of two steps", caption, 4 * story.worked)


@lesson_of.register
def _voronoi(story: VoronoiStory) -> Lesson:
    sketch = with_cells(story.data, story.run)
    caption = "Every cell is an overlap of half-planes, so it is convex."
    if story.data.dimensions == 1:
        caption = "The borders are midpoints, so every cell is an interval."
    return Lesson(replace(sketch, faint=True), str(story.run.k), "convex cells", caption, 2)


@lesson_of.register
def _bisector(story: BisectorStory) -> Lesson:
    means = np.outer([-0.5, 0.5], story.direction)
    sketch = Sketch(sites=means, cells=True, paths=((means, PLAIN),))
    caption = "The squares cancel, so a border is a straight line."
    return Lesson(sketch, story.equation.text(), "is the border", caption)


@lesson_of.register
def _trap(story: TrapStory) -> Lesson:
    sketch = with_cells(story.data, story.unlucky)
    if story.shared:
        crowd = sketch.sites[list(story.shared.clusters)]
        reach = np.hypot(*(crowd - crowd.mean(0)).T).max() + 0.07 * np.ptp(sketch.spots, 0).max()
        sketch = replace(sketch, paths=((circle(crowd.mean(0), reach), WARNING),))
    if np.isinf(story.ratio):
        caption = "An unlucky start stops at inertia {figure}, not zero."
        return Lesson(sketch, number(story.unlucky.inertia), "inertia, if unlucky", caption, 0)
    caption = "An unlucky start stops at {ratio} times the inertia."
    ratio = number(story.ratio, 2 if story.ratio > 1.1 else 4)
    return Lesson(sketch, f"{ratio}×", "the inertia, if unlucky", caption, 0, {"ratio": ratio})


@lesson_of.register
def _seeding(story: SeedingStory) -> Lesson:
    data, first = story.data, story.data.points[story.draws[0].point]
    weights, spots = costs(data.points[sketched_rows(data)], first), spots_of(data)
    sizes = 0.3 + 1.7 * np.sqrt(weights / (weights.max() or 1))
    sketch = Sketch(spots, np.full(len(spots), GREY), sizes, data.view.project(first[None]))
    sketch = replace(sketch, first_site=story.draws[0].cluster)
    plain, clever = (
        percent(story.odds.reached(init).mean(), 3) for init in ("random", "k-means++")
    )
    caption = "Greedy k-means++ finds the best {clever} of the time, not {plain}."
    if story.odds.gain("k-means++", over="random") < 1:
        caption = "Here greedy k-means++ shows no clear gain over random."
    facts = {"plain": plain, "clever": clever}
    return Lesson(sketch, f"{plain} → {clever}", "greedy k-means++", caption, 1, facts)


@lesson_of.register
def _landscape(story: LandscapeStory) -> Lesson:
    """Runs falling to their floors. A logarithm keeps the floors apart."""
    runs = [
        (np.log(each.half_steps[1:12] + 1e-300), WARNING if i else PLAIN)
        for i, floor in enumerate(story.floors[:3])
        for each in floor.descents[:3]
    ]
    padded = ((np.pad(steps, (0, 11 - len(steps)), "edge"), colour) for steps, colour in runs)
    paths = tuple((np.column_stack([np.arange(11), steps]), colour) for steps, colour in padded)
    count = len(story.descents)
    caption = "{count} runs, each only going downhill, ended on {figure}."
    figure, sketch = counted(len(story.floors), "floor"), Sketch(paths=paths[::-1], chart=True)
    return Lesson(sketch, figure, f"from {count} starts", caption, 3, {"count": count})


@lesson_of.register
def _restarts(story: RestartsStory) -> Lesson:
    """Single random starts, piled up by where they end."""
    ends = story.strategies[0].inertias[:60]
    columns = np.round(11 * (ends - ends.min()) / (np.ptp(ends) or 1))
    ranks = np.array([(columns[:i] == column).sum() for i, column in enumerate(columns)])
    spots = np.column_stack([columns + ranks % 3 / 3, ranks // 3])
    floor = np.array([[-0.5, -1], [12.2, -1]])
    colours = np.where(story.strategies[0].reached[:60], PLAIN, WARNING)
    sketch = Sketch(spots, colours, paths=((floor, GREY),), chart=True)
    one, several = (percent(strategy.share, 3) for strategy in story.strategies[:2])
    starts = story.strategies[1].starts
    caption = "With {starts} random starts, {several} of trials reach the best."
    facts = {"starts": starts, "one": one, "several": several}
    return Lesson(sketch, f"{one} → {several}", f"with {starts} starts", caption, 2, facts)


@lesson_of.register
def _cost(story: CostStory) -> Lesson:
    sketch = clustered(story.data, story.run)
    point = story.data.view.project(story.data.points[story.example])
    rays = tuple((np.array([point, site]), PLAIN) for site in sketch.sites)
    caption = "One round measures {figure} distances: n times k."
    figure = f"{story.here.one_round:,}"
    return Lesson(replace(sketch, paths=rays, faint=True), figure, "distances a round", caption, 3)


@lesson_of.register
def _mean(story: MeanStory) -> Lesson:
    """The bowl, with the mean at its bottom."""
    across = np.linspace(-1, 1, 41)
    bowl = np.column_stack([across, across**2])
    sketch = Sketch(sites=bowl[[20]], paths=((bowl, PLAIN),), chart=True, first_site=story.cluster)
    caption = "The mean has the lowest total squared distance."
    return Lesson(sketch, number(story.lowest), "at the mean", caption)


@lesson_of.register
def _proof(story: ProofStory) -> Lesson:
    met = len(story.run.rounds) - story.run.converged
    caption = "Every switch lowers inertia, so no partition comes back."
    return Lesson(curve(story.run.half_steps), counted(met, "partition"), "and it stops", caption)


@lesson_of.register
def _limits(story: LimitsStory) -> Lesson:
    case = story.cases[0]
    caption = "On {shapes}, k-means got only {figure} of the points right."
    shapes = {"moons": "the moons", "rings": "the rings"}.get(case.lesson or "", "these groups")
    sketch = with_cells(case.data, case.run)
    return Lesson(
        sketch, percent(case.match), "of the points right", caption, 2, {"shapes": shapes}
    )


@lesson_of.register
def _kernel(story: KernelStory) -> Lesson:
    labels = story.lifted_run.labels[sketched_rows(story.data)]
    sketch = Sketch(spots_of(story.data), labels, paths=((circle(*story.circle), PLAIN),))
    caption = "On the rings it gets {flat} right; once they are lifted, {figure}."
    flat = {"flat": percent(story.flat_match)}
    return Lesson(sketch, percent(story.lifted_match), "right, once lifted", caption, others=flat)


@lesson_of.register
def _choose_k(story: ChooseKStory) -> Lesson:
    sketch = curve(np.array(list(story.inertias.values())))
    if not story.has_groups or not (story.elbow or story.peak_is_clear):
        return Lesson(sketch, "No clear k", "", "Inertia always falls, and here no k stands out.")
    judge = "elbow" if story.elbow else "best silhouette"
    caption = f"Inertia always falls; the {judge} is at {{figure}}."
    caveat = _SAMPLED * (not story.elbow and story.silhouette_rows < story.data.n)
    return Lesson(sketch, f"k = {story.first_choice}", f"at the {judge}", caption, caveat=caveat)


@lesson_of.register
def _quiz(story: QuizStory) -> Lesson:
    return Lesson(Sketch(glyph="?"))
