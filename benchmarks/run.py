"""`make bench`: our speed as ratios to stock Manim's, all within this one run.

Name sections to run only those, as in: python benchmarks/run.py reference clips
"""

import shutil
import sys
import tempfile
from pathlib import Path

import av
import numpy as np
from measure import measure

from kmeans_clips.catalogue import CLIPS

HERE = Path(__file__).resolve().parent
PYTHON = sys.executable
OURS = Path(PYTHON).with_name("kmeans-clips")
REFERENCE_SECONDS = 21


class Bench:
    def __init__(self, folder):
        self.folder = folder
        for name in ("reference.py", "stock_manim.py"):
            shutil.copy(HERE / name, folder)
        self.stock, self.stock_bytes = self.stock_manim("mp4", "-qh")
        self.report("Stock Manim, reference", self.stock, f"{self.stock_bytes / 1e6:.2f} MB")

    def run(self, *command, **environment):
        return measure(*command, folder=self.folder, **environment)

    def stock_manim(self, suffix, *options, **environment):
        shutil.rmtree(self.folder / "media", ignore_errors=True)
        command = (PYTHON, "-m", "manim", "render", "--disable_caching", "--format", suffix)
        result = self.run(*command, *options, "stock_manim.py", "Reference", **environment)
        return result, next(self.folder.glob(f"media/**/Reference*.{suffix}")).stat().st_size

    def report(self, work, result, outcome):
        memory = f"{result.real_megabytes:4.0f} MB ({result.megabytes:4.0f} resident)"
        cost = f"{result.seconds:6.2f} s {memory} {result.busy_cores:4.1f} cores"
        print(f"{work:46} {cost}   {outcome}", flush=True)

    def rate(self, result, video):
        """Video seconds per second, over stock Manim's on the reference."""
        with av.open(self.folder / video) as container:
            length = container.duration / av.time_base
        ratio = length / result.seconds / (REFERENCE_SECONDS / self.stock.seconds)
        return f"{ratio:.1f}x stock's rate ({length:.0f} s of video)"

    def share(self, result):
        return f"{result.seconds / self.stock.seconds:.3f} of stock's time"

    def megabytes(self, name):
        return (self.folder / name).stat().st_size / 1e6

    def table(self, rows, columns=2, groups=7):
        """Overlapping groups of unequal size, which nothing was tuned to."""
        rng = np.random.default_rng(20270102)
        centres = rng.uniform(-12, 12, (groups, columns))
        members = rng.choice(groups, rows, p=rng.dirichlet(np.full(groups, 6)))
        name = f"table-{rows}-{columns}.csv"
        header = ",".join(f"m{i}" for i in range(columns))
        np.savetxt(
            self.folder / name,
            rng.normal(centres[members]),
            "%.4f",
            ",",
            header=header,
            comments="",
        )
        return name


def reference(bench):
    """The same 21 seconds, by stock Manim and from our parts."""
    script = HERE / "render_reference.py"
    for points in ("300", "3000"):
        stock, stock_bytes = bench.stock, bench.stock_bytes
        if points != "300":
            stock, stock_bytes = bench.stock_manim("mp4", "-qh", N=points)
            bench.report(f"Stock Manim, {points} points", stock, f"{stock_bytes / 1e6:.2f} MB")
        ours = bench.run(PYTHON, script, "ours.mp4", N=points)
        psnr = float(bench.run(PYTHON, HERE / "psnr.py", "ours.mp4", N=points).output)
        quality = f"{psnr:.1f} dB, {bench.megabytes('ours.mp4'):.2f} MB"
        bench.report(
            f"Reference, {points} points", ours, f"{stock.seconds / ours.seconds:.1f}x, {quality}"
        )
    stock, stock_bytes = bench.stock_manim("gif", "-r", "800,450", "--fps", "25")
    bench.report("Stock Manim, GIF", stock, f"{stock_bytes / 1e6:.1f} MB")
    ours = bench.run(PYTHON, script, "ours.gif")
    smaller = stock_bytes / 1e6 / bench.megabytes("ours.gif")
    bench.report(
        "Reference, GIF", ours, f"{stock.seconds / ours.seconds:.1f}x, {smaller:.0f}x smaller"
    )


