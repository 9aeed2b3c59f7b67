"""What a worker does: play a scene, for its timeline or for some of its frames."""

from collections.abc import Callable, Iterable
from pkgutil import resolve_name
from typing import Any

from kmeans_clips.rendering.scene_spec import SceneSpec
from kmeans_clips.rendering.segments import Segment, SegmentWriter
from kmeans_scenes.clip_scene import ClipScene
from kmeans_scenes.engine.painter import Painter
from kmeans_scenes.engine.renderer import draw_frames, dry_run, stay_quiet
from kmeans_scenes.frame import Size, Viewer
from kmeans_scenes.timeline import Timeline

stay_quiet()


def timeline_of(spec: SceneSpec) -> Timeline:
    return dry_run(_builder(spec)).timeline


def draw_segments(
    spec: SceneSpec, size: Size, segments: Iterable[Segment], writer: SegmentWriter
) -> None:
    """Play the scene once, writing each segment that no other worker has claimed by then."""

    def viewer() -> Viewer:
        for segment in segments:
            if segment.claim():
                yield from writer(segment)
                segment.mark_done()

    draw_frames(_builder(spec), Painter(size, spec.direction.theme.page), viewer())


def _builder(spec: SceneSpec) -> Callable[[Any], ClipScene[Any]]:
    def build(renderer: Any) -> ClipScene[Any]:
        story = spec.load_story()
        scene: type[ClipScene[Any]] = resolve_name(spec.scene).suited_to(story)
        return scene(story, spec.direction, renderer=renderer)

    return build
