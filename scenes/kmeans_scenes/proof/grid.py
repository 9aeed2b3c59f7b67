"""Divides a box into equal tiles."""

from kmeans_scenes.engine.geometry import Box


def tiles(box: Box, across: int, down: int, gap: float) -> list[Box]:
    """In reading order."""
    pitch = (box.height + gap) / down
    tops = [box.top + i * pitch for i in range(down)]
    rows = (Box(box.left, top, box.right, top + pitch - gap) for top in tops)
    return [tile for row in rows for tile in row.columns(across, gap)]
