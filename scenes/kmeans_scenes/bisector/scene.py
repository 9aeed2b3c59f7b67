"""`bisector`: the algebra of the border between two means."""

import numpy as np

from kmeans_core.stories.bisector import BisectorStory
from kmeans_scenes.bisector.algebra import Algebra
from kmeans_scenes.bisector.derivation import emerge, frame_round, tint
from kmeans_scenes.bisector.standing_plane import StandingPlane
from kmeans_scenes.bisector.two_means import TwoMeans
from kmeans_scenes.clip_scene import ClipScene
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.shape import Part, Shape, set_visibility
from kmeans_scenes.parts.motion import appear, between, dim, draw, in_turn, staggered, vanish
from kmeans_scenes.words import N_, _

_ALGEBRA_WIDTH = 948
_OVERHANG_HEIGHT = 96  # left free above the picture for means that are wider than the algebra
_LONGEST_IN_CAPTION = 24  # characters of the equation


class BisectorScene(ClipScene[BisectorStory]):
    title = N_("The border between two means")

    def construct(self) -> None:
        self.show_the_means()
        self.compare()
        self.expand()
        self.cancel()
        self.collect()
        self.draw_the_half_plane()
        self.show_the_normal()
        self.try_the_midpoint()
        self.put_in_the_numbers()
        self.add_a_dimension()

    def subtitle(self) -> str:
        return _("the perpendicular bisector")

    def facts(self) -> dict[str, object]:
        return {"equation": self.story.equation.text()}

    def setup(self) -> None:
        super().setup()
        self.picture_box, column = self.layout.body.split(_ALGEBRA_WIDTH, gap=44)
        self.algebra = Algebra(self.story, column)
        if self.algebra.overhangs:
            self.picture_box = self.picture_box.trimmed(top=_OVERHANG_HEIGHT)
        self.picture, self.labels = TwoMeans(self.story, self.picture_box), Part()

    def show_the_means(self) -> None:
        picture = self.picture
        self.add(picture.paper)
        with self.beat("means", _("Two means, and a point x. Which mean does it join?")):
            for badge, name, line in zip(
                picture.badges, picture.names, self.algebra.means, strict=True
            ):
                self.play(appear(badge, name).lasting(0.3))
                self.play(emerge(line.terms[""], name.box.centre, scale=0.4).lasting(0.7))
                self.add(line)
            self.play(appear(picture.point))
            ends = zip(picture.rulers, picture.pixels, strict=True)
            self.play(*(draw(ruler, [picture.at, pixel]) for ruler, pixel in ends))

    def compare(self) -> None:
        line = self.algebra.compared
        self.squares = [self.picture.square(j) for j in (0, 1)]
        self.add(line)
        with self.beat(
            "compare", _("The first wins if its squared distance is no larger."), core=True
        ):
            for j, square in enumerate(self.squares):
                self.play(square.unfold().lasting(0.5))
                self.play(emerge(line.terms[f"far{j + 1}"], square.centre, scale=0.7))
            self.play(line.reveal("is"))

    def expand(self) -> None:
        above, line = self.algebra.compared.terms, self.algebra.expanded
        self.add(line)
        with self.beat("expand", _("Expand both squares."), core=True):
            for j, first in ((1, "left"), (2, "right")):
                names = (first, f"cross{j}", f"own{j}")
                terms = (line.bring(name, above[f"far{j}"]).lasting(0.7) for name in names)
                self.play(staggered(*terms, lag=0.35), dim(self.squares[j - 1], 0).lasting(1.2))
                if j == 1:
                    self.play(line.reveal("is").lasting(0.2))
            self.remove(*self.squares)

    def cancel(self) -> None:
        line, (start, end) = self.algebra.expanded, self.picture.from_origin()
        tip = between(end, start, min(1.0, 16 / (np.hypot(*(end - start)) or 1)))
        vector = Shape(outlines.arrow(start, tip, 22), stroke=theme().warning, width=5, halo=2)
        both = [line.terms["left"], line.terms["right"]]
        (left, strike_left), (right, strike_right) = line.strike("left"), line.strike("right")
        self.algebra.marks += [left, right]
        caption = _("The squared length of x is on both sides: it cancels.")
        with self.beat("cancel", caption, core=True):
            self.play(appear(vector), *(tint(term, theme().text, theme().warning) for term in both))
            self.wait(0.6)
            self.play(in_turn(strike_left, strike_right))
            self.hold_still(0.5)
            self.play(vanish(vector), *(dim(each, 0.55) for each in (*both, left, right)))

    def collect(self) -> None:
        above, line, last = self.algebra.expanded.terms, self.algebra.collected, self.algebra.linear
        self.add(line, last)
        with self.beat("collect", _("Gather the terms in x on the left, and halve."), core=True):
            self.play(self.algebra.make_room_to_collect())
            for name in ("cross2", "own1"):  # These change sides, and so change sign.
                self.play(line.bring(name, above[name], arc=60).lasting(0.8))
            staying = ("cross1", "is", "own2")
            self.play(*(line.bring(name, above[name]).lasting(0.6) for name in staying))
            self.wait(0.2)
            terms = line.terms
            self.play(last.bring("point", terms["cross2"]), last.bring("normal", terms["cross1"]))
            self.play(
                *(last.bring(name, terms[name]).lasting(0.7) for name in ("is", "own2", "own1"))
            )
            self.play(last.reveal(""))

    def draw_the_half_plane(self) -> None:
        picture = self.picture
        with self.beat(
            "linear", _("It is linear in x, so the border is a straight line."), core=True
        ):
            self.algebra.marks.append(frame := frame_round(self.algebra.linear))
            self.play(appear(frame))
            self.add(picture.bisection)
            self.play(appear(picture.halves[0]).lasting(0.7))
            self.play(picture.bisection.spread())
            self.play(appear(picture.halves[1]).lasting(0.7))
            self.wait(0.6)

    def show_the_normal(self) -> None:
        picture, term = self.picture, self.algebra.linear.terms["normal"]
        with self.beat("normal", _("Its normal is the arrow from one mean to the other.")):
            self.play(*(dim(ruler, 0) for ruler in picture.rulers))
            self.play(picture.shoot_arrow())
            self.add(picture.normal)
            self.play(emerge(picture.normal.ink, term.box.centre))
            self.play(picture.bisection.square())
        with self.beat("shadow", _("Only how far x lies along that arrow matters.")):
            self.play(appear(picture.shadow))
            self.play(picture.slide(picture.pixel(-0.2, 0.85)).lasting(0.8))
            self.hold_still(0.2)
            self.play(picture.slide(picture.pixel(-0.2, -0.7)).lasting(1.4))
            self.play(picture.slide(picture.pixel(-0.2, 0.3)).lasting(1.1))

    def try_the_midpoint(self) -> None:
        picture, above, line = self.picture, self.algebra.linear.terms, self.algebra.at_midpoint
        self.add(line)
        with self.beat("midpoint", _("The midpoint makes both sides equal: it is on the line.")):
            self.play(self.algebra.make_room_for_the_rest())
            self.play(picture.slide(picture.middle))
            self.play(picture.bisection.halve(), vanish(picture.shadow))
            self.play(emerge(line.terms["point"], picture.middle, scale=0.3))
            self.play(*(line.bring(name, above[name]) for name in ("normal", "own2", "own1")))
            self.play(line.reveal("is", ""))
            self.wait(0.8)

    def put_in_the_numbers(self) -> None:
        picture, result = self.picture, self.algebra.result
        caption = _("For these means, the border is {equation}.")
        if len(self.story.equation.text()) > _LONGEST_IN_CAPTION:
            caption = _("Put in these means, and this is the border.")
        set_visibility(result, 0)
        self.add(result, self.labels)
        sources = {"given": picture.name.box.centre, "raw": self.algebra.linear.box.centre}
        sources["lowest"] = (
            result.terms["raw"].box.centre if "raw" in result.terms else sources["raw"]
        )
        with self.beat("numbers", caption, rest=1.0):
            for name, source in sources.items():
                if name == "lowest" and "" in result.terms:
                    self.play(appear(result.terms[""]).lasting(0.3))
                if name in result.terms:
                    self.play(emerge(result.terms[name], source))
            if label := picture.label_for_line(self.story.equation.maths()):
                self.labels.add(label)
                self.play(emerge(label.ink, result.terms["lowest"].box.centre))

    def add_a_dimension(self) -> None:
        picture, plane = self.picture, StandingPlane(self.picture, self.picture_box)
        with self.beat("lift", _("Add a dimension: the algebra does not change.")):
            leaving = vanish(picture.arrow, picture.normal, self.labels)
            marks = (picture.paper.numbers, picture.bisection.ticks)
            self.play(leaving, picture.bisection.join().lasting(0.4), *(dim(m, 0) for m in marks))
            self.play(appear(picture.ticks, *picture.rulers).lasting(0.3))
            self.play(plane.lay_down())
            self.play(plane.rise())
        with self.beat(
            "plane", _("In three dimensions it is a plane; in more, a hyperplane."), rest=1.6
        ):
            for along, up in ((0.75, 0.4), (-0.6, 0.75), (0.1, 0.8)):
                self.play(picture.slide(plane.pixel(along, up)))
