"""The captions that depend on the case."""

from kmeans_core.search.rivals import DbscanAnswer, MixtureAnswer
from kmeans_core.stories.limits import Case, Rival
from kmeans_core.stories.limits.assumptions import Cause, Diagnosis
from kmeans_scenes.limits.script import MANY_TIMES, leaves_noise
from kmeans_scenes.words import _, ngettext


def groups_caption(case: Case) -> str:
    if case.sampled:
        return ngettext(
            "{k} known group. The picture and rivals use {sample} rows.",
            "{k} known groups. The picture and rivals use {sample} rows.",
            case.run.k,
        )
    if case.built_in:
        captions = {
            "moons": _("Anyone can see two moons."),
            "rings": _("One ring inside another."),
            "stretched": _("Three long, thin groups."),
            "uneven": _("One wide group and one tight one."),
        }
        return captions[case.built_in]
    return ngettext("{n} {noun} in {k} known group.", "{n} {noun} in {k} known groups.", case.run.k)


def cause_caption(found: Diagnosis | None) -> str:
    if found is None:
        return _("No single cause that we tested explains it.")
    match found.cause:
        case Cause.FAR_POINTS:
            return ngettext(
                "Leave out {count} far point, and k-means matches {cured}.",
                "Leave out {count} far points, and k-means matches {cured}.",
                len(found.far),
            )
        case Cause.UNITS:
            return _("The units are to blame: standardised, it matches {cured}.")
        case Cause.OVERLAP:
            return _("The groups overlap: close neighbours often differ.")
        case Cause.STRAIGHT_BORDERS:
            return _("k-means draws straight borders, and none of them fits.")
        case Cause.ROUND_BLOBS:
            if found.times < MANY_TIMES:
                return _("k-means assumes round blobs, not one stretched {times} to 1.")
            return _("k-means assumes round blobs, and one is nearly a line.")
        case Cause.SIMILAR_SPREAD:
            if found.times < MANY_TIMES:
                return _("k-means assumes similar spread; one is {times} times as wide.")
            return _("k-means assumes similar spread; one is many times as wide.")


def naming_the_cause(found: Diagnosis) -> list[str]:
    """Captions that name the group to blame, the longest first."""
    if found.times >= MANY_TIMES:
        return []
    if found.cause == Cause.ROUND_BLOBS:
        return [
            _("k-means assumes round blobs; {group} is stretched {times} to 1."),
            # Note: {group} is a group's name, of any gender. Its length is {times} times its width.
            _("{group} is not round, but stretched {times} to 1."),
        ]
    if found.cause == Cause.SIMILAR_SPREAD:
        return [
            _("The spreads differ: {group} is {times} times as wide as {other}."),
            _("{group} is {times} times as wide as {other}."),
        ]
    return []


def rival_caption(rival: Rival) -> str:
    if rival.match <= rival.chance:
        return _("{method} gets {rival_match}, no better than chance.")
    if isinstance(rival.answer, MixtureAnswer):
        return _("A Gaussian mixture gives each cluster its own shape: {rival_match}.")
    if not isinstance(rival.answer, DbscanAnswer):
        return _("Spectral clustering cuts a web of neighbours: {rival_match}.")
    if leaves_noise(rival):
        return _("DBSCAN matches {rival_match}, and leaves grey strays as noise.")
    return _("DBSCAN follows chains of close neighbours: {rival_match}.")
