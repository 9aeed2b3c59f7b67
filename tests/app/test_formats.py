"""Written files, decoded again and compared with the trace."""

import json
from importlib import import_module
from itertools import pairwise
from zipfile import ZipFile

import av
import numpy as np
import pytest
from PIL import Image, ImageSequence
from pptx import Presentation
from pypdf import PdfReader

from harness import blobs, frames, story_of, table, tell
from kmeans_clips.catalogue import CLIPS
from kmeans_clips.formats.png import stills
from kmeans_clips.formats.registry import FORMATS
from kmeans_clips.rendering.job import RenderJob
from kmeans_clips.rendering.outputs import render_file
from kmeans_clips.rendering.pool import WorkerPool
from kmeans_clips.rendering.segmenting import segments_of, shown_times
from kmeans_clips.settings import LookSettings
from kmeans_core.errors import InputError
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.theme import DARK, rgb

TRICKY = "R&D <b>5%</b> a // b #c --> $x$"


def job_for(pool, story=None, clip="loop", **settings):
    story = story or story_of(clip)
    return RenderJob(pool, CLIPS[clip].scene, story, LookSettings.checked(settings))


def decoded(path):
    with av.open(path) as video:
        return [
            f.to_ndarray(format="rgb24", src_colorspace="ITU709") for f in video.decode(video=0)
        ]


def gif_frames(path):
    with Image.open(path) as gif:
        return [
            (np.array(f.convert("RGB")), f.info["duration"]) for f in ImageSequence.Iterator(gif)
        ]


def assert_shows(picture, story, labels, centroids, tolerance):
    """Each centroid is a disc of its colour or a cross, and clear points have their colours."""
    stage, scale = Stage(story.data, include=[story.run.start]), picture.shape[1] / 1920
    palette = 255 * np.array([rgb(DARK.cluster(j)) for j in range(story.run.k)])

    def colours_at(pixels):
        x, y = (pixels * scale).astype(int).T
        return picture[y, x].astype(float)

    badges = stage.place(centroids)
    is_a_disc = np.abs(colours_at(badges - (16, 0)) - palette).max(1) < tolerance
    is_a_cross = colours_at(badges).min(1) > 200
    assert is_a_disc.any()
    assert (is_a_disc | is_a_cross).all()
    others = np.vstack([stage.pixels, badges])
    gaps = np.linalg.norm(stage.pixels[:, None] - others, axis=2)
    clear = (np.sort(gaps)[:, 1] > 16) & (gaps[:, -len(badges) :].min(1) > 40)
    errors = np.abs(colours_at(stage.pixels[clear])[:, None] - palette).sum(2)
    assert clear.sum() > 50
    # A trail, a border or a badge may cross the odd point.
    assert (errors.argmin(1) == labels[clear]).mean() > 0.95


def test_the_registry_reads_what_each_format_declares():
    for each in FORMATS.values():
        module = import_module(f"kmeans_clips.formats.{each.module}")
        assert (each.suffixes, each.has_sound) == (module.SUFFIXES, module.HAS_SOUND)


def test_mp4_shows_the_trace_in_tagged_bt709_at_a_constant_rate(pool):
    story = story_of("loop")
    job = job_for(pool, beats="assign..update", size="1280x720", fps=10)
    path, first = render_file(job, ".mp4"), story.run.rounds[0]
    pictures, assigned = decoded(path), job.timing().selection().beats[0].end
    assert len(pictures) == round(10 * job.timing().selection().duration)
    assert_shows(pictures[int(10 * assigned)], story, first.labels, first.before, 24)
    assert_shows(pictures[-1], story, first.labels, first.centroids, 24)
    with av.open(path) as video:
        stream, codec = video.streams.video[0], video.streams.video[0].codec_context
        assert (codec.name, codec.pix_fmt, stream.average_rate) == ("h264", "yuv420p", 10)
        assert (codec.colorspace, codec.color_primaries, codec.color_trc) == (1, 1, 1)
        stamps = [packet.pts for packet in video.demux(stream) if packet.size]
    assert len({later - earlier for earlier, later in pairwise(stamps)}) == 1
    content = path.read_bytes()
    assert content.index(b"moov") < content.index(b"mdat")


