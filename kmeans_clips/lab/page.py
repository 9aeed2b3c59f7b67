"""Putting the template, styles, scripts, font and data into one file."""

from importlib.resources import files

from kmeans_clips.lab import words
from kmeans_clips.lab.payload import payload
from kmeans_clips.page.templating import environment
from kmeans_core.stories.lab import LabStory
from kmeans_scenes.direction import Direction, directed
from kmeans_scenes.engine import outlines

_ASSETS = files("kmeans_clips.lab") / "assets"
# They become one module, so each may use the names of those before it.
_SCRIPTS = (
    *("lloyd", "groups", "drawing", "table", "words"),
    *("runs", "verdicts", "starts", "captions", "challenges"),
    *("frame", "axes", "cells", "marks", "badges", "names", "stage", "placing", "handles"),
    *("curve", "readout", "tried", "lab"),
)


def lab_page(story: LabStory, direction: Direction) -> str:
    templates = environment("kmeans_clips.lab", "assets")
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    with directed(direction):  # The subtitle has the rows' noun already.
        subtitle = words.subtitle(story)
    with directed(direction.about(story.data)):
        lab = payload(story)
        return templates.get_template("lab.html").render(
            title=direction.title or lab["words"]["title"],
            subtitle=subtitle,
            notes=words.notes(story),
            words=lab["words"],
            theme=direction.theme,
            lab=lab | {"markers": [_marker(j) for j in range(max(story.bests))]},
            style=(_ASSETS / "lab.css").read_text("utf-8"),
            script="\n".join((_ASSETS / f"{name}.js").read_text("utf-8") for name in _SCRIPTS),
        )


def _marker(cluster: int) -> str:
    """The clips' marker, of radius 1, as an SVG path."""
    points = [f"{x:.2f},{y:.2f}" for x, y in outlines.markers(cluster, (0, 0), 1)]
    # Of each Bézier curve's four points, SVG takes the first from the end of the curve before.
    curves = " ".join(point for i, point in enumerate(points) if i % 4 != 0)
    return f"M{points[0]}C{curves}Z"
