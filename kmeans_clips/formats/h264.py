"""Frames to H.264, converting only what changed and encoding no frame that stands still."""

from fractions import Fraction
from functools import cache

import av
import numpy as np
from av.video.reformatter import ColorRange, Colorspace, VideoReformatter

from kmeans_clips.rendering.segments import Segment
from kmeans_scenes.frame import Frame, Pixels, Rectangle, Size, Viewer

# Each segment is one key frame and then frames that each refer to the one before; `_renumbered`
# depends on that.
_JOINABLE = "ipratio=2:keyint=infinite:force-cfr=1:stitchable=1"
# Undoes the short cuts of the fastest preset that cost most in size.
_COMPACT = "cabac=1:subme=1:8x8dct=1:deadzone-inter=8:partitions=p8x8,i8x8,i4x4"
_BT709 = 1


def tuning_for(points: int, draft: bool) -> str:
    """Many points are drawn small, and small marks need finer steps to keep their colours.

    A draft is encoded with x264's fastest settings, and finer steps make up for their losses.
    """
    quantiser = 26 if points <= 1000 else 24
    return f"qp={quantiser - 2}" if draft else f"qp={quantiser}:{_COMPACT}"


def write_segment(segment: Segment, fps: int, tuning: str) -> Viewer:
    """Write the segment as a small MP4 that can be joined to others without encoding again."""
    frame = yield segment.times[0]
    height, width, _ = frame.pixels.shape
    picture, repeat = _Picture((width, height)), _repeat_frame((width, height), fps, tuning)
    with av.open(segment.path, "w", format="mp4") as container:
        stream = container.add_stream("libx264", fps)
        encoder = _configured(stream.codec_context, (width, height), fps, tuning)
        for index, time in enumerate(segment.times):
            frame = (yield time) if index else Frame(frame.pixels, [(0, 0, width, height)])
            data = repeat
            if picture.update(frame) or index == 0:
                picture.frame.pts = index
                (packet,) = encoder.encode(picture.frame)
                data = bytes(packet)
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
        self.frame = av.VideoFrame(*size, "yuv420p")
        self._planes = _planes(self.frame)
        self._converter = VideoReformatter()

    def update(self, frame: Frame) -> bool:
        """Whether anything changed: at its ends, an eased motion often moves no pixel."""
        changes = [self._convert(frame.pixels, rectangle) for rectangle in frame.changed]
        return any(changes)

    def _convert(self, pixels: Pixels, rectangle: Rectangle) -> bool:
        left, top, right, bottom = rectangle
        patch = self._converter.reformat(
            av.VideoFrame.from_numpy_buffer(pixels[top:bottom, left:right], format="rgba"),
            format="yuv420p",
            dst_colorspace=Colorspace.ITU709,
            dst_color_range=ColorRange.MPEG,
            interpolation="AREA",
            threads=1,
        )
        changed = False
        for whole, part, step in zip(self._planes, _planes(patch), (1, 2, 2), strict=True):
            area = whole[top // step : bottom // step, left // step : right // step]
            changed = changed or not np.array_equal(area, part)
            area[:] = part
        return changed


def _planes(frame: av.VideoFrame) -> list[Pixels]:
    return [
        np.frombuffer(memoryview(plane), np.uint8).reshape(-1, plane.line_size)[:, : plane.width]
        for plane in frame.planes
    ]


def _configured(
    encoder: av.VideoCodecContext, size: Size, fps: int, tuning: str
) -> av.VideoCodecContext:
    encoder.width, encoder.height = size
    encoder.pix_fmt, encoder.thread_count = "yuv420p", 1
    encoder.options = {"preset": "ultrafast", "x264-params": f"{tuning}:{_JOINABLE}"}
    encoder.framerate, encoder.time_base = Fraction(fps), Fraction(1, fps)
    encoder.colorspace = encoder.color_primaries = encoder.color_trc = _BT709
    encoder.color_range = ColorRange.MPEG
    return encoder


@cache
def _repeat_frame(size: Size, fps: int, tuning: str) -> bytes:
    """A frame that says "as before" for every block, whatever came before it."""
    encoder = _configured(av.CodecContext.create("libx264", "w"), size, fps, tuning)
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
