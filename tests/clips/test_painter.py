"""The painter's short cuts, against drawing the plain way."""

import numpy as np
import pytest
from manim import BLUE, RED, RIGHT, ImageMobject, Scene, Square

from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.copies import Copies
from kmeans_scenes.engine.discs import Discs
from kmeans_scenes.engine.painter import Painter
from kmeans_scenes.engine.renderer import draw_frames
from kmeans_scenes.engine.shape import Shape

SIZE = (960, 540)
GRID = np.stack(np.meshgrid(np.arange(8), np.arange(6)), -1).reshape(-1, 2)
SPOTS = 100 + 121.37 * GRID


def painted(shapes):
    return Painter(SIZE, "#000000").paint(shapes).pixels[..., :3].astype(int)


def together_and_singly(outline, pieces, look):
    each_alone = [Shape(each, **look) for each in outline.reshape(pieces, -1, 2)]
    return painted([Shape(outline, **look)]), painted(each_alone)


@pytest.mark.parametrize("look", [{"fill": "#FFFFFF"}, {"stroke": "#FFFFFF", "width": 2.5}])
@pytest.mark.parametrize("radii", [3, 7.3, np.linspace(2, 50, len(SPOTS))])
def test_many_circles_look_as_they_do_when_drawn_one_by_one(look, radii):
    outline = outlines.circles(SPOTS, radii)
    assert Discs.of(outline.view(complex).ravel() / 2, SIZE, 2)
    together, singly = together_and_singly(outline, len(SPOTS), look)
    assert np.abs(together - singly).max() < 48
    assert together.sum() == pytest.approx(singly.sum(), rel=0.04)


def test_circles_that_leave_the_frame_do_not_come_back_on_the_other_side():
    picture = painted([Shape(outlines.circles(SPOTS - (100, 0), 20), fill="#FFFFFF")])
    assert picture[:, 0].any()
    assert not picture[:, 440:].any()


def test_other_markers_are_not_taken_for_circles():
    for cluster in range(1, 7):
        assert (
            Discs.of(outlines.markers(cluster, SPOTS, 5).view(complex).ravel(), (1920, 1080), 1)
            is None
        )


def test_a_frame_does_not_depend_on_the_shapes_drawn_before_it():
    rng, painter = np.random.default_rng(0), Painter(SIZE, "#000000")
    forms = [outlines.circles((500, 500), 90), outlines.circles((540, 500), 50)]  # one first point
    for _ in range(80):
        shapes = [
            Shape(forms[form], fill=("#FF0000", "#0000FF")[colour], opacity=0.6)
            for form, colour in rng.integers(2, size=(rng.integers(4), 2))
        ]
        assert np.array_equal(painter.paint(shapes).pixels[..., :3], painted(shapes))


@pytest.mark.parametrize("cluster", range(1, 7))
@pytest.mark.parametrize("look", [{"fill": "#FFFFFF"}, {"stroke": "#FFFFFF", "width": 2}])
def test_many_markers_look_as_they_do_when_drawn_one_by_one(cluster, look):
    spots = 40 + 47.37 * np.stack(np.meshgrid(np.arange(30), np.arange(12)), -1).reshape(-1, 2)
    outline = outlines.markers(cluster, spots, 7)
    assert Copies.of(outline.view(complex).ravel() / 2, SIZE, 1)
    together, singly = together_and_singly(outline, len(spots), look)
    assert np.abs(together - singly).max() < 48
    assert together.sum() == pytest.approx(singly.sum(), rel=0.01)


def test_a_crowd_of_stamped_markers_is_as_solid_as_cairo_makes_it():
    outline = outlines.markers(2, np.random.default_rng(0).normal(500, 45, (1000, 2)), 3.2)
    assert Copies.of(outline.view(complex).ravel() / 2, SIZE, 0)
    # One marker of another size leaves the whole outline to Cairo.
    mixed = outlines.joined(outline, outlines.markers(2, (500, 500), 3))
    stamped, drawn = (painted([Shape(each, fill="#FFFFFF")]) for each in (outline, mixed))
    assert stamped.sum() == pytest.approx(drawn.sum(), rel=0.03)
    assert stamped[240:260, 240:260].mean() == pytest.approx(drawn[240:260, 240:260].mean(), abs=15)


def test_markers_that_differ_or_leave_the_frame_are_not_stamped():
    spots = np.random.default_rng(0).uniform(20, 500, (400, 2))
    for centres, radii in ((spots, np.linspace(3, 4, 400)), (spots - 30, 3), (spots + 50, 3)):
        assert Copies.of(outlines.markers(1, centres, radii).view(complex).ravel(), SIZE, 0) is None


@pytest.mark.parametrize("size", [(480, 270), (214, 122)])
def test_moving_shapes_change_only_the_tiles_named_and_leave_no_trace(size):
    rng, painter = np.random.default_rng(0), Painter(size, "#000000")

    def outline():
        corners = rng.uniform(-200, 2100, (rng.integers(3, 6), 2))
        small = outlines.circles(corners[0] / 2, 30)
        return small if rng.random() < 0.3 else outlines.polygon(corners)

    def shape():
        stroke = "#00FF00" if rng.random() < 0.5 else None
        return Shape(outline(), fill="#FF0000", stroke=stroke, opacity=rng.choice([0.5, 1]))

    shapes, kept = [shape() for _ in range(4)], np.zeros((*size[::-1], 4), np.uint8)
    for _ in range(150):
        i, step = rng.integers(len(shapes)), rng.integers(7)
        if step == 0:
            shapes[i].shift(0.2 * RIGHT)
        elif step == 1:
            shapes[i].scale(0.9)
        elif step == 2:
            shapes[i].paint(fill="#0000FF", opacity=rng.choice([0, 0.3, 1]))
        elif step == 3:
            shapes[i].set_outline(outline())
        elif step == 4:
            shapes.append(shapes.pop(i))
        elif step == 5 or len(shapes) < 3:
            shapes.insert(i, shape() if rng.random() < 0.7 else shapes[-1].copy())
        else:
            del shapes[i]
        frame = painter.paint(shapes)
        if frame.changed:
            frame.changed.put(kept, frame.changed.take(frame.pixels))
        copies = [each.copy().set_points(each.points) for each in shapes]
        assert np.array_equal(kept, Painter(size, "#000000").paint(copies).pixels)


def test_a_large_shape_that_moves_changes_only_the_tiles_along_its_edge():
    painter, square = (
        Painter(SIZE, "#000000"),
        Shape(outlines.markers(1, (960, 540), 560), fill="#FFFFFF"),
    )
    whole = len(painter.paint([square]).changed.tops)
    assert len(painter.paint([square.shift(0.01 * RIGHT)]).changed.tops) < whole / 10


def test_a_new_shape_with_the_old_look_changes_nothing():
    painter = Painter(SIZE, "#000000")
    frames = [painter.paint([Shape(outlines.circles(SPOTS, 5), fill="#FFFFFF")]) for _ in range(2)]
    assert [bool(frame.changed) for frame in frames] == [True, False]


@pytest.mark.parametrize(
    "make",
    [lambda: ImageMobject(np.zeros((2, 2), np.uint8)), lambda: Square().set_fill([RED, BLUE], 1)],
    ids=["an image", "a gradient"],
)
def test_what_cannot_be_drawn_is_an_error(make):
    class Odd(Scene):
        def construct(self):
            self.add(make()).wait(1)

    def viewer():
        yield 0.5

    with pytest.raises(TypeError, match="drawn"):
        draw_frames(
            lambda renderer: Odd(renderer=renderer), Painter((160, 90), "#000000"), viewer()
        )