@pytest.mark.parametrize(
    "settings",
    [
        {"beats": "join..update", "size": "854x480", "fps": 15},
        {"draft": True, "fps": 5},
        {"draft": True, "pace": 10, "captions": False},  # only one or two segments
    ],
)
def test_every_decoded_frame_is_close_to_the_frame_drawn(pool, settings):
    """Held frames bypass the encoder and only changed tiles are converted."""
    job = job_for(pool, **settings)
    times = shown_times(segments_of(job.timing().selection(), job.size_and_fps()[1]))
    drawn = frames("loop", job.story, times, (854, 480), job.direction)
    for ours, theirs in zip(drawn, decoded(render_file(job, ".mp4")), strict=True):
        error = (ours.astype(np.float32) - theirs) @ np.float32([0.2126, 0.7152, 0.0722])
        assert 10 * np.log10(255**2 / np.mean(error**2)) > 38


def test_the_default_gif_shows_the_trace_on_time_and_under_two_megabytes(pool):
    job = job_for(pool)
    path, run = render_file(job, ".gif"), job.story.run
    pictures, delays = zip(*gif_frames(path), strict=True)
    assert (path.stat().st_size < 2e6, job.notes) == (True, [])
    assert pictures[-1].shape == (450, 800, 3)
    assert_shows(pictures[-1], job.story, run.labels, run.centroids, 12)
    assert sum(delays) == 40 * round(25 * job.timing().selection("core").duration) + 1000
    assert min(delays) == 40
    assert delays[-1] > 1000
    assert not any(np.array_equal(a, b) for a, b in pairwise(pictures))
    assert len(np.unique(np.stack(pictures[::20]) @ [1, 256, 65536])) <= 255
    last = frames("loop", job.story, [job.timing().selection("core").source[-1].still], (800, 450))[
        0
    ]
    assert np.abs(last.astype(int) - pictures[-1]).mean() < 0.3
    assert Image.open(path).info["loop"] == 0


def test_a_gif_keeps_exact_time_at_a_rate_that_hundredths_do_not_divide(pool):
    job = job_for(pool, beats="update", size="320x180", fps=30, once=True)
    path = render_file(job, ".gif")
    total = sum(delay for _, delay in gif_frames(path))
    assert total == pytest.approx(1000 * job.timing().selection().duration, abs=25)
    assert "loop" not in Image.open(path).info


def test_a_gif_gives_up_quality_to_fit_and_says_so_or_refuses(pool):
    job = job_for(pool, beats="update", max_size="200kB")
    assert render_file(job, ".gif").stat().st_size <= 200_000
    assert "gave up colours (255 to 63), frame rate (25 to " in job.notes[0]
    with pytest.raises(InputError, match="cannot fit 10 kB and stay readable"):
        render_file(job_for(pool, beats="update", max_size="10kB"), ".gif")


def test_one_worker_and_two_draw_the_same_frames(pool):
    times = np.arange(0.5, 30, 0.7).tolist()

    def drawn(workers):
        job = job_for(workers)
        return [path.read_bytes() for path in stills(job, job.timing(), times, (320, 180))]

    with WorkerPool(1) as alone:
        assert drawn(alone) == drawn(pool)


def test_png_is_the_last_frame_and_another_shape_gets_margins(pool):
    job = job_for(pool, size="1280x720")
    picture, run = np.array(Image.open(render_file(job, ".png"))), job.story.run
    assert_shows(picture, job.story, run.labels, run.centroids, 1)
    taller = np.array(Image.open(render_file(job_for(pool, size="1280x960"), ".png")))
    assert np.abs(taller[120:840].astype(int) - picture).mean() < 0.01


def test_storyboard_lists_both_runs_of_scaling_in_the_units_of_the_file(pool):
    job = job_for(pool, clip="scaling")
    runs = json.loads(render_file(job, ".json").read_text())["runs"]
    assert [run["scaled"] for run in runs] == [True, False]
    for last in (run["rounds"][-1] for run in runs):
        means = [job.story.data.values[np.equal(last["labels"], j)].mean(0) for j in range(3)]
        assert np.allclose(last["centroids"], means)


