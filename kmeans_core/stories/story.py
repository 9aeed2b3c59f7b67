"""What a scene receives: finished runs, and every fact that it may state about them."""

from dataclasses import dataclass

from kmeans_core.algorithm.trace import Trace
from kmeans_core.data.dataset import Dataset


@dataclass(frozen=True, eq=False, kw_only=True)
class Story:
    data: Dataset
    runs: tuple[Trace, ...]  # the runs shown, clusters in their on-screen order
    notes: tuple[str, ...] = ()  # for the lecturer, such as the options that give a found run

    @property
    def run(self) -> Trace:
        return self.runs[0]


def options_for(run: Trace, data: Dataset) -> str:
    """The command-line options that give this run."""
    if run.seeding is not None:
        return f"--init {run.seeding.init} --seed {run.seeding.seed}"
    rows = (",".join(f"{value:.12g}" for value in row) for row in data.to_units(run.start))
    return f'--start="{";".join(rows)}"'
