"""A folder to run commands in, and stock Manim's time to compare them with."""

import compileall
import os
import shutil
import sys
from pathlib import Path

import av
import numpy as np
from measure import measure

HERE = Path(__file__).resolve().parent
PYTHON = sys.executable
OURS = Path(PYTHON).with_name("kmeans-clips")
REFERENCE_SECONDS = 21


class Bench:
    def __init__(self, folder):
        self.folder = folder
        os.environ["KMEANS_CLIPS_CACHE"] = str(folder / "cache")
        # An installed package has its bytecode, as Manim does here, but a checkout may lack it.
        for package in ("kmeans_core", "scenes", "kmeans_clips"):
            compileall.compile_dir(HERE.parent / package, quiet=1)
        for name in ("reference.py", "stock_manim.py"):
            shutil.copy(HERE / name, folder)

    def time_stock(self):
        """Before each table, since a shared machine's speed drifts."""
        self.stock, self.stock_bytes = self.stock_manim("mp4", "-qh")

    def run(self, *command):
        return measure(*command, folder=self.folder)

    def median_run(self, *command):
        """For work so short that one run may fall wholly into a slow or a quick spell."""
        return sorted((self.run(*command) for _ in range(5)), key=lambda each: each.seconds)[2]

    def forget(self):
        shutil.rmtree(self.folder / "cache", ignore_errors=True)

    def stock_manim(self, suffix, *options):
        shutil.rmtree(self.folder / "media", ignore_errors=True)
        command = (PYTHON, "-m", "manim", "render", "--disable_caching", "--format", suffix)
        result = self.run(*command, *options, "stock_manim.py", "Reference")
        return result, next(self.folder.glob(f"media/**/Reference*.{suffix}")).stat().st_size

    def length(self, video):
        with av.open(self.folder / video) as container:
            return container.duration / av.time_base

    def rate(self, result, video):
        """Video seconds per second, over stock Manim's on the reference."""
        ratio = self.length(video) / result.seconds / (REFERENCE_SECONDS / self.stock.seconds)
        return f"{ratio:.1f}x"

    def megabytes(self, name):
        return (self.folder / name).stat().st_size / 1e6

    def table(self, rows, columns=2, groups=7, reach=12, stretch=1):
        """Groups of unequal size, which nothing was tuned to. A last column names them."""
        name = f"table-{rows}-{columns}-{groups}-{reach}-{stretch}.csv"
        if not (self.folder / name).exists():
            rng = np.random.default_rng(20270102)
            centres = rng.uniform(-reach, reach, (groups, columns))
            members = rng.choice(groups, rows, p=rng.dirichlet(np.full(groups, 6)))
            values = rng.normal(centres[members], [stretch] + [1] * (columns - 1))
            np.savetxt(
                self.folder / name,
                np.column_stack([values, members]),
                ["%.4f"] * columns + ["g%d"],
                ",",
                header=",".join([*(f"m{i}" for i in range(columns)), "group"]),
                comments="",
            )
        return name


def heading(title, *columns):
    print(f"\n{title}\n")
    row(*columns)
    print("|---" * len(columns) + "|")


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def seconds(result):
    return f"{result.seconds:.{1 if result.seconds < 20 else 0}f} s"


def memory(result):
    return f"{result.megabytes:.0f} MB"
