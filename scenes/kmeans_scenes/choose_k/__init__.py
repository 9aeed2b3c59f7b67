"""`choose-k`: inertia always falls, so the elbow and the silhouette have to choose."""

from kmeans_scenes import scene_on_demand

__getattr__ = scene_on_demand(__name__)
