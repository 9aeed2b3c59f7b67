"""An image from a file, such as a logo. Only our own painter draws it."""

from functools import lru_cache
from io import BytesIO
from pathlib import Path

import cairo
from PIL import Image

from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Shape
from kmeans_scenes.images import rendered


class Picture(Shape):
    """It fills `box`, which should have the image's proportions."""

    def __init__(self, file: str, box: Box) -> None:
        super().__init__(outlines.rectangle(box), layer=Layer.TEXT)
        self.file = file


@lru_cache(maxsize=4)
def surface_of(file: str, height: int) -> cairo.ImageSurface:
    """With red and blue exchanged, as the painter's canvas has them."""
    red, green, blue, alpha = rendered(Path(file), height).split()
    Image.merge("RGBA", (blue, green, red, alpha)).save(png := BytesIO(), "png")
    return cairo.ImageSurface.create_from_png(BytesIO(png.getvalue()))
