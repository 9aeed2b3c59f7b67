"""`cost`: what one round costs, and what all pairs would."""

from kmeans_scenes import scene_on_demand

__getattr__ = scene_on_demand(__name__)
