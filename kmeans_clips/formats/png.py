"""`.png`: the last frame, which works alone as a slide."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PIL import Image

from kmeans_clips.reel import Reel
from kmeans_scenes.frame import Size, Viewer

if TYPE_CHECKING:  # Workers import this module, and have no use for the settings behind that one.
    from kmeans_clips.production import Production


def write(production: Production, path: Path) -> None:
    stills(production, [production.cut().source[-1].still])[0].replace(path)


def stills(production: Production, times: Sequence[float], size: Size | None = None) -> list[Path]:
    """A PNG file for each of the scene's times, which come in order."""
    size = size or production.picture()[0]
    return production.record([[time] for time in times], size, _record, ".png")


def _record(reel: Reel) -> Viewer:
    frame = yield reel.times[0]
    Image.fromarray(frame.pixels).convert("RGB").save(reel.path, compress_level=4)
