import av
import pytest
from click.testing import CliRunner

from kmeans_clips.cli import main


def run(*arguments):
    return CliRunner().invoke(main, ["lecture", *map(str, arguments)])


def test_a_video_comes_with_its_subtitles_and_chapter_list(tmp_path):
    small = ["--size", "160x90", "--fps", 5, "--pace", 5, "--no-captions", "--jobs", 1]
    targets = ["-o", tmp_path / "week.7.mp4", "-o", tmp_path / "script.txt"]
    result = run("intro", "--beats", "by-hand", "--title", "Week 7", *small, *targets)
    assert result.exit_code == 0, result.output
    names = ["week.7.mp4", "week.7.vtt", "week.7.chapters.txt", "script.txt"]
    assert result.stdout.splitlines() == [str(tmp_path / name) for name in names]
    assert (tmp_path / "script.txt").read_text("utf-8").startswith("Week 7\n")
    with av.open(tmp_path / "week.7.mp4") as video:
        assert (video.metadata["title"], len(video.chapters())) == ("Week 7", 3)
        assert video.streams.subtitles[0].disposition  # On, since the frames have no captions.


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["intro"], "-o intro.mp4"),
        (["outro", "-o", "a.mp4"], "'intro', 'theory'"),
        (["intro", "-o", "a.gif"], "end its name in .mp4"),
    ],
)
def test_mistakes_exit_with_the_way_out(arguments, message):
    result = run(*arguments)
    assert result.exit_code == 2
    assert message in result.stderr
