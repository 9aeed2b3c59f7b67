"""What a worker does: play a scene, for its timeline or for some of its frames."""

from collections.abc import Callable, Iterable
from pkgutil import resolve_name
from typing import Any

from kmeans_clips.reel import Recorder, Reel, Take, load_story
from kmeans_scenes.clip_scene import ClipScene
from kmeans_scenes.engine.painter import Painter
from kmeans_scenes.engine.renderer import draw_frames, dry_run, stay_quiet
from kmeans_scenes.frame import Size, Viewer
from kmeans_scenes.timeline import Timeline

stay_quiet()


def timeline_of(take: Take) -> Timeline:
    return dry_run(_builder(take)).timeline


def shoot(take: Take, size: Size, reels: Iterable[Reel], recorder: Recorder) -> Timeline | None:
    """Play the scene once, recording each reel that no other worker has taken by then.

    Gives the timeline as far as the scene was played.
    """

    def viewer() -> Viewer:
        for reel in reels:
            if reel.claim():
                yield from recorder(reel)
                reel.mark_done()

    scene = draw_frames(_builder(take), Painter(size, take.direction.theme.page), viewer())
    return scene.timeline if scene else None


def _builder(take: Take) -> Callable[[Any], ClipScene[Any]]:
    def build(renderer: Any) -> ClipScene[Any]:
        story = load_story(take.story_file)
        scene: type[ClipScene[Any]] = resolve_name(take.scene).suited_to(story)
        return scene(story, take.direction, renderer=renderer)

    return build
