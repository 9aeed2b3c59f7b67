"""Putting the template, styles, scripts, font and runs into one file."""

from importlib.resources import files

from kmeans_clips.lab.payload import payload
from kmeans_clips.lab.words import view_note
from kmeans_clips.page.templating import environment
from kmeans_core.stories.lab import LabStory
from kmeans_scenes.direction import Direction, directed
from kmeans_scenes.engine import outlines
from kmeans_scenes.subtitle import describe
from kmeans_scenes.words import _

_ASSETS = files("kmeans_clips.lab") / "assets"
_SCRIPTS = ("drawing.js", "badges.js", "names.js", "stage.js", "curve.js", "tried.js", "lab.js")


def lab_page(story: LabStory, direction: Direction) -> str:
    data, k = story.data, story.run.k
    templates = environment("kmeans_clips.lab", "assets")
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    plain, direction = direction, direction.about(data)  # The subtitle has the rows' noun already.
    templates.filters["terms"] = direction.in_course_terms
    with directed(direction):
        return templates.get_template("lab.html").render(
            title=direction.title or direction.in_course_terms(_("Drive Lloyd’s loop")),
            subtitle=plain.in_course_terms(describe(data, k)),
            view_note=view_note(data),
            has_truth=data.truth is not None,
            has_trap=bool(story.pools["unlucky"]),
            theme=direction.theme,
            markers=[_marker(j) for j in range(k)],
            lab=payload(story),
            style=(_ASSETS / "lab.css").read_text("utf-8"),
            script="\n".join((_ASSETS / name).read_text("utf-8") for name in _SCRIPTS),
        )


def _marker(cluster: int) -> str:
    """The clips' marker, of radius 1, as an SVG path."""
    points = [f"{x:.2f},{y:.2f}" for x, y in outlines.markers(cluster, (0, 0), 1)]
    # Of each Bézier curve's four points, SVG takes the first from the end of the curve before.
    curves = " ".join(point for i, point in enumerate(points) if i % 4 != 0)
    return f"M{points[0]}C{curves}Z"
