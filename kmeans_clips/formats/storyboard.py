"""`.json`: the beats with their times, and the runs shown."""

from pathlib import Path

from kmeans_clips.rendering.job import RenderJob
from kmeans_clips.to_json import json_pieces
from kmeans_clips.trace_record import trace_record

SUFFIXES = (".json",)
HAS_SOUND = True  # It has the video's times.

FORMAT = 1


def write(job: RenderJob, path: Path) -> None:
    timing, story = job.timing(HAS_SOUND), job.story
    selection = timing.selection()
    beats = [
        {
            "name": beat.name,
            "start": round(beat.start, 3),
            "end": round(beat.end, 3),
            "caption": beat.caption,
            "narration": beat.narration,
            "core": beat.core,
            "placeholders": dict(beat.facts),
        }
        for beat in selection.beats
    ]
    record = {
        "format": FORMAT,
        "title": timing.timeline.title,
        "duration": round(selection.duration, 3),
        "beats": beats,
        "runs": [trace_record(*each) for each in story.runs_with_data],
    }
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json_pieces(record))
        file.write("\n")
