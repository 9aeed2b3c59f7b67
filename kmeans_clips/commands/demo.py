"""`kmeans-clips demo`."""

from pathlib import Path

import click

from kmeans_clips.commands.build import build_and_report
from kmeans_clips.commands.options import jobs_option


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
@click.option("--force", is_flag=True, help="Render even what is up to date.")
def demo(folder: Path, draft: bool, force: bool, jobs: int | None) -> None:
    """Render the four main clips, and a page that shows them."""
    from kmeans_clips.course.example import demo_course

    raise SystemExit(build_and_report(demo_course(folder, draft), (), force, jobs))
