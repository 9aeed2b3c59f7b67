"""What a scene receives: finished runs, and every fact that it may state about them."""

from dataclasses import dataclass

from kmeans_core.algorithm.trace import Trace
from kmeans_core.data.dataset import Dataset
from kmeans_core.stories.naming import Naming


@dataclass(frozen=True, eq=False)
class FoundRun:
    """A run that was searched for, which the lecturer may want to ask for by its settings."""

    run: Trace
    data: Dataset
    purpose: str = "To get this run again"


Note = str | FoundRun  # Words name a setting as an error does.


@dataclass(frozen=True, eq=False, kw_only=True)
class Story:
    data: Dataset
    runs: tuple[Trace, ...]  # the runs shown, clusters in their on-screen order
    notes: tuple[Note, ...] = ()  # for the lecturer
    naming: Naming | None = None

    @property
    def run(self) -> Trace:
        return self.runs[0]

    @property
    def runs_with_data(self) -> tuple[tuple[Trace, Dataset], ...]:
        """Every run that the clip shows, with the data in whose space its centroids lie."""
        return tuple((run, self.data) for run in self.runs)

    def cluster_names(self, run: Trace | None = None) -> tuple[str, ...]:
        """The lecturer's name for each cluster in which `run`, by default the first, ends.

        It is "" where a cluster has none, or is not the one that was named.
        """
        run = run or self.run
        if self.naming is None or len(run.labels) != len(self.naming.run.labels):
            return ("",) * run.k
        return self.naming.of(run.labels)
