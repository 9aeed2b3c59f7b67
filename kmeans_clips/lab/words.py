"""What the page says about a run and its steps."""

from kmeans_core.algorithm.trace import Trace
from kmeans_core.data.dataset import Dataset
from kmeans_core.numbers import Figures, percent, whole
from kmeans_core.search.survey import REACHES, reaches, trapped
from kmeans_core.stories.lab import LabStory, Step
from kmeans_scenes.start_names import start_heading
from kmeans_scenes.words import _, ngettext, pgettext


def view_note(data: Dataset) -> str:
    if data.view.exact:
        return ""
    return ngettext(
        "PCA view of {columns} column: {share} of the variance. Borders would mislead here.",
        "PCA view of {columns} columns: {share} of the variance. Borders would mislead here.",
        data.dimensions,
    ).format(columns=whole(data.dimensions), share=percent(data.view.share))


def run_name(run: Trace) -> str:
    seeding = run.seeding
    if seeding is None:
        return _("Given start")
    if seeding.restarts > 1:
        name = _("{method}, seed {seed}, best of {restarts}")
    else:
        name = _("{method}, seed {seed}")
    # A seed is typed back into --seed, so its digits are not grouped.
    return name.format(
        method=start_heading(seeding.init), seed=seeding.seed, restarts=whole(seeding.restarts)
    )


def heading(run: Trace, step: Step) -> str:
    if step.phase == "start":
        return pgettext("before round 1", "Start")
    if not _is_last(run, step):
        message = _("Round {number}")
    elif run.converged:
        message = _("Settled in round {number}")
    else:
        message = _("Stopped in round {number}")
    return message.format(number=whole(step.round))


def caption(story: LabStory, run: Trace, step: Step) -> str:
    if step.phase == "start":
        return start_caption(run)
    each = run.rounds[step.round - 1]
    if _is_last(run, step):
        return _last_caption(story, run)
    if step.phase == "update" and each.rescues:
        return _("An empty cluster takes the farthest point. Centroids move to the means.")
    if step.phase == "update":
        return _("Each centroid moves to the mean of its points.")
    if step.round == 1:
        return _("Every point joins its nearest centroid.")
    if not each.switched:
        return _("No point is nearer to another centroid, so none switches.")
    return ngettext(
        "{count} point switches to a nearer centroid.",
        "{count} points switch to a nearer centroid.",
        each.switched,
    ).format(count=whole(each.switched))


def start_caption(run: Trace) -> str:
    return ngettext(
        "{start}: {k} centroid, and no groups yet.",
        "{start}: {k} centroids, and no groups yet.",
        run.k,
    ).format(start=run_name(run), k=whole(run.k))


def all_tried(starts: int) -> str:
    """Follows the start's caption once every prepared start of its kind has been shown."""
    message = ngettext("{count} has been tried.", "All {count} have been tried.", starts)
    return message.format(count=whole(starts))


def result(story: LabStory, run: Trace, figures: Figures) -> str:
    """A run's last inertia and how far above the best it is, for the list of starts."""
    inertia = figures(run.inertia)
    if _is_best(story, run):
        return _("{inertia} (best)").format(inertia=inertia)
    if story.best == 0:
        return _("{inertia} (worse)").format(inertia=inertia)
    return _("{inertia} (+{share})").format(inertia=inertia, share=_excess(story, run))


def _last_caption(story: LabStory, run: Trace) -> str:
    if not run.converged:
        return _("We stop here, though points still switch.")
    if _is_best(story, run):
        return _("Nothing moves. This is the best answer found.")
    if reaches(run.inertia, story.best):
        message = _("Nothing moves. This is within {share} of the best answer found.")
        return message.format(share=percent(REACHES - 1))
    if story.best == 0:
        return _("Trapped: inertia stays above the best found.")
    if trapped(run.inertia, story.best):
        message = _("Trapped: inertia stays {share} above the best found.")
    else:
        message = _("Nothing moves: inertia stays {share} above the best found.")
    return message.format(share=_excess(story, run))


def _excess(story: LabStory, run: Trace) -> str:
    return percent(run.inertia / story.best - 1)


def _is_best(story: LabStory, run: Trace) -> bool:
    return run.inertia <= story.best * (1 + 1e-9)


def _is_last(run: Trace, step: Step) -> bool:
    return step.phase == "update" and step.round == len(run.rounds)
