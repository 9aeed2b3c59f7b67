"""A theme file: a university's colours and font, on top of a built-in theme."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

from PIL import ImageColor
from pydantic import AfterValidator

from kmeans_clips.files import user_path
from kmeans_clips.settings import Settings
from kmeans_clips.toml_file import read_toml
from kmeans_core.errors import InputError
from kmeans_scenes.theme import DARK, LIGHT, THEMES, Theme, contrast, mix, rgb

_TEXT_CONTRAST, _MARK_CONTRAST = 4.5, 3.0
_FONT_FILES = (".ttf", ".otf", ".ttc")

Colour = Annotated[
    str, AfterValidator(lambda c: "#" + bytes(ImageColor.getrgb(c)[:3]).hex().upper())
]


class ThemeFile(Settings):
    format: Literal[1] = 1
    base: Literal["dark", "light"] | None = None
    page: Colour | None = None
    stage: Colour | None = None
    text: Colour | None = None
    secondary: Colour | None = None
    warning: Colour | None = None
    clusters: tuple[Colour, ...] = ()
    font: str | None = None
    logo: str | None = None


def load_theme(choice: str | Path) -> Theme:
    """`choice` is dark, light or the path of a theme file."""
    if isinstance(choice, str) and choice in THEMES:
        return THEMES[choice]
    path = user_path(choice)
    if not path.is_file():
        raise InputError(f"There is no theme '{choice}'. Give dark, light or a theme file.")
    table = read_toml(path)
    try:
        return _checked(_themed(ThemeFile.checked(table, repr), path.parent))
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _themed(file: ThemeFile, folder: Path) -> Theme:
    # Without a base, take the one whose text reads best on the page's colour.
    page = file.page or DARK.page
    base = THEMES.get(file.base or "") or max(DARK, LIGHT, key=lambda t: contrast(t.text, page))
    colours = file.model_dump(include={"page", "stage", "text", "secondary", "warning"})
    theme = replace(base, **{name: colour for name, colour in colours.items() if colour})
    if file.page and not file.stage:
        theme = replace(theme, stage=mix(theme.page, theme.text, 0.04))
    spare = [c for c in base.clusters if not any(_alike(c, own) for own in file.clusters)]
    theme = replace(
        theme,
        secondary=file.secondary or _legible(theme.secondary, theme, _TEXT_CONTRAST),
        warning=file.warning or _legible(theme.warning, theme, _TEXT_CONTRAST),
        clusters=(*file.clusters, *(_legible(c, theme, _MARK_CONTRAST) for c in spare)),
    )
    if file.logo:
        theme = _with_logo(theme, (folder / user_path(file.logo)).resolve())
    return _with_font(theme, file.font, folder) if file.font else theme


def _with_logo(theme: Theme, path: Path) -> Theme:
    from kmeans_scenes.images import proportion_of

    return replace(theme, logo=str(path), logo_proportion=proportion_of(path, "logo"))


def _with_font(theme: Theme, font: str, folder: Path) -> Theme:
    import typst

    if Path(font).suffix.lower() in _FONT_FILES:
        path = (folder / user_path(font)).resolve()
        fonts = typst.Fonts(False, False, [path.parent]).fonts() if path.is_file() else []
        family = next((each.family for each in fonts if each.path == str(path)), None)
        if family is None:
            raise InputError(f"'{path}' is missing, or is not a font file.")
        # The family's other weights usually lie beside it.
        files = sorted({each.path or "" for each in fonts if each.family == family})
        return replace(theme, font=family, font_files=tuple(files))
    if font.lower() not in {name.lower() for name in (theme.font, *typst.Fonts().families())}:
        raise InputError(f"The font '{font}' is not installed. Give its .ttf or .otf file instead.")
    return replace(theme, font=font)


def _checked(theme: Theme) -> Theme:
    needs = [
        (name, getattr(theme, name), _TEXT_CONTRAST) for name in ("text", "secondary", "warning")
    ]
    needs += [("clusters", colour, _MARK_CONTRAST) for colour in theme.clusters]
    for name, colour, least in needs:
        if (found := _contrast(colour, theme)) < least:
            raise InputError(
                f"{colour} in '{name}' has a contrast of {found:.2f} with the background, and a "
                f"lecture hall needs {least:g}. Try {_legible(colour, theme, least).upper()}."
            )
    return theme


def _contrast(colour: str, theme: Theme) -> float:
    return min(contrast(colour, theme.page), contrast(colour, theme.stage))


def _legible(colour: str, theme: Theme, least: float) -> str:
    """The colour, darkened or lightened just enough."""
    extreme = max("#000000", "#FFFFFF", key=lambda each: _contrast(each, theme))
    shades = [colour, *(mix(colour, extreme, step / 50) for step in range(1, 50))]
    return next((shade for shade in shades if _contrast(shade, theme) >= least), extreme)


def _alike(first: str, second: str) -> bool:
    return sum((a - b) ** 2 for a, b in zip(rgb(first), rgb(second), strict=True)) < 0.06
