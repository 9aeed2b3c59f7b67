"""What a scene receives: finished runs, and every fact that it may state about them."""

from dataclasses import dataclass

from kmeans_core.algorithm.trace import Trace
from kmeans_core.data.dataset import Dataset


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

    @property
    def run(self) -> Trace:
        return self.runs[0]
