import av
import pytest
from click.testing import CliRunner

from kmeans_clips.cli import main
from kmeans_scenes.theme import LIGHT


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


def test_files_of_the_users_own_beside_the_video_are_kept_and_ours_are_replaced(tmp_path):
    def render(*more):
        small = ["--size", "160x90", "--fps", 5, "--pace", 10, "--jobs", 1, *more]
        result = run("intro", "--beats", "by-hand", *small, "-o", tmp_path / "lec.mp4")
        assert result.exit_code == 0, result.output
        return result.stderr

    (tmp_path / "lec.vtt").write_text("mine")
    assert "lec.kept-1.vtt" in render()
    (tmp_path / "lec.chapters.txt").write_text("edited")
    render("--terms", "centroid=mean", "--theme", "light")
    kept = {path.name: path.read_text() for path in tmp_path.glob("*.kept-*")}
    assert kept == {"lec.kept-1.vtt": "mine", "lec.chapters.kept-1.txt": "edited"}
    assert "2 means" in (tmp_path / "lec.vtt").read_text("utf-8")
    with av.open(tmp_path / "lec.mp4") as video:
        look = video.streams.subtitles[0].codec_context.extradata
    assert (look[6:9].hex(), look[26:29].hex()) == (LIGHT.page[1:].lower(), LIGHT.text[1:].lower())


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
