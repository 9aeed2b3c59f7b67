"""`voronoi`: why the borders are straight and the cells convex."""

from kmeans_scenes import scene_on_demand

__getattr__ = scene_on_demand(__name__)
