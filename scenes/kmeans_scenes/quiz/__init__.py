"""`quiz`: a question, a pause, and the answer played out. These are the `intro` questions."""

from kmeans_scenes import scene_on_demand

__getattr__ = scene_on_demand(__name__)
