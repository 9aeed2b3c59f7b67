"""`kmeans-clips trace`."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
import numpy as np

from kmeans_clips.answer_keys import SUFFIX, write_keys
from kmeans_clips.commands.options import from_options, output_option, parameters, say
from kmeans_clips.files import check_suffix, check_targets
from kmeans_clips.loading import load_data, make_request, reading_report, source_file
from kmeans_clips.notes import options_for
from kmeans_clips.settings import MOST_CLUSTERS_DRAWN, RunSettings
from kmeans_clips.to_json import json_pieces
from kmeans_clips.trace_record import trace_record
from kmeans_core.stories.story import FoundRun

if TYPE_CHECKING:
    from kmeans_core.stories.trace import TraceStory


@click.command(
    params=[*parameters(RunSettings), output_option("Write each row's cluster to this .csv.")]
)
@click.option("--json", "as_json", is_flag=True, help="Print the whole trace as JSON.")
def trace(targets: tuple[Path, ...], as_json: bool, **options: Any) -> None:
    """Print a run, round by round."""
    from kmeans_clips.trace_report import trace_report
    from kmeans_core.stories.trace import tell

    settings = from_options(RunSettings, options)
    for target in targets:
        check_suffix(target, [SUFFIX])
    check_targets(targets, source_file(settings))
    data = load_data(settings)
    say(*reading_report(data))
    story = tell(make_request(settings, data), settings.names, thorough=bool(targets))
    # First the files, which a reader that stops early, such as `head`, must not cut short.
    notes = write_keys(story, targets) if targets else []
    if as_json:
        sys.stdout.writelines(json_pieces(trace_record(story.as_started, data)))
        click.echo()
    else:
        click.echo("\n".join(trace_report(story)))
    if as_json and targets and not np.array_equal(story.run.start, story.as_started.start):
        notes.append(
            "The csv numbers clusters as a clip does; the JSON, in the order of the start."
        )
    say(*notes, *_on_the_rival(story), *(f"Wrote {target}." for target in targets))


def _on_the_rival(story: "TraceStory") -> Iterator[str]:
    if (rival := story.rival) is None:
        return
    options = options_for(FoundRun(rival, story.data))
    has_clips = rival.k <= MOST_CLUSTERS_DRAWN
    if story.is_beaten:
        shown = ", which a clip shows by default" if has_clips else ""
        yield (
            f"A quick search finds a lower ending, at inertia {rival.inertia:.8g}{shown}. "
            f"To get that run: {options}"
        )
    elif has_clips:
        yield (
            f"A clip picks its own start, and ends with other clusters, at inertia "
            f"{rival.inertia:.8g}. To get that run: {options}"
        )
    given = story.naming.names if story.naming else ()
    if lost := [name for name in given if name and name not in story.cluster_names()]:
        yield f"The names are for that run's clusters, and none here is like {', '.join(lost)}."