def clips(bench):
    """Every clip on its default data, in the formats that draw."""
    for clip in CLIPS:
        result = bench.run(OURS, clip, "-o", "clip.mp4")
        bench.report(f"{clip}.mp4", result, bench.rate(result, "clip.mp4"))
        result = bench.run(OURS, clip, "-o", "clip.gif")
        bench.report(f"{clip}.gif", result, f"{bench.megabytes('clip.gif'):.2f} MB")
        for options in (("--draft", "-o", "draft.mp4"), ("-o", "clip.png")):
            result = bench.run(OURS, clip, *options)
            bench.report(f"{clip} {' '.join(options)}", result, bench.share(result))


def large(bench):
    """Every clip that takes a table without known groups, on 100,000 rows."""
    name = bench.table(100_000)
    for clip in CLIPS.values():
        if "data" in clip.settings.model_fields and clip.name != "limits":
            result = bench.run(OURS, clip.name, name, "-k", 7, "-o", "clip.mp4")
            bench.report(f"{clip.name}.mp4, 100,000 rows", result, bench.rate(result, "clip.mp4"))


def start_up(bench):
    def quickest(*command):
        return min((bench.run(*command) for _ in range(5)), key=lambda result: result.seconds)

    manim = quickest(PYTHON, "-c", "import manim")
    for arguments in (("--help",), ("trace", "six")):
        result = quickest(OURS, *arguments)
        bench.report(
            " ".join(arguments), result, f"{result.seconds / manim.seconds:.2f} of import manim"
        )


def growth(bench):
    """Time and memory as the job grows."""
    few, many = (
        bench.run(OURS, "loop", bench.table(rows), "-k", 7, "-o", "clip.mp4")
        for rows in (3000, 100_000)
    )
    bench.report("loop, 100,000 rows", many, f"{many.seconds / few.seconds:.2f}x the time of 3,000")
    usual, long = (
        bench.run(OURS, "loop", "six", "--pace", pace, "-o", "clip.mp4") for pace in (1, 0.1)
    )
    bench.report(
        "loop six, ten times as long",
        long,
        f"{long.real_megabytes / usual.real_megabytes:.2f}x the memory",
    )
    for rows, columns, k in (
        (100_000, 2, 7),
        (1_000_000, 2, 7),
        (5000, 200, 50),
        (50_000, 200, 50),
    ):
        table = bench.table(rows, columns, k)
        result = bench.run(OURS, "trace", table, "--columns", "all", "-k", k)
        rounds = result.output.split("after ")[1].split(",")[0]
        bench.report(f"trace, {rows:,} rows, {columns} columns, k = {k}", result, rounds)


def interfaces(bench):
    """The other ways in, and the other formats."""
    call = "import kmeans_clips; kmeans_clips.render('loop', output='clip.mp4')"
    result = bench.run(PYTHON, "-c", call)
    bench.report("Python call, loop.mp4", result, bench.rate(result, "clip.mp4"))
    for name in ("clip.pdf", "clip.pptx", "clip.vtt"):
        result = bench.run(OURS, "loop", "-o", name)
        bench.report(f"loop -o {name}", result, bench.share(result))
    result = bench.run(OURS, "lab", "-o", "lab.html")
    bench.report("lab", result, bench.share(result))
    bench.run(OURS, "init", "course")
    for work in ("build, the example course", "build, nothing to do"):
        result = bench.run(OURS, "build", "course/course.toml")
        bench.report(work, result, bench.share(result))
    result = bench.run(OURS, "lecture", "theory", "-o", "lecture.mp4")
    bench.report("lecture theory", result, bench.rate(result, "lecture.mp4"))


SECTIONS = {each.__name__: each for each in (reference, clips, large, start_up, growth, interfaces)}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch))
        for section in sys.argv[1:] or SECTIONS:
            SECTIONS[section](bench)
