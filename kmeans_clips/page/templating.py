"""The page's templates. Whatever is put into one is escaped."""

from jinja2 import Environment, PackageLoader, StrictUndefined


def _clock(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    return f"{minutes}:{rest:02}"


templates = Environment(
    loader=PackageLoader("kmeans_clips.page"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
templates.filters["clock"] = _clock
templates.filters["one_line"] = lambda text: " ".join(text.split())
