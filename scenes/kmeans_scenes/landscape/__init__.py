"""`landscape`: inertia has valleys, and the start decides which one a run reaches."""

from kmeans_scenes import scene_on_demand

__getattr__ = scene_on_demand(__name__)