def test_storyboard_and_subtitles_agree_and_keep_text_as_text(pool):
    job = job_for(pool, story_of("loop", "six"), beats="assign..", reword={"assign": TRICKY})
    board = json.loads(render_file(job, ".json").read_text())
    first, second = board["beats"][:2]
    assert (board["format"], first["start"], first["caption"]) == (1, 0, TRICKY)
    assert board["duration"] == board["beats"][-1]["end"]
    assert board["runs"][0]["rounds"][0]["inertia_assigned"] == 43
    span = f"00:00:00.000 --> 00:00:{second['start'] - 0.001:06.3f}"
    escaped = "R&amp;D &lt;b&gt;5%&lt;/b&gt; a // b #c --&gt; $x$"
    assert render_file(job, ".vtt").read_text().startswith(f"WEBVTT\n\n{span}\n{escaped}\n\n")
    srt = render_file(job, ".srt").read_text()
    assert "<b>" not in srt
    assert srt.replace("\u2060", "").startswith(f"1\n{span.replace('.', ',')}\n{TRICKY}\n\n2\n")


def test_a_handout_has_a_page_for_each_beat(pool):
    job = job_for(pool, story_of("loop", "six"), draft=True, reword={"start": TRICKY})
    pages = PdfReader(render_file(job, ".pdf")).pages
    for page, beat in zip(pages, job.timing().timeline.beats, strict=True):
        assert beat.caption in page.extract_text()
        assert len(page.images) == 1


def test_slides_each_play_their_beat(pool, tmp_path):
    job = job_for(pool, size="320x180", fps=10, reword={"start": TRICKY})
    deck = Presentation(render_file(job, ".pptx"))
    (notes,) = deck.element.xpath("p:sldMasterIdLst/following-sibling::*[1]/p:notesMasterId/@r:id")
    assert deck.part.related_part(notes) is deck.part.notes_master_part
    title = deck.slide_master.placeholders[0]
    assert 2 * title.left + title.width == pytest.approx(deck.slide_width, abs=2)
    for slide, beat in zip(deck.slides, job.timing().timeline.beats, strict=True):
        assert slide.notes_slide.notes_text_frame.text == beat.narration
        assert slide.shapes.title.text == beat.caption
        assert slide.element.xpath(".//p:pic//@descr") == [f"Animation: {beat.caption}"]
        assert slide.element.xpath(".//p:video//p:cond/@delay") == ["0"]
        video = next(r.target_part for r in slide.part.rels.values() if "video" in r.reltype)
        (tmp_path / "piece.mp4").write_bytes(video.blob)
        assert len(decoded(tmp_path / "piece.mp4")) / 10 == pytest.approx(
            beat.end - beat.start, abs=0.25
        )


def test_slides_do_not_hold_the_time_at_which_they_were_made(pool):
    job = job_for(pool, size="160x90", fps=5, beats="start")
    with ZipFile(render_file(job, ".pptx")) as slides:
        assert {part.date_time[0] for part in slides.infolist()} == {1980}


def test_an_edited_cell_shows_in_the_next_clip(pool):
    values = blobs(3)
    edited = values.copy()
    edited[0, 0] += 2
    before, after = (
        render_file(
            job_for(pool, tell("loop", table(v), k=3, truth="group"), size="320x180"), ".png"
        )
        for v in (values, edited)
    )
    assert before.read_bytes() != after.read_bytes()


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"beats": "updat"}, "Did you mean 'update'"),
        ({"beats": "update..start"}, "use --beats start..update"),
        ({"reword": {"strat": "Hello"}}, "Did you mean 'start'"),
        ({"reword": {"start": "{kk} of them"}}, "has no {kk}. It may use {n}"),
    ],
)
def test_a_wrong_beat_or_placeholder_is_named(pool, settings, message):
    with pytest.raises(InputError, match=message):
        job_for(pool, **settings).timing().selection()
