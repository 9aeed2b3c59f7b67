"""The lecturer's own voice: a folder with a sound file for any beat."""

from collections.abc import Collection, Iterable
from pathlib import Path

from kmeans_clips.files import user_path
from kmeans_clips.voice import sound
from kmeans_core.errors import InputError

SUFFIXES = (".wav", ".flac", ".mp3", ".m4a", ".aac", ".ogg", ".opus", ".webm", ".aif", ".aiff")


def file_name(clip: str, beat: str) -> str:
    """What a recording of this beat is called. Any of SUFFIXES may take the place of .wav."""
    return f"{clip}.{beat}.wav"


def recordings_of(folder: Path | None, clip: str) -> dict[str, Path]:
    """The files that are named for this clip, by their beat in lower case."""
    found: dict[str, Path] = {}
    for path in _sound_files(folder):
        owner, _, beat = path.stem.lower().rpartition(".")
        if owner == clip.lower() and found.setdefault(beat, path) != path:
            raise InputError(f"'{found[beat]}' and '{path.name}' are for one beat. Remove one.")
    return found


def prepared(recording: Path, scratch: Path) -> Path:
    """Trimmed, and as loud as everything else."""
    samples = sound.levelled(sound.read(recording))
    if not len(samples):
        raise InputError(f"The recording '{recording}' is silent. Record it again, or remove it.")
    path = scratch / f"{recording.stem}.wav"
    sound.save(samples, path)
    return path


def unused(folder: Path | None, beats: Iterable[tuple[str, Collection[str]]]) -> list[str]:
    """Notes on files that look misnamed, given each clip's name and its beats."""
    known = {clip.lower(): {name.lower() for name in names} for clip, names in beats}
    stray, used = [], 0
    for path in _sound_files(folder):
        owner, _, beat = path.stem.lower().rpartition(".")
        if beat in known.get(owner, ()):
            used += 1
        elif owner in known or not owner:  # The folder may also serve other clips.
            stray.append(path.name)
    hint = "-o script.txt lists the file names."
    if stray:
        return [f"No beat goes with {', '.join(stray)}; {hint}"]
    return [f"'{folder}' has no recording for this video; {hint}"] if folder and not used else []


def _sound_files(folder: Path | None) -> list[Path]:
    if folder is None:
        return []
    if not user_path(folder).is_dir():
        raise InputError(f"There is no folder of recordings '{folder}'.")
    files = (path for path in user_path(folder).iterdir() if not path.name.startswith("."))
    return sorted(path for path in files if path.suffix.lower() in SUFFIXES)
