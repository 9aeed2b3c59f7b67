"""Putting the template, styles, scripts, font and runs into one file."""

from base64 import b64encode
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined

from kmeans_clips.lab.payload import payload
from kmeans_core.numbers import percent
from kmeans_core.stories.lab import LabStory
from kmeans_scenes.direction import Direction
from kmeans_scenes.engine import outlines
from kmeans_scenes.subtitle import describe

_ASSETS = files("kmeans_clips.lab") / "assets"
_SCRIPTS = ("drawing.js", "stage.js", "curve.js", "tried.js", "lab.js")


def lab_page(story: LabStory, direction: Direction) -> str:
    data, k = story.data, story.run.k
    templates = Environment(
        loader=PackageLoader("kmeans_clips.lab", "assets"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    templates.filters["terms"] = direction.in_course_terms
    view = f"PCA view of {data.dimensions} columns: {percent(data.view.share)} of the variance"
    return templates.get_template("lab.html").render(
        title=direction.title or direction.in_course_terms("Drive Lloyd’s loop"),
        subtitle=describe(data, k),
        view_note="" if data.view.exact else f"{view}. Borders would mislead here.",
        has_truth=data.truth is not None,
        has_trap=bool(story.pools["unlucky"]),
        theme=direction.theme,
        markers=[_marker(j) for j in range(k)],
        lab=payload(story, direction) | {"font": direction.theme.font},
        font=b64encode((_ASSETS / "inter.woff2").read_bytes()).decode(),
        style=(_ASSETS / "lab.css").read_text("utf-8"),
        script="\n".join((_ASSETS / name).read_text("utf-8") for name in _SCRIPTS),
    )


def _marker(cluster: int) -> str:
    """The clips' marker, of radius 1, as an SVG path."""
    spots = [f"{x:.2f},{y:.2f}" for x, y in outlines.markers(cluster, (0, 0), 1)]
    return f"M{spots[0]}C{' '.join(spot for i, spot in enumerate(spots) if i % 4)}Z"
