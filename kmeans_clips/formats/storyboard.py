"""`.json`: the beats with their times, and the runs shown."""

from pathlib import Path

from kmeans_clips.production import Production
from kmeans_clips.to_json import json_pieces
from kmeans_clips.trace_record import trace_record

FORMAT = 1


def write(production: Production, path: Path) -> None:
    cut, story = production.cut(), production.story
    beats = [
        {
            "name": beat.name,
            "start": round(beat.start, 3),
            "end": round(beat.end, 3),
            "caption": beat.caption,
            "core": beat.core,
            "placeholders": dict(beat.facts),
        }
        for beat in cut.beats
    ]
    record = {
        "format": FORMAT,
        "title": production.timeline.title,
        "duration": round(cut.duration, 3),
        "beats": beats,
        "runs": [trace_record(run, story.data) for run in story.runs],
    }
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json_pieces(record))
        file.write("\n")
