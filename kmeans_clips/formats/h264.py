"""Frames to H.264, converting only what changed and encoding no frame that stands still."""

from fractions import Fraction
from functools import cache

import av
import numpy as np
from av.video.reformatter import ColorRange, Colorspace, VideoReformatter

from kmeans_clips.reel import Reel
from kmeans_scenes.frame import Frame, Pixels, Rectangle, Size, Viewer

# The fastest preset, less the three short cuts that cost most in size. Each reel is one key frame
# and then frames that each refer to the one before; `_renumbered` depends on that.
_X264 = {
    "preset": "ultrafast",
    "qp": "25",
    "x264-params": "cabac=1:deblock=0,0:subme=1:keyint=infinite:force-cfr=1:stitchable=1",
}
_BT709 = 1


def record(reel: Reel, fps: int) -> Viewer:
    """Write the reel as a small MP4 that can be joined to others without encoding again."""
    frame = yield reel.times[0]
    height, width, _ = frame.pixels.shape
    picture = _Picture((width, height))
    with av.open(reel.path, "w", format="mp4") as container:
        stream = container.add_stream("libx264", fps)
        encoder = _configured(stream.codec_context, (width, height), fps)
        for index, time in enumerate(reel.times):
            frame = (yield time) if index else Frame(frame.pixels, [(0, 0, width, height)])
            if frame.changed:
                (packet,) = encoder.encode(picture.updated(frame, index))
                data = bytes(packet)
            else:
                data = _repeat_frame((width, height), fps)
            packet = av.Packet(_renumbered(data, index) if index else data)
            packet.stream, packet.time_base = stream, Fraction(1, fps)
            packet.pts = packet.dts = index
            packet.duration, packet.is_keyframe = 1, index == 0
            if index == 0:
                container.start_encoding()
            container.mux(packet)


class _Picture:
    """The latest frame in BT.709 YUV 4:2:0."""

    def __init__(self, size: Size) -> None:
        self._frame = av.VideoFrame(*size, "yuv420p")
        self._planes = _planes(self._frame)
        self._converter = VideoReformatter()

    def updated(self, frame: Frame, index: int) -> av.VideoFrame:
        for rectangle in frame.changed:
            self._convert(frame.pixels, rectangle)
        self._frame.pts = index
        return self._frame

    def _convert(self, pixels: Pixels, rectangle: Rectangle) -> None:
        left, top, right, bottom = rectangle
        patch = self._converter.reformat(
            av.VideoFrame.from_numpy_buffer(pixels[top:bottom, left:right], format="rgba"),
            format="yuv420p",
            dst_colorspace=Colorspace.ITU709,
            dst_color_range=ColorRange.MPEG,
            interpolation="AREA",
            threads=1,
        )
        for whole, part, step in zip(self._planes, _planes(patch), (1, 2, 2), strict=True):
            whole[top // step : bottom // step, left // step : right // step] = part


def _planes(frame: av.VideoFrame) -> list[Pixels]:
    return [
        np.frombuffer(memoryview(plane), np.uint8).reshape(-1, plane.line_size)[:, : plane.width]
        for plane in frame.planes
    ]


def _configured(encoder: av.VideoCodecContext, size: Size, fps: int) -> av.VideoCodecContext:
    encoder.width, encoder.height = size
    encoder.pix_fmt, encoder.options, encoder.thread_count = "yuv420p", dict(_X264), 1
    encoder.framerate, encoder.time_base = Fraction(fps), Fraction(1, fps)
    encoder.colorspace = encoder.color_primaries = encoder.color_trc = _BT709
    encoder.color_range = ColorRange.MPEG
    return encoder


@cache
def _repeat_frame(size: Size, fps: int) -> bytes:
    """A frame that says "as before" for every block, whatever came before it."""
    encoder = _configured(av.CodecContext.create("libx264", "w"), size, fps)
    grey = av.VideoFrame(*size, "yuv420p")
    for plane in _planes(grey):
        plane[:] = 128
    packets = []
    for grey.pts in range(2):
        packets += encoder.encode(grey)
    return bytes([*packets, *encoder.encode(None)][1])


def _renumbered(data: bytes, index: int) -> bytes:
    """Set a P frame's 4-bit frame_num, since the encoder has not seen the frames that repeat.

    It follows the start code, the unit's type and seven bits that are the same in every P frame.
    """
    start, header = data[:5], int.from_bytes(data[5:7])
    if start != b"\0\0\0\1\x41" or header >> 9 != 0b1001101:
        raise RuntimeError("x264 wrote a frame header of an unexpected form.")
    return start + (header & ~0x1E0 | index % 16 << 5).to_bytes(2) + data[7:]
