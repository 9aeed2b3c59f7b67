"""What the voice says about a case. Each built-in set has its own words, so that none repeat."""

from dataclasses import dataclass, replace

from kmeans_core.search.rivals import DbscanAnswer
from kmeans_core.stories.limits import Case, Rival
from kmeans_core.stories.limits.assumptions import Cause
from kmeans_scenes.words import _, ngettext

MANY_TIMES = 100  # From this ratio on, no figure is given.


@dataclass(frozen=True)
class CaseScript:
    """Templates that hold from any start."""

    groups: str
    truth: str  # while the true groups move to the panel
    question: str
    settling: str
    wrong: str
    no_line: str
    true_inertia: str


def script_of(case: Case) -> CaseScript:
    general = CaseScript(
        groups=_("We already know the true group of each point here, and the colours show it."),
        truth=_("We’ll keep the true groups at the side, and show k-means only the positions."),
        question=_("Will it find them?"),
        settling=_("It settles as it always does, with no warning that anything is wrong."),
        wrong=ngettext(
            "But {count} point ends up in the wrong cluster, so the match is {match}.",
            "But {count} points end up in the wrong cluster, so the match is {match}.",
            int(case.wrong.sum()),
        ),
        no_line=_("We tried many straight borders, and even the best mixes up two of the groups."),
        true_inertia=_("Measured from their own means, the true groups have a higher inertia."),
    )
    match case.built_in:
        case "moons":
            return replace(
                general,
                groups=_("Here are two groups that anyone can see, shaped like moons."),
                wrong=_(
                    "But each moon has lost its tip to the other cluster, "
                    "so only {match} of the points match their true group."
                ),
                no_line=_(
                    "Turn that line any way you like, and it still fails, "
                    "because the moons curl around each other."
                ),
            )
        case "rings":
            return replace(
                general,
                groups=_("Here, one group completely surrounds the other."),
                truth=_("There is a clear gap between them, all the way around."),
                question=_("Where would you put the border?"),
                settling=_("k-means just slices the picture in half."),
                wrong=_(
                    "About half the points are in the wrong cluster, as if we had tossed a coin."
                ),
                no_line=_(
                    "No line can work, because a side that holds the whole outer ring "
                    "must hold everything inside it too."
                ),
                true_inertia=_(
                    "The true rings score worse, because both means lie in the middle, "
                    "far from the outer ring."
                ),
            )
        case "stretched":
            return replace(
                general,
                groups=_("These three groups are long and thin."),
                truth=_("They don’t curl at all, so straight lines could part them well."),
                question=_("Will k-means find those lines?"),
                settling=_("It settles on quite different ones."),
                wrong=_("Its borders cut across the groups, instead of passing between them."),
            )
        case "uneven":
            return replace(
                general,
                groups=_("Here are two round blobs, one wide and one tight."),
                truth=_("Nothing is curved or stretched, so this looks like an easy job."),
                question=_("Will the border pass between them?"),
                settling=_("It comes to rest inside the wide one."),
                wrong=_("This whole slice has gone to the tight group’s cluster."),
            )
    return general


def real_shape(case: Case) -> str:
    """How the groups differ from the round, equal blobs that k-means favours."""
    assert case.diagnosis
    has_figure = case.diagnosis.times < MANY_TIMES
    if case.cause == Cause.SIMILAR_SPREAD:
        if has_figure:
            return _("But of these two true groups, one is {times} times as wide as the other.")
        return _("But of these two true groups, one is many times as wide as the other.")
    if not has_figure:
        return _("But this group is so long and thin that it is nearly a line.")
    if case.built_in and case.true_inertia > case.run.inertia:
        return _(
            "This group is {times} times as long as it is wide, "
            "and chopping up such groups shortens the distances."
        )
    return _("But this group is {times} times as long as it is wide.")


def idea_of(rival: Rival) -> tuple[str, str]:
    """A method's name, and how it works."""
    ideas = {
        "dbscan": (
            _("Another method, called DBSCAN, has no centroids at all."),
            _(
                "It grows each cluster from neighbour to neighbour, wherever points are crowded, "
                "and stops at a gap."
            ),
        ),
        "mixture": (
            _("Another method is called a Gaussian mixture."),
            _(
                "It gives each cluster a cloud with its own size and shape, "
                "and asks which cloud each point most likely came from."
            ),
        ),
        "spectral": (
            _("Another method is called spectral clustering."),
            _(
                "It links each point to its nearest neighbours, "
                "and tries to split that web where few links have to be cut."
            ),
        ),
    }
    return ideas[rival.answer.key]


def in_brief(rival: Rival) -> str:
    """A method's name, its idea and its match, in one sentence."""
    sentences = {
        "dbscan": _(
            "A method called DBSCAN grows clusters from neighbour to neighbour, "
            "through crowded areas, and it matches {rival_match}."
        ),
        "mixture": _(
            "A method called a Gaussian mixture gives each cluster its own size and shape, "
            "and it matches {rival_match}."
        ),
        "spectral": _(
            "A method called spectral clustering links near neighbours, "
            "then cuts that web where it is thin, and it matches {rival_match}."
        ),
    }
    return sentences[rival.answer.key]


def on_meeting_again(case: Case) -> str:
    """On the tour, for a method that an earlier set introduced."""
    sentences: dict[str | None, str] = {
        "rings": _("DBSCAN just follows each ring around, and never jumps the gap."),
        "stretched": _("DBSCAN does well, but it leaves out the lonely grey points as noise."),
        "uneven": _("The mixture makes one cloud wide and one tight, so it wins that edge back."),
    }
    return sentences[case.built_in]


def result_of(case: Case, rival: Rival) -> str:
    if rival.match <= rival.chance:
        return _("Here it matches {rival_match}, which is no better than chance.")
    if leaves_noise(rival):
        return _("It leaves out the grey points as noise, and matches {rival_match}.")
    if case.built_in in ("moons", "rings"):
        return _("So it can follow a curve, and it matches {rival_match}.")
    return _("Here it matches {rival_match}.")


def leaves_noise(rival: Rival) -> bool:
    return isinstance(rival.answer, DbscanAnswer) and bool((rival.answer.labels < 0).mean() > 0.01)


def lesson_of(case: Case) -> str:
    lessons = {
        None: _("So the clusters that k-means finds need not be the groups that we have in mind."),
        Cause.FAR_POINTS: _("Before you change the method, check the data for far points."),
        Cause.UNITS: _("Before you change the method, check the units of your columns."),
        Cause.OVERLAP: _("Where groups overlap, position alone cannot always tell them apart."),
        Cause.STRAIGHT_BORDERS: _(
            "If no straight border separates two groups, k-means cannot find them, from any start."
        ),
        Cause.ROUND_BLOBS: _("So when groups are long and thin, k-means may cut across them."),
        Cause.SIMILAR_SPREAD: _(
            "So when one group is much wider than its neighbour, k-means may misplace the border."
        ),
    }
    return lessons[case.cause]
