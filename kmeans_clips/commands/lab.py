"""`kmeans-clips lab`."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click

from kmeans_clips.commands.options import from_options, parameters, say
from kmeans_clips.files import publish_named
from kmeans_clips.loading import load_data, make_request, reading_report, source_file
from kmeans_clips.notes import notes_of
from kmeans_clips.settings import MOST_CLUSTERS_DRAWN, LabSettings
from kmeans_core.errors import InputError


@click.command(params=parameters(LabSettings))
@click.option(
    "-o",
    "--output",
    "target",
    required=True,
    type=click.Path(path_type=Path),
    metavar="FILE.html",
    help="The page to write.",
)
def lab(target: Path, **options: Any) -> None:
    """Write a page on which students place centroids and run the loop."""
    from kmeans_clips.files import check_targets
    from kmeans_clips.lab.page import lab_page
    from kmeans_clips.presentation import check_language, language_of
    from kmeans_clips.theme_file import load_theme
    from kmeans_core.stories.lab import tell
    from kmeans_scenes.direction import Direction
    from kmeans_scenes.subtitle import MOST_POINTS

    settings = from_options(LabSettings, options)
    if target.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"Cannot write '{target}': the lab is a page, so end its name in .html.")
    check_targets([target], source_file(settings))
    check_language(settings.language, settings.noun, say)
    theme, language = load_theme(settings.theme), language_of(settings.language)
    direction = Direction(theme, settings.title, terms=settings.terms, language=language)
    data = load_data(settings)
    say(*reading_report(data))
    request = make_request(settings, data)
    if request.k > MOST_CLUSTERS_DRAWN:
        raise InputError(
            f"The lab can show {MOST_CLUSTERS_DRAWN} clusters at most, not {request.k}. "
            "The trace command takes more."
        )
    story = tell(request, MOST_POINTS, settings.names)
    with TemporaryDirectory(prefix="kmeans-clips-") as folder:
        finished = Path(folder) / "lab.html"
        finished.write_text(lab_page(story, direction), "utf-8", errors="replace")
        publish_named({target: finished})
    say(*notes_of(story))
    click.echo(target)
