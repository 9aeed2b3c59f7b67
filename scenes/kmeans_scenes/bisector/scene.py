"""`bisector`: the algebra of the border between two means."""

import numpy as np

from kmeans_core.stories.bisector import BisectorStory
from kmeans_scenes.bisector.algebra import Algebra
from kmeans_scenes.bisector.derivation import Step, emerge, frame_round, tint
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
        self.cast_a_shadow()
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
            with self.saying(
                _("Here are the means of two clusters, which we call mu one and mu two.")
            ):
                for badge, name, line in zip(
                    picture.badges, picture.names, self.algebra.means, strict=True
                ):
                    self.play(appear(badge, name).lasting(0.3))
                    self.play(emerge(line.terms[""], name.box.centre, scale=0.4).lasting(0.7))
                    self.add(line)
            with self.saying(_("Any spot, like this one called x, goes to whichever is nearer.")):
                self.play(appear(picture.point))
                ends = zip(picture.rulers, picture.pixels, strict=True)
                self.play(*(draw(ruler, [picture.at, pixel]) for ruler, pixel in ends))
            with self.saying(
                _("Where the winner changes is called the border, and we want to know its shape.")
            ):
                if self.is_narrated:
                    home = picture.at
                    self.play(picture.slide(picture.pixel(0.3, 0.42)).lasting(1.8))
                    self.play(picture.slide(home).lasting(1.8))

    def compare(self) -> None:
        line = self.algebra.compared
        self.squares = squares = [self.picture.square(j) for j in (0, 1)]
        self.add(line)
        with self.beat(
            "compare", _("The first wins if its squared distance is no larger."), core=True
        ):
            with self.saying(
                _("We can compare squares, because the shorter distance has the smaller square.")
            ):
                self.play(in_turn(*(square.unfold().lasting(0.5) for square in squares)))
            with self.saying(
                _("Double bars stand for length, so this is the squared distance from x to mu one.")
            ):
                self.play(emerge(line.terms["far1"], squares[0].centre, scale=0.7))
                self.point_at(line.terms["far1"], 3)
            with self.saying(
                _("The first mean wins if that is at most the squared distance to mu two.")
            ):
                self.play(emerge(line.terms["far2"], squares[1].centre, scale=0.7))
                self.play(line.reveal("is"))

    def expand(self) -> None:
        above, line = self.algebra.compared.terms, self.algebra.expanded
        self.add(line)
        with self.beat("expand", _("Expand both squares."), core=True):
            with self.saying(
                _("To see what x is doing, multiply out each square, as you would at school.")
            ):
                for j, first in ((1, "left"), (2, "right")):
                    names = (first, f"cross{j}", f"own{j}")
                    terms = (line.bring(name, above[f"far{j}"]).lasting(0.7) for name in names)
                    self.play(staggered(*terms, lag=0.35), dim(self.squares[j - 1], 0).lasting(1.2))
                    if j == 1:
                        self.play(line.reveal("is").lasting(0.2))
                self.remove(*self.squares)
            reading = _(
                "We get the squared length of x, minus twice x times the mean, "
                "plus the mean’s squared length."
            )
            self.say(reading, *(line.terms[name] for name in ("left", "cross1", "own1")))
            product = _(
                "The small T marks what is called a dot product: "
                "multiply matching coordinates, and add them up."
            )
            self.say(product, [line.terms["cross1"], line.terms["cross2"]])

    def cancel(self) -> None:
        line, (start, end) = self.algebra.expanded, self.picture.from_origin()
        tip = between(end, start, min(1.0, 16 / (np.hypot(*(end - start)) or 1)))
        vector = Shape(outlines.arrow(start, tip, 22), stroke=theme().warning, width=5, halo=2)
        both = [line.terms["left"], line.terms["right"]]
        (left, strike_left), (right, strike_right) = line.strike("left"), line.strike("right")
        self.algebra.marks += [left, right]
        caption = _("The squared length of x is on both sides: it cancels.")
        with self.beat("cancel", caption, core=True):
            with self.saying(
                _("Only this term could make the border curve, because only here is x squared.")
            ):
                tints = (tint(term, theme().text, theme().warning) for term in both)
                self.play(appear(vector), *tints)
                self.wait(0.6)
            with self.saying(
                _("But it is the same for both means, so it can’t favour either, and it cancels.")
            ):
                self.point_at([*both], 2.8)
                self.play(in_turn(strike_left, strike_right))
            self.hold_still(0.5)
            self.play(vanish(vector), *(dim(each, 0.55) for each in (*both, left, right)))

    def collect(self) -> None:
        above, line, last = self.algebra.expanded.terms, self.algebra.collected, self.algebra.linear
        self.add(line, last)
        with self.beat("collect", _("Gather the terms in x on the left, and halve."), core=True):
            with self.saying(
                _("Now move everything with an x to the left, and everything else to the right.")
            ):
                self.play(self.algebra.make_room_to_collect())
                for name in ("cross2", "own1"):  # These change sides, and so change sign.
                    self.play(line.bring(name, above[name], arc=60).lasting(0.8))
                staying = ("cross1", "is", "own2")
                self.play(*(line.bring(name, above[name]).lasting(0.6) for name in staying))
                self.wait(0.2)
            with self.saying(_("Take x out as a factor, and halve both sides.")):
                terms = line.terms
                self.play(
                    last.bring("point", terms["cross2"]), last.bring("normal", terms["cross1"])
                )
                self.play(
                    *(last.bring(name, terms[name]).lasting(0.7) for name in ("is", "own2", "own1"))
                )
                self.play(last.reveal(""))
            reading = _(
                "So the first mean wins if x times the difference of the means "
                "is at most half the difference of their squared lengths."
            )
            self.say(reading, *_sides(last))

    def draw_the_half_plane(self) -> None:
        picture, rule = self.picture, self.algebra.linear
        with self.beat(
            "linear", _("It is linear in x, so the border is a straight line."), core=True
        ):
            parts = _(
                "The left just scales each coordinate of x and adds them, "
                "and the right is a fixed number."
            )
            self.say(parts, *_sides(rule))
            with self.saying(
                _(
                    "A rule like that is called linear, "
                    "and its two sides are equal along a straight line."
                )
            ):
                self.algebra.marks.append(frame := frame_round(rule))
                self.play(appear(frame))
                self.add(picture.bisection)
                self.play(picture.bisection.spread())
            with self.saying(_("That is our border, and each mean wins all of its own side.")):
                self.play(in_turn(*(appear(half).lasting(0.7) for half in picture.halves)))
                self.wait(0.6)

    def show_the_normal(self) -> None:
        picture, term = self.picture, self.algebra.linear.terms["normal"]
        with self.beat("normal", _("Its normal is the arrow from one mean to the other.")):
            with self.saying(
                _("The difference of the means is this arrow, from the first to the second.")
            ):
                self.play(*(dim(ruler, 0) for ruler in picture.rulers))
                self.play(picture.shoot_arrow())
                self.add(picture.normal)
                self.play(emerge(picture.normal.ink, term.box.centre))
            with self.saying(
                _("It meets the border at a right angle, so it is called the border’s normal.")
            ):
                self.play(picture.bisection.square())
                self.point_at(picture.middle, 3)

    def cast_a_shadow(self) -> None:
        picture = self.picture
        with self.beat("shadow", _("Only how far x lies along that arrow matters.")):
            with self.saying(
                _(
                    "That’s because the dot product only measures "
                    "where the shadow of x falls along the arrow."
                )
            ):
                self.play(appear(picture.shadow))
                self.point_at(picture.pixel(-0.2, 0), 3.6)
            with self.saying(
                _(
                    "Slide x at a right angle to it, and the shadow stays put, "
                    "so the winner can’t change."
                )
            ):
                self.play(picture.slide(picture.pixel(-0.2, 0.85)).lasting(0.8))
                self.hold_still(0.2)
                self.play(picture.slide(picture.pixel(-0.2, -0.7)).lasting(1.4))
                self.play(picture.slide(picture.pixel(-0.2, 0.3)).lasting(1.1))
            self.say(_("So how far along the arrow does the winner change?"), pause=2)

    def try_the_midpoint(self) -> None:
        picture, above, line = self.picture, self.algebra.linear.terms, self.algebra.at_midpoint
        self.add(line)
        with self.beat("midpoint", _("The midpoint makes both sides equal: it is on the line.")):
            with self.saying(
                _("Try halfway, where x is the sum of the two means, divided by two.")
            ):
                self.play(self.algebra.make_room_for_the_rest())
                self.play(picture.slide(picture.middle))
                self.play(picture.bisection.halve(), vanish(picture.shadow))
                self.play(emerge(line.terms["point"], picture.middle, scale=0.3))
            with self.saying(
                _("A sum times a difference is a difference of squares, so the two sides agree.")
            ):
                self.play(*(line.bring(name, above[name]) for name in ("normal", "own2", "own1")))
                self.play(line.reveal("is", ""))
                self.wait(0.8)
            name = _(
                "The border cuts the arrow in half, at a right angle, "
                "so it is called the perpendicular bisector."
            )
            self.say(name, picture.middle)

    def put_in_the_numbers(self) -> None:
        picture, result = self.picture, self.algebra.result
        if len(self.story.equation.text()) > _LONGEST_IN_CAPTION:
            caption = _("Put in these means, and this is the border.")
            answer = _("What comes out is the equation of this very line.")
        else:
            caption = _("For these means, the border is {equation}.")
            answer = _("What comes out is the equation of this line: {equation}.")
        set_visibility(result, 0)
        self.add(result, self.labels)
        terms, rule = result.terms, self.algebra.linear
        with self.beat("numbers", caption, rest=1.0):
            with self.saying(_("Now call the two coordinates x and y, and put in our two means.")):
                for name, source in (("given", picture.name), ("raw", rule)):
                    if name in terms:
                        self.play(emerge(terms[name], source.box.centre))
                self.point_at([*self.algebra.means])
            with self.saying(answer):
                if "" in terms:
                    self.play(appear(terms[""]).lasting(0.3))
                self.play(emerge(terms["lowest"], terms.get("raw", rule).box.centre))
                if label := picture.label_for_line(self.story.equation.maths()):
                    self.labels.add(label)
                    self.play(emerge(label.ink, terms["lowest"].box.centre))
                self.point_at(terms["lowest"])

    def add_a_dimension(self) -> None:
        picture, plane = self.picture, StandingPlane(self.picture, self.picture_box)
        with self.beat("lift", _("Add a dimension: the algebra does not change.")):
            with self.saying(_("Nothing in our rule depends on having just two coordinates.")):
                leaving = vanish(picture.arrow, picture.normal, self.labels)
                marks = (dim(each, 0) for each in (picture.paper.numbers, picture.bisection.ticks))
                self.play(leaving, picture.bisection.join().lasting(0.4), *marks)
                self.play(appear(picture.ticks, *picture.rulers).lasting(0.3))
                self.point_at(self.algebra.linear, 2.2)
            with self.saying(
                _("With a third, x can rise off the page, and stay equally far from both means.")
            ):
                self.play(plane.lay_down())
                self.play(plane.rise())
        with self.beat(
            "plane", _("In three dimensions it is a plane; in more, a hyperplane."), rest=1.6
        ):
            with self.saying(_("The border is now a flat sheet, called a plane.")):
                for along, up in ((0.75, 0.4), (-0.6, 0.75)):
                    self.play(picture.slide(plane.pixel(along, up)))
            with self.saying(
                _(
                    "With more coordinates it is called a hyperplane: "
                    "we can’t draw it, but it’s just as flat."
                )
            ):
                self.play(picture.slide(plane.pixel(0.1, 0.8)))


def _sides(rule: Step) -> tuple[Part, Part]:
    """What stands to the left of its relation, and what to the right."""
    terms = rule.terms
    return Part(terms["point"], terms["normal"]), Part(terms["own2"], terms["own1"], terms[""])
