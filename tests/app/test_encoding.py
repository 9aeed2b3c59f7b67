"""The short cuts between a painted frame and a video, against taking none."""

from dataclasses import replace

import av
import numpy as np
import pytest

from kmeans_clips.formats import h264
from kmeans_clips.formats.yuv import YuvPicture, patch_of
from kmeans_clips.rendering.segments import Segment
from kmeans_scenes.frame import Frame
from kmeans_scenes.tiles import NO_TILES, Tiles

WIDTH, HEIGHT = 214, 122  # not whole tiles


def written(segment, pictures):
    """The luma of each decoded frame. None is a frame that stands still."""
    writer, pixels = h264.write_segment(segment, 60, h264.tuning_for(300)), None
    next(writer)
    with pytest.raises(StopIteration):
        for picture in pictures:
            pixels = pixels if picture is None else picture
            writer.send(Frame(pixels, NO_TILES) if picture is None else Frame.whole(pixels))
    with av.open(segment.path) as video:
        return [frame.to_ndarray()[:HEIGHT] for frame in video.decode(video=0)]


def grey(level):
    return np.full((HEIGHT, WIDTH, 4), level, np.uint8)


def test_converting_some_tiles_gives_what_converting_the_frame_does():
    rng, picture = np.random.default_rng(0), YuvPicture((WIDTH, HEIGHT))
    pixels = rng.integers(0, 256, (HEIGHT, WIDTH, 4), np.uint8)
    picture.update(patch_of(Frame.whole(pixels)), 0)
    for _ in range(5):
        tiles = Tiles.where(rng.random((8, 14)) < 0.3, WIDTH, HEIGHT)
        noise = rng.integers(0, 256, pixels.shape, np.uint8)
        tiles.put(pixels, tiles.take(noise))
        picture.update(patch_of(Frame(pixels, tiles)), 0)
    whole = av.VideoFrame.from_ndarray(pixels, format="rgba").reformat(
        format="yuv420p", dst_colorspace="ITU709", dst_color_range="MPEG", interpolation="AREA"
    )
    assert np.abs(picture.frame.to_ndarray().astype(int) - whole.to_ndarray()).max() <= 1


def test_a_slow_fade_keeps_up_and_ends_where_it_should(tmp_path):
    levels = np.arange(40, 120)
    pictures = [*map(grey, levels), None, None]
    decoded = written(Segment(range(len(pictures)), path=tmp_path / "fade.mp4"), pictures)
    errors = [frame.mean() for frame in decoded] - (16 + 219 / 255 * np.append(levels, [119, 119]))
    assert np.abs(errors).max() < 6
    assert abs(errors[-1]) < 3


def test_one_new_pixel_shows_at_once(tmp_path):
    dot = grey(0)
    dot[60, 100] = 255
    before, after = written(Segment(range(2), path=tmp_path / "dot.mp4"), [grey(0), dot])
    assert (before[60, 100] < 30, after[60, 100] > 150) == (True, True)


def test_encoding_beside_the_painter_writes_the_same_file(tmp_path, monkeypatch):
    monkeypatch.setattr(h264, "_BATCH", 100_000)
    pictures = np.random.default_rng(0).integers(0, 256, (20, HEIGHT, WIDTH, 4), np.uint8)
    first = Segment(range(20), path=tmp_path / "0.mp4", last_path=tmp_path / "1.mp4")
    last = replace(first, path=first.last_path)
    assert not first.none_is_waiting
    written(first, pictures)
    assert last.claim()
    assert last.none_is_waiting
    written(last, pictures)
    assert first.path.read_bytes() == last.path.read_bytes()
