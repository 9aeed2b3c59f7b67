"""`seeding`: k-means++, draw by draw."""

from kmeans_scenes import scene_on_demand

__getattr__ = scene_on_demand(__name__)
