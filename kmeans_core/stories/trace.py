"""`trace`: the run that the options name, and how it stands to the one that a clip would find."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from kmeans_core.algorithm.distances import Cloud, inertia
from kmeans_core.algorithm.lloyd import same_partition
from kmeans_core.algorithm.trace import Trace
from kmeans_core.arrays import Floats, sample_rows
from kmeans_core.search.request import Request
from kmeans_core.search.survey import SAMPLE_ROWS, Survey, reaches
from kmeans_core.stories.loop import teaching_run
from kmeans_core.stories.naming import Naming
from kmeans_core.stories.story import Story

_SMALL = 100_000  # Up to this many values, a clip's whole search is quick.


@dataclass(frozen=True, eq=False, kw_only=True)
class TraceStory(Story):
    as_started: Trace  # the same run, its clusters in the order of the start
    rival: Trace | None = None  # what a clip finds, if that is lower or would be taken for this run

    @property
    def is_beaten(self) -> bool:
        return self.rival is not None and not reaches(self.run.inertia, self.rival.inertia)


def tell(request: Request, names: tuple[str, ...] = (), thorough: bool = False) -> TraceStory:
    """A large table is searched only if a sample promises a lower ending, or to be `thorough`."""
    data, as_started = request.data, request.run()
    run = request.numbered(as_started)
    found = cache(lambda: teaching_run(Request(data, request.k))[0])
    story = TraceStory(data=data, runs=(run,), as_started=as_started)
    if names:
        story = replace(story, naming=Naming(names, found() if request.open else run))
    must_compare = request.open and (thorough or bool(names))
    if must_compare or data.values.size <= _SMALL or _a_sample_does_better(data.points, run):
        compared = replace(story, rival=found())
        if compared.is_beaten or (request.open and not same_partition(run.labels, found().labels)):
            return compared
    return story


def _a_sample_does_better(points: Floats, run: Trace) -> bool:
    """Whether a sample's best centroids cost all rows less, even before they settle on them."""
    sample = points[sample_rows(len(points), SAMPLE_ROWS)]
    if len(np.unique(sample, axis=0)) < run.k:
        return False
    centroids = Survey(sample, run.k).best.centroids
    return not reaches(run.inertia, inertia(points, centroids, Cloud(points).nearest(centroids)))
