"""`kmeans-clips preview`."""

import signal
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

import click

from kmeans_clips.commands.options import jobs_option, say


@click.command(params=[jobs_option()], short_help="Watch a course change as you edit it.")
@click.argument("file", metavar="[course.toml]", default=".", type=click.Path(path_type=Path))
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8765,
    metavar="N",
    help="The page's port. Default: 8765, or any free one if that is taken.",
)
@click.option("--no-open", is_flag=True, help="Print the page's address without opening a browser.")
def preview(file: Path, port: int, no_open: bool, jobs: int | None) -> None:
    """Open a page with the stills and a draft of any clip or lecture, which follow every save.

    It writes neither out/ nor the lock. Ctrl-C ends it.
    """
    import webbrowser

    from kmeans_clips.course.course_file import DEFAULT_NAME, check_exists
    from kmeans_clips.preview.board import Board
    from kmeans_clips.preview.previewer import follow
    from kmeans_clips.preview.server import serving
    from kmeans_clips.preview.workers import WarmWorkers
    from kmeans_clips.rendering.pool import default_workers

    file = file / DEFAULT_NAME if file.is_dir() else file
    check_exists(file)
    if hasattr(signal, "SIGHUP"):  # Closing the terminal tidies up as Ctrl-C does.
        signal.signal(signal.SIGHUP, signal.default_int_handler)
    with (
        suppress(KeyboardInterrupt),
        TemporaryDirectory(prefix="kmeans-clips-preview-", ignore_cleanup_errors=True) as folder,
        closing(WarmWorkers(jobs or default_workers())) as workers,
        serving(board := Board(Path(folder)), port) as address,
    ):
        click.echo(address)
        say(f"The page follows {file} and the files that it names. Ctrl-C ends the preview.")
        if not no_open:
            # Some browsers do not return until they are closed.
            Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        follow(file, board, workers)
