"""The list of clips. Stories and scenes are named, not imported, so that listing is quick."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from importlib import import_module
from pkgutil import resolve_name
from types import ModuleType

from kmeans_clips.loading import load_data, make_request
from kmeans_clips.notes import errors_with_options
from kmeans_clips.settings import (
    MOST_CLUSTERS_DRAWN,
    BisectorSettings,
    ChooseKSettings,
    ClipSettings,
    LimitsSettings,
    LookSettings,
    QuizSettings,
    RunSettings,
    ScalingSettings,
)
from kmeans_core.algorithm.trace import Trace
from kmeans_core.data.dataset import Dataset
from kmeans_core.errors import InputError
from kmeans_core.search.request import Request
from kmeans_core.stories.naming import Naming
from kmeans_core.stories.story import Story
from kmeans_scenes.lecture.cards import Introduction, RecapCard
from kmeans_scenes.words import N_


@dataclass(frozen=True)
class Clip:
    """Its story is in `kmeans_core.stories.NAME`; its picture and words in `kmeans_scenes.NAME`."""

    name: str
    summary: str  # for --help and for a course's page
    settings: type[LookSettings] = ClipSettings
    pick_k: Callable[[Dataset, int | None], int | None] = lambda data, k: k
    shows_one_run: bool = False  # so a lecture's options for the start apply to it

    @property
    def scene(self) -> str:
        return f"kmeans_scenes.{self._module}:{self.name.title().replace('-', '')}Scene"

    def load(self, settings: LookSettings, table: object = None) -> Dataset | None:
        """The clip's data, or None if it brings its own. `table` is an array or a data frame."""
        if isinstance(settings, RunSettings) and (settings.data is not None or table is not None):
            return load_data(settings, table)
        return None

    def request(self, settings: LookSettings, data: Dataset | None) -> Request | None:
        if data is None or not isinstance(settings, RunSettings):
            return None
        k = settings.k
        if not settings.start:
            k = self.pick_k(data, k or (None if data.is_built_in else len(settings.names) or None))
        request = make_request(settings.model_copy(update={"k": k}), data)
        if request.k > MOST_CLUSTERS_DRAWN:
            raise InputError(
                f"A clip can show {MOST_CLUSTERS_DRAWN} clusters at most, not {request.k}. "
                "The trace command takes more."
            )
        return request

    @errors_with_options()
    def tell(self, settings: LookSettings, request: Request | None) -> Story:
        """`tell` gets the request, if there is one, and the clip's own settings by name."""
        tell: Callable[..., Story] = resolve_name(f"kmeans_core.stories.{self._module}:tell")
        own = {name: value for name, value in settings if name not in ClipSettings.model_fields}
        if request is None:
            return tell(**own)
        story = tell(request, **own)
        if isinstance(settings, RunSettings) and settings.names:
            return replace(story, naming=Naming(settings.names, self._named_run(story, request)))
        return story

    def _named_run(self, story: Story, request: Request) -> Trace:
        """Names are for the clusters that `loop` shows, so that they mean the same in any clip."""
        from kmeans_core.stories.loop import teaching_run  # Most clips need no other's story.

        if not self.shows_one_run:
            # The options for the start may then ask for a trap.
            return teaching_run(Request(request.data, request.k, palette=request.numbering))[0]
        return teaching_run(request)[0] if story.data.flattened_from else story.run

    def introduce(self, story: Story) -> Introduction:
        introduction: Introduction = self._in_lectures.introduce(story)
        return introduction

    def recap(self, story: Story) -> RecapCard:
        lesson: RecapCard = self._in_lectures.recap(story)
        return lesson

    @property
    def _in_lectures(self) -> ModuleType:
        return import_module(f"kmeans_scenes.{self._module}.lecture")

    @property
    def _module(self) -> str:
        return self.name.replace("-", "_")


def _one_for_each_group(data: Dataset, k: int | None) -> int | None:
    if data.truth is None:
        raise InputError("This clip compares with known groups: name their column with --truth.")
    return k or int(data.truth.max()) + 1


def _any_that_fits(data: Dataset, k: int | None) -> int:
    return data.distinct(k or data.k or 1)


CLIPS = {
    clip.name: clip
    for clip in (
        Clip("loop", N_("Lloyd’s loop: assign, update, repeat."), shows_one_run=True),
        Clip(
            "voronoi", N_("Why the borders are straight and the cells convex."), shows_one_run=True
        ),
        Clip("bisector", N_("The algebra of the border between two means."), BisectorSettings),
        Clip("trap", N_("Two starts, two answers: a local optimum.")),
        Clip("seeding", N_("k-means++, draw by draw.")),
        Clip("mean", N_("Why the mean is the best centroid."), shows_one_run=True),
        Clip("proof", N_("Why the loop must stop."), shows_one_run=True),
        Clip("landscape", N_("Inertia as a map with several valleys.")),
        Clip("restarts", N_("What more starts, and better ones, buy.")),
        Clip("cost", N_("What one round costs."), shows_one_run=True),
        Clip("limits", N_("Shapes that k-means gets wrong."), LimitsSettings, _one_for_each_group),
        Clip("kernel", N_("Lifting rings until a flat cut separates them."), LookSettings),
        Clip("scaling", N_("Why columns in different units are standardised."), ScalingSettings),
        Clip("choose-k", N_("The elbow and the silhouette."), ChooseKSettings, _any_that_fits),
        Clip("profile", N_("What the clusters mean, column by column."), shows_one_run=True),
        Clip("quiz", N_("Questions, with a pause before each answer."), QuizSettings),
    )
}
