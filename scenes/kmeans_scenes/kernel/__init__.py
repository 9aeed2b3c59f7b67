"""`kernel`: lift the rings until a flat cut separates them."""

from kmeans_scenes import scene_on_demand

__getattr__ = scene_on_demand(__name__)
