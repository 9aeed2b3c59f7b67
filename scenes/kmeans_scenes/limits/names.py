"""What the rival methods and the causes of failure are called."""

from typing import NamedTuple

from kmeans_core.stories.limits import Case, Rival
from kmeans_core.stories.limits.assumptions import Cause
from kmeans_scenes.words import _, pgettext


def method_name(rival: Rival) -> str:
    names = {
        "dbscan": _("DBSCAN"),
        "mixture": _("Gaussian mixture"),
        "spectral": pgettext("clustering method", "Spectral"),
    }
    return names[rival.answer.key]


class CauseName(NamedTuple):
    kind: str  # the panel shows this above the name
    name: str
    title: str  # both in one line


def cause_name(case: Case) -> CauseName:
    cause, assumption = _("Cause"), _("Broken assumption")
    names = {
        None: (cause, _("not clear"), _("Cause: not clear")),
        Cause.FAR_POINTS: (cause, _("far points"), _("Cause: far points")),
        Cause.UNITS: (cause, _("the units"), _("Cause: the units")),
        Cause.OVERLAP: (cause, _("the groups overlap"), _("Cause: the groups overlap")),
        Cause.STRAIGHT_BORDERS: (
            assumption,
            _("straight borders"),
            _("Broken assumption: straight borders"),
        ),
        Cause.ROUND_BLOBS: (assumption, _("round blobs"), _("Broken assumption: round blobs")),
        Cause.SIMILAR_SPREAD: (
            assumption,
            _("similar spread"),
            _("Broken assumption: similar spread"),
        ),
    }
    return CauseName(*names[case.cause])
