"""`landscape`: a small example's valleys on a map, then the floors that the data's runs reach."""

from dataclasses import dataclass
from itertools import chain

import numpy as np

from kmeans_core.algorithm.lloyd import kmeans, lloyd
from kmeans_core.algorithm.matching import order_like
from kmeans_core.algorithm.trace import Trace
from kmeans_core.arrays import Floats
from kmeans_core.data.dataset import Dataset
from kmeans_core.search.request import Request
from kmeans_core.search.survey import affordable_seeds, reaches, trapped
from kmeans_core.stories.landscape.terrain import Terrain, path_of
from kmeans_core.stories.story import Story

RUNS = 30
_TWELVE = (0, 1, 19, 20, 20, 21, 21, 22, 39, 40, 41, 42)
_MAP = (-3.0, 45.0)
_STARTS = ((16.0, 27.0), (14.0, 25.0))  # close together, on the two sides of a divide
_WALKERS_ACROSS = 6
_ONE_LINE = 0.025  # of the range of all endings: a chart cannot tell closer ones apart


@dataclass(frozen=True, eq=False)
class Descent:
    """One of the many runs on the data."""

    half_steps: Floats
    path: Floats  # (rounds, k, d)

    @property
    def inertia(self) -> float:
        return float(self.half_steps[-1])


@dataclass(frozen=True, eq=False)
class Floor:
    """Runs that end within 1% of the first of them, which is the lowest.

    A higher floor also takes in those that would be drawn on the same line.
    """

    descents: tuple[Descent, ...]

    @property
    def inertia(self) -> float:
        return self.descents[0].inertia

    @property
    def level(self) -> bool:
        """Whether they all end at the very same inertia."""
        return self.descents[-1].inertia <= self.inertia * (1 + 1e-9)

    @property
    def narrow(self) -> bool:
        """Whether they all end within 5% of its inertia."""
        return self.descents[-1].inertia <= 1.05 * self.inertia


@dataclass(frozen=True, eq=False, kw_only=True)
class LandscapeStory(Story):
    """`runs` settle on the `shown` floors: the lowest, and a higher one if there is one."""

    twelve: Dataset
    terrain: Terrain
    walks: tuple[Trace, ...]  # into the lowest valley, and into the other
    walkers: tuple[Trace, ...]
    floors: tuple[Floor, ...]  # lowest first
    shown: tuple[Floor, ...]

    @property
    def descents(self) -> list[Descent]:
        return [descent for floor in self.floors for descent in floor.descents]

    @property
    def fits_exactly(self) -> bool:
        """Whether each cluster of the best run holds only copies of one point."""
        points, labels = self.data.points, self.run.labels
        return all(not np.ptp(points[labels == j], axis=0).any() for j in np.unique(labels))


def tell(request: Request) -> LandscapeStory:
    twelve = Dataset(np.array(_TWELVE, dtype=float)[:, None], ("position",), name="twelve")
    terrain = Terrain(twelve.points, *_MAP)
    floors = _floors(_descents(request))
    shown = _floors_to_show(floors)
    return LandscapeStory(
        data=request.data,
        runs=_answers(request, shown),
        notes=("Each curve is one run, so `restarts` is not used.",)
        if request.restarts > 1
        else (),
        twelve=twelve,
        terrain=terrain,
        walks=tuple(terrain.walk(np.array(start)) for start in _STARTS),
        walkers=tuple(terrain.walk(start) for start in _scattered_starts()),
        floors=floors,
        shown=shown,
    )


def _scattered_starts() -> Floats:
    """A jittered grid, so that no part of the map goes without a walker."""
    ticks = np.linspace(2, 40, _WALKERS_ACROSS)
    grid = np.stack(np.meshgrid(ticks, ticks), axis=-1).reshape(-1, 2)
    return np.asarray(grid + np.random.RandomState(0).uniform(-2, 2, grid.shape))


def _descents(request: Request) -> list[Descent]:
    """A start given by hand is one of them."""
    given = [] if request.start is None else [request.start]
    points, k = request.data.points, request.k
    count = min(RUNS, affordable_seeds(points, k) // 2)
    seeds = ((request.seed or 0) + np.arange(count - len(given))) % 2**32
    drawn = (kmeans(points, k, request.init or "random", seed) for seed in seeds.tolist())
    runs = chain((lloyd(points, start) for start in given), drawn)
    return [Descent(run.half_steps, path_of(run)) for run in runs]


def _floors(descents: list[Descent]) -> tuple[Floor, ...]:
    first, *rest = ordered = sorted(descents, key=lambda each: each.inertia)
    floors, blur = [[first]], _ONE_LINE * (ordered[-1].inertia - first.inertia)
    for descent in rest:
        level = floors[-1][0].inertia
        if reaches(descent.inertia, level) or (len(floors) > 1 and descent.inertia < level + blur):
            floors[-1].append(descent)
        else:
            floors.append([descent])
    return tuple(Floor(tuple(floor)) for floor in floors)


def _floors_to_show(floors: tuple[Floor, ...]) -> tuple[Floor, ...]:
    """The lowest, and the busiest of those that are far worse, or else of all the rest."""
    lowest, *higher = floors
    if not higher:
        return (lowest,)
    return lowest, max(higher, key=lambda f: (trapped(f.inertia, lowest.inertia), len(f.descents)))


def _answers(request: Request, floors: tuple[Floor, ...]) -> tuple[Trace, ...]:
    starts = (floor.descents[0].path[0] for floor in floors)
    lowest, *higher = (lloyd(request.data.points, start) for start in starts)
    lowest = request.numbered(lowest)
    return lowest, *(run.reordered(order_like(run.centroids, lowest.centroids)) for run in higher)
