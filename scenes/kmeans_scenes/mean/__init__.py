"""`mean`: why the update moves a centroid to the mean."""

from kmeans_scenes import scene_on_demand

__getattr__ = scene_on_demand(__name__)
