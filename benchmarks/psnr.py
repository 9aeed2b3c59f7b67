"""The PSNR of the reference video against our own raw frames: python psnr.py VIDEO.mp4

As in FFmpeg's psnr filter: the mean squared error over all frames and all three YUV planes.
"""

import sys

import av
import numpy as np
from reference_scene import ReferenceScene
from render_reference import reference_story

from kmeans_scenes.engine.painter import Painter
from kmeans_scenes.engine.renderer import draw_frames
from kmeans_scenes.theme import DARK


def compare(path, errors):
    with av.open(path) as video:
        for index, decoded in enumerate(video.decode(video=0)):
            frame = yield index / 60
            raw = av.VideoFrame.from_ndarray(frame.pixels, format="rgba").reformat(
                format="yuv420p", dst_colorspace="ITU709", interpolation="AREA"
            )
            difference = (raw.to_ndarray().astype(np.float32) - decoded.to_ndarray()).ravel()
            errors.append(float(difference @ difference) / difference.size)


if __name__ == "__main__":
    errors = []
    draw_frames(
        lambda renderer: ReferenceScene(reference_story(), renderer=renderer),
        Painter((1920, 1080), DARK.page),
        compare(sys.argv[1], errors),
    )
    print(10 * np.log10(255**2 / np.mean(errors)))
