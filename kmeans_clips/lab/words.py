"""What the page says about a run and its steps."""

from kmeans_core.algorithm.trace import Trace
from kmeans_core.errors import counted
from kmeans_core.numbers import percent
from kmeans_core.search.survey import reaches, trapped
from kmeans_core.stories.lab import LabStory, Step
from kmeans_scenes.start_names import start_heading


def start_name(run: Trace) -> str:
    if run.seeding is None:
        return "Given start"
    kind = start_heading(run.seeding.init)
    several = f", best of {run.seeding.restarts}" * (run.seeding.restarts > 1)
    return f"{kind}, seed {run.seeding.seed}{several}"


def heading(run: Trace, step: Step) -> str:
    if _is_last(run, step):
        return f"{'Settled' if run.converged else 'Stopped'} in round {step.round:,}"
    return f"Round {step.round:,}" if step.round else "Start"


def caption(story: LabStory, run: Trace, step: Step) -> str:
    if step.phase == "start":
        return f"{start_name(run)}: {counted(run.k, 'centroid')}, and no groups yet."
    each = run.rounds[step.round - 1]
    if _is_last(run, step):
        return _ending(story, run)
    if step.phase == "update" and each.rescues:
        return "An empty cluster takes the farthest point. Centroids move to the means."
    if step.phase == "update":
        return "Each centroid moves to the mean of its points."
    if step.round == 1:
        return "Every point joins its nearest centroid."
    if not each.switched:
        return "No point is nearer to another centroid, so none switches."
    return f"{counted(each.switched, 'point switches', 'points switch')} to a nearer centroid."


def excess(story: LabStory, run: Trace) -> str:
    """How far above the best a run ends, for the list of starts."""
    if run.inertia <= story.best * (1 + 1e-9):
        return "best"
    return f"+{percent(run.inertia / story.best - 1)}" if story.best else "worse"


def _ending(story: LabStory, run: Trace) -> str:
    if not run.converged:
        return "We stop here, though points still switch."
    gap = excess(story, run)
    if gap == "best":
        return "Nothing moves. This is the best answer found."
    if reaches(run.inertia, story.best):
        return "Nothing moves. This is within 1% of the best answer found."
    verdict = "Trapped" if trapped(run.inertia, story.best) else "Nothing moves"
    return f"{verdict}: inertia stays {gap[1:] + ' ' if story.best else ''}above the best found."


def _is_last(run: Trace, step: Step) -> bool:
    return step.phase == "update" and step.round == len(run.rounds)
