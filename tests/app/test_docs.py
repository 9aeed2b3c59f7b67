"""The manual's examples, run as written."""

import json
import re
import runpy
import shlex
import subprocess
import sys
from pathlib import Path

import av
import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

import kmeans_clips
from harness import blobs, story_of, timeline
from kmeans_clips.cli import main
from kmeans_clips.course import example
from kmeans_clips.formats.registry import FORMATS
from kmeans_clips.theme_file import load_theme
from kmeans_scenes.theme import DARK, rgb

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    text = (ROOT / page).read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def test_the_python_call_in_a_script_without_a_main_guard(tmp_path):
    (tmp_path / "week3.py").write_text(blocks("docs/python.md", "python")[0])
    done = subprocess.run(
        [sys.executable, "week3.py"], cwd=tmp_path, capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.count("Read 150 rows") == 1
    assert {file.name for file in tmp_path.iterdir()} == {"week3.py", "loop.mp4", "loop.png"}


def test_a_data_frame_shows_inline_and_writes_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    frame = pd.DataFrame(blobs(3)[:, :2], columns=["<b>age", "pay"])
    clip = kmeans_clips.render("loop", frame, k=3, size=(320, 180), fps=5, jobs=1)
    shown = clip._repr_html_()
    assert shown.startswith('<video controls src="data:video/mp4;base64,AAAA')
    assert "&lt;b&gt;age" in shown
    assert (clip.story.run.sizes.tolist(), list(tmp_path.iterdir())) == ([40, 40, 40], [])
    with pytest.raises(kmeans_clips.InputError, match="Did you mean columns"):
        kmeans_clips.render("loop", frame, k=3, colums="all")


def test_custom_scenes_render_with_plain_manim(tmp_path):
    (tmp_path / "my_scenes.py").write_text(blocks("docs/python.md", "python")[1])
    command = shlex.split(blocks("docs/python.md", "sh")[0])
    subprocess.run([sys.executable, "-m", *command], cwd=tmp_path, check=True, capture_output=True)

    def last_frame(name):
        with av.open(next(tmp_path.glob(f"media/**/{name}.mp4"))) as video:
            return list(video.decode(video=0))[-1].to_ndarray(format="rgb24").astype(int)

    picture = last_frame("FirstRound")
    for colour in DARK.clusters[:5]:
        assert (np.abs(picture - 255 * np.array(rgb(colour))).max(2) < 30).sum() > 50
    assert last_frame("ShortLoop")[5, 5].min() > 245


def test_the_theme_and_the_trace_in_the_manual(tmp_path):
    (tmp_path / "theme.toml").write_text(blocks("docs/output.md", "toml")[0])
    assert load_theme(tmp_path / "theme.toml").clusters[0] == "#002F6C"
    printed = json.loads(CliRunner().invoke(main, ["trace", "six", "--json"]).stdout)
    assert json.loads(blocks("docs/output.md", "json")[0]).items() <= printed.items()


def test_the_reference_is_what_the_commands_give():
    page = runpy.run_path(ROOT / "scripts/reference_page.py")["page"]()
    assert (ROOT / "docs/reference.md").read_text(encoding="utf-8") == page


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_commands_use_real_options_and_links_lead_somewhere(page):
    for block in blocks(page, "sh"):
        for line in re.findall(r"^(?:\S*/)?kmeans-clips (.*)", block, re.MULTILINE):
            name, *arguments = shlex.split(line, comments=True)
            main.commands[name].make_context(name, arguments)
    for link in re.findall(r"\]\((?!http|#)([^)#]+)", re.sub(r"`+[^`]*`+", "", page.read_text())):
        assert (page.parent / link).exists(), link


def test_the_beats_that_the_manual_names_exist():
    text = "".join(page.read_text("utf-8") for page in PAGES)
    named = re.findall(r"[`\"](trap|loop|seeding)\.([a-z-]+)(?:\.wav)?[`\"]", text)
    beats = [(clip, beat) for clip, beat in named if f".{beat}" not in FORMATS]
    assert beats
    for clip, beat in beats:
        assert beat in [each.name for each in timeline(clip, story_of(clip)).beats]


def test_the_demo_renders_the_main_clips_and_their_page(tmp_path, monkeypatch):
    # At its own size and pace, the demo would take a third of the tests' time.
    small = {"size": "160x90", "fps": 5, "pace": 10}
    course_of = example.course_of

    def shrunk(document, path):
        return course_of(document | {"defaults": document["defaults"] | small}, path)

    monkeypatch.setattr(example, "course_of", shrunk)
    command = ["demo", "--draft", "-o", str(tmp_path / "shown")]
    assert CliRunner().invoke(main, command).exit_code == 0
    page = (tmp_path / "shown/index.html").read_text("utf-8")
    for clip in ("loop", "voronoi", "trap", "seeding"):
        assert f'src="{clip}.gif' in page
        with av.open(tmp_path / f"shown/{clip}.mp4") as video:
            assert video.streams.video[0].frames > 10
    assert "Everything is up to date." in CliRunner().invoke(main, command).stderr
    assert [path.name for path in tmp_path.iterdir()] == ["shown"]
