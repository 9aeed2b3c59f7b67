"""`.gif`: the clip's core, at the best quality that fits its budget."""

from dataclasses import replace
from pathlib import Path

from kmeans_clips.formats.gif_encoding import Quality, colours_in, write_at
from kmeans_clips.rendering.job import RenderJob
from kmeans_clips.rendering.timing import Timing, silent_timing
from kmeans_core.errors import InputError

SUFFIXES = (".gif",)
HAS_SOUND = False

_UPLOAD_LIMIT = 2_000_000  # Many course sites refuse more.
_FASTEST = 50  # Browsers slow down any frame shorter than 20 ms.
# Below the last of each, edges speckle, motion stutters or the smallest text cannot be read.
_COLOURS, _RATES, _WIDTHS = (127, 63), (25, 20, 15, 12, 10), (1280, 960, 800, 720, 640)


def write(job: RenderJob, path: Path) -> None:
    settings, timing = job.settings, job.timing(HAS_SOUND)
    size, fps = job.size_and_fps((800, 450), 25)
    if fps > _FASTEST:
        job.notes.append(f"The GIF has {_FASTEST} frames a second, the most that play right.")
    best = quality = Quality(size, min(fps, _FASTEST))
    by_default = not (settings.size or settings.fps or settings.beats)
    budget = settings.max_size or (_UPLOAD_LIMIT if by_default else None)
    lower, histograms = _lower_qualities(best), colours_in(job, _in_our_words(job), best)
    write_at(job, timing, path, quality, histograms)
    while budget and (file_size := path.stat().st_size) > budget and lower:
        allowed = _expected_bytes(quality) * budget / file_size
        quality = next((each for each in lower if _expected_bytes(each) <= allowed), lower[-1])
        lower = lower[lower.index(quality) + 1 :]
        write_at(job, timing, path, quality, histograms)
    if not budget:
        return
    if settings.max_size and file_size > budget:
        raise InputError(
            f"The GIF cannot fit {_in_units(budget)} and stay readable: at its smallest it has "
            f"{_in_units(file_size)}. Raise --max-size, choose fewer --beats, or embed the MP4."
        )
    if quality != best:
        job.notes.append(
            f"To aim for {_in_units(budget)}, the GIF gave up {_losses(best, quality)}. "
            f"It has {_in_units(file_size)}."
        )


def _in_our_words(job: RenderJob) -> Timing:
    """A course's captions bring no new colour, but would shift the palette at each edit."""
    spec = replace(job.spec, direction=job.direction.without_beat_tables())
    if spec.direction == job.direction:
        return job.timing(HAS_SOUND)
    return silent_timing(job.timeline_of, spec, job.settings)


def _lower_qualities(best: Quality) -> list[Quality]:
    """In order: colours go first, then frame rate, then size."""
    width, height = best.size
    steps = [best]
    steps += [replace(best, colours=colours) for colours in _COLOURS]
    steps += [replace(steps[-1], fps=fps) for fps in _RATES if fps < best.fps]
    steps += [replace(steps[-1], size=(w, round(height * w / width))) for w in _WIDTHS if w < width]
    return steps[1:]


def _expected_bytes(quality: Quality) -> float:
    """A relative and optimistic estimate, used only to skip steps that cannot fit."""
    return float(quality.colours**0.22 * quality.fps * quality.size[0] ** 1.8)


def _losses(best: Quality, kept: Quality) -> str:
    losses = [f"colours ({best.colours} to {kept.colours})"]
    if kept.fps < best.fps:
        losses.append(f"frame rate ({best.fps} to {kept.fps})")
    if kept.size != best.size:
        losses.append("size ({}x{} to {}x{})".format(*best.size, *kept.size))
    return ", ".join(losses)


def _in_units(file_size: int) -> str:
    return f"{file_size / 1e6:.3g} MB" if file_size >= 1e6 else f"{file_size / 1e3:.3g} kB"
