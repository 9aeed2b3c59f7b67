"""Colours and the font. Imports no Manim."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path


@dataclass(frozen=True)
class Theme:
    page: str
    stage: str
    text: str
    secondary: str
    warning: str
    clusters: tuple[str, ...]
    font: str = "Inter"
    font_files: tuple[str, ...] = ()
    logo: str = ""  # an image file
    logo_proportion: float = 1.0  # its width over its height

    @property
    def files(self) -> list[Path]:
        """All that is read when it is drawn with."""
        return [Path(file) for file in (*self.font_files, self.logo) if file]

    @property
    def line(self) -> str:
        """Frames and rules, which carry no meaning."""
        return mix(self.stage, self.secondary, 0.24)

    @property
    def border(self) -> str:
        """Between cells."""
        return mix(self.stage, self.text, 0.55)

    def cluster(self, j: int) -> str:
        """Cluster j's colour; -1 is the grey of a point that has no cluster."""
        return self.secondary if j < 0 else self.clusters[j % len(self.clusters)]

    def tint(self, j: int) -> str:
        """The opaque fill of cluster j's cell."""
        return mix(self.stage, self.cluster(j), 0.13)

    def ink_on(self, fill: str) -> str:
        """The text colour that reads best on a fill."""
        return max(self.page, self.text, key=lambda ink: contrast(ink, fill))


# Okabe and Ito's first five, then lighter relatives of the rest that keep clear of the warning.
DARK = Theme(
    page="#0F1420",
    stage="#171E2E",
    text="#F2F4F8",
    secondary="#A3ADC2",
    warning="#FF7A59",
    clusters=(
        *("#E69F00", "#56B4E9", "#14B887", "#F0E442", "#CC79A7"),
        *("#7F8CFF", "#A6D854", "#F2626B", "#66E3DA", "#D9B38C"),
    ),
)
LIGHT = Theme(
    page="#FFFFFF",
    stage="#F6F7FA",
    text="#151A26",
    secondary="#586174",
    warning="#C2330F",
    clusters=(
        *("#A85B00", "#0069A8", "#00785A", "#756B00", "#A83E7C"),
        *("#5A4FD0", "#457512", "#BE2740", "#00737F", "#7A5236"),
    ),
)
THEMES = {"dark": DARK, "light": LIGHT}


@lru_cache(maxsize=4096)
def rgb(colour: str) -> tuple[float, ...]:
    return tuple(channel / 255 for channel in bytes.fromhex(colour[1:]))


def mix(first: str, second: str, share: float) -> str:
    """The colour that lies this share of the way from the first to the second."""
    pairs = zip(rgb(first), rgb(second), strict=True)
    return "#" + bytes(round(255 * (a + (b - a) * share)) for a, b in pairs).hex()


def contrast(first: str, second: str) -> float:
    """The WCAG ratio, from 1 to 21."""
    darker, lighter = sorted((_luminance(first), _luminance(second)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: str) -> float:
    red, green, blue = (
        value / 12.92 if value <= 0.04045 else ((value + 0.055) / 1.055) ** 2.4
        for value in rgb(colour)
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def font_folders(font_files: tuple[str, ...]) -> list[Path]:
    """Where Typst finds Inter and a theme's own fonts."""
    import fontpkg_inter  # Commands that draw nothing need not load it.

    return [fontpkg_inter.ROOT / "files", *dict.fromkeys(Path(file).parent for file in font_files)]
