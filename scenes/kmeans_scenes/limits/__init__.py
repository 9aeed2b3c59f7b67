"""`limits`: shapes that k-means gets wrong, the assumption that each breaks, and the cure."""

from kmeans_scenes import scene_on_demand

__getattr__ = scene_on_demand(__name__)
