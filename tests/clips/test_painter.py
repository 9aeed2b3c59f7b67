"""The painter's short cuts, against drawing the plain way."""

import numpy as np
import pytest
from manim import BLUE, RED, ImageMobject, Scene, Square

from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.discs import Discs
from kmeans_scenes.engine.painter import Painter
from kmeans_scenes.engine.renderer import draw_frames
from kmeans_scenes.engine.shape import Shape

SIZE = (960, 540)
GRID = np.stack(np.meshgrid(np.arange(8), np.arange(6)), -1).reshape(-1, 2)
SPOTS = 100 + 121.37 * GRID


def painted(shapes):
    return Painter(SIZE, "#000000").paint(shapes).pixels[..., :3].astype(int)


@pytest.mark.parametrize("look", [{"fill": "#FFFFFF"}, {"stroke": "#FFFFFF", "width": 2.5}])
@pytest.mark.parametrize("radii", [3, 7.3, np.linspace(2, 50, len(SPOTS))])
def test_many_circles_look_as_they_do_when_drawn_one_by_one(look, radii):
    outline = outlines.circles(SPOTS, radii)
    assert Discs.of(outline.view(complex).ravel() / 2, SIZE, 2)
    together = painted([Shape(outline, **look)])
    singly = painted([Shape(each, **look) for each in outline.reshape(len(SPOTS), -1, 2)])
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
