"""Every setting, once: the commands' options, the course file's keys and the Python keywords."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ByteSize, ConfigDict, Field, ValidationError

from kmeans_clips.names import did_you_mean
from kmeans_core.algorithm.trace import MAX_K, Init
from kmeans_core.errors import InputError

MOST_CLUSTERS_DRAWN = 20
_LONGEST_NAME = 40
_SIDES = range(90, 4097)


def option(default: Any, description: str, metavar: str = "", **limits: Any) -> Any:
    """A setting, with its line of help and the word that stands for its value there."""
    return Field(default, description=description, json_schema_extra={"metavar": metavar}, **limits)


def _names(value: Any) -> Any:
    if isinstance(value, str | int):
        value = str(value).split(",")
    return tuple(str(name) for name in value) if hasattr(value, "__iter__") else value


def _beats(value: Any) -> Any:
    names = _names(value)
    return tuple(filter(None, map(str.strip, names))) if isinstance(names, tuple) else names


def _cluster_names(value: Any) -> Any:
    names = _names(value)
    if not isinstance(names, tuple):
        return names
    names = tuple(" ".join(name.split()) for name in names)
    given = [name.casefold() for name in names if name]
    if len(set(given)) < len(given):
        raise ValueError("give each cluster a name of its own")
    if any(len(name) > _LONGEST_NAME for name in names):
        raise ValueError(f"keep each name to {_LONGEST_NAME} characters")
    return names if given else ()


def _noun(value: Any) -> Any:
    words = _names(value)
    if not isinstance(words, tuple) or not words:
        return words
    words = tuple(" ".join(word.split()) for word in words)
    if len(words) > 2 or not all(0 < len(word) <= 24 for word in words):
        raise ValueError("write a short word like penguin, or with its plural like person,people")
    return words


def _centroids(value: Any) -> Any:
    if isinstance(value, str):
        value = [row.split(",") for row in value.replace("−", "-").split(";") if row.strip()]
    try:
        rows = [row if hasattr(row, "__iter__") else [row] for row in value]
        centroids = tuple(tuple(float(entry) for entry in row) for row in rows)
    except (TypeError, ValueError):
        centroids = ()
    if len({len(centroid) for centroid in centroids}) != 1:
        raise ValueError('write centroids of equal length, like "4;6" or "2,0;2,1"')
    return centroids


def _start(value: Any) -> Any:
    """Centroids, or the names of rows if anything in it is not a number."""
    if isinstance(value, str):
        entries = value.split(";")
    elif hasattr(value, "__iter__"):
        entries = value = list(value)
    else:
        entries = []
    if not any(isinstance(entry, str) for entry in entries):
        return _centroids(value)
    names = [name for entry in entries if (name := " ".join(str(entry).split()))]
    parts = [part.strip() for name in names for part in name.split(",") if part.strip()]
    if all(map(_is_number, parts)):
        return _centroids(";".join(names))
    # A name may hold a comma, so commas separate names only where no semicolon does.
    return tuple(parts if isinstance(value, str) and ";" not in value else names)


def _is_number(text: str) -> bool:
    try:
        float(text.replace("−", "-"))
    except ValueError:
        return False
    return True


def _size(value: Any) -> Any:
    match = re.fullmatch(r"(\d+)\D+(\d+)", str(value).strip("()[] "))
    if not match or any(int(side) not in _SIDES or int(side) % 2 for side in match.groups()):
        raise ValueError(f"write two even numbers from {_SIDES[0]} to {_SIDES[-1]}, like 1280x720")
    return match.groups()


def _terms(value: Any) -> Any:
    if isinstance(value, str):
        value = dict(pair.partition("=")[::2] for pair in value.split(","))
    if not isinstance(value, Mapping):
        return value
    terms = {str(ours).strip(): str(theirs).strip() for ours, theirs in value.items()}
    if not all(ours and 0 < len(theirs) <= 24 for ours, theirs in terms.items()):
        raise ValueError("write pairs of short words, like centroid=mean,inertia=objective")
    return terms


def _by_beat(value: Any) -> Any:
    """TOML reads a key such as trap.verdict, without quotes, as a table within a table."""
    if not isinstance(value, Mapping):
        return value
    flat: dict[str, Any] = {}
    for name, each in value.items():
        if isinstance(each, Mapping):
            flat |= {f"{name}.{beat}": inner for beat, inner in _by_beat(each).items()}
        else:
            flat[name] = each
    return flat


Names = Annotated[tuple[str, ...], BeforeValidator(_names)]
Beats = Annotated[tuple[str, ...], BeforeValidator(_beats)]
ClusterNames = Annotated[tuple[str, ...], BeforeValidator(_cluster_names)]
Noun = Annotated[tuple[str, ...], BeforeValidator(_noun)]
Centroids = Annotated[tuple[tuple[float, ...], ...], BeforeValidator(_centroids)]
Start = Annotated[tuple[tuple[float, ...], ...] | tuple[str, ...], BeforeValidator(_start)]
FrameSize = Annotated[tuple[int, int], BeforeValidator(_size)]
Bytes = Annotated[ByteSize, Field(gt=0)]
Seconds = Annotated[float, Field(ge=0, le=600)]
BeatWords = Annotated[dict[str, str], BeforeValidator(_by_beat)]
BeatSeconds = Annotated[dict[str, Seconds], BeforeValidator(_by_beat)]
Terms = Annotated[dict[str, str], BeforeValidator(_terms)]


class Settings(BaseModel):
    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        allow_inf_nan=False,
        coerce_numbers_to_str=True,
        defer_build=True,
    )

    @classmethod
    def checked(cls, given: Mapping[str, Any], spell: Callable[[str], str] = str) -> Self:
        """Validate, or raise one InputError. `spell` writes a setting's name as its user does."""
        try:
            return cls.model_validate({k: v for k, v in given.items() if v is not None})
        except ValidationError as failure:
            error = failure.errors()[0]
        name = str(error["loc"][0])
        if error["type"] == "extra_forbidden" and len(error["loc"]) == 1:
            hint = did_you_mean(name, cls.model_fields, 0.5, spell)
            raise InputError(f"There is no setting {spell(name)} here.{hint}")
        reason = error["msg"].removeprefix("Value error, ").replace("Input should", "it should")
        raise InputError(f"{spell(name)} cannot be {error['input']!r}: {reason.rstrip('.')}.")


