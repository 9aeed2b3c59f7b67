"""A user's image as pixels. Typst reads PNG, JPEG and SVG alike. Imports no Manim."""

from io import BytesIO
from pathlib import Path

import typst
from PIL import Image

from kmeans_core.errors import InputError

_DOCUMENT = b"""
#set page(width: auto, height: auto, margin: 0pt, fill: none)
#image(sys.inputs.file, height: 72pt)
"""


def rendered(file: Path, height: int) -> Image.Image:
    """RGBA, this many pixels high. Raises `typst.TypstError` for a file that is no image."""
    compiler = typst.Compiler(root=file.parent)
    png = compiler.compile(_DOCUMENT, format="png", ppi=height, sys_inputs={"file": file.name})
    assert isinstance(png, bytes)
    return Image.open(BytesIO(png)).convert("RGBA")


def proportion_of(file: Path, what: str) -> float:
    """Its width over its height. `what` names it in an error."""
    try:
        image = rendered(file, 256)
    except (typst.TypstError, OSError):
        raise InputError(
            f"The {what} '{file}' is missing, or is not a PNG, JPEG or SVG file."
        ) from None
    return image.width / image.height
