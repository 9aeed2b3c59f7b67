"""Frames to H.264, encoding none that stands still."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from functools import cache

import av
from av.container import OutputContainer
from av.video.reformatter import ColorRange

from kmeans_clips.formats.yuv import Patch, YuvPicture, patch_of
from kmeans_clips.rendering.segments import Segment
from kmeans_scenes.frame import Frame, Size, Viewer

# Each segment is one key frame and then frames that each refer to the one before; `_renumbered`
# depends on that.
_JOINABLE = "bframes=0:weightp=0:scenecut=0:ipratio=2:keyint=infinite:force-cfr=1:stitchable=1"
# Motion to a fraction of a pixel, and deblocking, cost time in every block of a frame, moving or
# not. The other choices cost time only where something changes, and keep the file small.
_QUICK = "subme=0:no-deblock=1:me=hex:deadzone-inter=8:partitions=p8x8,i8x8,i4x4"
_BT709 = 1
# At its ends an eased motion changes each tile by fewer levels than x264's own error.
_UNNOTICED = 3
# Changed pixels to collect before encoding them. Taking turns frame by frame is a fifth slower,
# because the painter and x264 push each other out of the processor's cache.
_BATCH = 2_000_000


def tuning_for(points: int) -> str:
    """Many points are drawn small, and small marks need finer steps to keep their colours."""
    return f"qp={26 if points <= 1000 else 24}:{_QUICK}"


def write_segment(segment: Segment, fps: int, tuning: str) -> Viewer:
    """Write the segment as a small MP4 that can be joined to others without encoding again."""
    frame = yield segment.times[0]
    height, width, _ = frame.pixels.shape
    with av.open(segment.path, "w", format="mp4") as container, ThreadPoolExecutor(1) as thread:
        video = _Video(container, (width, height), fps, tuning)
        batch, pixels = [patch_of(Frame.whole(frame.pixels))], 0
        encoding = thread.submit(video.extend, [])  # nothing to wait for yet
        for time in segment.times[1:]:
            batch.append(patch := patch_of((yield time)))
            pixels += patch.pixels if patch else 0
            if pixels > _BATCH:
                encoding.result()
                # Encoding beside the painter pays only when a core may otherwise be idle.
                if segment.none_is_waiting:
                    encoding = thread.submit(video.extend, batch)
                else:
                    video.extend(batch)
                batch, pixels = [], 0
        encoding.result()
        video.extend(batch)


class _Video:
    def __init__(self, container: OutputContainer, size: Size, fps: int, tuning: str) -> None:
        self._container, self._stream = container, container.add_stream("libx264", fps)
        self._encoder = _configured(self._stream.codec_context, size, fps, tuning)
        self._picture, self._repeat = YuvPicture(size), _repeat_frame(size, fps, tuning)
        self._tick, self._length = Fraction(1, fps), 0
        self._drift = 0.0  # levels by which a tile may have changed since x264 last saw it

    def extend(self, patches: Iterable[Patch | None]) -> None:
        """A frame for each."""
        for index, patch in enumerate(patches, self._length):
            data = (
                self._encoded(index) if self._needs_encoding(patch) or not index else self._repeat
            )
            packet = av.Packet(_renumbered(data, index) if index else data)
            packet.stream, packet.time_base = self._stream, self._tick
            packet.pts = packet.dts = index
            packet.duration, packet.is_keyframe = 1, index == 0
            if index == 0:
                self._container.start_encoding()
            self._container.mux(packet)
            self._length += 1

    def _needs_encoding(self, patch: Patch | None) -> bool:
        """Takes in the patch. A picture at rest is brought up to date, however little it lags."""
        change = self._picture.update(patch, _UNNOTICED - self._drift) if patch else 0
        self._drift += change
        return self._drift > _UNNOTICED or (self._drift > 0 and not change)

    def _encoded(self, index: int) -> bytes:
        self._picture.frame.pts, self._drift = index, 0.0
        (packet,) = self._encoder.encode(self._picture.frame)
        return bytes(packet)


def _configured(
    encoder: av.VideoCodecContext, size: Size, fps: int, tuning: str
) -> av.VideoCodecContext:
    encoder.width, encoder.height = size
    encoder.pix_fmt, encoder.thread_count = "yuv420p", 1
    encoder.options = {"preset": "superfast", "x264-params": f"{tuning}:{_JOINABLE}"}
    encoder.framerate, encoder.time_base = Fraction(fps), Fraction(1, fps)
    encoder.colorspace = encoder.color_primaries = encoder.color_trc = _BT709
    encoder.color_range = ColorRange.MPEG
    return encoder


@cache
def _repeat_frame(size: Size, fps: int, tuning: str) -> bytes:
    """A frame that says "as before" for every block, whatever came before it."""
    encoder = _configured(av.CodecContext.create("libx264", "w"), size, fps, tuning)
    grey, packets = YuvPicture(size).frame, []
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
