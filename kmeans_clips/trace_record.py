"""A trace as plain data, in the form of `trace --json`."""

from typing import Any

from kmeans_core.algorithm.matching import truth_match
from kmeans_core.algorithm.trace import Round, Trace
from kmeans_core.data.dataset import Dataset

FORMAT = 1


def trace_record(run: Trace, data: Dataset) -> dict[str, Any]:
    """Centroids are in the file's units, inertia in the clustered space. Labels stay arrays."""
    record = {
        "format": FORMAT,
        "columns": list(data.columns),
        "scaled": data.scaled,
        "log": data.log,
        "n": data.n,
        "rows_dropped": data.rows_dropped,
        "left_out": {reason: len(rows) for reason, rows in sorted(data.left_out.items())},
        "k": run.k,
        "start": data.to_units(run.start).tolist(),
        "rounds": [_round_record(each, data) for each in run.rounds],
        "converged": run.converged,
        "inertia": run.inertia,
        "sizes": run.sizes.tolist(),
    }
    if run.seeding is not None:
        record |= vars(run.seeding) | {"draws": [vars(draw) for draw in run.seeding.draws]}
    if data.truth is not None:
        record["truth_match"] = truth_match(run.labels, data.truth)
    return record


def _round_record(each: Round, data: Dataset) -> dict[str, Any]:
    record = {
        "labels": each.packed_labels,
        "switched": each.switched,
        "inertia_assigned": each.inertia_assigned,
        "centroids": data.to_units(each.centroids).tolist(),
        "inertia": each.inertia,
    }
    if each.rescues:
        record["rescues"] = [vars(rescue) for rescue in each.rescues]
    return record
