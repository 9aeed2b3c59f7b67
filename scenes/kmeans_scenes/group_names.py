"""What the known groups are called on screen. Imports no Manim."""

from collections.abc import Mapping, Sequence

from kmeans_core.data.dataset import Dataset
from kmeans_core.numbers import whole
from kmeans_scenes.direction import direction
from kmeans_scenes.subtitle import translated_name
from kmeans_scenes.words import _

_ANSWERS = {"yes", "no", "true", "false"}


def group_names(data: Dataset) -> tuple[str, ...]:
    """A bare code gets a word before it, or it would be taken for a cluster's number."""
    names = data.group_names
    # Note: Never shown. The answers that a table in your language may hold, with commas between.
    answers = _ANSWERS | {each.strip().casefold() for each in _("yes, no, true, false").split(",")}
    if {name.casefold() for name in names} <= answers:
        answer, column = _("{column} = {value}"), translated_name(data, data.truth_column)
        return tuple(answer.format(column=column, value=name) for name in names)
    return tuple(_("Group {code}").format(code=name) if _is_code(name) else name for name in names)


def shortened(names: Sequence[str], most: int) -> tuple[str, ...]:
    """To at most this many characters, cut at a place that keeps them apart, if there is one."""
    for head in (most - 1, most // 2, 0):
        tail = most - 1 - head
        cut = tuple(
            f"{name[:head].rstrip()}…{name[len(name) - tail :].lstrip()}"
            if len(name) > most
            else name
            for name in names
        )
        if len(set(cut)) == len(set(names)):
            return cut
    return tuple(names)


def first_that_fits(captions: Sequence[str], facts: Mapping[str, object]) -> str:
    """Of templates that say less and less, the first that the names do not make too long."""
    written = {key: whole(each) if isinstance(each, int) else each for key, each in facts.items()}
    longest = direction().language.longest_caption
    fitting = (each for each in captions if len(each.format_map(written)) <= longest)
    return next(fitting, captions[-1])


def _is_code(name: str) -> bool:
    return not any(map(str.isalpha, name)) or (len(name) == 1 and name.isascii())
