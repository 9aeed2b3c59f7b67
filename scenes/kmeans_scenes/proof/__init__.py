"""`proof`: why the loop must stop."""

from kmeans_scenes import scene_on_demand

__getattr__ = scene_on_demand(__name__)
