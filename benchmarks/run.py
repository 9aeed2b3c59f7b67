"""`make bench`: our speed as ratios to stock Manim's, all within this one run.

Name sections to run only those, as in: python benchmarks/run.py reference clips
"""

import shutil
import sys
import tempfile
from pathlib import Path

import tomli_w
from bench import HERE, OURS, PYTHON, Bench, heading, memory, row, seconds

from kmeans_clips.catalogue import CLIPS
from kmeans_clips.formats import FORMATS

LARGE = 100_000


def reference(bench):
    """The same 21 seconds, by stock Manim and from our parts."""
    heading("reference", "Work", "Stock Manim", "Ours", "Ratio", "PSNR against our raw frames")

    def compare(work, stock, stock_bytes, file, points):
        ours = bench.run(PYTHON, HERE / "render_reference.py", file, N=points)
        ratio, psnr = f"{stock.seconds / ours.seconds:.1f}x", ""
        if file.endswith(".gif"):
            ratio += f", and {stock_bytes / 1e6 / bench.megabytes(file):.0f}x smaller"
        else:
            psnr = f"{float(bench.run(PYTHON, HERE / 'psnr.py', file, N=points).output):.1f} dB"
        theirs = f"{seconds(stock)}, {stock_bytes / 1e6:.2f} MB"
        row(work, theirs, f"{seconds(ours)}, {bench.megabytes(file):.2f} MB", ratio, psnr)

    compare("MP4, 300 points", bench.stock, bench.stock_bytes, "ours.mp4", "300")
    compare("MP4, 3,000 points", *bench.stock_manim("mp4", "-qh", N="3000"), "ours.mp4", "3000")
    gif = bench.stock_manim("gif", "-r", "800,450", "--fps", "25")
    compare("GIF, 800 × 450 at 25", *gif, "ours.gif", "300")


def cases(bench):
    """Each clip on its own data and, if it takes a table, on a large one."""
    for clip in CLIPS.values():
        yield f"`{clip.name}`", clip.name, {}
        if clip.name == "limits":
            table = bench.table(LARGE, groups=3, stretch=9)
            yield "on the large table", clip.name, {"data": table, "truth": "group"}
        elif "data" in clip.settings.model_fields:
            yield "on the large table", clip.name, {"data": bench.table(LARGE), "k": 7}


def command(clip, settings):
    spelled = {"data": [], "k": ["-k"]}
    pairs = ([*spelled.get(key, [f"--{key}"]), value] for key, value in settings.items())
    return [OURS, clip, *(word for pair in pairs for word in pair)]


def clips(bench):
    """The command, in each format. `.srt` and `.txt` are made as `.vtt` is."""
    others = ("gif", "pptx", "pdf", "vtt", "json")
    columns = ("MP4", "Rate", "Cores", "Memory", "Draft", "PNG", *map(str.upper, others))
    heading("clips", "Clip", *columns)
    for label, clip, settings in cases(bench):
        start = command(clip, settings)
        video = bench.run(*start, "-o", "clip.mp4")
        # The machine's speed drifts, which the yardstick's minute evens out and one draft does not.
        drafts = (bench.run(*start, "--draft", "-o", "draft.mp4") for _ in range(3))
        draft = sorted(drafts, key=lambda each: each.seconds)[1]
        still, *rest = (bench.run(*start, "-o", f"clip.{end}") for end in ("png", *others))
        row(
            label,
            seconds(video),
            bench.rate(video, "clip.mp4"),
            f"{video.busy_cores:.1f}",
            memory(video),
            *map(bench.share, (draft, still)),
            *map(seconds, rest),
        )


def interfaces(bench):
    """All formats of each clip at once, as drafts, in which an interface's own cost shows most."""
    heading("interfaces", "Clip", "Command", "Python call, over that", "Course build, over that")
    files = [f"clip{suffix}" for suffix in FORMATS]
    for label, clip, settings in cases(bench):
        targets = (word for file in files for word in ("-o", file))
        typed = bench.run(*command(clip, settings), "--draft", *targets)
        settings |= {"draft": True}
        call = f"import kmeans_clips; kmeans_clips.render({clip!r}, output={files}, **{settings})"
        entry = {"kind": clip, "formats": [suffix[1:] for suffix in FORMATS], **settings}
        (bench.folder / "course.toml").write_text(tomli_w.dumps({"clip": [entry]}))
        shutil.rmtree(bench.folder / "out", ignore_errors=True)
        (bench.folder / "course.lock").unlink(missing_ok=True)
        others = (bench.run(PYTHON, "-c", call), bench.run(OURS, "build"))
        row(label, seconds(typed), *(f"{each.seconds / typed.seconds:.2f}" for each in others))


