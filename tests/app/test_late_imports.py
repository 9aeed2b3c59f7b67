import subprocess
import sys

SCRIPT = """
import sys
from kmeans_clips.rendering.late_imports import SELDOM_USED, seldom_used_imported_late

with seldom_used_imported_late():
    import manim
print(any(name in sys.modules for name in SELDOM_USED))
print(manim.rotate_vector(manim.RIGHT, manim.PI / 2).round(9).tolist())
print(len(manim.Graph([1, 2, 3], [(1, 2)], layout="circular").vertices))
print(len(manim.Code(code_string="k = 3", language="python").code_lines))
"""


def test_manim_loads_without_the_seldom_used_libraries_and_can_still_use_them(tmp_path):
    done = subprocess.run(
        [sys.executable, "-c", SCRIPT], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.stdout.splitlines() == ["False", "[0.0, 1.0, 0.0]", "3", "1"], done.stderr