class DataSettings(Settings):
    data: str | Path | None = option("customers", "A file, - for standard input, or built-in data.")
    columns: Names = option((), "Columns to cluster: names, positions from 1, or all.", "A,B")
    rows: Names = option((), "Exactly the rows that are data, as in a spreadsheet.", "2-5,7")
    truth: str | None = option(None, "Column of known groups to compare with.", "COLUMN")
    label: str | None = option(None, "Column that names the points singled out.", "COLUMN")
    scale: bool | None = option(None, "Standardise. Default: a file of two or more columns is.")
    log: bool = option(False, "Cluster logarithms; log(1 + x) for a column with a zero.")
    axis_names: Names = option((), "Names for the axes.", "A,B")
    noun: Noun = option((), "What a row is: penguin, or person,people.", "WORD")
    sheet: str | None = option(None, "Sheet of a workbook.", "NAME")
    header: bool | None = option(None, "Whether the file has a row of column names.")
    separator: str | None = option(None, "Between cells: a character, tab, space or none.", "MARK")
    decimal: str | None = option(None, "The file's decimal mark, . or ,", "MARK")
    encoding: str | None = option(None, "The file's text encoding.", "NAME")


class RunSettings(DataSettings):
    k: int | None = option(None, "Number of clusters.", "N", ge=1, le=MAX_K)
    init: Init | None = option(None, "How to start: k-means++, d2 or random.", "NAME")
    seed: int | None = option(None, "Seed of the random draws.", "N", ge=0, lt=2**32)
    restarts: int = option(1, "Keep the best of this many runs.", "N", ge=1, le=1000)
    start: Start | None = option(None, 'Starting centroids: "2,0;2,1", or rows: "A1;A4".', "POINTS")
    names: ClusterNames = option((), "Names for the clusters, in their on-screen order.", "A,B")


class LookSettings(Settings):
    size: FrameSize | None = option(None, "Frame size. Default: 1920x1080, GIF 800x450.", "WxH")
    fps: int | None = option(None, "Frames a second. Default: 60, GIF 25.", "N", ge=5, le=120)
    draft: bool = option(False, "Quick and small: 854x480 at 15 frames a second.")
    beats: str | None = option(None, "One beat, A..B, core or all. Default: all, GIF core.", "A..B")
    skip: Beats = option((), "Beats to leave out, with a short cross-fade.", "A,B")
    max_size: Bytes | None = option(None, "Make a GIF fit this size, such as 1MB.", "SIZE")
    once: bool = option(False, "Play a GIF once instead of for ever.")
    theme: str | Path = option("dark", "dark, light or a theme file.", "THEME")
    language: str | Path = option("en", "What students read: en, es, fr or a .po file.", "NAME")
    title: str | None = option(
        None, 'Title at the top of the frame; "" for none.', "TEXT", max_length=200
    )
    pace: float = option(1.0, "Speed: 2 is twice as fast.", "X", ge=0.1, le=10)
    captions: bool = option(True, "Draw the captions into the frames.")
    bare: bool = option(False, "The picture alone: no header, caption or side panel.")
    terms: Terms = option({}, "Your course's words: centroid=mean,inertia=objective.", "A=B,C=D")
    narrate: bool = option(False, "Speak the narration. Needs the voice extra.")
    voice: str | Path | None = option(None, "A Piper or Kokoro voice, or its folder.", "VOICE")
    recordings: Path | None = option(None, "Your own voice: a file for any beat.", "FOLDER")
    # Tables, which only a course file or Python can give.
    reword: BeatWords = Field({}, description="A new caption for any beat, by its name.")
    say: BeatWords = Field({}, description="New narration for any beat, by its name.")
    lengthen: BeatSeconds = Field({}, description="The least seconds for any beat.")

    @property
    def draws_captions(self) -> bool:
        return self.captions and not self.bare


class ClipSettings(LookSettings, RunSettings):
    """For a clip that runs on a table."""


_LOOK: dict[str, Any] = LookSettings.model_fields


class LabSettings(RunSettings):
    theme: str | Path = _LOOK["theme"]
    language: str | Path = _LOOK["language"]
    title: str | None = _LOOK["title"]
    terms: Terms = _LOOK["terms"]


class LectureSettings(LookSettings):
    subtitle: str = option("", "Under the title: course and lecturer.", "TEXT", max_length=120)


class BisectorSettings(LookSettings):
    means: Centroids = option(((0, 0), (4, 2)), 'The two means. Default: "0,0;4,2".', "POINTS")


class LimitsSettings(ClipSettings):
    data: str | Path | None = option(None, "As for any clip. Default: four built-in sets in turn.")


class ScalingSettings(ClipSettings):
    data: str | Path | None = option("wine", "As for any clip. Default: wine.")


class ChooseKSettings(ClipSettings):
    max_k: int | None = option(None, "The largest k to try.", "N", ge=2, le=MOST_CLUSTERS_DRAWN)


class QuizSettings(ClipSettings):
    questions: Literal["intro", "theory"] = option("intro", "intro or theory.", "SET")
