"""The caption that says how much higher a floor is than the lowest. Imports no Manim."""

from decimal import ROUND_DOWN, Context

from kmeans_core.algorithm.distances import times
from kmeans_core.numbers import number, percent
from kmeans_core.stories.landscape import Floor
from kmeans_scenes.excess import COUNTLESS, DOUBLE, excess
from kmeans_scenes.words import _, ngettext


def stuck_caption(floor: Floor, lowest: Floor) -> tuple[str, dict[str, object]]:
    """A template, and its placeholders. Only a course's own caption uses {higher}."""
    count, ratio = len(floor.descents), times(floor.inertia, lowest.inertia)
    if not floor.level and not floor.narrow and ratio < COUNTLESS:
        # What follows "at least" must not be rounded up.
        ratio = 1 + _two_digits_down(ratio - 1) if ratio < DOUBLE else _two_digits_down(ratio)
    facts: dict[str, object] = {"count": count, "higher": _higher(floor, ratio)}
    if ratio < DOUBLE:
        return _as_a_share(floor, count), facts | {"share": percent(ratio - 1)}
    if ratio < COUNTLESS:
        return _as_a_multiple(floor, count), facts | {"times": number(ratio, 2)}
    caption = ngettext(
        "{count} run gets stuck with far more inertia.",
        "{count} runs get stuck with far more inertia.",
        count,
    )
    return caption, facts


def _two_digits_down(value: float) -> float:
    return float(Context(prec=2, rounding=ROUND_DOWN).create_decimal(str(round(value, 12))))


def _as_a_share(floor: Floor, count: int) -> str:
    if floor.level:
        return ngettext(
            "{count} run gets stuck with {share} more inertia.",
            "{count} runs get stuck with {share} more inertia.",
            count,
        )
    if floor.narrow:
        return ngettext(
            "{count} run gets stuck with about {share} more inertia.",
            "{count} runs get stuck with about {share} more inertia.",
            count,
        )
    return ngettext(
        "{count} run gets stuck with at least {share} more inertia.",
        "{count} runs get stuck with at least {share} more inertia.",
        count,
    )


def _as_a_multiple(floor: Floor, count: int) -> str:
    if floor.level:
        return ngettext(
            "{count} run gets stuck with {times} times the inertia.",
            "{count} runs get stuck with {times} times the inertia.",
            count,
        )
    if floor.narrow:
        return ngettext(
            "{count} run gets stuck with about {times} times the inertia.",
            "{count} runs get stuck with about {times} times the inertia.",
            count,
        )
    return ngettext(
        "{count} run gets stuck with at least {times} times the inertia.",
        "{count} runs get stuck with at least {times} times the inertia.",
        count,
    )


def _higher(floor: Floor, ratio: float) -> str:
    if floor.level or ratio >= COUNTLESS:
        return excess(ratio)
    # Note: {excess} is “77% more” or “16 times the”, and “inertia” follows.
    words = _("about {excess}") if floor.narrow else _("at least {excess}")
    return words.format(excess=excess(ratio))
