"""`make bench`: our speed as ratios to stock Manim's, all within one run of a quarter of an hour.

Name sections to run only those, as in: python benchmarks/run.py reference clips
"""

import json
import sys
import tempfile
from pathlib import Path
from statistics import median

from bench import HERE, OURS, PYTHON, REFERENCE_SECONDS, Bench, heading, memory, row, seconds

from kmeans_clips.catalogue import CLIPS
from preview import preview_waits

MEDIUM, LARGE = 4000, 100_000
NEW_CAPTION = "This caption is in the lecturer’s own words."
CLIP = '[[clip]]\nname = "loop"\nformats = {}\n'
LECTURE = '[[lecture]]\nname = "week"\nclips = ["loop", "mean", "proof"]\n'
# What is built, its course file, and what stands before the name of a beat of `loop`.
COURSES = (
    ("`loop` as MP4", CLIP.format(["mp4"]), ""),
    ("`loop` as MP4 and GIF", CLIP.format(["mp4", "gif"]), ""),
    ("a lecture of three chapters", LECTURE, "loop."),
    ("the same, narrated", f"{LECTURE}narrate = true\n", "loop."),
)
REWORDED = ("points", "measure", "assign", "inertia", "update", "repeat", "result")


def reference(bench):
    """The same 21 seconds, by stock Manim and from our parts."""
    heading("reference", "Work", "Stock Manim", "Ours", "Ratio", "PSNR against our raw frames")

    def compare(work, stock, stock_bytes, file):
        ours = bench.median_run(PYTHON, HERE / "render_reference.py", file)
        ratio, psnr = f"{stock.seconds / ours.seconds:.1f}x", ""
        if file.endswith(".gif"):
            ratio += f", and {stock_bytes / 1e6 / bench.megabytes(file):.0f}x smaller"
        else:
            psnr = f"{float(bench.run(PYTHON, HERE / 'psnr.py', file).output):.1f} dB"
        theirs = f"{seconds(stock)}, {stock_bytes / 1e6:.2f} MB"
        row(work, theirs, f"{seconds(ours)}, {bench.megabytes(file):.2f} MB", ratio, psnr)

    compare("MP4, 1080p at 60", bench.stock, bench.stock_bytes, "ours.mp4")
    gif = bench.stock_manim("gif", "-r", "800,450", "--fps", "25")
    compare("GIF, 800 × 450 at 25", *gif, "ours.gif")


def stages(bench):
    """Where the processor's time goes. The start is a whole run that writes only subtitles."""
    names = ("scene", "paint", "convert", "encode", "rest")
    heading("stages", "Clip", "Start", "Scene", "Painting", "To YUV", "x264", "The rest", "Budget")
    table = bench.table(MEDIUM)
    for clip, is_crowded in (
        ("reference", False),
        ("loop", False),
        ("loop", True),
        ("seeding", True),
    ):
        data, options = ((table, 7), (table, "-k", 7)) if is_crowded else ((), ())
        taken = json.loads(bench.run(PYTHON, HERE / "stages.py", clip, *data).output)
        command = ("loop", "six") if clip == "reference" else (clip, *options)
        start = seconds(bench.median_run(OURS, *command, "-o", "clip.vtt"))
        goal = 10 if clip == "reference" else 9
        budget = taken["video"] / REFERENCE_SECONDS * bench.stock.seconds / goal
        name = f"{clip}, {MEDIUM:,} rows" if is_crowded else clip
        row(name, start, *(f"{taken[each]:.1f} s" for each in names), f"{budget:.1f} s at {goal}x")


def clips(bench):
    """Each clip on its own data."""
    heading("clips", "Clip", "MP4", "Rate", "Memory", "Draft")
    for name in CLIPS:
        video = bench.run(OURS, name, "-o", "clip.mp4")
        rate = bench.rate(video, "clip.mp4")
        draft = bench.run(OURS, name, "--draft", "-o", "clip.mp4")
        row(f"`{name}`", seconds(video), rate, memory(video), seconds(draft))


