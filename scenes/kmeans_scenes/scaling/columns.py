"""How the clip writes the names of columns, and their shares. Imports no Manim."""

from kmeans_core.data.dataset import Dataset
from kmeans_core.numbers import percent
from kmeans_core.stories.scaling import SHORT_NAME
from kmeans_scenes.parts.axis_names import shortened
from kmeans_scenes.parts.writing import isolated
from kmeans_scenes.subtitle import column_names, spoken_name
from kmeans_scenes.words import _

_LEAST_SHARE = 1e-5


def name_of(data: Dataset, column: int, length: int = SHORT_NAME) -> str:
    """Under `log` the clip works in logarithms throughout, so the name says that."""
    names = column_names(data)
    if not data.log:
        return isolated(shortened(names[column], names, length))
    form = _("log(1 + {column})") if data.log_of_one_plus[column] else _("log({column})")
    room = max(length - len(form.format(column="")), 4)
    return form.format(column=isolated(shortened(names[column], names, room)))


def spoken_name_of(data: Dataset, column: int) -> str:
    name = spoken_name(column_names(data)[column])
    # Note: Spoken: the logarithm of a column.
    return _("log {column}").format(column=name) if data.log else name


def share_in_words(share: float, digits: int = 2) -> str:
    """Units far apart would otherwise give a row of nines or zeros."""
    if share < _LEAST_SHARE:
        return f"<{percent(_LEAST_SHARE)}"
    return (
        f">{percent(1 - _LEAST_SHARE, 5)}" if share > 1 - _LEAST_SHARE else percent(share, digits)
    )
