"""What stands beside the rings: the lift with its scores, and a distance from dot products."""

from kmeans_core.numbers import fixed, whole
from kmeans_core.stories.kernel import INNER, STEEPNESS, KernelStory
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.parts.formula import Formula, quoted
from kmeans_scenes.parts.layout import Box, Stack
from kmeans_scenes.parts.panel import heading
from kmeans_scenes.parts.run_panel import RoundHeading
from kmeans_scenes.parts.score import SCORE_HEIGHT, Score
from kmeans_scenes.parts.text import Text
from kmeans_scenes.words import _, pgettext

HEIGHT_FORMULA = f"{STEEPNESS} r^2"
# Heights of rows. Words and formulas stand on the bottom edge of theirs.
_ROUND_HEADING, _HEADING, _LABEL, _FORMULA, _TERM, _TOTAL = 144, 40, 52, 80, 84, 62


class LiftPanel(Part):
    """`lifting` is not a member: it joins the scene when the lift is explained."""

    def __init__(self, story: KernelStory, box: Box) -> None:
        stack, left = Stack(box), box.left
        self.heading = RoundHeading(stack.take(_ROUND_HEADING))
        label = Text(_("Each point"), (left, stack.take(_LABEL, gap=44).bottom), bold=True)
        point_y, radius_y = stack.take(_FORMULA).bottom, stack.take(_FORMULA, gap=20).bottom
        point = Formula("(x, y)", (left, point_y), size=58)
        self.lifting = Part(
            Formula(f"-> (x, y, {HEIGHT_FORMULA})", (left + point.span + 18, point_y), size=58),
            Formula("r^2 = x^2 + y^2", (left, radius_y), size=50, colour=theme().secondary),
        )
        self.lifted = Score(_("Lifted k-means"), story.lifted_match, stack.take_last(SCORE_HEIGHT))
        flat_row = stack.take_last(SCORE_HEIGHT, gap=26)
        self.flat = Score(_("k-means"), story.flat_match, flat_row, poor=True)
        match_y = stack.take_last(_LABEL, gap=20).bottom
        match = Text(_("Match with the rings"), (left, match_y), bold=True)
        super().__init__(self.heading, label, point, match, self.flat, self.lifted)


class DistanceSum:
    """A squared distance in the lifted space, term by term; then the kernel that gives them."""

    def __init__(self, story: KernelStory, box: Box) -> None:
        stack, left = Stack(box), box.left
        between = _("from a to centroid {number}, lifted").format(number=whole(INNER + 1))
        self.title = Part(
            heading(_("Squared distance"), stack.take(_HEADING)),
            Text(between, (left, stack.take(_LABEL).bottom), colour=theme().secondary),
        )
        # Note: Short names in formulas: the average of K, and the map that lifts a point.
        mean = quoted(pgettext("in a formula", "mean"))
        lift = quoted(pgettext("in a formula", "lift"))
        sources = ("K(a, a)", f"-2 {mean} K(a, b)", f"+ {mean} K(b, b')")
        rows = Stack(stack.take(len(sources) * _TERM, gap=14))
        self.terms = [
            _row(source, term, rows.take(_TERM))
            for source, term in zip(sources, story.terms, strict=True)
        ]
        total = stack.take(_TOTAL, gap=36)
        rule = outlines.segments((left, total.top), (box.right, total.top))
        self.total = Part(
            Shape(rule, stroke=theme().border, width=2), _row("=", sum(story.terms), total)
        )
        meaning_y, definition_y = stack.take(_LABEL, gap=62).bottom, stack.take(_FORMULA).bottom
        self.meaning = Part(
            Text(_("K is the lifted dot product"), (left, meaning_y), bold=True),
            Formula(
                f"K(a, b) = {lift}(a) dot {lift}(b)",
                (left, definition_y),
                size=44,
                max_width=box.width,
            ),
        )
        shortcut = f"= a dot b + {STEEPNESS**2} norm(a)^2 norm(b)^2"
        at = (box.right, stack.take(_FORMULA, gap=10).bottom)
        self.shortcut = Formula(shortcut, at, size=48, align="right")

    @property
    def parts(self) -> list[Part]:
        return [self.title, *self.terms, self.total, self.meaning, self.shortcut]


def _row(source: str, value: float, box: Box) -> Part:
    at = (box.right, box.bottom)
    return Part(
        Formula(source, (box.left, box.bottom), size=44),
        Text(fixed(value, 1), at, size=46, bold=True, align="right", tabular=True),
    )
