"""`kmeans-clips demo`."""

from pathlib import Path

import click

from kmeans_clips.commands.build import build_and_report
from kmeans_clips.commands.options import jobs_option
from kmeans_clips.settings import LookSettings

_LANGUAGE = LookSettings.model_fields["language"].description


@click.command(params=[jobs_option()])
@click.option(
    "-o",
    "--output",
    "folder",
    default="out",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Folder to write into. Default: out.",
)
@click.option("--draft", is_flag=True, help="Quick and small: 854x480 at 15 frames a second.")
@click.option("--language", default="en", metavar="NAME", help=_LANGUAGE)
@click.option("--force", is_flag=True, help="Render even what is up to date.")
def demo(folder: Path, draft: bool, language: str, force: bool, jobs: int | None) -> None:
    """Render the four main clips, and a page that shows them."""
    from kmeans_clips.course.example import demo_course

    raise SystemExit(build_and_report(demo_course(folder, draft, language), (), force, jobs))
