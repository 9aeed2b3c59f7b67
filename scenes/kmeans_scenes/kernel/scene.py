"""`kernel`: lift the rings until a flat cut separates them."""

import numpy as np

from kmeans_core.arrays import sample_rows
from kmeans_core.numbers import percent
from kmeans_core.stories.kernel import INNER, OUTER, STEEPNESS, KernelStory
from kmeans_scenes.clip_scene import ClipScene
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.kernel.lifted_space import SIDE_ON, LiftedSpace, Pose
from kmeans_scenes.kernel.panels import HEIGHT_FORMULA, DistanceSum, LiftPanel
from kmeans_scenes.kernel.spectral import SpectralSection
from kmeans_scenes.parts.board import Board
from kmeans_scenes.parts.formula import Formula
from kmeans_scenes.parts.marks import ring
from kmeans_scenes.parts.motion import appear, dim, draw, in_turn, morph, together, vanish
from kmeans_scenes.parts.run_panel import ASSIGN, UPDATE
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.words import N_, _

_LIFTED_VIEW = 5.064  # the units that the stage's height holds, once the view has tilted


class KernelScene(ClipScene[KernelStory]):
    title = N_("Kernel k-means")

    def construct(self) -> None:
        self.fail_in_the_plane()
        self.lift_one_point()
        self.lift_all_points()
        self.run_the_loop()
        self.come_back_down()
        self.define_the_dot_product()
        self.use_dot_products()
        self.name_the_kernel()
        spectral = SpectralSection(self, self.stage, self.cloud)
        spectral.link_neighbours(leaving=[*self.marks, self.territories, *self.distance.parts])
        spectral.fill_matrix()
        spectral.embed()
        spectral.compare()

    def setup(self) -> None:
        super().setup()
        story = self.story
        # Opposite corners keep the origin in the middle of the stage, where the camera has it.
        reach = np.abs(story.data.points).max()
        corners = np.array([[reach, reach], [-reach, -reach]])
        self.stage = Stage(story.data, self.layout.stage, include=[corners])
        self.board = Board(self.stage, story.run.start)
        self.panel = LiftPanel(story, self.layout.panel)
        self.cloud = self.board.points
        pose = Pose(self.stage.zoom, self.stage.radius)
        self.space = LiftedSpace(story, self.stage.box, pose, story.lifted_run.start)

    def fail_in_the_plane(self) -> None:
        board, run = self.board, self.story.run
        board.centroids.cut_to(run.centroids)
        board.cells.jump(run.centroids)
        self.add(self.stage)
        caption = _("k-means can only cut straight across two rings: {match}.")
        with self.beat("flat", caption, rest=1.0, match=percent(self.story.flat_match)):
            self.panel.heading.title.set_text(_("In the plane"))
            with self.saying(_("Take two rings, one inside the other.")):
                self.play(self.cloud.scatter(), appear(self.panel))
            with self.saying(_("k-means cuts across both, because its border has to be straight.")):
                self.play(board.centroids.drop())
                self.play(board.first_assignment(run.rounds[-1]).lasting(1.2))
                self.play(self.panel.flat.reveal())
            self.say(_("We can’t bend the border, but could we move the points instead?"), pause=2)

    def lift_one_point(self) -> None:
        space, top = self.space, self.story.lifted[self.story.example]
        caption = _("Give each point a height: {steepness} times its squared radius.")
        with self.beat("height", caption, steepness=STEEPNESS):
            grey = self.cloud.recolour(np.full(self.story.data.n, -1)).lasting(0.4)
            with self.saying(
                _("Take one point, and measure its radius: how far it is from the middle.")
            ):
                self.play(vanish(self.board.cells, self.board.centroids), grey)
                self.remove(self.cloud)
                self.play(space.change(spoke=1).lasting(0.7))
                self.wait(0.5)
            with self.saying(_("Now lay the picture on the floor, so that we have room above it.")):
                zoom = self.stage.box.height / _LIFTED_VIEW
                tilting = space.change(zoom=zoom, radius=5, **SIDE_ON).lasting(1.6)
                # Note: A picture's title: the points, raised into a third dimension.
                self.play(tilting, self.panel.heading.title.change(_("Lifted")))
            foot, head = space.camera.place([top * (1, 1, 0), top])
            stem, mark = Shape(stroke=theme().text, width=4, halo=2), ring(head, 14)
            name = Formula(HEIGHT_FORMULA, np.add((foot + head) / 2, (22, 0)), size=54, halo=5)
            with self.saying(
                _(
                    "We lift the point by its radius squared, times {steepness}, "
                    "a number chosen to pull the rings well apart."
                )
            ):
                self.play(draw(stem, [foot, head]).lasting(1.0), space.change(example=1))
                self.play(appear(name, mark, self.panel.lifting))
                self.hold_still(1.0)
            self.play(vanish(stem, mark, name), space.change(spoke=0).lasting(0.4))

    def lift_all_points(self) -> None:
        caption = _("Lifted, the outer ring rises above the inner one.")
        sentence = _(
            "Lift them all, and they land on a bowl, "
            "with the outer ring on top, because its radius is larger."
        )
        with self.beat("lift", caption, core=True), self.saying(sentence):
            self.play(self.space.change(lift=1).lasting(1.8))
            self.play(self.space.change(bowl=1, example=0).lasting(0.5))

    def run_the_loop(self) -> None:
        space, run, heading = self.space, self.story.lifted_run, self.panel.heading
        with self.beat("cut", _("Up here, the border is a flat cut."), core=True):
            with self.saying(_("Now we run ordinary k-means up here, with two centroids.")):
                self.play(space.change(badges=1).lasting(0.6))
            with self.saying(
                _("The border still lies halfway between them, but now it is a flat sheet.")
            ):
                self.play(heading.announce(0, ASSIGN), space.change(cut=1, colour=1))
        steps = []
        for i, each in enumerate(run.rounds[:-1]):
            update = together(heading.announce(i, UPDATE), space.glide(each.centroids))
            assign = together(heading.announce(i + 1, ASSIGN), space.recut())
            steps.append(in_turn(update.lasting(0.7), assign).lasting(0.72**i))
        caption = _("The same loop slides it between the rings: {match}.")
        with self.beat("loop", caption, core=True, match=percent(self.story.lifted_match)):
            with self.saying(
                _("Assign and update work as before, and as the centroids move, the sheet follows.")
            ):
                self.play(in_turn(*steps).lasting(4.2))
            with self.saying(_("It settles in the gap, with one whole ring on each side.")):
                self.play(heading.conclude(run), self.panel.lifted.reveal(), space.change(curve=1))
            self.say(_("What will that border look like back on the floor?"), pause=2)

    def come_back_down(self) -> None:
        space, stage, (centre, radius) = self.space, self.stage, self.story.circle
        circle = outlines.circles(stage.place(centre), radius * stage.zoom)
        self.territories = Part(
            Shape(outlines.rectangle(stage.box), fill=theme().tint(OUTER), layer=Layer.CELLS),
            Shape(circle, fill=theme().tint(INNER), layer=Layer.CELLS),
            Shape(circle, stroke=theme().text, width=4, layer=Layer.BORDERS),
        )
        above = {"pitch": 90, "yaw": 0, "height": 0, "zoom": stage.zoom, "radius": stage.radius}
        with self.beat("circle", _("Back down, the flat cut is a circle."), core=True, rest=1.2):
            with self.saying(_("Seen from above, the sheet meets the bowl in a circle.")):
                self.play(space.change(cut=0, badges=0, bowl=0, floor=0).lasting(0.5))
                self.play(space.change(lift=0, **above).lasting(1.8))
            self.cloud.jump(self.story.lifted_run.labels)
            with self.saying(_("So a cut that is flat up there can be curved down here.")):
                self.play(appear(self.territories))
            self.remove(space)
            self.add(self.cloud)

    def define_the_dot_product(self) -> None:
        stage, story = self.stage, self.story
        self.distance = DistanceSum(story, self.layout.panel)
        members = stage.pixels[story.lifted_run.labels == INNER]
        self.members = members[sample_rows(len(members), 50)]
        a, b = stage.pixel_of(story.example), self.members[self.members[:, 0].argmin()]
        self.named = Part(
            ring(a, 18),
            Formula("a", np.add(a, (34, -22)), halo=5),
            ring(b, 18),
            Formula("b", np.add(b, (-60, 12)), halo=5),
        )
        with self.beat("product", _("K multiplies two lifted points: their dot product.")):
            with self.saying(
                _("Other shapes may need a huge number of directions, so can we skip the lift?")
            ):
                self.play(vanish(self.panel, self.panel.lifting), dim(self.territories, 0.4))
            with self.saying(
                _("Take two lifted points, multiply their matching coordinates, and add it all up.")
            ):
                self.play(appear(self.named))
            with self.saying(
                _("That is called their dot product, and we’ll write it as capital K.")
            ):
                self.play(appear(self.distance.meaning))
                self.point_at(self.distance.meaning, 2.5)

    def use_dot_products(self) -> None:
        pixel, few, terms = (
            self.stage.pixel_of(self.story.example),
            self.members,
            self.distance.terms,
        )
        fan, web = (
            Shape(stroke=colour, width=2, opacity=0.55, layer=Layer.SPOKES)
            for colour in (theme().text, theme().cluster(INNER))
        )
        self.marks: list[Shape | Part] = [self.named, fan, web]
        fan.set_outline(outlines.segments(pixel, np.broadcast_to(pixel, few.shape)))
        partners = few[np.random.default_rng(0).permutation(len(few))]
        web.set_outline(outlines.segments(few, few))
        with self.beat("dot-products", _("The loop’s distances need only lifted dot products.")):
            with self.saying(
                _(
                    "This point’s squared distance to a centroid can be built from dot products, "
                    "because a centroid is just a mean."
                )
            ):
                self.play(appear(self.distance.title))
                self.point_at(pixel, 2.5)
            with self.saying(
                _(
                    "Take the point’s product with itself, "
                    "and subtract twice its average product with the cluster’s members."
                )
            ):
                self.play(appear(terms[0]))
                self.wait(0.7)
                self.play(morph(fan, outlines.segments(pixel, few)), appear(terms[1]))
                self.wait(0.5)
            with self.saying(
                _(
                    "Add the average product among the members, "
                    "and we have it, without ever finding the centroid."
                )
            ):
                self.play(morph(web, outlines.segments(few, partners)), appear(terms[2]))
                self.wait(0.7)
                self.play(appear(self.distance.total))

    def name_the_kernel(self) -> None:
        shortcut = self.distance.shortcut
        caption = _("A kernel gives them with no lifting: kernel k-means.")
        with self.beat("kernel", caption, rest=1.5):
            with self.saying(
                _(
                    "And K has a shortcut: the dot product on the floor, "
                    "plus {factor} times one squared radius times the other."
                ),
                factor=STEEPNESS**2,
            ):
                self.play(appear(shortcut).lasting(0.8))
            self.say(
                _("A formula that gives the lifted product with no lifting is called a kernel."),
                shortcut,
            )
            self.say(
                _("Use it for every distance, and you have what we call kernel k-means."),
                self.distance.total,
            )