def long_jobs(bench):
    heading("long_jobs", "Work", "Time", "Rate", "Cores", "Memory")

    def report(work, *arguments, video=None):
        result = bench.run(*arguments)
        rate = bench.rate(result, video) if video else ""
        row(work, seconds(result), rate, f"{result.busy_cores:.1f}", memory(result))

    call = "import kmeans_clips; kmeans_clips.render('loop', output='clip.mp4')"
    report("`loop` from Python", PYTHON, "-c", call, video="clip.mp4")
    for name in ("intro", "theory"):
        report(f"`lecture {name}`", OURS, "lecture", name, "-o", "all.mp4", video="all.mp4")
    bench.run(OURS, "init", "example")
    for work in ("`build` of the example course", "`build` with nothing to do"):
        report(work, OURS, "build", "example")
    report("`lab`", OURS, "lab", "-o", "lab.html")


def hard_data(bench):
    """Many clusters make drawing dear; many columns and faint groups make searching dear."""
    heading("hard_data", "Table", "Clip", "Rate", "Draft", "PNG")
    for label, k, table in (
        ("5,000 rows, k = 15", 15, bench.table(5000, groups=15, reach=30)),
        ("20,000 rows of 40 columns, k = 8", 8, bench.table(20_000, 40, 8, reach=1)),
    ):
        for clip in ("loop", "trap" if k == 15 else "restarts", "seeding"):
            start = command(clip, {"data": table, "k": k, "columns": "all"})
            rate = bench.rate(bench.run(*start, "-o", "clip.mp4"), "clip.mp4")
            quick = (("--draft", "-o", "clip.mp4"), ("-o", "clip.png"))
            row(label, f"`{clip}`", rate, *(bench.share(bench.run(*start, *o)) for o in quick))


def start_up(bench):
    def quickest(*arguments):
        return min(bench.run(*arguments).seconds for _ in range(5))

    heading("start_up", "Command", "Time", "Over `import manim`")
    manim = quickest(PYTHON, "-c", "import manim")
    for words in ("--help", "trace six"):
        ours = quickest(OURS, *words.split())
        row(f"`{words}`", f"{ours:.2f} s", f"{ours / manim:.2f}")


def growth(bench):
    heading("growth", "Work", "Usual", "Large", "Time", "Memory")

    def compare(work, usual, large):
        results = usual, large = bench.run(OURS, *usual), bench.run(OURS, *large)
        ratios = (large.seconds / usual.seconds, large.real_megabytes / usual.real_megabytes)
        sizes = (f"{seconds(each)}, {each.real_megabytes:,.0f} MB" for each in results)
        row(work, *sizes, *(f"{ratio:.2f}x" for ratio in ratios))

    compare(
        "`loop` video, 3,000 rows and 100,000",
        *(("loop", bench.table(rows), "-k", 7, "-o", "clip.mp4") for rows in (3000, LARGE)),
    )
    compare(
        "`loop six` video, and one ten times as long",
        *(("loop", "six", "--pace", pace, "-o", "clip.mp4") for pace in (1, 0.1)),
    )
    for columns, k in ((2, 7), (200, 50)):
        tables = (bench.table(rows, columns, k) for rows in (LARGE, 10 * LARGE))
        compare(
            f"`trace`, {columns} columns, k = {k}, 100,000 rows and 1,000,000",
            *(("trace", table, "--columns", "all", "-k", k) for table in tables),
        )


SECTIONS = (reference, clips, interfaces, long_jobs, hard_data, start_up, growth)

if __name__ == "__main__":
    named = {section.__name__: section for section in SECTIONS}
    if unknown := set(sys.argv[1:]) - named.keys():
        sys.exit(f"No section {', '.join(unknown)}. Choose from: {', '.join(named)}.")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch))
        print(f"Stock Manim: {seconds(bench.stock)}, {memory(bench.stock)}", flush=True)
        for name in sys.argv[1:] or named:
            named[name](bench)
