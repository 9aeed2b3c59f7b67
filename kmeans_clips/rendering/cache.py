"""Rendered scenes, kept from one build to the next under a digest of all their inputs."""

import zlib
from dataclasses import dataclass, replace
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from pydantic import TypeAdapter

from kmeans_clips.files import publish
from kmeans_clips.rendering.digests import code_digest, digest
from kmeans_clips.rendering.job import RenderJob
from kmeans_clips.voice.narration import Utterance, speaker_for
from kmeans_clips.voice.recordings import recordings_of
from kmeans_scenes.timeline import Beat


@dataclass(frozen=True)
class RenderedScene:
    """A silent video, with its beats and sounds. Times count from its own start."""

    name: str
    title: str
    frames: int
    fps: int
    beats: tuple[Beat, ...]
    utterances: tuple[Utterance, ...]
    video: Path | None = None  # None if only the times were wanted


_JSON = TypeAdapter(RenderedScene)


def cache_key(job: RenderJob, beat_prefix: str = "") -> str:
    """Of the recordings named after the job, only those of beats with this prefix count."""
    settings, speaker = job.settings, speaker_for(job.settings)
    recordings = recordings_of(settings.recordings, job.name)
    used = {beat: path for beat, path in recordings.items() if beat.startswith(beat_prefix.lower())}
    return digest(
        code_digest(),
        (job.name, job.spec.scene, job.direction, settings.beats, settings.skip),
        (job.size_and_fps(), settings.draft),
        replace(job.story, notes=()),
        job.direction.theme.files,
        (speaker and speaker.identity, used),
    )


class SceneCache:
    """Several may share a folder: each touches only the files whose names have its prefix.

    A scene is one archive, which appears whole or not at all, and whose checksums show damage.
    """

    def __init__(self, folder: Path, prefix: str) -> None:
        self._folder, self._prefix = folder, prefix
        self._used: set[Path] = set()

    def load(self, key: str, scratch: Path) -> RenderedScene | None:
        """The scene with its files unpacked in `scratch`, unless it is missing or damaged."""
        try:
            with ZipFile(self._use(key)) as archive:
                archive.extractall(scratch)
                return _in_folder(_JSON.validate_json(archive.read("scene.json")), scratch)
        except (OSError, BadZipFile, EOFError, KeyError, ValueError, zlib.error):
            return None

    def store(self, key: str, scene: RenderedScene, scratch: Path) -> None:
        assert scene.video
        finished = scratch / f"{key}.zip"
        with ZipFile(finished, "w") as archive:
            archive.writestr("scene.json", _JSON.dump_json(_in_folder(scene, Path())))
            archive.write(scene.video, "video.mp4")
            for i, each in enumerate(scene.utterances):
                archive.write(each.path, f"{i}.wav")
        publish({self._use(key): finished})
        finished.unlink()

    def remove_unused(self) -> None:
        for path in set(self._folder.glob(f"{self._prefix}*.zip")) - self._used:
            path.unlink(missing_ok=True)

    def _use(self, key: str) -> Path:
        path = self._folder / f"{self._prefix}{key}.zip"
        self._used.add(path)
        return path


def _in_folder(scene: RenderedScene, folder: Path) -> RenderedScene:
    heard = (Utterance(each.start, folder / f"{i}.wav") for i, each in enumerate(scene.utterances))
    return replace(scene, video=folder / "video.mp4", utterances=tuple(heard))
