"""k-means itself, and the geometry and measures round it."""
