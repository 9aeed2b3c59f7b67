"""The page's templates. Whatever is put into one is escaped."""

from base64 import b64encode
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined


def _clock(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    return f"{minutes}:{rest:02}"


def _file_size(size: int) -> str:
    return f"{size / 1e6:.1f} MB" if size >= 999_500 else f"{max(1, round(size / 1e3))} kB"


def _font() -> str:
    return b64encode((files("kmeans_clips") / "lab/assets/inter.woff2").read_bytes()).decode()


templates = Environment(
    loader=PackageLoader("kmeans_clips.page"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
templates.globals["font"] = _font
templates.filters["clock"] = _clock
templates.filters["file_size"] = _file_size
templates.filters["one_line"] = lambda text: " ".join(text.split())
