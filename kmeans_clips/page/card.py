"""One clip, lecture or lab on the page: its words, and the files that are in place."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from kmeans_clips.page.description import Description
from kmeans_clips.rendering.digests import is_text, text_bytes
from kmeans_scenes.direction import Language


@dataclass(frozen=True)
class Download:
    path: Path
    url: str | None  # where it will be served, if the course says
    digest: str

    @property
    def href(self) -> str:
        """The page's link. It changes with the file, so that no browser shows an older copy."""
        return f"{quote(self.path.name)}?v={self.digest[:8]}"

    @property
    def address(self) -> str:
        """A snippet's link. Nothing in it can end a Markdown link or an attribute."""
        return quote(self.url, safe="%/:?#@!$&*+,;=~") if self.url else quote(self.path.name)

    @property
    def bytes(self) -> int:
        return len(text_bytes(self.path)) if is_text(self.path) else self.path.stat().st_size

    @property
    def inlined(self) -> str:
        """Captions as a data address, because browsers load no track from a file on disk."""
        return f"data:text/vtt;base64,{base64.b64encode(text_bytes(self.path)).decode()}"


@dataclass(frozen=True)
class Card:
    name: str
    about: Description
    downloads: Sequence[Download]
    paused: Download | None = None  # the GIF's own still, if the poster has another look
    is_stale: bool = False
    language: Language | None = None  # by default, the page's

    @property
    def anchor(self) -> str:
        return "clip-" + quote(self.name, safe="").replace("%", "~")

    def file(self, suffix: str) -> Download | None:
        return next((each for each in self.downloads if each.path.suffix == suffix), None)
