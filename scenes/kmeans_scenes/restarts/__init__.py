"""`restarts`: what more starts, and better ones, buy and cost."""

from kmeans_scenes import scene_on_demand

__getattr__ = scene_on_demand(__name__)
