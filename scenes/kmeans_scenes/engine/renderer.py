"""Plays a scene on an exact clock and draws only the moments that a viewer asks for."""

import hashlib
from collections.abc import Callable, Iterable
from contextlib import closing, nullcontext
from operator import attrgetter
from typing import Any, TypeVar

from manim import Camera, Mobject, RendererType, Scene, ValueTracker, VMobject, config, tempconfig
from manim.renderer.cairo_renderer import CairoRenderer
from manim.utils.exceptions import EndSceneEarlyException

from kmeans_scenes.engine.painter import Painter
from kmeans_scenes.frame import Frame, Viewer
from kmeans_scenes.tiles import NO_TILES
from kmeans_scenes.timeline import TIME_DIGITS

_Scene = TypeVar("_Scene", bound=Scene)

# Whatever a manim.cfg says, Manim itself writes nothing and stretches no short animation.
_QUIET = {
    "renderer": RendererType.CAIRO,
    "format": "none",
    "preview": False,
    "show_in_file_browser": False,
    "log_to_file": False,
    "verbosity": "ERROR",
    "frame_rate": 10_000,
}


def stay_quiet() -> None:
    """For a process of our own, since Manim is slow to change its settings for each scene."""
    config.update(_QUIET)


def dry_run(
    build: Callable[[CairoRenderer], _Scene], after_each: Callable[[Scene], None] | None = None
) -> _Scene:
    """Play the whole scene without drawing. `build` makes it with the renderer given.

    `after_each` is called at the end of every animation.
    """
    return _play(build, _Renderer(None, after_each))


def draw_frames(build: Callable[[CairoRenderer], Scene], painter: Painter, viewer: Viewer) -> None:
    """Send the viewer the frames that it asks for, and stop once it has had enough."""
    with closing(viewer):
        if (first := next(viewer, None)) is not None:
            _play(build, _Renderer(_FrameRequests(painter, viewer, first)))


def on_screen(scene: Scene) -> list[VMobject]:
    """The scene's outlines, back to front."""
    leaves: dict[int, VMobject] = {}
    _collect(scene.mobjects, leaves)
    return sorted(leaves.values(), key=attrgetter("z_index"))


def picture_digest(scene: Scene) -> str:
    """Of the outlines on screen, with their colours and strokes."""
    found = hashlib.sha256()
    for leaf in on_screen(scene):
        colours = (leaf.fill_rgbas, leaf.stroke_rgbas, leaf.background_stroke_rgbas)
        found.update(b"".join(array.tobytes() for array in (leaf.points, *colours)))
        found.update(f"{leaf.stroke_width} {leaf.background_stroke_width}".encode())
    return found.hexdigest()


def _collect(mobjects: Iterable[Mobject], leaves: dict[int, VMobject]) -> None:
    for mobject in mobjects:
        if len(mobject.points):
            if isinstance(mobject, VMobject):
                leaves[id(mobject)] = mobject
            elif not isinstance(mobject, ValueTracker):
                raise TypeError(f"Only outlines can be drawn, and not {type(mobject).__name__}.")
        if mobject.submobjects:
            _collect(mobject.submobjects, leaves)


def _play(build: Callable[[CairoRenderer], _Scene], renderer: "_Renderer") -> _Scene:
    quiet = all(config[name] == value for name, value in _QUIET.items())
    with nullcontext() if quiet else tempconfig(_QUIET):
        scene = build(renderer)
        scene.render()
    return scene


class _FrameRequests:
    def __init__(self, painter: Painter, viewer: Viewer, wanted: float) -> None:
        self.painter, self.viewer, self.wanted = painter, viewer, wanted

    def run(self, scene: Scene, start: float, end: float) -> None:
        self.painter.show(getattr(scene, "frame_box", None))
        frozen = scene.is_current_animation_frozen_frame()
        frame = None
        while self.wanted < end - 10.0**-TIME_DIGITS:
            if frozen and frame is not None:
                frame = Frame(frame.pixels, NO_TILES)
            else:
                scene.update_to_time(max(0.0, round(self.wanted - start, TIME_DIGITS)))
                frame = self.painter.paint(on_screen(scene))
            try:
                self.wanted = self.viewer.send(frame)
            except StopIteration:
                raise EndSceneEarlyException from None


class _UnusedCamera(Camera):
    def __init__(self) -> None:
        super().__init__(pixel_width=16, pixel_height=9)


class _Renderer(CairoRenderer):
    def __init__(
        self, requests: _FrameRequests | None, after_each: Callable[[Scene], None] | None = None
    ) -> None:
        super().__init__(camera_class=_UnusedCamera)
        self._requests, self._after_each = requests, after_each

    def play(self, scene: Scene, *args: Any, **kwargs: Any) -> None:
        scene.compile_animation_data(*args, **kwargs)
        animations = scene.animations or []
        for animation in animations:
            animation._setup_scene(scene)
            animation.begin()
        start, self.time = self.time, self.time + scene.duration
        if self._requests:
            self._requests.run(scene, start, self.time)
        for animation in animations:
            animation.finish()
            animation.clean_up_from_scene(scene)
        scene.update_mobjects(0)
        self.num_plays += 1
        if self._after_each:
            self._after_each(scene)

    def scene_finished(self, scene: Scene) -> None:
        """Manim has no file to finish."""
