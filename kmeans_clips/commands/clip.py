"""`kmeans-clips CLIP`: one command for each entry of the catalogue."""

from pathlib import Path
from typing import Any

import click

from kmeans_clips.answer_keys import only_keys
from kmeans_clips.catalogue import Clip
from kmeans_clips.commands.options import from_options, jobs_option, output_option, parameters, say
from kmeans_core.data.builtin import BUILT_IN


def clip_command(clip: Clip) -> click.Command:
    sources = ""
    if "data" in clip.settings.model_fields:
        sources = f"DATA is a file, - for standard input, or one of {', '.join(BUILT_IN)}."

    @click.command(
        clip.name,
        help=f"{clip.summary}\n\n{sources}",
        short_help=clip.summary,
        params=[
            *parameters(clip.settings),
            output_option("File to write; its extension picks the format."),
            jobs_option(),
        ],
    )
    @click.option("--list-beats", is_flag=True, help="Print the beats instead of rendering.")
    def command(
        targets: tuple[Path, ...], list_beats: bool, jobs: int | None, **options: Any
    ) -> None:
        from kmeans_clips.rendering.outputs import open_job, write_only_keys, write_outputs

        settings = from_options(clip.settings, options)
        if not targets and not list_beats:
            raise click.UsageError(f"Name a file to write, for example -o {clip.name}.mp4.")
        if only_keys(targets) and not list_beats:
            write_only_keys(clip, settings, targets, say)
            click.echo("\n".join(map(str, targets)))
            return
        with open_job(clip, settings, targets, say, workers=jobs) as job:
            if list_beats:
                for beat in job.timing().timeline.beats:
                    core = "GIF" if beat.core else ""
                    span = f"{beat.start:5.1f} to {beat.end:5.1f} s {core:3}"
                    click.echo(f"{beat.name:16} {span}  {beat.caption}")
                return
            write_outputs(job, targets)
        say(*job.notes)
        for target in targets:
            click.echo(target)

    return command
