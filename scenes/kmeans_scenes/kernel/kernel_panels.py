"""What stands beside the rings: the lift with its scores, and a distance from dot products."""

from kmeans_core.numbers import fixed
from kmeans_core.stories.kernel import INNER, STEEPNESS, KernelStory
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.parts.formula import Formula
from kmeans_scenes.parts.layout import PANEL
from kmeans_scenes.parts.panel import heading
from kmeans_scenes.parts.run_panel import RoundHeading
from kmeans_scenes.parts.score import ROW, Score
from kmeans_scenes.parts.text import Text

HEIGHT = f"{STEEPNESS} r^2"


class LiftPanel(Part):
    """`lifting` is not a member: it joins the scene when the lift is explained."""

    def __init__(self, story: KernelStory) -> None:
        left, top, grey = PANEL.left, PANEL.top, theme().secondary
        self.heading = RoundHeading()
        point = Formula("(x, y)", (left, top + 320), size=58)
        self.lifting = Part(
            Formula(f"-> (x, y, {HEIGHT})", (left + point.span + 18, top + 320), size=58),
            Formula("r^2 = x^2 + y^2", (left, top + 420), size=50, colour=grey),
        )
        y = PANEL.bottom - 28
        self.flat = Score("k-means", story.flat_match, y - ROW - 10, poor=True)
        self.lifted = Score("Lifted k-means", story.lifted_match, y)
        super().__init__(
            self.heading,
            Text("Each point", (left, top + 240), bold=True),
            point,
            Text("Match with the rings", (left, y - ROW - 74), bold=True),
            self.flat,
            self.lifted,
        )


class DistanceSum:
    """A squared distance in the lifted space, term by term; then the kernel that gives them."""

    def __init__(self, story: KernelStory) -> None:
        left, top, grey = PANEL.left, PANEL.top, theme().secondary
        self.title = Part(
            heading("Squared distance"),
            Text(f"from a to centroid {INNER + 1}, lifted", (left, top + 92), colour=grey),
        )
        sources = ("K(a, a)", '-2 "mean" K(a, b)', '+ "mean" K(b, b\')')
        self.terms = [
            _row(Formula(source, (left, top + 190 + 84 * i), size=44), term, top + 190 + 84 * i)
            for i, (source, term) in enumerate(zip(sources, story.terms, strict=True))
        ]
        rule = outlines.segments((left, top + 394), (PANEL.right, top + 394))
        self.total = Part(
            Shape(rule, stroke=theme().border, width=2),
            _row(Formula("=", (left, top + 456), size=44), sum(story.terms), top + 456),
        )
        self.meaning = Part(
            Text("K is the lifted dot product", (left, top + 570), bold=True),
            Formula('K(a, b) = "lift"(a) dot "lift"(b)', (left, top + 650), size=44),
        )
        shortcut = f"= a dot b + {STEEPNESS**2} norm(a)^2 norm(b)^2"
        self.shortcut = Formula(shortcut, (PANEL.right, top + 740), size=48, align="right")


def _row(formula: Formula, value: float, y: float) -> Part:
    at = (PANEL.right, y)
    return Part(formula, Text(fixed(value, 1), at, size=46, bold=True, align="right", tabular=True))
