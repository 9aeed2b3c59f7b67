"""Manim scenes that draw the stories of kmeans_core, and the parts they are made of."""
