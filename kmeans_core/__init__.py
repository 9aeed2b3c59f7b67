"""k-means in numpy: runs, traces, geometry, built-in data and the story of each clip."""
