"""The three inertias of one round, as bars below the one formula that gives them all."""

from collections.abc import Callable, Sequence

from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape, set_visibility
from kmeans_scenes.engine.tween import Tween, Update
from kmeans_scenes.parts.formula import Formula, quoted
from kmeans_scenes.parts.layout import Stack
from kmeans_scenes.parts.motion import animation, appear, between, dim, morph, together
from kmeans_scenes.parts.text import Text
from kmeans_scenes.theme import mix
from kmeans_scenes.words import _, pgettext

_RECIPE_HEIGHT, _CHAIN_HEIGHT = 160, 84
_WAITING = 0.22  # the visibility of a row before its turn
_RECIPE = (
    "= {{groups: inline(limits(sum)_j)}} "  # not shown as words
    "{{members: inline(limits(sum)_(x in C_j))}} thin {{square: ‖x - mu_j‖^2}}"
)


class Recipe(Part):
    """The formula for inertia, with the same in words below it."""

    def __init__(self, box: Box) -> None:
        at = (box.left, box.top + 44)
        name = Text(_("Inertia"), at, size=46, bold=True, max_width=0.36 * box.width)
        room = box.width - name.span - 16
        formula = Formula(_RECIPE, (box.right - room, at[1]), size=52, max_width=room)
        words, grey = _("all the squared distances, added up"), theme().secondary
        self.gloss = Text(words, (box.left, box.top + 134), colour=grey, max_width=box.width)
        self.frame = Part(name, formula.terms[""])
        # From the inside outwards, as it is worked out.
        self.steps = [formula.terms[term] for term in ("square", "members", "groups")]
        super().__init__(name, formula, self.gloss)


class _Sum(Part):
    """What is new since the round began is in the warning colour."""

    def __init__(self, box: Box, name: str, new_groups: bool, new_means: bool) -> None:
        grey, new = theme().secondary, theme().warning
        rows = Stack(box)
        self.track, line = rows.take_last(28), rows.take_last(44, gap=24)
        label = rows.rest
        title = Text(name, (box.left, label.bottom), size=38, bold=True, max_width=box.width / 2)
        groups = Text(
            # Note: Followed on its line by “new centroids” or “old centroids”.
            _("new groups,") if new_groups else _("old groups,"),
            (line.left, line.bottom),
            colour=new if new_groups else grey,
        )
        means = Text(
            _("new centroids") if new_means else _("old centroids"),
            (line.left + groups.span + 10, line.bottom),
            colour=new if new_means else grey,
            max_width=line.width - groups.span - 10,
        )
        self.words = Part(title, groups, means)
        at, room = (label.right, label.bottom), label.width - title.span - 16
        self.value = Text("", at, size=46, bold=True, align="right", tabular=True, max_width=room)
        faint = mix(theme().stage, theme().line, 0.3)
        self.saved = Shape(fill=new, opacity=0.45, layer=Layer.SPOKES)
        self.bar = Shape(fill=theme().text, layer=Layer.POINTS)
        track = Shape(outlines.rectangle(self.track), fill=faint, layer=Layer.STAGE)
        super().__init__(self.words, self.value, track, self.saved, self.bar)

    def piece(self, start: float, end: float) -> Box:
        left, width = self.track.left, self.track.width
        return Box(left + start * width, self.track.top, left + end * width, self.track.bottom)


class ThreeSums(Part):
    """Rows 0, 1 and 2 are before the round, after assigning and after updating."""

    def __init__(self, box: Box, sums: Sequence[float], written: Callable[[float], str]) -> None:
        self._sums, self._written = sums, written
        rows, height = Stack(box), (box.height - _RECIPE_HEIGHT - _CHAIN_HEIGHT) / 3
        self.recipe = Recipe(rows.take(_RECIPE_HEIGHT))
        self.below_the_first = rows.rest.trimmed(top=height + 24)
        self._rows = [
            _Sum(rows.take(height), _("Before"), new_groups=False, new_means=False),
            _Sum(rows.take(height), _("After assign"), new_groups=True, new_means=False),
            _Sum(rows.take(height), _("After update"), new_groups=True, new_means=True),
        ]
        self.bars = [row.track for row in self._rows]
        # Note: Stands for the inertia at that moment. Three such share one line.
        before = quoted(pgettext("in a formula", "before"))
        assigned = quoted(pgettext("in a formula", "after assign"))
        updated = quoted(pgettext("in a formula", "after update"))
        self.chain = Formula(
            f"{{{{assign: {before} > {assigned}}}}} {{{{update: >= {updated}}}}}",
            (box.centre[0], box.bottom - 12),
            size=44,
            align="centre",
            max_width=box.width - 40,
        )
        super().__init__(self.recipe, *self._rows, self.chain)
        set_visibility(self, 0)

    def arrive(self, first: int = 0) -> Tween:
        """From this row on: faintly, until each row's turn."""
        rows = self._rows[first:]
        rest = (dim(member, 1) for row in rows for member in row.members[1:])
        return together(*rest, *(dim(row.words, _WAITING) for row in rows))

    def make_room(self) -> Tween:
        """Clear the box `below_the_first`, until its rows `arrive` again."""
        return together(*(dim(member, 0) for row in self._rows[1:] for member in row.members))

    def add_up(self) -> Tween:
        return together(dim(self._rows[0].words, 1), self._count(0, 0.0))

    def copy_down(self, index: int) -> Tween:
        """A row starts as a copy of the bar above it."""
        above, row = self._rows[index - 1], self._rows[index]
        share = self._sums[index - 1] / self._sums[0]
        row.bar.set_outline(outlines.rectangle(above.piece(0, share)))
        slide = morph(row.bar, outlines.rectangle(row.piece(0, share)))
        return together(dim(row.words, 1), slide.lasting(0.6))

    def shorten(self, index: int) -> Tween:
        return self._count(index, self._sums[index - 1])

    def conclude(self, step: str) -> Tween:
        """Write the inequality of the step "assign" or "update"."""
        return appear(self.chain.terms[step])

    def leave_the_chain(self) -> Tween:
        return together(*(dim(part, 0) for part in (self.recipe, *self._rows)))

    @animation(1.2)
    def _count(self, index: int, start: float) -> Update:
        row, whole = self._rows[index], self._sums[0]

        def update(progress: float) -> None:
            # As centroids glide to the means, the excess is the square of the way still to go.
            fallen = 1 - (1 - progress) ** 2 if index == 2 else progress
            now = float(between(start, self._sums[index], fallen))
            row.bar.set_outline(outlines.rectangle(row.piece(0, now / whole)))
            if index:
                row.saved.set_outline(outlines.rectangle(row.piece(now / whole, start / whole)))
            row.value.set_text(self._written(now))

        return update
