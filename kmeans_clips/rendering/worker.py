"""What a worker does: play a scene, for its timeline or for some of its frames."""

import math
from collections.abc import Callable, Iterable
from dataclasses import replace
from pkgutil import resolve_name
from typing import Any

from manim import Scene

from kmeans_clips.rendering.digests import digest
from kmeans_clips.rendering.scene_spec import SceneSpec
from kmeans_clips.rendering.segments import Segment, SegmentWriter
from kmeans_scenes.clip_scene import ClipScene
from kmeans_scenes.engine.painter import Painter
from kmeans_scenes.engine.renderer import draw_frames, dry_run, picture_digest, stay_quiet
from kmeans_scenes.frame import Size, Viewer
from kmeans_scenes.timeline import TIME_DIGITS, Timeline

stay_quiet()


def timeline_of(spec: SceneSpec) -> Timeline:
    return dry_run(_builder(spec)).timeline


def timeline_with_digests(spec: SceneSpec) -> Timeline:
    """A beat's digest covers each animation's length and the picture that it leaves."""
    steps: list[tuple[float, tuple[float, str]]] = []

    def record(scene: Scene) -> None:
        middle, seconds = scene.time - scene.duration / 2, round(scene.duration, TIME_DIGITS)
        steps.append((middle, (seconds, picture_digest(scene))))

    timeline = dry_run(_builder(spec), after_each=record).timeline
    # A scene may play on after its last beat.
    ends = [*(beat.end for beat in timeline.beats[:-1]), math.inf]
    beats = (
        replace(beat, digest=digest([step for at, step in steps if beat.start <= at < end]))
        for beat, end in zip(timeline.beats, ends, strict=True)
    )
    return replace(timeline, beats=tuple(beats))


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
