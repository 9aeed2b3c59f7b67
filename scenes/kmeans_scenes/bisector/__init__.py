"""`bisector`: the algebra of the border between two means."""

from kmeans_scenes import scene_on_demand

__getattr__ = scene_on_demand(__name__)
