"""What the data is called, and the line that says what a picture shows. Imports no Manim."""

import re
from dataclasses import replace

from kmeans_core.data.builtin import is_customers
from kmeans_core.data.dataset import Dataset
from kmeans_core.numbers import whole
from kmeans_scenes.words import N_, _, ngettext

MOST_POINTS = 5000  # Of more, a picture draws a sample.
# The built-in data's columns. A lecturer's own names are never translated.
_OUR_COLUMNS = {
    # Note: A column of made-up data: how much a customer uses a product.
    "six": (N_("engagement"),),
    "twelve": (N_("position"),),
    "customers": (N_("income"), N_("spending")),
    "iris": (
        N_("sepal length (cm)"),
        N_("sepal width (cm)"),
        N_("petal length (cm)"),
        N_("petal width (cm)"),
        # Note: The column that holds an iris's species.
        N_("species"),
    ),
    "wine": (
        N_("alcohol"),
        # Note: A column of the wine data. Write spaces for the underscores, here and in the others.
        N_("malic_acid"),
        N_("ash"),
        N_("alcalinity_of_ash"),
        N_("magnesium"),
        N_("total_phenols"),
        N_("flavanoids"),
        N_("nonflavanoid_phenols"),
        N_("proanthocyanins"),
        N_("color_intensity"),
        N_("hue"),
        N_("od280/od315_of_diluted_wines"),
        N_("proline"),
        # Note: The column that holds a wine's variety of grape.
        N_("cultivar"),
    ),
}


def noun(data: Dataset, count: int | None = None) -> str:
    """What its rows are called: `count` of them, or else all."""
    count = data.n if count is None else count
    if data.singular:
        return data.singular if count == 1 else data.noun
    nouns = {
        "points": ngettext("point", "points", count),
        "customers": ngettext("customer", "customers", count),
        "built-in customers": ngettext("built-in customer", "built-in customers", count),
        "flowers": ngettext("flower", "flowers", count),
        "wines": ngettext("wine", "wines", count),
        "means": ngettext("mean", "means", count),
    }
    return nouns.get(data.noun, data.noun)


def spoken_noun(data: Dataset) -> tuple[str, str]:
    """For one row and for several. A lecture says only once that its data is built in."""
    data = replace(data, noun=data.noun.removeprefix("built-in "))
    return noun(data, 1), noun(data, 2)


def spoken_name(column: str) -> str:
    """A column's name as one says it: bill_length_mm is bill length (mm)."""
    column = re.sub(r"(?<=\w\w)_([mck]m|[mk]?g)$", r" (\1)", column)
    return " ".join(re.sub(r"_|(?<=[a-z])\.(?=[A-Za-z])", " ", column).split()) or column


def column_names(data: Dataset) -> tuple[str, ...]:
    if data.axis_names:
        return data.axis_names
    if data.original:
        # Note: A principal component, as the name of a column.
        return tuple(_("PC {number}").format(number=whole(number)) for number in (1, 2))
    # Programs that export a year as a decimal number write the heading 2021.0.
    return tuple(
        re.sub(r"^([12]\d{3})\.0$", r"\1", translated_name(data, name)) for name in data.columns
    )


def translated_name(data: Dataset, column: str) -> str:
    """In the clip's language, if the name is ours: of built-in data, or for want of a heading."""
    if numbered := re.fullmatch(r"column (\d+)", column):
        # Note: The name of a column in a table that has no headings.
        return _("column {number}").format(number=numbered[1])
    is_ours = data.is_built_in or data.name == "twelve"
    return _(column) if is_ours and column in _OUR_COLUMNS.get(data.name, ()) else column


def distance_unit(data: Dataset) -> str:
    """What distances are measured in, or "" where that is the columns' own unit."""
    data = data.original or data
    if data.scaled:
        return _("in standard deviations")
    return _("in natural logarithms") if data.log else ""


def describe(data: Dataset, k: int | None = None, size: str | None = None) -> str:
    """The size of the data, and whatever was done to it that changes how the picture reads."""
    data = data.original or data
    facts = [size or _size(data)]
    if k is not None:
        facts.append(f"k = {whole(k)}")
    if data.log:
        # Note: This, “standardised” and “not scaled” describe the data: 150 points · standardised.
        facts.append(_("logarithms"))
    if data.scaled:
        facts.append(_("standardised"))
    elif data.show_axes and data.dimensions > 1 and not is_customers(data):
        facts.append(_("not scaled"))
    return " · ".join(facts)


def _size(data: Dataset) -> str:
    size = _("{n} {noun} ({drawn} drawn)") if _is_sampled(data) else _("{n} {noun}")
    return size.format(n=whole(data.n), noun=noun(data), drawn=whole(MOST_POINTS))


def _is_sampled(data: Dataset) -> bool:
    """Not where a few marks, sized by their counts, stand for all the rows."""
    if data.n <= MOST_POINTS:
        return False
    is_counted = data.dimensions > 1 and data.repeats.matter
    return not (is_counted and len(data.repeats.counts) <= MOST_POINTS)
