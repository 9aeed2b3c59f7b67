"""The language reaches each file that a student meets, and nothing that is for the lecturer."""

import json
import wave
from contextlib import nullcontext
from zipfile import ZipFile

import av
import numpy as np
import pytest
from click.testing import CliRunner
from pypdf import PdfReader

import kmeans_clips
from kmeans_clips.cli import main
from kmeans_clips.course import parallel
from kmeans_clips.course.course_file import read_course
from kmeans_clips.lecture import chapter
from kmeans_clips.lecture.programmes import programme
from kmeans_clips.presentation import direction_of
from kmeans_clips.preview.watching import Snapshot
from kmeans_clips.rendering import outputs
from kmeans_clips.settings import ClipSettings
from kmeans_core.errors import InputError, NothingToShow
from kmeans_core.numbers import fixed
from kmeans_scenes.direction import directed

HEBREW = 'msgid ""\nmsgstr "Language: he\\n"\n\nmsgid "Text description"\nmsgstr "תיאור"\n'
COURSE = """\
[defaults]
data = "six"
language = "es"
size = "160x90"
fps = 5
beats = "points"
formats = ["png"]

[[clip]]
name = "uno"
kind = "loop"

[[clip]]
name = "other"
kind = "loop"
language = "words/he.po"
formats = ["mp4"]
"""
LECTURE = """
[[lecture]]
name = "week"
clips = ["uno"]
skip = ["lead", "recap"]
pace = 10
recordings = "sounds"

[[lab]]
"""

pytestmark = pytest.mark.usefixtures("ours")


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new), "utf-8")


@pytest.fixture(autouse=True)
def shared_pool(pool, monkeypatch):
    for module in (parallel, outputs):
        monkeypatch.setattr(module, "WorkerPool", lambda workers: nullcontext(pool))


@pytest.fixture
def course(tmp_path):
    (tmp_path / "words").mkdir()
    (tmp_path / "words/he.po").write_text(HEBREW, "utf-8")
    (tmp_path / "course.toml").write_text(COURSE, "utf-8")
    return tmp_path / "course.toml"


def test_a_clips_files(tmp_path):
    pdf, pptx, vtt, record, key = files = [
        tmp_path / f"a.{end}" for end in ("pdf", "pptx", "vtt", "json", "csv")
    ]
    small = {"beats": "points", "size": "160x90", "fps": 5, "draft": True, "scale": True}
    long = {"say": {"points": "Una frase bastante larga para ocupar sitio. " * 16}}
    kmeans_clips.render("loop", "six", output=files, language="es-MX", **small, **long)
    handout = PdfReader(pdf)
    assert (handout.root_object["/Lang"], len(handout.pages)) == ("es-MX", 1)
    assert "«" in handout.pages[0].extract_text() and "«" in vtt.read_text("utf-8")
    with ZipFile(pptx) as slides:
        for part in ("slides/slide1", "notesSlides/notesSlide1"):
            assert 'lang="es-MX"' in slides.read(f"ppt/{part}.xml").decode()
    assert isinstance(json.loads(record.read_bytes())["runs"][0]["inertia"], float)
    assert "distance to centroid (in standard deviations)" in key.read_text("utf-8")


def test_a_course_with_a_lecture_and_a_lab(course, page):
    edit(course, 'formats = ["mp4"]\n', f'formats = ["mp4"]\n{LECTURE}')
    (course.parent / "sounds").mkdir()
    with wave.open(str(course.parent / "sounds/uno.points.wav"), "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes((9000 * np.sin(np.arange(4000) / 3)).astype("<i2").tobytes())
    result, out = run("build", course), course.parent / "out"
    assert result.exit_code == 0, result.stderr
    assert result.stderr.count("messages in English") == 1
    with av.open(out / "week.mp4") as video:
        tracks = (*video.streams.audio, *video.streams.subtitles)
        assert [track.language for track in tracks] == ["spa", "spa"]
        assert all("«" in mark["metadata"]["title"] for mark in video.chapters())
    assert "«Opening»" in (out / "week.chapters.txt").read_text("utf-8")
    assert '<html lang="es"' in (out / "lab.html").read_text("utf-8")

    page.goto((out / "index.html").as_uri())
    assert (page.get_attribute("html", "lang"), page.title()) == ("es", "«k-means clips»")
    assert page.inner_text("#clip-uno .description summary") == "«Text description»"
    assert page.inner_text('#clip-other[lang="he"][dir="rtl"] .description summary') == "תיאור"
    assert page.locator('nav [lang="he"], track[srclang="he"]').count() == 2
    assert 'lang="he" dir="rtl"' in "".join(page.locator("#clip-other code").all_text_contents())


def test_changed_words_make_files_stale_and_a_comment_does_not(course, ours):
    theirs = course.parent / "words/he.po"
    assert run("build", course).exit_code == 0
    before = Snapshot.of(course)
    edit(theirs, "\n\n", "\n\n# A remark\n")
    assert Snapshot.of(course) != before
    assert run("build", course, "--check").exit_code == 0
    edit(theirs, "תיאור", "טקסט")
    assert run("build", course, "--check").stdout == "other: its language changed.\n"
    edit(ours, "«Copy»", "Copiar")
    assert "uno: its language changed." in run("build", course, "--check").stdout


def test_a_courses_mistakes_come_with_their_lines(course):
    edit(course.parent / "words/he.po", "תיאור", "{x}")
    edit(course, 'name = "uno"', 'name = "uno"\nnoun = "flor"\npdf = { language = "fr" }')
    with pytest.raises(InputError) as refusal:
        read_course(course)
    table, noun, file = str(refusal.value).split("\n")
    assert "line 12" in table and "share one language" in table
    assert "line 11" in noun and "plural" in noun
    assert "line 18" in file and "he.po, line 4: the translation of “Text description”" in file


@pytest.mark.parametrize("command", [["loop"], ["lecture", "basics"], ["lab"]])
def test_a_command_refuses_before_it_reads_the_data(command, tmp_path):
    target = tmp_path / ("a.html" if command == ["lab"] else "a.mp4")
    for options, complaint in ((["de"], "no translation into"), (["es", "--noun=flor"], "plural")):
        result = run(*command, "missing.csv", "-o", target, "--language", *options)
        assert result.exit_code == 2 and complaint in result.stderr


def test_the_lab_command(course):
    target = course.parent / "lab.html"
    result = run("lab", "six", "--language", course.parent / "words/he.po", "-o", target)
    assert result.stderr.count("messages in English") == 1
    assert '<html lang="he" dir="rtl">' in target.read_text("utf-8")


def test_a_lecture_tells_the_lecturer_its_numbers_in_english(monkeypatch):
    def refuse(series, source):
        raise NothingToShow(fixed(1.5, 1))

    monkeypatch.setattr(chapter.Series, "tell", refuse)
    settings = ClipSettings.checked({"language": "es"})
    chapters = chapter.tell_chapters(programme("basics", settings), print)
    with directed(direction_of(settings)), pytest.raises(NothingToShow, match=r"1\.5"):
        next(chapters)
