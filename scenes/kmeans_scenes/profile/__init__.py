"""`profile`: what the clusters mean."""

from kmeans_scenes import scene_on_demand

__getattr__ = scene_on_demand(__name__)
