"""Pieces kept from one build to the next, each under a hash of all that decides it."""

import dataclasses
import hashlib
import zlib
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from pydantic import TypeAdapter

from kmeans_clips.digests import code_digest, digest
from kmeans_clips.files import publish
from kmeans_clips.lecture.piece import Piece
from kmeans_clips.production import Production
from kmeans_clips.voice.narration import Utterance, speaker_for
from kmeans_clips.voice.recordings import recordings_of
from kmeans_scenes.lecture.cards import LeadStory

_RECORD = TypeAdapter(Piece)


class Shelf:
    """Several lectures may share the folder: each touches only the files named after it."""

    def __init__(self, folder: Path, lecture: str) -> None:
        self._folder = folder
        self._prefix = f"lecture-{hashlib.sha256(lecture.encode()).hexdigest()[:8]}-"
        self._wanted: set[Path] = set()

    def place_for(self, production: Production) -> Path:
        place = self._folder / f"{self._prefix}{digest(_deciders(production))}.zip"
        self._wanted.add(place)
        return place

    def tidy(self) -> None:
        """Remove this lecture's pieces that it no longer uses."""
        for path in set(self._folder.glob(f"{self._prefix}*.zip")) - self._wanted:
            path.unlink(missing_ok=True)


def keep(piece: Piece, place: Path, scratch: Path) -> None:
    """As one archive, which appears whole or not at all, and whose checksums show damage."""
    assert piece.video
    with ZipFile(scratch / place.name, "w") as archive:
        archive.writestr("piece.json", _RECORD.dump_json(_moved(piece, Path())))
        archive.write(piece.video, "video.mp4")
        for i, each in enumerate(piece.utterances):
            archive.write(each.path, f"{i}.wav")
    publish({place: scratch / place.name})
    (scratch / place.name).unlink()


def kept(place: Path, scratch: Path) -> Piece | None:
    try:
        with ZipFile(place) as archive:
            archive.extractall(scratch)
            return _moved(_RECORD.validate_json(archive.read("piece.json")), scratch)
    except (OSError, BadZipFile, EOFError, KeyError, ValueError, zlib.error):
        return None


def _moved(piece: Piece, folder: Path) -> Piece:
    heard = (Utterance(each.start, folder / f"{i}.wav") for i, each in enumerate(piece.utterances))
    return dataclasses.replace(piece, video=folder / "video.mp4", utterances=tuple(heard))


def _deciders(production: Production) -> tuple[object, ...]:
    settings, take = production.settings, production.take
    speaker = speaker_for(settings)
    recordings = recordings_of(settings.recordings, production.name)
    if isinstance(production.story, LeadStory):  # The leads share one name for their recordings.
        own = production.story.name.lower()
        recordings = {beat: path for beat, path in recordings.items() if beat.startswith(own)}
    return (
        code_digest(),
        (production.name, take.scene, take.direction, settings.beats),
        (production.picture(), settings.draft),
        dataclasses.replace(production.story, notes=()),
        [Path(font) for font in take.direction.theme.font_files],
        (speaker and speaker.identity, recordings),
    )
