"""kmeans-clips from Python."""

import base64
import html
import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from kmeans_clips.answer_keys import only_keys
from kmeans_clips.catalogue import CLIPS, Clip
from kmeans_clips.files import user_path
from kmeans_clips.rendering.outputs import open_job, render_file, write_only_keys, write_outputs
from kmeans_clips.rendering.stories import tell_story
from kmeans_clips.settings import LookSettings
from kmeans_core.errors import InputError
from kmeans_core.stories.story import Story

_Target = str | os.PathLike[str]
_INLINE = {".mp4": "video/mp4", ".gif": "image/gif", ".png": "image/png"}


@dataclass(frozen=True)
class Rendered:
    """A finished clip. In Jupyter it shows its first video or picture."""

    files: tuple[Path, ...]
    notes: tuple[str, ...]  # what the command would have said: rows read, the run's options
    story: Story = field(repr=False)
    _description: str = field(repr=False)
    _inline: tuple[str, bytes] | None = field(repr=False)  # media type and content

    def _repr_html_(self) -> str | None:
        if self._inline is None:
            return None
        kind, content = self._inline
        source = f'src="data:{kind};base64,{base64.b64encode(content).decode()}"'
        words, style = html.escape(self._description), 'style="max-width: 100%"'
        if kind.startswith("image"):
            picture = f'<img {source} alt="{words}" {style}>'
        else:
            picture = f'<video controls {source} aria-label="{words}" {style}></video>'
        return f"{picture}<p><small>{'<br>'.join(map(html.escape, self.notes))}</small></p>"


def render(
    clip: str,
    data: object = None,
    *,
    output: _Target | Sequence[_Target] = (),
    jobs: int | None = None,
    **settings: Any,
) -> Rendered:
    """Render a clip of an array, a data frame, a file or a built-in data set.

    `settings` are the command's options, such as `k=5` or `axis_names=["age", "pay"]`. Each
    `output` is a file to write. Without one, nothing is written and the video is only shown.
    """
    names = [output] if isinstance(output, str | os.PathLike) else output
    targets = [user_path(name) for name in names]
    entry, checked, table = _parse_arguments(clip, data, settings)
    notes: list[str] = []
    if only_keys(targets):
        story = write_only_keys(entry, checked, targets, notes.append, table)
        return Rendered(tuple(targets), tuple(notes), story, "", None)
    with open_job(entry, checked, targets, notes.append, table=table, workers=jobs) as job:
        write_outputs(job, targets)
        shown = next((file for file in targets if file.suffix.lower() in _INLINE), None)
        if not targets:
            with job.progress.bar(clip):
                shown = render_file(job, ".mp4")
        return Rendered(
            tuple(targets),
            (*notes, *job.notes),
            job.story,
            " ".join(beat.caption for beat in job.timing().selection().beats),
            (_INLINE[shown.suffix.lower()], shown.read_bytes()) if shown else None,
        )


def tell(clip: str, data: object = None, **settings: Any) -> Story:
    """The clip's story, its runs and facts, without drawing anything: for a scene of your own."""
    entry, checked, table = _parse_arguments(clip, data, settings)
    return tell_story(entry, checked, lambda note: None, table)


def _parse_arguments(
    name: str, data: object, settings: dict[str, Any]
) -> tuple[Clip, LookSettings, object]:
    """The clip, its settings, and the data unless that is a file or a built-in name."""
    if name not in CLIPS:
        raise InputError(f"There is no clip {name!r}. Choose from: {', '.join(CLIPS)}.")
    clip = CLIPS[name]
    if data is not None and "data" not in clip.settings.model_fields:
        raise InputError(f"The clip {name!r} takes no data.")
    if isinstance(data, str | os.PathLike):
        settings, data = {**settings, "data": data}, None
    return clip, clip.settings.checked(settings), data
