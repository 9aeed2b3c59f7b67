"""A run in words and tables, as `trace` prints it."""

from collections.abc import Iterator

from kmeans_clips.centroid_table import WIDTH, centroid_table
from kmeans_core.algorithm.chance import beats_chance
from kmeans_core.algorithm.matching import truth_match
from kmeans_core.algorithm.trace import Trace
from kmeans_core.data.dataset import Dataset
from kmeans_core.errors import counted
from kmeans_core.numbers import percent
from kmeans_core.stories.story import Story


def trace_report(story: Story) -> Iterator[str]:
    run, data = story.run, story.data
    one = data.singular or "point"
    yield f"Start: {_start(run, data)}\n"
    yield f"{'Round':>5} {'Switched':>9} {'Inertia assigned':>18} {'Inertia updated':>18}"
    for i, each in enumerate(run.rounds, 1):
        yield f"{i:5} {each.switched:9} {each.inertia_assigned:18.8g} {each.inertia:18.8g}"
        for rescue in each.rescues:
            yield f"{'':5} Empty cluster {rescue.cluster + 1} took {one} {rescue.point + 1}."
    outcome = "Settled" if run.converged else "Stopped unsettled"
    yield f"\n{outcome} after {counted(len(run.rounds), 'round')}, at inertia {run.inertia:.8g}.\n"
    yield from centroid_table(story)
    if data.log:
        yield "\nThe centroids are means of logarithms, turned back into the columns' units."
    if data.truth is not None:
        chance = "" if beats_chance(run.labels, data.truth) else ", no better than chance"
        yield f"\nMatches the true groups: {percent(truth_match(run.labels, data.truth))}{chance}"


def _start(run: Trace, data: Dataset) -> str:
    """The centroids as --start takes them, or else their rows where that is too long to read."""
    exact = "; ".join(", ".join(f"{x:.10g}" for x in row) for row in data.to_units(run.start))
    if run.seeding is None or len(exact) <= 2 * WIDTH:
        return exact
    draws = sorted(run.seeding.draws, key=lambda draw: draw.cluster)
    rows = ", ".join(str(data.row_numbers[draw.point]) for draw in draws)
    return f"{'rows' if run.k > 1 else 'row'} {rows} of {data.name}"
