from contextlib import nullcontext

from kmeans_clips.course import parallel
from kmeans_clips.course.build import build
from kmeans_clips.course.course_file import read_course

COURSE = """\
[[clip]]
kind = "loop"
data = "six"
beats = "points"
size = "160x90"
fps = 5
narrate = true
voice = "voice"
say = { points = "Six." }
"""


def test_a_video_and_its_subtitles_are_made_together(pool, tmp_path, humming_voice, monkeypatch):
    monkeypatch.setattr(parallel, "WorkerPool", lambda workers: nullcontext(pool))
    (tmp_path / "course.toml").write_text(COURSE)
    course = read_course(tmp_path / "course.toml")
    build(course)
    (course.out / "loop.vtt").unlink()
    written = {path.name for path in build(course).written}
    assert written - {"index.html"} == {"loop.mp4", "loop.vtt"}
