"""`loop`: assign, update, repeat."""

from typing import TYPE_CHECKING

from kmeans_scenes import scene_on_demand

if TYPE_CHECKING:
    from kmeans_scenes.loop.scene import LoopScene as LoopScene

__getattr__ = scene_on_demand(__name__)
