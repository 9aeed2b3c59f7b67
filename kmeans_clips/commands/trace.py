"""`kmeans-clips trace`."""

import sys
from collections.abc import Iterator
from typing import Any

import click

from kmeans_clips.commands.options import from_options, parameters, say
from kmeans_clips.loading import load_data, make_request, reading_report
from kmeans_clips.settings import RunSettings
from kmeans_clips.to_json import json_pieces
from kmeans_clips.trace_record import trace_record
from kmeans_core.algorithm.chance import beats_chance
from kmeans_core.algorithm.matching import truth_match
from kmeans_core.algorithm.trace import Trace
from kmeans_core.arrays import Floats
from kmeans_core.data.dataset import Dataset
from kmeans_core.errors import counted
from kmeans_core.numbers import percent


@click.command(params=parameters(RunSettings))
@click.option("--json", "as_json", is_flag=True, help="Print the whole trace as JSON.")
def trace(as_json: bool, **options: Any) -> None:
    """Print a run, round by round."""
    settings = from_options(RunSettings, options)
    data = load_data(settings)
    say(*reading_report(data))
    run = make_request(settings, data).run()
    if as_json:
        sys.stdout.writelines(json_pieces(trace_record(run, data)))
        click.echo()
    else:
        click.echo("\n".join(_report(run, data)))


def _report(run: Trace, data: Dataset) -> Iterator[str]:
    def written(centroid: Floats) -> str:
        return ", ".join(f"{value:.10g}" for value in data.to_units(centroid))

    yield f"Start: {'; '.join(map(written, run.start))}\n"
    yield f"{'Round':>5} {'Switched':>9} {'Inertia assigned':>18} {'Inertia updated':>18}"
    for i, each in enumerate(run.rounds, 1):
        yield f"{i:5} {each.switched:9} {each.inertia_assigned:18.8g} {each.inertia:18.8g}"
        for rescue in each.rescues:
            yield f"{'':5} Empty cluster {rescue.cluster + 1} took point {rescue.point + 1}."
    outcome = "Settled" if run.converged else "Stopped unsettled"
    yield f"\n{outcome} after {counted(len(run.rounds), 'round')}, at inertia {run.inertia:.8g}."
    for j, (centroid, size) in enumerate(zip(run.centroids, run.sizes.tolist(), strict=True), 1):
        yield f"Cluster {j}: {counted(size, 'point')} around {written(centroid)}"
    if data.truth is not None:
        chance = "" if beats_chance(run.labels, data.truth) else ", no better than chance"
        yield f"Matches the true groups: {percent(truth_match(run.labels, data.truth))}{chance}"