def tables(bench):
    """Each clip that takes a table: in full on a crowded one, and as a draft on a large one."""
    heading("tables", "Clip", f"MP4, {MEDIUM:,} rows", "Rate", f"Draft, {LARGE:,} rows")

    def data(name, rows):
        if name == "limits":
            return bench.table(rows, groups=3, stretch=9), "--truth", "group"
        return bench.table(rows), "-k", 7

    for name, clip in CLIPS.items():
        if "data" in clip.settings.model_fields:
            video = bench.run(OURS, name, *data(name, MEDIUM), "-o", "clip.mp4")
            rate = bench.rate(video, "clip.mp4")
            draft = bench.run(OURS, name, *data(name, LARGE), "--draft", "-o", "clip.mp4")
            row(f"`{name}`", seconds(video), rate, seconds(draft))


def edits(bench):
    """From a saved change to its picture. A build has the median beat, and the slowest."""
    heading("edits", "Work", "Time", "First build", "Share")
    works = ("`preview`: a caption to its still", "`preview`: new data to a draft of `loop`")
    for work, wait in zip(works, preview_waits(), strict=True):
        share = f"1/{bench.stock.seconds / wait.seconds:.0f} of stock Manim's time"
        row(work, f"{wait.seconds:.2f} s", "", share)
    for number, (work, text, part) in enumerate(COURSES):
        course = bench.folder / f"course-{number}" / "course.toml"
        course.parent.mkdir()
        course.write_text(text)
        bench.forget()
        first, waits = bench.run(OURS, "build", course), []
        for beat in REWORDED:
            course.write_text(f'{text}reword = {{ "{part}{beat}" = "{NEW_CAPTION}" }}\n', "utf-8")
            waits.append(bench.run(OURS, "build", course).seconds)
        usual, worst = median(waits), max(waits)
        share = f"1/{first.seconds / usual:.1f} (1/{first.seconds / worst:.1f}) of the first"
        times = f"{usual:.1f} s ({worst:.1f} s)"
        row(f"`build` after a new caption: {work}", times, seconds(first), share)
    bench.forget()


def other_work(bench):
    """The other formats, interfaces and commands, and data on which searching is dear."""
    heading("other_work", "Work", "Time", "Rate", "Memory")

    def report(work, *command, video=None):
        result = bench.run(*command)
        row(work, seconds(result), bench.rate(result, video) if video else "", memory(result))

    for suffix in ("gif", "png", "pdf", "pptx", "vtt"):
        report(f"`loop` as {suffix.upper()}", OURS, "loop", "-o", f"clip.{suffix}")
    others = {
        "in Spanish": ("--language", "es"),
        "upright": ("--size", "1080x1920"),
        "on 5,000 rows of 12 columns": (bench.table(5000, 12), "--columns", "1-12", "-k", 7),
        "narrated by Piper": ("--narrate",),
    }
    for how, options in others.items():
        bench.forget()
        report(f"`loop` {how}", OURS, "loop", *options, "-o", "clip.mp4", video="clip.mp4")
    call = "import kmeans_clips; kmeans_clips.render('loop', output='clip.mp4')"
    report("`loop` from Python", PYTHON, "-c", call, video="clip.mp4")
    lecture = ("lecture", "intro", "--beats", "loop..cost", "-o", "clip.mp4")
    report("A lecture of three chapters", OURS, *lecture, video="clip.mp4")
    bench.run(OURS, "init", "example")
    for work in ("`build` of the example course", "`build` with nothing to do"):
        report(work, OURS, "build", "example")
    report("`lab`", OURS, "lab", "-o", "lab.html")
    wide = (bench.table(20_000, 40, 8, reach=1), "--columns", "all", "-k", 8)
    report("`seeding` as PNG, 20,000 rows of 40 columns", OURS, "seeding", *wide, "-o", "clip.png")
    report("`trace six`", OURS, "trace", "six")
    report("`trace`, a million rows", OURS, "trace", bench.table(10 * LARGE), "-k", 7)


SECTIONS = (reference, stages, clips, tables, edits, other_work)

if __name__ == "__main__":
    named = {section.__name__: section for section in SECTIONS}
    if unknown := set(sys.argv[1:]) - named.keys():
        sys.exit(f"No section {', '.join(unknown)}. Choose from: {', '.join(named)}.")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch))
        for name in sys.argv[1:] or named:
            bench.time_stock()
            print(f"\nStock Manim: {seconds(bench.stock)}, {memory(bench.stock)}", flush=True)
            named[name](bench)
